"""How far each move gets. Sixteen are followed at once, each as a few straight legs.

A unit heads for its goal. If a base or terrain is in the way, it turns until it clears that, goes past, and heads for
the goal again. No leg that is taken meets anything, so every end is legal, though a better route may exist.
"""

from typing import NamedTuple

from warodds.battles.ground.measuring import Obstacle, Point, crosses, squared
from warodds.battles.ground.places import place_of
from warodds.battles.ground.routes import next_corner, route_length
from warodds.battles.ground.terrain import grown, meets_any, piece, pieces_near
from warodds.battles.table.places import CLEARANCE, JUST, units_within
from warodds.battles.table.state import Moves, Table
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    everywhere,
    first_of,
    greater,
    lane,
    lanes,
    lesser,
    put_lanes,
    rest_of,
    root,
    where,
)

ELBOW_ROOM = 0.03
PAST = 0.6
"""How far a unit goes on after it grazes a base, as a share of the two radii."""
LEAST_STEP = 0.05


class Leg(NamedTuple):
    """`heading` is one inch long."""

    start: Point
    heading: Point
    length: Lanes


class Mover(NamedTuple):
    """The sets are of the friends, enemies and terrain that are near enough to matter."""

    radius: float
    flies: bool
    strides: bool
    friends: int
    enemies: int
    terrain: int


@rule
def walk(table: Table, moves: Moves, furthest: float, flies: bool, most_legs: int) -> Point:
    """Where each of the active unit's moves ends. The first is to stay."""
    start = place_of(table.state.troops[table.state.side], table.state.active)
    mover, at = mover_at(table, start, furthest, flies), Point(everywhere(start.x), everywhere(start.y))
    goal, stop = goals_ahead(table, moves, at, mover.radius)
    going, left, lost, hand = among((1 << moves.count) - 2), lanes(moves.allowed, 0), everywhere(0.0), everywhere(0.0)
    if moves.charges:
        left = where(among(moves.charges), left - last_step(table), left)
    target, is_detour, moves.legs = goal, among(0), 0
    while moves.legs < most_legs and bits(going):
        leg = leg_towards(at, target, where(is_detour, 0.0, stop), left - lost)
        is_blocked, target, hand = way_round(table, mover, leg, goal, hand)
        steps = going & ~is_blocked & is_on_table(table, end_of(leg), mover.radius)
        if mover.terrain & table.ground.terrain.slows and not (flies or mover.strides):
            lost = where(steps & is_slowed(table, mover, leg), lost_to_ground(table, lanes(moves.allowed, 0)), lost)
            leg = Leg(at, leg.heading, lesser(leg.length, greater(left - lost, 0.0)))
        leg = Leg(at, leg.heading, where(steps, leg.length, 0.0))
        at, left = end_of(leg), left - leg.length
        going = (going & is_blocked) | (steps & is_detour & (left - lost > LEAST_STEP))
        is_detour = is_blocked
        put_lanes(moves.path_x, moves.legs * WIDE, at.x)
        put_lanes(moves.path_y, moves.legs * WIDE, at.y)
        moves.legs += 1
    return at


@rule
def last_step(table: Table) -> float:
    """A charge must be long enough to touch the target's base, though it ends this far from that."""
    return table.rules.engagement + (-JUST if table.rules.melee_lasts else JUST)


@rule
def lost_to_ground(table: Table, allowed: Lanes) -> Lanes:
    """By a move that touches difficult ground."""
    return greater(allowed - table.rules.difficult, 0.0) if table.rules.difficult else allowed / 2


@rule
def mover_at(table: Table, start: Point, allowed: float, flies: bool) -> Mover:
    side, unit = table.state.side, table.state.active
    radius, allowed = lane(table.state.troops[side].radius, unit), allowed + ELBOW_ROOM
    friends = units_within(table, side, start, radius, allowed) & ~(1 << unit)
    terrain = pieces_near(table.ground.terrain, start, allowed + 2 * CLEARANCE)
    strides = table.forces[side].striders >> unit & 1 == 1
    return Mover(radius, flies, strides, friends, units_within(table, 1 - side, start, radius, allowed), terrain)


@rule
def goals_ahead(table: Table, moves: Moves, at: Point, radius: float) -> tuple[Point, Lanes]:
    """A unit that is already nearer to a goal than it would stop backs away from it."""
    goal, stop = Point(lanes(moves.x, 0), lanes(moves.y, 0)), lanes(moves.stop, 0)
    apart = greater(root(squared(at, goal)), LEAST_STEP)
    back = where(apart < stop, stop / apart, 0.0)
    x = lesser(greater(goal.x + (at.x - goal.x) * back, radius), table.ground.width - radius)
    y = lesser(greater(goal.y + (at.y - goal.y) * back, radius), table.ground.depth - radius)
    return Point(x, y), where(apart < stop, 0.0, stop)


@rule
def leg_towards(start: Point, target: Point, stop: Lanes, allowed: Lanes) -> Leg:
    apart = root(squared(start, target))
    scale = 1.0 / greater(apart, 1e-3)
    heading = Point((target.x - start.x) * scale, (target.y - start.y) * scale)
    return Leg(start, heading, greater(lesser(apart - stop, allowed), 0.0))


