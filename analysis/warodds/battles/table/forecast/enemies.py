"""What each enemy means to the active unit."""

from warodds.battles.table.places import FAR
from warodds.battles.table.state import LONG, ROOM, SHORT, Rules, Table
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    ceiling,
    first_of,
    greater,
    lane,
    lanes,
    lesser,
    put_lanes,
    rest_of,
    where,
)

SLOWEST = 0.1
"""In place of a move of 0, to divide by."""


@rule
def soft(value: Lanes) -> Lanes:
    """Much the same while it is small, and never beyond 1 either way."""
    return value / (1.0 + abs(value))


@rule
def attacks_from(rules: Rules, gap: Lanes, reach: Lanes, slowness: Lanes) -> Lanes:
    """How many a unit could make in one activation, if it first closes that gap. `slowness` is 1 over its move."""
    return lesser(greater(float(rules.actions) - ceiling((gap - reach) * slowness), 0.0), float(rules.most_attacks))


@rule
def pinned_by_friends(table: Table) -> int:
    """The enemies that are engaged with another than the active unit. They cannot move, shoot or be shot."""
    state, enemies = table.state, table.state.troops[1 - table.state.side]
    pinned, left = enemies.engaged, state.troops[state.side].contacts[state.active]
    while left:
        enemy, left = first_of(left), rest_of(left)
        pinned ^= (enemies.contacts[enemy] == 1 << state.active) << enemy
    return pinned


@rule
def look_at_enemies(table: Table) -> None:
    state, outlook, rules, unit = table.state, table.outlook, table.rules, table.state.active
    own, other, enemies = table.forces[state.side], table.forces[1 - state.side], state.troops[1 - state.side]
    outlook.pinned, outlook.near = pinned_by_friends(table), 0
    own_frailty, own_move = 1.0 / lane(state.troops[state.side].health, unit), lane(own.move, unit)
    for first in range(0, table.sides[1 - state.side].count, WIDE):
        is_pinned, row = among(outlook.pinned >> first), unit * ROOM + first
        frailty, move = 1.0 / greater(lanes(enemies.health, first), 1.0), lanes(other.move, first)
        put_lanes(outlook.slowness, first, where(is_pinned, FAR, 1.0 / greater(move, SLOWEST)))
        for number in (SHORT, LONG):
            reach, prospects = own.reaches[number], outlook.prospects[number]
            is_out = is_pinned & among(-number)
            share, most = lesser(lanes(reach.dealt, row) * frailty, 1.0), lane(reach.most, unit)
            put_lanes(prospects.share, first, where(is_out, 0.0, share))
            put_lanes(prospects.loss, first, where(is_out, 0.0, lesser(lanes(reach.taken, row) * own_frailty, 1.0)))
            put_lanes(
                prospects.reach, first, where(is_pinned, min(most, max(rules.into_melee, rules.engagement)), most)
            )
            put_lanes(
                prospects.enemy_reach,
                first,
                where(is_pinned, rules.engagement, lanes(other.reaches[number].most, first)),
            )
        threat = lanes(outlook.prospects[LONG].enemy_reach, first) + where(
            is_pinned, 0.0, move * float(rules.actions - 1)
        )
        span = greater(threat, lane(own.reaches[LONG].most, unit) + own_move) + max(own_move, rules.disengage)
        outlook.near |= bits(lanes(table.survey.gaps, first) <= span) << first
