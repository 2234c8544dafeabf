"""The weapons and special rules behind one answer of a designer's `attack` question."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from warodds.battles.attacks import Armament, AttackRule
from warodds.battles.special.terms import RANGES
from warodds.rosters.listing import Equipment
from warodds.rosters.special.rows import ATTACKER, DEFENDER, Kind, Who
from warodds.rosters.special.rules import special_rules
from warodds.rosters.special.standing import rules_with
from warodds.rosters.units import Unit
from warodds.views.explorer import Part, part_of


def attack_parts(attack: AttackRule, inputs: Any, prepared: object) -> list[Part]:
    attacker, defender, used = inputs.attacker, inputs.defender, inputs.used()
    own = [*attacker.listing.special, *(rule for each in used if each.weapon for rule in each.weapon.rules)]
    held: dict[int, set[str]] = {ATTACKER: set(), DEFENDER: set()}
    for armament in used if own or defender.listing.special else ():
        in_the_rolls = attack.rules_applied(attacker, armament, defender, inputs.situation())
        for role, name in (*in_the_rolls, *_settled_before(attack, attacker, armament, defender, inputs.distance)):
            held[role].add(name)
    weapons = (f"{each.carried} {each.name}" if attack.models and each.carried > 1 else each.name for each in used)
    return [
        part_of("attacker", weapons, own, held[ATTACKER]),
        part_of("defender", (), defender.listing.special, held[DEFENDER]),
    ]


def _settled_before(
    attack: AttackRule, attacker: Unit, armament: Armament, defender: Unit, distance: int
) -> Iterator[tuple[int, str]]:
    """The rules that bear on an attack before any die is rolled: on the target's health, and on a missile's range."""
    yield from ((DEFENDER, name) for name in _changing(defender.listing.special, Who.SELF, Kind.STAT, [attack.health]))
    if attack.reach and not attack.has_weapons and distance > attack.contact:
        yield from ((ATTACKER, name) for name in _changing_reach(attack.reach, attacker))
    if armament.from_afar:
        sides = (
            (ATTACKER, rules_with(attacker, armament.weapon), Who.SELF),
            (DEFENDER, defender.listing.special, Who.ENEMY),
        )
        for role, rules, who in sides:
            yield from ((role, name) for name in _changing(rules, who, Kind.WEAPON_STAT, list(RANGES)))


@lru_cache(maxsize=1)
def _changing_reach(reach: Callable[[Unit], int], unit: Unit) -> list[str]:
    """The cells of one attacker follow each other, so only the last is remembered."""
    lacking = ((rule, unit.with_listing(unit.listing.without(rule))) for rule in unit.listing.special)
    return [rule.name for rule, other in lacking if reach(other) != reach(unit)]


def _changing(rules: Sequence[Equipment], who: Who, kind: Kind, columns: Sequence[str]) -> Iterator[str]:
    for rule in special_rules(rules):
        if any((row.who, row.subject.kind) == (who, kind) and row.subject.column in columns for row in rule.rows):
            yield rule.name
