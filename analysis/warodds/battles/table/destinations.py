"""Where the active unit might go: a few purposeful places, and which of them it can legally reach."""

from math import copysign

from warodds.battles.ground.measuring import Point, squared, towards
from warodds.battles.ground.places import place_of
from warodds.battles.ground.terrain import Zones, piece, pieces_near
from warodds.battles.table.paths import last_step, walk
from warodds.battles.table.places import CLEARANCE, FAR, JUST, has_room, units_within
from warodds.battles.table.state import ADVANCES, LONG, MOST_LEGS, RUSHES, SHORT, Moves, Phase, Table
from warodds.battles.victory import NOBODY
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
    least_of,
    lesser,
    put_lanes,
    rest_of,
    root,
    size_of,
    where,
)

STAY = 1
"""The first lane of the moves, as a set. It ends the activation."""
SHORTEST_MOVE = 0.04
ROOM_IN_THE_MIDDLE = 1.1
ELBOWS = 4.5
"""Between the places that are offered for one objective, in deployment."""
NEAREST_ENEMIES, NEAREST_COVER, MOST_CHARGES = 3, 2, 4


@rule
def find_moves(table: Table, here: Point) -> None:
    """Under orders, a unit that cannot shoot has no need to advance if it can rush as far."""
    state, rules, force, unit = table.state, table.rules, table.forces[table.state.side], table.state.active
    for means in range(2):
        moves = table.moves[means]
        moves.count, moves.legs, moves.legal, moves.charges = 1, 0, 0, 0
        moves.x[0], moves.y[0], moves.stop[0] = here.x, here.y, 0.0
    if state.phase == Phase.ARRIVING:
        find_arrivals(table, table.moves[ADVANCES], here)
        return
    if state.phase == Phase.PLACING:
        find_places(table, table.moves[ADVANCES], here)
        return
    is_engaged, has_orders = state.troops[state.side].contacts[unit] != 0, False
    advance, rush = lane(force.move, unit) + state.extra_move, 0.0
    if state.phase == Phase.SCOUTING:
        advance = lane(force.scouts, unit)
    elif state.phase == Phase.FOLLOWING_UP:
        advance = rules.follow_up if lane(force.pace, unit) + lane(force.charge, unit) > 0 else 0.0
    elif rules.moves_first and state.actions < rules.actions:
        return
    elif is_engaged:
        advance = rules.disengage if rules.disengage >= 0 and advance > 0 else advance
    elif rules.has_orders:
        has_orders, rush = True, lengthened(lane(force.rush, unit), state.extra_move)
        shoots = lane(force.reaches[LONG].most, unit) > rules.engagement
        advance, rush = (advance, rush * (rush > advance)) if shoots or rush < advance else (0.0, rush)
    for means in range(1 + has_orders):
        find_legal(table, table.moves[means], here, rush if means == RUSHES else advance, means == RUSHES)


@rule
def lengthened(inches: float, extra: int) -> float:
    """An order that a unit cannot be given stays so."""
    return inches + extra if inches > 0 else 0.0


