"""How a fight reads the odds of a designer's attack rule. `attack_tables.py` works them out.

A kind of unit has a column as a target, and a row for each of its weapons. Where they meet is a table, with the place
of a distribution for each situation. A distribution has the entries of `engine/lookups.py`.
"""

from collections.abc import Sequence
from typing import Annotated

from warodds.battles.attacks import Armament, AttackSituation
from warodds.battles.teams import MOST_UNITS
from warodds.engine.dice import Dice, rule
from warodds.engine.lookups import LOTS, Tables, entry, look_up
from warodds.engine.records import Record
from warodds.rosters.lists.weapons_table import MOST_WEAPONS

DISTANCE_STEP, COVER_STEP, MOVED_STEP, CHARGING_STEP, FIRST_KIND = range(5)
"""A step is how far along a table that part of the situation moves. It is 0 if the rule never reads it."""
KIND_WORDS = 1 + MOST_WEAPONS


class Weapons(Record):
    """A unit's weapons. Each reaches targets further than its `least`, and no further than its `most`."""

    count: int
    least: Annotated[list[int], MOST_WEAPONS]
    most: Annotated[list[int], MOST_WEAPONS]


def fill_in(weapons: Weapons, armaments: Sequence[Armament]) -> None:
    weapons.set(count=len(armaments))
    for place, armament in enumerate(armaments):
        weapons.least[place], weapons.most[place] = armament.least, armament.most


@rule
def weapon_name(who: int, weapon: int) -> int:
    """The number by which a note names it. Weapons come after all the units."""
    return 2 * MOST_UNITS + who * MOST_WEAPONS + weapon


@rule
def odds_of(tables: Tables, attacker: int, weapon: int, defender: int, situation: AttackSituation) -> int:
    """The place of the distribution for one kind against another. The distance must be within the weapon's range."""
    row = entry(tables, FIRST_KIND + attacker * KIND_WORDS + 1 + weapon)
    table = entry(tables, row + entry(tables, FIRST_KIND + defender * KIND_WORDS))
    along = (situation.distance - 1) * entry(tables, DISTANCE_STEP) + situation.cover * entry(tables, COVER_STEP)
    along += situation.moved * entry(tables, MOVED_STEP) + situation.charging * entry(tables, CHARGING_STEP)
    return entry(tables, table + along)


@rule
def reads_moving(tables: Tables) -> bool:
    return entry(tables, MOVED_STEP) + entry(tables, CHARGING_STEP) > 0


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
