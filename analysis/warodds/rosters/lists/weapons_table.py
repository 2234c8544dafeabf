"""The weapons table of a designer's game, whose columns are those of its `Weapon` class."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from warodds.rosters.lists.armoury import Armoury, Glossary, Outfit
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.spellings import Spelling, usual_spellings
from warodds.rosters.units import Unit
from warodds.rosters.weapons import Weapon

MOST_WEAPONS = 6


class WeaponsTable(Armoury):
    kind: ClassVar[type[Weapon]]

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        self._outfits = {line.text("name").casefold(): self._outfit(line) for line in lines.get("weapons", ())}
        self._glossary = Glossary("weapon", (line.text("name") for line in lines.get("weapons", ())), "--weapons")

    def weapons(self, line: Line, unit: Unit) -> Outfit:
        outfits = [self._named(line, name) for name in line.names("weapons")]
        return Outfit(*(sum(parts, ()) for parts in zip(*outfits, strict=True)))

    def too_much(self, unit: Unit) -> str | None:
        return f"A unit may have {MOST_WEAPONS} weapons." if len(unit.listing.weapons) > MOST_WEAPONS else None

    def _named(self, line: Line, name: str) -> Outfit:
        if name.casefold() not in self._outfits:
            line.note("weapons", self._glossary.not_defined(name), name)
        return self._outfits.get(name.casefold(), Outfit((), (name,)))

    def _outfit(self, line: Line) -> Outfit:
        values = {each.name: line.value(each.name, each) for each in self.kind.declared.values()}
        weapon = self.kind({name: value for name, value in values.items() if value is not None})
        return Outfit((), (weapon.name,)) if line.spoilt else Outfit((weapon,))


def arm(unit: type[Unit], weapon: type[Weapon]) -> None:
    """From now on, rosters of `unit` have a table of `weapon`."""
    columns = list(weapon.declared.values())
    spellings = usual_spellings(columns) | {"name": Spelling("weapon, weapon name, nome, arma, nazwa, bron")}
    form = Form("weapons", spellings, [each.name for each in columns if each.required])
    unit.armoury = type(f"{weapon.__name__}Table", (WeaponsTable,), {"kind": weapon, "forms": (form,)})
