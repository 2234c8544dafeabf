"""Where hexes lie on the page. A hex is one unit wide, and y runs down, so a point is the complex number x + iy."""

from cmath import rect
from collections.abc import Collection
from math import pi, sqrt
from typing import NamedTuple

HEX_INCHES = 0.72
RADIUS = 1 / sqrt(3)
ROW_PITCH = 1.5 * RADIUS
CORNERS = [rect(RADIUS, (2 * corner - 1) * pi / 6) for corner in range(6)]
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""To the neighbour beyond each corner and the next, clockwise from the east."""

Line = list[complex]


class Place(NamedTuple):
    """In axial coordinates."""

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Place":
        return cls(column - row // 2, row)

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    @property
    def centre(self) -> complex:
        return complex(self.q + self.r / 2, self.r * ROW_PITCH)

    def neighbours(self) -> list["Place"]:
        return [Place(self.q + q, self.r + r) for q, r in STEPS]


def border(area: Collection[Place], shown: Collection[Place]) -> list[Line]:
    """The hexsides around an area, each clockwise, where it is `shown`."""
    return [
        [place.centre + CORNERS[side], place.centre + CORNERS[(side + 1) % 6]]
        for place in sorted(area)
        if place in shown
        for side, beyond in enumerate(place.neighbours())
        if beyond not in area
    ]
