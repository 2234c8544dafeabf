"""What could pass between one enemy and the active unit, at each place that it might move to."""

from typing import NamedTuple

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.places import place_of
from warodds.battles.ground.terrain import cover_each_way, cover_from, meets_any, pieces_between
from warodds.battles.table.destinations import gaps_from
from warodds.battles.table.forecast.enemies import attacks_from
from warodds.battles.table.state import LONG, SHORT, Prospects, Rules, Table
from warodds.engine.dice import rule
from warodds.engine.lanes import Lanes, among, bits, greater, lane, lesser, where

PEEK = 0.4
"""An enemy that cannot see a unit may still move to see it. Its danger counts for this much."""


class Exchange(NamedTuple):
    """The share of the enemy's health that one attack takes at each reach, and of the unit's that the enemy could."""

    gap: Lanes
    short: Lanes
    long: Lanes
    loss: Lanes


class Exposure(NamedTuple):
    is_seen: Lanes
    has_cover: Lanes
    enemy_has_cover: Lanes


@rule
def exchange_with(table: Table, places: Point, enemy: int) -> Exchange:
    state, rules, outlook, unit = table.state, table.rules, table.outlook, table.state.active
    own, other = table.forces[state.side], table.forces[1 - state.side]
    near, far, gap = outlook.prospects[SHORT], outlook.prospects[LONG], gaps_from(table, places, enemy)
    engages, is_long = (
        gap <= rules.engagement,
        (gap <= lane(far.reach, enemy)) & (gap > lane(own.reaches[LONG].least, unit)),
    )
    short, long = (
        where(gap <= lane(near.reach, enemy), lane(near.share, enemy), 0.0),
        where(is_long, lane(far.share, enemy), 0.0),
    )
    short_loss = loss_to(rules, near, enemy, gap)
    long_loss = loss_to(rules, far, enemy, gap)
    if rules.has_squads:
        ours, theirs = own.reaches[LONG], other.reaches[LONG]
        long = lesser(where(gap <= lane(ours.close, unit), long * lane(ours.when_close, unit), long), 1.0)
        comes_close = gap <= lane(theirs.close, enemy) + lane(theirs.stride, enemy) * (rules.actions - 1)
        long_loss = where(comes_close, long_loss * lane(theirs.when_close, enemy), long_loss)
    is_shot = (own.shooters >> unit | other.shooters >> enemy) & ~(outlook.pinned >> enemy) & 1
    if is_shot and bits(where(engages, 0.0, short + long + long_loss * float(other.shooters >> enemy & 1)) > 0.0):
        seen, has_cover, enemy_has_cover = exposure(table, places, enemy)
        short = where(
            engages, short, short * hindered(seen, enemy_has_cover, lane(own.reaches[SHORT].against_cover, unit), 0.0)
        )
        long = long * hindered(seen, enemy_has_cover, lane(own.reaches[LONG].against_cover, unit), 0.0)
        long_loss = long_loss * hindered(seen, has_cover, lane(other.reaches[LONG].against_cover, enemy), PEEK)
        if lane(near.enemy_reach, enemy) > max(lane(other.move, enemy), rules.engagement * rules.has_orders):
            short_loss = short_loss * hindered(seen, has_cover, lane(other.reaches[SHORT].against_cover, enemy), PEEK)
    return Exchange(gap, short, long, greater(short_loss, where(engages, 0.0, long_loss)))


@rule
def loss_to(rules: Rules, prospects: Prospects, enemy: int, gap: Lanes) -> Lanes:
    attacks = attacks_from(rules, gap, lane(prospects.enemy_reach, enemy), lane(prospects.enemy_slowness, enemy))
    return attacks * lane(prospects.loss, enemy)


@rule
def hindered(is_seen: Lanes, has_cover: Lanes, against_cover: float, unseen: float) -> Lanes:
    return where(is_seen, where(has_cover, against_cover, 1.0), unseen)


@rule
def exposure(table: Table, places: Point, enemy: int) -> Exposure:
    """Only terrain that is within the unit's move of the present line between them can matter."""
    state, terrain = table.state, table.ground.terrain
    troops, enemies = state.troops[state.side], state.troops[1 - state.side]
    there = place_of(enemies, enemy)
    near = pieces_between(terrain, place_of(troops, state.active), there, table.outlook.leeway)
    from_enemy, radius = cover_from(terrain, there, lane(enemies.radius, enemy)), lane(troops.radius, state.active)
    own, theirs = cover_each_way(terrain, near & terrain.covers, places, radius, there, from_enemy)
    shoots = among(-(table.forces[state.side].shooters >> state.active & 1))
    return Exposure(~meets_any(terrain, near & terrain.hides, places, there), own, theirs & shoots)
