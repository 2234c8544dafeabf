"""The table of special rules of a game, whose `special` cells may hold keywords too."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from warodds.rosters.keywords import Keywords, keyword_columns, with_keywords
from warodds.rosters.listing import Equipment
from warodds.rosters.lists.armoury import Armoury, Outfit, armoury_of
from warodds.rosters.lists.tables import Line
from warodds.rosters.special import rulebook
from warodds.rosters.special.friends import MOST_AURAS, Aura, auras_in
from warodds.rosters.special.terms import Terms
from warodds.rosters.special.vocabulary import starter_rules_for, vocabulary_for
from warodds.rosters.units import Unit
from warodds.rosters.weapons import Weapon
from warodds.sheets.cells import Value


class SpecialTable(Armoury):
    """It stands before the game's `plain` armoury, which reads any weapons."""

    terms: ClassVar[Terms]
    plain: ClassVar[Any]
    mixes_keywords = True

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        self._rulebook, self._has_rules = rulebook.Rulebook(lines.get("special", ()), self.terms), "special" in lines
        self._auras: dict[str | None, set[Aura]] = {}
        super().__init__(lines)

    @classmethod
    def vocabulary(cls) -> Sequence[Sequence[Value]]:
        return vocabulary_for(cls.terms)

    @classmethod
    def starter_rules(cls) -> Sequence[Mapping[str, Value]]:
        return starter_rules_for(cls.terms)

    def special(self, line: Line, unit: Unit) -> Outfit:
        columns = keyword_columns(type(unit))
        if not (self._has_rules or columns) and line.table.form.name == "units":
            return Outfit((), tuple(line.names("special")))  # it may be a column of remarks, which gets one note
        played, unplayed, keywords = self._rulebook.special_in(line, columns)
        too_many = [rule for rule in played if not self._has_room_for(rule, unit)]
        for rule in too_many:
            line.note(
                "special", f"A faction may have {MOST_AURAS} rules for friends, so this is not played.", rule.name
            )
        kept = tuple(rule for rule in played if rule not in too_many)
        return Outfit(kept, (*unplayed, *(rule.name for rule in too_many)), keywords)

    def _has_room_for(self, rule: Equipment, unit: Unit) -> bool:
        auras = {*self._auras.get(unit.faction, ()), *auras_in([rule])}
        if has_room := len(auras) <= MOST_AURAS or not self.terms.limits_auras:
            self._auras[unit.faction] = auras
        return has_room

    def weapon_in(self, line: Line, kind: type[Weapon], name: str) -> tuple[Weapon, Sequence[str]]:
        own = kind.declared.get("special")
        if not (isinstance(own, Keywords) or (own is None and (self._has_rules or keyword_columns(kind)))):
            as_it_is: tuple[Weapon, Sequence[str]] = self.plain.weapon_in(self, line, kind, name)
            return as_it_is
        plain = kind(line.values(each for each in kind.declared.values() if each is not own) | {"name": name})
        found = self._rulebook.special_in(line, keyword_columns(kind))
        rules, unplayed, keywords = self._rulebook.on_a_weapon(line, found, is_missile=plain.is_missile)
        return kind({**plain.given, **with_keywords(plain, keywords), "rules": rules}), unplayed


def give_special_rules(unit: type[Unit], terms: Terms | None) -> None:
    """From now on, rosters of `unit` may have a table of special rules in these terms, or have none."""
    if unit.armoury and issubclass(unit.armoury, SpecialTable) and hasattr(unit.armoury, "plain"):
        unit.armoury = unit.armoury.plain
    plain = armoury_of(unit)
    if terms and rulebook.FORM not in plain.forms:
        members = {"terms": terms, "plain": unit.armoury, "forms": (*plain.forms, rulebook.FORM)}
        unit.armoury = type("ArmouryOfAGame", (SpecialTable, plain), members)
