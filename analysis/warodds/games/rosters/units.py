"""What every game's units have in common. A roster's columns are declared as a question's inputs are."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from warodds.engine import Input, Inputs, Length
from warodds.engine.inputs import Plain
from warodds.sheets.notation import POINTS


class Text(Input[str]):
    allowed = "some text"

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.refusal(raw)
        return raw


class Spelling(NamedTuple):
    """How people write a column: its other headings, what may follow its number, and other words for its values."""

    headings: str
    units: Collection[str] = ()
    values: Mapping[str, str] = {}


class Clash(NamedTuple):
    """A column that does not fit the rest of its row."""

    column: str
    remedy: str


COMMON_SPELLINGS = {
    "name": Spelling(
        "unit, unit name, model, counter, nome, unita, modello, pedina, nazwa, jednostka, nazwa jednostki, zeton"
    ),
    "points": Spelling("pts, pt, cost, points cost, point cost, price, punti, costo, punkty, pkt, koszt", POINTS),
}
SIDE_HEADINGS = "faction, side, army, nation, fazione, schieramento, esercito, nazione, frakcja, strona, armia, nacja"


class Unit(Inputs):
    """One row of a roster. A trailing underscore keeps a column's name from being a Python keyword."""

    game: ClassVar[str]
    bundled_roster: ClassVar[str]
    bundled_provenance: ClassVar[str]
    column_order: ClassVar[tuple[str, ...]]
    spellings: ClassVar[Mapping[str, Spelling]]
    starter_rows: ClassVar[tuple[Mapping[str, Plain], ...]]

    provenance = ""
    """Where a bundled unit came from. Every answer about it says so."""

    name = Text("the unit's name", required=True)
    points = Length("its cost", 1_000_000)

    def __init__(self, columns: Mapping[str, Any]) -> None:
        """Takes values that have been read. What is missing or at odds is for the reader to collect."""
        self.given = columns
        vars(self).update({key: columns.get(each.name, each.default) for key, each in self.declared.items()})

    @classmethod
    def column(cls, name: str) -> Input[Any]:
        return cls.declared.get(name) or cls.declared[f"{name}_"]

    def clashes(self) -> Iterator[Clash]:
        return iter(())

    def lacking(self, reason: str, *columns: str) -> Iterator[Clash]:
        for column in columns:
            if getattr(self, column) is None:
                yield Clash(column, f"Give {self.declared[column].allowed}, as {reason}.")

    def columns(self) -> dict[str, Plain | None]:
        values = self.plain_values()
        return {column: values.get(column) for column in self.column_order}

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"
