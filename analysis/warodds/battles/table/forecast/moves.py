"""The forecast for each place that the active unit might move to."""

from warodds.battles.ground.measuring import Point, squared, within
from warodds.battles.table.choices import STAY, ends_of_moves
from warodds.battles.table.forecast.enemies import SLOWEST, soft
from warodds.battles.table.forecast.exchanges import exchange_with
from warodds.battles.table.paths import route_length
from warodds.battles.table.places import place_of
from warodds.battles.table.state import LONG, SHORT, Table
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    as_in_first,
    everywhere,
    first_of,
    greater,
    lane,
    lesser,
    put_lanes,
    rest_of,
    root,
    where,
)
from warodds.players.choices import WIDTHS, Group, Moving, Verb, foresee


@rule
def forecast_moves(table: Table, group: Group) -> None:
    if group.legal == STAY:
        for feature in range(WIDTHS[Verb.MOVE.value]):
            put_lanes(group.features, feature * WIDE, 0.0)
    else:
        places = ends_of_moves(table)
        danger, can_strike = forecast_fighting(table, group, places)
        forecast_distances(table, group, places, can_strike)
        forecast_control(table, group, places, danger)
    foresee(group, Moving.STAYS, where(among(STAY), 1.0, 0.0))


@rule
def foresee_change(group: Group, feature: Moving, values: Lanes) -> None:
    foresee(group, feature, values - as_in_first(values))


@rule
def actions_after_moving(table: Table) -> int:
    state = table.state
    return 0 if table.rules.moves_first and state.troops[state.side].contacts[state.active] else state.actions - 1


@rule
def forecast_fighting(table: Table, group: Group, places: Point) -> tuple[Lanes, Lanes]:
    """It gives the danger in each place, and whether the unit could hurt an enemy from there."""
    state, rules, outlook, unit, none = table.state, table.rules, table.outlook, table.state.active, everywhere(0.0)
    own, other, enemies = table.forces[state.side], table.forces[1 - state.side], state.troops[1 - state.side]
    near, far, move = outlook.prospects[SHORT], outlook.prospects[LONG], lane(own.move, unit)
    attacks = where(among(STAY), 0.0, float(min(actions_after_moving(table), rules.most_attacks)))
    in_melee, by_short, by_long, after_moving, removes, denies = none, none, none, none, none, none
    danger, later, worst, pins, balance, is_engaged, left = none, none, none, none, none, among(0), outlook.near
    loosens, gangs, pins_ready = none, none, none
    while left:
        enemy, left = first_of(left), rest_of(left)
        gap, short, long, loss = exchange_with(table, places, enemy)
        engages, worth, is_ready = (
            gap <= rules.engagement,
            lane(other.worth, enemy),
            among(-(enemies.ready >> enemy & 1)),
        )
        by_short, by_long = greater(by_short, short * worth), greater(by_long, long * worth)
        in_melee, is_engaged = where(engages, greater(in_melee, short * worth), in_melee), is_engaged | engages
        soon = where(gap - move <= lane(near.reach, enemy), lane(near.share, enemy), 0.0)
        soon = greater(soon, where(gap - move <= lane(far.reach, enemy), lane(far.share, enemy), 0.0))
        after_moving, share = greater(after_moving, soon * worth), lesser(greater(short, long) * attacks, 1.0)
        removes = greater(removes, share * share * worth)
        hold = 0.0 if enemies.objective[enemy] == NOBODY else lane(outlook.enemy_hold, enemies.objective[enemy])
        loosens = greater(loosens, lesser(greater(short, long) * (attacks + 1.0), 1.0) * hold)
        gangs = greater(gangs, short * (worth * (outlook.pinned >> enemy & 1)))
        pins_ready = where(
            engages & is_ready & among((outlook.pinned >> enemy & 1) - 1), pins_ready + worth, pins_ready
        )
        denies = where(is_ready, greater(denies, share * share * worth), denies)
        danger, later, worst = where(is_ready, danger + loss, danger), later + loss, greater(worst, loss)
        pins = where(engages & among((outlook.pinned >> enemy & 1) - 1), pins + worth, pins)
        balance = where(
            engages, balance + (short * worth - everywhere(lane(near.loss, enemy)) * lane(own.worth, unit)), balance
        )
    by_short, by_long, danger = where(is_engaged, in_melee, by_short), where(is_engaged, 0.0, by_long), soft(danger)
    moved = by_short * lane(own.reaches[SHORT].after_moving, unit), by_long * lane(own.reaches[LONG].after_moving, unit)
    foresee(group, Moving.STRIKES, greater(moved[SHORT], moved[LONG]) * attacks)
    foresee(group, Moving.REMOVES, removes)
    foresee(group, Moving.DENIES, denies)
    foresee_change(group, Moving.STRIKES_LATER, greater(by_short, by_long))
    foresee_change(group, Moving.STRIKES_AFTER_MOVING, where(is_engaged, in_melee, after_moving))
    foresee_change(group, Moving.DANGER, danger)
    foresee_change(group, Moving.DANGER_NEXT_ROUND, soft(later))
    foresee_change(group, Moving.WORST_DANGER, lesser(worst, 1.0))
    foresee_change(group, Moving.IS_ENGAGED, where(is_engaged, 1.0, 0.0))
    foresee_change(group, Moving.PINS, pins)
    foresee_change(group, Moving.PINS_READY, pins_ready)
    foresee_change(group, Moving.GANGS_UP, gangs)
    foresee_change(group, Moving.LOOSENS_CONTROL, loosens)
    foresee_change(group, Moving.EXCHANGE, balance)
    return danger, greater(by_short, by_long) > 0.0


