"""What the attack tables say of the two sides: each unit's best attacks against these enemies, and its worth.

Worth is the root of damage times staying power, after Lanchester. It stands in for points, which would make prices
circular.
"""

from math import sqrt
from typing import NamedTuple

from warodds.battles.attack_odds import (
    COVER_STEP,
    DISTANCE_STEP,
    Weapons,
    odds_of,
    odds_of_unit_rule,
    prospect,
    reads_moving,
    weapons_left,
)
from warodds.battles.attacks import AttackSituation
from warodds.battles.ground.places import ROOM
from warodds.battles.table.state import LONG, MORALE, SHORT, Profile, Reach, Table
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, first_of, lane, lanes, put_lanes, rest_of
from warodds.engine.lookups import entry
from warodds.engine.records import Single

AFAR = 2
"""A unit that reaches this much further than contact is a shooter, to which sight and cover matter."""
LEAST_HARM = 0.02
"""A harmless unit can still hold ground, and none lasts for ever. This is a share of a unit's health."""


class Posture(NamedTuple):
    distance: int
    cover: bool
    moved: bool


@rule
def size_up(table: Table) -> None:
    for side in range(2):
        force, units = table.forces[side], table.sides[side].units
        force.shooters, force.fliers, force.striders, force.joined, force.firepower = 0, 0, 0, 0, LEAST_HARM
        for unit in range(table.sides[side].count):
            copy_profile(table, side, unit)
            if unit and units[unit].kind == units[unit - 1].kind:
                copy_reach(table, side, force.reaches[SHORT], unit - 1, force.reaches[SHORT], unit)
                copy_reach(table, side, force.reaches[LONG], unit - 1, force.reaches[LONG], unit)
            else:
                find_reaches(table, side, unit)
            force.shooters |= (lane(force.reaches[LONG].most, unit) > table.rules.engagement + AFAR) << unit
            find_strides(table, side, unit)
    for side in range(2):
        for unit in range(table.sides[side].count):
            tell_enemy(table, side, unit)
    find_worth(table)


@rule
def copy_profile(table: Table, side: int, unit: int) -> None:
    force, own = table.forces[side], table.sides[side].units[unit]
    force.heroes[unit], force.hero_share[unit], force.health[unit] = NOBODY, 0.0, own.health * own.models
    force.move[unit], force.rush[unit], force.charge[unit] = own.move, own.rush, own.charge
    force.scouts[unit], force.reserves[unit] = own.scouts, own.reserves
    force.range_change[unit], force.charge_change[unit] = own.range_change, own.charge_change
    force.fliers, force.striders = force.fliers | own.flies << unit, force.striders | own.strides << unit
    if table.rules.has_morale:
        force.nerve[unit] = prospect(table.tables, odds_of_unit_rule(table.tables, own.kind, MORALE), 1)[1]


@rule
def find_strides(table: Table, side: int, unit: int) -> None:
    """Under orders, only a charge leads to a melee."""
    force, rules = table.forces[side], table.rules
    move, charge = lane(force.move, unit), max(lane(force.charge, unit) - rules.engagement, 0.0)
    force.pace[unit] = max(move, lane(force.rush, unit))
    for number in range(2):
        reach = force.reaches[number]
        reach.stride[unit] = charge if rules.has_orders and lane(reach.most, unit) <= rules.engagement else move


@rule
def tell_enemy(table: Table, side: int, unit: int) -> None:
    for reach in range(2):
        dealt, taken = table.forces[side].reaches[reach].dealt, table.forces[1 - side].reaches[reach].taken
        for enemy in range(table.sides[1 - side].count):
            taken[enemy * ROOM + unit] = lane(dealt, unit * ROOM + enemy)


@rule
def join_forces(table: Table, side: int, squad: int, hero: int) -> None:
    """They move as the slower does, and do only what both can."""
    force, short, long = table.forces[side], table.forces[side].reaches[SHORT], table.forces[side].reaches[LONG]
    force.heroes[squad], force.joined = hero, force.joined | 1 << hero
    keep_lesser(force.move, squad, hero)
    keep_lesser(force.rush, squad, hero)
    keep_lesser(force.charge, squad, hero)
    keep_lesser(force.scouts, squad, hero)
    force.reserves[squad] = max(lane(force.reserves, squad), lane(force.reserves, hero)) * (
        min(lane(force.reserves, squad), lane(force.reserves, hero)) > 0
    )
    unhindered = force.striders | force.fliers
    force.striders = force.striders & ~(1 << squad) | (unhindered >> squad & unhindered >> hero & 1) << squad
    force.fliers &= ~((~force.fliers >> hero & 1) << squad)
    force.health[squad] = lane(force.health, squad) + lane(force.health, hero)
    force.worth[squad] = lane(force.worth, squad) + lane(force.worth, hero)
    squad_shoots, hero_shoots = force.shooters >> squad & 1, force.shooters >> hero & 1
    own, his = damage_in_all(table, side, squad), damage_in_all(table, side, hero)
    force.hero_share[squad] = his / (own + his)
    add_damage(table, side, short, squad, hero)
    if hero_shoots == squad_shoots:
        add_damage(table, side, long, squad, hero)
    elif hero_shoots:
        copy_reach(table, side, long, hero, long, squad)
        force.shooters |= 1 << squad
    find_strides(table, side, squad)
    tell_enemy(table, side, squad)


