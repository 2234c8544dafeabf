"""The search for the best doctrine: a race, in which hopeless options drop out early.

One fight runs it over a side's plans, and pricing over each unit's doctrines against the field.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WORTH_FINDING = 0.012
"""An option drops out once it is unlikely to beat the leader by this much."""

Flags = NDArray[np.bool_]
Standings = Callable[[Flags, float, int], NDArray[np.float64]]
"""Gives the options that are still running so many more fights, in the heat of that number.

It returns every option's score so far, in independent blocks along a last axis.
"""


class Course(NamedTuple):
    """The fights in each heat, and how much more than the option that is held another must score to replace it."""

    heats: Sequence[float]
    head_start: float


class Ranking(NamedTuple):
    best: NDArray[np.int64]
    second_best: NDArray[np.int64]


def race(playable: Flags, held: Flags, course: Course, standings: Standings) -> Ranking:
    """The last axis of `playable` and `held` has the options. Any others count separate races."""
    alive, options = playable.copy(), np.arange(playable.shape[-1])
    scores = course.head_start * held[..., None]

    def leader(among: Flags) -> NDArray[np.int64]:
        return np.asarray(np.where(among, scores.mean(axis=-1), -1).argmax(axis=-1), np.int64)

    for heat, fights in enumerate(course.heats):
        running = alive & (alive.sum(axis=-1, keepdims=True) > 1)
        if running.any():
            scores = standings(running, fights, heat) + course.head_start * held[..., None]
            gain = scores - np.take_along_axis(scores, leader(alive)[..., None, None], axis=-2)
            error = gain.std(axis=-1, ddof=1) / np.sqrt(gain.shape[-1])
            alive &= (gain.mean(axis=-1) + 2 * error > WORTH_FINDING) | (options == leader(alive)[..., None])
    others = playable & (options != leader(alive)[..., None])
    return Ranking(leader(alive), np.where(others.any(axis=-1), leader(others), leader(alive)))
