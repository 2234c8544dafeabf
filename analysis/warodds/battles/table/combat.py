"""Shooting and melee."""

from warodds.battles.attack_odds import damage_dealt, prospect, tell_attack, weapon_name
from warodds.battles.table.luck import STRIKING_BACK, lot_of_action, who
from warodds.battles.table.morale import melee_bonus, take_morale_test
from warodds.battles.table.squads import all_models, health_of, mark_numbers, take_off, wound
from warodds.battles.table.state import Table
from warodds.battles.table.volleys import (
    ALL,
    FIRST,
    REST,
    Volley,
    blows,
    kinds_in,
    member_of,
    members_in,
    odds_for,
    situation_of,
    weapons_used,
)
from warodds.battles.trail import Mark
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.lookups import lot_for
from warodds.rosters.lists.weapons_table import MOST_WEAPONS


@rule
def attack(dice: Dice, table: Table, volley: Volley) -> None:
    """The active unit's. In melee, the target may strike back, and the loser tests its morale."""
    side, unit, target, lot, rules = volley.side, volley.unit, volley.target, lot_of_action(table), table.rules
    is_melee, lead, answers = volley.distance == 1, 0, False
    back = is_melee and rules.strikes_back
    for step in range(3):  # what strikes first, the attack itself, and what strikes back
        if not (health_of(table, side, unit) and health_of(table, 1 - side, target)):
            break
        if step == 1:
            own, own_lot = volley, lot
        elif back and (step or volley.charged_from) and (rules.has_squads or not answers):  # a lone model, only once
            which = FIRST if step == 0 else REST if volley.charged_from else ALL
            own, own_lot = blows(table, 1 - side, target, unit, which, False, 0), lot_for(lot, STRIKING_BACK + step)
            if not has_weapons_for(table, own):
                continue
            note(dice, "{:name} strikes first.", (who(1 - side, target),), when=step == 0)
            note(dice, "{:name} strikes back.", (who(1 - side, target),), when=step == 2)
            answers = True
        else:
            continue
        damage = strike(dice, table, own, own_lot)
        lead += damage if step == 1 else -damage
        table.state.troops[1 - side].wounded |= (rules.has_morale and damage > 0 and not is_melee) << target
    if is_melee and rules.tires:
        table.state.troops[side].fatigued |= 1 << unit
        table.state.troops[1 - side].fatigued |= answers << target
    if is_melee and rules.has_morale and health_of(table, side, unit) and health_of(table, 1 - side, target):
        settle_melee(dice, table, volley, lead)


@rule
def has_weapons_for(table: Table, volley: Volley) -> bool:
    used = 0
    for number in range(members_in(table, volley.side, volley.unit)):
        used |= weapons_used(table, volley, member_of(table, volley.side, volley.unit, number))
    return used != 0


@rule
def settle_melee(dice: Dice, table: Table, volley: Volley, lead: int) -> None:
    """The attacker dealt `lead` more wounds than it took. On a tie, nobody tests."""
    side, unit, target = volley.side, volley.unit, volley.target
    lead += melee_bonus(table, side, unit) - melee_bonus(table, 1 - side, target)
    loser_side, loser = (1 - side, target) if lead > 0 else (side, unit)
    note(dice, "The melee is a tie.", when=lead == 0)
    note(dice, "{:name} loses the melee by {}.", (who(loser_side, loser), abs(lead)), when=lead != 0)
    if lead:
        take_morale_test(dice, table, loser_side, loser, True)


@rule
def strike(dice: Dice, table: Table, volley: Volley, lot: int) -> int:
    """It gives the wounds dealt. Any beyond the health that the target has left are lost."""
    side, target, before = 1 - volley.side, volley.target, health_of(table, 1 - volley.side, volley.target)
    for number in range(members_in(table, volley.side, volley.unit)):
        member = member_of(table, volley.side, volley.unit, number)
        left = weapons_used(table, volley, member)
        while left and health_of(table, side, target):
            weapon, left = first_of(left), rest_of(left)
            own_lot = lot if volley.weapon >= 0 else lot_for(lot, number * MOST_WEAPONS + weapon)
            damage = damage_by(dice, table, volley, member, weapon, own_lot)
            wound(dice, table, side, target, min(damage, health_of(table, side, target)))
    name, health, models = who(side, target), health_of(table, side, target), all_models(table, side, target)
    is_hurt, is_squad = 0 < health < before, table.sides[side].units[target].models > 1
    note(dice, "", (Mark.ATTACKS, who(volley.side, volley.unit), name, before - health))
    note(dice, "{:name} takes {}, and has {} left.", (name, before - health, health), when=is_hurt and not is_squad)
    note(dice, "{:name} takes {}. Models left: {}.", (name, before - health, models), when=is_hurt and is_squad)
    if health:
        mark_numbers(dice, table, side, target)
    else:
        note(dice, "{:name} is killed.", (name,), when=not is_squad)
        note(dice, "{:name} is wiped out.", (name,), when=is_squad)
        take_off(dice, table, side, target)
    return before - health


@rule
def damage_by(dice: Dice, table: Table, volley: Volley, member: int, weapon: int, lot: int) -> int:
    """A weapon that can do nothing, such as one that needs a charge, is passed over unless it was chosen."""
    if volley.weapon < 0 and prospect(table.tables, odds_for(table, volley, member, weapon), 1)[1] == 0:
        return 0
    situation, attacker = situation_of(table, volley, member, weapon), who(volley.side, member)
    names = attacker, who(1 - volley.side, volley.target), weapon_name(attacker, weapon)
    if situation.count > 1:
        told = *names, situation.count, volley.distance
        note(dice, "{:name} attacks {:name}{:name} ({} of them), {} away.", told, when=not volley.cover)
        note(dice, "{:name} attacks {:name}{:name} ({} of them), {} away and in cover.", told, when=volley.cover)
    else:
        note(dice, "{:name} attacks {:name}{:name}, {} away.", (*names, volley.distance), when=not volley.cover)
        note(
            dice, "{:name} attacks {:name}{:name}, {} away and in cover.", (*names, volley.distance), when=volley.cover
        )
    note(dice, "It is fatigued.", when=volley.fatigued)
    own_kind, target_kind = kinds_in(table, volley, member)
    tell_attack(dice, attacker, names[1], (own_kind, target_kind), weapon, situation)
    return damage_dealt(dice, table.tables, own_kind, weapon, target_kind, situation, lot)
