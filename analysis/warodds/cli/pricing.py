"""What the commands that price a roster share: their flags, and how those reach a tool."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from copy import copy
from typing import Any

import click

from warodds.cli.context import catalogue
from warodds.cli.flags import format_options, roster_options
from warodds.cli.progress import progress_bar
from warodds.errors import listed
from warodds.game import Game, bundled_games
from warodds.questions.effort import EFFORTS, NORMAL
from warodds.questions.inputs import sentence_case
from warodds.rosters.reading import ReadOptions
from warodds.rosters.roster import Roster

NOT_FOR_A_TOOL = (*ReadOptions._fields, "format", "destination", "scheduler")


class PricingCommand(click.Command):
    """It also has a flag for each ruling of a designer's battle, unless that name is taken."""

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> Any:
        taken = {spelling for each in self.params for spelling in (each.name, *each.opts)}
        own = [each for each in _setting_options(catalogue().games.values()) if not taken & {each.name, *each.opts}]
        whole = copy(self)
        whole.params = [*self.params, *own]
        return click.Command.make_context(whole, info_name, args, parent, **extra)


def _setting_options(games: Iterable[Game]) -> list[click.Option]:
    settings = {name: each for game in games for name, each in game.battle_rules.settings.items()}
    return [
        click.Option(
            [f"--{name.replace('_', '-')}"], metavar="VALUE", help=f"{sentence_case(each.meaning)}: {each.allowed}."
        )
        for name, each in settings.items()
    ]


def effort_option() -> click.Option:
    text = f"Quick takes about a third of the time, and thorough up to four times it.  [default: {NORMAL}]"
    return click.Option(["--effort"], type=click.Choice(list(EFFORTS), case_sensitive=False), help=text)


def pricing_options(
    tolerance: str | None = "10%", seed: str = "one is chosen and reported", *, to_file: bool = True
) -> list[click.Parameter]:
    def option(flag: str, metavar: str, text: str, **settings: Any) -> click.Option:
        return click.Option([flag], metavar=metavar, help=text, **settings)

    trials = listed(f"{game.battle_rules.pricing_trials:,} in {game.title}" for game in bundled_games())
    margin = [option("--tolerance", "SHARE", f"The gap that is still fair.  [default: {tolerance}]")]
    return [
        option(
            "--scenario",
            "NAME",
            "A bundled scenario or a TOML file; repeat it for several.  [default: all]",
            multiple=True,
        ),
        option(
            "--field", "all|enemies", "Whom a unit is priced against: all others, or other factions.  [default: all]"
        ),
        option(
            "--armies",
            "auto|pure|mixed",
            "Price in armies of one kind, or in legal mixed ones.  [default: mixed with an Army, limits or options]",
        ),
        option(
            "--budget", "POINTS", "The size of the armies that are fought with.  [default: the Army's, or many sizes]"
        ),
        option("--skill", "veteran|novice", "How well both sides are played.  [default: veteran]"),
        option(
            "--tactics",
            "NAME",
            "One doctrine for every unit, or random or search; on a table, also script or learned.  [default: best]",
        ),
        option("--anchor", "UNIT", "Scale prices so that this unit keeps its points, or costs 20."),
        *(margin if tolerance else []),
        *_setting_options(bundled_games()),
        effort_option(),
        option("--trials", "N", f"Fights for each unit.  [default, at normal effort: {trials}, or your own fight's]"),
        option("--seed", "N", f"Repeat a run.  [default: {seed}]"),
        option("--workers", "N", "Threads; they never change the numbers.  [default: all cores]"),
        option("--scheduler", "ADDRESS", "Fight on this Dask cluster, with the same numbers."),
        *roster_options(),
        *format_options(to_file=to_file),
    ]


def with_own_help(options: list[click.Parameter], texts: Mapping[str, str]) -> list[click.Parameter]:
    """For a command in which some of the shared flags mean something else."""
    for option in options:
        if isinstance(option, click.Option) and option.name in texts:
            option.help = texts[option.name]
    return options


def roster_from(file: str, flags: dict[str, Any]) -> Roster[Any]:
    return catalogue().roster(file, flags)


def tool_keywords(flags: Mapping[str, Any]) -> dict[str, Any]:
    keywords = {name: value for name, value in flags.items() if name not in NOT_FOR_A_TOOL}
    return keywords | {"scenario": flags["scenario"] or None}


@contextmanager
def tool_options(roster: Roster[Any], flags: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The flags as the options of a tool."""
    game = catalogue().games[roster.game]
    catalogue().note_unused({game.name: [game.battle]})
    options = tool_keywords(flags) | {"game": game}
    with ExitStack() as stack:
        options["progress"] = stack.enter_context(progress_bar("Fighting"))
        if flags["scheduler"] is not None:
            from warodds.balance.fighting.cluster import cluster_executor

            executor, threads = stack.enter_context(cluster_executor(flags["scheduler"]))
            options |= {"executor": executor, "workers": flags["workers"] or min(threads, 1024)}
        yield options
