"""Whether to assault or overrun, valued on the same scale as fire."""

from typing import NamedTuple

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.assault import assault_pools
from warodds.games.nations_at_war.rules.damage import hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.assaults import OVERRUN_COST, assault_on, can_storm
from warodds.games.nations_at_war.rules.firefight.board import (
    NOWHERE,
    Hex,
    distance,
    neighbour,
)
from warodds.games.nations_at_war.rules.firefight.moving import (
    MOST_STEPS,
    can_pay,
    cost_for,
    extended,
    points_of,
)
from warodds.games.nations_at_war.rules.firefight.pieces import (
    enemies_of,
    has_room_for,
    hex_of,
    hexes_between,
    pair_of,
    profile_of,
    strength_of,
)
from warodds.games.nations_at_war.rules.firefight.state import (
    Doctrine,
    Piece,
    Side,
)
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.routes import Move, cover_in, onwards, way
from warodds.games.nations_at_war.tactics.firefight.targets import sixths, worth_of_a_hit
from warodds.rules import D6, rule

GETS_THROUGH = 0.85
"""What each hex on the way leaves of an assault's worth, for the opportunity fire that it may draw."""
RECKLESS = 0.5
"""What `rush` makes of its own losses."""


class Attempt(NamedTuple):
    """With no `path`, there is none."""

    path: int
    gain: float


@rule
def harm(fight: Fight, group: Side, units: int, hits: int) -> float:
    """Of so many sixths of a hit."""
    first, second = pair_of(group, units)
    can_take = hits_to_eliminate(strength_of(first)) + hits_to_eliminate(strength_of(second))
    worth = (worth_of_a_hit(fight, first) + worth_of_a_hit(fight, second if second.sides > 0 else first)) / 2
    return worth * min(max(hits, 0), D6 * can_take)


@rule
def gain_of(fight: Fight, piece: Piece, units: int, place: Hex, overrun: bool) -> float:
    group = fight.state.sides[piece.side]
    assault = assault_on(fight, pair_of(group, units), place, overrun)
    ours, theirs = assault_pools(assault, True), assault_pools(assault, False)
    dealt = harm(
        fight,
        enemies_of(fight, piece),
        fight.state.stacks[place.number],
        sixths(ours[0]) + sixths(ours[1]) - D6 * place.improved,
    )
    taken = harm(fight, group, units, sixths(theirs[0]) + sixths(theirs[1]))
    return dealt - taken * (RECKLESS if profile_of(fight, piece).doctrine == Doctrine.RUSH else 1.0)


@rule
def way_out(fight: Fight, piece: Piece, movers: int, start: Hex, direction: int, points_left: int) -> int:
    """The direction in which an overrun could end: straight on, or else back."""
    place = neighbour(fight.board, start, direction)
    for onward in (direction, (direction + SIDES // 2) % SIDES):
        end = neighbour(fight.board, place, onward)
        if has_room_for(fight, end, piece.side, movers) and cost_for(fight, piece, place, end) <= points_left:
            return onward
    return NOWHERE


@rule
def attempt_on(fight: Fight, piece: Piece, movers: int, place: Hex, at_least: float) -> Attempt:
    """The way there is sought only if the attack could be worth more than `at_least`."""
    board, points, move = fight.board, points_of(fight, piece, False), Move(0, 0, 0, piece.hex)
    overruns, share = can_storm(fight, piece, place, True), 1.0
    gain = gain_of(fight, piece, movers, place, overruns)
    if gain * GETS_THROUGH ** (distance(board, place.number, piece.hex) - 1) <= at_least:
        return Attempt(0, 0.0)
    while distance(board, place.number, move.end) > 1:
        move, share = onwards(fight, piece, movers, place.number, move), share * GETS_THROUGH
        if move.end == NOWHERE or move.cost >= points or move.steps + 2 > MOST_STEPS:
            return Attempt(0, 0.0)
    start, direction = board.hexes[move.end], 0
    while direction < SIDES - 1 and start.neighbours[direction] != place.number:
        direction += 1
    cost = move.cost + cost_for(fight, piece, start, place)
    if not can_pay(points, cost, move.steps + 1):
        return Attempt(0, 0.0)
    end = way_out(fight, piece, movers, start, direction, points - cost - OVERRUN_COST) if overruns else NOWHERE
    if overruns and end == NOWHERE:
        gain = gain_of(fight, piece, movers, place, False)
    path = extended(move.path, move.steps, direction)
    return Attempt(path if end == NOWHERE else extended(path, move.steps + 1, end), share * gain)


@rule
def stays_put_rather_than(fight: Fight, piece: Piece, place: Hex) -> bool:
    """Defenders keep their cover, and nobody leaves the objective but for another part of it."""
    here = hex_of(fight, piece)
    if profile_of(fight, piece).doctrine == Doctrine.RUSH:
        return False
    if here.objective and fight.state.sides[piece.side].on_objective <= 2 and not place.objective:
        return distance(fight.board, here.number, place.number) > 1
    return fight.forces[piece.side].defends and cover_in(fight, piece, place) < cover_in(fight, piece, here)


@rule
def best_attempt(fight: Fight, piece: Piece, movers: int, at_least: float) -> Attempt:
    enemies, best, points = fight.state.sides[1 - piece.side], Attempt(0, at_least), points_of(fight, piece, False)
    units = enemies.standing if piece.face.assault.firepower > 0 else 0
    while units:
        enemy = enemies.pieces[first_of(units)]
        units = rest_of(units)
        if way(fight.board, enemy.hex, piece.hex, piece.hard) <= points or hexes_between(fight, piece, enemy) == 1:
            place = hex_of(fight, enemy)
            units &= ~fight.state.stacks[place.number]
            if can_storm(fight, piece, place, False) and not stays_put_rather_than(fight, piece, place):
                attempt = attempt_on(fight, piece, movers, place, best.gain)
                if attempt.gain > best.gain:
                    best = attempt
    return best
