"""Book of War, a game by Daniel R. Collins (github.com/danielrcollins1/BookOfWar), as his simulator plays it.

Two blocks of identical figures fight along a line. Solo heroes, wizards and spells are left out.
"""

from enum import IntEnum
from math import sqrt
from typing import NamedTuple

from warodds.rules import (
    D6,
    Battle,
    Choice,
    Game,
    Keywords,
    Number,
    Record,
    Unit,
    named,
    note,
    passes,
    roll,
    rule,
    successes,
    total_passes,
)

# The roster


class Alignment(IntEnum):
    """Each value is a modifier to morale."""

    CHAOTIC = -1
    NEUTRAL = 0
    LAWFUL = 1


class Abilities(NamedTuple):
    mounts: bool = False
    pikes: bool = False
    split_move: bool = False
    no_rain_shot: bool = False
    morale_bonus: int = 0
    shot_bonus: int = 0
    light_weakness: bool = False
    giant_class: bool = False
    giant_dodging: bool = False
    big_stones: bool = False
    damage_bonus: bool = False
    regeneration: bool = False
    melee_shot: bool = False
    invisibility: bool = False
    teleport: int = 0
    # These matter only against heroes and spells.
    woods_cover: bool = False
    detection: int = 0
    cold_immunity: bool = False
    fire_immunity: bool = False


class Figure(Unit):
    move = Number("inches a turn", 1, 48)
    armor = Number("the total that hits it", 2, 8, aliases=["armour"])
    health = Number("the damage that removes a figure", 1, 20)
    attacks = Number("melee dice", 1, 10)
    damage = Number("damage of each hit", 1, 10)
    rate = Number("shooting dice", 0, 10, 0)
    range = Number("inches that it shoots; 0 for no missiles", 0, 48, 0)
    width = Number("its frontage in quarter inches", 1, 16)
    alignment = Choice("its alignment", Alignment, Alignment.NEUTRAL)
    keywords = Keywords("its special abilities", Abilities)


# The state of a battle


class Terrain(IntEnum):
    OPEN = 0
    WOODS = 1
    HILL = 2
    MARSH = 3
    ROUGH = 4
    STREAM = 5
    GULLEY = 6


PERCENT_OF_BATTLES = (78, 8, 6, 3, 2, 2, 1)
MOVE_COST = (1, 2, 2, 3, 2, 4, 2)


class Weather(IntEnum):
    SUNNY = 0
    CLOUDY = 1
    RAINY = 2


class Army(Record):
    unit: Figure
    who: int
    left: int
    files: int
    wounds: int
    speed: int
    hidden: bool


class Field(Record):
    a: Army
    b: Army
    terrain: Terrain
    weather: Weather
    distance: int
    a_first: bool


# Set-up


@rule
def deploy(dice, field):
    lot = roll(dice, "terrain", 100)
    for percent in PERCENT_OF_BATTLES:
        lot -= percent
        field.terrain += lot > 0
    sky = roll(dice, "weather", D6)
    field.weather = Weather.SUNNY if sky <= 3 else Weather.CLOUDY if sky <= 5 else Weather.RAINY
    field.distance = 24 + roll(dice, "distance", 25)
    field.a_first = passes(dice, "side A goes first", D6, 4)
    note(
        dice, "The ground is {}, it is {}, and the armies are {} apart.", (field.terrain, field.weather, field.distance)
    )
    form_up(field, field.a)
    form_up(field, field.b)


