"""The way round terrain that blocks.

A piece is left on one hand: 1 is the left, and -1 the right.
"""

from typing import Annotated

from warodds.battles.ground.measuring import Obstacle, Point, crosses, inches, no_further, squared, within
from warodds.battles.ground.terrain import Terrain, grown, piece, pieces_between
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    everywhere,
    first_of,
    greater,
    lane,
    least_of,
    lesser,
    rest_of,
    root,
    size_of,
    where,
)
from warodds.engine.records import Record

CORNER_ROOM = 0.4
"""How wide of a corner a model goes, if it is measured as a point."""
MOST_LEGS = 4
LAST_STEP = WIDE - 1


class Stop(Record):
    """It is so many `inches` along its route."""

    x: float
    y: float
    inches: float


class Route(Record):
    """Straight legs, from the first stop to stop number `legs`."""

    legs: int
    stops: Annotated[list[Stop], MOST_LEGS + 1]


@rule
def pivot_of(terrain: Terrain, number: int) -> Point:
    return Point(lane(terrain.pivot_x, number), lane(terrain.pivot_y, number))


@rule
def is_on_left(point: Point, start: Point, goal: Point) -> Lanes:
    return (goal.x - start.x) * (point.y - start.y) > (goal.y - start.y) * (point.x - start.x)


@rule
def next_corner(start: Point, area: Obstacle, hand: Lanes, room: float) -> Point:
    """The furthest in view, going round a rectangle with it on that hand and so much room to spare."""
    x, y, on_left = start.x - area.x, start.y - area.y, hand > 0.0
    west, east, south, north = (
        x + area.half_width <= 0.0,
        x >= area.half_width,
        y + area.half_depth <= 0.0,
        y >= area.half_depth,
    )
    goes_east = (on_left & ((south & ~east) | (east & ~north))) | (~on_left & ((north & ~east) | (east & ~south)))
    goes_north = (on_left & ((east & ~north) | (north & ~west))) | (~on_left & ((west & ~north) | (north & ~east)))
    across, up = area.half_width + room, area.half_depth + room
    return Point(where(goes_east, area.x + across, area.x - across), where(goes_north, area.y + up, area.y - up))


@rule
def route_length(terrain: Terrain, here: Point, places: Point, goal: Point, clearance: float, room: float) -> Lanes:
    """From each of sixteen places. It allows for going round each piece that lies between `here` and the goal."""
    length = straight = root(squared(places, goal))
    left = pieces_between(terrain, here, goal, clearance) & terrain.blocks
    while left:
        number, left = first_of(left), rest_of(left)
        area, on_left = grown(piece(terrain, number), clearance), is_on_left(pivot_of(terrain, number), places, goal)
        first = next_corner(places, area, where(on_left, 1.0, -1.0), room)
        last = next_corner(Point(everywhere(goal.x), everywhere(goal.y)), area, where(on_left, -1.0, 1.0), room)
        round_it = (
            root(squared(places, first)) + abs(first.x - last.x) + abs(first.y - last.y) + root(squared(last, goal))
        )
        length = where(crosses(area, places, goal), length + (round_it - straight), length)
    return length


@rule
def next_stop(terrain: Terrain, start: Point, goal: Point) -> Point:
    """Where a point heads in a straight line on its way to `goal`. With no way on, that is `start`."""
    for _ in range(size_of(terrain.blocks) + 1):
        in_the_way = pieces_between(terrain, start, goal, 0.0) & terrain.blocks
        if not in_the_way:
            return goal
        area, pivot = piece(terrain, first_of(in_the_way)), pivot_of(terrain, first_of(in_the_way))
        beyond = Point(2 * pivot.x - area.x, 2 * pivot.y - area.y)  # a point may walk along the table's very edge
        hand = everywhere(1.0 if is_on_left(beyond, start, goal) else -1.0)
        corner = next_corner(Point(everywhere(start.x), everywhere(start.y)), area, hand, CORNER_ROOM)
        goal = Point(least_of(corner.x), least_of(corner.y))
    return start


@rule
def plan_route(terrain: Terrain, route: Route, start: Point, goal: Point, allowed: float) -> None:
    """As far towards `goal` as is allowed."""
    first, route.legs = route.stops[0], 0
    first.x, first.y, first.inches = start.x, start.y, 0.0
    while route.legs < MOST_LEGS and not within(start, goal, 0.0):
        stop, left = next_stop(terrain, start, goal), allowed - length_of(route)
        if within(start, stop, 0.0):
            break
        add_leg(route, no_further(start, stop, left))
        if not within(start, stop, left):
            break
        start = stop


@rule
def add_leg(route: Route, end: Point) -> None:
    stop = route.stops[route.legs + 1]
    stop.x, stop.y, stop.inches = end.x, end.y, length_of(route) + inches(end_of(route), end)
    route.legs += 1


@rule
def end_of(route: Route) -> Point:
    return Point(route.stops[route.legs].x, route.stops[route.legs].y)


@rule
def length_of(route: Route) -> float:
    return route.stops[route.legs].inches


@rule
def points_along(route: Route, lengths: Lanes) -> Point:
    """Each is so far from its start, or else at its end."""
    x, y = everywhere(route.stops[0].x), everywhere(route.stops[0].y)
    for leg in range(route.legs):
        start, end = route.stops[leg], route.stops[leg + 1]
        done = lesser(greater((lengths - start.inches) / max(end.inches - start.inches, 1e-6), 0.0), 1.0)
        x, y = x + done * (end.x - start.x), y + done * (end.y - start.y)
    return Point(x, y)


@rule
def steps_along(route: Route) -> Point:
    """Sixteen evenly spaced places, from its start to its end."""
    shares = everywhere(0.0)
    for step in range(WIDE):
        shares = where(among(1 << step), step / LAST_STEP, shares)
    return points_along(route, shares * length_of(route))
