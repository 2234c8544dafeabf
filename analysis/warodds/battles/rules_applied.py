"""Which special rules applied in a fight, from the codes that it signalled.

A fight that looks its attacks up knows no rule, so its code is the attack, and the rules are found afterwards.
In any other, the code is the label of the rule's name.
"""

from collections.abc import Callable, Iterator
from functools import cache

from warodds.battles.attack_odds import UNIT_RULE, attack_in_code
from warodds.battles.attack_tables import one_fight
from warodds.battles.attack_variants import Variants
from warodds.battles.battle_rules import BattleRules, Teams
from warodds.engine.working import label_text
from warodds.rosters.special.rows import ATTACKER, Kind
from warodds.rosters.special.rules import SpecialRule

Applied = Callable[[int], list[tuple[bool, str]]]
"""For a code: whether each rule is the signalling unit's or else the other's, and its name."""


def reader_of_codes(rules: BattleRules, teams: Teams) -> Applied:
    if not rules.attack:
        return lambda label: [(True, label_text(label))]
    attack, units = rules.attack_rule(rules.attack), Variants(*one_fight(teams[0].kinds, teams[1].kinds)).units
    armaments = cache(attack.armaments)

    def applied(code: int) -> Iterator[tuple[bool, str]]:
        kind, weapon, other, situation = attack_in_code(code)
        if weapon == UNIT_RULE:
            place = sum(map(bool, rules.unit_rules[:other]))
            return ((True, name) for name in attack.special.applied_alone(units[kind], place))
        held = attack.rules_applied(units[kind], armaments(units[kind])[weapon], units[other], situation)
        return ((role == ATTACKER, name) for role, name in held)

    return cache(lambda code: list(dict.fromkeys(applied(code))))


def is_counted(rules: BattleRules, rule: SpecialRule) -> bool:
    """Not if all that it does is settled before the fight, as a longer move is."""
    subjects = (row.subject for row in rule.rows)
    return not rules.attack or any(each.owners or each.kind == Kind.ROLL for each in subjects)
