"""An assault or overrun on the map, by the base rules: who may make one, and where everyone ends up."""

from warodds.battles.happenings import Happening
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.signals import signal
from warodds.games.nations_at_war.rules.assault import Assault, Fighter, Party, exchange_blows, must_retreat
from warodds.games.nations_at_war.rules.damage import Strength
from warodds.games.nations_at_war.rules.firefight.board import Hex, neighbour
from warodds.games.nations_at_war.rules.firefight.losses import become, suffer
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    has_room_for,
    holds_enemy_of,
    leadership_of,
    pair_in,
    pair_of,
    printed,
    profile_of,
    shift,
    strength_of,
    who,
)
from warodds.games.nations_at_war.rules.firefight.state import NO_HQ, Firefight, Means, Piece
from warodds.games.nations_at_war.rules.hexes import SIDES, rotated
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.rules import Dice, note, passes, rule

OVERRUN_COST = 1


@rule
def fighter_of(fight: Firefight, piece: Piece) -> Fighter:
    return Fighter(strength_of(piece), printed(piece.face.assault), profile_of(fight, piece).augmented, piece.hard)


@rule
def party_of(fight: Firefight, pair: tuple[Piece, Piece]) -> Party:
    first, second = pair
    return Party(fighter_of(fight, first), fighter_of(fight, second), leadership_of(fight, first), first.hq != NO_HQ)


@rule
def assault_on(fight: Firefight, attackers: tuple[Piece, Piece], place: Hex, overrun: bool) -> Assault:
    a, b = party_of(fight, attackers), party_of(fight, pair_in(fight, place))
    return Assault(a, b, place.terrain, place.improved, overrun, fight.odd_hit, fight.hq_loss)


@rule
def can_storm(fight: Firefight, piece: Piece, place: Hex, overrun: bool) -> bool:
    """Counters whose roster gives no assault figures are left out of assaults, so that they are not helpless."""
    first, second = pair_in(fight, place)
    have_dice = piece.face.assault.firepower > 0 and first.face.assault.firepower + second.face.assault.firepower > 0
    is_soft = not first.hard and not (second.hard and second.sides > 0)
    may_overrun = piece.hard and is_soft and place.terrain == Terrain.CLEAR
    return have_dice and not piece.disrupted and (may_overrun or not overrun)


@rule
def storm(dice: Dice, fight: Firefight, side: int, units: int, place: Hex, direction: int, overrun: bool) -> None:
    """Assumed: assaulting units take an emptied hex. Otherwise attackers stay where they were, as do their wrecks."""
    own = fight.state.sides[side]
    (first, second), (host, other) = pair_of(own, units), pair_in(fight, place)
    note(dice, "{:name} overruns hex {:04}." if overrun else "{:name} assaults hex {:04}.", (who(first), place.label))
    note(dice, "{:name} goes in with it.", (who(second),), when=second.sides > 0)
    assault = assault_on(fight, (first, second), place, overrun)
    on_a, on_b = exchange_blows(dice, assault)
    has_partner = second.sides > 0
    tell_blows(dice, host, other, other.sides > 0)
    suffer(dice, fight, first, second, on_a)
    tell_blows(dice, first, second, has_partner)
    suffer(dice, fight, host, other, on_b)
    beaten = fight.state.stacks[place.number] if must_retreat(assault, on_a[0], on_b[0]) else 0
    while beaten:
        retreat(dice, fight, fight.state.sides[1 - side].pieces[first_of(beaten)], place, direction)
        beaten = rest_of(beaten)
    if not overrun and fight.state.stacks[place.number] == 0 and units & own.standing:
        note(dice, "The attackers take the hex.")
        shift(dice, fight, own, units & own.standing, place)


@rule
def tell_blows(dice: Dice, first: Piece, second: Piece, are_two: bool) -> None:
    signal(dice, Happening.ATTACKS, who(first), Means.ASSAULT, 0)
    if are_two:
        signal(dice, Happening.ATTACKS, who(second), Means.ASSAULT, 1)


@rule
def can_retreat_to(fight: Firefight, piece: Piece, place: Hex) -> bool:
    """The attackers are still in the hex that they came from, which is next to none of the three."""
    may = has_room_for(fight, place, piece.side, alone(piece))
    for direction in range(SIDES):
        may &= not holds_enemy_of(fight, neighbour(fight.board, place, direction), piece.side)
    return may


@rule
def retreat(dice: Dice, fight: Firefight, piece: Piece, place: Hex, direction: int) -> None:
    """Assumed: it goes straight back if it can, and otherwise to either side at random."""
    end = neighbour(fight.board, place, direction)
    if not can_retreat_to(fight, piece, end):
        left = neighbour(fight.board, place, rotated(direction, -1))
        right = neighbour(fight.board, place, rotated(direction, 1))
        may_go_left, may_go_right = can_retreat_to(fight, piece, left), can_retreat_to(fight, piece, right)
        prefers_right = passes(dice, "retreats to the right", 2, 2, when=may_go_left and may_go_right)
        end = left if may_go_left and not prefers_right else right
    if can_retreat_to(fight, piece, end):
        note(dice, "{:name} retreats to hex {:04}.", (who(piece), end.label))
        shift(dice, fight, fight.state.sides[piece.side], alone(piece), end)
    else:
        note(dice, "{:name} has nowhere to retreat to.", (who(piece),))
        become(dice, fight, piece, Strength(0, True))
