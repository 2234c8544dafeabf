"""Where to go. Every hex in reach is weighed, sixteen at a time, by what a unit wishes for."""

from typing import NamedTuple

from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    everywhere,
    first_of,
    greater,
    greatest_of,
    lane,
    lanes,
    lesser,
    put_lanes,
    rest_of,
    size_of,
    where,
)
from warodds.games.nations_at_war.rules.attacks import Band
from warodds.games.nations_at_war.rules.chits import MOST_CHITS
from warodds.games.nations_at_war.rules.direct_fire import aimed
from warodds.games.nations_at_war.rules.firefight.board import (
    DISTANCE,
    NOWHERE,
    OBSTRUCTION,
    ROW,
    SOFT_ROUTE,
    Hex,
    row_of,
)
from warodds.games.nations_at_war.rules.firefight.moving import MOST_STEPS, can_pay, points_of
from warodds.games.nations_at_war.rules.firefight.pieces import (
    MOST_IN_A_HEX,
    enemies_of,
    leadership_of,
    printed,
    profile_of,
    side_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import BLOCKED
from warodds.games.nations_at_war.rules.firefight.state import Piece
from warodds.games.nations_at_war.rules.terrain import terrain_conceals, terrain_dice
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.routes import Move, onwards
from warodds.games.nations_at_war.tactics.firefight.targets import sixths
from warodds.rules import D6, rule

UNSEEN = 1000.0
BARRED = -1e6
TIE = 1e-4
SOFT_COVER, HARD_COVER = 3, 2


class Wishes(NamedTuple):
    goal: int
    progress: float
    cover: float
    shot: float
    outlook: float
    danger: float


class Hits(NamedTuple):
    """What a gun should score in each band of its `range`."""

    range: int
    reduced: float
    normal: float
    extended: float


def printed_cover(place: Hex, hard: bool) -> int:
    dice = terrain_dice(place.terrain, hard) + place.hill + 2 * place.improved
    return dice * (HARD_COVER if hard else SOFT_COVER) + (terrain_conceals(place.terrain, hard) or place.camouflaged)


def printed_bias(place: Hex, side: int) -> float:
    return BARRED if place.water else -TIE * place.rank[side]


@rule
def hits_of(fight: Fight, firer: Piece, at_hard: bool, times: float) -> Hits:
    gun, leadership, is_aa = (
        firer.face.ap if at_hard else firer.face.he,
        leadership_of(fight, firer),
        firer.is_aa and at_hard,
    )
    return Hits(
        gun.range,
        sixths(aimed(printed(gun), leadership, Band.REDUCED, False, is_aa)) * times / D6,
        sixths(aimed(printed(gun), leadership, Band.NORMAL, False, is_aa)) * times / D6,
        sixths(aimed(printed(gun), leadership, Band.EXTENDED, False, is_aa)) * times / D6,
    )


@rule
def hits_at(hits: Hits, hexes: Lanes) -> Lanes:
    in_range = where(hexes <= hits.range // 2, hits.reduced, hits.normal)
    return where(hexes <= hits.range, in_range, where(hexes <= 2 * hits.range, hits.extended, 0.0))


@rule
def look_around(fight: Fight, piece: Piece) -> None:
    """Once for each chit. It leaves out wrecks, and smoke that is at neither end of a line."""
    board, state, memory, enemies = fight.board, fight.state, fight.memory, enemies_of(fight, piece)
    now, row, units = state.turn * MOST_CHITS + state.drawn, ROW * piece.hard, enemies.standing
    if memory.looked_at[int(piece.hard)] == now:
        return
    memory.looked_at[int(piece.hard)] = now
    for first in range(0, board.count, WIDE):
        put_lanes(memory.threats, row + first, 0.0)
        put_lanes(memory.nearest, first, UNSEEN)
        put_lanes(memory.nearest, ROW + first, UNSEEN)
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        hits, kind = hits_of(fight, enemy, piece.hard, 0.5 if enemy.disrupted else 1.0), ROW * enemy.hard
        ranges, sight = row_of(board, DISTANCE, enemy.hex), row_of(board, OBSTRUCTION, enemy.hex)
        for first in range(0, board.count if state.smoke[enemy.hex] == 0 else 0, WIDE):
            is_seen = (lanes(board.pairs, sight + first) < BLOCKED) & (lanes(state.smoke, first) <= 0)
            hexes = where(is_seen, lanes(board.pairs, ranges + first), UNSEEN)
            put_lanes(memory.threats, row + first, lanes(memory.threats, row + first) + hits_at(hits, hexes))
            put_lanes(memory.nearest, kind + first, lesser(lanes(memory.nearest, kind + first), hexes))


@rule
def best_hex(fight: Fight, piece: Piece, movers: int, wishes: Wishes) -> int:
    look_around(fight, piece)
    board, memory, profile, row = fight.board, fight.memory, profile_of(fight, piece), ROW * piece.hard
    points, firing = points_of(fight, piece, False) // board.move_cost, points_of(fight, piece, True) // board.move_cost
    ap, he = hits_of(fight, piece, True, 1.0), hits_of(fight, piece, False, 1.0)
    ways, onward = (
        row_of(board, SOFT_ROUTE + piece.hard, piece.hex),
        row_of(board, SOFT_ROUTE + piece.hard, wishes.goal),
    )
    steps, toughness = row_of(board, DISTANCE, piece.hex), 2.0 + profile.armour * (D6 + 1 - profile.save) / 3
    most, best = everywhere(BARRED / 2), everywhere(0)
    for first in range(0, board.count, WIDE):
        way, threat = lanes(board.pairs, ways + first), lanes(memory.threats, row + first)
        cover = lanes(board.cover, row + first) + lanes(fight.state.wrecks, first) * SOFT_COVER
        shot = greater(hits_at(ap, lanes(memory.nearest, ROW + first)), hits_at(he, lanes(memory.nearest, first)))
        merit = cover * wishes.cover - lanes(board.pairs, onward + first) * wishes.progress
        merit = merit + shot * where(way <= firing, wishes.outlook + wishes.shot, wishes.outlook)
        merit = (
            merit
            - threat / (threat + cover * 0.3 + toughness) * wishes.danger
            + lanes(board.bias, ROW * piece.side + first)
        )
        put_lanes(memory.merits, first, merit)
        has_room = lanes(side_of(fight, piece).crowd, first) <= MOST_IN_A_HEX - size_of(movers)
        is_near = ((way <= points) | (lanes(board.pairs, steps + first) <= 1)) & (way > 0)
        is_better = has_room & is_near & (lanes(enemies_of(fight, piece).crowd, first) <= 0) & (merit > most)
        most, best = where(is_better, merit, most), where(is_better, first, best)
    top = greatest_of(most)
    is_top = most >= top
    return (
        int(greatest_of(where(among(bits(is_top) & -bits(is_top)), best, 0.0))) + first_of(bits(is_top))
        if top > BARRED / 2
        else NOWHERE
    )


@rule
def wished_move(fight: Fight, piece: Piece, movers: int, wishes: Wishes) -> Move:
    """To the best hex, or if the way is barred to the best one on it."""
    goal, points = best_hex(fight, piece, movers, wishes), points_of(fight, piece, False)
    best = move = Move(0, 0, 0, piece.hex)
    most = BARRED
    while goal != NOWHERE and move.end != goal and move.steps < MOST_STEPS:
        move = onwards(fight, piece, movers, goal, move)
        if move.end == NOWHERE or not can_pay(points, move.cost, move.steps):
            break
        if lane(fight.memory.merits, move.end) > most:
            best, most = move, lane(fight.memory.merits, move.end)
    return best
