"""What the forecasts of a decision share: how the fight stands, and what each enemy and objective means."""

from warodds.battles.ground.measuring import Point, squared
from warodds.battles.table.places import FAR, as_set, place_of
from warodds.battles.table.scoring import control
from warodds.battles.table.state import LONG, ROOM, SHORT, Table
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    everywhere,
    first_of,
    greater,
    lane,
    lanes,
    lesser,
    put_lanes,
    rest_of,
    size_of,
    sum_of,
    where,
)
from warodds.players.choices import Context

SLOWEST = 0.1
COMES = 0.4
"""The chance that a unit which could come to an objective does."""


@rule
def soft(value: Lanes) -> Lanes:
    """Much the same while it is small, and never beyond 1 either way."""
    return value / (1.0 + abs(value))


@rule
def strength(table: Table, side: int) -> float:
    """The worth that is left. A unit keeps half of its own to its last wound."""
    force, troops, total = table.forces[side], table.state.troops[side], everywhere(0.0)
    for first in range(0, table.sides[side].count, WIDE):
        share = lanes(troops.health, first) / greater(lanes(force.health, first), 1.0)
        total = total + where(among(troops.standing >> first), lanes(force.worth, first) * (0.5 + share * 0.5), 0.0)
    return sum_of(total)


@rule
def margin(table: Table) -> float:
    """How far side A is ahead, from -1 to 1."""
    troops, units = table.state.troops, table.sides[A].count + table.sides[B].count
    ahead = (strength(table, A) - strength(table, B)) / units
    return float(
        soft(
            (troops[A].score - troops[B].score) / table.scoring.usual_lead + ahead
            if table.scoring.in_use
            else 4 * ahead
        )
    )


@rule
def set_context(table: Table) -> None:
    state, context, rounds = table.state, table.choices.context, table.victory.turn_limit
    own, other, troops, unit = (
        table.forces[state.side],
        table.forces[1 - state.side],
        state.troops[state.side],
        state.active,
    )
    if unit == NOBODY or state.actions == table.rules.actions:
        context[Context.LEAD.value] = margin(table) * (2 if state.side == A else -2)
    context[Context.ALWAYS.value] = 1.0
    context[Context.TIME_LEFT.value] = 1 - 2 * state.round / (rounds + 1)
    context[Context.IS_LAST_ROUND.value] = state.round == rounds
    context[Context.ACTIVATIONS_AHEAD.value] = soft(
        (size_of(troops.ready) - size_of(state.troops[1 - state.side].ready)) / 2
    )
    context[Context.OUTSHOOTS.value] = (own.firepower - other.firepower) / (own.firepower + other.firepower + SLOWEST)
    acts, unit = unit != NOBODY, max(unit, 0)
    reach = lane(own.reaches[LONG].most, unit) - table.rules.engagement
    context[Context.ACTS_AGAIN.value] = acts and state.actions > 1
    context[Context.WORTH.value] = acts * soft(lane(own.worth, unit) - 1) * 2
    context[Context.IS_HURT.value] = acts * (1 - lane(troops.health, unit) / lane(own.health, unit))
    context[Context.RANGE.value] = acts * reach / (abs(reach) + lane(own.move, unit) + SLOWEST)


