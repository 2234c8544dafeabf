"""What the active unit could do at each place that it might move to, and what could be done to it there."""

from typing import NamedTuple

from warodds.battles.ground.measuring import Point
from warodds.battles.table.destinations import STAY
from warodds.battles.table.forecast.enemies import soft
from warodds.battles.table.forecast.exchanges import Exchange, exchange_with
from warodds.battles.table.forecast.objectives import hold_of
from warodds.battles.table.state import LONG, RUSHES, SHORT, Table
from warodds.engine.dice import rule
from warodds.engine.lanes import Lanes, among, everywhere, first_of, greater, lane, lesser, rest_of, where
from warodds.players.choices import Group, Moving, foresee, foresee_change


class Strikes(NamedTuple):
    """Each is for the enemy against which it is greatest."""

    short: Lanes
    long: Lanes
    after_moving: Lanes
    removes: Lanes
    denies: Lanes
    loosens_control: Lanes
    gangs_up: Lanes


class Dangers(NamedTuple):
    now: Lanes
    next_round: Lanes
    worst: Lanes


class Melee(NamedTuple):
    """With the enemies that it would be engaged with."""

    is_engaged: Lanes
    strikes: Lanes
    pins: Lanes
    pins_ready: Lanes
    exchange: Lanes


@rule
def actions_after_moving(table: Table, group: Group) -> Lanes:
    """To stay ends the activation, and so does a rush."""
    state = table.state
    is_spent = table.rules.moves_first and state.troops[state.side].contacts[state.active] != 0
    return where(among(STAY), 0.0, 0.0 if is_spent or group.means == RUSHES else state.actions - 1.0)


@rule
def forecast_fighting(table: Table, group: Group, places: Point) -> tuple[Lanes, Lanes]:
    """It gives the danger in each place, and the most worth that one attack from there could take."""
    state, none, left = table.state, everywhere(0.0), table.outlook.near
    attacks = lesser(actions_after_moving(table, group), float(table.rules.most_attacks))
    strikes, dangers = Strikes(none, none, none, none, none, none, none), Dangers(none, none, none)
    melee = Melee(among(0), none, none, none, none)
    while left:
        enemy, left = first_of(left), rest_of(left)
        exchange, is_ready = (
            exchange_with(table, places, enemy),
            among(-(state.troops[1 - state.side].ready >> enemy & 1)),
        )
        strikes = strikes_with(table, strikes, enemy, exchange, attacks, is_ready)
        melee = melee_with(table, melee, enemy, exchange, is_ready)
        now = where(is_ready, dangers.now + exchange.loss, dangers.now)
        dangers = Dangers(now, dangers.next_round + exchange.loss, greater(dangers.worst, exchange.loss))
    short, long = where(melee.is_engaged, melee.strikes, strikes.short), where(melee.is_engaged, 0.0, strikes.long)
    reaches = table.forces[state.side].reaches
    moved = greater(
        short * lane(reaches[SHORT].after_moving, state.active), long * lane(reaches[LONG].after_moving, state.active)
    )
    foresee(group, Moving.STRIKES, moved * attacks)
    foresee(group, Moving.REMOVES, strikes.removes)
    foresee(group, Moving.DENIES, strikes.denies)
    foresee_change(group, Moving.STRIKES_LATER, greater(short, long))
    foresee_change(group, Moving.STRIKES_AFTER_MOVING, where(melee.is_engaged, melee.strikes, strikes.after_moving))
    foresee_change(group, Moving.LOOSENS_CONTROL, strikes.loosens_control)
    foresee_change(group, Moving.GANGS_UP, strikes.gangs_up)
    foresee_change(group, Moving.DANGER, soft(dangers.now))
    foresee_change(group, Moving.DANGER_NEXT_ROUND, soft(dangers.next_round))
    foresee_change(group, Moving.WORST_DANGER, lesser(dangers.worst, 1.0))
    foresee_change(group, Moving.IS_ENGAGED, where(melee.is_engaged, 1.0, 0.0))
    foresee_change(group, Moving.PINS, melee.pins)
    foresee_change(group, Moving.PINS_READY, melee.pins_ready)
    foresee_change(group, Moving.EXCHANGE, melee.exchange)
    return soft(dangers.now), greater(short, long)


@rule
def strikes_with(
    table: Table, best: Strikes, enemy: int, exchange: Exchange, attacks: Lanes, is_ready: Lanes
) -> Strikes:
    state, near, far = table.state, table.outlook.prospects[SHORT], table.outlook.prospects[LONG]
    worth, share = lane(table.forces[1 - state.side].worth, enemy), greater(exchange.short, exchange.long)
    reaches, in_all = table.forces[state.side].reaches, lesser(share * attacks, 1.0)
    gap = exchange.gap - lane(reaches[SHORT].stride, state.active)
    soon = where(gap <= lane(near.reach, enemy), lane(near.share, enemy), 0.0)
    gap = exchange.gap - lane(reaches[LONG].stride, state.active)
    soon = greater(soon, where(gap <= lane(far.reach, enemy), lane(far.share, enemy), 0.0))
    return Strikes(
        greater(best.short, exchange.short * worth),
        greater(best.long, exchange.long * worth),
        greater(best.after_moving, soon * worth),
        greater(best.removes, in_all * in_all * worth),
        where(is_ready, greater(best.denies, in_all * in_all * worth), best.denies),
        greater(best.loosens_control, lesser(share * (attacks + 1.0), 1.0) * hold_of(table, enemy)),
        where(
            among(-(table.outlook.pinned >> enemy & 1)), greater(best.gangs_up, exchange.short * worth), best.gangs_up
        ),
    )


@rule
def melee_with(table: Table, melee: Melee, enemy: int, exchange: Exchange, is_ready: Lanes) -> Melee:
    state, engages = table.state, exchange.gap <= table.rules.engagement
    worth, pins = (
        lane(table.forces[1 - state.side].worth, enemy),
        engages & among((table.outlook.pinned >> enemy & 1) - 1),
    )
    loss = everywhere(lane(table.outlook.prospects[SHORT].loss, enemy)) * lane(
        table.forces[state.side].worth, state.active
    )
    return Melee(
        melee.is_engaged | engages,
        where(engages, greater(melee.strikes, exchange.short * worth), melee.strikes),
        where(pins, melee.pins + worth, melee.pins),
        where(pins & is_ready, melee.pins_ready + worth, melee.pins_ready),
        where(engages, melee.exchange + (exchange.short * worth - loss), melee.exchange),
    )
