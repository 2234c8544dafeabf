"""`even`: a command for each game, with the inputs of its battle."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from warodds.cli.catalogue import catalogue
from warodds.cli.delivery import ENDINGS, Delivery
from warodds.cli.flags import QuestionCommand, format_options, language_option, look_options, sampling_options
from warodds.cli.groups import LazyGroup
from warodds.cli.progress import progress_bar
from warodds.errors import InputError, listed, quoted
from warodds.files import write_whole
from warodds.game import Game
from warodds.language import in_language
from warodds.questions.sampling import read_sampling

if TYPE_CHECKING:
    from warodds.balance import EvenFight

SUMMARY = "Find how many of a unit side B needs for an even fight."
DETAILS = (
    "It gives side B's score, which is its wins plus half the draws, for the counts around the one nearest to 50%. "
    "Each input takes one value."
)
USAGE = "--a TEAM [--b TEAM] --vary UNIT [OPTIONS]"
CHART_ENDINGS = (".svg", ".png", ".pdf")
OWN_HELP = {
    "b": "The rest of side B. A count of the unit in --vary is only a first guess.  [default: no other units]",
    "destination": "Also draw the scores in a .svg, .png or .pdf file; with any other ending, write the result there.",
}


class EvenCommand(QuestionCommand):
    def __init__(self, game: Game) -> None:
        vary = click.Option(
            ["--vary"], metavar="UNIT", multiple=True, required=True, help="The unit whose count on side B is sought."
        )
        options = [vary, *sampling_options(game.battle.default_trials), *format_options(), *look_options()]
        super().__init__(game.battle, [*options, language_option()], partial(_even, game), help=f"{SUMMARY} {DETAILS}")
        self.name, self.options_metavar = game.name, USAGE
        self.short_help = f"{game.title}; {game.short_name} for short." if game.short_name != game.name else game.title
        for option in self.params:
            if isinstance(option, click.Option) and option.name in OWN_HELP:
                option.help = OWN_HELP[option.name]

    def outcome_records(self) -> list[tuple[str, str]]:
        return []


def _even(game: Game, inputs: Mapping[str, object], /, vary: tuple[str, ...], lang: str, **flags: Any) -> None:
    draw = _chart_writer(flags)
    delivery = Delivery(printed=draw is not None)
    trials = game.battle.default_trials
    sampling = read_sampling(flags["trials"], None, flags["seed"], flags["workers"], default_trials=trials)
    catalogue().note_unused({game.name: [game.battle]})
    from warodds.balance.even_fights.tool import find_even_fight
    from warodds.publish.balance.even_fights import even_printout

    with progress_bar("Fighting") as progress:
        result = find_even_fight(game, vary[0] if len(vary) == 1 else vary, inputs, sampling, progress)
    with in_language(lang):
        if draw:
            draw(result)
        delivery.deliver(even_printout(result))


def _chart_writer(flags: Mapping[str, Any]) -> "Callable[[EvenFight], None] | None":
    """None if no chart is asked for. It is made before the fights, so that a bad choice is refused at once."""
    path: Path | None = flags["destination"]
    if path is None or path.suffix.lower() not in CHART_ENDINGS:
        _check_no_chart_is_meant(path, flags)
        return None
    from warodds.publish.balance.even_chart import even_chart
    from warodds.publish.charts.files import chart_bytes, chart_format, read_dpi
    from warodds.publish.charts.frame import figure_of, read_look

    look, dpi = read_look(flags["theme"], flags["width"], flags["height"]), read_dpi(flags["dpi"])

    def draw(result: "EvenFight") -> None:
        chart = even_chart(result)
        titled = chart if flags["title"] is None else chart._replace(title=flags["title"])
        write_whole(path, chart_bytes(figure_of(titled, look), chart_format(path), dpi))

    return draw


def _check_no_chart_is_meant(path: Path | None, flags: Mapping[str, Any]) -> None:
    if path and not flags["format"] and path.suffix.lower() not in ENDINGS:
        endings = f"{listed(CHART_ENDINGS)} for a chart, or {listed(ENDINGS)}"
        raise InputError(f"output: {quoted(str(path))} names no format. Give {endings}.")
    if looks := [each.opts[0] for each in look_options() if flags[str(each.name)] is not None]:
        raise InputError(f"{listed(looks, 'and')} can only go with a chart: give -o a {listed(CHART_ENDINGS)} file.")


even_group = LazyGroup(
    "even",
    "the game",
    lambda context: {name: partial(EvenCommand, game) for name, game in context.obj.games.items()},
    lambda context: {game.short_name: name for name, game in context.obj.games.items()},
    help=f"{SUMMARY}\n\n{DETAILS}",
    subcommand_metavar=f"GAME {USAGE}",
)
