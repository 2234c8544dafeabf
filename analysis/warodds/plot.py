"""Charts from Python. Each function draws on `ax`, or on a new figure, and returns the axes.

`heatmap` explains the arguments that they share.

>>> from warodds import plot, urban_war as uw
>>> ax = plot.heatmap(uw.wound, st="1..10", t="1..10", theme="print", width="120mm")
>>> ax.get_xlabel()
"Defender's T"
"""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from warodds.balance.even_fights.result import EvenFight
from warodds.balance.explaining.result import Why
from warodds.balance.formulas.result import Formula
from warodds.balance.results import Balance
from warodds.errors import InputError, quoted
from warodds.files import write_whole
from warodds.language import ENGLISH, in_language
from warodds.publish.balance.charts import matchup_chart, price_chart
from warodds.publish.balance.even_chart import even_chart
from warodds.publish.balance.formula_chart import formula_chart
from warodds.publish.charts.files import chart_bytes, chart_format, read_dpi
from warodds.publish.charts.frame import Chart, draw_on, figure_of, read_look
from warodds.publish.charts.odds import kind_for, odds_chart
from warodds.publish.grids import Grid
from warodds.publish.why.chart import why_chart
from warodds.questions.measures import Given
from warodds.questions.question import Question

__all__ = ["bars", "distribution", "even", "formula", "heatmap", "lines", "matchups", "prices", "save", "why"]


def heatmap(
    question: Question,
    ax: Axes | None = None,
    *,
    show: str | None = None,
    given: Given = None,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
    **inputs: object,
) -> Axes:
    """Two swept inputs make the rows and columns, and any more make small multiples.

    show, given: the figure to draw, and what to assume, as in `"hits>=1"`. By default it is the question's headline.
    trials, precision, seed, workers: as for `simulate`. With none of them, the odds are exact if they can be.
    title: in place of the one that is built from the inputs.
    lang: `en`, `it` or `pl`.
    theme: `screen`, `dark` or `print`.
    width, height: the size of a new figure, as in `"85mm"`.
    inputs: the question's. A list, a range or `"all"` sweeps one.
    """
    return _odds("heatmap", locals())


def lines(
    question: Question,
    ax: Axes | None = None,
    *,
    show: str | None = None,
    given: Given = None,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
    **inputs: object,
) -> Axes:
    """The first swept input runs along, and the second makes the lines. A simulation has interval bands."""
    return _odds("lines", locals())


def bars(
    question: Question,
    ax: Axes | None = None,
    *,
    show: str | None = None,
    given: Given = None,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
    **inputs: object,
) -> Axes:
    """A bar for each value of one swept input."""
    return _odds("bars", locals())


def distribution(
    question: Question,
    ax: Axes | None = None,
    *,
    at_least: bool = False,
    show: str | None = None,
    given: Given = None,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
    **inputs: object,
) -> Axes:
    """The chance of each value of one outcome in one situation, or of at least that value."""
    return _odds("distribution", locals())


def prices(
    result: Balance,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Axes:
    """Fair points, with their intervals and their ranges over scenarios, army sizes and tactics.

    Where every unit has points, each is drawn at its gap: (points - fair points) / fair points.
    """
    return _drawn(lambda: price_chart(_with_prices(result)), locals())


def matchups(
    result: Balance,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Axes:
    """Each unit's score against each other."""
    return _drawn(lambda: matchup_chart(_with_matchups(result)), locals())


def even(
    result: EvenFight,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Axes:
    """Side B's score for each count around an even fight."""
    if not isinstance(result, EvenFight):
        raise InputError("there is nothing to draw. Give a result of balance.even.")
    return _drawn(lambda: even_chart(result), locals())


def why(
    result: Why,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Axes:
    """The lead by round, and where units go and fall in each scenario."""
    if not isinstance(result, Why):
        raise InputError("there is nothing to draw. Give a result of balance.why.")
    return _drawn(lambda: why_chart(result), locals())


def formula(
    result: Formula,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Axes:
    """A formula's points against the fought ones."""
    if not isinstance(result, Formula):
        raise InputError("there is nothing to draw. Give a result of balance.formula.")
    return _drawn(lambda: formula_chart(result), locals())


def save(drawn: Axes | Figure, path: str | PathLike[str], *, dpi: int | None = None) -> None:
    """Write the whole figure as SVG, PDF or PNG, at exactly its size. The same chart gives the same bytes."""
    figure: Any = drawn.get_figure(root=True) if isinstance(drawn, Axes) else drawn
    write_whole(Path(path), chart_bytes(figure, chart_format(Path(path)), read_dpi(dpi)))


def _odds(kind: str, arguments: Mapping[str, Any]) -> Axes:
    question, inputs = arguments["question"], arguments["inputs"]
    if not isinstance(question, Question):
        raise InputError(f"{quoted(type(question).__name__)} is not a question. Give one of a game's, and its inputs.")
    measure = question.measure(arguments["show"], whole_outcome=kind == "distribution")
    sampling = question.sampling(*(arguments[name] for name in ("trials", "precision", "seed", "workers")))

    def chart() -> Chart:
        kind_for(len(question.swept(inputs)), kind)
        grid = Grid(question.answer(inputs, sampling, arguments["given"]), measure)
        return odds_chart(grid, kind, at_least=arguments.get("at_least", False))

    return _drawn(chart, arguments)


def _drawn(make: Callable[[], Chart], arguments: Mapping[str, Any]) -> Axes:
    ax: Axes | None = arguments["ax"]
    title, lang = arguments["title"], arguments["lang"]
    look = read_look(arguments["theme"], arguments["width"], arguments["height"])
    if ax is not None and (look.width or look.height):
        raise InputError("width and height size a new figure: leave them out, or leave out ax.")
    with in_language(lang):
        chart = make() if title is None else make()._replace(title=title)
        if ax is None:
            from matplotlib import pyplot  # so that a notebook, or pyplot.show, shows it

            return figure_of(chart, look, pyplot.figure).axes[0]
        draw_on(ax, chart, look)
    return ax


def _with_prices(result: Balance) -> Balance:
    if not isinstance(result, Balance) or result.units["fair_points"].isna().all():
        raise InputError("there is nothing to draw. Give a result of balance in which some units are priced.")
    return result


def _with_matchups(result: Balance) -> Balance:
    if _with_prices(result).matchups.empty:
        raise InputError("there are no matchups to draw. For a long roster, give balance every_matchup=True.")
    return result
