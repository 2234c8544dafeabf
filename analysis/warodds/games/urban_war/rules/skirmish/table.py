"""Measuring on the table: distance, sight, cover, and the way round a building.

The reference sheet ignores cover within an inch of the shooter. The rest is assumed, as is that models are points.
"""

from math import inf

from warodds.battles.ground.measuring import Obstacle, Point, crosses, inches, is_near, within
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import LANES, bits, first_of, lanes
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.state import Model, Obstacles, Side, Skirmish
from warodds.rules import rule

BASE_CONTACT = 1.0
OWN_COVER = 1.0
"""A shooter this near to an obstacle fires over it."""
CORNER_ROOM = 0.4
OFF_THE_TABLE = 1e9


@rule
def place(model: Model) -> Point:
    return Point(model.x, model.y)


@rule
def put(fight: Skirmish, model: Model, spot: Point) -> None:
    side, model.own_walls = fight.sides[model.side], walls_near(fight, spot, OWN_COVER)
    model.x, model.y = side.xs[model.index], side.ys[model.index] = spot


@rule
def places(side: Side, first: int) -> Point:
    """Of eight models."""
    return Point(lanes(side.xs, first), lanes(side.ys, first))


@rule
def models_within(side: Side, centre: Point, limit: float) -> int:
    found = 0
    for first in range(0, side.count, LANES):
        found |= bits(within(places(side, first), centre, limit)) << first
    return found


@rule
def obstacle(among: Obstacles, index: int) -> Obstacle:
    return Obstacle(among.x[index], among.y[index], among.half_width[index], among.half_depth[index])


@rule
def eight_of(among: Obstacles, first: int) -> Obstacle:
    return Obstacle(
        lanes(among.x, first), lanes(among.y, first), lanes(among.half_width, first), lanes(among.half_depth, first)
    )


@rule
def on_table(fight: Skirmish, point: Point) -> Point:
    return Point(min(max(point.x, 0.0), fight.width), min(max(point.y, 0.0), fight.depth))


@rule
def crossed(among: Obstacles, start: Point, end: Point) -> int:
    found = 0
    for first in range(0, among.count, LANES):
        found |= bits(crosses(eight_of(among, first), start, end)) << first
    return found & among.every


@rule
def walls_near(fight: Skirmish, point: Point, limit: float) -> int:
    found = 0
    for first in range(0, fight.walls.count, LANES):
        found |= bits(is_near(eight_of(fight.walls, first), point, limit)) << first
    return found & fight.walls.every


@rule
def building_between(fight: Skirmish, start: Point, end: Point) -> int:
    buildings = crossed(fight.buildings, start, end)
    return first_of(buildings) if buildings else NOBODY


@rule
def in_sight(fight: Skirmish, start: Point, end: Point) -> bool:
    return crossed(fight.buildings, start, end) == 0


@rule
def hidden_among(fight: Skirmish, start: Point, eight: Point) -> int:
    hidden = 0
    for index in range(fight.buildings.count):
        hidden |= bits(crosses(obstacle(fight.buildings, index), start, eight))
    return hidden


@rule
def cover_against(fight: Skirmish, shooter: Model, target: Model) -> Cover:
    """The best wall on the line of fire, ignoring those within an inch of the shooter."""
    walls = crossed(fight.walls, place(shooter), place(target)) & ~shooter.own_walls
    return Cover.SOLID if walls & fight.solid_walls else Cover.FRAGILE if walls else Cover.NONE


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
    for _ in range(fight.buildings.count + 1):
        blocker = building_between(fight, start, goal)
        if blocker == NOBODY:
            return goal
        goal = detour(fight, obstacle(fight.buildings, blocker), start, goal)
    return start


@rule
def on_objective(fight: Skirmish, model: Model) -> bool:
    objective = Point(fight.objective_x, fight.objective_y)
    return fight.victory.by_objective and within(place(model), objective, fight.objective_radius)
