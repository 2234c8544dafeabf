"""Every unit against every other, at equal points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from warodds.balance.fighting.draws import Draws, Real, Whole, picked
from warodds.balance.fighting.pairings import Entrants, Pairings, affordable, equal_points, pure_pairings
from warodds.balance.fighting.runner import Scored
from warodds.balance.prices.pricing import Pricing
from warodds.questions.intervals import chance_interval
from warodds.rosters.units import Unit

FEWEST_FIGHTS = 100
NEARLY = 0.9
"""A round robin shares out its fights almost evenly."""


@dataclass(frozen=True)
class Matchups:
    """`score[a, b]` is that of `units[a]` against `units[b]`, over this many `fights`. Support has no matchups."""

    units: Sequence[Unit]
    kinds: Whole
    score: Real
    fights: int

    @cached_property
    def intervals(self) -> Real:
        """As for a count of wins. Draws and the even spread of pairings only make that cautious."""
        by_score = {each: chance_interval(each * self.fights, self.fights) for each in np.unique(self.score)}
        return np.array([by_score[each] for each in self.score.flat]).reshape(*self.score.shape, 2)

    @property
    def low(self) -> Real:
        return self.intervals[..., 0]

    @property
    def high(self) -> Real:
        return self.intervals[..., 1]

    def row(self, a: int, b: int) -> dict[str, Any]:
        names = {"a": self.units[a].name, "b": self.units[b].name}
        return names | {
            "score": self.score[a, b],
            "low": self.low[a, b],
            "high": self.high[a, b],
            "fights": self.fights,
        }

    def rows(self) -> list[dict[str, Any]]:
        return [self.row(a, b) for a in range(len(self.units)) for b in range(len(self.units)) if a != b]


NO_MATCHUPS = Matchups((), np.zeros(0, np.int64), np.zeros((0, 0)), FEWEST_FIGHTS)


def pairings_for_a_pair(trials: int, units: int) -> int:
    return -(-max(trials // max(units - 1, 1), FEWEST_FIGHTS) // 2)


def is_uneven(score: Real | float, fights: int, comparisons: int) -> NDArray[np.bool_]:
    """Whether it is further from one half than chance would take any of this many scores, 19 times in 20."""
    return np.asarray(np.abs(score - 0.5) > ndtri(1 - 0.025 / max(comparisons, 1)) * 0.5 / np.sqrt(fights))


def play_pairs(
    pricing: Pricing, entrants: Entrants, points: Real, pairs: Whole, pairings: int, draws: Draws
) -> Iterator[Scored]:
    runner, (first, second) = pricing.runner, pairs.T
    total, log_points = len(first) * pairings, np.log(points)

    def pairings_at(index: Whole) -> Pairings:
        lots, a, b = draws.lots(index, total), first[index // pairings], second[index // pairings]
        scenario = picked(lots.scenario, len(runner.setup.scenarios))
        size = affordable(pricing.options.budget, log_points[a], log_points[b])
        counts = equal_points(log_points[a] - log_points[b], runner.setup.most_units[scenario], lots, size)
        return pure_pairings(index, scenario, (a, b), counts)

    return runner.play(entrants, total, draws, pairings_at)


def play_matchups(pricing: Pricing, points: Real, stage: str) -> Matchups:
    rows = pricing.fighters
    entrants, pairings = pricing.entrants.only(rows), pairings_for_a_pair(pricing.trials, len(rows))
    surplus, pairs = np.zeros((len(rows), len(rows))), np.transpose(np.triu_indices(len(rows), 1))
    for played in play_pairs(pricing, entrants, points[rows], pairs, pairings, pricing.draws(stage)):
        np.add.at(surplus, tuple(played.pairings.unit[..., 0].T), played.score - 0.5)
    return Matchups(entrants.units, pricing.kinds[rows], 0.5 + (surplus - surplus.T) / pairings, 2 * pairings)


def matchups_of(pricing: Pricing, points: Real, unit: Unit) -> list[dict[str, Any]]:
    """One unit's rows alone, for a roster that is too long to play every pair."""
    rows = pricing.fighters
    entrants, pairings = pricing.entrants.only(rows), pairings_for_a_pair(pricing.trials, len(rows))
    if unit not in entrants.units:
        return []
    own, totals = entrants.units.index(unit), np.zeros(len(rows))
    pairs = np.array([(own, other) for other in range(len(rows)) if other != own])
    for played in play_pairs(pricing, entrants, points[rows], pairs, pairings, pricing.draws("matchups")):
        np.add.at(totals, played.pairings.unit[:, 1, 0], played.score)
    scores = ((entrants.units[other].name, float(totals[other]) / pairings) for other in pairs[:, 1])
    return [
        {"a": unit.name, "b": name, "score": score, "low": low, "high": high, "fights": 2 * pairings}
        for name, score in scores
        for low, high in [chance_interval(2 * pairings * score, 2 * pairings)]
    ]


def fair_matchups(pricing: Pricing) -> Matchups:
    """The fights that set the prices serve again, where they have enough for every pair."""
    rows, duels = pricing.fighters, pricing.solution.duels
    kinds, wanted = pricing.kinds[rows], 2 * pairings_for_a_pair(pricing.trials, len(rows))
    pairs = np.ix_(kinds, kinds)
    fights = duels.fights[pairs][np.triu_indices(len(rows), 1)] if duels else np.zeros(0)
    if not (duels and len(fights) and fights.min() >= NEARLY * wanted and pricing.solution.settled.all()):
        return play_matchups(pricing, pricing.fair_points, "fair matchups")
    count = round(fights.mean())
    halves = np.round((duels.score[pairs] - 0.5) * 2 * count)  # as wins and draws would be counted
    return Matchups(pricing.entrants.only(rows).units, kinds, 0.5 + halves / (2 * count), count)
