"""A move, hex by hex, by the base rules. A path is its directions, each plus one, as digits in base 8."""

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.attacks import in_reach
from warodds.games.nations_at_war.rules.firefight.assaults import OVERRUN_COST, can_storm, storm
from warodds.games.nations_at_war.rules.firefight.board import Hex, cost_to_enter, distance, neighbour
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    enemies_of,
    has_room_for,
    hex_of,
    holds_enemy_of,
    pair_of,
    profile_of,
    shift,
    who,
)
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece, Side
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.rules import Dice, note, rule

MOST_STEPS = 20
STEP_BITS = 3


@rule
def extended(path: int, steps: int, direction: int) -> int:
    """A path of so many steps, with one more."""
    return path | (direction + 1) << STEP_BITS * steps


@rule
def first_step(path: int) -> tuple[int, int]:
    """Its direction, and the rest of the path."""
    return (path & (1 << STEP_BITS) - 1) - 1, path >> STEP_BITS


@rule
def movement_points(move: int, firing: bool) -> int:
    """What a counter may spend on moving, if it fires too or if it does not. Half for firing is assumed."""
    return move // 2 if firing else move


@rule
def points_of(fight: Firefight, piece: Piece, firing: bool) -> int:
    return movement_points(profile_of(fight, piece).move, firing)


@rule
def cost_for(fight: Firefight, piece: Piece, start: Hex, end: Hex) -> int:
    return cost_to_enter(start, end, piece.hard, fight.state.wrecks[end.number] > 0)


@rule
def can_pay(points: int, spent: int, steps: int) -> bool:
    """Assumed: a counter that can move at all can enter one hex."""
    return (spent <= points) | ((steps == 1) & (points > 0))


@rule
def is_closer_to_seen_enemy(fight: Firefight, piece: Piece, start: Hex, end: Hex) -> bool:
    """A disrupted unit may not take such a step."""
    enemies = enemies_of(fight, piece)
    units = enemies.standing
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        is_closer = distance(fight.board, enemy.hex, end.number) < distance(fight.board, enemy.hex, start.number)
        if is_closer and sees(fight, start, hex_of(fight, enemy)):
            return True
    return False


@rule
def can_follow(fight: Firefight, piece: Piece, movers: int, path: int) -> bool:
    """Whether one of the `movers` may. A path enters one enemy hex at most."""
    here, spent, steps, has_attacked = hex_of(fight, piece), 0, 0, False
    while path > 0:
        direction, path = first_step(path)
        if not 0 <= direction < SIDES:
            return False
        there = neighbour(fight.board, here, direction)
        if holds_enemy_of(fight, there, piece.side):
            if has_attacked or not can_storm(fight, piece, there, path > 0):
                return False
            spent, has_attacked = spent + OVERRUN_COST * (path > 0), True
        elif not has_room_for(fight, there, piece.side, movers):
            return False
        if piece.disrupted and is_closer_to_seen_enemy(fight, piece, here, there):
            return False
        here, spent, steps = there, spent + cost_for(fight, piece, here, there), steps + 1
    return steps > 0 and can_pay(points_of(fight, piece, False), spent, steps)


@rule
def good_among(side: Side, units: int) -> int:
    first, second = pair_of(side, units)
    return units & ~(int(first.disrupted) << first.index) & ~(int(second.disrupted) << second.index)


@rule
def watchers_of(fight: Firefight, side: Side, place: Hex) -> int:
    """Those who are offered opportunity fire. Whether one really has a shot is settled if it takes one."""
    units, watchers = side.standing & ~side.done, 0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        reaches = in_reach(
            distance(fight.board, place.number, piece.hex), max(piece.face.ap.range, piece.face.he.range)
        )
        is_able = terrain_allows_sight(fight.board, place.number, piece.hex) & (not piece.disrupted)
        watchers |= int(is_able & (reaches | (side.weapons != 0))) << piece.index
    return watchers


@rule
def tell_move(dice: Dice, fight: Firefight) -> None:
    """A narration names only the hexes in which something happens, and the last."""
    move = fight.state.activation
    if not move.is_told:
        first, second = pair_of(fight.state.sides[move.side], move.movers)
        label, move.is_told = hex_of(fight, first).label, True
        note(dice, "{:name} moves to hex {:04}.", (who(first), label), when=second.sides == 0)
        note(dice, "{:name} and {:name} move to hex {:04}.", (who(first), who(second), label), when=second.sides > 0)


@rule
def set_off(fight: Firefight, piece: Piece, partner: Piece, path: int) -> None:
    move, side = fight.state.activation, fight.state.sides[piece.side]
    move.movers = move.firers = (alone(piece) | alone(partner)) & side.standing
    move.hex, move.path, move.is_told, piece.spent, partner.spent = piece.hex, path, True, 0, 0
    side.done, move.waiting = side.done | move.movers, move.waiting & ~move.movers


@rule
def go_on(dice: Dice, fight: Firefight) -> None:
    """Until the path ends, or a hex may draw opportunity fire. Assumed: only good units move on after an overrun."""
    move = fight.state.activation
    side, move.watchers = fight.state.sides[move.side], 0
    while move.path and move.movers and not move.watchers:
        here, (direction, move.path) = fight.board.hexes[move.hex], first_step(move.path)
        there, units = neighbour(fight.board, here, direction), move.movers
        move.hex = there.number
        if holds_enemy_of(fight, there, move.side):
            tell_move(dice, fight)
            storm(dice, fight, move.side, units, there, direction, move.path > 0)
            move.movers, move.firers = good_among(side, units), 0
            continue
        shift(dice, fight, side, units, there)
        move.watchers, move.is_told = watchers_of(fight, fight.state.sides[1 - move.side], there), False
        while units:
            piece, units = side.pieces[first_of(units)], rest_of(units)
            piece.spent += cost_for(fight, piece, here, there)
            move.firers &= ~(int(piece.disrupted or piece.spent > points_of(fight, piece, True)) << piece.index)
        if not move.path:
            tell_move(dice, fight)
    move.firers &= move.movers
