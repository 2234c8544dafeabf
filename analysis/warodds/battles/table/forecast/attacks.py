"""The forecast for one weapon's attacks on up to sixteen enemies."""

from warodds.battles.attack_odds import odds_of, prospect
from warodds.battles.table.forecast.objectives import hold_of
from warodds.battles.table.sequence import situation_against
from warodds.battles.table.state import LONG, SHORT, Table
from warodds.engine.dice import rule
from warodds.engine.lanes import among, everywhere, first_of, greater, lane, lanes, lesser, rest_of, where
from warodds.players.choices import Attacking, Group, foresee


@rule
def forecast_attacks(table: Table, group: Group) -> None:
    state, outlook, first = table.state, table.outlook, group.first
    other, enemies = table.forces[1 - state.side], state.troops[1 - state.side]
    kind, targets = table.sides[state.side].units[state.active].kind, table.sides[1 - state.side].units
    damage, kills, hold, left = everywhere(0.0), everywhere(0.0), everywhere(0.0), group.legal
    while left:
        is_it, target, left = among(left & -left), first + first_of(left), rest_of(left)
        odds = odds_of(table.tables, kind, group.means, targets[target].kind, situation_against(table, target))
        mean, chance = prospect(table.tables, odds, int(lane(enemies.health, target)))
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
    foresee(group, Attacking.DENIES, where(among(enemies.ready >> first), sure * worth, 0.0))
    foresee(group, Attacking.REMOVES_IN_THE_END, sure * worth)
    foresee(group, Attacking.RELIEF, share * danger)
    foresee(group, Attacking.LOOSENS_CONTROL, share * hold)
    foresee(group, Attacking.GAINS_CONTROL, kills * hold)