@rule
def forecast_distances(table: Table, group: Group, places: Point, can_strike: Lanes) -> None:
    """To the enemy that is nearest now, and to friends."""
    state, troops, nearest = table.state, table.state.troops[table.state.side], table.survey.nearest
    force = table.forces[state.side]
    slowness, moves_away = 1.0 / max(lane(force.move, state.active), SLOWEST), everywhere(0.0)
    if nearest != NOBODY:
        moves_away = route_length(table, places, place_of(state.troops[1 - state.side], nearest)) * slowness
    foresee_change(group, Moving.REMOTENESS, root(where(can_strike, 0.0, moves_away) + 1.0))
    foresee_change(group, Moving.CAN_STRIKE, where(can_strike, 1.0, 0.0))
    span = lane(force.move, state.active) + 3 * table.rules.engagement
    support, left = everywhere(0.0), troops.standing & ~(1 << state.active)
    while left:
        friend, left = first_of(left), rest_of(left)
        nearness = greater(1.0 - squared(places, place_of(troops, friend)) * (1 / (span * span)), 0.0)
        support = support + nearness * lane(force.worth, friend)
    foresee_change(group, Moving.SUPPORT, soft(support))


@rule
def forecast_control(table: Table, group: Group, places: Point, danger: Lanes) -> None:
    state, objectives, outlook, none = table.state, table.ground.objectives, table.outlook, everywhere(0.0)
    profile = table.sides[state.side].units[state.active]
    moves = where(among(STAY), 0.0, 0.0 if table.rules.moves_first else float(actions_after_moving(table)))
    now, likely, lasting, pull, in_reach, slowness = none, none, none, none, none, 1.0 / max(profile.move, SLOWEST)
    weight = none
    for number in range(objectives.count):
        centre = Point(lane(objectives.x, number), lane(objectives.y, number))
        edge = profile.radius + lane(objectives.radius, number)
        is_there = within(places, centre, edge)
        moves_away = where(is_there, 0.0, greater(route_length(table, places, centre) - edge, 0.0) * slowness)
        now, likely = (
            where(is_there, lane(outlook.control, number), now),
            where(is_there, lane(outlook.likely, number), likely),
        )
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
