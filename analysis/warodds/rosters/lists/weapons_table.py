"""The weapons table of a game, whose columns are those of its `Weapon` class."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, cast

from warodds.errors import InputError, RuleError, listed, quoted, unknown_name
from warodds.rosters.headings import column_named
from warodds.rosters.listing import Listing
from warodds.rosters.lists.armoury import Armoury, Glossary, Outfit
from warodds.rosters.lists.combinations import carried_by_name
from warodds.rosters.lists.options import OPTION, SPECIAL
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.names import COUNTED, by_plural, name_key
from warodds.rosters.spellings import Spelling, usual_spellings
from warodds.rosters.units import GameUnit, Unit
from warodds.rosters.weapon_stats import MEANINGS, played_weapon_stats, with_tuned_stats
from warodds.rosters.weapons import MOST_CARRIED, Weapon
from warodds.sheets import notation

MOST_WEAPONS = 6
HEADINGS = {
    "name": "weapon, weapons, weapon name, nome, arma, nazwa, bron",
    "range": "max range, maximum range, range max, rng, reach, gittata, portata, zasieg",
    "min_range": "minimum range, range min, min rng, gittata minima, zasieg minimalny",
}
SPAN = re.compile(rf"\d+\D{{0,3}}(?:[{re.escape(notation.DASHES)}]|to) ?\d+\W*")
AROUND_A_COUNT = "0123456789 .-+()[]"
NO_WEAPON = "a blank cell of weapons"
COUNT_UNREAD = (
    "The attack rule never reads situation.count, so these strike as one weapon. Multiply its attacks by that."
)
ONLY_ONE = (
    "Only one of a weapon is played, except in a TableBattle with models=. "
    "For a pair that is used as one, add a row to the weapons."
)


class WeaponsTable(Armoury):
    """A weapon with a slip in its row is not played at all."""

    kind: ClassVar[type[Weapon]]
    is_needed = True

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        self._outfits: dict[str, Outfit] = {}
        self._noted_headings: set[str] = set()
        firsts: dict[str, Line] = {}
        for line in lines.get("weapons", ()):
            first = firsts.setdefault(key := name_key(line.text("name")), line)
            outfit = self._outfit(line, name := first.text("name"))
            if name and self._outfits.setdefault(key, outfit) != outfit:
                line.fault("name", f"Row {first.number} has this name too, so neither is played. Change one of them.")
                self._outfits[key] = Outfit((), (name,))
            elif name and first is not line:
                line.remark("name", f"it repeats row {first.number}, and counts once")
        self._singulars = by_plural(self._outfits) | {key: key for key in self._outfits}
        self._glossary = Glossary("weapon", filter(None, (each.text("name") for each in firsts.values())), "--weapons")

    @classmethod
    def played_stats(cls, unit: Unit) -> dict[str, Any]:
        return played_weapon_stats(unit, cls.kind)

    @classmethod
    def with_played_stats(cls, unit: GameUnit, values: Mapping[str, Any]) -> GameUnit | None:
        return with_tuned_stats(unit, values)

    @classmethod
    def with_extra_weapons(cls, unit: Unit) -> Listing:
        """One with a number that its column does not allow is not played."""
        weapons, unplayed = [each for each in unit.listing.weapons if not each.is_extra], list(unit.listing.unplayed)
        for columns in unit.extra_weapons():
            try:
                weapons.append(_extra_weapon(cls.kind, columns, unit))
            except InputError as error:
                unplayed.append(f"{columns['name']} ({str(error).removesuffix('.')})")
        return replace(unit.listing, weapons=tuple(weapons), unplayed=tuple(dict.fromkeys(unplayed)))

    def weapons(self, line: Line, unit: Unit) -> Outfit:
        if self.is_needed and line.table.form.name == "units" and not line.cells("weapons"):
            line.note("weapons", "Name its weapons, or type a dash if it has none.")
            return Outfit((), (NO_WEAPON,))
        held = carried_by_name(unit.listing.weapons).keys() - {key for _, key, _ in self.counts(line, "replaces", unit)}
        counts, unplayed = Counter[str](), list[str]()
        for typed, key, count in self.counts(line, "weapons", unit):
            if key not in self._outfits:
                line.note("weapons", self._not_read(typed, unit), typed)
                unplayed.append(typed)
            elif not unit.squad_column and (count > 1 or key in held or key in counts):
                line.note("weapons", ONLY_ONE, typed)
                unplayed.append(f"the count of {typed}")
                counts[key] = int(key not in held)
            elif counts[key] + count > MOST_CARRIED:
                line.note("weapons", f"A unit may have {MOST_CARRIED} of a weapon, so these are not played.", typed)
                unplayed.append(typed)
            else:
                counts[key] += count
                if unit.counts_are_unread and (counts[key] > 1 or key in held):
                    line.note("weapons", COUNT_UNREAD, typed)
                    unplayed.append(f"the count of {typed}")
        played = (
            cast(Weapon, each).counted(count) for key, count in (+counts).items() for each in self._outfits[key].played
        )
        return Outfit(tuple(played), (*(name for key in +counts for name in self._outfits[key].unplayed), *unplayed))

    def counts(self, line: Line, column: str, unit: Unit) -> Iterator[tuple[str, str, int]]:
        for typed in line.names(column):
            key, count = self._counted(typed)
            if count is None and key in self._outfits and unit.squad_size > 1:
                either = f"{quoted(f'{unit.squad_size} {typed}')} for one each, or {quoted(f'1 {typed}')}"
                line.remark(column, f"took {quoted(typed)} as one for the whole squad. Write {either}")
            yield typed, key, count or 1

    def too_much(self, unit: Unit) -> str | None:
        if any(each.carried > MOST_CARRIED for each in unit.listing.weapons):
            return f"A unit may have {MOST_CARRIED} of a weapon."
        return f"A unit may have {MOST_WEAPONS} weapons." if len(unit.listing.weapons) > MOST_WEAPONS else None

    def _counted(self, typed: str) -> tuple[str, int | None]:
        """The weapon's key, and any count. A count may have a plural. An exact name wins over both."""
        if name_key(typed) not in self._outfits:
            for found in filter(None, (form.fullmatch(typed) for form in COUNTED)):
                key = self._singulars.get(name_key(found["name"]))
                if key and int(found["first"]) and not found["last"]:
                    return key, int(found["first"])
        return name_key(typed), None

    def _not_read(self, typed: str, unit: Unit) -> str:
        name = typed.strip(AROUND_A_COUNT)
        if unit.squad_column and name_key(name) in self._singulars and any(map(str.isdigit, typed)):
            return f"Its count cannot be read, so it is not played. Write it as in '{unit.squad_size} {name}'."
        return self._glossary.not_defined(typed)

    def _outfit(self, line: Line, name: str) -> Outfit:
        unplayed = line.unread("range", noted=self._noted_headings)
        if "min_range" in line.table.form.spellings and any(SPAN.fullmatch(cell.text) for cell in line.cells("range")):
            line.fault("range", "Give only the furthest here. Put what a target must be beyond in a column min_range.")
            return Outfit((), (name,))
        weapon, special = self.weapon_in(line, self.kind, name)
        unplayed += tuple(special)
        for column, remedy in () if line.spoilt else weapon.clashes():
            line.fault(column, remedy)
        return Outfit((), (name,)) if line.spoilt else Outfit((weapon,), tuple(f"{own} of {name}" for own in unplayed))

    def weapon_in(self, line: Line, kind: type[Weapon], name: str) -> tuple[Weapon, Sequence[str]]:
        """With the names in its `special` cell that are not played."""
        names = [] if "special" in kind.declared else line.names("special")
        if names and "special" not in self._noted_headings:
            self._noted_headings.add("special")
            table = "give their table with --special, or " * self.mixes_keywords
            remedy = f"To play them, {table}declare special as Keywords in {self.kind.__name__}."
            line.note("special", f"No unit is wholly played if its weapon has anything in this column. {remedy}")
        return kind(line.values(kind.declared.values()) | {"name": name}), names


