"""The legal choices: every unit that may go next, every attack, and a few purposeful moves out of the endless many."""

from math import copysign

from warodds.battles.ground.measuring import Point, squared, towards
from warodds.battles.table.paths import walk
from warodds.battles.table.places import (
    CLEARANCE,
    FAR,
    OWN_COVER,
    gaps_to,
    piece,
    pieces_between,
    pieces_near,
    place_of,
    units_within,
)
from warodds.battles.table.state import LONG, MOST_LEGS, SHORT, Moves, Table
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    among,
    bits,
    everywhere,
    first_of,
    lane,
    lanes,
    least_of,
    lesser,
    put_lanes,
    rest_of,
    root,
    size_of,
    where,
)
from warodds.players.choices import Verb, offer

A_GROUP = (1 << WIDE) - 1
STAY = 1
"""The first lane of the moves, as a set. It ends the activation."""
JUST = 0.05
"""How far inside a range, or outside it, a move aims to end."""
SHORTEST_MOVE = 0.04
ROOM_IN_THE_MIDDLE = 1.1
NEAREST_ENEMIES, NEAREST_COVER = 3, 2


@rule
def list_choices(table: Table) -> None:
    """Moves come first, so that to stay is the first choice of all."""
    state, choices = table.state, table.choices
    choices.count = 0
    if state.active == NOBODY:
        for first in range(0, table.sides[state.side].count, WIDE):
            offer(choices, Verb.ACTIVATE, state.troops[state.side].ready >> first & A_GROUP, first, 0)
        return
    here, radius = place_of(state.troops[state.side], state.active), table.sides[state.side].units[state.active].radius
    if not table.moves.still_hold:
        for first in range(0, table.sides[1 - state.side].count, WIDE):
            put_lanes(table.survey.gaps, first, gaps_to(table, 1 - state.side, first, here, radius))
        table.survey.nearest = nearest_among(table, state.troops[1 - state.side].standing)
        table.moves.legal = legal_moves(table, here)
    offer(choices, Verb.MOVE, STAY | table.moves.legal, 0, 0)
    list_attacks(table, here)


@rule
def list_attacks(table: Table, here: Point) -> None:
    """An engaged unit must attack an enemy that it is engaged with.

    A free unit must see its target, and can attack one that is engaged with a friend only from near.
    """
    state, survey, terrain = table.state, table.survey, table.ground.terrain
    unit, enemies = table.sides[state.side].units[state.active], state.troops[1 - state.side]
    contacts, survey.covered = state.troops[state.side].contacts[state.active], 0
    for weapon in range(unit.weapons.count):
        least, most = unit.weapons.least[weapon], unit.weapons.most[weapon]
        for first in range(0, table.sides[1 - state.side].count, WIDE):
            gaps = lanes(survey.gaps, first)
            targets = bits((gaps <= most) & (gaps > (least if least else -1))) << first
            if contacts:
                targets &= 0 if least else contacts
            elif targets:
                targets &= ~enemies.engaged | (0 if least else bits(gaps <= table.rules.into_melee) << first)
                left, own_cover = targets, pieces_near(terrain, here, unit.radius + OWN_COVER)
                while left:
                    target, left = first_of(left), rest_of(left)
                    between = pieces_between(terrain, here, place_of(enemies, target), 0.0)
                    targets &= ~((between & terrain.hides != 0) << target)
                    survey.covered |= (between & terrain.covers & ~own_cover != 0) << target
            offer(table.choices, Verb.ATTACK, targets >> first, first, weapon)


@rule
def legal_moves(table: Table, here: Point) -> int:
    """An engaged unit can only disengage: it cannot fly, and must end away from every enemy."""
    state, rules, moves = table.state, table.rules, table.moves
    unit, is_engaged = table.sides[state.side].units[state.active], state.troops[state.side].contacts[state.active] != 0
    allowed = rules.disengage if is_engaged and rules.disengage >= 0 and unit.move > 0 else unit.move
    moves.count, moves.legs = 1, 0
    moves.x[0], moves.y[0], moves.stop[0] = here.x, here.y, 0.0
    if allowed == 0 or (rules.moves_first and state.actions < rules.actions):
        return 0
    aim_at_objectives(table, here, allowed, unit.radius)
    aim_about_enemies(table, here, allowed, is_engaged)
    moves.count = min(moves.count, WIDE)
    ends = walk(table, allowed, unit.flies and not is_engaged, 2 if is_engaged else MOST_LEGS)
    is_legal = squared(ends, here) > SHORTEST_MOVE * SHORTEST_MOVE
    near = (
        units_within(table, 1 - state.side, here, unit.radius, allowed + rules.engagement + JUST) if is_engaged else 0
    )
    while near:
        enemy, near = first_of(near), rest_of(near)
        apart = root(squared(ends, place_of(state.troops[1 - state.side], enemy)))
        is_legal = is_legal & (
            apart - (everywhere(lane(table.forces[1 - state.side].radius, enemy)) + unit.radius) > rules.engagement
        )
    return bits(is_legal)


