"""From a file, a DataFrame or a bundled name to a roster."""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from warodds.bundled import data_folder
from warodds.errors import FileError, InputError, Problem, RosterError, RosterWarning, closest, listed
from warodds.rosters.headings import Header, column_named, find_header, first_header, what_is_needed
from warodds.rosters.hidden import hidden_in
from warodds.rosters.lists.armoury import armoury_of
from warodds.rosters.lists.other_lists import is_of_options, lists_units
from warodds.rosters.lists.reading import forms_of, list_columns, read_list
from warodds.rosters.lists.tables import VOCABULARY, Remark, Table, nearest_heading, tables_in
from warodds.rosters.origin import Document, Origin
from warodds.rosters.other_columns import unplayed_numbers
from warodds.rosters.roster import Roster
from warodds.rosters.table import TableReader, read_table
from warodds.rosters.units import Unit
from warodds.sheets import limits
from warodds.sheets.books import open_book, read_content
from warodds.sheets.cells import Book, Cell, CellKind
from warodds.sheets.delimited import read_delimited
from warodds.sheets.encodings import Text

GameUnit = TypeVar("GameUnit", bound=Unit)

FRAME = "the DataFrame"
BUNDLED_SHEETS = {"Units": "units", "Weapons": "weapons", "Special rules": "special-rules", "Options": "options"}

_bundled: dict[str, Roster[Any]] = {}


class ReadOptions(NamedTuple):
    """How to read a roster. The last three are the files or DataFrames of an army list's other tables."""

    sheet: str | None = None
    encoding: str | None = None
    weapons: object = None
    special: object = None
    options: object = None

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> "ReadOptions":
        return cls(*map(given.get, cls._fields))

    @property
    def tables(self) -> dict[str, object]:
        return {name: each for name, each in zip(self._fields[2:], self[2:], strict=True) if each is not None}


AS_IT_IS = ReadOptions()


class Lent(Document):
    """Another roster's table, which serves a roster that has no such sheet of its own."""


def tables_lent_by(roster: Roster[Any]) -> dict[str, Lent]:
    """Its weapons and special rules. Its options are for its own units."""
    lent = {}
    for name in ("weapons", "special"):
        if tables := [each for each in roster.origin.tables if each.form.name == name]:
            path = roster.origin.others.get(name, roster.origin).path
            lent[name] = Lent(path, b"", replace(tables[0].book, sheets=[each.sheet for each in tables]))
    return lent


def find_roster(source: object, kinds: Sequence[type[Unit]], how: ReadOptions = AS_IT_IS) -> Roster[Any]:
    """A DataFrame, a file or, where there is no such file, the bundled roster of that name. Its notes are warnings."""
    if (kind := bundled_kind(source, kinds)) and not how.tables:
        return bundled_roster(kind, str(source))
    roster = roster_of(open_document(source, kinds, how.encoding), kinds, how, source)
    for note in (*(f"{roster}: {note}" for note in roster.notes), *map(str, roster.problems)):
        warnings.warn(note, RosterWarning, stacklevel=3)
    return roster


def bundled_kind(source: object, kinds: Sequence[type[Unit]]) -> type[Unit] | None:
    """That of the bundled roster of that name, unless a file has it."""
    return _bundled_names(kinds).get(source) if isinstance(source, str) and not Path(source).is_file() else None


def _bundled_names(kinds: Sequence[type[Unit]]) -> dict[str, type[Unit]]:
    return {name: kind for kind in kinds for name in (kind.bundled_roster, kind.bundled_list) if name}


def open_document(source: object, kinds: Sequence[type[Unit]], encoding: str | None) -> Document:
    """The one that holds the units."""
    if bundled_kind(source, kinds):
        return _bundled_document(str(source))
    with _blaming(source, _bundled_names(kinds)):
        return _opened(source, _is_heading(kinds), encoding)


def reopened(document: Document, content: bytes, kinds: Sequence[type[Unit]], encoding: str | None) -> Document:
    """The same file as it once was."""
    if content == document.content:
        return document
    forms = [form for kind in kinds for form in forms_of(kind).values()]

    def is_heading(text: str) -> bool:
        return _is_heading(kinds)(text) or any(form.column_named(text) for form in forms)

    return Document(document.path, content, open_book(content, is_heading, encoding))


def roster_of(document: Document, kinds: Sequence[type[Unit]], how: ReadOptions, source: object = None) -> Roster[Any]:
    """It warns of nothing. A fault of the file as a whole is put down to `source`, or else to its path."""
    with _blaming(document.path if source is None else source):
        return _roster(document, kinds, how)


