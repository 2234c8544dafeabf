"""What every tool does with its arguments before its own work starts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Any

from warodds.balance.options import NAMES, Options
from warodds.balance.prices.pricing import Pricing, running
from warodds.balance.workload import Workload
from warodds.game import Game, RosterSource, known_game, read_roster
from warodds.rosters.reading import roster_for
from warodds.rosters.roster import Roster

Scenarios = str | PathLike[str] | Sequence[str | PathLike[str]]
Setting = str | int | None


def game_and_roster(game: Game | str | None, source: RosterSource) -> tuple[Game, Roster[Any]]:
    roster = source if isinstance(source, Roster) else read_roster(source, game=game)
    found = known_game(game or roster.game)
    return found, roster_for(found.unit, roster)


def options_among(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a tool's arguments that all of them take, and that were given."""
    shared = {name: arguments.get(name) for name in NAMES} | arguments["rulings"]
    return {name: value for name, value in shared.items() if value is not None}


@contextmanager
def priced(roster: Roster[Any], options: Options, fights: Callable[[Workload], float]) -> Iterator[Pricing]:
    with running(options, fights(Workload(roster, options))) as runner:
        yield Pricing(roster, options, runner)
