"""From a file, a DataFrame or a bundled name to a roster."""

import sys
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from warodds.bundled import data_folder
from warodds.errors import FileError, InputError, Problem, RosterError, RosterWarning, closest, listed
from warodds.rosters.headings import OWN_GAME, column_named, find_header
from warodds.rosters.roster import Origin, Roster
from warodds.rosters.sheets import limits
from warodds.rosters.sheets.books import open_book, read_content
from warodds.rosters.sheets.cells import Book
from warodds.rosters.table import TableReader
from warodds.rosters.units import Unit

GameUnit = TypeVar("GameUnit", bound=Unit)

FRAME = "the DataFrame"

_bundled: dict[str, Roster[Any]] = {}


def find_roster(
    source: object, kinds: Sequence[type[Unit]], sheet: str | None = None, encoding: str | None = None
) -> Roster[Any]:
    """A DataFrame, a file or, where there is no such file, the bundled roster of that name. Its notes are warnings."""
    bundled = {kind.bundled_roster: kind for kind in kinds if kind.bundled_roster}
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


def roster_for(kind: type[GameUnit], source: object, sheet: str | None, encoding: str | None) -> Roster[GameUnit]:
    """One for this game. Where it is a bundled one, a roster for another is named as that."""
    others = [each for each in Unit.__subclasses__() if each.bundled_roster and kind.bundled_roster]
    roster = source if isinstance(source, Roster) else find_roster(source, [kind, *others], sheet, encoding)
    if not issubclass(roster.origin.header.kind, kind):
        stale = f"{roster} was read for another Unit class of {kind.game}. Read it again."
        raise InputError(
            stale if roster.game == kind.game else f"{roster} is a roster for {roster.game}, not {kind.game}."
        )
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
    from warodds.rosters.sheets.frames import read_frame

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
    if table.problems and header.is_foreign and (header.missing or len(table.problems) >= len(table.units)):
        needs = f", which needs {listed(header.missing, 'and')}" if header.missing else ""
        raise FileError(f"its columns fit no known game. The nearest is {header.kind.game}{needs}. {OWN_GAME}")
    if table.problems:
        raise RosterError(table.problems)
    chosen = [f"read the sheet {header.sheet.name!r}."] if len(book.sheets) > 1 and sheet is None else []
    origin = Origin(path, content, encoding, book, header, tuple(table.units))
    return Roster(header.kind.game, tuple(table.units.values()), (*book.notes, *chosen, *table.notes), origin)
