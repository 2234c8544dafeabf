"""The forecast for each unit that might go next. It leaves out sight and cover."""

from warodds.battles.ground.measuring import Point, squared
from warodds.battles.ground.places import ROOM, place_of, places_of
from warodds.battles.table.forecast.enemies import SLOWEST, TIRED, attacks_from, soft, vigour_of
from warodds.battles.table.forecast.objectives import longest_walk
from warodds.battles.table.places import FAR
from warodds.battles.table.state import LONG, SHORT, Table
from warodds.engine.dice import rule
from warodds.engine.lanes import Lanes, among, everywhere, first_of, greater, lane, lanes, lesser, rest_of, root, where
from warodds.players.choices import Activating, Group, foresee


@rule
def forecast_activations(table: Table, group: Group) -> None:
    state, rules, first, none = table.state, table.rules, group.first, everywhere(0.0)
    own, other = table.forces[state.side], table.forces[1 - state.side]
    troops, enemies = state.troops[state.side], state.troops[1 - state.side]
    health, is_engaged = greater(lanes(troops.health, first), 1.0), among(troops.engaged >> first)
    short_move = where(is_engaged, 0.0, lanes(own.reaches[SHORT].stride, first)) * float(rules.actions - 1)
    long_move = where(is_engaged, 0.0, lanes(own.reaches[LONG].stride, first)) * float(rules.actions - 1)
    vigour, is_fatigued = vigour_of(troops, first), among(troops.fatigued >> first)
    short_vigour = where(is_fatigued, vigour * TIRED, vigour)
    long_vigour = where(among(own.shooters >> first), vigour, short_vigour)
    short = where(is_engaged, rules.engagement, lanes(own.reaches[SHORT].most, first))
    long = where(is_engaged, -1.0, lanes(own.reaches[LONG].most, first))
    strikes, later, denies, danger, nearest, left = none, none, none, none, everywhere(FAR), enemies.standing
    while left:
        enemy, left = first_of(left), rest_of(left)
        row, frailty, worth = enemy * ROOM + first, 1.0 / lane(enemies.health, enemy), lane(other.worth, enemy)
        bases = lanes(troops.radius, first) + lane(enemies.radius, enemy)
        gap = root(squared(places_of(troops, first), place_of(enemies, enemy))) - bases
        near = lanes(other.reaches[SHORT].taken, row) * frailty * short_vigour
        far = lanes(other.reaches[LONG].taken, row) * frailty * long_vigour
        standing = lesser(share_taken(gap, short, near, long, far) * float(rules.most_attacks), 1.0)
        moving = lesser(
            greater(where(gap - short_move <= short, near, 0.0), where(gap - long_move <= long, far, 0.0)), 1.0
        )
        strikes, later, nearest = (
            greater(strikes, standing * worth),
            greater(later, moving * worth),
            lesser(nearest, gap),
        )
        if (enemies.ready & ~enemies.shaken) >> enemy & 1:
            sure, damage = (
                greater(standing, moving),
                damage_from(table, enemy, first, gap) * lane(enemies.vigour, enemy),
            )
            denies, danger = greater(denies, sure * sure * worth), danger + damage
    danger, beyond = soft(danger / health), greater(nearest - greater(short, long), 0.0)
    forecast_control(table, group, danger)
    foresee(group, Activating.STRIKES, strikes)
    foresee(group, Activating.STRIKES_AFTER_MOVING, greater(later - strikes, 0.0))
    foresee(group, Activating.DENIES, denies)
    foresee(group, Activating.DANGER, danger)
    foresee(group, Activating.STRIKE_AT_RISK, greater(strikes, later) * danger)
    foresee(group, Activating.WORTH, lanes(own.worth, first))
    foresee(group, Activating.HEALTH, health / greater(lanes(own.health, first), 1.0))
    foresee(group, Activating.IS_ENGAGED, where(is_engaged, 1.0, 0.0))
    foresee(group, Activating.IS_ON_OBJECTIVE, where(among(troops.on_objectives >> first), 1.0, 0.0))
    foresee(group, Activating.REMOTENESS, soft(beyond / greater(lanes(own.pace, first), SLOWEST)))
    foresee(group, Activating.IS_SHAKEN, where(among(troops.shaken >> first), 1.0, 0.0))
    foresee(group, Activating.IS_FATIGUED, where(is_fatigued, 1.0, 0.0))
    foresee(group, Activating.SHOOTS, where(among(own.shooters >> first), 1.0, 0.0))


@rule
def forecast_control(table: Table, group: Group, danger: Lanes) -> None:
    objectives, outlook, troops = table.ground.objectives, table.outlook, table.state.troops[table.state.side]
    force, first, here, elsewhere = table.forces[table.state.side], group.first, everywhere(0.0), everywhere(0.0)
    walk = where(
        among((troops.engaged | troops.shaken) >> first), 0.0, longest_walk(table.rules, lanes(force.pace, first))
    )
    for number in range(objectives.count):
        away = squared(places_of(troops, first), Point(lane(objectives.x, number), lane(objectives.y, number)))
        edge = lanes(troops.radius, first) + lane(objectives.radius, number)
        is_there, could_go = away <= edge * edge, away <= (edge + walk) * (edge + walk)
        here = where(is_there, lane(outlook.own_hold, number), here)
        elsewhere = where(could_go & ~is_there, greater(elsewhere, lane(outlook.likely, number)), elsewhere)
    foresee(group, Activating.CONTROL, here)
    foresee(group, Activating.CONTROL_IN_REACH, elsewhere)
    foresee(group, Activating.CONTROL_AT_RISK, here * danger)


@rule
def share_taken(gap: Lanes, short: Lanes, near: Lanes, long: Lanes, far: Lanes) -> Lanes:
    return greater(where(gap <= short, near, 0.0), where(gap <= long, far, 0.0))


@rule
def damage_from(table: Table, enemy: int, first: int, gap: Lanes) -> Lanes:
    """What one enemy could do to each of sixteen units in its activation."""
    force, rules, row = table.forces[1 - table.state.side], table.rules, enemy * ROOM + first
    short, long = force.reaches[SHORT], force.reaches[LONG]
    if table.state.troops[1 - table.state.side].contacts[enemy]:
        return where(gap <= rules.engagement, lanes(short.dealt, row) * float(rules.most_attacks), 0.0)
    near = attacks_from(rules, gap, lane(short.most, enemy), 1.0 / max(lane(short.stride, enemy), SLOWEST))
    far = attacks_from(rules, gap, lane(long.most, enemy), 1.0 / max(lane(long.stride, enemy), SLOWEST))
    return greater(lanes(short.dealt, row) * near, lanes(long.dealt, row) * far)