def _extra_weapon(kind: type[Weapon], columns: Mapping[str, object], unit: Unit) -> Weapon:
    method, declared = f"{type(unit).__name__}.extra_weapons", {each.name: each for each in kind.declared.values()}
    if not isinstance(columns, Mapping):
        raise RuleError(f"{method} must yield a dict of columns for each weapon, not {columns!r}.")
    if unknown := [name for name in columns if name not in declared]:
        raise RuleError(unknown_name(f"{method}: the column", unknown[0], declared))
    if missing := [name for name, each in declared.items() if each.required and columns.get(name) is None]:
        raise RuleError(f"{method} must give {listed(missing, 'and')} for each weapon.")
    values = {name: declared[name].read(value) for name, value in columns.items() if value is not None}
    weapon = kind(values | {"carried": unit.squad_size, "is_extra": True})
    for _, remedy in weapon.clashes():
        raise InputError(remedy)
    return weapon


def weapon_class_of(unit: type[Unit]) -> type[Weapon] | None:
    """None where units fight without a table of weapons too."""
    armoury = unit.armoury
    return armoury.kind if armoury and armoury.is_needed and issubclass(armoury, WeaponsTable) else None


def arm(unit: type[Unit], weapon: type[Weapon] | None, game: str) -> None:
    """From now on, rosters of `unit` have a table of `weapon`, or have none."""
    if weapon and (column := column_named("weapons", unit)):
        raise RuleError(
            f"the game {game}: with weapon=, a roster's column weapons names each unit's weapons. "
            f"Take {column} out of {unit.__name__}."
        )
    if weapon is weapon_class_of(unit):
        return
    if unit.game not in ("", game):
        raise RuleError(
            f"the game {game}: {unit.__name__} is the unit of {unit.game} already, which has other weapons or none. "
            "Give this game a subclass of it."
        )
    unit.armoury = None
    if weapon:
        unit.armoury = type("WeaponsOfAGame", (WeaponsTable,), {"kind": weapon, "forms": (_form(unit, weapon),)})
    unit.derived_stats = MEANINGS if weapon else {}


def _form(unit: type[Unit], weapon: type[Weapon]) -> Form:
    """A range is measured as the unit's distances are. The class's own headings win over the usual ones."""
    columns = list(weapon.declared.values())
    usual = usual_spellings([*unit.declared.values(), *columns])
    spellings = {"option": OPTION, "special": SPECIAL} | {each.name: usual[each.name] for each in columns}
    spellings["name"] = Spelling(",".join(weapon.name.aliases))
    for name, headings in HEADINGS.items():
        spellings[name] = spellings[name]._replace(headings=f"{headings},{spellings[name].headings}")
    required = list(dict.fromkeys(["name", *(each.name for each in columns if each.required)]))
    return Form("weapons", spellings, required, ["option"] * ("option" not in weapon.declared))
