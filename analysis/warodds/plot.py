"""Charts from Python. Each function draws on `ax`, or on a new figure, and returns the axes.

>>> from warodds import plot, urban_war as uw
>>> ax = plot.heatmap(uw.wound, st="1..10", t="1..10", theme="print", width="120mm")
>>> ax.get_xlabel()
"Defender's T"
"""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from warodds.balance.results import Balance
from warodds.engine import Question
from warodds.errors import InputError, quoted
from warodds.files import write_whole
from warodds.language import ENGLISH, in_language
from warodds.publish.balance.charts import matchup_chart, price_chart
from warodds.publish.charts.files import chart_bytes, chart_format, read_dpi
from warodds.publish.charts.frame import Chart, draw_on, figure_of, read_look
from warodds.publish.charts.odds import kind_for, odds_chart
from warodds.publish.grids import Grid

__all__ = ["bars", "distribution", "heatmap", "lines", "matchups", "prices", "save"]

LOOKS = ("title", "lang", "theme", "width", "height")


def heatmap(question: Question, ax: Axes | None = None, **options: Any) -> Axes:
    """Two swept inputs make the rows and columns, and any more make small multiples."""
    return _odds("heatmap", question, ax, options)


def lines(question: Question, ax: Axes | None = None, **options: Any) -> Axes:
    """The first swept input runs along, and the second makes the lines. A simulation has interval bands."""
    return _odds("lines", question, ax, options)


def bars(question: Question, ax: Axes | None = None, **options: Any) -> Axes:
    """A bar for each value of one swept input."""
    return _odds("bars", question, ax, options)


def distribution(question: Question, ax: Axes | None = None, *, at_least: bool = False, **options: Any) -> Axes:
    """The chance of each value of one outcome in one situation, or of at least that value."""
    return _odds("distribution", question, ax, options, at_least=at_least)


def prices(result: Balance, ax: Axes | None = None, **looks: Any) -> Axes:
    """Fair points, with their intervals and their ranges over scenarios and tactics."""
    return _drawn(lambda: price_chart(_with_prices(result)), ax, **looks)


def matchups(result: Balance, ax: Axes | None = None, **looks: Any) -> Axes:
    """Each unit's score against each other."""
    return _drawn(lambda: matchup_chart(_with_prices(result)), ax, **looks)


def save(drawn: Axes | Figure, path: str | PathLike[str], *, dpi: int | None = None) -> None:
    """Write the whole figure as SVG, PDF or PNG, at exactly its size. The same chart gives the same bytes."""
    figure: Any = drawn.get_figure(root=True) if isinstance(drawn, Axes) else drawn
    write_whole(Path(path), chart_bytes(figure, chart_format(Path(path)), read_dpi(dpi)))


def _odds(kind: str, question: Question, ax: Axes | None, options: dict[str, Any], *, at_least: bool = False) -> Axes:
    if not isinstance(question, Question):
        raise InputError(
            f"{quoted(type(question).__name__)} is not a question. Give one, such as uw.hit, and its inputs."
        )
    looks = {name: options.pop(name) for name in LOOKS if name in options}
    measure = question.measure(options.pop("show", None), whole_outcome=kind == "distribution")
    sampling = question.sampling(*(options.pop(name, None) for name in ("trials", "precision", "seed", "workers")))
    given = options.pop("given", None)

    def chart() -> Chart:
        kind_for(len(question.swept(options)), kind)
        return odds_chart(Grid(question.answer(options, sampling, given), measure), kind, at_least=at_least)

    return _drawn(chart, ax, **looks)


def _drawn(
    make: Callable[[], Chart],
    ax: Axes | None,
    *,
    title: str | None = None,
    lang: str = ENGLISH,
    theme: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Axes:
    look = read_look(theme, width, height)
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
    if not isinstance(result, Balance) or result.matchups.empty:
        raise InputError("there is nothing to draw. Give a result of balance in which some units are priced.")
    return result
