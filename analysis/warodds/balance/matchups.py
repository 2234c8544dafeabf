"""Every unit against every other, at equal points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from warodds.balance.bouts import Bouts, Cast, equal_points, pure_bouts
from warodds.balance.draws import Draws, Real, Whole, picked
from warodds.balance.referee import Played, Referee
from warodds.balance.study import Study
from warodds.engine.intervals import chance_interval
from warodds.games.rosters.units import Unit

FEWEST_FIGHTS = 100


@dataclass(frozen=True)
class Matchups:
    """`score[a, b]` is that of `units[a]` against `units[b]`, over this many `fights`."""

    units: Sequence[Unit]
    score: Real
    fights: int

    @cached_property
    def intervals(self) -> Real:
        """As for a count of wins. Draws and the even spread of bouts only make that cautious."""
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


def bouts_for_a_pair(trials: int, units: int) -> int:
    return -(-max(trials // max(units - 1, 1), FEWEST_FIGHTS) // 2)


def play_pairs(referee: Referee, cast: Cast, points: Real, bouts: int, draws: Draws) -> Iterator[Played]:
    first, second = np.triu_indices(len(cast.units), 1)
    total, log_points = len(first) * bouts, np.log(points)

    def bouts_at(index: Whole) -> Bouts:
        lots, a, b = draws.lots(index, total), first[index // bouts], second[index // bouts]
        scenario = picked(lots.scenario, len(referee.arena.scenarios))
        counts = equal_points(log_points[a] - log_points[b], referee.arena.most_units[scenario], lots)
        return pure_bouts(index, scenario, (a, b), counts)

    return referee.play(cast, total, draws, bouts_at)


def play_matchups(study: Study, points: Real, stage: str) -> Matchups:
    bouts = bouts_for_a_pair(study.options.trials, len(study.priced))
    surplus = np.zeros((len(study.priced),) * 2)
    for played in play_pairs(study.referee, study.cast, points, bouts, study.draws(stage)):
        np.add.at(surplus, tuple(played.bouts.unit[..., 0].T), played.score - 0.5)
    return Matchups(study.priced, 0.5 + (surplus - surplus.T) / bouts, 2 * bouts)


def field_weights(study: Study) -> Real:
    """What each priced unit counts for in each one's field. Duplicates share one place."""
    weights = study.field.meets[np.ix_(study.kinds, study.kinds)] / np.bincount(study.kinds)[study.kinds]
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def scores_against_the_field(study: Study, matchups: Matchups) -> Real:
    return np.asarray((matchups.score * field_weights(study)).sum(axis=1))
