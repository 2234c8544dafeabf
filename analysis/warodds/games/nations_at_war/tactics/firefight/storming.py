"""Whether to assault or overrun, valued on the same scale as fire."""

from typing import NamedTuple

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.assault import assault_pools
from warodds.games.nations_at_war.rules.damage import hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.assaults import (
    OVERRUN_COST,
    assault_on,
    can_be_assaulted,
    can_be_overrun,
)
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE, Hex, cost_to_enter, distance, neighbour, route
from warodds.games.nations_at_war.rules.firefight.moving import (
    MOST_STEPS,
    Movers,
    can_pay,
    has_room_for,
    movement_points,
)
from warodds.games.nations_at_war.rules.firefight.pieces import hex_of, hexes_between, pair_of, strength_of
from warodds.games.nations_at_war.rules.firefight.state import Doctrine, Firefight, Group, Piece
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.tactics.firefight.routes import Move, cover_in, onwards
from warodds.games.nations_at_war.tactics.firefight.targets import sixths, worth_of_a_hit
from warodds.rules import D6, rule

GETS_THROUGH = 0.85
"""What each hex on the way leaves of an assault's worth, for the opportunity fire that it may draw."""
RECKLESS = 0.5
"""What `rush` makes of its own losses."""


class Attempt(NamedTuple):
    """`move` ends next to the enemy, who lies in `direction`. An overrun goes on to the hex `way_out`."""

    move: Move
    direction: int
    way_out: int
    gain: float


@rule
def no_attempt(gain: float) -> Attempt:
    return Attempt(Move(0, 0, 0, NOWHERE), 0, NOWHERE, gain)


@rule
def harm(fight: Firefight, group: Group, units: int, hits: int) -> float:
    """Of so many sixths of a hit."""
    first, second = pair_of(group, units)
    can_take = hits_to_eliminate(strength_of(first)) + hits_to_eliminate(strength_of(second))
    worth = (worth_of_a_hit(fight, first) + worth_of_a_hit(fight, second if second.sides > 0 else first)) / 2
    return worth * min(max(hits, 0), D6 * can_take)


@rule
def gain_of(fight: Firefight, piece: Piece, units: int, place: Hex, overrun: bool) -> float:
    group = fight.groups[piece.side]
    assault = assault_on(fight, group, units, place, overrun)
    ours, theirs = assault_pools(assault, True), assault_pools(assault, False)
    dealt = harm(fight, fight.groups[place.side], place.units, sixths(ours[0]) + sixths(ours[1]) - D6 * place.improved)
    taken = harm(fight, group, units, sixths(theirs[0]) + sixths(theirs[1]))
    return dealt - taken * (RECKLESS if piece.doctrine == Doctrine.RUSH else 1.0)


@rule
def way_out(fight: Firefight, piece: Piece, movers: Movers, start: Hex, direction: int, points_left: int) -> int:
    """Where an overrun could end: straight on, or else back where it came from."""
    board = fight.board
    place = neighbour(board, start, direction)
    for end in (neighbour(board, place, direction), start):
        if has_room_for(end, movers) and cost_to_enter(place, end, piece.hard) <= points_left:
            return end.number
    return NOWHERE


@rule
def attempt_on(fight: Firefight, piece: Piece, movers: Movers, place: Hex, at_least: float) -> Attempt:
    """The way there is sought only if the attack could be worth more than `at_least`."""
    board, points, move = fight.board, movement_points(piece.move, False), Move(0, 0, 0, piece.hex)
    overruns, share = piece.hard and can_be_overrun(fight, place), 1.0
    gain = gain_of(fight, piece, movers.units, place, overruns)
    if gain * GETS_THROUGH ** (distance(board, place.number, piece.hex) - 1) <= at_least:
        return no_attempt(0.0)
    while distance(board, place.number, move.end) > 1:
        move, share = onwards(fight, piece, movers, place.number, move), share * GETS_THROUGH
        if move.end == NOWHERE or move.cost >= points or move.steps == MOST_STEPS:
            return no_attempt(0.0)
    start, direction = board.hexes[move.end], 0
    while direction < SIDES - 1 and start.neighbours[direction] != place.number:
        direction += 1
    cost = move.cost + cost_to_enter(start, place, piece.hard)
    if not can_pay(points, cost, move.steps + 1):
        return no_attempt(0.0)
    end = way_out(fight, piece, movers, start, direction, points - cost - OVERRUN_COST) if overruns else NOWHERE
    if overruns and end == NOWHERE:
        gain = gain_of(fight, piece, movers.units, place, False)
    return Attempt(move, direction, end, share * gain)


@rule
def stays_put_rather_than(fight: Firefight, piece: Piece, place: Hex) -> bool:
    """Defenders keep their cover, and nobody leaves the objective but for another part of it."""
    here = hex_of(fight, piece)
    if piece.doctrine == Doctrine.RUSH:
        return False
    if here.objective and fight.groups[piece.side].on_objective <= 2 and not place.objective:
        return distance(fight.board, here.number, place.number) > 1
    return fight.groups[piece.side].defends and cover_in(piece, place) < cover_in(piece, here)


@rule
def best_attempt(fight: Firefight, piece: Piece, movers: Movers, at_least: float) -> Attempt:
    enemies, best, points = fight.groups[1 - piece.side], no_attempt(at_least), movement_points(piece.move, False)
    units = enemies.standing if piece.assault.firepower > 0 else 0
    while units:
        enemy = enemies.pieces[first_of(units)]
        units = rest_of(units)
        if route(fight.board, enemy.hex, piece.hex, piece.hard) <= points or hexes_between(fight, piece, enemy) == 1:
            place = hex_of(fight, enemy)
            units &= ~place.units
            if can_be_assaulted(fight, place) and not stays_put_rather_than(fight, piece, place):
                attempt = attempt_on(fight, piece, movers, place, best.gain)
                if attempt.gain > best.gain:
                    best = attempt
    return best
