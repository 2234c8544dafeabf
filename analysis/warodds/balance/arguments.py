"""What every tool does with its arguments before its own work starts."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from warodds.balance.options import Options, PricingKeywords
from warodds.balance.prices.pricing import Pricing, running
from warodds.balance.workload import Workload, check_search
from warodds.errors import InputError, PriceWarning
from warodds.game import Game, RosterSource, known_game, read_roster
from warodds.rosters.reading import roster_for
from warodds.rosters.roster import Roster


def game_and_roster(game: Game | str | None, source: RosterSource) -> tuple[Game, Roster[Any]]:
    roster = source if isinstance(source, Roster) else read_roster(source, game=game)
    found = known_game(game or roster.game)
    return found, roster_for(found.unit, roster)


def given_in(keywords: PricingKeywords) -> dict[str, Any]:
    """For `read_options`: those that are not None, with the rulings among them and without the game."""
    every = {**keywords, **(keywords.get("rulings") or {})}
    return {name: value for name, value in every.items() if value is not None and name not in ("game", "rulings")}


def check_columns(roster: Roster[Any]) -> None:
    if roster.misread_columns:
        raise InputError(f"{roster}: {roster.misread_columns}")


@contextmanager
def priced(roster: Roster[Any], options: Options, fights: Callable[[Workload], float]) -> Iterator[Pricing]:
    if roster.misread_columns:
        warnings.warn(f"{roster}: no price is judged. {roster.misread_columns}", PriceWarning, stacklevel=4)
    check_search(options, planned := fights(Workload(roster, options)))
    with running(options, planned) as runner:
        yield Pricing(roster, options, runner)
