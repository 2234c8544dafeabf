"""Which way to go. A counter follows the best route, and stops in the best hex on it or beside it."""

from typing import NamedTuple

from warodds.games.nations_at_war.rules.attacks import in_reach
from warodds.games.nations_at_war.rules.firefight.board import (
    MOST_HEXES,
    NOWHERE,
    Hex,
    conceals,
    cost_to_enter,
    distance,
    neighbour,
    route,
)
from warodds.games.nations_at_war.rules.firefight.moving import (
    MOST_STEPS,
    Movers,
    can_pay,
    extended,
    has_room_for,
    is_closer_to_seen_enemy,
    movement_points,
)
from warodds.games.nations_at_war.rules.firefight.pieces import gun_against, hex_of
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.rules.terrain import terrain_dice
from warodds.rules import rule

WORST = -(10**9)
# What a hex is worth as the end of a move.
FOR_PROGRESS, FOR_SOFT_COVER, FOR_HARD_COVER, FOR_A_SHOT, FOR_BEING_SHOT_FIRST, FOR_INFANTRY_AT_HAND = 4, 3, 2, 6, 5, 8


class Aim(NamedTuple):
    """To come within `within` of `goal` and, where that `is_enemy`, to see it from no nearer than need be."""

    goal: int
    within: int
    is_enemy: bool
    hurries: bool


class Move(NamedTuple):
    """`cost` is in movement points, and `end` is a hex's number."""

    path: int
    steps: int
    cost: int
    end: int


@rule
def way_to_go(fight: Firefight, piece: Piece, aim: Aim, place: Hex) -> int:
    """0 where the aim is met. Any hex with a shot at an enemy goal is better than any without."""
    board = fight.board
    left = route(board, aim.goal, place.number, piece.hard)
    if not aim.is_enemy:
        return max(left - aim.within, 0)
    to_spare = aim.within - distance(board, aim.goal, place.number)
    return to_spare if to_spare >= 0 and sees(board, board.hexes[aim.goal], place) else left + aim.within


@rule
def cover_in(piece: Piece, place: Hex) -> int:
    dice = terrain_dice(place.terrain, piece.hard) + place.hill + place.wreck + 2 * place.improved
    return dice * (FOR_HARD_COVER if piece.hard else FOR_SOFT_COVER) + conceals(place, piece.hard)


@rule
def prospects(fight: Firefight, piece: Piece, quarry: Piece, place: Hex, may_fire: bool) -> int:
    """Arrive firing, or else out of the quarry's sight. Armour keeps out of the way of infantry."""
    if not terrain_allows_sight(fight.board, quarry.hex, place.number):
        return 0
    hexes, own_range = distance(fight.board, quarry.hex, place.number), gun_against(piece, quarry).range
    is_stalked = piece.hard and not quarry.hard and in_reach(hexes, quarry.ap.range)
    if may_fire and in_reach(hexes, own_range):
        return FOR_A_SHOT * (2 if hexes <= own_range else 1) - FOR_INFANTRY_AT_HAND * is_stalked
    return -FOR_BEING_SHOT_FIRST * (hexes <= gun_against(quarry, piece).range) - FOR_INFANTRY_AT_HAND * is_stalked


@rule
def ranked(merit: int, place: Hex, side: int) -> int:
    """So that no two hexes tie."""
    return merit * MOST_HEXES - place.rank[side]


@rule
def stepped(fight: Firefight, piece: Piece, move: Move, direction: int) -> Move:
    here = fight.board.hexes[move.end]
    there = neighbour(fight.board, here, direction)
    cost = move.cost + cost_to_enter(fight.board, here, there, piece.hard)
    return Move(extended(move.path, move.steps, direction), move.steps + 1, cost, there.number)


@rule
def onwards(fight: Firefight, piece: Piece, movers: Movers, goal: int, move: Move) -> Move:
    """The move with one more step along the best route that is open, or with no end if there is none."""
    board, best, most = fight.board, Move(0, 0, 0, NOWHERE), WORST
    left = route(board, goal, move.end, piece.hard)
    for direction in range(SIDES):
        there = neighbour(board, board.hexes[move.end], direction)
        then_left = route(board, goal, there.number, piece.hard)
        if then_left <= left and there.number != piece.hex and has_room_for(fight, there, movers):
            longer = stepped(fight, piece, move, direction)
            merit = ranked(conceals(there, piece.hard) - 2 * (longer.cost + then_left), there, piece.side)
            if merit > most:
                best, most = longer, merit
    return best


@rule
def best_move(fight: Firefight, piece: Piece, movers: Movers, aim: Aim, quarry: Piece) -> Move:
    """Only a move that makes progress will do, so that nobody dithers between two hexes."""
    board, points, firing_points = fight.board, movement_points(piece.move, False), movement_points(piece.move, True)
    best = so_far = Move(0, 0, 0, piece.hex)
    most, at_first = WORST, way_to_go(fight, piece, aim, hex_of(fight, piece))
    while at_first > 0 and so_far.end != NOWHERE and so_far.cost < points and so_far.steps < MOST_STEPS:
        for direction in range(SIDES):
            there = neighbour(board, board.hexes[so_far.end], direction)
            left = way_to_go(fight, piece, aim, there)
            if left < at_first and has_room_for(fight, there, movers):
                move = stepped(fight, piece, so_far, direction)
                merit = cover_in(piece, there) - FOR_PROGRESS * left * (2 if aim.hurries else 1)
                merit += 0 if aim.hurries else prospects(fight, piece, quarry, there, move.cost <= firing_points)
                if ranked(merit, there, piece.side) > most and can_pay(points, move.cost, move.steps):
                    best, most = move, ranked(merit, there, piece.side)
        so_far = onwards(fight, piece, movers, aim.goal, so_far)
    return best


@rule
def step_into_cover(fight: Firefight, piece: Piece, movers: Movers) -> Move:
    """What a disrupted unit does, if it is in the open."""
    best = here = Move(0, 0, 0, piece.hex)
    most = 0
    if cover_in(piece, hex_of(fight, piece)) == 0 and movement_points(piece.move, False) > 0:
        for direction in range(SIDES):
            there = neighbour(fight.board, hex_of(fight, piece), direction)
            merit = ranked(cover_in(piece, there), there, piece.side)
            if merit > most and has_room_for(fight, there, movers) and not is_closer_to_seen_enemy(fight, piece, there):
                best, most = stepped(fight, piece, here, direction), merit
    return best
