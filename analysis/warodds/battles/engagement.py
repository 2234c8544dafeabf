"""One fight between two given teams, and its record."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from warodds.battles.battle_rules import BattleRules, Plan, Plans, Players, Teams, Training
from warodds.engine.lookups import attach
from warodds.engine.records import Record, copy_into

if TYPE_CHECKING:
    from warodds.battles.attack_tables import AttackTables


class Engagement(NamedTuple):
    """One fight, ready to be laid out. `tables` are its attack tables, if it looks attacks up."""

    inputs: Any
    teams: Teams
    plans: Plans
    tables: bytes = b""
    players: Players = ()


def engaged(
    rules: BattleRules, inputs: Any, teams: Teams, plans: Plans, known: "AttackTables | None" = None
) -> Engagement:
    if not rules.attack:
        return Engagement(inputs, teams, plans)
    from warodds.battles.attack_tables import AttackTables  # NumPy is slow to import

    tables = (known or AttackTables(rules.attack_rule(rules.attack))).for_teams(teams[0].kinds, teams[1].kinds)
    training = Training(inputs.roster.units if inputs.roster else (*teams[0].kinds, *teams[1].kinds))
    return Engagement(
        inputs, teams, plans, tables.tobytes(), rules.players(rules, inputs, training) if rules.players else ()
    )


def lay_out(rules: BattleRules, engagement: Engagement) -> Record:
    layout, (inputs, teams, plans, tables, players) = rules.layout, engagement
    fight: Record = layout.ground(inputs)
    layout.seat(fight, players)
    for number, side in enumerate(layout.sides(fight)):
        copy_into(fight, side, mustered(rules, type(side), number, engagement, plans[number]))
    if rules.attack:
        import numpy as np

        from warodds.battles.attack_tables import attack_in_full, one_fight
        from warodds.battles.attack_variants import Variants

        units = Variants(*one_fight(teams[0].kinds, teams[1].kinds)).units
        long_way = partial(attack_in_full, rules.attack_rule(rules.attack), units)
        attach(fight, np.frombuffer(tables, np.int64), long_way)
    return fight


def mustered(rules: BattleRules, record: type[Record], number: int, engagement: Engagement, plan: Plan) -> Record:
    """One side, as a record of its own."""
    layout, side, team, filled = rules.layout, record(), engagement.teams[number], dict[int, Record]()
    layout.form_up(side, number, len(team), engagement.inputs)
    first_kind = number * len(engagement.teams[0].kinds)
    for member, kind in zip(layout.members(side), map(team.kinds.index, team), strict=False):
        if filled.setdefault(kind, member) is member:
            layout.fill_member(member, team.kinds[kind], plan[kind], first_kind + kind if rules.attack else None)
        else:
            copy_into(side, member, filled[kind])
    return side