def form_up(field, army):
    army.files = min(army.left, 5) if army.left <= 15 else int(sqrt(2 * army.left))
    army.hidden = army.unit.keywords.invisibility
    cost = MOVE_COST[field.terrain] * (2 if field.weather == Weather.RAINY else 1)
    army.speed = max(1, army.unit.move // (2 * cost if army.unit.keywords.mounts and cost > 1 else cost))


def ranks(army):
    return (2 * army.left + army.files) // (2 * army.files)


def front(army):
    return army.files * army.unit.width


def perimeter(army):
    length = army.unit.width * (2 if army.unit.keywords.mounts else 1)
    return 2 * (front(army) + ranks(army) * length)


# Hits, damage and morale


def dazzled(unit, weather):
    return named("sunlight", -1 if unit.keywords.light_weakness and weather == Weather.SUNNY else 0)


def bonus_to_any_attack(attacker, defender, weather):
    dodged = attacker.keywords.giant_class and defender.keywords.giant_dodging
    return dazzled(attacker, weather) + named("dodging", -1 if dodged else 0)


def melee_need(attacker, defender, weather):
    bonus = named("health", attacker.health // 3) + bonus_to_any_attack(attacker, defender, weather)
    return named("armor", defender.armor) - bonus


def shot_need(attacker, defender, weather):
    bonus = named("health", 0 if attacker.keywords.mounts else attacker.health // 3)
    bonus += named("skill", attacker.keywords.shot_bonus) + named("rain", -1 if weather == Weather.RAINY else 0)
    return named("armor", defender.armor) - bonus - bonus_to_any_attack(attacker, defender, weather)


@rule
def melee_damage(dice, attacker, count, need):
    damage = successes(dice, "melee", count, D6, need) * attacker.damage
    return damage + damage // 2 if attacker.keywords.damage_bonus else damage


@rule
def shot_damage(dice, attacker, count, need, distance):
    hits = successes(dice, "shooting", count, D6, need + named("long range", distance > attacker.range // 2))
    return hits * ((1 if attacker.keywords.mounts else attacker.damage) + attacker.keywords.big_stones)


@rule
def suffer(dice, army, damage):
    """No damage is wasted: what does not remove a figure stays in the army's pool of wounds."""
    army.wounds += damage
    if army.wounds >= army.unit.health:
        lost = min(army.wounds // army.unit.health, army.left)
        army.left -= lost
        army.wounds -= lost * army.unit.health
        army.files = min(army.files, army.left)
        note(dice, "{:name} loses {}, and has {} left.", (army.who, lost, army.left))


def morale_need(unit, left, lost, weather):
    steadiness = named("alignment", unit.alignment) + named("morale", unit.keywords.morale_bonus)
    return 9 - named("health", unit.health) - named("left to lost", left // lost) - steadiness - dazzled(unit, weather)


@rule
def check_morale(dice, field, army, before):
    if 0 < army.left < before:
        need = morale_need(army.unit, army.left, before - army.left, field.weather)
        if not total_passes(dice, "morale", 2, D6, need):
            note(dice, "{:name} routs.", (army.who,))
            army.left = 0


# A side's turn


def reach(field, army, enemy):
    unit = army.unit
    if unit.range == 0 or enemy.hidden or field.terrain == Terrain.WOODS or field.terrain == Terrain.GULLEY:
        return 0
    if unit.keywords.no_rain_shot and field.weather == Weather.RAINY:
        return 0
    need = shot_need(unit, enemy.unit, field.weather)
    return unit.range if need <= 5 else unit.range // 2 if need == 6 else 0


@rule
def advance(dice, field, army, inches):
    field.distance -= inches
    note(dice, "{:name} moves {}, to {} from the enemy.", (army.who, inches, field.distance), when=inches != 0)


@rule
def shoot(dice, field, army, enemy, count):
    army.hidden = False
    note(dice, "{:name} shoots.", (army.who,))
    need = shot_need(army.unit, enemy.unit, field.weather)
    suffer(dice, enemy, shot_damage(dice, army.unit, count, need, field.distance))


@rule
def shooting_turn(dice, field, army, enemy, own_reach):
    outranged = own_reach < reach(field, enemy, army)
    moved = min(max(field.distance - own_reach, 0), army.speed if outranged else max(1, army.speed // 2))
    advance(dice, field, army, moved)
    if field.distance <= own_reach and moved <= army.speed // 2:
        count = army.left * army.unit.rate
        shoot(dice, field, army, enemy, count // 2 if moved > 0 else count)
        if army.unit.keywords.split_move and moved > 0 and not outranged:
            advance(dice, field, army, -(army.speed // 4))


@rule
def fight(dice, field, army, enemy, edge, bonus):
    """The damage done by the figures that fit along the enemy's `edge`."""
    unit = army.unit
    count = min(army.files, (edge + unit.width - 1) // unit.width) * unit.attacks
    is_poor_ground = field.weather == Weather.RAINY or field.terrain != Terrain.OPEN
    if is_poor_ground and (unit.keywords.mounts or unit.keywords.pikes):
        count = max(count // 2, 1)
    note(dice, "{:name} attacks.", (army.who,))
    return melee_damage(dice, unit, count, melee_need(unit, enemy.unit, field.weather) - named("teleport", bonus))


@rule
def meet_pikes(dice, field, charger, enemy):
    can_set = enemy.unit.keywords.pikes and field.terrain == Terrain.OPEN and field.weather != Weather.RAINY
    if can_set and passes(dice, "the pikes strike first", 10, 4):
        before = charger.left
        suffer(dice, charger, 2 * fight(dice, field, enemy, charger, front(charger), False))
        check_morale(dice, field, charger, before)


@rule
def melee_turn(dice, field, army, enemy):
    charges, leap = field.distance > 0, army.unit.keywords.teleport
    moved = min(field.distance, army.speed) if leap == 0 else 1 if field.distance >= leap else field.distance
    advance(dice, field, army, moved)
    if field.distance > 0:
        return
    army.hidden, enemy.hidden = False, False
    if charges and leap == 0:
        meet_pikes(dice, field, army, enemy)
    if army.left > 0:
        edge = front(enemy) if charges else perimeter(enemy)
        if not charges and front(army) < edge and ranks(army) > 1:
            army.files = min(army.files + 6, army.left)
        suffer(dice, enemy, fight(dice, field, army, enemy, edge, charges and leap > 0))
        if army.unit.keywords.melee_shot and reach(field, army, enemy) > 0 and moved <= army.speed // 2:
            shoot(dice, field, army, enemy, army.left * army.unit.rate // 2)


@rule
def side_turn(dice, field, army, enemy):
    before, own_reach = enemy.left, reach(field, army, enemy)
    if field.distance > 0 and own_reach > 0 and not army.unit.keywords.melee_shot:
        shooting_turn(dice, field, army, enemy, own_reach)
    else:
        melee_turn(dice, field, army, enemy)
    check_morale(dice, field, enemy, before)
    if enemy.unit.keywords.regeneration:
        enemy.wounds = max(enemy.wounds - enemy.left, 0)


@rule
def turn(dice, field):
    army, enemy = (field.a, field.b) if field.a_first else (field.b, field.a)
    for _ in range(2):
        if army.left > 0 and enemy.left > 0:
            side_turn(dice, field, army, enemy)
        army, enemy = enemy, army


@rule
def one_figure_attacks(dice, attacker, defender, distance):
    """In the open on a cloudy day: in melee at distance 1, and else with a standing shot."""
    if distance == 1:
        return melee_damage(dice, attacker, attacker.attacks, melee_need(attacker, defender, Weather.CLOUDY))
    count = 0 if attacker.keywords.melee_shot else attacker.rate
    return shot_damage(dice, attacker, count, shot_need(attacker, defender, Weather.CLOUDY), distance)


game = Game(
    name="book-of-war",
    title="Book of War",
    unit=Figure,
    attack=one_figure_attacks,
    battle=Battle(
        Field,
        deploy,
        turn,
        health="health",
        reach="range",
        most_units=99,
        assumed="The game is by Daniel R. Collins, and is played as his simulator plays it: one block a side.",
        left_out="Solo heroes, wizards and spells are left out.",
    ),
    steps=[melee_need, shot_need, morale_need],
)
