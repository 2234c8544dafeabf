"""Where to go. Every hex is weighed, sixteen at a time, by what a unit wishes for."""

from warodds.engine.lanes import WIDE, first_of, greater, lane, lanes, lesser, put_lanes, rest_of, size_of, where
from warodds.games.nations_at_war.rules.firefight.board import (
    DISTANCE,
    NOWHERE,
    OBSTRUCTION,
    ROW,
    SOFT_ROUTE,
    Hex,
    route,
    row_of,
)
from warodds.games.nations_at_war.rules.firefight.command import leader_of
from warodds.games.nations_at_war.rules.firefight.moving import points_of
from warodds.games.nations_at_war.rules.firefight.pieces import (
    MOST_IN_A_HEX,
    alone,
    enemies_of,
    gun_against,
    printed,
    profile_of,
    side_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import BLOCKED
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Piece, Side
from warodds.games.nations_at_war.rules.firefight.turn import chit_number
from warodds.games.nations_at_war.rules.terrain import terrain_conceals, terrain_dice
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.targets import (
    BARRED,
    UNSEEN,
    WRECK_COVER,
    Bands,
    at_ranges,
    bands_of,
    is_on_air_watch,
    net,
    saves_of,
    sixths,
    value_of,
    worth_of_a_hit,
)
from warodds.games.nations_at_war.tactics.firefight.weights import Wishes
from warodds.games.nations_at_war.tactics.firefight.wishes import closes, holder_among
from warodds.rules import D6, rule

TIE = 1e-5
UNSUITED = 1000
SOFT_COVER, HARD_COVER = 3, 2
"""What a defence die counts as, in cover."""
# The threat of a disrupted enemy, and of an assault from a few hexes off, beside that of fire.
MAY_RALLY = 0.35
ASSAULT_REACH = 3
INFANTRY_ON_ARMOUR = 0.86
OTHER_ASSAULTS = 0.081
# A unit is half exposed under so many hits, with more for each sixth of a save and each point of cover.
TOUGHNESS = 6.3
FOR_ARMOUR = 0.45
FOR_COVER = 0.94
STEPS_UNDER_FIRE = 3.5
NEAR_ENOUGH = 0.39
"""The share of its range to which a unit wishes to close."""
RESTLESS = 0.12
"""How fast the wish to close grows, with the square of the turns since anyone lost a side."""
ESCORT, LONE_HQ = 2, 3.0
"""How near an HQ keeps to a friend, and how much more it minds when it moves alone."""
A_VIEW = 0.05
"""What it is worth to a spotter to see the enemy from outside its own barrage, for each turn that has gone by."""
IN_THE_OPEN = 0.4
"""What it costs an HQ to stand on an objective that has no cover, while there are others to do it."""


def printed_cover(place: Hex, hard: bool) -> int:
    dice = terrain_dice(place.terrain, hard) + place.hill + 2 * place.improved
    return dice * (HARD_COVER if hard else SOFT_COVER) + (terrain_conceals(place.terrain, hard) or place.camouflaged)


def printed_bias(place: Hex, side: int) -> float:
    return BARRED if place.water else -TIE * place.rank[side]


@rule
def are_alike(fight: Fight, one: Piece, other: Piece) -> bool:
    return profile_of(fight, one).likeness == profile_of(fight, other).likeness


@rule
def look_around(fight: Fight, piece: Piece) -> None:
    """Once on each chit, for such a unit. It leaves out wrecks, and smoke that no enemy stands in."""
    memory, side, enemies, row = fight.memory, side_of(fight, piece), enemies_of(fight, piece), ROW * piece.hard
    if memory.looked_at[int(piece.hard)] == chit_number(fight.state):
        return
    memory.looked_at[int(piece.hard)] = chit_number(fight.state)
    for first in range(0, fight.board.count, WIDE):
        put_lanes(memory.threats, row + first, 0.0)
        put_lanes(memory.nearest, first, UNSEEN)
        put_lanes(memory.nearest, ROW + first, UNSEEN)
    units = enemies.standing
    while units:
        enemy = enemies.pieces[first_of(units)]
        twins = fight.state.stacks[enemy.hex] & units
        other = enemies.pieces[first_of(rest_of(twins) | 1 << ABSENT)]
        twins = twins if are_alike(fight, enemy, other) & (enemy.disrupted == other.disrupted) else alone(enemy)
        add_threat(fight, enemy, piece.hard, size_of(twins) * (MAY_RALLY if enemy.disrupted else 1.0))
        units &= ~twins
    units, engaged = side.standing, 0
    while units:
        number, units = side.pieces[first_of(units)].hex, rest_of(units)
        engaged += min(lane(memory.nearest, number), lane(memory.nearest, ROW + number)) < UNSEEN
    memory.engaged = engaged / size_of(side.standing)


@rule
def add_threat(fight: Fight, enemy: Piece, hard: bool, share: float) -> None:
    board, memory = fight.board, fight.memory
    assault = INFANTRY_ON_ARMOUR if hard and not enemy.hard else OTHER_ASSAULTS
    assault *= sixths(printed(enemy.face.assault)) * share / D6
    fire, reach = bands_of(fight, enemy, hard, False, share), min(profile_of(fight, enemy).move, ASSAULT_REACH)
    ranges, sight = row_of(board, DISTANCE, enemy.hex), row_of(board, OBSTRUCTION, enemy.hex)
    threats, nearest, blocked = ROW * hard, ROW * enemy.hard, BLOCKED * (fight.state.smoke[enemy.hex] == 0)
    for first in range(0, board.count, WIDE):
        hexes = lanes(board.pairs, ranges + first)
        in_sight = where(lanes(board.pairs, sight + first) < blocked, hexes, UNSEEN)
        threat = at_ranges(fire, in_sight) + where(hexes <= reach, assault, 0.0)
        put_lanes(memory.threats, threats + first, lanes(memory.threats, threats + first) + threat)
        put_lanes(memory.nearest, nearest + first, lesser(lanes(memory.nearest, nearest + first), in_sight))


@rule
def nearest_among(fight: Fight, piece: Piece, side: Side, units: int) -> Piece:
    """By the way there, or the blank counter. Enemies that its gun is not made for come last."""
    least = 2 * UNSUITED * 64 + ABSENT
    while units:
        other, units = side.pieces[first_of(units)], rest_of(units)
        is_unsuited = (gun_against(piece, other).firepower == 0) | (piece.is_aa & other.hard & (not other.is_aa))
        detour = UNSUITED * (is_unsuited & (other.side != piece.side))
        least = min(least, (route(fight.board, piece.hex, other.hex, piece.hard) + detour) * 64 + other.index)
    return side.pieces[least % 64]


@rule
def tether(fight: Fight, piece: Piece, movers: int) -> tuple[int, int]:
    """A hex to keep near, and how near. A unit keeps in command, flak over its leader, and an HQ beside a friend."""
    side, leader = side_of(fight, piece), leader_of(side_of(fight, piece), piece.formation)
    if movers & alone(leader) or leader.index == ABSENT:
        friend = nearest_among(fight, piece, side, side.formations[piece.formation] & ~movers)
        return friend.hex, ESCORT if friend.index != ABSENT and leader.hq else UNSUITED
    if is_on_air_watch(fight, piece):
        return leader.hex, piece.face.ap.range // 2
    return leader.hex, fight.forces[piece.side].command_range * (1 + profile_of(fight, piece).recon)


@rule
def weigh_hexes(fight: Fight, piece: Piece, movers: int, quarry: Piece, wishes: Wishes) -> None:
    """Each hex gets a merit, and each that is in reach an offer: its merit, with any shot on arriving there."""
    board, state, memory, pairs = fight.board, fight.state, fight.memory, fight.board.pairs
    own, enemies, profile = side_of(fight, piece), enemies_of(fight, piece), profile_of(fight, piece)
    points, firing = points_of(fight, piece, False) / board.move_cost, points_of(fight, piece, True) / board.move_cost
    reach, near, normal, far = bands_of(fight, piece, quarry.hard, False, 1.0)
    saves, prize = saves_of(fight, quarry), worth_of_a_hit(fight, quarry) / value_of(fight, piece)
    gun = Bands(reach, prize * net(near, saves), prize * net(normal, saves), prize * net(far, saves))
    restless, in_range = (
        1 + RESTLESS * (state.turn - memory.quiet_from) ** 2,
        NEAR_ENOUGH * reach * (not closes(profile)),
    )
    crossing = wishes.crossing * size_of(enemies.standing & ~enemies.done) / size_of(enemies.standing)
    toughness = TOUGHNESS + FOR_ARMOUR * profile.armour * (D6 + 1 - profile.save)
    in_the_open = IN_THE_OPEN * ((own.with_hqs & movers != 0) & (own.standing != movers))
    cohesion = wishes.cohesion * (LONE_HQ if own.with_hqs & movers == movers else 1.0)
    spots = A_VIEW * state.turn * ((own.barrages != 0) & ((own.with_hqs | own.recon) & movers != 0))
    holder = holder_among(fight, enemies, enemies.standing if enemies.on_objective else 0)
    (anchor, slack), post = tether(fight, piece, movers), board.count if holder == NOWHERE else holder
    routes, row, prey, bias = SOFT_ROUTE + piece.hard, ROW * piece.hard, ROW * quarry.hard, ROW * piece.side
    ways, steps = row_of(board, routes, piece.hex), row_of(board, DISTANCE, piece.hex)
    to_quarry, to_anchor = row_of(board, routes, quarry.hex), row_of(board, DISTANCE, anchor)
    to_post, over_post = row_of(board, DISTANCE, post), row_of(board, OBSTRUCTION, post)
    to_objective, shoots = row_of(board, routes, board.count), wishes.shot * (not piece.disrupted)
    for first in range(0, board.count, WIDE):
        way, onward = lanes(pairs, ways + first), lanes(pairs, to_quarry + first)
        is_clear = lanes(state.smoke, first) <= 0
        hexes = where(is_clear, lanes(memory.nearest, prey + first), UNSEEN)
        shot, threat = at_ranges(gun, hexes), where(is_clear, lanes(memory.threats, row + first), 0.0)
        cover = lanes(board.cover, row + first) + lanes(state.wrecks, first) * WRECK_COVER
        exposure = threat / (threat + cover * FOR_COVER + toughness)
        gains = cover * wishes.cover + shot * wishes.outlook + lanes(board.bias, bias + first)
        gains = gains + where((hexes > 2) & (hexes < UNSEEN), spots, 0.0)
        costs = exposure * (lesser(way, STEPS_UNDER_FIRE) * crossing + wishes.danger)
        costs = costs + greater(onward - in_range, 0.0) * (restless * wishes.closing)
        costs = costs + where(hexes < UNSEEN, 0.0, onward * (restless * wishes.seeking))
        costs = costs + greater(lanes(pairs, to_anchor + first) - slack, 0.0) * cohesion
        if fight.victory.by_objective:
            from_post, to_go = lanes(pairs, to_post + first), lanes(pairs, to_objective + first)
            watch = where(lanes(pairs, over_post + first) < BLOCKED, at_ranges(gun, from_post), 0.0)
            gains = gains + where(from_post <= int(holder != NOWHERE), wishes.arrival, 0.0) + watch * wishes.overwatch
            costs = costs + to_go * wishes.objective + where((to_go <= 0) & (cover <= 0), in_the_open, 0.0)
        is_in_reach = ((way <= points) | (lanes(pairs, steps + first) <= 1)) & (way > 0)
        is_open = (lanes(own.crowd, first) <= MOST_IN_A_HEX - size_of(movers)) & (lanes(enemies.crowd, first) <= 0)
        offered = gains - costs + where(way <= firing, shot * shoots, 0.0)
        put_lanes(memory.merits, first, gains - costs)
        put_lanes(memory.offers, first, where(is_in_reach & is_open, offered, BARRED))
