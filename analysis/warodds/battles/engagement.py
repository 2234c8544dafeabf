"""One fight between two given teams, and its record."""

from functools import partial
from typing import Any, NamedTuple

from warodds.battles.attacks import attack_in_full, check_room
from warodds.battles.battle_rules import BattleRules, Plans, Teams
from warodds.engine.lookups import tell_with
from warodds.engine.records import Record


class Engagement(NamedTuple):
    """One fight, ready to be laid out."""

    inputs: Any
    teams: Teams
    plans: Plans
    tables: tuple[int, ...]


def lay_out(rules: BattleRules, engagement: Engagement) -> Record:
    layout, (inputs, teams, plans, tables) = rules.layout, engagement
    fight: Record = layout.ground(inputs)
    for number, (side, team, plan) in enumerate(zip(layout.sides(fight), teams, plans, strict=True)):
        layout.form_up(side, number, len(team), inputs)
        for member, unit in zip(layout.members(side), team, strict=False):
            layout.fill_member(member, unit, plan[team.kinds.index(unit)], team.kinds.index(unit))
    if layout.tables:
        check_room(len(tables))
        layout.tables(fight)[: len(tables)] = tables
        tell_with(fight, partial(attack_in_full, rules, teams))
    return fight
