"""Where a cell is in a file."""

from collections.abc import Iterable
from typing import NamedTuple

from warodds.errors import some_of
from warodds.sheets.cells import column_letter


class Address(NamedTuple):
    """Rows count from 1 and columns from 0, as in a `Sheet`."""

    sheet: str
    row: int
    column: int

    @property
    def name(self) -> str:
        return f"{column_letter(self.column)}{self.row}"


def in_brief(cells: Iterable[Address]) -> str:
    """Each run down a column as a spreadsheet writes it: `Units!C2:C7`."""
    every, runs = set(cells), []
    for sheet, first, column in sorted(every, key=lambda cell: (cell.sheet, cell.column, cell.row)):
        if (sheet, first - 1, column) not in every:
            last, letter = first, column_letter(column)
            while (sheet, last + 1, column) in every:
                last += 1
            runs.append(f"{sheet}!" * bool(sheet) + f"{letter}{first}" + f":{letter}{last}" * (last > first))
    return some_of(runs)
