"""How a fight reads the odds of a designer's attack rule. `attack_tables.py` works them out.

A kind of unit has a column as a target, and a row for each of its weapons. Where they meet is a table, with a place for
each situation. That is the place of a distribution, which has the entries of `engine/lookups.py`. If the rule goes
`BY_MODELS`, it is that of a block: three sizes, and then a distribution's place by `count`, `targets` and `hurt`.
"""

from collections.abc import Sequence
from typing import Annotated

from warodds.battles.attacks import LONGEST_CHARGE, MOST_UNIT_RULES, Armament, AttackSituation, still_carried
from warodds.battles.happenings import Happening
from warodds.battles.teams import MOST_UNITS
from warodds.engine.dice import Dice, rule
from warodds.engine.lookups import LOTS, Tables, entry, look_up
from warodds.engine.records import Record
from warodds.engine.signals import signal
from warodds.rosters.lists.weapons_table import MOST_WEAPONS

DISTANCE_STEP, COVER_STEP, MOVED_STEP, FATIGUED_STEP = range(4)
"""A step is how far along a table that part of the situation moves. It is 0 if that changes nothing."""
BY_MODELS, CONTACT, KINDS, BANDS, CHARGES, AURAS, HEADER_WORDS = range(4, 11)
"""`BANDS` is the place of each distance's band. `CHARGES`, if not 0, is that of a step for each length of charge.

`AURAS`, if not 0, is that of the rules for friends, as `attack_variants.py` lays them out.
"""
END, THOUSANDTHS = -1, 1000
KIND_WORDS = 1 + MOST_WEAPONS + MOST_UNIT_RULES
BLOCK_SIZES = 3
NOWHERE = AttackSituation()
UNIT_RULE = 15
"""In a code, it stands in a weapon's place. The rule's number is then in the defender's."""


class Weapons(Record):
    """A unit's weapons, each with the figures of its `Armament`. `in_contact` and `from_afar` are sets of them."""

    count: int
    in_contact: int
    from_afar: int
    least: Annotated[list[int], MOST_WEAPONS]
    most: Annotated[list[int], MOST_WEAPONS]
    carried: Annotated[list[int], MOST_WEAPONS]
    outlasted_by: Annotated[list[int], MOST_WEAPONS]


def fill_in(weapons: Weapons, armaments: Sequence[Armament]) -> None:
    weapons.set(
        count=len(armaments),
        in_contact=sum(each.in_contact << place for place, each in enumerate(armaments)),
        from_afar=sum(each.from_afar << place for place, each in enumerate(armaments)),
    )
    for place, armament in enumerate(armaments):
        weapons.least[place], weapons.most[place] = armament.least, armament.most
        weapons.carried[place], weapons.outlasted_by[place] = armament.carried, armament.outlasted_by


@rule
def weapons_left(weapons: Weapons, weapon: int, models: int, left: int) -> int:
    """How many of one weapon a squad has, with `left` of its `models`."""
    return still_carried(weapons.carried[weapon], weapons.outlasted_by[weapon], models, left)


@rule
def weapon_name(who: int, weapon: int) -> int:
    """The number by which a note names it. Weapons come after all the units."""
    return 2 * MOST_UNITS + who * MOST_WEAPONS + weapon


@rule
def odds_of(tables: Tables, attacker: int, weapon: int, defender: int, situation: AttackSituation) -> int:
    """The place of the distribution for one kind against another. The distance must be within the weapon's range."""
    kinds = entry(tables, KINDS)
    row = entry(tables, kinds + attacker * KIND_WORDS + 1 + weapon)
    place = entry(tables, row + entry(tables, kinds + defender * KIND_WORDS))
    place += situation.cover * entry(tables, COVER_STEP) + situation.moved * entry(tables, MOVED_STEP)
    place += situation.fatigued * entry(tables, FATIGUED_STEP)
    if entry(tables, DISTANCE_STEP):
        place += entry(tables, DISTANCE_STEP) * entry(tables, entry(tables, BANDS) + situation.distance)
    if entry(tables, CHARGES) and situation.charging and situation.distance <= entry(tables, CONTACT):
        place += entry(tables, entry(tables, CHARGES) + min(situation.charged_from, LONGEST_CHARGE))
    place = entry(tables, place)
    if not entry(tables, BY_MODELS):
        return place
    counts, targets, hurts = entry(tables, place), entry(tables, place + 1), entry(tables, place + 2)
    along = (min(max(situation.count, 1), counts) - 1) * targets + min(max(situation.targets, 1), targets) - 1
    return entry(tables, place + BLOCK_SIZES + along * hurts + min(situation.hurt, hurts - 1))


