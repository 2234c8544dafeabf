"""A turn's aircraft."""

from warodds.engine import Dice, note, rule
from warodds.games.fights.victory import NOBODY
from warodds.games.nations_at_war.aircraft import (
    Accuracy,
    SortieFate,
    StrayHex,
    air_defence,
    bomb_hex,
    fate_of_aircraft,
    flak_at,
    run_in,
)
from warodds.games.nations_at_war.attacks import Attack
from warodds.games.nations_at_war.chits import can_draw, draw_chit, put_in, refill
from warodds.games.nations_at_war.fire_plan.position import holds_enemy, is_occupied, record_strike, stack_in
from warodds.games.nations_at_war.fire_plan.state import MOST_AIRCRAFT, Aircraft, FirePlan

NEIGHBOURS = 6
OTHER_CHIT = MOST_AIRCRAFT


@rule
def draw_aircraft(dice: Dice, plan: FirePlan, turn: int) -> None:
    refill(plan.draw)
    waiting = 0
    for number in range(plan.aircraft_count):
        if plan.aircraft[number].fate == SortieFate.RETURNS and turn >= plan.aircraft[number].from_turn:
            put_in(plan.draw, number, False)
            waiting += 1
    for _ in range(plan.formations):
        put_in(plan.draw, OTHER_CHIT, True)
    while waiting > 0 and can_draw(plan.draw) and hex_to_attack(plan) != NOBODY:
        owner = draw_chit(dice, plan.draw)
        note(dice, "It is a formation's.", when=owner == OTHER_CHIT)
        if 0 <= owner < OTHER_CHIT:
            waiting -= 1
            note(dice, "It is {:name}, which makes for the {} hex.", (owner, plan.hexes[hex_to_attack(plan)].name))
            fly_against(dice, plan, plan.aircraft[owner], hex_to_attack(plan))


@rule
def hex_to_attack(plan: FirePlan) -> int:
    """The target hex until it is clear, and then its neighbours clockwise from the north."""
    for number in range(NEIGHBOURS + 1):
        if holds_enemy(plan.hexes[number]):
            return number
    return NOBODY


@rule
def flak_dice(plan: FirePlan) -> int:
    """An AA unit in the position cannot fire while it is disrupted, or once it is eliminated."""
    if plan.flak.unit == NOBODY:
        return plan.flak.firepower
    gun = plan.hexes[plan.flak.hex].units[plan.flak.unit]
    return plan.flak.firepower if gun.sides > 0 and not gun.disrupted else 0


@rule
def are_adjacent(one: int, other: int) -> bool:
    return one != other and (one == 0 or other == 0 or abs(one - other) in (1, NEIGHBOURS - 1))


@rule
def hex_of_stray(plan: FirePlan, aimed_at: int) -> int:
    """The defender chooses: the attacker's own units if it can, under `occupied` or with no empty hex to pick."""
    chosen, occupied = NOBODY, 0
    for number in range(NEIGHBOURS + 1):
        place = plan.hexes[number]
        if are_adjacent(aimed_at, number) and is_occupied(place):
            occupied += 1
            if chosen == NOBODY or (place.friendly and not plan.hexes[chosen].friendly):
                chosen = number
    return chosen if plan.stray_hex == StrayHex.OCCUPIED or occupied == NEIGHBOURS else NOBODY


@rule
def fly_against(dice: Dice, plan: FirePlan, aircraft: Aircraft, aimed_at: int) -> None:
    flak = flak_at(Attack(flak_dice(plan), plan.flak.to_hit), plan.flak.band, aircraft.armour, aircraft.save)
    after_flak, attacked, accuracy = run_in(dice, flak, plan.damaged_aircraft)
    struck, hits = hex_of_stray(plan, aimed_at) if accuracy == Accuracy.STRAYS else aimed_at, 0
    if attacked and struck != NOBODY:
        place = plan.hexes[struck]
        note(dice, "It strikes the {} hex.", (place.name,))
        defence = air_defence(place.terrain, place.defence_dice, place.concealed, place.improved)
        bombs = Attack(aircraft.firepower, aircraft.to_hit)
        strike = bomb_hex(dice, bombs, accuracy, defence, stack_in(plan, place), True)
        record_strike(dice, plan, place, strike)
        hits = strike[0].hits
    aircraft.fate = fate_of_aircraft(dice, after_flak, attacked, hits)
    note(dice, "The aircraft's fate: {}.", (aircraft.fate,))
