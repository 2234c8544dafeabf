"""Which units did better or worse than the model, allowing for how many are tested.

Shares add up to one, so a unit that is stronger makes its opponents look weaker. The unit that explains most is
therefore set free first, and the others are judged on what is left.
"""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import scipy
from scipy.special import ndtri

from warodds.balance.playtesting.confounding import look_alikes
from warodds.balance.playtesting.likelihood import FURTHEST, Evidence, Fit

FALSE_ALARMS = 0.05
AS_GOOD = ndtri(1 - FALSE_ALARMS / 2) ** 2
"""An explanation that comes within this much deviance of another cannot be ruled out."""


class Effect(NamedTuple):
    """On a unit's log worth. The intervals of all units hold at once, 19 times in 20."""

    size: float
    low: float
    high: float


class Doubt(NamedTuple):
    """The games differ from the model, as they would if `unit` had this effect, but any of `rivals` may be why."""

    unit: int
    size: float
    rivals: list[int]


class Effects:
    """The units that are `suspect` from the start are never held to the model, so they cannot taint the others."""

    def __init__(self, evidence: Evidence, suspect: Collection[int] = ()) -> None:
        self.evidence, self.reach = evidence, reach_for(evidence.units)
        self._deviance: Callable[[frozenset[int]], float] = cache(lambda free: evidence.fit(free).deviance)
        self._found: dict[int, float] = {}
        self.free = frozenset(suspect)
        self.alike = {unit: look_alikes(evidence, unit) for unit in range(evidence.units)}
        self._doubts: list[Doubt] = []
        while self._freed_another():
            pass

    @cached_property
    def overall(self) -> Fit:
        return self.evidence.fit(self.free)

    @property
    def doubts(self) -> list[Doubt]:
        return [each for each in self._doubts if not self.stands_out(each.unit)]

    def stands_out(self, unit: int) -> bool:
        return self._gain(unit, self.allowed_for(unit)) > self.reach**2

    def allowed_for(self, unit: int) -> frozenset[int]:
        """The factors that vary while this unit is judged."""
        return self.free.union(self.alike[unit]) - {unit}

    def evidence_on(self, unit: int) -> Evidence:
        """Without this, a unit that met a flagged one often would be blamed for how that one's effect varies."""
        return self.evidence.with_interplay(unit, {other: size for other, size in self._found.items() if other != unit})

    def of(self, unit: int) -> Effect:
        """The interval is the profile likelihood's, which stays sound where a unit has won every game."""
        evidence, others = self.evidence_on(unit), self.allowed_for(unit)
        best = evidence.fit(others | {unit})
        size, is_flagged = float(best.effects[unit]), self.stands_out(unit)

        def beyond(effect: float) -> float:
            rise = evidence.fit(others, {unit: effect}).deviance - best.deviance
            return float(np.sqrt(max(rise, 0)) - self.reach)

        def end(far: float) -> float:
            """No effect is one end of the search, so the interval and the verdict cannot disagree."""
            near, far = ((size, 0) if is_flagged else (0, far)) if size * far < 0 else (size, far)
            return far if beyond(far) <= 0 else float(scipy.optimize.brentq(beyond, near, far, xtol=1e-4))

        return Effect(size, end(-FURTHEST), end(FURTHEST))

    def _freed_another(self) -> bool:
        gains = {unit: self._gain(unit, self.free) for unit in range(self.evidence.units) if unit not in self.free}
        best = max(gains, key=gains.__getitem__, default=None)
        if best is None or gains[best] <= self.reach**2:
            return False
        near = (unit for unit, gain in gains.items() if unit != best and gain > gains[best] - AS_GOOD)
        rivals = {unit for unit in near if self._gain(best, self.free | {unit}) < AS_GOOD}
        size = self._found[best] = float(self.evidence.fit(self.free | {best}).effects[best])
        if others := sorted(rivals.union(self.alike[best])):
            self._doubts.append(Doubt(best, size, others))
        self.free = self.free.union([best], others)
        return True

    def _gain(self, unit: int, others: frozenset[int]) -> float:
        evidence = self.evidence_on(unit)
        deviance = self._deviance if evidence is self.evidence else lambda free: evidence.fit(free).deviance
        return deviance(others) - deviance(others | {unit})


def reach_for(units: int) -> float:
    """The standard errors either way that hold so many units at once."""
    return float(ndtri(1 - FALSE_ALARMS / 2 / max(units, 1)))
