"""Every unit against every other, at equal points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from warodds.balance.fighting.draws import Draws, Real, Whole, picked
from warodds.balance.fighting.pairings import Cast, Pairings, equal_points, pure_pairings
from warodds.balance.fighting.runner import FightRunner, Scored
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.pricing import Pricing
from warodds.questions.intervals import chance_interval
from warodds.rosters.units import Unit

FEWEST_FIGHTS = 100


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
        return names | {"score": self.score[a, b], "low": self.low[a, b], "high": self.high[a, b]}

    def rows(self) -> list[dict[str, Any]]:
        return [self.row(a, b) for a in range(len(self.units)) for b in range(len(self.units)) if a != b]


def pairings_for_a_pair(trials: int, units: int) -> int:
    return -(-max(trials // max(units - 1, 1), FEWEST_FIGHTS) // 2)


def play_pairs(runner: FightRunner, cast: Cast, points: Real, pairings: int, draws: Draws) -> Iterator[Scored]:
    first, second = np.triu_indices(len(cast.units), 1)
    total, log_points = len(first) * pairings, np.log(points)

    def pairings_at(index: Whole) -> Pairings:
        lots, a, b = draws.lots(index, total), first[index // pairings], second[index // pairings]
        scenario = picked(lots.scenario, len(runner.setup.scenarios))
        counts = equal_points(log_points[a] - log_points[b], runner.setup.most_units[scenario], lots)
        return pure_pairings(index, scenario, (a, b), counts)

    return runner.play(cast, total, draws, pairings_at)


def play_matchups(pricing: Pricing, points: Real, stage: str) -> Matchups:
    rows = pricing.fighters
    cast, pairings = pricing.cast.only(rows), pairings_for_a_pair(pricing.options.trials, len(rows))
    surplus = np.zeros((len(rows), len(rows)))
    for played in play_pairs(pricing.runner, cast, points[rows], pairings, pricing.draws(stage)):
        np.add.at(surplus, tuple(played.pairings.unit[..., 0].T), played.score - 0.5)
    return Matchups(cast.units, pricing.kinds[rows], 0.5 + (surplus - surplus.T) / pairings, 2 * pairings)


def field_weights(pricing: Pricing) -> Real:
    """What each priced unit counts for in each one's field. Duplicates share one place."""
    weights = pricing.field.meets[np.ix_(pricing.kinds, pricing.kinds)] / np.bincount(pricing.kinds)[pricing.kinds]
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def scores_at(pricing: Pricing, points: Real, stage: str, matchups: Matchups | None = None) -> Real:
    """Each priced unit's score against the field. Where armies are mixed, it is that of the armies around it."""
    if isinstance(pricing.search, MixedSearch):
        log_prices = np.full(len(pricing.field), np.inf)
        np.minimum.at(log_prices, pricing.kinds, np.log(points))  # of twins, an army takes the cheaper
        log_prices = np.where(np.isfinite(log_prices), log_prices, 0)
        return pricing.search.scores(pricing.runner, log_prices, pricing.options.trials / 2, pricing.draws(stage))[
            pricing.kinds
        ]
    matchups = matchups or play_matchups(pricing, points, stage)
    return np.asarray((matchups.score * field_weights(pricing)).sum(axis=1))
