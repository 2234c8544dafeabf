"""The referee's own geometry. A rectangle is ((left, right), (bottom, top))."""

from itertools import product
from math import hypot

HAIR = 2e-3
EITHER_WAY = (-HAIR, HAIR)
CLEARANCE = 0.45
STOPS_MOVES, STOPS_SIGHT = {"blocking", "wall"}, {"blocking"}
GIVES_COVER, SLOWS = {"wall", "cover", "woods"}, {"difficult", "woods"}


def from_segment(point, start, end):
    along, to_point = complex(*end) - complex(*start), complex(*point) - complex(*start)
    share = min(max((to_point / along).real, 0), 1) if along else 0
    return abs(to_point - share * along)


def from_rectangle(point, area):
    return hypot(*(max(low - own, 0, own - high) for own, (low, high) in zip(point, area, strict=True)))


def cuts(area, start, end, margin=0.0):
    """Clips the segment to each pair of sides in turn."""
    enters, leaves = 0, 1
    for first, last, (low, high) in zip(start, end, area, strict=True):
        if first != last:
            near, far = sorted((edge - first) / (last - first) for edge in (low - margin, high + margin))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low - margin <= first <= high + margin:
            return False
    return enters <= leaves


def clearance(area, start, end):
    corners = (from_segment(corner, start, end) for corner in product(*area))
    return 0 if cuts(area, start, end) else min(from_rectangle(start, area), from_rectangle(end, area), *corners)
