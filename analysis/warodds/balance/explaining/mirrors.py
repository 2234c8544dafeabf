"""Legal armies at random, for a review of the scenarios."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.shop import TYPICAL_MODELS, Shop
from warodds.battles.setup import BattleSetup
from warodds.battles.teams import Team, standing
from warodds.errors import InputError
from warodds.game import Game
from warodds.rosters.roster import Roster

ARMIES, ATTEMPTS = 12, 5


def random_armies(
    game: Game, roster: Roster[Any], scenarios: Sequence[Any], budget: float | None, seed: int
) -> list[Team[Any]]:
    """The factions take turns. A unit with no points counts as a typical one."""
    units = sorted((unit for unit in roster if not unit.why_it_cannot_fight()), key=standing)
    rules, army = game.battle_rules, game.army and game.army.at(budget)
    listed = [unit.points for unit in units if unit.points and not unit.is_support]
    typical = np.median(listed) if listed else (army and army.typical_points) or (budget or 1) / TYPICAL_MODELS
    points = np.array([unit.points or typical for unit in units], float)
    most = int(BattleSetup(rules, scenarios, {}).most_units.min())
    shop = Shop(units, points, budget, army, most, blocks=rules.layout.blocks)
    generator = np.random.default_rng(seed)
    recruiters = [
        Recruiter(shop, each.tolist(), generator) for each in shop.quotas.stocks(np.flatnonzero(shop.affordable))[1]
    ]
    turns = np.resize(generator.permutation(len(recruiters)), ARMIES * ATTEMPTS * bool(recruiters))
    teams = list(filter(None, dict.fromkeys(recruiters[each].at_random() for each in turns)))[:ARMIES]
    if not teams:
        raise InputError(
            f"{roster}: it has no legal army of {shop.budget:g} points. Give another budget, or two lists."
        )
    return [Team(tuple((units[row], team.count(row)) for row in dict.fromkeys(team))) for team in teams]
