"""A turn's aircraft, from the Polish account, drawn from the cup of the base rules."""

from warodds.battles.victory import NOBODY
from warodds.games.nations_at_war.rules.aircraft import (
    Accuracy,
    SortieFate,
    air_defence,
    bomb_hex,
    fate_of_aircraft,
    run_in,
)
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.chits import can_draw, draw_chit, put_in, refill
from warodds.games.nations_at_war.rules.fire_plan.flak import open_fire
from warodds.games.nations_at_war.rules.fire_plan.position import (
    extra_defence_dice,
    is_concealed,
    record_strike,
    stack_in,
)
from warodds.games.nations_at_war.rules.fire_plan.state import MOST_AIRCRAFT, Aircraft, FirePlan
from warodds.games.nations_at_war.tactics.fire_plan import hex_of_stray, hex_to_attack
from warodds.rules import Dice, note, rule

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
def fly_against(dice: Dice, plan: FirePlan, aircraft: Aircraft, aimed_at: int) -> None:
    flak = open_fire(dice, plan, aircraft, plan.hexes[aimed_at])
    after_flak, attacked, accuracy = run_in(dice, flak, plan.damaged_aircraft)
    struck, hits = hex_of_stray(plan, aimed_at) if accuracy == Accuracy.STRAYS else aimed_at, 0
    if attacked and struck != NOBODY:
        place = plan.hexes[struck]
        note(dice, "It strikes the {} hex.", (place.name,))
        defence = air_defence(place.terrain, extra_defence_dice(place), is_concealed(place), place.improved)
        bombs = Attack(aircraft.firepower, aircraft.to_hit)
        strike = bomb_hex(dice, bombs, accuracy, defence, stack_in(plan, place), True)
        record_strike(dice, plan, place, strike)
        hits = strike[0].hits
    aircraft.fate = fate_of_aircraft(dice, after_flak, attacked, hits)
    note(dice, "The aircraft's fate: {}.", (aircraft.fate,))
