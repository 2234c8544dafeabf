"""Where counters may step, by the base rules. A path is its directions, each plus one, as digits in base 8."""

from typing import NamedTuple

from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import Hex, distance
from warodds.games.nations_at_war.rules.firefight.pieces import hex_of, pair_of, pick_up, put_down
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Group, Piece
from warodds.rules import Dice, rule

MOST_IN_A_HEX = 2
MOST_STEPS = 20
STEP_BITS = 3


class Movers(NamedTuple):
    """A counter, or two that move together. If they have an HQ, `shunned` is the friends that have another."""

    side: int
    units: int
    shunned: int


@rule
def movement_points(move: int, firing: bool) -> int:
    """What a counter may spend on moving, if it fires too or if it does not. Half for firing is assumed."""
    return move // 2 if firing else move


@rule
def can_pay(points: int, spent: int, steps: int) -> bool:
    """Assumed: a counter that can move at all can enter one hex."""
    return (spent <= points) | ((steps == 1) & (points > 0))


@rule
def movers_of(group: Group, units: int) -> Movers:
    return Movers(group.pieces[first_of(units)].side, units, group.with_hqs & ~units if group.with_hqs & units else 0)


@rule
def has_room_for(place: Hex, movers: Movers) -> bool:
    """A hex holds at most two units and one HQ, even in passing."""
    is_open = (not place.water) & ((place.units == 0) | (place.side == movers.side))
    return is_open & (size_of(place.units | movers.units) <= MOST_IN_A_HEX) & (place.units & movers.shunned == 0)


@rule
def is_closer_to_seen_enemy(fight: Firefight, piece: Piece, place: Hex) -> bool:
    """A disrupted unit may not take such a step."""
    enemies = fight.groups[1 - piece.side]
    units = enemies.standing
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        is_closer = distance(fight.board, enemy.hex, place.number) < distance(fight.board, enemy.hex, piece.hex)
        if is_closer and sees(fight.board, hex_of(fight, piece), hex_of(fight, enemy)):
            return True
    return False


@rule
def shift(dice: Dice, fight: Firefight, group: Group, units: int, place: Hex) -> None:
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        pick_up(fight, piece)
        put_down(dice, fight, piece, place)


@rule
def still_good(group: Group, units: int) -> int:
    first, second = pair_of(group, units)
    return units & ~(int(first.disrupted) << first.index) & ~(int(second.disrupted) << second.index)


@rule
def extended(path: int, steps: int, direction: int) -> int:
    """A path of so many steps, with one more."""
    return path | (direction + 1) << STEP_BITS * steps


@rule
def first_step(path: int) -> tuple[int, int]:
    """Its direction, and the rest of the path."""
    return (path & (1 << STEP_BITS) - 1) - 1, path >> STEP_BITS