@rule
def look_at_enemies(table: Table) -> None:
    """An enemy is pinned if it is engaged with a friend of the unit. It then cannot move, shoot or be shot."""
    state, outlook, unit = table.state, table.outlook, table.state.active
    own, other, troops, enemies = (
        table.forces[state.side],
        table.forces[1 - state.side],
        state.troops[state.side],
        state.troops[1 - state.side],
    )
    outlook.pinned, left = enemies.engaged, troops.contacts[unit]
    while left:
        outlook.pinned ^= (enemies.contacts[first_of(left)] == 1 << unit) << first_of(left)
        left = rest_of(left)
    x, y = everywhere(0.0), everywhere(0.0)
    for first in range(0, table.sides[state.side].count, WIDE):
        stands = among(troops.standing >> first)
        x, y = x + where(stands, lanes(troops.x, first), 0.0), y + where(stands, lanes(troops.y, first), 0.0)
    outlook.middle_x, outlook.middle_y = sum_of(x) / size_of(troops.standing), sum_of(y) / size_of(troops.standing)
    for first in range(0, table.sides[1 - state.side].count, WIDE):
        is_pinned, worth = among(outlook.pinned >> first), lanes(other.worth, first)
        frailty, own_frailty = 1.0 / greater(lanes(enemies.health, first), 1.0), 1.0 / lane(troops.health, unit)
        put_lanes(outlook.slowness, first, where(is_pinned, FAR, 1.0 / greater(lanes(other.move, first), SLOWEST)))
        put_lanes(outlook.share, first, 1.0 / greater(worth, 1e-3))
        for number in range(2):
            reach, prospects = own.reaches[number], outlook.prospects[number]
            gain = lesser(lanes(reach.dealt, unit * ROOM + first) * frailty, 1.0) * worth
            loss = lesser(lanes(reach.taken, unit * ROOM + first) * own_frailty, 1.0)
            put_lanes(prospects.gain, first, gain if number == SHORT else where(is_pinned, 0.0, gain))
            put_lanes(prospects.loss, first, loss if number == SHORT else where(is_pinned, 0.0, loss))
            put_lanes(
                prospects.enemy_reach,
                first,
                where(is_pinned, table.rules.engagement, lanes(other.reaches[number].most, first)),
            )


@rule
def look_at_objectives(table: Table) -> None:
    """What it is worth to have this unit on each, and to have one enemy fewer there."""
    state, outlook, scoring = table.state, table.outlook, table.scoring
    if not table.ground.objectives.count:
        return
    troops = state.troops[state.side]
    friends = lanes(troops.present, 0) - where(among(as_set(troops.objective[state.active])), 1.0, 0.0)
    enemies, holder = (
        lanes(state.troops[1 - state.side].present, 0),
        lanes(state.holders, 0) * (1.0 if state.side == A else -1.0),
    )
    put_lanes(
        outlook.control,
        0,
        control(scoring, friends + 1.0, enemies, holder) - control(scoring, friends, enemies, holder),
    )
    friends_now, friends_later = could_come(table, state.side)
    enemies_now, enemies_later = could_come(table, 1 - state.side)
    kept = holder * (0.5 if scoring.stay_taken else 0.0)
    ahead = (
        lesser(friends, 1.0) * 2.0 - lesser(enemies, 1.0) if scoring.needs_to_be_alone else friends - enemies
    ) + kept
    put_lanes(outlook.likely, 0, gain_from_one_more(ahead + (friends_now * 0.5 - enemies_now) * COMES))
    put_lanes(outlook.lasting, 0, gain_from_one_more(ahead + (friends_later * 0.5 - enemies_later) * COMES))
    is_there = where(among(as_set(troops.objective[state.active])), 1.0, 0.0)
    put_lanes(outlook.enemy_hold, 0, gain_from_one_more(friends + is_there - enemies + kept))


@rule
def gain_from_one_more(ahead: Lanes) -> Lanes:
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
    centres, now, later = Point(lanes(objectives.x, 0), lanes(objectives.y, 0)), everywhere(0.0), everywhere(0.0)
    moves = 1 if table.rules.moves_first else table.rules.actions
    left = troops.standing & ~troops.engaged & ~((side == state.side) << state.active)
    while left:
        unit, left = first_of(left), rest_of(left)
        reach = lanes(objectives.radius, 0) + (lane(force.move, unit) * moves + lane(force.radius, unit))
        comes = where(
            (squared(centres, place_of(troops, unit)) <= reach * reach) & ~among(as_set(troops.objective[unit])),
            1.0,
            0.0,
        )
        now, later = now + comes * float(troops.ready >> unit & 1), later + comes
    return now, later