@rule
def find_legal(table: Table, moves: Moves, here: Point, allowed: float, may_charge: bool) -> None:
    """An engaged unit can only disengage: it cannot fly, and must end away from every enemy.

    So must any move but a charge where there are orders, and any that is made outside an activation. A scout, which is
    really set down, passes over everything.
    """
    state, rules, troops = table.state, table.rules, table.state.troops[table.state.side]
    radius, is_engaged, furthest = lane(troops.radius, state.active), troops.contacts[state.active] != 0, allowed
    put_lanes(moves.allowed, 0, allowed)
    if may_charge:
        furthest = max(aim_charges(table, moves), allowed)
    if allowed > 0:
        aim_at_objectives(table, moves, here, allowed, radius)
        aim_about_enemies(table, moves, here, allowed, is_engaged)
    if moves.count == 1:
        return
    moves.count = min(moves.count, WIDE)
    flies = (
        table.forces[state.side].fliers >> state.active & 1 == 1 and not is_engaged
    ) or state.phase == Phase.SCOUTING
    ends = walk(table, moves, furthest, flies, 2 if is_engaged else MOST_LEGS)
    is_legal = (squared(ends, here) > SHORTEST_MOVE * SHORTEST_MOVE) | among(moves.charges)
    if is_engaged or rules.has_orders or state.phase != Phase.ACTING:
        near = units_within(table, 1 - state.side, here, radius, furthest + rules.engagement + JUST)
        may_engage = among(moves.charges if rules.melee_lasts else 0)
        is_legal = is_legal & (is_clear_of(table, ends, near, rules.engagement) | may_engage)
    moves.legal, left = bits(is_legal), moves.charges
    while left:
        number, left = first_of(left), rest_of(left)
        falls_short = gaps_from(table, ends, moves.targets[number]) > last_step(table) + JUST / 2
        moves.legal &= ~(bits(falls_short) & 1 << number)


@rule
def gaps_from(table: Table, places: Point, enemy: int) -> Lanes:
    """To an enemy's base, from the active unit's at each place."""
    state, enemies = table.state, table.state.troops[1 - table.state.side]
    bases = everywhere(lane(enemies.radius, enemy)) + lane(state.troops[state.side].radius, state.active)
    return root(squared(places, place_of(enemies, enemy))) - bases


@rule
def is_clear_of(table: Table, places: Point, enemies: int, inches: float) -> Lanes:
    is_clear = among(-1)
    while enemies:
        is_clear, enemies = is_clear & (gaps_from(table, places, first_of(enemies)) > inches), rest_of(enemies)
    return is_clear


@rule
def ends_of(table: Table, moves: Moves) -> Point:
    if moves.legs == 0:
        here = place_of(table.state.troops[table.state.side], table.state.active)
        return Point(everywhere(here.x), everywhere(here.y))
    return Point(lanes(moves.path_x, (moves.legs - 1) * WIDE), lanes(moves.path_y, (moves.legs - 1) * WIDE))


@rule
def aim(moves: Moves, goal: Point, stop: float, when: bool) -> None:
    moves.x[moves.count], moves.y[moves.count], moves.stop[moves.count] = goal.x, goal.y, stop
    moves.count += when


@rule
def aim_charges(table: Table, moves: Moves) -> float:
    """At the nearest enemies that are within a charge. It gives the longest that is allowed."""
    state, enemies, furthest = table.state, table.state.troops[1 - table.state.side], 0.0
    charge, left = lengthened(lane(table.forces[state.side].charge, state.active), state.extra_move), 0
    for first in range(0, table.sides[1 - state.side].count if charge > 0 else 0, WIDE):
        reach = lanes(table.forces[1 - state.side].charge_change, first) + charge
        left |= bits(lanes(table.survey.gaps, first) <= reach) << first
    for _ in range(min(size_of(left), MOST_CHARGES)):
        target = nearest_among(table, left)
        allowed = charge + lane(table.forces[1 - state.side].charge_change, target)
        moves.targets[moves.count], moves.allowed[moves.count] = target, allowed
        moves.charges, left, furthest = moves.charges | 1 << moves.count, left & ~(1 << target), max(furthest, allowed)
        bases = lane(state.troops[state.side].radius, state.active) + lane(enemies.radius, target)
        aim(moves, place_of(enemies, target), bases + last_step(table), True)
    return furthest


@rule
def aim_at_objectives(table: Table, moves: Moves, here: Point, allowed: float, radius: float) -> None:
    """For the middle of each, and for its edge if that is within reach."""
    objectives = table.ground.objectives
    for number in range(objectives.count):
        centre = Point(lane(objectives.x, number), lane(objectives.y, number))
        away, edge = squared(centre, here), lane(objectives.radius, number) + radius - JUST
        aim(moves, centre, ROOM_IN_THE_MIDDLE, away > 4 * ROOM_IN_THE_MIDDLE**2)
        aim(moves, centre, edge, (edge * edge < away) & (away < (edge + allowed) * (edge + allowed)))


