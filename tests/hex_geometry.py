"""Distance and sight on a hex map, worked out slowly and exactly from the rules. It shares nothing with warodds.

A hex is (column, row), from 0. The page is stretched so that corners are whole numbers, which keeps lines straight.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

CORNERS = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)]


def centre(place):
    column, row = place
    return 2 * column + row % 2, 3 * row


def hexes_apart(one, other):
    (x, y), (other_x, other_y) = centre(one), centre(other)
    rows = abs(y - other_y) // 3
    return rows + max(abs(x - other_x) - rows, 0) // 2


def span_within(start, end, place):
    """The shares of the way from `start` to `end` between which a line is in a hexagon, or None for a point or less."""
    first, last, (x, y) = Fraction(0), Fraction(1), centre(place)
    for (x0, y0), (x1, y1) in pairwise(CORNERS):
        before, after = ((x1 - x0) * (py - y - y0) - (y1 - y0) * (px - x - x0) for px, py in (start, end))
        if before < 0 and after < 0:
            return None
        if before < 0:
            first = max(first, Fraction(before, before - after))
        if after < 0:
            last = min(last, Fraction(before, before - after))
    return (first, last) if first < last else None


@cache
def _crossed(one, other):
    columns, rows = (range(min(ends) - 1, max(ends) + 2) for ends in zip(one, other, strict=True))
    spans = defaultdict(list)
    for place in product(columns, rows):
        if place not in (one, other) and (span := span_within(centre(one), centre(other), place)):
            spans[span].append(place)
    return list(spans.values())


def crossed(one, other):
    """Each stretch of the line between two hexes: the hex that it is in, or the two whose hexside it follows."""
    left, up = one[0], one[1] // 2 * 2
    stretches = _crossed((0, one[1] - up), (other[0] - left, other[1] - up))
    return [[(column + left, row + up) for column, row in stretch] for stretch in stretches]


def can_see(letters, one, other, wrecks=(), smoke=()):
    """`letters` has those of each hex, as a scenario types them."""
    ground_ends = [end for end in (one, other) if "h" not in letters[end]]

    def obstruction(place):
        here = set(letters.get(place, ""))
        is_tall, is_hill = bool(here & set("wt")), "h" in here
        if len(ground_ends) == 2:
            blocks = is_hill or is_tall
        elif len(ground_ends) == 1:
            blocks = is_hill or (is_tall and hexes_apart(place, ground_ends[0]) == 1)
        else:
            blocks = is_tall
        return 2 if blocks or place in smoke else int("r" in here or place in wrecks)

    if one in smoke or other in smoke:
        return False
    return sum(min(map(obstruction, stretch)) for stretch in crossed(one, other)) < 2