@rule
def keep_lesser(values: list[Single], squad: int, hero: int) -> None:
    values[squad] = min(lane(values, squad), lane(values, hero))


@rule
def damage_in_all(table: Table, side: int, unit: int) -> float:
    reaches, total = table.forces[side].reaches, LEAST_HARM
    for pair in range(unit * ROOM, unit * ROOM + table.sides[1 - side].count):
        total += max(lane(reaches[SHORT].dealt, pair), lane(reaches[LONG].dealt, pair))
    return total


@rule
def add_damage(table: Table, side: int, reach: Reach, squad: int, hero: int) -> None:
    for first in range(0, table.sides[1 - side].count, WIDE):
        put_lanes(
            reach.dealt,
            squad * ROOM + first,
            lanes(reach.dealt, squad * ROOM + first) + lanes(reach.dealt, hero * ROOM + first),
        )


@rule
def find_reaches(table: Table, side: int, unit: int) -> None:
    """The short one is its best attack in contact, as far out as the odds stay the same. Under orders it is a charge.

    The long one is the band of range beyond that with the most damage times the root of its distance. A squad
    goes by the distance itself, since its forecast also knows the nearer band in which it does most.
    """
    weapons, reaches, rules = table.sides[side].units[unit].weapons, table.forces[side].reaches, table.rules
    short, best, near = weapons.in_contact * rules.has_squads, -1.0, int(rules.engagement)
    for weapon in range(0 if rules.has_squads else weapons.count):
        total = (
            -1.0 if weapons.least[weapon] else mean_damages(table, side, unit, 1 << weapon, Posture(1, False, False))
        )
        short, best = (1 << weapon, total) if total > best else (short, best)
    if short and not (rules.has_squads or rules.has_orders):
        near = end_of_band(table, side, unit, first_of(short), 1, near)
    fill_reach(table, side, unit, reaches[SHORT], short, Posture(1, False, rules.has_orders), near)
    long, far, best, at_far, close, most = 0, 0, 0.0, 0.0, 0, 0.0
    for weapon in range(weapons.count):
        end = max(near, weapons.least[weapon])
        while end < weapons.most[weapon]:
            end = end_of_band(table, side, unit, weapon, end + 1, end + 1)
            used = reaching(weapons, end) if rules.has_squads else 1 << weapon
            total = mean_damages(table, side, unit, used, Posture(end, False, False))
            merit = total * (end if rules.has_squads else sqrt(end))
            long, far, best, at_far = (used, end, merit, total) if merit > best else (long, far, best, at_far)
            close, most = (end, total) if total > most else (close, most)
    if not long:
        copy_reach(table, side, reaches[SHORT], unit, reaches[LONG], unit)
        return
    fill_reach(table, side, unit, reaches[LONG], long, Posture(far, False, False), far)
    if rules.has_squads and close < far:
        reaches[LONG].close[unit], reaches[LONG].when_close[unit] = close, most / at_far


@rule
def reaching(weapons: Weapons, distance: int) -> int:
    used = 0
    for weapon in range(weapons.count):
        used |= (weapons.least[weapon] < distance <= weapons.most[weapon]) << weapon
    return used & weapons.from_afar


@rule
def odds_when_fresh(table: Table, own: Profile, weapon: int, enemy: Profile, posture: Posture) -> int:
    """To move and then attack in contact is to charge."""
    distance, cover, moved = posture
    count, charging = weapons_left(own.weapons, weapon, own.models, own.models), moved and distance == 1
    situation = AttackSituation(distance, cover, moved, charging, count, enemy.models, 0, False, int(charging))
    return odds_of(table.tables, own.kind, weapon, enemy.kind, situation)


@rule
def end_of_band(table: Table, side: int, unit: int, weapon: int, start: int, at_least: int) -> int:
    """The furthest distance up to which the odds against the first enemy are those at `start`."""
    profile, enemy = table.sides[side].units[unit], table.sides[1 - side].units[0]
    odds = odds_when_fresh(table, profile, weapon, enemy, Posture(start, False, False))
    for distance in range(at_least + 1, profile.weapons.most[weapon] + 1 if entry(table.tables, DISTANCE_STEP) else 0):
        if odds_when_fresh(table, profile, weapon, enemy, Posture(distance, False, False)) != odds:
            return distance - 1
    return profile.weapons.most[weapon]


