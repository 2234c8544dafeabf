"""Setting the sides up. How counters are dealt into formations, and where they start, is assumed."""

from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.chits import refill
from warodds.games.nations_at_war.rules.firefight.command import place_hq, place_sub_hqs
from warodds.games.nations_at_war.rules.firefight.pieces import (
    MOST_IN_A_HEX,
    alone,
    clear_map,
    may_take_a_weapon,
    put_down,
    refresh,
    take_weapon,
    who,
)
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, FULL_HQ, Decision, Firefight, Force, Kind, Side
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons
from warodds.rules import Dice, note, rule


@rule
def deploy(dice: Dice, fight: Firefight) -> None:
    note(dice, "Deployment:")
    state, move = fight.state, fight.state.activation
    state.turn, state.drawn, state.is_over, state.victory = 0, 0, False, fight.victory
    state.victory.holder, state.victory.held_for, state.sortie.awaits, state.sortie.hex = NOBODY, 0, Decision.NONE, 0
    move.side, move.spotters, move.waiting, move.movers, move.watchers, move.firers = A, 0, 0, 0, 0, 0
    refill(state.draw, 0, 0)
    clear_map(fight)
    for number in (A, B):
        muster(fight, number)
        deal_formations(fight.forces[number], state.sides[number])
        take_up_positions(dice, fight, fight.forces[number], state.sides[number])
        place_sub_hqs(dice, fight, state.sides[number])


@rule
def muster(fight: Firefight, number: int) -> None:
    side = fight.state.sides[number]
    side.standing, side.done, side.out_of_command, side.with_hqs, side.recon, side.flak = 0, 0, 0, 0, 0, 0
    side.aircraft, side.air_due, side.barrages, side.smoke, side.weapons, side.sub_hqs = 0, 0, 0, 0, 0, 0
    side.undrawn, side.missed, side.with_hard_hqs, side.full_strength = 0, 0, 0, 0
    side.kept, side.on_objective, side.infantry_lost, side.weapons_forfeit = 0, 0, 0, 0
    refresh(fight, number, ABSENT)
    for index in range(fight.forces[number].count):
        piece, profile = refresh(fight, number, index), fight.forces[number].profiles[index]
        if piece.sides > 0:
            side.standing, side.full_strength = side.standing | alone(piece), side.full_strength + 2 * profile.worth
            side.recon |= int(profile.recon) << index
            side.flak |= int(piece.is_aa) << index
        elif profile.kind == Kind.AIRCRAFT:
            side.aircraft |= alone(piece)
        elif profile.kind == Kind.SUPPORT_WEAPON:
            side.weapons |= alone(piece)
        elif profile.kind == Kind.SUB_HQ:
            side.sub_hqs |= alone(piece)
        elif piece.face.he.firepower > 0:
            side.barrages |= alone(piece)
        else:
            side.smoke |= alone(piece)
    side.strength = side.full_strength


@rule
def deal_formations(force: Force, side: Side) -> None:
    """As few as will do, and as equal. They take the counters in order, which keeps like ones together."""
    side.formation_count, units = -(-size_of(side.standing) // force.formation_size), side.standing
    for formation in range(side.formation_count):
        side.formations[formation] = 0
    for dealt in range(size_of(units)):
        piece, units = side.pieces[first_of(units)], rest_of(units)
        piece.formation = dealt * side.formation_count // size_of(side.standing)
        side.formations[piece.formation] |= alone(piece)


@rule
def is_mostly_hard(force: Force, side: Side, units: int) -> bool:
    """By worth. An HQ is of that kind, since it can only ever join units of its own."""
    balance = 0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        balance += force.profiles[piece.index].worth * (1 if piece.hard else -1)
    return balance > 0


@rule
def take_up_positions(dice: Dice, fight: Firefight, force: Force, side: Side) -> None:
    """Two to a hex. Each formation begins a new hex if there is room, so that its HQ has one of its own."""
    slot, spare = 0, MOST_IN_A_HEX * force.start_count - size_of(side.standing)
    for formation in range(side.formation_count):
        if slot % MOST_IN_A_HEX and spare > 0:
            slot, spare = slot + 1, spare - 1
        units = side.formations[formation]
        side.with_hard_hqs |= int(is_mostly_hard(force, side, units)) << formation
        while units:
            piece, units = side.pieces[first_of(units)], rest_of(units)
            place, slot = fight.board.hexes[force.starts[slot // MOST_IN_A_HEX]], slot + 1
            put_down(dice, fight, piece, place)
            note(dice, "{:name}, of formation {}, is in hex {:04}.", (who(piece), formation + 1, place.label))
            if side.weapons and may_take_a_weapon(piece) and fight.support_weapons == SupportWeapons.ASSIGNED:
                take_weapon(dice, fight, piece, first_of(side.weapons))
        if force.has_hqs:
            place_hq(dice, fight, side, formation, FULL_HQ)
