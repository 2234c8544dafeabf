"""What every game's units have in common. A roster's columns are declared as a question's inputs are."""

from typing import ClassVar

from warodds.engine import Input, Inputs, Length
from warodds.engine.inputs import Plain
from warodds.errors import InputError


class Text(Input[str]):
    allowed = "some text"

    def read(self, raw: object) -> str:
        return str(raw)


class Unit(Inputs):
    """One row of a roster. A trailing underscore keeps a column's name from being a Python keyword."""

    game: ClassVar[str]
    bundled_roster: ClassVar[str]
    bundled_provenance: ClassVar[str]
    column_order: ClassVar[tuple[str, ...]]

    provenance = ""
    """Where a bundled unit came from. Every answer about it says so."""

    name = Text("the unit's name", required=True)
    points = Length("its cost", 1_000_000)

    def require(self, reason: str, *columns: str) -> None:
        for column in columns:
            if getattr(self, column) is None:
                raise InputError(f"{column} ({self.declared[column].allowed}) must be given, as {reason}.")

    def columns(self) -> dict[str, Plain | None]:
        values = self.plain_values()
        return {column: values.get(column) for column in self.column_order}

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"
