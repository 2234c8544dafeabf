"""The forecast for attacks on up to sixteen enemies, and for charges."""

from math import ceil

from warodds.battles.attack_odds import prospect
from warodds.battles.attacks import LONGEST_CHARGE
from warodds.battles.table.forecast.clashes import clash_of
from warodds.battles.table.forecast.objectives import hold_of
from warodds.battles.table.squads import health_of
from warodds.battles.table.state import LONG, RUSHES, SHORT, Table
from warodds.battles.table.volleys import ALL, blows, odds_for, volley_at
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
    where,
)
from warodds.players.choices import Attacking, Group, Moving, foresee, foresee_one


@rule
def forecast_attacks(table: Table, group: Group) -> None:
    state, outlook, first, none = table.state, table.outlook, group.first, everywhere(0.0)
    other, enemies = table.forces[1 - state.side], state.troops[1 - state.side]
    damage, kills, shakes, loses, breaks, hold, left = none, none, none, none, none, none, group.legal
    while left:
        is_it, target, left = among(left & -left), first + first_of(left), rest_of(left)
        volley = volley_at(table, target, group.means)
        if table.rules.is_plain:
            mean, chance = prospect(
                table.tables,
                odds_for(table, volley, state.active, group.means),
                health_of(table, 1 - state.side, target),
            )
        else:
            fate, own = clash_of(table, volley)
            mean, chance, shakes = fate.wounds, fate.removed, where(is_it, fate.shaken, shakes)
            loses, breaks = where(is_it, own.wounds, loses), where(is_it, own.removed + own.shaken, breaks)
        damage, kills = where(is_it, mean, damage), where(is_it, chance, kills)
        hold = where(is_it, hold_of(table, target), hold)
    worth, share = lanes(other.worth, first), damage / greater(lanes(enemies.health, first), 1.0)
    in_all = lesser(share * float(min(state.actions, table.rules.most_attacks)), 1.0)
    sure = greater(kills, in_all * in_all)
    danger = greater(lanes(outlook.prospects[SHORT].loss, first), lanes(outlook.prospects[LONG].loss, first))
    foresee(group, Attacking.ATTACKS, 1.0)
    foresee(group, Attacking.TAKES, share * worth)
    foresee(group, Attacking.WEARS_DOWN, damage / greater(lanes(other.health, first), 1.0) * worth)
    foresee(group, Attacking.KILLS, kills)
    foresee(group, Attacking.REMOVES, kills * worth)
    foresee(
        group, Attacking.DENIES, where(among((enemies.ready & ~enemies.shaken) >> first), (sure + shakes) * worth, 0.0)
    )
    foresee(group, Attacking.REMOVES_IN_THE_END, sure * worth)
    foresee(group, Attacking.RELIEF, share * danger)
    foresee(group, Attacking.LOOSENS_CONTROL, share * hold)
    foresee(group, Attacking.GAINS_CONTROL, (kills + shakes) * hold)
    if not table.rules.is_plain:
        own_worth = lane(table.forces[state.side].worth, state.active)
        tires = would_tire(table) if state.troops[state.side].contacts[state.active] else 0
        foresee(group, Attacking.SHAKES, shakes * worth)
        foresee(group, Attacking.TIRES, where(among(tires >> first), worth, 0.0))
        foresee(group, Attacking.LOSES, loses * (own_worth / health_of(table, state.side, state.active)))
        foresee(group, Attacking.BREAKS, breaks * own_worth)


@rule
def would_tire(table: Table) -> int:
    """The enemies that striking back would leave fatigued."""
    enemies = table.state.troops[1 - table.state.side]
    return ~(enemies.fatigued | enemies.shaken) if table.rules.tires and table.rules.strikes_back else 0


@rule
def forecast_charges(table: Table, group: Group, likely_control: Lanes) -> None:
    state, moves, enemies = table.state, table.moves[group.means], table.state.troops[1 - table.state.side]
    for feature in range(Moving.CHARGES.value, Moving.CHARGE_RISKS_CONTROL.value + 1):
        put_lanes(group.features, feature * WIDE, 0.0)
    foresee(group, Moving.RUSHES, where(among(~moves.charges), 1.0 if group.means == RUSHES else 0.0, 0.0))
    own_worth, left = lane(table.forces[state.side].worth, state.active), moves.charges & moves.legal
    while left:
        number, left = first_of(left), rest_of(left)
        target = moves.targets[number]
        gap, worth = (
            min(ceil(lane(table.survey.gaps, target)), LONGEST_CHARGE),
            lane(table.forces[1 - state.side].worth, target),
        )
        fate, own = clash_of(table, blows(table, state.side, state.active, target, ALL, True, gap))
        stops, is_ready = fate.removed + fate.shaken, (enemies.ready & ~enemies.shaken) >> target & 1
        foresee_one(group, Moving.CHARGES, number, 1.0)
        foresee_one(group, Moving.CHARGE_TAKES, number, fate.wounds / health_of(table, 1 - state.side, target) * worth)
        foresee_one(group, Moving.CHARGE_REMOVES, number, fate.removed * worth)
        foresee_one(group, Moving.CHARGE_DENIES, number, stops * worth * is_ready)
        foresee_one(group, Moving.CHARGE_SHAKES, number, fate.shaken * worth)
        foresee_one(group, Moving.CHARGE_TIRES, number, (1 - stops) * worth * (would_tire(table) >> target & 1))
        foresee_one(group, Moving.CHARGE_GAINS_CONTROL, number, stops * hold_of(table, target))
        foresee_one(
            group, Moving.CHARGE_LOSES, number, own.wounds / health_of(table, state.side, state.active) * own_worth
        )
        foresee_one(group, Moving.CHARGE_BREAKS, number, (own.removed + own.shaken) * own_worth)
        foresee_one(group, Moving.CHARGE_RISKS_CONTROL, number, own.removed + own.shaken)
    breaks = lanes(group.features, Moving.CHARGE_RISKS_CONTROL.value * WIDE)
    foresee(group, Moving.CHARGE_RISKS_CONTROL, breaks * likely_control)
