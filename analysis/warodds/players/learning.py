"""Training a learner, and checking whether it can be trusted. A game supplies the fights."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from warodds.players.player import Checks, Measured
from warodds.players.script import weights_of

Weights = NDArray[np.float32]
Real = NDArray[np.float64]

CHECK_FIGHTS = 1000
AGAINST_SCRIPT = 1 / 4
"""The share of training fights. Self-play alone can teach both sides to hide."""
DARING = 0.4
"""The script's weights are scaled by this at the start, so that the learner tries other choices."""


class Schedule(NamedTuple):
    steps: int
    rate: float

    def shortened(self, effort: float) -> "Schedule":
        return self._replace(steps=round(self.steps * min(4 / 3 * effort, 1)))


FROM_THE_SCRIPT, WARM = Schedule(160, 10), Schedule(24, 4)


class Lessons(NamedTuple):
    """As in `lessons.py`, but averaged over fights. Each is indexed by verb first."""

    gradient: Real
    features: Real
    contexts: Real


class Drills(Protocol):
    """Fights that are the same whenever they are asked for."""

    def lessons(self, learner: Weights, opponent: Weights | None, step: int) -> Lessons:
        """From one step's fights against the script or, with no `opponent`, against itself."""

    def mirrors(self, a: Weights, b: Weights, fights: int, extra_for: int | None = None) -> tuple[Real, Real]:
        """A's score in each fight between equal armies, and whether it stalled. One side may have an extra unit."""


def trained(drills: Drills, earlier: Weights | None, effort: float) -> Weights:
    """By natural gradient, at a falling rate. The curvature is taken as the product of two parts, as in K-FAC.

    That is Martens and Grosse's method of 2015. It stops features that go together from each taking the same step.
    """
    script, (steps, rate) = weights_of(), (FROM_THE_SCRIPT if earlier is None else WARM).shortened(effort)
    weights = (DARING * script if earlier is None else earlier).astype(float)
    features = contexts = np.zeros(())
    for step in range(steps):
        learner, news = weights.astype(np.float32), max(1 / (step + 1), 0.2)
        seen, own = drills.lessons(learner, script, step), drills.lessons(learner, None, step)
        features, contexts = features + news * (seen.features - features), contexts + news * (seen.contexts - contexts)
        gradient = AGAINST_SCRIPT * seen.gradient + (1 - AGAINST_SCRIPT) * own.gradient
        weights += rate * min(1.5 * (1 - step / steps), 1) * _natural(gradient, features, contexts)
    return weights.astype(np.float32)


def _natural(gradient: Real, features: Real, contexts: Real) -> Real:
    """Both parts are damped, so that what is seldom seen moves little."""
    alike, same = np.eye(features.shape[-1]), np.eye(contexts.shape[-1])
    by_feature = np.linalg.solve(2 * features * (1 + 0.1 * alike) + 0.005 * alike, gradient.transpose(0, 2, 1))
    scaled = contexts / np.maximum(contexts[:, :1, :1], 1e-9)
    return np.asarray(np.linalg.solve(scaled + 0.5 * same, by_feature.transpose(0, 2, 1)), float)


def checked(drills: Drills, learner: Weights) -> Checks:
    """The learner, and the extra unit, take each side in turn."""
    script, fights = weights_of(), CHECK_FIGHTS
    as_a, as_b = drills.mirrors(learner, script, fights)[0], drills.mirrors(script, learner, fights)[0]
    more_for_a, more_for_b = (drills.mirrors(learner, learner, fights // 2, side)[0] for side in (0, 1))
    return Checks(
        _measured((as_a + 1 - as_b) / 2),
        _measured(drills.mirrors(learner, learner, fights // 2)[1]),
        _measured(drills.mirrors(script, script, fights // 2)[1]),
        _measured((more_for_a + 1 - more_for_b) / 2),
    )


def _measured(values: Real) -> Measured:
    """Two more fights, one of each result, keep the interval from closing at 0 or 1."""
    mean, margin = values.mean(), 1.96 * np.append(values, [0, 1]).std(ddof=1) / np.sqrt(len(values))
    return Measured(float(mean), max(float(mean - margin), 0), min(float(mean + margin), 1))
