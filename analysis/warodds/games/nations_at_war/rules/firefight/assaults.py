"""An assault or overrun on the map, by the base rules: who may make one, and where everyone ends up."""

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.assault import Assault, Fighter, Party, exchange_blows, must_retreat
from warodds.games.nations_at_war.rules.firefight.board import Hex, holds_enemy_of, neighbour
from warodds.games.nations_at_war.rules.firefight.losses import eliminate, suffer
from warodds.games.nations_at_war.rules.firefight.moving import has_room_for, movers_of, shift
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    face_up,
    leadership_of,
    pair_in,
    pair_of,
    strength_of,
)
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Group, Piece
from warodds.games.nations_at_war.rules.hexes import SIDES, rotated
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.rules import Dice, note, passes, rule

OVERRUN_COST = 1


@rule
def fighter_of(piece: Piece) -> Fighter:
    return Fighter(strength_of(piece), face_up(piece, piece.assault), piece.augmented, piece.hard)


@rule
def party_of(fight: Firefight, group: Group, units: int) -> Party:
    first, second = pair_of(group, units)
    return Party(fighter_of(first), fighter_of(second), leadership_of(fight, first), first.has_hq)


@rule
def assault_on(fight: Firefight, group: Group, units: int, place: Hex, overrun: bool) -> Assault:
    a, b = party_of(fight, group, units), party_of(fight, fight.groups[place.side], place.units)
    return Assault(a, b, place.terrain, place.improved, overrun, fight.odd_hit, fight.hq_loss)


@rule
def can_be_assaulted(fight: Firefight, place: Hex) -> bool:
    """Counters whose roster gives no assault figures are left out of assaults, so that they are not helpless."""
    first, second = pair_in(fight, place)
    return first.assault.firepower + second.assault.firepower > 0


@rule
def can_be_overrun(fight: Firefight, place: Hex) -> bool:
    first, second = pair_in(fight, place)
    return place.terrain == Terrain.CLEAR and not first.hard and not (second.hard and second.sides > 0)


@rule
def fight_for_hex(dice: Dice, fight: Firefight, group: Group, units: int, place: Hex, overrun: bool) -> bool:
    """Whether the defenders must retreat. Assumed: an attacker's wreck lies in the hex that it came from."""
    (first, second), (host, other) = pair_of(group, units), pair_in(fight, place)
    note(dice, "{:name} assaults hex {:04}.", (first.who, place.label), when=not overrun)
    note(dice, "{:name} overruns hex {:04}.", (first.who, place.label), when=overrun)
    note(dice, "{:name} goes in with it.", (second.who,), when=second.sides > 0)
    assault = assault_on(fight, group, units, place, overrun)
    on_a, on_b = exchange_blows(dice, assault)
    suffer(dice, fight, first, second, on_a)
    suffer(dice, fight, host, other, on_b)
    return must_retreat(assault, on_a[0], on_b[0])


@rule
def can_retreat_to(fight: Firefight, piece: Piece, place: Hex) -> bool:
    """The attackers are still in the hex that they came from, which is next to none of the three."""
    if not has_room_for(place, movers_of(fight.groups[piece.side], alone(piece))):
        return False
    beside_enemy = False
    for direction in range(SIDES):
        beside_enemy |= holds_enemy_of(neighbour(fight.board, place, direction), piece.side)
    return not beside_enemy


@rule
def retreat(dice: Dice, fight: Firefight, place: Hex, direction: int) -> None:
    """Assumed: each unit goes straight back if it can, and otherwise to either side at random."""
    group, units = fight.groups[place.side], place.units
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        end = neighbour(fight.board, place, direction)
        if not can_retreat_to(fight, piece, end):
            left = neighbour(fight.board, place, rotated(direction, -1))
            right = neighbour(fight.board, place, rotated(direction, 1))
            may_go_left, may_go_right = can_retreat_to(fight, piece, left), can_retreat_to(fight, piece, right)
            prefers_right = passes(dice, "retreats to the right", 2, 2, when=may_go_left and may_go_right)
            end = left if may_go_left and not prefers_right else right
        if can_retreat_to(fight, piece, end):
            note(dice, "{:name} retreats to hex {:04}.", (piece.who, end.label))
            shift(dice, fight, group, alone(piece), end)
        else:
            note(dice, "{:name} has nowhere to retreat to.", (piece.who,))
            eliminate(dice, fight, piece)


@rule
def settle_assault(
    dice: Dice, fight: Firefight, group: Group, units: int, place: Hex, direction: int, won: bool
) -> None:
    """Assumed: the attackers take an emptied hex, and otherwise stay where they were."""
    if won:
        retreat(dice, fight, place, direction)
    if place.units == 0 and units & group.standing:
        note(dice, "The attackers take the hex.")
        shift(dice, fight, group, units & group.standing, place)
