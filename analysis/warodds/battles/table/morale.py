"""Morale. The designer's rule says whether a test is passed; this says when one is taken, and what comes of failing."""

from warodds.battles.attack_odds import result_of_unit_rule
from warodds.battles.table.friends import kind_now
from warodds.battles.table.luck import TESTING, lot_of_action, who
from warodds.battles.table.places import claim_objective
from warodds.battles.table.squads import is_halved, own_models, take_off
from warodds.battles.table.state import MORALE, Table
from warodds.battles.trail import Mark
from warodds.battles.victory import NOBODY
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import first_of, lane, rest_of
from warodds.engine.lookups import lot_for


@rule
def melee_bonus(table: Table, side: int, unit: int) -> int:
    """What it adds to the wounds that it dealt, in deciding who won a melee."""
    units, hero = table.sides[side].units, table.forces[side].heroes[unit]
    return units[unit].melee_bonus * own_models(table, side, unit) + (0 if hero == NOBODY else units[hero].melee_bonus)


@rule
def take_morale_test(dice: Dice, table: Table, side: int, unit: int, may_rout: bool) -> None:
    """A hero tests for its squad, unless the squad is likelier to pass. A unit that is shaken fails."""
    troops, force, name = table.state.troops[side], table.forces[side], who(side, unit)
    if troops.shaken >> unit & 1:
        note(dice, "{:name} is shaken already, so it fails its morale test.", (name,))
    else:
        hero = force.heroes[unit]
        is_led = hero != NOBODY and (
            lane(force.nerve, hero) >= lane(force.nerve, unit) or not own_models(table, side, unit)
        )
        tester, lot = hero if is_led else unit, lot_for(lot_of_action(table), TESTING + 2 * name + may_rout)
        note(dice, "{:name} tests its morale.", (name,), when=not is_led)
        note(dice, "{:name} tests morale for {:name}.", (who(side, tester), name), when=is_led)
        if result_of_unit_rule(dice, table.tables, who(side, tester), kind_now(table, side, unit, tester), MORALE, lot):
            note(dice, "{:name} stands firm.", (name,))
            return
    if may_rout and table.rules.routs and is_halved(table, side, unit):
        note(dice, "{:name} is at half strength or less, and routs.", (name,))
        take_off(dice, table, side, unit)
    elif not troops.shaken >> unit & 1:
        note(dice, "{:name} is shaken.", (name,))
        set_shaken(dice, table, side, unit, 1)


@rule
def shake_the_wounded(dice: Dice, table: Table, side: int) -> None:
    """After an activation, those that were hurt from afar and are now halved."""
    troops = table.state.troops[side]
    left, troops.wounded = troops.wounded & troops.standing & ~troops.shaken, 0
    while left:
        unit, left = first_of(left), rest_of(left)
        if is_halved(table, side, unit):
            take_morale_test(dice, table, side, unit, False)


@rule
def set_shaken(dice: Dice, table: Table, side: int, unit: int, is_shaken: int) -> None:
    troops = table.state.troops[side]
    troops.shaken = troops.shaken & ~(1 << unit) | is_shaken << unit
    claim_objective(table, side, unit)
    note(dice, "", (Mark.SHAKEN, who(side, unit), is_shaken, 0))
