"""What each objective means to the active unit."""

from warodds.battles.ground.measuring import Point, squared
from warodds.battles.ground.places import places_of
from warodds.battles.table.forecast.enemies import soft
from warodds.battles.table.places import as_set
from warodds.battles.table.scoring import control
from warodds.battles.table.state import Rules, Table
from warodds.battles.victory import NOBODY, A
from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, Lanes, among, bits, everywhere, lane, lanes, lesser, put_lanes, size_of, where

ENEMY_COMES, FRIEND_COMES = 0.4, 0.2
"""The chance that a unit which could come to an objective does."""


@rule
def look_at_objectives(table: Table) -> None:
    """What it is worth to have the unit on each, to keep a friend there, and to have one enemy fewer there."""
    if not table.ground.objectives.count:
        return
    state, outlook, scoring, troops = table.state, table.outlook, table.scoring, table.state.troops[table.state.side]
    with_it, enemies = lanes(troops.present, 0), lanes(state.troops[1 - state.side].present, 0)
    friends = with_it - where(among(as_set(objective_of_active(table))), 1.0, 0.0)
    holder = lanes(state.holders, 0) * (1.0 if state.side == A else -1.0)
    put_lanes(
        outlook.control,
        0,
        control(scoring, friends + 1.0, enemies, holder) - control(scoring, friends, enemies, holder),
    )
    kept = holder * (0.5 if scoring.stay_taken else 0.0)
    ahead = (
        lesser(friends, 1.0) * 2.0 - lesser(enemies, 1.0) if scoring.needs_to_be_alone else friends - enemies
    ) + kept
    (friends_now, friends_later), (enemies_now, enemies_later) = (
        could_come(table, state.side),
        could_come(table, 1 - state.side),
    )
    put_lanes(outlook.likely, 0, gain_from_one_more(ahead + friends_now * FRIEND_COMES - enemies_now * ENEMY_COMES))
    put_lanes(
        outlook.lasting, 0, gain_from_one_more(ahead + friends_later * FRIEND_COMES - enemies_later * ENEMY_COMES)
    )
    worth = lane(table.forces[state.side].worth, max(state.active, 0))
    ahead = lanes(troops.weight, 0) - lanes(state.troops[1 - state.side].weight, 0) - (with_it - friends) * worth
    put_lanes(outlook.by_worth, 0, (soft(ahead + worth) - soft(ahead)) * 2.0)
    put_lanes(outlook.own_hold, 0, gain_from_one_more(with_it - 1.0 - enemies + kept - enemies_now * ENEMY_COMES))
    put_lanes(outlook.enemy_hold, 0, gain_from_one_more(with_it - enemies + kept))
    put_lanes(outlook.unclaimed, 0, where((kept <= 0.0) & (friends <= 0.0), 1.0, 0.0))
    put_lanes(outlook.threatened, 0, where(kept > 0.0, soft(enemies_later * 2.0) / (1.0 + friends), 0.0))


@rule
def objective_of_active(table: Table) -> int:
    state = table.state
    return NOBODY if state.active == NOBODY else state.troops[state.side].objective[state.active]


@rule
def hold_of(table: Table, enemy: int) -> float:
    """What it would be worth to remove it from its objective."""
    objective = table.state.troops[1 - table.state.side].objective[enemy]
    return 0.0 if objective == NOBODY else lane(table.outlook.enemy_hold, objective)


@rule
def longest_walk(rules: Rules, move: Lanes) -> Lanes:
    return move * (1.0 if rules.moves_first else float(rules.actions))


@rule
def gain_from_one_more(ahead: Lanes) -> Lanes:
    """Most where the sides are level."""
    return (soft(ahead + 1.0) - soft(ahead)) * 2.0


@rule
def could_come(table: Table, side: int) -> tuple[Lanes, Lanes]:
    """How many could reach each objective in this round, and in the next, if they are neither there nor engaged."""
    state, objectives, force, troops = (
        table.state,
        table.ground.objectives,
        table.forces[side],
        table.state.troops[side],
    )
    free = troops.standing & ~troops.engaged & ~troops.shaken & ~(as_set(state.active) * (side == state.side))
    now, later = everywhere(0.0), everywhere(0.0)
    for first in range(0, table.sides[side].count, WIDE):
        for number in range(objectives.count):
            away = squared(places_of(troops, first), Point(lane(objectives.x, number), lane(objectives.y, number)))
            edge = lanes(troops.radius, first) + lane(objectives.radius, number)
            reach = edge + longest_walk(table.rules, lanes(force.pace, first))
            coming, is_it = bits((away <= reach * reach) & (away > edge * edge)) << first & free, among(1 << number)
            now = where(is_it, now + float(size_of(coming & troops.ready)), now)
            later = where(is_it, later + float(size_of(coming)), later)
    return now, later
