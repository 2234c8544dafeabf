"""Rules for friends, and a unit as it is under some of them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from warodds.rosters.listing import Equipment
from warodds.rosters.special.rows import Deed, Row, Who
from warodds.rosters.special.rules import SpecialRule, special_rules
from warodds.rosters.units import Unit

MOST_AURAS = 3
"""In an army of a designer's game. Each one doubles the kinds of unit in its attack tables."""


class Aura(NamedTuple):
    """The rows of a rule that hold for friends within one distance."""

    rule: SpecialRule
    radius: float


def auras_in(rules: Iterable[Equipment]) -> list[Aura]:
    found = (Aura(rule, row.radius) for rule in special_rules(rules) for row in rule.rows if row.who == Who.FRIENDS)
    return list(dict.fromkeys(found))


def without_auras(unit: Unit) -> Unit:
    kept = tuple(rule for rule in unit.listing.special if not rule.helps_friends)
    return unit.with_listing(replace(unit.listing, special=kept)) if unit.listing.helps_friends else unit


@lru_cache(maxsize=4096)
def under(unit: Unit, auras: tuple[Aura, ...]) -> Unit:
    """One rule from several bearers counts once: the unit's own, or else the strongest."""
    own = special_rules(unit.listing.special)
    has = {(rule.family, row.subject, row.deed) for rule in own for row in rule.rows if row.who == Who.SELF}
    offered = [
        (rule, place, row)
        for rule, radius in auras
        for place, row in enumerate(rule.rows)
        if (row.who, row.radius) == (Who.FRIENDS, radius) and (rule.family, row.subject, row.deed) not in has
    ]
    strongest = {
        (rule.family, place): (rule, row) for rule, place, row in sorted(offered, key=lambda each: _strength(each[2]))
    }
    gained = (replace(rule, rows=(row._replace(who=Who.SELF, radius=0.0),)) for rule, row in strongest.values())
    return unit.with_listing(replace(unit.listing, special=(*unit.listing.special, *gained)))


def _strength(row: Row) -> int:
    return -row.number if row.deed in (Deed.SAVE, Deed.SET) else abs(row.number)
