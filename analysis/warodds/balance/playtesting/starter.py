"""A starter log, with its columns explained and examples that are not read as games."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np

from warodds.balance.fighting.quotas import Quotas
from warodds.balance.playtesting.columns import FORM
from warodds.balance.playtesting.log import COMMENT
from warodds.battles.teams import Team, TeamInput
from warodds.errors import listed
from warodds.game import Game
from warodds.rosters.army import Army
from warodds.rosters.starters import starter_units, write_explained
from warodds.rosters.units import Unit
from warodds.sheets.cells import Value

EXAMPLE = f"An example, not a game. A row is skipped while its team a begins with {COMMENT}"


def write_starter_log(game: Game, path: Path, *, army_list: bool, overwrite: bool) -> None:
    """Its examples field the units of the starter roster, or of the starter army list."""
    declared = game.battle_rules.inputs.declared
    team, scenario = cast(TeamInput[Any], declared["a"]), declared["scenario"]
    priced = [scenario.plain(each) for each in scenario.several(game.battle_rules.priced_in) or ()]
    usual = default if (default := scenario.plain(scenario.default)) in priced else priced[0]
    units = [unit for unit in starter_units(game.unit, army_list=army_list, army=game.army) if not unit.is_support]
    a, b = (game.army and _legal_teams(units, team, game.army)) or _teams(units, team)
    guide = [
        ["a", "side A's list", f"Required: as on the command line, such as {a}"],
        ["b", "side B's list", "Required: likewise"],
        ["winner", "who won", "A, B or draw, or the winner's name. Blank for a game that is yet to be played"],
        ["scenario", "where it was played", f"Optional: {scenario.allowed}. Blank is {listed(priced)}"],
        ["player_a", "who played side A", "Optional: a name, spelt alike in every game"],
        ["player_b", "who played side B", "Optional: likewise"],
        ["date", "when", "Optional: anything"],
        ["notes", "what happened", "Optional: anything"],
    ]
    games: list[Sequence[Value]] = [
        list(FORM.spellings),
        [f"{COMMENT} {a}", b, "A", usual, "Player 1", "Player 2", None, EXAMPLE],
        [f"{COMMENT} {b}", a, "draw", usual, "Player 1", "Player 2", None, EXAMPLE],
    ]
    write_explained(path, "Games", games, guide, overwrite=overwrite)


def _teams(units: Sequence[Unit], team: TeamInput[Any]) -> tuple[str, str]:
    troops = [unit for unit in units if not unit.is_leader and not unit.listing.limits.most] or units
    first, last = (f"{min(max(unit.listing.limits.least, 3), team.most)} {unit}" for unit in (troops[0], troops[-1]))
    friends = [unit for unit in units if unit not in (troops[0], troops[-1]) and unit.faction == troops[0].faction]
    joining = [unit for unit in friends if unit.listing.limits.least == 1 and team.mixed and team.most > 4]
    return " + ".join([first, *map(str, joining[:1])]), last


def _legal_teams(units: Sequence[Unit], team: TeamInput[Any], army: Army) -> tuple[str, str] | None:
    """The cheapest around the first unit and around the last, if the examples can make up an army at all."""
    quotas = Quotas(army, units, team.most, blocks=not team.mixed)
    points, (faction, stocks) = (
        np.array([unit.points or 0 for unit in units], float),
        quotas.stocks(np.arange(len(units))),
    )
    found = (quotas.completed([row], stocks[faction[row]], points) or [] for row in (0, len(units) - 1))
    a, b = (str(Team(tuple(Counter(units[row] for row in rows).items()))) for rows in found)
    return (a, b) if a and b else None