@rule
def aim_about_enemies(table: Table, moves: Moves, here: Point, allowed: float, is_engaged: bool) -> None:
    """For each of the nearest: as near as it may, to the edge of each of its ranges, and just out of the enemy's."""
    state, rules, unit, enemies = table.state, table.rules, table.state.active, table.state.troops[1 - table.state.side]
    own, other, left = table.forces[state.side], table.forces[1 - state.side], enemies.standing
    may_engage = state.phase == Phase.ACTING and not rules.has_orders
    for rank in range(1 if is_engaged else NEAREST_ENEMIES):
        if not left or moves.count >= WIDE:
            break
        enemy = nearest_among(table, left) if rank else table.survey.nearest
        there, gap, left = place_of(enemies, enemy), lane(table.survey.gaps, enemy), left & ~(1 << enemy)
        bases = lane(state.troops[state.side].radius, unit) + lane(enemies.radius, enemy)
        if is_engaged:
            aim_away(moves, here, there, allowed)
            aim(moves, there, bases + rules.engagement + JUST, True)
            continue
        if rank == 0 and (own.shooters >> unit & 1 or other.shooters):
            aim_at_cover(table, moves, here, there, allowed)
        short, long = lane(own.reaches[SHORT].most, unit), lane(own.reaches[LONG].most, unit)
        long += lane(other.range_change, enemy) * (long > short)
        safe = threat_of(table, enemy, LONG) + JUST
        aim(moves, there, bases + rules.engagement + (-JUST if may_engage else 2 * JUST), True)
        aim(moves, there, bases + short - JUST, (short > rules.engagement) & (abs(gap - short) < allowed))
        aim(moves, there, bases + long - JUST, (long > short) & (abs(gap - long) < allowed))
        close = lane(own.reaches[LONG].close, unit)
        aim(moves, there, bases + close - JUST, (close > 0) & (abs(gap - close) < allowed))
        aim(moves, there, bases + safe, (abs(gap - safe) < allowed) & (rank < 2) | (gap < safe) & (rank == 0))
        if rules.has_orders and other.shooters >> enemy & 1 and rank < 2:
            safe = threat_of(table, enemy, SHORT) + JUST
            aim(moves, there, bases + safe, abs(gap - safe) < allowed)


@rule
def threat_of(table: Table, enemy: int, reach: int) -> float:
    """From how far an enemy could move and attack the active unit."""
    own, theirs = table.forces[table.state.side], table.forces[1 - table.state.side].reaches[reach]
    most = lane(theirs.most, enemy)
    change = lane(own.range_change if most > table.rules.engagement else own.charge_change, table.state.active)
    return lane(theirs.stride, enemy) * (table.rules.actions - 1) + most + change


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
def aim_at_cover(table: Table, moves: Moves, here: Point, enemy: Point, allowed: float) -> None:
    """For the nearest spot behind terrain, on the side that faces away from the enemy."""
    terrain = table.ground.terrain
    near = pieces_near(terrain, here, allowed) & (terrain.covers | terrain.hides)
    for _ in range(min(size_of(near), NEAREST_COVER)):
        area, near = piece(terrain, first_of(near)), rest_of(near)
        x = min(max(here.x, area.x - area.half_width), area.x + area.half_width)
        y = min(max(here.y, area.y - area.half_depth), area.y + area.half_depth)
        if abs(enemy.x - area.x) - area.half_width > abs(enemy.y - area.y) - area.half_depth:
            spot = Point(area.x + copysign(area.half_width + CLEARANCE + JUST, area.x - enemy.x), (y + area.y) / 2)
        else:
            spot = Point((x + area.x) / 2, area.y + copysign(area.half_depth + CLEARANCE + JUST, area.y - enemy.y))
        aim(moves, spot, 0.0, True)


