"""Each table of a roster as something to edit: where it is, what its columns are, and what is wrong in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warodds.errors import Problem
from warodds.questions.inputs import Input
from warodds.rosters.editing.working_copy import Spot, WorkingCopy
from warodds.rosters.lists.reading import forms_of, list_columns
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.origin import UNITS, Origin
from warodds.sheets.cells import Row

Rows = dict[int, dict[int, str]]


@dataclass(frozen=True)
class Pane:
    """`table` is `units`, `weapons`, `special` or `options`.

    `headings` are as typed, and `columns` says which column each names, both by place. `known` has every column that
    the table may have, with its declaration where the game gives one.
    """

    table: str
    file: str
    sheet: str
    heading_row: int
    headings: Mapping[int, str]
    columns: Mapping[int, str]
    known: Mapping[str, Input[Any] | None]

    def spot(self, row: int, place: int) -> Spot:
        return Spot(self.file, self.sheet, row, place)

    def places(self, column: str) -> list[int]:
        return [place for place, name in self.columns.items() if name == column]

    def rows(self, copy: WorkingCopy) -> Rows:
        """Those under the headings."""
        return {number: row for number, row in copy.texts(self.file, self.sheet).items() if number > self.heading_row}

    def next_row(self, copy: WorkingCopy) -> int:
        """A row that was emptied is not used again until it has been saved, so that it can come back."""
        return max(*copy.texts(self.file, self.sheet), *copy.as_saved.texts(self.file, self.sheet)) + 1

    def next_place(self, copy: WorkingCopy) -> int:
        return max(max(row) for row in copy.texts(self.file, self.sheet).values()) + 1

    def cells_for(self, copy: WorkingCopy, values: Mapping[int, Mapping[str, str]]) -> dict[Spot, str]:
        """From texts by row and column. A column that it lacks is added, and one that it has twice keeps only one."""
        cells, next_place = dict[Spot, str](), self.next_place(copy)
        for column in dict.fromkeys(column for row in values.values() for column in row):
            if not (places := self.places(column)):
                cells[self.spot(self.heading_row, next_place)] = column
                places, next_place = [next_place], next_place + 1
            for row in (row for row in values if column in values[row]):
                cells |= {self.spot(row, at): values[row][column] * (at == places[0]) for at in places}
        return cells

    def problems_among(self, problems: Iterable[Problem]) -> Iterator[tuple[int, int | None, Problem]]:
        """Its own, each with its row, and its place if it is about one cell."""
        for each in problems:
            if (each.file, each.sheet) == (self.file, self.sheet) and (each.row or 0) > self.heading_row:
                named = (place for place, heading in self.headings.items() if heading == each.column)
                yield each.row or 0, next(named, None), each


def panes_of(origin: Origin) -> Sequence[Pane]:
    """The units come first."""
    header, kind = origin.header, origin.header.kind
    weapon = weapon_class_of(kind)
    of_weapons = {each.name: each for each in weapon.declared.values()} if weapon else {}
    listing = [*(name for name in forms_of(kind) if name != "options"), "min", "max"]
    known = dict.fromkeys(listing) | {name: kind.column(name) for name in kind.column_order}
    columns = header.columns | list_columns(header)
    return [
        Pane(UNITS, str(origin.path), header.sheet.name, header.number, _texts(header.headings), columns, known),
        *(
            Pane(
                table.form.name,
                table.source,
                table.sheet.name,
                table.number,
                _texts(table.headings),
                table.columns,
                {name: of_weapons.get(name) if table.form.name == "weapons" else None for name in table.form.spellings},
            )
            for table in origin.tables
        ),
    ]


def _texts(row: Row) -> dict[int, str]:
    return {place: cell.text for place, cell in row.items()}
