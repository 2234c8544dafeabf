"""Simulated logs of games. Their results come from a game's own battle question, and not from `playtests`."""

from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from warodds.balance import playtests
from warodds.balance.playtesting import tool
from warodds.balance.playtesting.effects import Effects

STRENGTHS = np.array([1.2, 0.4, -0.4, -1.2])
"""In log-odds, so the best player beats the worst in 92% of even games."""
LOYALTY = 0.8


class Pool(NamedTuple):
    """Matchups, and the number of the faction on each side."""

    teams: list[tuple[str, str]]
    factions: np.ndarray


def random_pool(roster, count, budget, generator):
    """Teams of one to three kinds, of two different factions, at about equal listed points."""
    names = sorted({unit.faction for unit in roster})

    def team(faction):
        own = [unit for unit in roster if unit.faction == names[faction]]
        kinds = [own[each] for each in generator.permutation(len(own))[: generator.integers(1, 4)]]
        counts = [1 if unit.is_leader else max(round(budget / len(kinds) / unit.points), 1) for unit in kinds]
        spent = sum(count * unit.points for count, unit in zip(counts, kinds, strict=True))
        text = " + ".join(f"{count} {unit}" for count, unit in zip(counts, kinds, strict=True))
        return text if abs(spent / budget - 1) < 0.15 else team(faction)

    factions = np.array([generator.permutation(len(names))[:2] for _ in range(count)])
    return Pool([(team(a), team(b)) for a, b in factions], factions)


def true_chances(battle, roster, teams, **inputs):
    """Of a win for A, a win for B and a draw."""
    fought = (battle.simulate(roster=roster, a=a, b=b, seed=99, **inputs) for a, b in teams)
    return np.array([[odds.probability("winner", each) for each in ("a", "b", "draw")] for odds in fought])


def played(pool, chances, games, generator, *, unequal=False, among=None):
    """Which matchups, who sat on each side, and A's scores. Unequal players mostly keep to a faction."""
    rows, own = generator.choice(among or len(chances), games), 2 * pool.factions % len(STRENGTHS)
    anyone = generator.integers(len(STRENGTHS), size=(games, 2))
    players = np.where(generator.random((games, 2)) < LOYALTY, own[rows] + anyone % 2, anyone)
    a, b, draw = chances[rows].T
    edge = (STRENGTHS[players[:, 0]] - STRENGTHS[players[:, 1]]) * unequal
    a_wins = generator.random(games) < expit(logit(a / np.maximum(a + b, 1e-9)) + edge)
    return rows, players, np.where(generator.random(games) < draw, 0.5, a_wins)


def as_log(pool, rows, scores, players=None):
    log = pd.DataFrame([pool.teams[row] for row in rows], columns=["a", "b"])
    log["winner"] = [{1: "A", 0: "B", 0.5: "draw"}[score] for score in scores]
    if players is not None:
        log[["player_a", "player_b"]] = [[f"Player {each + 1}" for each in pair] for pair in players]
    return log


class Judge:
    """`playtests` fights a pool once. Its statistics then judge any number of logs of those matchups."""

    def __init__(self, roster, pool, **options):
        log = as_log(pool, range(len(pool.teams)), [1] * len(pool.teams))
        with patch.object(tool, "_result", lambda comparison, *others: comparison):
            comparison = playtests(roster, log, **options)
        self._evidence, self._names = comparison.effects.evidence, [unit.name for unit in comparison.units]

    def flagged(self, rows, players, scores, *, named):
        """Each flagged unit's name, and whether it is stronger."""
        seats = np.subtract(*np.eye(len(STRENGTHS))[players.T]) if named else np.zeros((len(rows), 0))
        old = self._evidence
        effects = Effects(
            replace(old, shares=old.shares[rows], log_odds=old.log_odds[rows], seats=seats, scores=scores)
        )
        standing_out = filter(effects.stands_out, range(len(self._names)))
        return {self._names[unit]: bool(effects.overall.effects[unit] > 0) for unit in standing_out}
