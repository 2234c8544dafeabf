"""Where to call barrages and smoke, what to bomb, and who fires flak."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, first_of, lanes, lesser, put_lanes, rest_of, where
from warodds.games.nations_at_war.rules.firefight.board import DISTANCE, NOWHERE, OBSTRUCTION, ROW, Hex, row_of
from warodds.games.nations_at_war.rules.firefight.choices import Order
from warodds.games.nations_at_war.rules.firefight.pieces import enemies_of, hex_of, holds_enemy_of, pair_in
from warodds.games.nations_at_war.rules.firefight.sight import BLOCKED, sees
from warodds.games.nations_at_war.rules.firefight.state import Action, Piece
from warodds.games.nations_at_war.rules.firefight.support import flak_from, gunners_over, is_screened
from warodds.games.nations_at_war.rules.terrain import terrain_dice
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.routes import TRIES
from warodds.games.nations_at_war.tactics.firefight.targets import (
    BARRED,
    best_shot,
    fire_at,
    sixths,
    take_best_offer,
    value_of,
    worth_of_a_hit,
)
from warodds.rules import rule

FOR_EACH_DIE = 0.85
"""Roughly what a defence die leaves of a barrage or an air strike."""
SECOND_UNIT = 0.43
UNDER_FLAK = 0.9
BESIDE_FRIENDS = 0.8
OWN_LOSSES = 4
"""What a friend under a barrage counts as, beside an enemy. It falls with each turn, to 1."""
# A mission must promise so much of the best enemy's value. That falls to nothing well before the fight can end.
WORTH_A_BARRAGE = 0.25
WORTH_SMOKE = 0.24
SOON_OVER = 1.8
OWN_FIRE = 12
"""What a friend's lost shot counts as, beside an enemy's. Smoke lasts, and lets the enemy come up unseen."""
TIE = 1e-9


@rule
def worth_striking(fight: Fight, place: Hex) -> float:
    first, second = pair_in(fight, place)
    worth = worth_of_a_hit(fight, first)
    if second.sides > 0:
        worth = max(worth, worth_of_a_hit(fight, second)) * (1 + SECOND_UNIT)
    for _ in range(terrain_dice(place.terrain, False) + fight.state.wrecks[place.number] + 2 * place.improved):
        worth *= FOR_EACH_DIE
    return worth


@rule
def fire_to_blind(fight: Fight, spotter: Piece, piece: Piece) -> tuple[int, float]:
    """The hex of that unit's best target, and what it is worth to the spotter's side to stop its fire."""
    shot = best_shot(fight, piece, 0 if piece.disrupted else enemies_of(fight, piece).standing, False, 0.0)
    if shot.piece == NOBODY:
        return piece.hex, 0.0
    times = -OWN_FIRE if piece.side == spotter.side else 1.0
    return enemies_of(fight, piece).pieces[shot.piece].hex, times * shot.promise


@rule
def hex_for_mission(fight: Fight, spotter: Piece, is_smoke: bool, at_least: float) -> int:
    """The best that it sees, if that is worth so much. Smoke stops fire if it covers either end."""
    board, merits, sight = fight.board, fight.memory.merits, row_of(fight.board, OBSTRUCTION, spotter.hex)
    for first in range(0, board.count, WIDE):
        is_seen = (lanes(board.pairs, sight + first) < BLOCKED) & (lanes(fight.state.smoke, first) <= 0)
        put_lanes(merits, first, where(is_seen, lanes(board.bias, ROW * spotter.side + first), BARRED))
    for side in fight.state.sides:
        units = side.standing
        while units:
            piece, units = side.pieces[first_of(units)], rest_of(units)
            if is_smoke:
                end, worth = fire_to_blind(fight, spotter, piece)
            else:
                end, worth = piece.hex, worth_striking(fight, hex_of(fight, piece)) / side.crowd[piece.hex]
                worth *= -max(OWN_LOSSES - fight.state.turn / 2, 1.0) if piece.side == spotter.side else 1.0
            one, other = row_of(board, DISTANCE, piece.hex), row_of(board, DISTANCE, end)
            for first in range(0, board.count if worth else 0, WIDE):
                covers = lesser(lanes(board.pairs, one + first), lanes(board.pairs, other + first)) <= 1
                put_lanes(merits, first, lanes(merits, first) + where(covers, worth, 0.0))
    for first in range(0, board.count, WIDE):
        put_lanes(fight.memory.offers, first, lanes(merits, first))
    for _ in range(TRIES):
        aimed_at = take_best_offer(fight, board.count, at_least)[0]
        if aimed_at == NOWHERE or sees(fight, hex_of(fight, spotter), board.hexes[aimed_at]):
            return aimed_at
    return NOWHERE


@rule
def call_for(fight: Fight, thrift: float) -> Order:
    """Barrages come first, since smoke would hide their targets. Smoke is for the weaker side, or the holder."""
    state, victory, spotters = fight.state, fight.state.victory, fight.state.able
    side, enemies = state.sides[state.side], state.sides[1 - state.side]
    gone = max(state.turn / victory.turn_limit, victory.held_for / victory.hold_turns)
    least = thrift * max(1 - SOON_OVER * gone, 0.01) * value_of(fight, enemies.pieces[first_of(enemies.standing)])
    needs_smoke = side.strength < enemies.strength or victory.holder == state.side
    while spotters:
        spotter, spotters = side.pieces[first_of(spotters)], rest_of(spotters)
        for missions, is_smoke in ((side.barrages, False), (side.smoke * needs_smoke, True)):
            wanted = least * (WORTH_SMOKE if is_smoke else WORTH_A_BARRAGE)
            aimed_at = hex_for_mission(fight, spotter, is_smoke, wanted) if missions else NOWHERE
            if aimed_at != NOWHERE:
                return Order(Action.CALL, spotter.index, first_of(missions), aimed_at)
    return fire_at(side.pieces[first_of(state.able)], NOBODY)


@rule
def best_gunner(fight: Fight) -> int:
    side, guns, chosen, most = fight.state.sides[fight.state.side], fight.state.able, NOBODY, -1
    while guns:
        gun, guns = side.pieces[first_of(guns)], rest_of(guns)
        if sixths(flak_from(fight, gun).gun) > most:
            chosen, most = gun.index, sixths(flak_from(fight, gun).gun)
    return chosen


@rule
def hex_to_bomb(fight: Fight) -> int:
    own, enemies, chosen, most = fight.state.sides[fight.state.side], fight.state.sides[1 - fight.state.side], 0, -1.0
    units = enemies.standing
    while units:
        place = hex_of(fight, enemies.pieces[first_of(units)])
        units &= ~fight.state.stacks[place.number]
        worth = worth_striking(fight, place) * (UNDER_FLAK if gunners_over(fight, enemies, place.number) else 1.0)
        is_beside_friends = False
        for number in place.neighbours:
            is_beside_friends |= own.crowd[number] > 0
        worth *= 0.0 if is_screened(fight, place.number) else BESIDE_FRIENDS if is_beside_friends else 1.0
        if worth > most:
            chosen, most = place.number, worth
    return chosen


@rule
def hex_for_stray(fight: Fight) -> int:
    """The defender's choice: the best of the attacker's hexes, or else an empty one, or else the least of its own."""
    side, chosen, most = fight.state.side, NOWHERE, 0.0
    for number in fight.board.hexes[fight.state.sortie.hex].neighbours:
        place = fight.board.hexes[number]
        worth = worth_striking(fight, place) if fight.state.stacks[number] else 0.0
        worth = (worth if holds_enemy_of(fight, place, side) else -worth) - TIE * place.rank[side]
        if number != fight.board.count and (chosen == NOWHERE or worth > most):
            chosen, most = number, worth
    return chosen
