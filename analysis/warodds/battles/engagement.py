"""One fight between two given teams, and its record."""

from functools import partial
from typing import Any, NamedTuple

from warodds.battles.attack_tables import attack_in_full, check_room
from warodds.battles.battle_rules import BattleRules, Layout, Plan, Plans, Teams
from warodds.engine.lookups import tell_with
from warodds.engine.records import Record, copy_into


class Engagement(NamedTuple):
    """One fight, ready to be laid out."""

    inputs: Any
    teams: Teams
    plans: Plans
    tables: tuple[int, ...]


def lay_out(rules: BattleRules, engagement: Engagement) -> Record:
    layout, (inputs, teams, plans, tables) = rules.layout, engagement
    fight: Record = layout.ground(inputs)
    for number, side in enumerate(layout.sides(fight)):
        copy_into(fight, side, mustered(layout, type(side), number, engagement, plans[number]))
    if layout.tables:
        check_room(len(tables))
        layout.tables(fight)[: len(tables)] = tables
        tell_with(fight, partial(attack_in_full, rules, teams))
    return fight


def mustered(layout: Layout, record: type[Record], number: int, engagement: Engagement, plan: Plan) -> Record:
    """One side, as a record of its own."""
    side, team, filled = record(), engagement.teams[number], dict[int, Record]()
    layout.form_up(side, number, len(team), engagement.inputs)
    for member, kind in zip(layout.members(side), map(team.kinds.index, team), strict=False):
        if filled.setdefault(kind, member) is member:
            layout.fill_member(member, team.kinds[kind], plan[kind], kind)
        else:
            copy_into(side, member, filled[kind])
    return side
