"""`watch`. It imports the numerical libraries only once it runs."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from warodds.cli.context import catalogue
from warodds.cli.pricing import PricingCommand, pricing_options
from warodds.errors import InputError
from warodds.game import bundled_games
from warodds.workspace.catalogue import Catalogue

NOT_FOR_A_WATCH = ("scheduler", "format")


def _options() -> list[click.Parameter]:
    shared = pricing_options(seed="1, as for check", to_file=False)
    text = "How to print; json is one document a line.  [default: table]"
    own = click.Option(["--format"], type=click.Choice(["table", "json"]), help=text)
    return [*(each for each in shared if each.name not in NOT_FOR_A_WATCH), own]


@click.command("watch", cls=PricingCommand, params=_options())
@click.argument("roster")
def watch_command(roster: str, **flags: Any) -> None:
    """Reprice a roster whenever it is saved, and show what changed.

    ROSTER is a file. Its tables, scenario files and rules files are watched too. Ctrl+C stops.
    """
    _refuse_bundled(roster)
    from warodds.balance.options import check_numbers
    from warodds.balance.tools import CHECK_SEED
    from warodds.cli.watching.files import WatchedFiles
    from warodds.cli.watching.loop import Watch
    from warodds.cli.watching.screen import Screen
    from warodds.workspace.live_rules import LiveRules
    from warodds.workspace.saves import Saves

    flags["seed"] = CHECK_SEED if flags["seed"] is None else flags["seed"]
    files = WatchedFiles(roster, LiveRules([each.path for each in catalogue().files]), flags)
    check_numbers(flags)
    _check_files(files.paths)
    with Saves() as saves:
        Watch(files, saves, Screen(as_json=flags["format"] == "json")).run()


def is_a_watch(arguments: Sequence[str]) -> bool:
    return [*arguments[:1]] == [watch_command.name] and not {"-h", "--help"} & {*arguments}


def catalogue_for_a_watch(paths: Sequence[Path], arguments: Sequence[str]) -> Catalogue:
    """The rules decide which flags there are. So if they are broken, it waits for them before it reads any flag."""
    from warodds.cli.watching.patience import once_sound
    from warodds.cli.watching.screen import Screen
    from warodds.workspace.live_rules import LiveRules
    from warodds.workspace.saves import Saves

    _check_files(paths)
    rules, as_json = LiveRules(paths), "--format=json" in arguments or ("--format", "json") in pairwise(arguments)
    with Saves() as saves:
        return once_sound(rules.catalogue, lambda: rules.files, saves, Screen(as_json=as_json))


def _refuse_bundled(roster: str) -> None:
    for game in () if Path(roster).is_file() else bundled_games():
        if roster and roster in (game.unit.bundled_roster, game.unit.bundled_list):
            start = f"warodds init {game.name} -o units.xlsx{' --army-list' * (roster != game.unit.bundled_roster)}"
            raise InputError(
                f"{roster} is bundled, so it never changes. Write a roster of your own, and watch that:\n"
                f"  {start}\n  warodds watch units.xlsx"
            )


def _check_files(paths: Iterable[Path]) -> None:
    """A file that is missing from the start is most likely misspelt."""
    for path in paths:
        if not path.is_file():
            why = "it is not an ordinary file" if path.exists() else "there is no such file"
            raise InputError(f"cannot watch {path}: {why}.")
