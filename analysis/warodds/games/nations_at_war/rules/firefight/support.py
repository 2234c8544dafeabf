"""Barrages, smoke and air strikes on the map, from the Polish account."""

from warodds.battles.happenings import Happening
from warodds.battles.trail import Mark
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.signals import signal
from warodds.games.nations_at_war.rules.aircraft import (
    Accuracy,
    AirInSmoke,
    Flak,
    FlakFate,
    SortieFate,
    air_defence,
    bomb_hex,
    fate_of_aircraft,
    flak_at,
    presses_attack,
    run_in,
)
from warodds.games.nations_at_war.rules.artillery import (
    CALLS_FOR_A_SPOTTER,
    SMOKE_PHASES,
    barrage_defence,
    mission_arrives,
    strike_hex,
)
from warodds.games.nations_at_war.rules.attacks import Attack, band_at, in_reach
from warodds.games.nations_at_war.rules.damage import Damage
from warodds.games.nations_at_war.rules.firefight.board import COVERED, Hex, distance, within_one
from warodds.games.nations_at_war.rules.firefight.losses import suffer
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    is_concealed,
    leave_mark,
    pair_in,
    printed,
    profile_of,
    side_of,
    stack_in,
    who,
)
from warodds.games.nations_at_war.rules.firefight.sight import clutter_at, is_cluttered, list_as_clutter
from warodds.games.nations_at_war.rules.firefight.state import NO_HQ, Decision, Firefight, Means, Piece, Side
from warodds.rules import Dice, note, rule


@rule
def calls_allowed(side: Side, piece: Piece) -> int:
    """An HQ or sub-HQ may call two missions, and so may a good recon unit."""
    scouts = side.recon & alone(piece) != 0 and not piece.disrupted
    return CALLS_FOR_A_SPOTTER * (int(piece.hq != NO_HQ) + int(scouts))


@rule
def find_spotters(side: Side, units: int) -> int:
    """Of the units that are in command."""
    units, spotters = units & (side.with_hqs | side.recon) if side.barrages | side.smoke else 0, 0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        piece.calls = calls_allowed(side, piece)
        spotters |= int(piece.calls > 0) << piece.index
    return spotters


@rule
def still_spotting(side: Side, units: int) -> int:
    """Those with a call left. Their own barrage may have disrupted them, or cost them their HQ."""
    units, spotters = units if side.barrages | side.smoke else 0, 0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        spotters |= int(piece.calls > 0 and calls_allowed(side, piece) > 0) << piece.index
    return spotters


@rule
def call_mission(dice: Dice, fight: Firefight, spotter: Piece, mission: Piece, aimed_at: Hex) -> None:
    """One call covers seven hexes. That a failed call spends its mission is assumed."""
    state, side, is_smoke = fight.state, side_of(fight, spotter), mission.face.he.firepower == 0
    side.barrages, side.smoke = side.barrages & ~alone(mission), side.smoke & ~alone(mission)
    note(dice, "{:name} calls {:name} on hex {:04}.", (who(spotter), who(mission), aimed_at.label))
    if mission_arrives(dice):
        signal(dice, Happening.ATTACKS, who(mission), Means.HE, 0)
        leave_mark(dice, Mark.SMOKE if is_smoke else Mark.BARRAGE, who(mission), aimed_at)
        for which in range(COVERED):
            place = within_one(fight.board, aimed_at, which)
            if is_smoke and place.number != fight.board.count:
                if not is_cluttered(state, place):
                    list_as_clutter(state, place)
                state.smoke[place.number], state.has_smoke = SMOKE_PHASES, True
            elif not is_smoke and state.stacks[place.number]:
                shell(dice, fight, printed(mission.face.he), place)


@rule
def age_smoke(fight: Firefight) -> None:
    state = fight.state
    count, state.clutter_count, state.has_smoke = state.clutter_count, 0, False
    for index in range(count):
        place = clutter_at(fight, index)
        state.smoke[place.number] = max(state.smoke[place.number] - 1, 0)
        state.has_smoke |= state.smoke[place.number] > 0
        if is_cluttered(state, place):
            list_as_clutter(state, place)


@rule
def shell(dice: Dice, fight: Firefight, attack: Attack, place: Hex) -> Damage:
    first, second = pair_in(fight, place)
    note(dice, "It falls on {:name}.", (who(first),), when=second.sides == 0)
    note(dice, "It falls on {:name} and {:name}.", (who(first), who(second)), when=second.sides > 0)
    holds_hard_unit = first.hard or (second.hard and second.sides > 0)
    extra_dice = place.defence_dice + fight.state.wrecks[place.number]
    defence = barrage_defence(place.terrain, extra_dice, holds_hard_unit, place.improved)
    strike = strike_hex(dice, attack, defence, stack_in(fight, place), True)
    suffer(dice, fight, first, second, strike)
    return strike[0]


