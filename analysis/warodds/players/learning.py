"""Training a learner, and checking whether it can be trusted. A game supplies the fights."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from warodds.players.player import Checks, Measured
from warodds.players.script import weights_of

Weights = NDArray[np.float32]
Real = NDArray[np.float64]

PAIRS_IN_A_STEP = 48
CHECK_FIGHTS = 1200


class Schedule(NamedTuple):
    """In each step the learner meets the script, and itself. `rate` is the most that a weight moves in the first."""

    steps: int
    rate: float


FROM_THE_SCRIPT, WARM = Schedule(150, 0.25), Schedule(40, 0.06)


class Drills(Protocol):
    """Fights that are the same whenever they are asked for. Side A's weights come first."""

    def gradient(self, learner: Weights, opponent: Weights | None, pairs: range) -> Real:
        """From those pairs of fights. With no `opponent`, the learner plays both sides."""

    def mirrors(self, a: Weights, b: Weights, fights: int, *, with_extra_unit: bool = False) -> tuple[Real, Real]:
        """A's score in each fight between equal armies, and whether it stalled."""


def trained(drills: Drills, start: Weights, schedule: Schedule) -> Weights:
    """By Adam (Kingma and Ba, 2015), at a falling rate. Self-play alone can teach both sides to hide."""
    weights, script, mean, square = start.astype(float), weights_of(), np.zeros(start.shape), np.zeros(start.shape)
    for step in range(1, schedule.steps + 1):
        first, learner = 2 * (step - 1) * PAIRS_IN_A_STEP, weights.astype(np.float32)
        gradient = drills.gradient(learner, script, range(first, first + PAIRS_IN_A_STEP))
        gradient += drills.gradient(learner, None, range(first + PAIRS_IN_A_STEP, first + 2 * PAIRS_IN_A_STEP))
        mean, square = 0.8 * mean + 0.2 * gradient, 0.98 * square + 0.02 * gradient**2
        rate = schedule.rate * min(1, 2 * (1 - (step - 1) / schedule.steps))
        weights += rate * mean / (1 - 0.8**step) / (np.sqrt(square / (1 - 0.98**step)) + 1e-3)
    return weights.astype(np.float32)


def checked(drills: Drills, learner: Weights) -> Checks:
    script, half = weights_of(), CHECK_FIGHTS // 2
    as_a, as_b = drills.mirrors(learner, script, half)[0], drills.mirrors(script, learner, half)[0]
    return Checks(
        _measured((as_a + 1 - as_b) / 2),
        _measured(drills.mirrors(learner, learner, half)[1]),
        _measured(drills.mirrors(script, script, half)[1]),
        _measured(drills.mirrors(learner, learner, half, with_extra_unit=True)[0]),
    )


def _measured(values: Real) -> Measured:
    """Two more fights, one of each result, keep the interval from closing at 0 or 1."""
    mean, margin = values.mean(), 1.96 * np.append(values, [0, 1]).std(ddof=1) / np.sqrt(len(values))
    return Measured(float(mean), max(float(mean - margin), 0), min(float(mean + margin), 1))
