"""From a file, a DataFrame or a bundled name to a roster."""

import sys
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from warodds.bundled import data_folder
from warodds.errors import FileError, Problem, RosterError, RosterWarning, closest
from warodds.games.rosters.headings import column_named, find_header
from warodds.games.rosters.roster import Origin, Roster
from warodds.games.rosters.table import TableReader
from warodds.games.rosters.units import Unit
from warodds.sheets import limits
from warodds.sheets.books import open_book, read_content
from warodds.sheets.cells import Book

GameUnit = TypeVar("GameUnit", bound=Unit)

FRAME = "the DataFrame"

_bundled: dict[str, Roster[Any]] = {}


def find_roster(
    source: object, kinds: Sequence[type[Unit]], sheet: str | None = None, encoding: str | None = None
) -> Roster[Any]:
    """A DataFrame, a file or, where there is no such file, the bundled roster of that name. Its notes are warnings."""
    bundled = {kind.bundled_roster: kind for kind in kinds}
    if isinstance(source, str) and source in bundled and not Path(source).is_file():
        return bundled_roster(bundled[source])
    name = str(source) if isinstance(source, str | PathLike) else FRAME
    try:
        roster = _read(source, kinds, sheet, encoding)
    except FileError as error:
        guess = closest(name, bundled) if isinstance(error.__cause__, FileNotFoundError) and "." not in name else None
        raise RosterError([Problem(name, f"{error} Did you mean {guess!r}?" if guess else str(error))]) from error
    for note in roster.notes:
        warnings.warn(f"{roster}: {note}", RosterWarning, stacklevel=3)
    return roster


def bundled_roster(kind: type[GameUnit]) -> Roster[GameUnit]:
    if kind.game not in _bundled:
        _bundled[kind.game] = _read(data_folder() / "rosters" / f"{kind.bundled_roster}.csv", [kind], None, None)
        for unit in _bundled[kind.game]:
            unit.provenance = kind.bundled_provenance
    return _bundled[kind.game]


def _read(source: object, kinds: Sequence[type[Unit]], sheet: str | None, encoding: str | None) -> Roster[Any]:
    if isinstance(source, str | PathLike):
        return roster_in(read_content(Path(source), limits.LARGEST_FILE), Path(source), kinds, sheet, encoding)
    if "pandas" not in sys.modules or not isinstance(source, sys.modules["pandas"].DataFrame):
        given = type(source).__name__
        raise RosterError([Problem("roster", f"Give a file, a bundled roster's name or a DataFrame, not {given}.")])
    from warodds.sheets.frames import read_frame

    return _roster(read_frame(source), None, b"", kinds, sheet, encoding)


def roster_in(
    content: bytes, path: Path, kinds: Sequence[type[Unit]], sheet: str | None, encoding: str | None
) -> Roster[Any]:
    book = open_book(content, lambda text: any(column_named(text, kind) for kind in kinds), encoding)
    return _roster(book, path, content, kinds, sheet, encoding)


def _roster(
    book: Book, path: Path | None, content: bytes, kinds: Sequence[type[Unit]], sheet: str | None, encoding: str | None
) -> Roster[Any]:
    header = find_header(book, kinds, sheet)
    table = TableReader(str(path or FRAME), book, header, kinds)
    if table.problems:
        raise RosterError(table.problems)
    chosen = [f"read the sheet {header.sheet.name!r}."] if len(book.sheets) > 1 and sheet is None else []
    origin = Origin(path, content, encoding, book, header, tuple(table.units))
    return Roster(header.kind.game, tuple(table.units.values()), (*book.notes, *chosen, *table.notes), origin)
