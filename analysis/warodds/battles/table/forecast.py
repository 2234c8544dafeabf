"""The forecast of each listed choice, for a player. `players/choices.py` says what each feature means.

An attack's own chances are exact. Those of later attacks, its own or the enemy's, go by mean damage.
"""

from typing import NamedTuple

from warodds.battles.attack_odds import odds_of, prospect
from warodds.battles.ground.measuring import Point, crosses, is_near, squared
from warodds.battles.table.choices import STAY, ends_of_moves
from warodds.battles.table.forces import AFAR
from warodds.battles.table.outlook import SLOWEST, look_at_enemies, look_at_objectives, set_context, soft
from warodds.battles.table.places import FAR, OWN_COVER, piece, pieces_near, place_of, places_of
from warodds.battles.table.sequence import situation_against
from warodds.battles.table.state import LONG, ROOM, SHORT, Rules, Table
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    as_in_first,
    ceiling,
    everywhere,
    first_of,
    greater,
    lane,
    lanes,
    lesser,
    put_lanes,
    rest_of,
    root,
    where,
)
from warodds.players.choices import Activating, Attacking, Group, Moving, Verb, foresee

MOVING = len(Moving)
PEEK = 0.4
"""An enemy that cannot see a unit may still move to see it. Its danger counts for this much."""


@rule
def forecast(table: Table) -> None:
    choices = table.choices
    set_context(table)
    if table.state.active != NOBODY:
        look_at_enemies(table)
        look_at_objectives(table)
    for number in range(choices.count):
        group = choices.groups[number]
        if group.verb == Verb.ACTIVATE:
            forecast_activations(table, group)
        elif group.verb == Verb.ATTACK:
            forecast_attacks(table, group)
        else:
            forecast_moves(table, group)


@rule
def attacks_from(rules: Rules, gap: Lanes, reach: Lanes, slowness: Lanes) -> Lanes:
    """How many a unit could make in one activation, if it first closes that gap."""
    return lesser(greater(float(rules.actions) - ceiling((gap - reach) * slowness), 0.0), float(rules.most_attacks))


@rule
def forecast_activations(table: Table, group: Group) -> None:
    """Sight and cover are left out."""
    state, rules, first, none = table.state, table.rules, group.first, everywhere(0.0)
    own, other, troops, enemies = (
        table.forces[state.side],
        table.forces[1 - state.side],
        state.troops[state.side],
        state.troops[1 - state.side],
    )
    places, health, is_engaged = (
        places_of(troops, first),
        greater(lanes(troops.health, first), 1.0),
        among(troops.engaged >> first),
    )
    move = where(is_engaged, 0.0, lanes(own.move, first)) * float(rules.actions - 1)
    short = where(is_engaged, rules.engagement, lanes(own.reaches[SHORT].most, first))
    long = where(is_engaged, -1.0, lanes(own.reaches[LONG].most, first))
    strikes, later, denies, danger, nearest, left = none, none, none, none, everywhere(FAR), enemies.standing
    while left:
        enemy, left = first_of(left), rest_of(left)
        row, frailty, worth = enemy * ROOM + first, 1.0 / lane(enemies.health, enemy), lane(other.worth, enemy)
        gap = root(squared(places, place_of(enemies, enemy))) - (lanes(own.radius, first) + lane(other.radius, enemy))
        near, far = lanes(other.reaches[SHORT].taken, row) * frailty, lanes(other.reaches[LONG].taken, row) * frailty
        standing = lesser(
            greater(where(gap <= short, near, 0.0), where(gap <= long, far, 0.0)) * float(rules.most_attacks), 1.0
        )
        moving = lesser(greater(where(gap <= short + move, near, 0.0), where(gap <= long + move, far, 0.0)), 1.0)
        strikes, later, nearest = (
            greater(strikes, standing * worth),
            greater(later, moving * worth),
            lesser(nearest, gap),
        )
        if enemies.ready >> enemy & 1:
            sure, is_pinned = greater(standing, moving), enemies.engaged >> enemy & 1
            slowness = FAR if is_pinned else 1.0 / max(lane(other.move, enemy), SLOWEST)
            threat = lanes(other.reaches[SHORT].dealt, row) * attacks_from(
                rules, gap, rules.engagement if is_pinned else lane(other.reaches[SHORT].most, enemy), slowness
            )
            if not is_pinned:
                threat = greater(
                    threat,
                    lanes(other.reaches[LONG].dealt, row)
                    * attacks_from(rules, gap, lane(other.reaches[LONG].most, enemy), slowness),
                )
            denies, danger = greater(denies, sure * sure * worth), danger + threat
    danger, on_objective = soft(danger / health), 0
    for unit in range(first, min(first + WIDE, table.sides[state.side].count)):
        on_objective |= (troops.objective[unit] != NOBODY) << (unit - first)
    foresee(group, Activating.STRIKES, strikes)
    foresee(group, Activating.STRIKES_AFTER_MOVING, greater(later - strikes, 0.0))
    foresee(group, Activating.DENIES, denies)
    foresee(group, Activating.DANGER, danger)
    foresee(group, Activating.STRIKE_AT_RISK, greater(strikes, later) * danger)
    foresee(group, Activating.WORTH, lanes(own.worth, first))
    foresee(group, Activating.HEALTH, health / greater(lanes(own.health, first), 1.0))
    foresee(group, Activating.IS_ENGAGED, where(is_engaged, 1.0, 0.0))
    foresee(group, Activating.IS_ON_OBJECTIVE, where(among(on_objective), 1.0, 0.0))
    foresee(
        group,
        Activating.REMOTENESS,
        soft(greater(nearest - greater(short, long), 0.0) / greater(lanes(own.move, first), SLOWEST)),
    )