@rule
def mean_damages(table: Table, side: int, unit: int, weapons: int, posture: Posture) -> float:
    """Of a set of weapons, against each enemy when unhurt. They go in `survey.spare`, and it gives their total."""
    own, enemies, mean, total = table.sides[side].units[unit], table.sides[1 - side].units, 0.0, 0.0
    for number in range(table.sides[1 - side].count):
        enemy = enemies[number]
        if number == 0 or enemy.kind != enemies[number - 1].kind:
            mean, left, health = 0.0, weapons, enemy.health * enemy.models
            while left:
                odds, left = odds_when_fresh(table, own, first_of(left), enemy, posture), rest_of(left)
                mean = min(mean + prospect(table.tables, odds, health)[0], health)
        table.survey.spare[number], total = mean, total + mean
    return total


@rule
def fill_reach(table: Table, side: int, unit: int, reach: Reach, weapons: int, posture: Posture, most: int) -> None:
    least, left, near = most if weapons else 0, weapons, int(table.rules.engagement)
    while left:
        least, left = min(least, table.sides[side].units[unit].weapons.least[first_of(left)]), rest_of(left)
    reach.least[unit], reach.most[unit] = least if least else -1, most
    reach.close[unit], reach.when_close[unit] = 0.0, 1.0
    total = mean_damages(table, side, unit, weapons, posture)
    for first in range(0, table.sides[1 - side].count, WIDE):
        put_lanes(reach.dealt, unit * ROOM + first, lanes(table.survey.spare, first))
    moving, covered = total, total
    if reads_moving(table.tables) and not posture.moved:
        moving = mean_damages(table, side, unit, weapons, Posture(posture.distance, False, True))
    if entry(table.tables, COVER_STEP) and most > near:
        covered = mean_damages(table, side, unit, weapons, Posture(max(posture.distance, near + 1), True, False))
    reach.after_moving[unit], reach.against_cover[unit] = (moving / total, covered / total) if total > 0 else (1.0, 1.0)


@rule
def copy_reach(table: Table, side: int, source: Reach, row: int, reach: Reach, unit: int) -> None:
    reach.least[unit], reach.most[unit] = lane(source.least, row), lane(source.most, row)
    reach.close[unit], reach.when_close[unit] = lane(source.close, row), lane(source.when_close, row)
    reach.after_moving[unit], reach.against_cover[unit] = (
        lane(source.after_moving, row),
        lane(source.against_cover, row),
    )
    for first in range(0, table.sides[1 - side].count, WIDE):
        put_lanes(reach.dealt, unit * ROOM + first, lanes(source.dealt, row * ROOM + first))


@rule
def find_worth(table: Table) -> None:
    """A unit of the harder-hitting side would gain twice: from its own damage, and from its enemies' low damage.

    Scaling each side by the fourth root of the ratio of their damage removes that.
    """
    (a_worth, a_damage), (b_worth, b_damage) = worth_against_enemy(table, A), worth_against_enemy(table, B)
    a_scale, b_scale = sqrt(sqrt(b_damage / a_damage)), sqrt(sqrt(a_damage / b_damage))
    average = (a_worth * a_scale + b_worth * b_scale) / (table.sides[A].count + table.sides[B].count)
    for side in range(2):
        worth, scale = table.forces[side].worth, (a_scale if side == A else b_scale) / average
        for first in range(0, table.sides[side].count, WIDE):
            put_lanes(worth, first, lanes(worth, first) * scale)
        for unit in range(table.sides[side].count, ROOM):
            worth[unit] = 0.0


@rule
def worth_against_enemy(table: Table, side: int) -> tuple[float, float]:
    """Fills in each unit's. It gives their total, and the side's average damage."""
    force, enemies = table.forces[side], table.sides[1 - side].count
    short, long, total, damage = force.reaches[SHORT], force.reaches[LONG], 0.0, 0.0
    enemy_health = 0.0
    for enemy in range(enemies):
        enemy_health += lane(table.forces[1 - side].health, enemy)
    for unit in range(table.sides[side].count):
        dealt, taken, shot, health = 0.0, 0.0, 0.0, lane(force.health, unit)
        for enemy in range(enemies):
            pair, least = unit * ROOM + enemy, LEAST_HARM * lane(table.forces[1 - side].health, enemy)
            dealt += max(lane(short.dealt, pair), lane(long.dealt, pair) * sqrt(lane(long.when_close, unit)), least)
            taken += max(lane(short.taken, pair), lane(long.taken, pair), LEAST_HARM * health)
            shot += lane(long.dealt, pair) * lane(long.most, unit)
        force.worth[unit] = sqrt(dealt * health / taken)
        force.ferocity[unit] = dealt / enemy_health * taken / (enemies * health)
        total, damage, force.firepower = (
            total + lane(force.worth, unit),
            damage + dealt / enemies,
            force.firepower + shot / enemies,
        )
    return total, damage / table.sides[side].count
