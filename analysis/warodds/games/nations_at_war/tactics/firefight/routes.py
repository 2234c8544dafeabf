"""Which way to go to a hex."""

from typing import NamedTuple

from warodds.engine.lanes import first_of, lane, rest_of
from warodds.games.nations_at_war.rules.firefight.board import MOST_HEXES, NOWHERE, ROW, distance, neighbour, route
from warodds.games.nations_at_war.rules.firefight.moving import (
    MOST_STEPS,
    can_follow,
    can_pay,
    cost_for,
    extended,
    points_of,
)
from warodds.games.nations_at_war.rules.firefight.pieces import has_room_for
from warodds.games.nations_at_war.rules.firefight.state import Piece
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.targets import take_best_offer
from warodds.rules import rule

TRIES = 3
FOR_A_POINT = 1000
FOR_A_THREAT = 140.0


class Move(NamedTuple):
    """`cost` is in movement points, and `end` is a hex's number."""

    path: int
    steps: int
    cost: int
    end: int


@rule
def stepped(fight: Fight, piece: Piece, move: Move, direction: int) -> Move:
    here = fight.board.hexes[move.end]
    there = neighbour(fight.board, here, direction)
    cost = move.cost + cost_for(fight, piece, here, there)
    return Move(extended(move.path, move.steps, direction), move.steps + 1, cost, there.number)


@rule
def onwards(fight: Fight, piece: Piece, movers: int, goal: int, move: Move) -> Move:
    """With one more step along the best route that is open, and the safest such, or with no end if there is none."""
    board, here, best = fight.board, fight.board.hexes[move.end], 0
    to_go, nearer, no_further = route(board, move.end, goal, piece.hard), 0, 0
    for direction in range(SIDES):
        left = route(board, here.neighbours[direction], goal, piece.hard)
        nearer, no_further = nearer | int(left < to_go) << direction, no_further | int(left == to_go) << direction
    for directions in (nearer, no_further):
        while directions:
            direction, directions = first_of(directions), rest_of(directions)
            there = neighbour(board, here, direction)
            is_open = has_room_for(fight, there, piece.side, movers) & (there.number != piece.hex)
            cost = cost_for(fight, piece, here, there) + route(board, there.number, goal, piece.hard)
            threat = FOR_A_THREAT * lane(fight.memory.threats, ROW * piece.hard + there.number)
            merit = FOR_A_POINT * (FOR_A_POINT - cost) - min(int(threat), FOR_A_POINT - 1)
            best = max(best, is_open * ((merit * MOST_HEXES - there.rank[piece.side]) * 8 + direction))
        if best:
            return stepped(fight, piece, move, best % 8)
    return Move(0, 0, 0, NOWHERE)


@rule
def best_move(fight: Fight, piece: Piece, movers: int, at_least: float) -> tuple[int, float]:
    """The path to the hex that offers most, or 0, and that offer. If the way is barred, the next best hex is tried."""
    points = points_of(fight, piece, False)
    fallback, least = 0, at_least
    for _ in range(TRIES if points > 0 else 0):
        (goal, offered), move = take_best_offer(fight, fight.board.count, least), Move(0, 0, 0, piece.hex)
        while goal != NOWHERE and move.steps < MOST_STEPS:
            here, there = fight.board.hexes[move.end], fight.board.hexes[goal]
            is_beside = distance(fight.board, goal, move.end) == 1 and has_room_for(fight, there, piece.side, movers)
            if is_beside and can_pay(points, move.cost + cost_for(fight, piece, here, there), move.steps + 1):
                move = step_into(fight, piece, move, goal)
            else:
                move = onwards(fight, piece, movers, goal, move)
            if move.end == NOWHERE or not can_pay(points, move.cost, move.steps):
                break
            if piece.disrupted and not can_follow(fight, piece, movers, move.path):
                break
            if move.end == goal:
                return move.path, offered
            if lane(fight.memory.merits, move.end) > least:
                fallback, least = move.path, lane(fight.memory.merits, move.end)
    return fallback, least


@rule
def step_into(fight: Fight, piece: Piece, move: Move, goal: int) -> Move:
    """A hex that is next to the move's end."""
    direction = 0
    for each in range(SIDES):
        direction += each * (fight.board.hexes[move.end].neighbours[each] == goal)
    return stepped(fight, piece, move, direction)
