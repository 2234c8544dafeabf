"""`odds`, `explain` and `chart`: each has a command for every question of every game."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from warodds.cli.context import catalogue
from warodds.cli.delivery import Delivery
from warodds.cli.flags import (
    QuestionCommand,
    answer_options,
    chart_options,
    checked_output,
    format_options,
    language_option,
    look_options,
)
from warodds.cli.groups import LazyGroup
from warodds.cli.printing import emit, warn
from warodds.cli.progress import progress_bar
from warodds.errors import InputError, listed
from warodds.files import write_whole
from warodds.language import in_language
from warodds.publish.answers import answer_printout
from warodds.publish.grids import Grid
from warodds.publish.listings import narration_printout
from warodds.questions.narration import Narration
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling, read_sampling
from warodds.questions.sweeps import Sweep
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Tabletop
from warodds.workspace.catalogue import Catalogue

Result = TypeVar("Result")
Given = Mapping[str, Any]

SWEEPS = (
    "A range (1..10), a list (short,long) or `all` sweeps an input; repeat a flag to sweep units. "
    "The first input swept makes the rows, and the second the columns."
)
SAMPLING = ("trials", "precision", "seed", "workers")


def _sampling(question: Question, values: dict[str, Any]) -> Sampling | None:
    options = {name: values[name] for name in SAMPLING if values[name] is not None}
    if values["simulate"] or not question.has_exact_form:
        return read_sampling(**options, default_trials=question.default_trials)
    if options:
        raise InputError(f"{listed((f'--{name}' for name in options), 'and')} can only go with --simulate: add it.")
    return None


def _answered(question: Question, inputs: Given, values: dict[str, Any], present: Callable[[Sweep], Result]) -> Result:
    """Presenting a large sweep takes time too, so the progress bar stays up for it."""
    sampling = _sampling(question, values)
    catalogue().note_unused({question.game: [question]})
    with progress_bar("Rolling" if sampling else "Working out") as progress:
        sweep = question.answer(inputs, sampling, values["given"], progress)
        result = present(sweep)
    if sweep.left_out:
        warn(sweep.left_out_notice())
    return result


def _odds_command(question: Question) -> click.Command:
    def odds(inputs: Given, /, **values: Any) -> None:
        question.measure(values["show"])  # refuse a bad name before a long run, not after it
        delivery = Delivery()
        with in_language(values["lang"]):
            content = _answered(
                question, inputs, values, lambda sweep: delivery.content(answer_printout(sweep, values["show"]))
            )
        delivery.send(content)

    options = [*answer_options(question), *format_options(), language_option()]
    return QuestionCommand(question, options, odds, help=f"{question.summary}\n\n{SWEEPS}")


def _chart_command(question: Question) -> click.Command:
    def chart(inputs: Given, /, output: Path, at_least: bool, **values: Any) -> None:
        from warodds.publish.charts.files import chart_bytes, chart_format, read_dpi
        from warodds.publish.charts.frame import figure_of, read_look
        from warodds.publish.charts.odds import kind_for, odds_chart

        def picture(sweep: Sweep) -> bytes:
            grid = Grid(sweep, question.measure(values["show"], whole_outcome=not sweep.axes))
            figure = figure_of(odds_chart(grid, values["kind"], values["title"], at_least=at_least), look)
            return chart_bytes(figure, file_format, dpi)

        file_format, dpi = chart_format(output), read_dpi(values["dpi"])
        look = read_look(values["theme"], values["width"], values["height"])
        question.measure(values["show"], whole_outcome=True)
        if values["kind"] or at_least:
            kind_for(len(question.swept(inputs)), values["kind"], at_least=at_least)
        with in_language(values["lang"]):
            write_whole(output, _answered(question, inputs, values, picture))
        emit(f"{output}\n")

    options = [_output_option("Where to draw", required=True), *chart_options(), *answer_options(question)]
    return QuestionCommand(question, options, chart, help=f"{question.summary}\n\n{SWEEPS}")


def _explain_command(question: Question) -> click.Command:
    game = catalogue().games.get(question.game)
    tabletop = game.views.tabletops.get(question.name) if game else None

    def explain(
        inputs: Given, /, rolls: str | None, seed: Any, trial: Any, output: Path | None = None, **values: Any
    ) -> None:
        draw = _battlefield_writer(output, tabletop, values["theme"]) if output and tabletop else None
        if values.get("theme") and not output:
            raise InputError("theme: it is for the picture, so give -o as well.")
        catalogue().note_unused({question.game: [question]})
        with progress_bar("Playing"):
            narration = question.explain(rolls=rolls, seed=seed, trial=trial, **inputs)
            if draw:
                draw(narration)
        Delivery().deliver(narration_printout(narration))
        if narration.unused_rolls:
            warn(f"these rolls were not needed: {', '.join(map(str, narration.unused_rolls))}.")

    options: list[click.Parameter] = [
        click.Option(["--rolls"], metavar="FACES", help="The dice in the order rolled, as in 7,3,9,2."),
        click.Option(["--seed"], metavar="N", help="Roll from this seed.  [default: one is chosen and reported]"),
        click.Option(["--trial"], metavar="N", help="Which trial of that seed's simulation to tell.  [default: 0]"),
        *(
            [
                _output_option("Also draw the ground, paths and casualties"),
                *(each for each in look_options() if each.name == "theme"),
            ]
            if tabletop
            else []
        ),
        *format_options(to_file=False),
    ]
    return QuestionCommand(question, options, explain, help=question.summary)


def _battlefield_writer(
    output: Path, tabletop: Callable[[Any], Tabletop | HexMap], theme: str | None
) -> Callable[[Narration], None]:
    from warodds.publish.charts.battlefield import draw_battlefield
    from warodds.publish.charts.files import chart_bytes, chart_format
    from warodds.publish.charts.frame import read_look

    file_format, look = chart_format(output), read_look(theme)
    return lambda narration: write_whole(
        output, chart_bytes(draw_battlefield(narration, tabletop(narration.situation.values), look.theme), file_format)
    )


def _output_option(purpose: str, *, required: bool = False) -> click.Parameter:
    text = f"{purpose}: a .svg, .png or .pdf file."
    return click.Option(
        ["-o", "--output"], type=Path, required=required, metavar="FILE", callback=checked_output, help=text
    )


def _by_game(name: str, command_for: Callable[[Question], click.Command], summary: str) -> click.Group:
    def questions_of(name: str, known: Catalogue) -> click.Group:
        builders = {each.name: partial(command_for, each) for each in known.questions[name].values()}
        game = known.games.get(name)
        text = f"{game.title}; {game.short_name} for short." if game and game.short_name != name else "From --rules."
        return LazyGroup(name, "the question", lambda _: builders, help=text, subcommand_metavar="QUESTION [INPUTS]...")

    def builders(context: click.Context) -> dict[str, Callable[[], click.Command]]:
        return {game: partial(questions_of, game, context.obj) for game in context.obj.questions}

    def spellings(context: click.Context) -> dict[str, str]:
        return {game.short_name: game.name for game in context.obj.games.values()}

    return LazyGroup(
        name, "the game", builders, spellings, help=summary, subcommand_metavar="GAME QUESTION [INPUTS]..."
    )


odds_group = _by_game("odds", _odds_command, "The odds of one situation, or of a sweep.")
explain_group = _by_game("explain", _explain_command, "Tell one resolution, die by die.")
chart_group = _by_game("chart", _chart_command, "Draw the odds of one situation, or of a sweep.")
