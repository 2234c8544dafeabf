"""What `even` and `why` share: a command for each game, with the inputs of its battle, whose -o may name a chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from warodds.cli.context import catalogue
from warodds.cli.delivery import Delivery
from warodds.cli.drawing import CHART_ENDINGS, chart_writer, check_no_chart_is_meant
from warodds.cli.flags import QuestionCommand, format_options, language_option, look_options, sampling_options
from warodds.cli.groups import LazyGroup
from warodds.cli.pricing import effort_option, with_own_help
from warodds.game import Game
from warodds.language import in_language
from warodds.publish.blocks import Printout

if TYPE_CHECKING:
    from warodds.publish.charts.frame import Chart

Shown = tuple[Callable[[], Printout], Callable[[], "Chart"]]


@dataclass(frozen=True)
class BattleTool:
    """`run` is given the game, the inputs and the flags. It gives how to print its result, and how to draw it."""

    name: str
    summary: str
    details: str
    usage: str
    options: Callable[[], list[click.Parameter]]
    own_help: Mapping[str, str]
    run: Callable[[Game, Mapping[str, object], Mapping[str, Any]], Shown]

    @property
    def group(self) -> LazyGroup:
        return LazyGroup(
            self.name,
            "the game",
            lambda context: {name: partial(BattleCommand, self, game) for name, game in context.obj.games.items()},
            lambda context: {game.short_name: name for name, game in context.obj.games.items()},
            help=f"{self.summary}\n\n{self.details}",
            subcommand_metavar=f"GAME {self.usage}",
        )


class BattleCommand(QuestionCommand):
    def __init__(self, tool: BattleTool, game: Game) -> None:
        sampling = [effort_option(), *sampling_options(game.battle.default_trials)]
        options = [*tool.options(), *sampling, *format_options(), *look_options(), language_option()]
        super().__init__(game.battle, options, partial(_run, tool, game), help=f"{tool.summary} {tool.details}")
        self.name, self.options_metavar = game.name, tool.usage
        self.short_help = f"{game.title}; {game.short_name} for short." if game.short_name != game.name else game.title
        with_own_help(self.params, tool.own_help)

    def outcome_records(self) -> list[tuple[str, str]]:
        return []


def _run(tool: BattleTool, game: Game, inputs: Mapping[str, object], /, **flags: Any) -> None:
    path: Path | None = flags["destination"]
    draw = chart_writer(path, flags) if path and path.suffix.lower() in CHART_ENDINGS else None
    if not draw:
        check_no_chart_is_meant(path, flags)
    delivery = Delivery(printed=draw is not None)
    catalogue().note_unused({game.name: [game.battle]})
    with in_language(flags["lang"]):
        printout, chart = tool.run(game, inputs, flags)
        if draw:
            draw(chart())
        delivery.deliver(printout())