def layout_of(document: Document, kinds: Sequence[type[Unit]], how: ReadOptions) -> Origin:
    """Where a roster's tables are, which is known even if their cells are bad. It has no `option_lines`."""
    with _blaming(document.path):
        book = document.book
        table = read_table(str(document.path), book, find_header(book, kinds, how.sheet, is_of_options), kinds)
        if table.header.missing:
            _refuse(str(document.path), book, table, kinds)
        others, tables = _other_tables(document, table.header, how)
    return Origin(*document, how.encoding, table.header, tuple(table.units), tables, others, {})


def roster_for(kind: type[GameUnit], source: object, how: ReadOptions = AS_IT_IS) -> Roster[GameUnit]:
    """One for this game. Where it is a bundled one, a roster for another is named as that."""
    others = [each for each in Unit.__subclasses__() if each.bundled_roster and kind.bundled_roster]
    if isinstance(source, Roster) and how.tables:
        raise InputError(f"{listed(how.tables, 'and')}: {source} has been read already. Give them to read_roster.")
    roster = source if isinstance(source, Roster) else find_roster(source, [kind, *others], how)
    if not issubclass(roster.origin.header.kind, kind):
        stale = f"{roster} was read for another Unit class of {kind.game}. Read it again."
        raise InputError(
            stale if roster.game == kind.game else f"{roster} is a roster for {roster.game}, not {kind.game}."
        )
    return roster


def bundled_roster(kind: type[GameUnit], name: str = "") -> Roster[GameUnit]:
    name = name or kind.bundled_roster
    if name not in _bundled:
        roster = _bundled[name] = _roster(_bundled_document(name), [kind], AS_IT_IS)
        for unit in (*roster.units, *roster.options):
            unit.provenance = kind.bundled_provenance
    return _bundled[name]


def roster_in(content: bytes, path: Path, kinds: Sequence[type[Unit]], how: ReadOptions) -> Roster[Any]:
    return _roster(Document(path, content, open_book(content, _is_heading(kinds), how.encoding)), kinds, how)


def _reread(kind: type[Unit], content: bytes, path: Path, how: Mapping[str, Any]) -> Roster[Any]:
    return roster_in(content, path, [kind], ReadOptions.among(how))


def _is_heading(kinds: Sequence[type[Unit]]) -> Callable[[str], bool]:
    return lambda text: any(column_named(text, kind) for kind in kinds)


@contextmanager
def _blaming(source: object, bundled: Mapping[str, object] = {}) -> Iterator[None]:
    name = str(source) if isinstance(source, str | PathLike) else FRAME
    try:
        yield
    except FileError as error:
        guess = closest(name, bundled) if isinstance(error.__cause__, FileNotFoundError) and "." not in name else None
        raise RosterError([Problem(name, f"{error} Did you mean {guess!r}?" if guess else str(error))]) from error


def _opened(source: object, is_heading: Callable[[str], bool], encoding: str | None) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str | PathLike):
        content = read_content(Path(source), limits.LARGEST_FILE)
        return Document(Path(source), content, open_book(content, is_heading, encoding))
    if "pandas" not in sys.modules or not isinstance(source, sys.modules["pandas"].DataFrame):
        given = type(source).__name__
        raise RosterError([Problem("roster", f"Give a file, a bundled roster's name or a DataFrame, not {given}.")])
    from warodds.sheets.frames import read_frame

    return Document(None, b"", read_frame(source))


def _bundled_document(name: str) -> Document:
    """An army list is a folder of tables, which is read as the sheets of one workbook."""
    path = data_folder() / "rosters" / name
    if not path.is_dir():
        content = (path := path.with_suffix(".csv")).read_bytes()
        return Document(path, content, _bundled_book(content))
    books = {title: _bundled_book((path / f"{stem}.csv").read_bytes()) for title, stem in BUNDLED_SHEETS.items()}
    sheets = [replace(book.sheets[0], name=title) for title, book in books.items()]
    for row in (row for sheet in sheets for row in sheet.rows.values()):
        row.update({place: Cell(cell.text, CellKind.NUMBER) for place, cell in row.items() if cell.text.isdigit()})
    return Document(path, b"", Book("bundled", sheets))


def _bundled_book(content: bytes) -> Book:
    return read_delimited(Text(content.decode(), "utf-8"), str.isidentifier)


def _roster(document: Document, kinds: Sequence[type[Unit]], how: ReadOptions) -> Roster[Any]:
    book, source = document.book, str(document.path or FRAME)
    table = read_table(source, book, find_header(book, kinds, how.sheet, is_of_options), kinds)
    if table.problems:
        _refuse(source, book, table, kinds)
    header = table.header
    others, tables = _other_tables(document, header, how)
    if armoury_of(header.kind).is_needed:
        _check_armed(source, book, header, tables)
    units, options, found = read_list(source, book, header, table.units, tables)
    origin = Origin(*document, how.encoding, header, tuple(table.units), tables, others, options)
    hidden = hidden_in(origin, units)
    notes = (
        *book.notes,
        *(f"{own.path.name}: {note}" for own in others.values() if own.path for note in own.book.notes),
        *_sheets_read(book, header, tables, how),
        *table.notes(list_columns(header)),
        *(_as_note(each, source) for each in found if isinstance(each, Remark)),
        *hidden.notes(),
    )
    problems = (*table.slips, *(each for each in found if not isinstance(each, Remark)))
    unplayed = tuple(unplayed_numbers(header, origin.rows))
    reread = partial(_reread, header.kind)
    return Roster(header.kind.game, tuple(units), notes, origin, reread, tuple(options), problems, unplayed, *hidden)


