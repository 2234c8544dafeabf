"""The files that a roster was read from, and where in them each unit stands."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from warodds.rosters.headings import Header
from warodds.rosters.lists.tables import Line, Table
from warodds.rosters.units import Unit
from warodds.sheets.cells import Book

UNITS = "units"


class Document(NamedTuple):
    """A file as it was read. `path` is None for a DataFrame."""

    path: Path | None
    content: bytes
    book: Book


class Origin(NamedTuple):
    """All that writing a roster back needs. `rows` has each unit's row, and `option_lines` each option's.

    An army list's other `tables` are sheets of the same book, or else are in `others`, by their names.
    """

    path: Path | None
    content: bytes
    book: Book
    encoding: str | None
    header: Header
    rows: tuple[int, ...]
    tables: Sequence[Table]
    others: Mapping[str, Document]
    option_lines: Mapping[Unit, Line]

    @property
    def documents(self) -> dict[str, Document]:
        """By the name of the table that each was given for."""
        return {UNITS: Document(self.path, self.content, self.book), **self.others}