@rule
def end_of(leg: Leg) -> Point:
    return Point(leg.start.x + leg.heading.x * leg.length, leg.start.y + leg.heading.y * leg.length)


@rule
def is_on_table(table: Table, point: Point, radius: float) -> Lanes:
    half_width, half_depth = table.ground.width / 2, table.ground.depth / 2
    return (abs(point.x - half_width) <= half_width - radius + 1e-3) & (
        abs(point.y - half_depth) <= half_depth - radius + 1e-3
    )


@rule
def is_slowed(table: Table, mover: Mover, leg: Leg) -> Lanes:
    return meets_any(table.ground.terrain, mover.terrain & table.ground.terrain.slows, leg.start, end_of(leg))


@rule
def way_round(table: Table, mover: Mover, leg: Leg, goal: Point, hand: Lanes) -> tuple[Lanes, Point, Lanes]:
    """Whether a leg is blocked, where to head next, and on which hand what blocked it is left.

    The left hand is 1, the right -1, and 0 is undecided. A unit keeps to one hand until it has a clear leg.
    """
    by_base, base, apart = base_in_the_way(table, mover, leg)
    by_terrain, area, pivot = terrain_in_the_way(table, mover, leg)
    is_blocked = by_base | by_terrain
    if not bits(is_blocked):
        return is_blocked, goal, everywhere(0.0)
    off = Point(where(by_terrain, pivot.x - leg.start.x, base.x), where(by_terrain, pivot.y - leg.start.y, base.y))
    hand = where(abs(hand) > 0.0, hand, where(leg.heading.x * off.y > leg.heading.y * off.x, 1.0, -1.0))
    past, corner = past_base(leg.start, base, apart + ELBOW_ROOM, hand), next_corner(leg.start, area, hand, ELBOW_ROOM)
    x, y = (
        where(by_terrain, corner.x, where(by_base, past.x, goal.x)),
        where(by_terrain, corner.y, where(by_base, past.y, goal.y)),
    )
    return is_blocked, Point(x, y), where(is_blocked, hand, 0.0)


@rule
def base_in_the_way(table: Table, mover: Mover, leg: Leg) -> tuple[Lanes, Point, Lanes]:
    """Whether there is one, where it is from the leg's start, and how far apart the two centres must stay."""
    found, off, apart = among(0), Point(everywhere(1.0), everywhere(0.0)), everywhere(0.0)
    earliest = leg.length if mover.flies else everywhere(0.0)  # a flier only needs room to land
    for side in range(2):
        left = mover.friends if side == table.state.side else mover.enemies
        while left:
            other, left = first_of(left), rest_of(left)
            centre, room = (
                place_of(table.state.troops[side], other),
                everywhere(lane(table.state.troops[side].radius, other)) + mover.radius,
            )
            own = Point(centre.x - leg.start.x, centre.y - leg.start.y)
            along = lesser(greater(own.x * leg.heading.x + own.y * leg.heading.y, earliest), leg.length)
            meets = squared(own, Point(leg.heading.x * along, leg.heading.y * along)) < room * room
            found, apart = found | meets, where(meets, room, apart)
            off = Point(where(meets, own.x, off.x), where(meets, own.y, off.y))
    return found, off, apart


@rule
def terrain_in_the_way(table: Table, mover: Mover, leg: Leg) -> tuple[Lanes, Obstacle, Point]:
    """Whether there is a piece, its rectangle with the clearance, and its pivot."""
    terrain, none, end = table.ground.terrain, everywhere(0.0), end_of(leg)
    found, area, pivot = among(0), Obstacle(none, none, none, none), Point(none, none)
    start, left = end if mover.flies else leg.start, mover.terrain & terrain.blocks
    while left:
        number, left = first_of(left), rest_of(left)
        own = grown(piece(terrain, number), CLEARANCE)
        meets = crosses(own, start, end)
        found = found | meets
        pivot = Point(
            where(meets, lane(terrain.pivot_x, number), pivot.x), where(meets, lane(terrain.pivot_y, number), pivot.y)
        )
        area = Obstacle(
            where(meets, own.x, area.x),
            where(meets, own.y, area.y),
            where(meets, own.half_width, area.half_width),
            where(meets, own.half_depth, area.half_depth),
        )
    return found, area, pivot


@rule
def past_base(start: Point, off: Point, apart: Lanes, hand: Lanes) -> Point:
    """A point on the tangent to a base, a little beyond where it touches."""
    away = greater(off.x * off.x + off.y * off.y, 1e-3)
    tangent = root(greater(away - apart * apart, 0.0))
    scale, aside = (tangent + apart * PAST) / away, hand * apart
    return Point(
        start.x + (off.x * tangent + off.y * aside) * scale, start.y + (off.y * tangent - off.x * aside) * scale
    )


@rule
def distance_round(table: Table, places: Point, goal: Point) -> Lanes:
    """From each place that the active unit might move to."""
    here = place_of(table.state.troops[table.state.side], table.state.active)
    return route_length(table.ground.terrain, here, places, goal, CLEARANCE, ELBOW_ROOM)
