"""The geometry behind the base rules' distance and sight. The axis `q` runs east, and `r` runs south-east.

It is all plain arithmetic, so it takes NumPy arrays as it takes numbers.
"""

from typing import NamedTuple

from warodds.rules import rule

SIDES = 6


class Step(NamedTuple):
    """From one hex to another."""

    q: int
    r: int


DIRECTIONS = (Step(1, 0), Step(0, 1), Step(-1, 1), Step(-1, 0), Step(0, -1), Step(1, -1))
"""Clockwise."""


@rule
def rotated(direction: int, sixths: int) -> int:
    return (direction + sixths + SIDES) % SIDES


@rule
def length_of(step: Step) -> int:
    """In hexes."""
    return (abs(step.q) + abs(step.r) + abs(step.q + step.r)) // 2


@rule
def is_abreast(line: Step, to_hex: Step) -> bool:
    """Whether a hex's centre lies strictly between the ends of a line, measured along it."""
    along_q, along_r = 2 * line.q + line.r, 2 * line.r + line.q
    along = to_hex.q * along_q + to_hex.r * along_r
    return (along > 0) & (along < line.q * along_q + line.r * along_r)


@rule
def offset_from(line: Step, to_hex: Step) -> int:
    """How far a hex's centre is to the right of a line, on the scale of `half_width`."""
    return 3 * (line.q * to_hex.r - line.r * to_hex.q)


@rule
def half_width(line: Step) -> int:
    """How far the corners of a hex reach to either side of a line through its centre."""
    return (abs(line.q - line.r) + abs(2 * line.q + line.r) + abs(2 * line.r + line.q)) // 2


@rule
def follows_hexsides(line: Step) -> bool:
    return (line.q == line.r) | (2 * line.q == -line.r) | (2 * line.r == -line.q)


@rule
def across_hexside(line: Step) -> Step:
    """The step from left to right over a line that follows hexsides."""
    scale = half_width(line)
    return Step(-(2 * line.r + line.q) // scale, (2 * line.q + line.r) // scale)