@rule
def forecast_attacks(table: Table, group: Group) -> None:
    state, outlook, first = table.state, table.outlook, group.first
    other, enemies, kind = (
        table.forces[1 - state.side],
        state.troops[1 - state.side],
        table.sides[state.side].units[state.active].kind,
    )
    damage, kills, hold, left = everywhere(0.0), everywhere(0.0), everywhere(0.0), group.legal
    while left:
        is_it, target, left = among(left & -left), first + first_of(left), rest_of(left)
        odds = odds_of(
            table.tables,
            kind,
            group.means,
            table.sides[1 - state.side].units[target].kind,
            situation_against(table, target),
        )
        mean, chance = prospect(table.tables, odds, int(lane(enemies.health, target)))
        objective = enemies.objective[target]
        damage, kills = where(is_it, mean, damage), where(is_it, chance, kills)
        hold = where(is_it, 0.0 if objective == NOBODY else lane(outlook.enemy_hold, objective), hold)
    worth, share = lanes(other.worth, first), damage / greater(lanes(enemies.health, first), 1.0)
    in_the_end = lesser(share * float(min(state.actions, table.rules.most_attacks)), 1.0)
    danger = greater(lanes(outlook.prospects[SHORT].loss, first), lanes(outlook.prospects[LONG].loss, first))
    foresee(group, Attacking.ATTACKS, 1.0)
    foresee(group, Attacking.TAKES, share * worth)
    foresee(group, Attacking.WEARS_DOWN, damage / greater(lanes(other.health, first), 1.0) * worth)
    foresee(group, Attacking.KILLS, kills)
    foresee(group, Attacking.REMOVES, kills * worth)
    foresee(
        group,
        Attacking.DENIES,
        where(among(enemies.ready >> first), greater(kills, in_the_end * in_the_end) * worth, 0.0),
    )
    foresee(group, Attacking.REMOVES_IN_THE_END, in_the_end * in_the_end * worth)
    foresee(group, Attacking.RELIEF, share * danger)
    foresee(group, Attacking.LOOSENS_CONTROL, share * hold)
    foresee(group, Attacking.GAINS_CONTROL, kills * hold)


class Exposure(NamedTuple):
    """Between an enemy and each place: whether they see each other, and whether each has cover from the other."""

    is_seen: Lanes
    enemy_has_cover: Lanes
    has_cover: Lanes


@rule
def exposure(table: Table, places: Point, enemy: int) -> Exposure:
    state, terrain = table.state, table.ground.terrain
    there, hidden, theirs, own = place_of(state.troops[1 - state.side], enemy), among(0), among(0), among(0)
    near_enemy = pieces_near(terrain, there, lane(table.forces[1 - state.side].radius, enemy) + OWN_COVER)
    left, radius = terrain.hides | terrain.covers, lane(table.forces[state.side].radius, state.active)
    while left:
        number, left = first_of(left), rest_of(left)
        area = piece(terrain, number, 0.0)
        between = crosses(area, places, there)
        if terrain.hides >> number & 1:
            hidden = hidden | between
        else:
            theirs = theirs | (between & ~is_near(area, places, radius + OWN_COVER))
            own = own | (between & among((near_enemy >> number & 1) - 1))
    return Exposure(~hidden, theirs, own)


