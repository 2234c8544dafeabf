"""Barrages, smoke and air strikes on the map, from the Polish account."""

from warodds.battles.trail import Mark
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.aircraft import (
    Accuracy,
    Flak,
    SortieFate,
    air_defence,
    bomb_hex,
    fate_of_aircraft,
    flak_at,
    run_in,
)
from warodds.games.nations_at_war.rules.artillery import SMOKE_PHASES, barrage_defence, mission_arrives, strike_hex
from warodds.games.nations_at_war.rules.attacks import Attack, Band, band_at, in_reach
from warodds.games.nations_at_war.rules.firefight.board import Board, Hex, add_clutter, distance, neighbour, within_one
from warodds.games.nations_at_war.rules.firefight.losses import suffer
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    face_up,
    is_concealed,
    leave_mark,
    pair_in,
    stack_in,
)
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.rules import D6, Dice, note, roll, rule

COVERED = SIDES + 1


@rule
def call_mission(dice: Dice, fight: Firefight, spotter: Piece, mission: Piece, aimed_at: Hex) -> None:
    """One call covers seven hexes. That a failed call spends its mission is assumed."""
    group, is_smoke = fight.groups[spotter.side], mission.he.firepower == 0
    group.barrages, group.smoke = group.barrages & ~alone(mission), group.smoke & ~alone(mission)
    note(dice, "{:name} calls {:name} on hex {:04}.", (spotter.who, mission.who, aimed_at.label))
    if mission_arrives(dice):
        leave_mark(dice, Mark.SMOKE if is_smoke else Mark.BARRAGE, mission.who, aimed_at)
        for which in range(COVERED):
            place = within_one(fight.board, aimed_at, which)
            if is_smoke and place.number != fight.board.count:
                place.smoke = SMOKE_PHASES
                add_clutter(fight.board, place)
            elif not is_smoke and place.units:
                shell(dice, fight, mission, place)


@rule
def shell(dice: Dice, fight: Firefight, mission: Piece, place: Hex) -> None:
    first, second = pair_in(fight, place)
    note(dice, "It falls on {:name} in hex {:04}.", (first.who, place.label), when=second.sides == 0)
    note(
        dice,
        "It falls on {:name} and {:name} in hex {:04}.",
        (first.who, second.who, place.label),
        when=second.sides > 0,
    )
    holds_hard_unit = first.hard or (second.hard and second.sides > 0)
    defence = barrage_defence(place.terrain, int(place.wreck), holds_hard_unit, place.improved)
    suffer(dice, fight, first, second, strike_hex(dice, face_up(mission, mission.he), defence, stack_in(fight, place)))


@rule
def age_smoke(board: Board) -> None:
    for index in range(board.clutter_count):
        place = board.hexes[board.clutter[index]]
        place.smoke = max(place.smoke - 1, 0)


@rule
def can_fire_flak(board: Board, gun: Piece, aimed_at: Hex) -> bool:
    return not (gun.disrupted or gun.done) and in_reach(distance(board, gun.hex, aimed_at.number), gun.ap.range)


@rule
def flak_from(board: Board, gun: Piece, aircraft: Piece, aimed_at: Hex) -> Flak:
    """Assumed: its distance to the hex first chosen gives the band."""
    band = band_at(distance(board, gun.hex, aimed_at.number), gun.ap.range)
    return flak_at(face_up(gun, gun.ap), band, aircraft.armour, aircraft.save)


@rule
def hex_of_stray(dice: Dice, board: Board, side: int, aimed_at: Hex) -> Hex:
    """Assumed: a neighbour with the attacker's units, else an empty one, else any, at random among equals."""
    own, empty, on_map = 0, 0, 0
    for direction in range(SIDES):
        place = neighbour(board, aimed_at, direction)
        if place.number != board.count:
            own |= int(place.units != 0 and place.side == side) << direction
            empty |= int(place.units == 0) << direction
            on_map |= 1 << direction
    among = own or empty or on_map
    for _ in range(roll(dice, "which neighbour", size_of(among), when=size_of(among) > 1) - 1):
        among = rest_of(among)
    return neighbour(board, aimed_at, first_of(among))


@rule
def bomb(dice: Dice, fight: Firefight, aircraft: Piece, accuracy: Accuracy, place: Hex) -> int:
    """Its hits, before any is cancelled. Assumed: a hex is concealed only if all of its units are."""
    leave_mark(dice, Mark.BOMBS, aircraft.who, place)
    if place.units == 0:
        note(dice, "It strikes the empty hex {:04}.", (place.label,))
        return 0
    first, second = pair_in(fight, place)
    note(dice, "It strikes {:name} in hex {:04}.", (first.who, place.label))
    concealed = is_concealed(fight, first) and (second.sides == 0 or is_concealed(fight, second))
    defence = air_defence(place.terrain, int(place.wreck), concealed, place.improved)
    strike = bomb_hex(dice, face_up(aircraft, aircraft.he), accuracy, defence, stack_in(fight, place), True)
    suffer(dice, fight, first, second, strike)
    return strike[0].hits


@rule
def fly_sortie(dice: Dice, fight: Firefight, aircraft: Piece, aimed_at: Hex, gunner: int) -> None:
    """`gunner` is the enemy AA unit that takes its opportunity fire, if any does."""
    note(dice, "It is {:name}, which makes for hex {:04}.", (aircraft.who, aimed_at.label))
    flak = flak_at(Attack(0, D6), Band.NORMAL, aircraft.armour, aircraft.save)
    if gunner != NOBODY:
        gun = fight.groups[1 - aircraft.side].pieces[gunner]
        note(dice, "{:name} fires at it.", (gun.who,))
        flak, gun.done = flak_from(fight.board, gun, aircraft, aimed_at), True
    after_flak, attacked, accuracy = run_in(dice, flak, fight.damaged_aircraft)
    struck = hex_of_stray(dice, fight.board, aircraft.side, aimed_at) if accuracy == Accuracy.STRAYS else aimed_at
    hits = bomb(dice, fight, aircraft, accuracy, struck) if attacked else 0
    fate = fate_of_aircraft(dice, after_flak, attacked, hits)
    note(dice, "The aircraft's fate: {}.", (fate,))
    if fate != SortieFate.RETURNS:
        fight.groups[aircraft.side].aircraft &= ~alone(aircraft)
