"""What each enemy means to the active unit."""

from warodds.battles.ground.places import ROOM
from warodds.battles.table.places import FAR
from warodds.battles.table.state import LONG, SHORT, Phase, Rules, Table, Troops
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    ceiling,
    everywhere,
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
TIRED = 0.4
"""The share of its blows that a fatigued enemy is taken to have, where that is not looked up."""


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
def vigour_of(troops: Troops, first: int) -> Lanes:
    """Of sixteen units, as a threat. One that is shaken is none."""
    return where(among(troops.shaken >> first), 0.0, lanes(troops.vigour, first))


@rule
def look_at_enemies(table: Table) -> None:
    state, outlook, rules, unit = table.state, table.outlook, table.rules, table.state.active
    own, other = table.forces[state.side], table.forces[1 - state.side]
    outlook.pinned, outlook.near, outlook.leeway = pinned_by_friends(table), 0, leeway_of(table)
    for first in range(0, table.sides[1 - state.side].count, WIDE):
        is_pinned, span = among(outlook.pinned >> first), everywhere(0.0)
        for number in (SHORT, LONG):
            look_at_reach(table, number, first)
            stride = where(is_pinned, 0.0, lanes(other.reaches[number].stride, first) * float(rules.actions - 1))
            own_span = lane(own.reaches[number].most, unit) + lane(own.reaches[number].stride, unit)
            span = greater(span, greater(lanes(outlook.prospects[number].enemy_reach, first) + stride, own_span))
        outlook.near |= bits(lanes(table.survey.gaps, first) <= span + outlook.leeway) << first
    outlook.near &= state.troops[1 - state.side].standing


@rule
def leeway_of(table: Table) -> float:
    state, force = table.state, table.forces[table.state.side]
    if state.phase == Phase.ARRIVING or state.phase == Phase.PLACING:
        return table.ground.width + table.ground.depth
    if state.phase != Phase.ACTING:
        return max(lane(force.scouts, state.active), table.rules.follow_up)
    longest = max(lane(force.pace, state.active), lane(force.charge, state.active)) + state.extra_move
    return max(longest, table.rules.disengage)


@rule
def look_at_reach(table: Table, number: int, first: int) -> None:
    state, rules, unit, prospects = table.state, table.rules, table.state.active, table.outlook.prospects[number]
    own, other = table.forces[state.side], table.forces[1 - state.side]
    troops, enemies = state.troops[state.side], state.troops[1 - state.side]
    is_pinned, row, reach = among(table.outlook.pinned >> first), unit * ROOM + first, own.reaches[number]
    share = lanes(reach.dealt, row) * (1.0 / greater(lanes(enemies.health, first), 1.0))
    loss = lanes(reach.taken, row) * (1.0 / lane(troops.health, unit))
    most, enemy_most = everywhere(lane(reach.most, unit)), lanes(other.reaches[number].most, first)
    if not rules.is_plain:
        is_melee = enemy_most <= rules.engagement
        is_tired = is_melee & among((enemies.fatigued & enemies.ready) >> first)
        share, loss = share * lane(troops.vigour, unit), loss * vigour_of(enemies, first) * where(is_tired, TIRED, 1.0)
        most = where(most > rules.engagement, most + lanes(other.range_change, first), most)
        enemy_most = enemy_most + where(is_melee, lane(own.charge_change, unit), lane(own.range_change, unit))
    is_out, stride = is_pinned & among(-number), lanes(other.reaches[number].stride, first)
    put_lanes(prospects.share, first, where(is_out, 0.0, lesser(share, 1.0)))
    put_lanes(prospects.loss, first, where(is_out, 0.0, lesser(loss, 1.0)))
    put_lanes(prospects.reach, first, where(is_pinned, lesser(most, max(rules.into_melee, rules.engagement)), most))
    put_lanes(prospects.enemy_reach, first, where(is_pinned, rules.engagement, enemy_most))
    put_lanes(prospects.enemy_slowness, first, where(is_pinned, FAR, 1.0 / greater(stride, SLOWEST)))
