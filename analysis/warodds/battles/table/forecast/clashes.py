"""What would come of one attack, with any blows in return and any morale test.

The mean and variance of each weapon's wounds are exact. Chances that rest on their sum are read off an S-shaped curve.
"""

from math import sqrt
from typing import NamedTuple

from warodds.battles.table.morale import melee_bonus
from warodds.battles.table.squads import health_of, health_when_halved
from warodds.battles.table.state import Table
from warodds.battles.table.volleys import ALL, Volley, blows, member_of, members_in, odds_for, weapons_used
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import first_of, lane, rest_of
from warodds.engine.lookups import LOTS, entry


class Spread(NamedTuple):
    mean: float
    variance: float


class Fate(NamedTuple):
    """Of one unit: its mean wounds, and the chances that it is killed or routs, and that it is shaken."""

    wounds: float
    removed: float
    shaken: float


class Clash(NamedTuple):
    target: Fate
    attacker: Fate


@rule
def clash_of(table: Table, volley: Volley) -> Clash:
    side, unit, target, rules = volley.side, volley.unit, volley.target, table.rules
    dealt, taken, is_melee = spread_of(table, volley), Spread(0.0, 0.0), volley.distance == 1
    if is_melee and rules.strikes_back:
        taken = spread_of(table, blows(table, 1 - side, target, unit, ALL, False, 0))
        if volley.charged_from and table.sides[1 - side].units[target].strikes_first:
            dealt = scaled(dealt, share_left(table, side, unit, taken))
        else:
            taken = scaled(taken, share_left(table, 1 - side, target, dealt))
    wins, loses = at_least(dealt, 1.0), 0.0
    if is_melee and rules.has_morale:
        bonus = melee_bonus(table, side, unit) - melee_bonus(table, 1 - side, target)
        lead = Spread(dealt.mean - taken.mean + bonus, dealt.variance + taken.variance)
        wins, loses = at_least(lead, 1.0), 1.0 - at_least(lead, 0.0)
    own = fate_of(table, side, unit, taken, loses, True) if is_melee else Fate(0.0, 0.0, 0.0)
    return Clash(fate_of(table, 1 - side, target, dealt, wins, is_melee), own)


@rule
def spread_of(table: Table, volley: Volley) -> Spread:
    mean, variance = 0.0, 0.0
    for number in range(members_in(table, volley.side, volley.unit)):
        member = member_of(table, volley.side, volley.unit, number)
        left = weapons_used(table, volley, member)
        while left:
            odds, left, own, square, below = odds_for(table, volley, member, first_of(left)), rest_of(left), 0.0, 0.0, 0
            while below < LOTS:
                wounds, chance = entry(table.tables, odds), (entry(table.tables, odds + 1) - below) / LOTS
                own, square = own + wounds * chance, square + wounds * wounds * chance
                below, odds = entry(table.tables, odds + 1), odds + 2
            mean, variance = mean + own, variance + max(square - own * own, 0.0)
    return Spread(mean, variance)


@rule
def scaled(wounds: Spread, share: float) -> Spread:
    return Spread(wounds.mean * share, wounds.variance * share)


@rule
def at_least(wounds: Spread, so_many: float) -> float:
    """The chance. The curve is near the normal one, and is flat beyond two and a half deviations."""
    deviations = (wounds.mean - so_many + 0.5) / sqrt(wounds.variance + 0.01)
    return min(max(0.5 + 0.58 * deviations / sqrt(2.2 + deviations * deviations), 0.0), 1.0)


@rule
def share_left(table: Table, side: int, unit: int, wounds: Spread) -> float:
    """Of its attacks. A lone model has them all until it falls."""
    health = health_of(table, side, unit)
    if table.sides[side].units[unit].models > 1:
        return max(1.0 - wounds.mean / health, 0.3 * (1.0 - at_least(wounds, float(health))))
    return 1.0 - at_least(wounds, float(health))


@rule
def fate_of(table: Table, side: int, unit: int, wounds: Spread, is_beaten: float, is_melee: bool) -> Fate:
    """It `is_beaten` if it loses a melee, or is hurt from afar."""
    health, force = health_of(table, side, unit), table.forces[side]
    killed, mean = at_least(wounds, float(health)), min(wounds.mean, health)
    if not table.rules.has_morale:
        return Fate(mean, killed, 0.0)
    to_halve = health - health_when_halved(table, side, unit)
    halved = at_least(wounds, float(to_halve)) if to_halve > 0 else 1.0
    hero, is_shaken = force.heroes[unit], table.state.troops[side].shaken >> unit & 1
    fails = 1.0 if is_shaken else 1.0 - max(lane(force.nerve, unit), 0.0 if hero == NOBODY else lane(force.nerve, hero))
    tests, tests_halved = max(is_beaten - killed, 0.0), max(min(is_beaten, halved) - killed, 0.0)
    routs = tests_halved * fails * (is_melee and table.rules.routs)
    return Fate(mean, killed + routs, ((tests if is_melee else tests_halved) * fails - routs) * (1 - is_shaken))
