"""Where things are, and what that makes of a unit: engaged, on an objective, in sight or in cover."""

from warodds.battles.ground.measuring import Point, squared
from warodds.battles.ground.places import place_of, places_of
from warodds.battles.ground.terrain import pieces_near
from warodds.battles.table.state import Table, Troops
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    first_of,
    lane,
    lanes,
    least_of,
    put_lanes,
    rest_of,
    root,
    where,
)

FAR = 1e4
JUST = 0.05
"""How far inside a range, or outside it, a move aims to end."""
CLEARANCE = 0.45
"""How near a base's centre may come to terrain that blocks. Any base then fits through a gap of an inch."""


@rule
def gaps_to(table: Table, side: int, first: int, point: Point, radius: float) -> Lanes:
    """From a base at `point` to those of sixteen units. One that has fallen is FAR away."""
    troops = table.state.troops[side]
    gaps = root(squared(places_of(troops, first), point)) - (lanes(troops.radius, first) + radius)
    return where(among(troops.standing >> first), gaps, FAR)


@rule
def units_within(table: Table, side: int, point: Point, radius: float, gap: float) -> int:
    found = 0
    for first in range(0, table.sides[side].count, WIDE):
        found |= bits(gaps_to(table, side, first, point, radius) <= gap) << first
    return found


@rule
def objective_at(table: Table, point: Point, radius: float) -> int:
    """The nearest that a base there is within reach of, or NOBODY."""
    objectives = table.ground.objectives
    away = root(squared(Point(lanes(objectives.x, 0), lanes(objectives.y, 0)), point)) - radius
    found = bits(away <= lanes(objectives.radius, 0)) & ((1 << objectives.count) - 1)
    if rest_of(found):
        found &= bits(away <= least_of(where(among(found), away, FAR)))
    return first_of(found) if found else NOBODY


@rule
def put(table: Table, side: int, unit: int, point: Point) -> None:
    troops = table.state.troops[side]
    troops.x[unit], troops.y[unit] = point
    contacts = units_within(table, 1 - side, place_of(troops, unit), lane(troops.radius, unit), table.rules.engagement)
    engage(table, side, unit, contacts)
    claim_objective(table, side, unit)


@rule
def claim_objective(table: Table, side: int, unit: int) -> None:
    """A unit that is shaken, or has just arrived, counts for none."""
    troops = table.state.troops[side]
    objective = objective_at(table, place_of(troops, unit), lane(troops.radius, unit))
    count_for(table, side, unit, NOBODY if (troops.shaken | troops.arrived) >> unit & 1 else objective)


@rule
def has_room(table: Table, spot: Point, radius: float) -> bool:
    terrain = table.ground.terrain
    bases = units_within(table, A, spot, radius, JUST) | units_within(table, B, spot, radius, JUST)
    return not bases and not pieces_near(terrain, spot, 1.5 * CLEARANCE) & terrain.blocks


@rule
def remove(table: Table, side: int, unit: int) -> None:
    troops = table.state.troops[side]
    troops.standing, troops.ready = troops.standing & ~(1 << unit), troops.ready & ~(1 << unit)
    engage(table, side, unit, 0)
    count_for(table, side, unit, NOBODY)


@rule
def engage(table: Table, side: int, unit: int, contacts: int) -> None:
    own, enemies = table.state.troops[side], table.state.troops[1 - side]
    changed = own.contacts[unit] ^ contacts
    set_contacts(own, unit, contacts)
    while changed:
        set_contacts(enemies, first_of(changed), enemies.contacts[first_of(changed)] ^ 1 << unit)
        changed = rest_of(changed)


@rule
def set_contacts(troops: Troops, unit: int, contacts: int) -> None:
    troops.contacts[unit], troops.engaged = contacts, troops.engaged & ~(1 << unit) | (contacts != 0) << unit


@rule
def count_for(table: Table, side: int, unit: int, objective: int) -> None:
    troops = table.state.troops[side]
    change = where(among(as_set(objective)), 1.0, 0.0) - where(among(as_set(troops.objective[unit])), 1.0, 0.0)
    put_lanes(troops.present, 0, lanes(troops.present, 0) + change)
    put_lanes(troops.weight, 0, lanes(troops.weight, 0) + change * lane(table.forces[side].worth, unit))
    troops.objective[unit] = objective
    troops.on_objectives = troops.on_objectives & ~(1 << unit) | (objective != NOBODY) << unit


@rule
def as_set(number: int) -> int:
    """It is empty for NOBODY."""
    return (1 << (number + 1)) >> 1