@rule
def bomb(dice: Dice, fight: Firefight, attack: Attack, accuracy: Accuracy, place: Hex, concealed: bool) -> Damage:
    first, second = pair_in(fight, place)
    note(dice, "It strikes {:name}.", (who(first),), when=second.sides == 0)
    note(dice, "It strikes {:name} and {:name}.", (who(first), who(second)), when=second.sides > 0)
    extra_dice = place.defence_dice + fight.state.wrecks[place.number]
    defence = air_defence(place.terrain, extra_dice, concealed, place.improved)
    strike = bomb_hex(dice, attack, accuracy, defence, stack_in(fight, place), True)
    suffer(dice, fight, first, second, strike)
    return strike[0]


@rule
def is_screened(fight: Firefight, number: int) -> bool:
    """Whether smoke keeps aircraft from attacking that hex, and flak from firing out of it."""
    return fight.air_in_smoke == AirInSmoke.BLOCKED and fight.state.smoke[number] > 0


@rule
def aircraft_in_flight(fight: Firefight) -> Piece:
    return fight.state.sides[fight.state.activation.side].pieces[fight.state.sortie.aircraft]


@rule
def gunners_over(fight: Firefight, side: Side, aimed_at: int) -> int:
    """The AA units that may fire at an aircraft over that hex."""
    guns, gunners = side.flak & side.standing & ~side.done, 0
    while guns:
        gun, guns = side.pieces[first_of(guns)], rest_of(guns)
        is_able = not (gun.disrupted or is_screened(fight, gun.hex))
        gunners |= int(is_able and in_reach(distance(fight.board, gun.hex, aimed_at), gun.face.ap.range)) << gun.index
    return gunners


@rule
def flak_from(fight: Firefight, gun: Piece) -> Flak:
    """Assumed: its distance to the hex first chosen gives the band."""
    band = band_at(distance(fight.board, gun.hex, fight.state.sortie.hex), gun.face.ap.range)
    aircraft = profile_of(fight, aircraft_in_flight(fight))
    return flak_at(printed(gun.face.ap), band, aircraft.armour, aircraft.save)


@rule
def make_for(dice: Dice, fight: Firefight, aimed_at: Hex) -> bool:
    """Whether the sortie goes on. Assumed: an aircraft that smoke foils returns to the cup."""
    sortie, aircraft = fight.state.sortie, aircraft_in_flight(fight)
    note(dice, "It is {:name}, which makes for hex {:04}.", (who(aircraft), aimed_at.label))
    sortie.hex, is_foiled = aimed_at.number, is_screened(fight, aimed_at.number)
    sortie.gunners = 0 if is_foiled else gunners_over(fight, fight.state.sides[1 - aircraft.side], sortie.hex)
    sortie.awaits = Decision.FLAK if sortie.gunners else Decision.NONE
    note(dice, "Smoke hides that hex, so it turns back.", when=is_foiled)
    return not is_foiled


@rule
def fly_in(dice: Dice, fight: Firefight, gun: Piece) -> None:
    """Through the flak of that AA unit, or of the blank counter. The defender is asked where a stray attack falls."""
    sortie = fight.state.sortie
    note(dice, "{:name} fires at it.", (who(gun),), when=gun.sides > 0)
    side_of(fight, gun).done |= alone(gun)
    sortie.after_flak, _, sortie.accuracy = run_in(dice, flak_from(fight, gun), fight.damaged_aircraft)
    if gun.sides > 0:
        signal(dice, Happening.ATTACKS, who(gun), Means.FLAK, 0)
    if sortie.after_flak == FlakFate.SHOT_DOWN:
        signal(dice, Happening.HURT, who(aircraft_in_flight(fight)), 1, 0)
        signal(dice, Happening.LOST, who(aircraft_in_flight(fight)), 0, 0)
    sortie.awaits = Decision.STRAY
    if sortie.accuracy != Accuracy.STRAYS:
        end_sortie(dice, fight, fight.board.hexes[sortie.hex])


@rule
def end_sortie(dice: Dice, fight: Firefight, place: Hex) -> None:
    """Assumed: a hex is concealed only if all of its units are."""
    sortie, aircraft, hits = fight.state.sortie, aircraft_in_flight(fight), 0
    attacked, sortie.awaits = presses_attack(sortie.after_flak, fight.damaged_aircraft), Decision.NONE
    if attacked:
        signal(dice, Happening.ATTACKS, who(aircraft), Means.HE, 0)
        leave_mark(dice, Mark.BOMBS, who(aircraft), place)
        note(dice, "The defender sends it to hex {:04}.", (place.label,), when=sortie.accuracy == Accuracy.STRAYS)
        if fight.state.stacks[place.number] and not is_screened(fight, place.number):
            first, second = pair_in(fight, place)
            concealed = is_concealed(fight, first) and (second.sides == 0 or is_concealed(fight, second))
            hits = bomb(dice, fight, printed(aircraft.face.he), sortie.accuracy, place, concealed).hits
    fate = fate_of_aircraft(dice, sortie.after_flak, attacked, hits)
    note(dice, "The aircraft's fate: {}.", (fate,))
    if fate != SortieFate.RETURNS:
        side_of(fight, aircraft).aircraft &= ~alone(aircraft)
