"""Points against worth: the gap, its verdict, and whether that is a close call."""

import numpy as np

NEAR_THE_LINE = 0.1
"""Of the tolerance. However narrow its interval, a gap of 10.2% is no different in kind from one of 9.8%."""


def gap(points: float | None, fair_points: float) -> float | None:
    """Negative for what is under-costed. What is worth nothing, as an option may be, has none."""
    if points is None or np.isnan(points) or not fair_points > 0:
        return None
    return (points - fair_points) / fair_points


def verdict(points: float | None, fair_points: float, low: float, high: float, tolerance: float) -> str:
    if points is None:
        return "priced"
    if points < min(low, fair_points * (1 - tolerance)):
        return "under-costed"
    return "over-costed" if points > max(high, fair_points * (1 + tolerance)) else "fair"


def is_borderline(points: float | None, fair_points: float, low: float, high: float, tolerance: float) -> bool:
    """Whether the interval straddles the tolerance, or the gap all but equals it."""
    if points is None:
        return False
    straddles = len({verdict(points, each, each, each, tolerance) for each in (low, high)}) > 1
    return straddles or bool(abs(abs(gap(points, fair_points) or 0) - tolerance) < NEAR_THE_LINE * tolerance)
