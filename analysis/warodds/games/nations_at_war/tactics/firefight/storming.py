"""Whether to assault or overrun, valued on the same scale as fire."""

from warodds.engine.lanes import first_of, lane, rest_of, size_of
from warodds.games.nations_at_war.rules.assault import assault_pools
from warodds.games.nations_at_war.rules.damage import hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.assaults import assault_on, can_storm
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE, Hex, distance, route
from warodds.games.nations_at_war.rules.firefight.moving import MOST_STEPS, STEP_BITS, can_follow, extended, points_of
from warodds.games.nations_at_war.rules.firefight.pieces import (
    enemies_of,
    hex_of,
    hexes_between,
    pair_in,
    pair_of,
    side_of,
    strength_of,
)
from warodds.games.nations_at_war.rules.firefight.state import Piece
from warodds.games.nations_at_war.rules.hexes import SIDES, rotated
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.routes import Move, onwards, step_into
from warodds.games.nations_at_war.tactics.firefight.targets import cover_of, sixths, value_of, worth_of_a_hit
from warodds.games.nations_at_war.tactics.firefight.weights import Wishes
from warodds.rules import D6, rule

GETS_THROUGH = 0.6
"""What each hex on the way leaves of an assault's worth, for the opportunity fire that it may draw."""
FOR_THE_HEX = 0.97
"""How much it counts that the attackers may end in the enemy's hex."""


@rule
def harm(fight: Fight, pair: tuple[Piece, Piece], hits: int) -> float:
    """Of so many sixths of a hit."""
    first, second = pair
    can_take = hits_to_eliminate(strength_of(first)) + hits_to_eliminate(strength_of(second))
    worth = (worth_of_a_hit(fight, first) + worth_of_a_hit(fight, second if second.sides > 0 else first)) / 2
    return worth * min(max(hits / D6, 0.0), can_take)


@rule
def offer_of(fight: Fight, piece: Piece, movers: int, place: Hex, overrun: bool, wishes: Wishes) -> float:
    attackers, merits = pair_of(side_of(fight, piece), movers), fight.memory.merits
    assault = assault_on(fight, attackers, place, overrun)
    ours, theirs = assault_pools(assault, True), assault_pools(assault, False)
    dealt = harm(fight, pair_in(fight, place), sixths(ours[0]) + sixths(ours[1]) - D6 * place.improved)
    gain = dealt * wishes.assault - harm(fight, attackers, sixths(theirs[0]) + sixths(theirs[1])) * wishes.caution
    for _ in range(distance(fight.board, piece.hex, place.number) - 1):
        gain *= GETS_THROUGH
    gain /= size_of(movers) * value_of(fight, piece)
    return gain + lane(merits, piece.hex) + FOR_THE_HEX * (lane(merits, place.number) - lane(merits, piece.hex))


@rule
def path_into(fight: Fight, piece: Piece, movers: int, place: Hex, overrun: bool) -> int:
    """Or 0. An overrun goes straight on, or else back."""
    move = Move(0, 0, 0, piece.hex)
    while distance(fight.board, place.number, move.end) > 1:
        move = onwards(fight, piece, movers, place.number, move)
        if move.end == NOWHERE or move.cost >= points_of(fight, piece, False) or move.steps + 2 > MOST_STEPS:
            return 0
    inside = step_into(fight, piece, move, place.number)
    direction = (inside.path >> STEP_BITS * move.steps) - 1
    for onward in (direction, rotated(direction, SIDES // 2)):
        path = extended(inside.path, inside.steps, onward) if overrun else inside.path
        if can_follow(fight, piece, movers, path):
            return path
    return 0


@rule
def best_attempt(fight: Fight, piece: Piece, movers: int, wishes: Wishes, at_least: float, least_cover: float) -> int:
    """The path of the attack that offers most, if that is over `at_least`, or 0."""
    enemies, points, best = enemies_of(fight, piece), points_of(fight, piece, False), 0
    units, near = enemies.standing if points > 0 and not piece.disrupted else 0, 0
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        is_in_reach = route(fight.board, piece.hex, enemy.hex, piece.hard) * fight.board.move_cost <= points
        is_prey = (not (piece.hard & enemy.hard)) | enemy.disrupted
        near |= int((is_in_reach & is_prey) | (hexes_between(fight, piece, enemy) == 1)) << enemy.index
    while near:
        place = hex_of(fight, enemies.pieces[first_of(near)])
        near &= ~fight.state.stacks[place.number]
        for overrun in (False, True):
            if can_storm(fight, piece, place, overrun) and cover_of(fight, piece, place.number) >= least_cover:
                offered = offer_of(fight, piece, movers, place, overrun, wishes)
                path = path_into(fight, piece, movers, place, overrun) if offered > at_least else 0
                best, at_least = (path, offered) if path else (best, at_least)
    return best