def _as_note(remark: Problem, source: str) -> str:
    """The roster's own name is put before every note."""
    return f"{remark._replace(file='' if remark.file == source else Path(remark.file).name)}.".removeprefix(
        ", "
    ).removeprefix(": ")


def _refuse(source: str, book: Book, table: TableReader, kinds: Sequence[type[Unit]]) -> NoReturn:
    """A table that only brushes against a bundled game is most likely for another. Its cells are then not at fault."""
    header, hints = table.header, list(book.notes)
    if header.kind.bundled_roster and header.is_foreign:
        if header.missing:
            nearest = f"The nearest is {header.kind.game}, which needs {listed(header.missing, 'and')}."
            raise FileError(" ".join([f"its columns fit no known game. {nearest}", what_is_needed(kinds), *hints]))
        hints.append(f"it was read as a roster for {header.kind.game}. {what_is_needed(kinds)}")
    raise RosterError([*table.problems, *(Problem(source, hint) for hint in hints)])


def _other_tables(document: Document, header: Header, how: ReadOptions) -> tuple[dict[str, Document], list[Table]]:
    """The files that were given, and every table. A file takes the place of the workbook's own sheet."""
    forms, others, tables = forms_of(header.kind), {}, []
    if unknown := sorted(how.tables.keys() - forms.keys()):
        raise InputError(f"{listed(unknown, 'and')}: {header.kind.game} has no such table.")
    for name, form in forms.items():
        given = how.tables.get(name)
        if given is None or isinstance(given, Lent) or _is_same_file(given, document):
            found = tables_in(document.book, str(document.path), form, header.sheet)
            tables += (found := [each for each in found if not _is_another_list(each, header.kind)])
            if found or not isinstance(given, Lent):
                continue
        with _blaming(how.tables[name]):
            own = others[name] = _opened(how.tables[name], lambda text: bool(form.column_named(text)), how.encoding)  # noqa: B023
            if not (found := tables_in(own.book, str(own.path or FRAME), form)):
                such_as = f"no row names the columns of {name}, such as {listed(form.required, 'and')}."
                raise FileError(f"{such_as} {nearest_heading(own.book, form)}".strip())
        tables += found
    return others, tables


def _check_armed(source: str, book: Book, header: Header, tables: Sequence[Table]) -> None:
    """Without its weapons, every unit would fight unarmed."""
    problems, form = [], forms_of(header.kind)["weapons"]
    if "weapons" not in list_columns(header).values():
        remedy = "This column is missing. Add it: the names of each unit's weapons. Several may have this heading."
        problems.append(Problem(source, remedy, header.sheet.name, header.number, column="weapons"))
    if not any(each.form is form for each in tables):
        remedy = (
            f"{header.kind.game} needs a table of weapons, with the columns {listed(form.required, 'and')}. "
            "Give its file with --weapons, or weapons= in Python, or make it a sheet of the roster's workbook. "
        )
        problems.append(Problem(source, (remedy + nearest_heading(book, form, header.sheet)).strip()))
    if problems:
        raise RosterError(problems)


def _is_another_list(table: Table, kind: type[Unit]) -> bool:
    """One with a column of upgrades has all the headings that a table of options needs, and it may those of weapons."""
    if table.form.name == "options":
        return bool((other := first_header(table.sheet, [kind])) and lists_units(other))
    other = first_header(table.sheet, [kind]) if armoury_of(kind).is_needed else None
    return bool(other and not other.missing and "weapons" in list_columns(other).values())


def _is_same_file(source: object, document: Document) -> bool:
    path = source.path if isinstance(source, Document) else Path(source) if isinstance(source, str | PathLike) else None
    return bool(path and document.path and len(document.book.sheets) > 1 and path.resolve() == document.path.resolve())


def _sheets_read(book: Book, header: Header, tables: Sequence[Table], how: ReadOptions) -> list[str]:
    """Said only where some sheet is left unread."""
    sheets = [header.sheet, *(each.sheet for each in tables if each.book is book)]
    read = dict.fromkeys(repr(sheet.name) for sheet in sheets)
    unread = [sheet for sheet in book.sheets if repr(sheet.name) not in read and sheet.name != VOCABULARY]
    return [f"read the sheet{'s' * (len(read) > 1)} {listed(read, 'and')}."] if unread and how.sheet is None else []
