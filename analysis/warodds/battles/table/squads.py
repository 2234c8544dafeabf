"""Squads and their losses. Wounds go on one model until it falls, and on a hero last.

A squad is one round footprint, as large as the bases of its models together. A lone model is a squad of one.
"""

from math import sqrt

from warodds.battles.ground.places import place_of
from warodds.battles.happenings import Happening
from warodds.battles.table.luck import who
from warodds.battles.table.places import claim_objective, put, remove
from warodds.battles.table.state import Table
from warodds.battles.trail import Mark, falls_at, stands_at
from warodds.battles.victory import NOBODY
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import first_of, lane, rest_of
from warodds.engine.signals import is_heard, signal


@rule
def health_of(table: Table, side: int, unit: int) -> int:
    """With its hero's."""
    return int(lane(table.state.troops[side].health, unit))


@rule
def own_health(table: Table, side: int, unit: int) -> int:
    """Without its hero's."""
    hero = table.forces[side].heroes[unit]
    return max(health_of(table, side, unit) - (0 if hero == NOBODY else table.sides[side].units[hero].health), 0)


@rule
def own_models(table: Table, side: int, unit: int) -> int:
    each = table.sides[side].units[unit].health
    return (own_health(table, side, unit) + each - 1) // each


@rule
def all_models(table: Table, side: int, unit: int) -> int:
    return own_models(table, side, unit) + (table.forces[side].heroes[unit] != NOBODY)


@rule
def hurt_of(table: Table, side: int, unit: int) -> int:
    """The wounds that its most hurt model has lost."""
    return own_models(table, side, unit) * table.sides[side].units[unit].health - own_health(table, side, unit)


@rule
def health_when_halved(table: Table, side: int, unit: int) -> int:
    """It is halved with this much left: half its models, or half the health of one that was alone from the start."""
    profile, hero = table.sides[side].units[unit], table.forces[side].heroes[unit]
    if table.forces[side].joined >> unit & 1:  # its squad has fallen
        return profile.health
    if hero != NOBODY:
        return ((profile.models + 1) // 2 - 1) * profile.health + table.sides[side].units[hero].health
    return profile.models // 2 * profile.health if profile.models > 1 else profile.health // 2


@rule
def is_halved(table: Table, side: int, unit: int) -> bool:
    return health_of(table, side, unit) <= health_when_halved(table, side, unit)


@rule
def width_of_squad(base: float, models: int) -> float:
    """Of a circle with the area of all its bases. From a base's radius, it gives the radius."""
    return base * sqrt(max(models, 1))


@rule
def footprint(table: Table, side: int, unit: int) -> float:
    """Its radius. A hero takes no room."""
    return width_of_squad(table.sides[side].units[unit].radius, own_models(table, side, unit))


@rule
def close_ranks(dice: Dice, table: Table, side: int, unit: int) -> None:
    """Its footprint shrinks to the models that are left, unless that could take it out of contact."""
    troops = table.state.troops[side]
    if not troops.contacts[unit]:
        troops.radius[unit] = min(footprint(table, side, unit), lane(troops.radius, unit))
        claim_objective(table, side, unit)
        mark_numbers(dice, table, side, unit)


@rule
def mark_numbers(dice: Dice, table: Table, side: int, unit: int) -> None:
    radius = lane(table.state.troops[side].radius, unit)
    note(dice, "", (Mark.NUMBERS, who(side, unit), radius, all_models(table, side, unit)), when=table.rules.has_squads)


@rule
def wound(dice: Dice, table: Table, side: int, unit: int, damage: int) -> None:
    """It must have so much health left."""
    troops, force = table.state.troops[side], table.forces[side]
    if is_heard(dice):
        on_squad = min(damage, own_health(table, side, unit))
        signal(dice, Happening.HURT, who(side, unit), on_squad, 0)
        signal(dice, Happening.HURT, who(side, force.heroes[unit] if damage > on_squad else unit), damage - on_squad, 0)
    troops.health[unit] = health_of(table, side, unit) - damage
    troops.strength -= lane(force.worth, unit) / 2 * damage / lane(force.health, unit)
    if table.rules.has_squads:
        share, hero_share = (
            own_models(table, side, unit) / table.sides[side].units[unit].models,
            lane(force.hero_share, unit),
        )
        troops.vigour[unit] = hero_share + (1 - hero_share) * share


@rule
def take_off(dice: Dice, table: Table, side: int, unit: int) -> None:
    """It is killed, or routs."""
    troops, worth = table.state.troops[side], lane(table.forces[side].worth, unit)
    falls_at(dice, who(side, unit), lane(troops.x, unit), lane(troops.y, unit))
    troops.strength -= worth / 2 * (1 + health_of(table, side, unit) / lane(table.forces[side].health, unit))
    troops.health[unit] = 0
    hero = table.forces[side].heroes[unit]
    of_hero = 0.0 if hero == NOBODY else lane(table.forces[side].worth, hero)  # rounded apart, so equal losses tie
    table.state.troops[1 - side].removed += int(100 * (worth - of_hero) + 0.5) + int(100 * of_hero + 0.5)
    remove(table, side, unit)


@rule
def release_heroes(dice: Dice, table: Table, side: int) -> None:
    """One whose squad has fallen takes over its footprint, and is as ready, shaken and fatigued as that was."""
    troops, force, left = table.state.troops[side], table.forces[side], table.state.troops[side].standing
    while left:
        squad, left = first_of(left), rest_of(left)
        hero, health = force.heroes[squad], health_of(table, side, squad)
        if hero == NOBODY or own_health(table, side, squad):
            continue
        troops.ready |= (troops.ready >> squad & 1) << hero
        troops.shaken |= (troops.shaken >> squad & 1) << hero
        troops.fatigued |= (troops.fatigued >> squad & 1) << hero
        troops.arrived |= (troops.arrived >> squad & 1) << hero
        take_off(dice, table, side, squad)
        troops.standing, troops.health[hero] = troops.standing | 1 << hero, health
        troops.radius[hero] = lane(troops.radius, squad)
        troops.strength += lane(force.worth, hero) / 2 * (1 + health / lane(force.health, hero))
        table.state.troops[1 - side].removed -= int(100 * lane(force.worth, hero) + 0.5)
        put(table, side, hero, place_of(troops, squad))
        note(dice, "{:name} is all that is left of {:name}.", (who(side, hero), who(side, squad)))
        stands_at(dice, who(side, hero), lane(troops.x, hero), lane(troops.y, hero))
        mark_numbers(dice, table, side, hero)
        note(dice, "", (Mark.SHAKEN, who(side, hero), troops.shaken >> hero & 1, 0))
