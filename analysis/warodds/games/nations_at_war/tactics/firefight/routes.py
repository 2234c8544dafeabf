"""Which way to go. A counter follows the best route, and stops in the best hex on it or beside it.

Hexes are weighed by arithmetic, and not by branches, since no processor can guess which of them will win.
"""

from typing import NamedTuple

from warodds.engine.lanes import lane
from warodds.games.nations_at_war.rules.attacks import in_reach
from warodds.games.nations_at_war.rules.firefight.board import (
    MOST_HEXES,
    NOWHERE,
    ROW,
    Board,
    Hex,
    distance,
    neighbour,
    route,
)
from warodds.games.nations_at_war.rules.firefight.moving import (
    MOST_STEPS,
    can_pay,
    cost_for,
    extended,
    is_closer_to_seen_enemy,
    points_of,
)
from warodds.games.nations_at_war.rules.firefight.pieces import (
    gun_against,
    has_room_for,
    hex_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import (
    Piece,
)
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.rules import rule

ANY_MERIT = 10_000
# What a hex is worth as the end of a move.
FOR_PROGRESS, FOR_SOFT_COVER, FOR_A_SHOT, FOR_BEING_SHOT_FIRST, FOR_INFANTRY_AT_HAND = 4, 3, 6, 5, 8


class Aim(NamedTuple):
    """To come within `within` of `goal` and, where that `is_enemy`, to see it from no nearer than need be."""

    goal: int
    within: int
    is_enemy: bool
    hurries: bool


class Ranges(NamedTuple):
    """The quarry's hex, the printed ranges between it and a counter, and the reach of infantry against that counter."""

    quarry: int
    own: int
    reply: int
    stalked_within: int


class Move(NamedTuple):
    """`cost` is in movement points, and `end` is a hex's number."""

    path: int
    steps: int
    cost: int
    end: int


@rule
def way_to_go(fight: Fight, piece: Piece, aim: Aim, place: Hex, is_in_sight: bool) -> int:
    """0 where the aim is met. Any hex with a shot at an enemy goal is better than any without."""
    left = way(fight.board, aim.goal, place.number, piece.hard)
    if not aim.is_enemy:
        return max(left - aim.within, 0)
    to_spare = aim.within - distance(fight.board, aim.goal, place.number)
    has_shot = (to_spare >= 0) & is_in_sight
    return has_shot * to_spare + (1 - has_shot) * (left + aim.within)


@rule
def cover_in(fight: Fight, piece: Piece, place: Hex) -> int:
    return (
        int(lane(fight.board.cover, ROW * piece.hard + place.number))
        + FOR_SOFT_COVER * fight.state.wrecks[place.number]
    )


@rule
def way(board: Board, goal: int, start: int, hard: bool) -> int:
    return route(board, goal, start, hard) if goal == board.count else route(board, start, goal, hard)


@rule
def ranges_between(piece: Piece, quarry: Piece) -> Ranges:
    stalked_within = 2 * quarry.face.ap.range if piece.hard and not quarry.hard else 0
    return Ranges(quarry.hex, gun_against(piece, quarry).range, gun_against(quarry, piece).range, stalked_within)


@rule
def prospects(fight: Fight, ranges: Ranges, place: Hex, may_fire: bool) -> int:
    """Arrive firing, or else out of the quarry's sight. Armour keeps out of the way of infantry."""
    hexes = distance(fight.board, ranges.quarry, place.number)
    shot = may_fire * (int(in_reach(hexes, ranges.own)) + int(hexes <= ranges.own))
    risk = FOR_BEING_SHOT_FIRST * ((shot == 0) & (hexes <= ranges.reply))
    risk += FOR_INFANTRY_AT_HAND * (hexes <= ranges.stalked_within)
    return terrain_allows_sight(fight.board, ranges.quarry, place.number) * (FOR_A_SHOT * shot - risk)


@rule
def bid(merit: int, place: Hex, side: int, direction: int, is_allowed: bool) -> int:
    """0 for a step that is not allowed. No two others tie, and the remainder by `SIDES` is the direction."""
    return is_allowed * (((ANY_MERIT + merit) * MOST_HEXES - place.rank[side]) * SIDES + direction)


@rule
def stepped(fight: Fight, piece: Piece, move: Move, direction: int) -> Move:
    here = fight.board.hexes[move.end]
    there = neighbour(fight.board, here, direction)
    cost = move.cost + cost_for(fight, piece, here, there)
    return Move(extended(move.path, move.steps, direction), move.steps + 1, cost, there.number)


@rule
def bid_to_go_on(fight: Fight, piece: Piece, goal: int, here: Hex, direction: int, has_room: bool) -> int:
    there = neighbour(fight.board, here, direction)
    left = way(fight.board, goal, there.number, piece.hard)
    is_onward = (left <= way(fight.board, goal, here.number, piece.hard)) & (there.number != piece.hex)
    merit = (cover_in(fight, piece, there) > 0) - 2 * (cost_for(fight, piece, here, there) + left)
    return bid(merit, there, piece.side, direction, has_room & is_onward)


@rule
def onwards(fight: Fight, piece: Piece, movers: int, goal: int, move: Move) -> Move:
    """The move with one more step along the best route that is open, or with no end if there is none."""
    here, best = fight.board.hexes[move.end], 0
    for direction in range(SIDES):
        has_room = has_room_for(fight, neighbour(fight.board, here, direction), piece.side, movers)
        best = max(best, bid_to_go_on(fight, piece, goal, here, direction, has_room))
    return stepped(fight, piece, move, best % SIDES) if best else Move(0, 0, 0, NOWHERE)


@rule
def best_move(fight: Fight, piece: Piece, movers: int, aim: Aim, quarry: Piece) -> Move:
    """Only a move that makes progress will do, so that nobody dithers between two hexes."""
    board, points, firing_points = fight.board, points_of(fight, piece, False), points_of(fight, piece, True)
    start, ranges, best, most = hex_of(fight, piece), ranges_between(piece, quarry), Move(0, 0, 0, piece.hex), 0
    at_first = way_to_go(fight, piece, aim, start, aim.is_enemy and sees(fight, start, board.hexes[aim.goal]))
    so_far = best
    while at_first > 0 and so_far.cost < points and so_far.steps < MOST_STEPS:
        here, to_stop, to_go_on = board.hexes[so_far.end], 0, 0
        for direction in range(SIDES):
            there, move = neighbour(board, here, direction), stepped(fight, piece, so_far, direction)
            has_room = has_room_for(fight, there, piece.side, movers)
            left = way_to_go(
                fight,
                piece,
                aim,
                there,
                terrain_allows_sight(board, aim.goal, move.end) & (fight.state.smoke[there.number] == 0),
            )
            merit = cover_in(fight, piece, there) - FOR_PROGRESS * left * (1 + aim.hurries)
            merit += (not aim.hurries) * prospects(fight, ranges, there, move.cost <= firing_points)
            may_stop = has_room & (left < at_first) & (move.end != piece.hex) & can_pay(points, move.cost, move.steps)
            to_stop = max(to_stop, bid(merit, there, piece.side, direction, may_stop))
            to_go_on = max(to_go_on, bid_to_go_on(fight, piece, aim.goal, here, direction, has_room))
        if to_stop // SIDES > most:
            best, most = stepped(fight, piece, so_far, to_stop % SIDES), to_stop // SIDES
        if to_go_on == 0:
            break
        so_far = stepped(fight, piece, so_far, to_go_on % SIDES)
    return best


@rule
def step_into_cover(fight: Fight, piece: Piece, movers: int) -> Move:
    """What a disrupted unit does, if it is in the open."""
    here, stay, best = hex_of(fight, piece), Move(0, 0, 0, piece.hex), 0
    for direction in range(SIDES if cover_in(fight, piece, here) == 0 and points_of(fight, piece, False) > 0 else 0):
        there = neighbour(fight.board, here, direction)
        offer = bid(
            cover_in(fight, piece, there), there, piece.side, direction, has_room_for(fight, there, piece.side, movers)
        )
        if (
            offer > best
            and cover_in(fight, piece, there) > 0
            and not is_closer_to_seen_enemy(fight, piece, here, there)
        ):
            best = offer
    return stepped(fight, piece, stay, best % SIDES) if best else stay
