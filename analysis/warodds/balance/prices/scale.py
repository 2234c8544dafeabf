"""Fights fix only the ratios of prices. A scale turns them into points."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.fighting.uncertainty import reach, resampled
from warodds.rosters.army import Army
from warodds.rosters.units import Unit

FROM_SCRATCH = 20


class FairPoints(NamedTuple):
    fair: Real
    low: Real
    high: Real


class Scale(NamedTuple):
    """It makes `points` fair for `kinds`, in the sense of `pick`: for the median of them, say."""

    name: str
    kinds: Whole
    points: Real
    pick: Callable[..., Real] = np.median

    def log_points(self, log_prices: Real) -> Real:
        """For each row of log prices."""
        if not len(self.kinds):
            return log_prices
        return log_prices + self.pick(np.log(self.points) - log_prices[..., self.kinds], axis=-1, keepdims=True)

    def prices(self, blocks: Real) -> FairPoints:
        """Each resample is scaled afresh, so an interval includes the doubt in the scale."""
        centre = self.log_points(blocks.mean(axis=0))
        margin = reach() * self.log_points(resampled(blocks)).std(axis=0)
        return FairPoints(*(np.exp(centre + shift).round(10) for shift in (0, -margin, margin)))


def scale_for(
    kinds: Mapping[Unit, int], anchor: Unit | None, *, mixed: bool = False, army: Army | None = None
) -> Scale:
    """The median ratio, unlike the total, hardly moves when one unit's points are far out.

    With no points to go by, an `army` of the usual number of units costs what it may.
    """
    if anchor:
        return Scale("anchor", np.array([kinds[anchor]]), np.array([anchor.points or FROM_SCRATCH]))
    if listed := [unit for unit in kinds if unit.points]:
        wholly_played = [unit for unit in listed if not unit.listing.unplayed] or listed
        listed_kinds, points = zip(*sorted({(kinds[unit], unit.points) for unit in wholly_played}), strict=True)
        return Scale("median", np.array(listed_kinds), np.array(points))
    if army and army.typical_points:
        every = np.unique(np.array([*kinds.values()], np.int64))
        return Scale("army", every, np.full(len(every), army.typical_points))
    # An attachment is a small part of a mixed army, so its rougher price would widen every other interval.
    troops = [kind for unit, kind in kinds.items() if not (mixed and unit.usual_most)] or list(kinds.values())
    return Scale("cheapest", np.array(troops, np.int64), np.full(len(troops), FROM_SCRATCH), np.max)
