"""`even`: a command for each game, with the inputs of its battle."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from warodds.cli.catalogue import catalogue
from warodds.cli.delivery import Delivery
from warodds.cli.drawing import CHART_ENDINGS, chart_writer, check_no_chart_is_meant
from warodds.cli.flags import QuestionCommand, format_options, language_option, look_options, sampling_options
from warodds.cli.groups import LazyGroup
from warodds.cli.pricing import effort_option
from warodds.cli.progress import progress_bar
from warodds.game import Game
from warodds.language import in_language

SUMMARY = "Find how many of a unit side B needs for an even fight."
DETAILS = (
    "It gives side B's score, which is its wins plus half the draws, for the counts around the one nearest to 50%. "
    "Each input takes one value."
)
USAGE = "--a TEAM [--b TEAM] --vary UNIT [OPTIONS]"
OWN_HELP = {
    "b": "The rest of side B. A count of the unit in --vary is only a first guess.  [default: no other units]",
    "destination": "Also draw the scores in a .svg, .png or .pdf file; with any other ending, write the result there.",
}


class EvenCommand(QuestionCommand):
    def __init__(self, game: Game) -> None:
        vary = click.Option(
            ["--vary"], metavar="UNIT", multiple=True, required=True, help="The unit whose count on side B is sought."
        )
        sampling = [effort_option(), *sampling_options(game.battle.default_trials)]
        options = [vary, *sampling, *format_options(), *look_options()]
        super().__init__(game.battle, [*options, language_option()], partial(_even, game), help=f"{SUMMARY} {DETAILS}")
        self.name, self.options_metavar = game.name, USAGE
        self.short_help = f"{game.title}; {game.short_name} for short." if game.short_name != game.name else game.title
        for option in self.params:
            if isinstance(option, click.Option) and option.name in OWN_HELP:
                option.help = OWN_HELP[option.name]

    def outcome_records(self) -> list[tuple[str, str]]:
        return []


def _even(game: Game, inputs: Mapping[str, object], /, vary: tuple[str, ...], lang: str, **flags: Any) -> None:
    path: Path | None = flags["destination"]
    draw = chart_writer(path, flags) if path and path.suffix.lower() in CHART_ENDINGS else None
    if not draw:
        check_no_chart_is_meant(path, flags)
    delivery = Delivery(printed=draw is not None)
    catalogue().note_unused({game.name: [game.battle]})
    from warodds.balance.even_fights.tool import even_sampling, find_even_fight
    from warodds.publish.balance.even_fights import even_printout

    sampling = even_sampling(game, flags["effort"], flags["trials"], flags["seed"], flags["workers"])
    with progress_bar("Fighting") as progress:
        result = find_even_fight(game, vary[0] if len(vary) == 1 else vary, inputs, sampling, progress)
    with in_language(lang):
        if draw:
            from warodds.publish.balance.even_chart import even_chart

            draw(even_chart(result))
        delivery.deliver(even_printout(result))


even_group = LazyGroup(
    "even",
    "the game",
    lambda context: {name: partial(EvenCommand, game) for name, game in context.obj.games.items()},
    lambda context: {game.short_name: name for name, game in context.obj.games.items()},
    help=f"{SUMMARY}\n\n{DETAILS}",
    subcommand_metavar=f"GAME {USAGE}",
)
