"""A spreadsheet of any format, as the cells that are not blank."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from itertools import islice
from typing import NamedTuple

from warodds.errors import FileError
from warodds.sheets import limits

INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad\x1a]")
SPACES = re.compile(r"\s+")
TOP_ROWS = 100

Value = str | int | float | bool | None
Edits = Mapping[tuple[int, int], Value]
"""New contents for cells, by row number and column index."""


class CellKind(Enum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    ERROR = "error"
    UNSAVED_FORMULA = "formula with no saved value"


class Cell(NamedTuple):
    """`shown` is a number as its format displays it, where that is known: `007`. `merged` marks a copy from above.

    `text` is on one line. If it was typed on several, `lines` has them.
    """

    text: str
    kind: CellKind = CellKind.TEXT
    shown: str = ""
    formula: bool = False
    merged: bool = False
    lines: tuple[str, ...] = ()

    @property
    def typed(self) -> str:
        return "\n".join(self.lines) or self.text


Row = dict[int, Cell]
"""By column index, from 0."""


@dataclass
class Sheet:
    """Rows are keyed by the number that a spreadsheet shows. In a text file, `lengths` counts each row's fields."""

    name: str = ""
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    size: int = 0
    lengths: dict[int, int] = field(default_factory=dict)
    problem: str = ""
    hidden_rows: set[int] = field(default_factory=set)

    def hides(self, row: int) -> bool:
        return self.hidden or row in self.hidden_rows

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """A sheet that is too large keeps only its top. That matters only if the roster turns out to be on it."""
        try:
            yield
        except FileError as error:
            self.problem, self.rows = str(error), dict(islice(self.rows.items(), TOP_ROWS))
            self.size = limits.MOST_CELLS // 5  # so that a file can hold a few such sheets, but not hundreds

    def put(self, row: int, column: int, cell: Cell) -> None:
        if cell.text:
            self.rows.setdefault(row, {})[column] = cell
            self.size += 1
            limits.check_sheet(self.name, len(self.rows), self.size)

    def merge_down(self, first_row: int, last_row: int, column: int) -> None:
        """A cell merged over several rows, as a faction often is, applies to each of them that has anything else."""
        cell = self.rows.get(first_row, {}).get(column)
        if cell:
            for number in range(first_row + 1, min(last_row, first_row + limits.MOST_ROWS) + 1):
                if number in self.rows:
                    self.put(number, column, cell._replace(merged=True))


@dataclass(frozen=True)
class Book:
    """`patched(sheet, edits)` gives the file again with only those cells changed, where the format allows that.

    `decimal_mark` is what numbers typed as text are known to use, if anything.
    """

    format: str
    sheets: list[Sheet]
    patched: Callable[[Sheet, Edits], bytes] | None = None
    decimal_mark: str = ""
    notes: tuple[str, ...] = ()


def tidy(text: str) -> str:
    """One line with single, ordinary spaces, and accents in their composed form."""
    return SPACES.sub(" ", INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()


def text_cell(text: str) -> Cell:
    lines = tuple(filter(None, map(tidy, text.splitlines())))
    return Cell(" ".join(lines), lines=lines if len(lines) > 1 else ())


def number_text(number: float) -> str:
    """To the 15 digits that spreadsheets keep, so that 3.0000000000000004 is 3."""
    return f"{number:.15g}" if isinstance(number, float) else str(number)


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
