"""The weapons table of a designer's game, whose columns are those of its `Weapon` class."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from warodds.errors import RuleError
from warodds.rosters.headings import column_named
from warodds.rosters.lists.armoury import Armoury, Glossary, Outfit
from warodds.rosters.lists.options import OPTION, SPECIAL
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.names import COUNTED, GameUnit, name_key
from warodds.rosters.spellings import Spelling, usual_spellings
from warodds.rosters.units import Unit
from warodds.rosters.weapon_stats import MEANINGS, played_weapon_stats, with_tuned_stats
from warodds.rosters.weapons import Weapon
from warodds.sheets import notation

MOST_WEAPONS = 6
HEADINGS = {
    "name": "weapon, weapons, weapon name, nome, arma, nazwa, bron",
    "range": "max range, maximum range, range max, rng, reach, gittata, portata, zasieg",
    "min_range": "minimum range, range min, min rng, gittata minima, zasieg minimalny",
}
SPAN = re.compile(rf"\d+\D{{0,3}}(?:[{re.escape(notation.DASHES)}]|to) ?\d+\W*")
NO_WEAPON = "a blank cell of weapons"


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
        self._glossary = Glossary("weapon", filter(None, (each.text("name") for each in firsts.values())), "--weapons")

    @classmethod
    def played_stats(cls, unit: Unit) -> dict[str, Any]:
        return played_weapon_stats(unit, cls.kind)

    @classmethod
    def with_played_stats(cls, unit: GameUnit, values: Mapping[str, Any]) -> GameUnit | None:
        return with_tuned_stats(unit, values)

    def weapons(self, line: Line, unit: Unit) -> Outfit:
        if line.table.form.name == "units" and not line.cells("weapons"):
            line.note("weapons", "Name its weapons, or type a dash if it has none.")
            return Outfit((), (NO_WEAPON,))
        held = {name_key(each.name) for each in unit.listing.weapons} - set(map(name_key, line.names("replaces")))
        outfits = []
        for typed in line.names("weapons"):
            key, is_several = self._counted(typed)
            if key not in self._outfits:
                line.note("weapons", self._glossary.not_defined(typed), typed)
                outfits.append(Outfit((), (typed,)))
                continue
            if key not in held:
                outfits.append(self._outfits[key])
            if is_several or key in held:
                remedy = "Only one of a weapon is played. For a pair that is used as one, add a row to the weapons."
                line.note("weapons", remedy, typed)
                outfits.append(Outfit((), (f"the count of {typed}",)))
            held.add(key)
        return Outfit(*(sum(parts, ()) for parts in zip(*outfits, strict=True)))

    def too_much(self, unit: Unit) -> str | None:
        return f"A unit may have {MOST_WEAPONS} weapons." if len(unit.listing.weapons) > MOST_WEAPONS else None

    def _counted(self, typed: str) -> tuple[str, bool]:
        """The weapon's key, and whether there is more than one of it. An exact name wins over reading a count."""
        if name_key(typed) not in self._outfits:
            for found in filter(None, (form.fullmatch(typed) for form in COUNTED)):
                if int(found["first"]) and not found["last"]:
                    return name_key(found["name"]), int(found["first"]) > 1
        return name_key(typed), False

    def _outfit(self, line: Line, name: str) -> Outfit:
        unplayed = [*line.unread("range", noted=self._noted_headings), *self._special(line)]
        if any(SPAN.fullmatch(cell.text) for cell in line.cells("range")):
            line.fault("range", "Give only the furthest here. Put what a target must be beyond in a column min_range.")
            return Outfit((), (name,))
        weapon = self.kind(line.values(self.kind.declared.values()) | {"name": name})
        for column, remedy in () if line.spoilt else weapon.clashes():
            line.fault(column, remedy)
        return Outfit((), (name,)) if line.spoilt else Outfit((weapon,), tuple(f"{own} of {name}" for own in unplayed))

    def _special(self, line: Line) -> list[str]:
        names = [] if "special" in self.kind.declared else line.names("special")
        if names and "special" not in self._noted_headings:
            self._noted_headings.add("special")
            remedy = f"To play them, declare special as Keywords in {self.kind.__name__}."
            line.note("special", f"No unit is wholly played if its weapon has anything in this column. {remedy}")
        return names


def weapon_class_of(unit: type[Unit]) -> type[Weapon] | None:
    return unit.armoury.kind if unit.armoury and issubclass(unit.armoury, WeaponsTable) else None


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
