"""Each unit's best doctrine in each scenario, found by a race in which hopeless doctrines drop out early."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.balance.bouts import Cast
from warodds.balance.challenges import Challengers, challenge
from warodds.balance.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.field import Field
from warodds.balance.referee import Referee
from warodds.balance.uncertainty import standard_error

WORTH_FINDING = 0.012
"""A doctrine drops out once it is unlikely to beat the leader by this much."""


class Course(NamedTuple):
    """The fights in each heat, and how much more than the doctrine that a unit has another must score to replace it."""

    heats: Sequence[float]
    head_start: float


class Ranking(NamedTuple):
    """For each contender and scenario."""

    best: Whole
    second_best: Whole


def race(
    referee: Referee, field: Field, log_prices: Real, contenders: Challengers, course: Course, draws: Draws
) -> Ranking:
    scores = _Scores(referee, field, contenders, course.head_start)
    for heat, fights in enumerate(course.heats):
        if len(runners := np.argwhere(scores.running)):
            entries = _entries(contenders, *runners.T)
            scores.add(challenge(referee, field, log_prices, entries, fights, draws.then(heat)), fights)
    return scores.ranking()


def _entries(contenders: Challengers, row: Whole, scenario: Whole, doctrine: Whole) -> Challengers:
    cast, kind, log_price, _ = contenders.only(row)
    doctrines = np.broadcast_to(doctrine[:, None], cast.doctrines.shape)
    return Challengers(Cast(cast.units, doctrines), kind, log_price, scenario)


class _Scores:
    """Its arrays are indexed by contender, scenario and doctrine."""

    def __init__(self, referee: Referee, field: Field, contenders: Challengers, head_start: float) -> None:
        self._head_start = head_start
        every = np.arange(len(referee.arena.doctrines))
        self._held = contenders.cast.doctrines[..., None] == every
        self._playable = self._held.copy()
        for row, unit in enumerate(contenders.cast.units):
            self._playable[row, field.scenarios[:, None], referee.arena.options(unit)] = True
        self._totals = np.zeros((*self._held.shape, BLOCKS))
        self._fights = np.zeros(self._held.shape)
        self._alive = self._playable.copy()

    @property
    def running(self) -> NDArray[np.bool_]:
        return np.asarray(self._alive & (self._alive.sum(axis=-1, keepdims=True) > 1))

    def add(self, blocks: Real, fights: float) -> None:
        running = self.running
        self._totals[running] += blocks * fights
        self._fights[running] += fights
        leader = self._leader(self._alive)[..., None]
        gain = self._means() - np.take_along_axis(self._means(), leader[..., None], axis=2)
        promising = gain.mean(axis=-1) + 2 * standard_error(gain) > WORTH_FINDING
        self._alive &= promising | (np.arange(self._alive.shape[-1]) == leader)

    def ranking(self) -> Ranking:
        best = self._leader(self._alive)
        others = self._playable & (np.arange(self._alive.shape[-1]) != best[..., None])
        return Ranking(best, np.where(others.any(axis=-1), self._leader(others), best))

    def _means(self) -> Real:
        """Each block's score so far, with the head start."""
        return np.asarray(
            self._totals / np.maximum(self._fights, 1)[..., None] + self._head_start * self._held[..., None]
        )

    def _leader(self, among: NDArray[np.bool_]) -> Whole:
        return np.asarray(np.where(among, self._means().mean(axis=-1), -1).argmax(axis=-1), np.int64)
