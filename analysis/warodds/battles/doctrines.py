"""The search for the best doctrine: a race, in which hopeless options drop out early.

One fight runs it over a side's plans, and pricing over each unit's doctrines against the field.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Standings = Callable[[Flags, float, int], NDArray[np.float64]]
"""Gives the options that are still running so many more fights, in the round of that number.

It returns every option's score so far, in independent blocks along a last axis.
"""

FIRST_MARGIN = 2


class Course(NamedTuple):
    """The fights in each round, and how much more than the option that is held another must score to replace it.

    An option drops out once it is unlikely to beat the leader by what is `worth_finding`. It has the benefit of two
    standard errors at first. Later rounds cost the most and only part near ties, so that may fall to `last_margin`.
    """

    rounds: Sequence[float]
    head_start: float
    worth_finding: float = 0.012
    last_margin: float = FIRST_MARGIN

    def lengthened(self, times: float) -> "Course":
        """With about so many times the fights: its later rounds are dropped, or its last is repeated."""
        rounds: list[float] = []
        while sum(rounds) < times * sum(self.rounds):
            rounds.append(self.rounds[min(len(rounds), len(self.rounds) - 1)])
        return self._replace(rounds=rounds)

    def could_gain(self, gain: NDArray[np.float64], number: int = 0) -> Flags:
        """Whether a gain that was measured in these blocks, by the round of that number, may be worth finding."""
        error = gain.std(axis=-1, ddof=1) / np.sqrt(gain.shape[-1])
        margin = np.linspace(FIRST_MARGIN, self.last_margin, len(self.rounds))[number]
        return np.asarray(gain.mean(axis=-1) + margin * error > self.worth_finding)


class Ranking(NamedTuple):
    """`still_in` has the options that never dropped out. `gaps` has how each stood to the leader when it last ran."""

    best: NDArray[np.int64]
    second_best: NDArray[np.int64]
    still_in: Flags
    gaps: NDArray[np.float64]


def race(playable: Flags, held: Flags, course: Course, standings: Standings, after: Ranking | None = None) -> Ranking:
    """The last axis of `playable` and `held` has the options. Any others count separate races.

    `after` is a qualifying race: only those that were still in at its end take part.
    """
    alive, gaps = (
        (playable.copy(), np.where(held, course.head_start, 0))
        if after is None
        else (after.still_in.copy(), after.gaps)
    )
    options = np.arange(playable.shape[-1])

    def leader(scores: NDArray[np.float64], among: Flags) -> NDArray[np.int64]:
        return np.asarray(np.where(among, scores, -np.inf).argmax(axis=-1), np.int64)

    for number, fights in enumerate(course.rounds):
        running = alive & (alive.sum(axis=-1, keepdims=True) > 1)
        if running.any():
            scores = standings(running, fights, number) + course.head_start * held[..., None]
            first = leader(scores.mean(axis=-1), alive)[..., None]
            gain = scores - np.take_along_axis(scores, first[..., None], axis=-2)
            gaps = np.where(running, gain.mean(axis=-1), gaps)
            alive &= course.could_gain(gain, number) | (options == first)
    best = leader(gaps, alive)
    others = playable & (options != best[..., None])
    return Ranking(best, np.where(others.any(axis=-1), leader(gaps, others), best), alive, gaps)
