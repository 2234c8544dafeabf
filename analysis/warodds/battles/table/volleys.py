"""One unit's attack on another: which weapons it uses, and the situation that the designer's rule is given for each."""

from math import ceil, sqrt
from typing import NamedTuple

from warodds.battles.attack_odds import odds_of, prospect, weapons_left
from warodds.battles.attacks import LONGEST_CHARGE, AttackSituation
from warodds.battles.ground.measuring import Point, squared
from warodds.battles.ground.places import place_of
from warodds.battles.table.friends import kind_now
from warodds.battles.table.squads import all_models, health_of, hurt_of, own_models
from warodds.battles.table.state import Table
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import first_of, lane, rest_of

ALL, FIRST, REST = -1, -2, -3
"""In place of one weapon: all that the unit uses, those of them that strike first, and the others."""


class Volley(NamedTuple):
    """All its weapons strike at once, so at the same number of `targets`."""

    side: int
    unit: int
    target: int
    weapon: int
    distance: int
    cover: bool
    moved: bool
    charged_from: int
    fatigued: bool
    targets: int


@rule
def volley_at(table: Table, target: int, weapon: int) -> Volley:
    """The active unit's, from where it stands."""
    state = table.state
    if state.troops[state.side].contacts[state.active]:
        run_up = gap_from(table, Point(state.from_x, state.from_y), target) if state.charging else 0
        return blows(table, state.side, state.active, target, weapon, state.moved, run_up)
    distance, cover = ceil(lane(table.survey.gaps, target)), table.survey.covered >> target & 1 == 1
    targets = all_models(table, 1 - state.side, target) if table.rules.has_squads else 1
    return Volley(state.side, state.active, target, weapon, distance, cover, state.moved, 0, False, targets)


@rule
def blows(table: Table, side: int, unit: int, target: int, weapon: int, moved: bool, charged_from: int) -> Volley:
    """In melee. A unit that is shaken fights as if it were fatigued."""
    troops = table.state.troops[side]
    is_fatigued = table.rules.tires and (troops.fatigued | troops.shaken) >> unit & 1 == 1
    targets = all_models(table, 1 - side, target) if table.rules.has_squads else 1
    return Volley(side, unit, target, weapon, 1, False, moved, charged_from, is_fatigued, targets)


@rule
def gap_from(table: Table, start: Point, target: int) -> int:
    """Between the active unit's base, if it stood there, and an enemy's."""
    state, enemies = table.state, table.state.troops[1 - table.state.side]
    bases = lane(state.troops[state.side].radius, state.active) + lane(enemies.radius, target)
    return min(max(ceil(sqrt(squared(start, place_of(enemies, target))) - bases), 1), LONGEST_CHARGE)


@rule
def member_of(table: Table, side: int, unit: int, number: int) -> int:
    """The first is the unit itself, and the second its hero or NOBODY."""
    return table.forces[side].heroes[unit] if number else unit


@rule
def count_of(table: Table, side: int, unit: int, member: int, weapon: int) -> int:
    """How many of that weapon are left."""
    profile = table.sides[side].units[member]
    return weapons_left(profile.weapons, weapon, profile.models, own_models(table, side, unit) if member == unit else 1)


@rule
def weapons_used(table: Table, volley: Volley, member: int) -> int:
    """A squad uses all that it can. A lone model that was not told which uses its best."""
    if volley.weapon >= 0:
        return 1 << volley.weapon
    profile, used = table.sides[volley.side].units[member], 0
    weapons, change = profile.weapons, table.sides[1 - volley.side].units[volley.target].range_change
    is_engaged = table.state.troops[1 - volley.side].contacts[volley.target] != 0
    for weapon in range(weapons.count):
        least, most = weapons.least[weapon], weapons.most[weapon]
        if volley.distance == 1:
            can = weapons.in_contact >> weapon & 1 == 1 if table.rules.has_squads else least == 0
        else:
            can = weapons.from_afar >> weapon & 1 == 1 and least < volley.distance <= most + change
            can = can and not (least > 0 and is_engaged)
        used |= (can and count_of(table, volley.side, volley.unit, member, weapon) > 0) << weapon
    used = used if table.rules.has_squads else best_of(table, volley, used)
    return used & (
        profile.strikes_first if volley.weapon == FIRST else ~profile.strikes_first if volley.weapon == REST else -1
    )


@rule
def best_of(table: Table, volley: Volley, weapons: int) -> int:
    best, most, health = 0, -1.0, health_of(table, 1 - volley.side, volley.target)
    while weapons:
        weapon, weapons = first_of(weapons), rest_of(weapons)
        mean, _ = prospect(table.tables, odds_for(table, volley, volley.unit, weapon), health)
        best, most = (1 << weapon, mean) if mean > most else (best, most)
    return best


@rule
def situation_of(table: Table, volley: Volley, member: int, weapon: int) -> AttackSituation:
    count, hurt = (
        1,
        table.sides[1 - volley.side].units[volley.target].health - health_of(table, 1 - volley.side, volley.target),
    )
    if table.rules.has_squads:
        count = count_of(table, volley.side, volley.unit, member, weapon)
        hurt = hurt_of(table, 1 - volley.side, volley.target)
    distance = min(volley.distance, table.sides[volley.side].units[member].weapons.most[weapon])
    charging = volley.charged_from > 0
    return AttackSituation(
        distance,
        volley.cover,
        volley.moved,
        charging,
        count,
        volley.targets,
        hurt,
        volley.fatigued,
        volley.charged_from,
    )


@rule
def kinds_in(table: Table, volley: Volley, member: int) -> tuple[int, int]:
    """A hero is attacked as one of its squad."""
    side, target = volley.side, volley.target
    return kind_now(table, side, volley.unit, member), kind_now(table, 1 - side, target, target)


@rule
def odds_for(table: Table, volley: Volley, member: int, weapon: int) -> int:
    attacker, defender = kinds_in(table, volley, member)
    return odds_of(table.tables, attacker, weapon, defender, situation_of(table, volley, member, weapon))


@rule
def members_in(table: Table, side: int, unit: int) -> int:
    return 1 + (table.forces[side].heroes[unit] != NOBODY)
