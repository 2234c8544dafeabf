"""Measuring on the table: distance, sight, cover, and the way round a building.

The reference sheet ignores cover within an inch of the shooter. The rest is assumed, as is that models are points.
"""

from math import inf, sqrt
from typing import NamedTuple

from warodds.battles.victory import NOBODY
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.state import Model, Obstacle, Skirmish
from warodds.rules import rule

BASE_CONTACT = 1.0
OWN_COVER = 1.0
"""A shooter this near to an obstacle fires over it."""
CORNER_ROOM = 0.4
HAIR = 1e-6


class Point(NamedTuple):
    x: float
    y: float


@rule
def place(model: Model) -> Point:
    return Point(model.x, model.y)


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
def on_table(fight: Skirmish, point: Point) -> Point:
    return Point(min(max(point.x, 0.0), fight.width), min(max(point.y, 0.0), fight.depth))


@rule
def crosses(obstacle: Obstacle, start: Point, end: Point) -> bool:
    """Whether a line meets a rectangle: none of the three axes that could separate them does."""
    half_x, half_y = (end.x - start.x) * 0.5, (end.y - start.y) * 0.5
    off_x, off_y = start.x + half_x - obstacle.x, start.y + half_y - obstacle.y
    sideways = obstacle.half_width * abs(half_y) + obstacle.half_depth * abs(half_x)
    return (
        (abs(off_x) <= obstacle.half_width + abs(half_x))
        & (abs(off_y) <= obstacle.half_depth + abs(half_y))
        & (abs(off_x * half_y - off_y * half_x) <= sideways)
    )


@rule
def is_near(obstacle: Obstacle, point: Point, limit: float) -> bool:
    out_x = max(abs(point.x - obstacle.x) - obstacle.half_width, 0.0)
    out_y = max(abs(point.y - obstacle.y) - obstacle.half_depth, 0.0)
    return out_x * out_x + out_y * out_y <= (limit + HAIR) * (limit + HAIR)


@rule
def building_between(fight: Skirmish, start: Point, end: Point) -> int:
    for index in range(fight.building_count):
        if crosses(fight.buildings[index], start, end):
            return index
    return NOBODY


@rule
def in_sight(fight: Skirmish, start: Point, end: Point) -> bool:
    return building_between(fight, start, end) == NOBODY


@rule
def cover_against(fight: Skirmish, shooter: Point, target: Point) -> Cover:
    """The best wall on the line of fire, ignoring those within an inch of the shooter."""
    best = 0
    for wall in fight.walls[: fight.wall_count]:
        best = max(best, wall.cover * (crosses(wall, shooter, target) & (not is_near(wall, shooter, OWN_COVER))))
    return Cover.NONE if best == Cover.NONE else Cover.FRAGILE if best == Cover.FRAGILE else Cover.SOLID


@rule
def corner(building: Obstacle, across: int, up: int) -> Point:
    """Where a model rounds a corner. `across` and `up` are 1 or -1."""
    return Point(
        building.x + across * (building.half_width + CORNER_ROOM), building.y + up * (building.half_depth + CORNER_ROOM)
    )


@rule
def detour(fight: Skirmish, building: Obstacle, start: Point, goal: Point) -> Point:
    """The first corner on the shortest way round one building, which passes one corner or two."""
    best, shortest = start, inf
    for number in range(4):
        across, up = 1 - 2 * (number & 1), 1 - (number & 2)
        first = corner(building, across, up)
        if within(start, first, 0.0) or first != on_table(fight, first) or crosses(building, start, first):
            continue
        for second in (first, corner(building, -across, up), corner(building, across, -up)):
            if second == on_table(fight, second) and not crosses(building, second, goal):
                length = inches(start, first) + inches(first, second) + inches(second, goal)
                if length < shortest:
                    best, shortest = first, length
    return best


@rule
def next_stop(fight: Skirmish, start: Point, goal: Point) -> Point:
    """Where to head in a straight line on the way to `goal`. With no way on, that is `start`."""
    for _ in range(fight.building_count + 1):
        blocker = building_between(fight, start, goal)
        if blocker == NOBODY:
            return goal
        goal = detour(fight, fight.buildings[blocker], start, goal)
    return start


@rule
def on_objective(fight: Skirmish, model: Model) -> bool:
    objective = Point(fight.objective_x, fight.objective_y)
    return fight.victory.by_objective and within(place(model), objective, fight.objective_radius)
