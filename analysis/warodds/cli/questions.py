"""`odds`, `explain` and `chart`: each has a command for every question of every game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from warodds.cli.flags import QuestionCommand, answer_options, format_option, given_inputs
from warodds.cli.groups import LazyGroup
from warodds.cli.printing import print_result, progress_bar, warn
from warodds.engine import Question
from warodds.engine.sampling import read_sampling
from warodds.engine.sweeps import Sweep
from warodds.errors import InputError, listed
from warodds.files import write_whole
from warodds.games.catalogue import GAMES
from warodds.games.game import Game
from warodds.publish.answers import answer_printout
from warodds.publish.grids import Grid
from warodds.publish.listings import narration_printout

SWEEPS = (
    "A range (1..10), a list (short,long) or `all` sweeps an input; repeat a flag to sweep units. "
    "The first input swept makes the rows, and the second the columns."
)
SAMPLING = ("trials", "precision", "seed", "workers")


def _answer(question: Question, values: dict[str, Any]) -> Sweep:
    inputs = given_inputs(question, click.get_current_context(), values)
    options = {name: values[name] for name in SAMPLING if values[name] is not None}
    if options and not values["simulate"]:
        raise InputError(f"{listed((f'--{name}' for name in options), 'and')} can only go with --simulate: add it.")
    with progress_bar("Rolling" if values["simulate"] else "Working out") as progress:
        sampling = read_sampling(**options) if values["simulate"] else None
        sweep = question.answer(inputs, sampling, values["given"], progress)
    if sweep.left_out:
        warn(sweep.left_out_notice())
    return sweep


def _odds_command(question: Question) -> click.Command:
    def odds(**values: Any) -> None:
        question.measure(values["show"])  # refuse a bad name before a long run, not after it
        print_result(answer_printout(_answer(question, values), values["show"]), values["format"])

    options = [*answer_options(), format_option()]
    return QuestionCommand(question, options, callback=odds, help=f"{question.summary}\n\n{SWEEPS}")


def _chart_command(question: Question) -> click.Command:
    def chart(output: Path, **values: Any) -> None:
        from warodds.publish.charts.figures import chart_bytes, chart_format, draw_chart

        file_format = chart_format(output)
        question.measure(values["show"], whole_outcome=True)
        sweep = _answer(question, values)
        measure = question.measure(values["show"], whole_outcome=not sweep.axes)
        write_whole(output, chart_bytes(draw_chart(Grid(sweep, measure)), file_format))
        click.echo(output)

    output = click.Option(
        ["-o", "--output"], type=Path, required=True, metavar="FILE", help="Where to draw: a .svg, .png or .pdf file."
    )
    return QuestionCommand(
        question, [output, *answer_options()], callback=chart, help=f"{question.summary}\n\n{SWEEPS}"
    )


def _explain_command(question: Question) -> click.Command:
    def explain(rolls: str | None, seed: Any, trial: Any, **values: Any) -> None:
        inputs = given_inputs(question, click.get_current_context(), values)
        narration = question.explain(rolls=rolls, seed=seed, trial=trial, **inputs)
        print_result(narration_printout(question, narration), values["format"])
        if narration.unused_rolls:
            warn(f"these rolls were not needed: {', '.join(map(str, narration.unused_rolls))}.")

    options: list[click.Parameter] = [
        click.Option(["--rolls"], metavar="FACES", help="The dice in the order rolled, as in 7,3,9,2."),
        click.Option(["--seed"], metavar="N", help="Roll from this seed.  [default: one is chosen and reported]"),
        click.Option(["--trial"], metavar="N", help="Which trial of that seed's simulation to tell.  [default: 0]"),
        format_option(),
    ]
    return QuestionCommand(question, options, callback=explain, help=question.summary)


def _by_game(name: str, command_for: Callable[[Question], click.Command], summary: str) -> click.Group:
    def questions_of(game: Game) -> click.Group:
        builders = {question.name: partial(command_for, question) for question in game.questions}
        text = f"{game.title}; {game.short_name} for short."
        return LazyGroup(game.name, "the question", builders, {}, help=text, subcommand_metavar="QUESTION [INPUTS]...")

    builders = {game.name: partial(questions_of, game) for game in GAMES.values()}
    spellings = {game.short_name: game.name for game in GAMES.values()}
    return LazyGroup(
        name, "the game", builders, spellings, help=summary, subcommand_metavar="GAME QUESTION [INPUTS]..."
    )


odds_group = _by_game("odds", _odds_command, "The odds of one situation, or of a sweep.")
explain_group = _by_game("explain", _explain_command, "Tell one resolution, die by die.")
chart_group = _by_game("chart", _chart_command, "Draw the odds of one situation, or of a sweep.")