@rule
def find_arrivals(table: Table, moves: Moves, home: Point) -> None:
    """Where it would have deployed, on each objective, and before and behind enemies: each pushed clear of them all."""
    state, objectives, enemies = table.state, table.ground.objectives, table.state.troops[1 - table.state.side]
    apart, left = max(lane(table.forces[state.side].reserves, state.active), table.rules.engagement), enemies.standing
    aim(moves, home, 0.0, True)
    for number in range(objectives.count):
        aim(moves, Point(lane(objectives.x, number), lane(objectives.y, number)), 0.0, True)
    while left and moves.count < WIDE:
        enemy = nearest_among(table, left)
        aim(moves, towards(place_of(enemies, enemy), home, 1.0), 0.0, True)
        aim(moves, towards(place_of(enemies, enemy), home, -1.0), 0.0, True)
        left &= ~(1 << enemy)
    moves.count, spots = min(moves.count, WIDE), Point(lanes(moves.x, 0), lanes(moves.y, 0))
    for _ in range(2):
        left = enemies.standing
        while left:
            spots, left = pushed_from(table, spots, first_of(left), apart + JUST), rest_of(left)
    keep_open_spots(table, moves, home, spots, apart)


@rule
def find_places(table: Table, moves: Moves, here: Point) -> None:
    """In its side's zones: as near as can be to each objective, or else to the middle, and to either side of that."""
    state, objectives, ground = table.state, table.ground.objectives, table.ground
    end, goals = state.side ^ state.has_first_end, max(objectives.count, 1)
    for number in range(WIDE - 1):
        goal, turn = Point(ground.width / 2, ground.depth / 2), number // goals
        if objectives.count:
            goal = Point(lane(objectives.x, number % goals), lane(objectives.y, number % goals))
        aside = (turn + 1) // 2 * ELBOWS * (1 if (turn + end) % 2 else -1)
        aim(moves, nearest_in(ground.deployment[end], Point(goal.x + aside, goal.y + aside)), 0.0, True)
    keep_open_spots(table, moves, here, Point(lanes(moves.x, 0), lanes(moves.y, 0)), table.rules.engagement)


@rule
def nearest_in(zones: Zones, goal: Point) -> Point:
    best = Point(FAR, FAR)
    for number in range(zones.count):
        zone = zones.zones[number]
        spot = Point(min(max(goal.x, zone.x), zone.x + zone.width), min(max(goal.y, zone.y), zone.y + zone.depth))
        best = spot if squared(spot, goal) < squared(best, goal) else best
    return best


@rule
def keep_open_spots(table: Table, moves: Moves, home: Point, spots: Point, apart: float) -> None:
    """The active unit may be set down on any that has room, and is so far from every enemy."""
    state, enemies = table.state, table.state.troops[1 - table.state.side]
    radius, moves.legs = lane(state.troops[state.side].radius, state.active), 1
    x = lesser(greater(spots.x, radius), table.ground.width - radius)
    y = lesser(greater(spots.y, radius), table.ground.depth - radius)
    is_listed = among((1 << moves.count) - 2)
    put_lanes(moves.path_x, 0, where(is_listed, x, home.x))
    put_lanes(moves.path_y, 0, where(is_listed, y, home.y))
    left = bits(is_clear_of(table, Point(x, y), enemies.standing, apart) & is_listed)
    while left:
        number, left = first_of(left), rest_of(left)
        moves.legal |= has_room(table, Point(lane(moves.path_x, number), lane(moves.path_y, number)), radius) << number


@rule
def pushed_from(table: Table, spots: Point, enemy: int, inches: float) -> Point:
    """Straight away from it, until the gap is so wide."""
    there, gaps = place_of(table.state.troops[1 - table.state.side], enemy), gaps_from(table, spots, enemy)
    scale = greater(inches - gaps, 0.0) / greater(root(squared(spots, there)), JUST)
    return Point(spots.x + (spots.x - there.x) * scale, spots.y + (spots.y - there.y) * scale)