@rule
def forecast_moves(table: Table, group: Group) -> None:
    if group.legal == STAY:
        for feature in range(MOVING):
            put_lanes(group.features, feature * WIDE, 1.0 if feature == Moving.STAYS else 0.0)
        return
    places = ends_of_moves(table)
    forecast_control(table, group, places, forecast_fighting(table, group, places))


@rule
def foresee_change(group: Group, feature: Moving, values: Lanes) -> None:
    foresee(group, feature, values - as_in_first(values))


@rule
def actions_after_moving(table: Table) -> int:
    state = table.state
    return 0 if table.rules.moves_first and state.troops[state.side].contacts[state.active] else state.actions - 1


@rule
def forecast_fighting(table: Table, group: Group, places: Point) -> Lanes:
    """It gives the danger in each place."""
    state, rules, outlook, unit, none = table.state, table.rules, table.outlook, table.state.active, everywhere(0.0)
    own, other, enemies = table.forces[state.side], table.forces[1 - state.side], state.troops[1 - state.side]
    short, long, near, far = own.reaches[SHORT], own.reaches[LONG], outlook.prospects[SHORT], outlook.prospects[LONG]
    move, attacks = lane(own.move, unit), float(min(actions_after_moving(table), rules.most_attacks))
    in_melee, by_short, by_long, after_moving, removes, denies = none, none, none, none, none, none
    danger, later, worst, pins, exchange, nearest, left = (
        none,
        none,
        none,
        none,
        none,
        everywhere(FAR),
        enemies.standing,
    )
    while left:
        enemy, left = first_of(left), rest_of(left)
        gap = root(squared(places, place_of(enemies, enemy))) - (
            everywhere(lane(other.radius, enemy)) + lane(own.radius, unit)
        )
        engages, is_free = gap <= rules.engagement, not outlook.pinned >> enemy & 1
        near_gain = where(
            gap <= (lane(short.most, unit) if is_free else min(lane(short.most, unit), rules.into_melee)),
            lane(near.gain, enemy),
            0.0,
        )
        far_gain = where((gap <= lane(long.most, unit)) & (gap > lane(long.least, unit)), lane(far.gain, enemy), 0.0)
        slowness = lane(outlook.slowness, enemy)
        near_loss = attacks_from(rules, gap, lane(near.enemy_reach, enemy), slowness) * lane(near.loss, enemy)
        far_loss = where(
            engages, 0.0, attacks_from(rules, gap, lane(far.enemy_reach, enemy), slowness) * lane(far.loss, enemy)
        )
        if (own.shooters >> unit | (other.shooters >> enemy & is_free)) & 1:
            seen = exposure(table, places, enemy)
            near_gain = where(
                engages,
                near_gain,
                near_gain * hindrance(seen.is_seen, seen.enemy_has_cover, lane(short.against_cover, unit), 0.0),
            )
            far_gain = far_gain * hindrance(seen.is_seen, seen.enemy_has_cover, lane(long.against_cover, unit), 0.0)
            far_loss = far_loss * hindrance(
                seen.is_seen, seen.has_cover, lane(other.reaches[LONG].against_cover, enemy), PEEK
            )
            if lane(near.enemy_reach, enemy) > rules.engagement + AFAR:
                near_loss = where(
                    engages,
                    near_loss,
                    near_loss
                    * hindrance(seen.is_seen, seen.has_cover, lane(other.reaches[SHORT].against_cover, enemy), PEEK),
                )
        loss, is_ready = greater(near_loss, far_loss), float(enemies.ready >> enemy & 1)
        in_melee, by_short, by_long = (
            greater(in_melee, where(engages, near_gain, 0.0)),
            greater(by_short, near_gain),
            greater(by_long, far_gain),
        )
        after_moving = greater(
            after_moving,
            greater(
                where(gap <= lane(short.most, unit) + move, lane(near.gain, enemy), 0.0),
                where(gap <= lane(long.most, unit) + move, lane(far.gain, enemy), 0.0),
            ),
        )
        gain = lesser(greater(near_gain, far_gain) * attacks, lane(other.worth, enemy))
        sure = gain * gain * lane(outlook.share, enemy)
        removes, denies = greater(removes, sure), greater(denies, sure * is_ready)
        danger, later, worst, nearest = (
            danger + loss * is_ready,
            later + loss,
            greater(worst, loss),
            lesser(nearest, gap),
        )
        pins = where(engages, pins + (lane(other.worth, enemy) if is_free else 0.0), pins)
        exchange = where(
            engages, exchange + (near_gain - everywhere(lane(near.loss, enemy)) * lane(own.worth, unit)), exchange
        )
    is_engaged, moves = nearest <= rules.engagement, ~among(STAY)
    by_short, by_long = where(is_engaged, in_melee, by_short), where(is_engaged, 0.0, by_long)
    strikes = greater(by_short * lane(short.after_moving, unit), by_long * lane(long.after_moving, unit))
    danger = soft(danger)
    foresee(group, Moving.STAYS, where(moves, 0.0, 1.0))
    foresee(group, Moving.STRIKES, where(moves, strikes * attacks, 0.0))
    foresee(group, Moving.REMOVES, where(moves, removes, 0.0))
    foresee(group, Moving.DENIES, where(moves, denies, 0.0))
    foresee_change(group, Moving.STRIKES_LATER, greater(by_short, by_long))
    foresee_change(group, Moving.STRIKES_AFTER_MOVING, where(is_engaged, in_melee, after_moving))
    foresee_change(group, Moving.DANGER, danger)
    foresee_change(group, Moving.DANGER_NEXT_ROUND, soft(later))
    foresee_change(group, Moving.WORST_DANGER, lesser(worst, 1.0))
    foresee_change(group, Moving.IS_ENGAGED, where(is_engaged, 1.0, 0.0))
    foresee_change(group, Moving.PINS, pins)
    foresee_change(group, Moving.EXCHANGE, exchange)
    reach = where(greater(by_short, by_long) > 0.0, FAR, rules.engagement)
    foresee_change(group, Moving.REMOTENESS, root(greater(nearest - reach, 0.0) / max(move, SLOWEST) + 1.0))
    foresee_change(
        group,
        Moving.ISOLATION,
        soft(root(squared(places, Point(outlook.middle_x, outlook.middle_y))) / max(2 * move, SLOWEST)),
    )
    return danger