@rule
def odds_of_unit_rule(tables: Tables, kind: int, number: int) -> int:
    """The place of its distribution. A rule that the game lacks always gives 0."""
    return entry(tables, entry(tables, KINDS) + kind * KIND_WORDS + 1 + MOST_WEAPONS + number)


@rule
def has_auras(tables: Tables) -> bool:
    return entry(tables, AURAS) > 0


@rule
def auras_of(tables: Tables, kind: int) -> int:
    """The place of the list of those that it gives."""
    return entry(tables, entry(tables, AURAS) + 2 * kind)


@rule
def under_aura(tables: Tables, kind: int, aura: int) -> int:
    """The kind that it then is. That is the same, if it was under that one already."""
    place = entry(tables, entry(tables, AURAS) + 2 * kind + 1)
    while entry(tables, place) != END:
        if entry(tables, place) == aura:
            return entry(tables, place + 1)
        place += 2
    return kind


@rule
def reads_moving(tables: Tables) -> bool:
    return entry(tables, MOVED_STEP) + entry(tables, CHARGES) > 0


@rule
def prospect(tables: Tables, odds: int, health: int) -> tuple[float, float]:
    """The mean damage to a target with that much health left, and the chance to kill it."""
    mean, below = 0.0, 0
    while below < LOTS and entry(tables, odds) < health:
        mean += entry(tables, odds) * float(entry(tables, odds + 1) - below)
        below, odds = entry(tables, odds + 1), odds + 2
    return (mean + health * float(LOTS - below)) / LOTS, (LOTS - below) / LOTS


@rule
def damage_dealt(
    dice: Dice, tables: Tables, attacker: int, weapon: int, defender: int, situation: AttackSituation, lot: int
) -> int:
    odds = odds_of(tables, attacker, weapon, defender, situation)
    return look_up(dice, tables, odds, lot, (attacker, weapon, defender, situation))


@rule
def result_of_unit_rule(dice: Dice, tables: Tables, who: int, kind: int, number: int, lot: int) -> int:
    signal(dice, Happening.RULES_APPLY, who, attack_as_code(kind, UNIT_RULE, number, NOWHERE), who)
    return look_up(dice, tables, odds_of_unit_rule(tables, kind, number), lot, (kind, number))


@rule
def tell_attack(
    dice: Dice, who: int, target: int, kinds: tuple[int, int], weapon: int, situation: AttackSituation
) -> None:
    signal(dice, Happening.ATTACKS, who, weapon, 0)
    signal(dice, Happening.RULES_APPLY, who, attack_as_code(kinds[0], weapon, kinds[1], situation), target)


@rule
def attack_as_code(attacker: int, weapon: int, defender: int, situation: AttackSituation) -> int:
    """All of it that a special rule can ask about."""
    flags = situation.cover + 2 * situation.moved + 4 * situation.charging + 8 * situation.fatigued
    place = (flags << 7 | situation.charged_from) << 10 | min(situation.distance, 1023)
    return ((place << 10 | attacker) << 4 | weapon) << 10 | defender


def attack_in_code(code: int) -> tuple[int, int, int, AttackSituation]:
    flags = (code >> 41 + bit & 1 == 1 for bit in range(4))
    named = dict(zip(("cover", "moved", "charging", "fatigued"), flags, strict=True))
    situation = AttackSituation(code >> 24 & 1023, charged_from=code >> 34 & 127, **named)
    return code >> 14 & 1023, code >> 10 & 15, code & 1023, situation
