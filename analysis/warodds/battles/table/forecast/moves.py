"""The forecast for each place that the active unit might move to."""

from warodds.battles.ground.measuring import Point, squared, within
from warodds.battles.ground.places import place_of
from warodds.battles.table.destinations import STAY, ends_of
from warodds.battles.table.forecast.attacks import forecast_charges
from warodds.battles.table.forecast.enemies import SLOWEST, soft
from warodds.battles.table.forecast.fighting import actions_after_moving, forecast_fighting
from warodds.battles.table.forecast.objectives import longest_walk, objective_of_active
from warodds.battles.table.paths import distance_round
from warodds.battles.table.state import LONG, SHORT, Phase, Table
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    Lanes,
    among,
    ceiling,
    everywhere,
    first_of,
    greater,
    lane,
    rest_of,
    root,
    where,
)
from warodds.players.choices import Group, Moving, foresee, foresee_change, foresee_nothing

GOOD_ENOUGH = 0.6
"""A unit that can do this share of its best damage has no need to come nearer."""


@rule
def forecast_moves(table: Table, group: Group) -> None:
    if group.legal == STAY:
        foresee_nothing(table.choices, group)
    else:
        places = ends_of(table, table.moves[group.means])
        danger, strike = forecast_fighting(table, group, places)
        forecast_distances(table, group, places, strike)
        likely = forecast_control(table, group, places, danger)
        if not table.rules.is_plain:
            forecast_claims(table, group, places)
            forecast_charges(table, group, likely)
    foresee(group, Moving.STAYS, where(among(STAY), 1.0, 0.0))


@rule
def forecast_distances(table: Table, group: Group, places: Point, strike: Lanes) -> None:
    """To the enemy that is nearest now, and to friends."""
    state, troops, nearest = table.state, table.state.troops[table.state.side], table.survey.nearest
    force = table.forces[state.side]
    slowness, moves_away = 1.0 / max(lane(force.pace, state.active), SLOWEST), everywhere(0.0)
    if nearest != NOBODY:
        moves_away = distance_round(table, places, place_of(state.troops[1 - state.side], nearest)) * slowness
        near, far = table.outlook.prospects[SHORT], table.outlook.prospects[LONG]
        best = max(lane(near.share, nearest), lane(far.share, nearest)) * lane(
            table.forces[1 - state.side].worth, nearest
        )
        moves_away = moves_away * greater(1.0 - strike / max(GOOD_ENOUGH * best, 1e-6), 0.0)
    foresee_change(group, Moving.REMOTENESS, root(moves_away + 1.0))
    foresee_change(group, Moving.CAN_STRIKE, where(strike > 0.0, 1.0, 0.0))
    span = lane(force.move, state.active) + 3 * table.rules.engagement
    support, left = everywhere(0.0), troops.standing & ~(1 << state.active)
    while left:
        friend, left = first_of(left), rest_of(left)
        nearness = greater(1.0 - squared(places, place_of(troops, friend)) * (1 / (span * span)), 0.0)
        support = support + nearness * lane(force.worth, friend)
    foresee_change(group, Moving.SUPPORT, soft(support))


@rule
def forecast_control(table: Table, group: Group, places: Point, danger: Lanes) -> Lanes:
    """It gives the likely control in each place."""
    state, objectives, outlook, none = table.state, table.ground.objectives, table.outlook, everywhere(0.0)
    radius, pace = (
        lane(state.troops[state.side].radius, state.active),
        lane(table.forces[state.side].pace, state.active),
    )
    moves = actions_after_moving(table, group) * (0.0 if table.rules.moves_first else 1.0)
    now, likely, lasting, weight, pull, in_reach = none, none, none, none, none, none
    slowness, is_on_one = 1.0 / max(pace, SLOWEST), objective_of_active(table) != NOBODY
    for number in range(objectives.count):
        centre = Point(lane(objectives.x, number), lane(objectives.y, number))
        edge = radius + lane(objectives.radius, number)
        is_there = within(places, centre, edge)
        away = root(squared(places, centre)) if is_on_one else distance_round(table, places, centre)
        moves_away = where(is_there, 0.0, greater(away - edge, 0.0) * slowness)
        now = where(is_there, lane(outlook.control, number), now)
        likely = where(is_there, lane(outlook.likely, number), likely)
        lasting = where(is_there, lane(outlook.lasting, number), lasting)
        weight = where(is_there, lane(outlook.by_worth, number), weight)
        pull = greater(pull, lane(outlook.lasting, number) / (1.0 + moves_away * 0.5))
        in_reach = greater(in_reach, where(moves_away <= moves, lane(outlook.likely, number), 0.0))
    foresee_change(group, Moving.CONTROL, now)
    foresee_change(group, Moving.LIKELY_CONTROL, likely)
    foresee_change(group, Moving.LASTING_CONTROL, lasting)
    foresee_change(group, Moving.WEIGHT_OF_CONTROL, weight)
    foresee_change(group, Moving.PULL, pull)
    foresee_change(group, Moving.CONTROL_IN_REACH, in_reach)
    foresee_change(group, Moving.CONTROL_AT_RISK, likely * danger)
    return likely


@rule
def forecast_claims(table: Table, group: Group, places: Point) -> None:
    """What matters where objectives stay taken, or score only at the end."""
    state, objectives, outlook, none = table.state, table.ground.objectives, table.outlook, everywhere(0.0)
    radius, pace = (
        lane(state.troops[state.side].radius, state.active),
        lane(table.forces[state.side].pace, state.active),
    )
    slowness = 1.0 / max(longest_walk(table.rules, pace), SLOWEST)
    activations = float(table.victory.turn_limit - state.round + (state.phase == Phase.ARRIVING))
    claims, contests, guards, in_time, pull = none, none, none, none, none
    for number in range(objectives.count):
        away = root(squared(places, Point(lane(objectives.x, number), lane(objectives.y, number))))
        walks = greater(away - (radius + lane(objectives.radius, number)), 0.0) * slowness
        is_there, is_opposed = walks <= 0.0, lane(state.troops[1 - state.side].present, number) > 0
        claims = where(is_there, lane(outlook.unclaimed, number) * (not is_opposed), claims)
        contests = where(is_there, 1.0 if is_opposed else 0.0, contests)
        guards = where(is_there, lane(outlook.threatened, number), guards)
        nearness = where(walks <= activations, 1.0 / (1.0 + ceiling(walks) * 0.25), 0.0)
        in_time = greater(in_time, nearness * lane(outlook.lasting, number))
        pull = greater(pull, nearness * lane(outlook.unclaimed, number) / (1.0 + walks * 0.5))
    foresee_change(group, Moving.CLAIMS, claims)
    foresee_change(group, Moving.CONTESTS, contests)
    foresee_change(group, Moving.GUARDS, guards)
    foresee_change(group, Moving.IN_TIME, in_time)
    foresee_change(group, Moving.PULL_OF_UNCLAIMED, pull)
