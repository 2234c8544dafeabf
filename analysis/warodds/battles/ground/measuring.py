"""Distances, and lines that meet rectangles. Those that do not branch also take lanes (`engine/lanes.py`)."""

from math import sqrt
from typing import NamedTuple

from warodds.engine.dice import rule

HAIR = 1e-6


class Point(NamedTuple):
    x: float
    y: float


class Obstacle(NamedTuple):
    x: float
    y: float
    half_width: float
    half_depth: float


@rule
def squared(one: Point, other: Point) -> float:
    """The square of the distance, for comparisons."""
    return (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y)


@rule
def inches(one: Point, other: Point) -> float:
    return sqrt(squared(one, other))


@rule
def within(one: Point, other: Point, limit: float) -> bool:
    return squared(one, other) <= (limit + HAIR) * (limit + HAIR)


@rule
def towards(start: Point, goal: Point, length: float) -> Point:
    """The point `length` along the line to `goal`, or away from it if negative."""
    whole = inches(start, goal)
    if whole < HAIR:
        return Point(start.x + length, start.y)
    return Point(start.x + (goal.x - start.x) * length / whole, start.y + (goal.y - start.y) * length / whole)


@rule
def no_further(start: Point, goal: Point, allowed: float) -> Point:
    return goal if within(start, goal, allowed) else towards(start, goal, allowed)


@rule
def crosses(area: Obstacle, start: Point, end: Point) -> bool:
    """Whether a line meets a rectangle: none of the three axes that could separate them does."""
    half_x, half_y = (end.x - start.x) * 0.5, (end.y - start.y) * 0.5
    off_x, off_y = start.x + half_x - area.x, start.y + half_y - area.y
    sideways = area.half_width * abs(half_y) + area.half_depth * abs(half_x)
    return (
        (abs(off_x) <= area.half_width + abs(half_x))
        & (abs(off_y) <= area.half_depth + abs(half_y))
        & (abs(off_x * half_y - off_y * half_x) <= sideways)
    )


@rule
def is_near(area: Obstacle, point: Point, limit: float) -> bool:
    out_x, out_y = abs(point.x - area.x) - area.half_width, abs(point.y - area.y) - area.half_depth
    out_x, out_y = (out_x + abs(out_x)) * 0.5, (out_y + abs(out_y)) * 0.5  # 0 where the point is within its span
    return out_x * out_x + out_y * out_y <= (limit + HAIR) * (limit + HAIR)


@rule
def spot_behind(wall: Obstacle, near: Point, threat: Point, room: float, shift: float) -> Point:
    """The place closest to `near` on the long side of a wall that faces away from `threat`, moved along by `shift`."""
    if wall.half_width >= wall.half_depth:
        reach, behind = max(wall.half_width - room, 0.0), (wall.half_depth + room) * (1 if threat.y < wall.y else -1)
        return Point(wall.x + min(max(near.x - wall.x, -reach), reach) + shift, wall.y + behind)
    reach, behind = max(wall.half_depth - room, 0.0), (wall.half_width + room) * (1 if threat.x < wall.x else -1)
    return Point(wall.x + behind, wall.y + min(max(near.y - wall.y, -reach), reach) + shift)