@rule
def ends_of_moves(table: Table) -> Point:
    moves, state = table.moves, table.state
    if moves.legs == 0:
        here = place_of(state.troops[state.side], state.active)
        return Point(everywhere(here.x), everywhere(here.y))
    return Point(lanes(moves.path_x, (moves.legs - 1) * WIDE), lanes(moves.path_y, (moves.legs - 1) * WIDE))


@rule
def aim(moves: Moves, goal: Point, stop: float, when: bool) -> None:
    moves.x[moves.count], moves.y[moves.count], moves.stop[moves.count] = goal.x, goal.y, stop
    moves.count += when


@rule
def aim_at_objectives(table: Table, here: Point, allowed: float, radius: float) -> None:
    """For the middle of each, and for its edge if that is within reach."""
    objectives = table.ground.objectives
    for number in range(objectives.count):
        centre, edge = (
            Point(lane(objectives.x, number), lane(objectives.y, number)),
            lane(objectives.radius, number) + radius - JUST,
        )
        away = squared(centre, here)
        aim(table.moves, centre, ROOM_IN_THE_MIDDLE, away > 4 * ROOM_IN_THE_MIDDLE**2)
        aim(table.moves, centre, edge, (edge * edge < away) & (away < (edge + allowed) * (edge + allowed)))


@rule
def aim_about_enemies(table: Table, here: Point, allowed: float, is_engaged: bool) -> None:
    """For each of the nearest: into contact, to the edge of each of the unit's ranges, and just out of the enemy's."""
    state, moves, rules = table.state, table.moves, table.rules
    own, other, unit = table.forces[state.side], table.forces[1 - state.side], state.active
    left = state.troops[1 - state.side].standing
    for rank in range(1 if is_engaged else NEAREST_ENEMIES):
        if not left or moves.count >= WIDE:
            break
        enemy = nearest_among(table, left) if rank else table.survey.nearest
        there, gap, left = (
            place_of(state.troops[1 - state.side], enemy),
            lane(table.survey.gaps, enemy),
            left & ~(1 << enemy),
        )
        bases = lane(own.radius, unit) + lane(other.radius, enemy)
        safe = lane(other.move, enemy) * (rules.actions - 1) + lane(other.reaches[LONG].most, enemy) + JUST
        if is_engaged:
            aim_away(moves, here, there, allowed)
            aim(moves, there, bases + rules.engagement + JUST, True)
            continue
        if rank == 0 and (own.shooters >> unit & 1 or other.shooters):
            aim_at_cover(table, here, there, allowed)
        short, long = lane(own.reaches[SHORT].most, unit), lane(own.reaches[LONG].most, unit)
        aim(moves, there, bases + rules.engagement - JUST, True)
        aim(moves, there, bases + short - JUST, (short > rules.engagement) & (abs(gap - short) < allowed))
        aim(moves, there, bases + long - JUST, (long > short) & (abs(gap - long) < allowed))
        aim(moves, there, bases + safe, (abs(gap - safe) < allowed) & (rank < 2) | (gap < safe) & (rank == 0))


@rule
def nearest_among(table: Table, enemies: int) -> int:
    least, found, count = everywhere(FAR), 0, table.sides[1 - table.state.side].count
    for first in range(0, count, WIDE):
        least = lesser(least, where(among(enemies >> first), lanes(table.survey.gaps, first), FAR))
    gap = least_of(least)
    for first in range(0, count, WIDE):
        found |= bits(lanes(table.survey.gaps, first) <= gap) << first
    return first_of(found & enemies) if enemies else NOBODY


@rule
def aim_away(moves: Moves, here: Point, enemy: Point, allowed: float) -> None:
    """Straight back, and back to either side."""
    back = towards(here, enemy, -allowed)
    x, y = back.x - here.x, back.y - here.y
    aim(moves, back, 0.0, True)
    aim(moves, Point(back.x - y, back.y + x), 0.0, True)
    aim(moves, Point(back.x + y, back.y - x), 0.0, True)


@rule
def aim_at_cover(table: Table, here: Point, enemy: Point, allowed: float) -> None:
    """For the nearest spot behind terrain, on the side that faces away from the enemy."""
    terrain = table.ground.terrain
    near = pieces_near(terrain, here, allowed) & (terrain.covers | terrain.hides)
    for _ in range(min(size_of(near), NEAREST_COVER)):
        area, near = piece(terrain, first_of(near), 0.0), rest_of(near)
        x = min(max(here.x, area.x - area.half_width), area.x + area.half_width)
        y = min(max(here.y, area.y - area.half_depth), area.y + area.half_depth)
        if abs(enemy.x - area.x) - area.half_width > abs(enemy.y - area.y) - area.half_depth:
            spot = Point(area.x + copysign(area.half_width + CLEARANCE + JUST, area.x - enemy.x), (y + area.y) / 2)
        else:
            spot = Point((x + area.x) / 2, area.y + copysign(area.half_depth + CLEARANCE + JUST, area.y - enemy.y))
        aim(table.moves, spot, 0.0, True)