@rule
def hindrance(is_seen: Lanes, has_cover: Lanes, against_cover: float, unseen: float) -> Lanes:
    return where(is_seen, where(has_cover, against_cover, 1.0), unseen)


@rule
def forecast_control(table: Table, group: Group, places: Point, danger: Lanes) -> None:
    state, objectives, outlook, none = table.state, table.ground.objectives, table.outlook, everywhere(0.0)
    profile, actions = (
        table.sides[state.side].units[state.active],
        float(actions_after_moving(table) * (not table.rules.moves_first)),
    )
    now, likely, lasting, pull, in_reach, slowness = none, none, none, none, none, 1.0 / max(profile.move, SLOWEST)
    for number in range(objectives.count):
        centre = Point(lane(objectives.x, number), lane(objectives.y, number))
        moves_away = (
            greater(root(squared(places, centre)) - profile.radius - lane(objectives.radius, number), 0.0) * slowness
        )
        is_there = moves_away <= 0.0
        now, likely = (
            where(is_there, lane(outlook.control, number), now),
            where(is_there, lane(outlook.likely, number), likely),
        )
        lasting = where(is_there, lane(outlook.lasting, number), lasting)
        pull = greater(pull, lane(outlook.lasting, number) / (1.0 + moves_away * 0.5))
        in_reach = greater(
            in_reach, where(moves_away <= where(among(STAY), 0.0, actions), lane(outlook.likely, number), 0.0)
        )
    foresee_change(group, Moving.CONTROL, now)
    foresee_change(group, Moving.LIKELY_CONTROL, likely)
    foresee_change(group, Moving.LASTING_CONTROL, lasting)
    foresee_change(group, Moving.PULL, pull)
    foresee_change(group, Moving.CONTROL_IN_REACH, in_reach)
    foresee_change(group, Moving.CONTROL_AT_RISK, likely * danger)
