"""What the attack tables say of the two sides: each unit's best attacks against these enemies, and its worth.

Worth is the root of damage times staying power, after Lanchester. It stands in for points, which would make prices
circular.
"""

from math import sqrt

from warodds.battles.attack_odds import COVER_STEP, DISTANCE_STEP, odds_of, prospect, reads_moving
from warodds.battles.attacks import AttackSituation
from warodds.battles.table.state import LONG, ROOM, SHORT, Reach, Table
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, lane, lanes, put_lanes
from warodds.engine.lookups import entry

AFAR = 2
"""A unit that reaches this much further than contact is a shooter, to which sight and cover matter."""
LEAST_HARM = 0.02
"""A harmless unit can still hold ground, and none lasts for ever. This is a share of a unit's health."""


@rule
def size_up(table: Table) -> None:
    for side in range(2):
        force, units = table.forces[side], table.sides[side].units
        force.shooters, force.firepower = 0, LEAST_HARM
        for unit in range(table.sides[side].count):
            force.radius[unit], force.move[unit], force.health[unit] = (
                units[unit].radius,
                units[unit].move,
                units[unit].health,
            )
            if unit and units[unit].kind == units[unit - 1].kind:
                copy_reach(table, side, force.reaches[SHORT], unit - 1, force.reaches[SHORT], unit)
                copy_reach(table, side, force.reaches[LONG], unit - 1, force.reaches[LONG], unit)
            else:
                find_reaches(table, side, unit)
            force.shooters |= (lane(force.reaches[LONG].most, unit) > table.rules.engagement + AFAR) << unit
    for side in range(2):
        for reach in range(2):
            dealt, taken = table.forces[side].reaches[reach].dealt, table.forces[1 - side].reaches[reach].taken
            for unit in range(table.sides[side].count):
                for enemy in range(table.sides[1 - side].count):
                    taken[enemy * ROOM + unit] = lane(dealt, unit * ROOM + enemy)
    find_worth(table)


@rule
def standing_at(distance: int) -> AttackSituation:
    return AttackSituation(distance, False, False, False, 1, 1, 0, False, 0)


@rule
def find_reaches(table: Table, side: int, unit: int) -> None:
    """The short one is its best attack in contact, as far out as the odds stay the same.

    The long one is the band of range beyond that with the most damage times the root of its distance.
    """
    weapons, reaches = table.sides[side].units[unit].weapons, table.forces[side].reaches
    short, best, near = NOBODY, -1.0, int(table.rules.engagement)
    for weapon in range(weapons.count):
        total = -1.0 if weapons.least[weapon] else mean_damages(table, side, unit, weapon, standing_at(1))
        short, best = (weapon, total) if total > best else (short, best)
    if short != NOBODY:
        near = end_of_band(table, side, unit, short, 1, near)
    fill_reach(table, side, unit, reaches[SHORT], short, 1, near)
    long, far, best = NOBODY, 0, 0.0
    for weapon in range(weapons.count):
        end = max(near, weapons.least[weapon])
        while end < weapons.most[weapon]:
            end = end_of_band(table, side, unit, weapon, end + 1, end + 1)
            total = mean_damages(table, side, unit, weapon, standing_at(end)) * sqrt(end)
            long, far, best = (weapon, end, total) if total > best else (long, far, best)
    if long == NOBODY:
        copy_reach(table, side, reaches[SHORT], unit, reaches[LONG], unit)
    else:
        fill_reach(table, side, unit, reaches[LONG], long, far, far)


@rule
def end_of_band(table: Table, side: int, unit: int, weapon: int, start: int, at_least: int) -> int:
    """The furthest distance up to which the odds against the first enemy are those at `start`."""
    profile, enemy = table.sides[side].units[unit], table.sides[1 - side].units[0].kind
    odds = odds_of(table.tables, profile.kind, weapon, enemy, standing_at(start))
    for distance in range(at_least + 1, profile.weapons.most[weapon] + 1 if entry(table.tables, DISTANCE_STEP) else 0):
        if odds_of(table.tables, profile.kind, weapon, enemy, standing_at(distance)) != odds:
            return distance - 1
    return profile.weapons.most[weapon]


@rule
def mean_damages(table: Table, side: int, unit: int, weapon: int, situation: AttackSituation) -> float:
    """Against each enemy when unhurt. They are left in `survey.spare`, and it gives their total."""
    kind, enemies, mean, total = table.sides[side].units[unit].kind, table.sides[1 - side].units, 0.0, 0.0
    for enemy in range(table.sides[1 - side].count):
        if weapon != NOBODY and (enemy == 0 or enemies[enemy].kind != enemies[enemy - 1].kind):
            odds = odds_of(table.tables, kind, weapon, enemies[enemy].kind, situation)
            mean, _ = prospect(table.tables, odds, enemies[enemy].health)
        table.survey.spare[enemy], total = mean, total + mean
    return total


@rule
def fill_reach(table: Table, side: int, unit: int, reach: Reach, weapon: int, distance: int, most: int) -> None:
    least = 0 if weapon == NOBODY else table.sides[side].units[unit].weapons.least[weapon]
    reach.least[unit], reach.most[unit] = least if least else -1, most
    total = mean_damages(table, side, unit, weapon, standing_at(distance))
    for first in range(0, table.sides[1 - side].count, WIDE):
        put_lanes(reach.dealt, unit * ROOM + first, lanes(table.survey.spare, first))
    moving, covered = total, total
    if reads_moving(table.tables):
        moving = mean_damages(
            table, side, unit, weapon, AttackSituation(distance, False, True, distance == 1, 1, 1, 0, False, 0)
        )
    if entry(table.tables, COVER_STEP) and most > table.rules.engagement:
        covered = mean_damages(
            table,
            side,
            unit,
            weapon,
            AttackSituation(max(distance, int(table.rules.engagement) + 1), True, False, False, 1, 1, 0, False, 0),
        )
    reach.after_moving[unit], reach.against_cover[unit] = (moving / total, covered / total) if total > 0 else (1.0, 1.0)


@rule
def copy_reach(table: Table, side: int, source: Reach, row: int, reach: Reach, unit: int) -> None:
    reach.least[unit], reach.most[unit] = lane(source.least, row), lane(source.most, row)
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
            dealt += max(lane(short.dealt, pair), lane(long.dealt, pair), least)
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
