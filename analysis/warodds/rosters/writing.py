"""Writing a roster back with some cells changed."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, cast

from warodds.errors import FileError, InputError, OutputError, RosterError, RosterWarning, quoted, unknown_name
from warodds.files import write_whole
from warodds.questions.inputs import Plain
from warodds.rosters.headings import column_named
from warodds.rosters.lists.options import POINTS
from warodds.rosters.reading import Reading, roster_in
from warodds.rosters.roster import Document, Origin, Roster
from warodds.rosters.sheets.books import open_book
from warodds.rosters.sheets.cells import Book, Cell, CellKind, Edits, Sheet, Value, column_letter, number_text, tidy
from warodds.rosters.sheets.delimited import new_delimited
from warodds.rosters.sheets.notation import typed_number
from warodds.rosters.units import Text, Unit

SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
WORKBOOKS = (".xlsx", ".xlsm")

Changes = Mapping[str, Mapping[str, object]]
SheetEdits = Sequence[tuple[Sheet, Edits]]


def save_roster(roster: Roster[Any], path: Path, changes: Changes, *, overwrite: bool) -> Roster[Any]:
    """Nothing is written unless it reads back as exactly the roster that was meant."""
    origin = roster.origin
    check_target(path, origin, overwrite=overwrite)
    wanted, option_points = _read_changes(roster, changes)
    edits, option_edits = _edits(roster, wanted), _option_edits(origin, option_points)
    content, sheet, encoding = _content(origin, path, edits, option_edits)
    beside = _tables_beside(origin, path, option_edits)
    how = Reading(sheet, encoding, **{**origin.others, **beside})
    try:
        written = roster_in(content, path, [origin.header.kind], how)
    except (RosterError, FileError) as error:
        raise OutputError(f"{path} was not written, because it would not load again.\n{error}") from error
    meant = [_after(unit, wanted.get(unit, {})) for unit in roster]
    meant_points = [option_points.get(unit, unit.listing.option.points) for unit in roster.options]
    written_points = [unit.listing.option.points for unit in written.options]
    if [unit.columns() for unit in written] != meant or written_points != meant_points:
        raise OutputError(f"{path} was not written, because it would load as another roster. Write to an xlsx file.")
    for name, document in beside.items():
        write_whole(cast(Path, document.path), document.content)
        if name not in origin.others or origin.others[name].path != document.path:
            warnings.warn(f"wrote {document.path} too. Give it with --{name}.", RosterWarning, stacklevel=3)
    write_whole(path, content)
    _warn_of_formulas(origin, path, edits)
    return written


def places_beside(origin: Origin, path: Path) -> dict[str, Path]:
    """For each table that `path` will not hold, and that has no file of its own or may change, where it is written."""
    places = {}
    for name in dict.fromkeys(table.form.name for table in origin.tables):
        own = origin.others.get(name)
        if own is None and path.suffix.lower() not in WORKBOOKS:
            places[name] = path.with_stem(f"{path.stem}-{name}")
        elif own and name == "options":
            suffix = own.path.suffix if own.path and own.book.patched else ".csv"
            is_in_place = own.path and own.book.patched and origin.path and path.resolve() == origin.path.resolve()
            places[name] = cast(Path, own.path) if is_in_place else path.with_name(f"{path.stem}-{name}{suffix}")
    return places


def _tables_beside(origin: Origin, path: Path, option_edits: SheetEdits) -> dict[str, Document]:
    documents = {}
    for name, place in places_beside(origin, path).items():
        tables, own = [table for table in origin.tables if table.form.name == name], origin.others.get(name)
        if own and own.book.patched:
            content = _patched(own.content, own.book, option_edits)
        elif len(tables) > 1:
            raise OutputError(f"{place} cannot hold several sheets of {name}. Write to an xlsx file.")
        else:
            content = new_file([_with_edits(tables[0].sheet, option_edits)], place.suffix.lower())
        book = open_book(content, lambda text: bool(tables[0].form.column_named(text)), own and origin.encoding)  # noqa: B023
        documents[name] = Document(place, content, book)
    return documents


def _option_edits(origin: Origin, points: Mapping[Unit, float | None]) -> SheetEdits:
    edits: dict[int, tuple[Sheet, dict[tuple[int, int], Value]]] = {}
    for unit, value in points.items():
        line = origin.option_lines[unit]
        sheet, own = edits.setdefault(id(line.table.sheet), (line.table.sheet, {}))
        place = next((place for place, name in line.table.columns.items() if name == "points"), None)
        if place is None:
            place = max(max(row) for row in sheet.rows.values()) + 1
            own[line.table.number, place] = "points"
        _refuse_merged(sheet, line.number, place)
        own[line.number, place] = value
    return list(edits.values())


def _patched(content: bytes, book: Book, edits: SheetEdits) -> bytes:
    """With those of `edits` that are for its sheets. A book patches one sheet, so it is opened again for the next."""
    places = {id(sheet): place for place, sheet in enumerate(book.sheets)}
    for number, (sheet, own) in enumerate(each for each in edits if id(each[0]) in places):
        book = open_book(content, bool) if number else book
        assert book.patched
        content = book.patched(book.sheets[places[id(sheet)]], own)
    return content


def _with_edits(sheet: Sheet, edits: SheetEdits) -> Sheet:
    copy = deepcopy(sheet)
    for (number, place), value in (item for each, own in edits if each is sheet for item in own.items()):
        copy.rows[number].pop(place, None)
        copy.put(number, place, cell_of(value))
    return copy


def _warn_of_formulas(origin: Origin, path: Path, edits: Edits) -> None:
    """A stat that is worked out from a changed cell keeps its old value, and odds would rest on that."""
    places = [(number, place) for number in origin.rows for place in origin.header.columns]
    rows = origin.header.sheet.rows
    stale = [
        f"{column_letter(place)}{number}"
        for number, place in places
        if (number, place) not in edits and rows[number].get(place, Cell("")).formula
    ]
    if edits and stale:
        cells = ", ".join(stale[:5]) + (" and others" if len(stale) > 5 else "")
        remedy = "If they depend on what was changed, recalculate them in a spreadsheet."
        warnings.warn(f"{path}: the formulas in {cells} keep their old values. {remedy}", RosterWarning, stacklevel=4)


def check_target(path: Path, origin: Origin | None, *, overwrite: bool, remedy: str = "overwrite=True") -> None:
    """Refuse a place that a roster cannot, or should not, be written to."""
    suffix = path.suffix.lower()
    same_kind = origin and origin.path and origin.book.patched and suffix == origin.path.suffix.lower()
    if suffix == ".ods":
        raise OutputError(f"warodds cannot write ods files. Write to {path.with_suffix('.xlsx')} instead.")
    if not same_kind and suffix not in (*SEPARATORS, ".xlsx"):
        raise OutputError(f"{quoted(str(path))} is not allowed. Give a name that ends in .xlsx, .csv or .tsv.")
    for name, table in origin.others.items() if origin else ():
        if table.path and table.path.resolve() == path.resolve():
            raise OutputError(f"{path} holds the list's {name}, which would be lost. Choose another name.")
    for each in (path, *(places_beside(origin, path).values() if origin else ())):
        if each.exists() and not overwrite:
            raise OutputError(f"{each} exists already. Choose another name, or give {remedy}.")
        for read in [Document(*origin[:3]), *origin.others.values()] if origin else ():
            with suppress(OSError):
                if read.path and each.samefile(read.path) and each.read_bytes() != read.content:
                    lost = "and those changes would be lost"
                    raise OutputError(f"{each} has changed since it was read, {lost}. Read it again.")


def _read_changes(roster: Roster[Any], changes: Changes) -> tuple[dict[Unit, dict[str, Plain | None]], dict[Unit, Any]]:
    """Those to units, and to options' points. A cell that is right already is left out, and so stays as typed."""
    kind, wanted, option_points = roster.origin.header.kind, dict[Unit, dict[str, Plain | None]](), {}
    if not isinstance(changes, Mapping) or not all(isinstance(values, Mapping) for values in changes.values()):
        raise InputError("changes: give each unit's name with its new values, as in {'Trooper': {'points': 22}}.")
    for name, values in changes.items():
        unit = roster[name]
        for heading, raw in values.items():
            column = column_named(str(heading), kind)
            if column == "name" and any(each.base_unit is unit for each in roster.options):
                raise InputError(f"{unit} has options, which go by its name. Rename it in both tables.")
            if column is None:
                raise InputError(unknown_name("the column", heading, kind.column_order))
            if option := unit.listing.option:
                if column != "points":
                    raise InputError(f"{unit} is an option, of which only the points can be changed.")
                if (points := None if raw is None else POINTS.read(raw)) != option.points:
                    option_points[unit] = points
            elif (value := _plain(unit, column, raw)) != unit.columns()[column]:
                wanted.setdefault(unit, {})[column] = value
    return wanted, option_points


def _plain(unit: Unit, column: str, raw: object) -> Plain | None:
    declared = unit.column(column)
    try:
        value = declared.default if raw is None else declared.read(raw)
    except InputError as error:
        raise InputError(f"for {unit}, {error}") from error
    if isinstance(value, float):
        return float(number_text(value))
    return None if value is None else tidy(value) if isinstance(declared, Text) else declared.plain(value)


def _after(unit: Unit, changes: Mapping[str, Plain | None]) -> dict[str, Plain | None]:
    return unit.columns() | dict(changes)


def _edits(roster: Roster[Any], wanted: Mapping[Unit, Mapping[str, Plain | None]]) -> Edits:
    """A column that the file lacks is added after everything else in the sheet."""
    header, rows = roster.origin.header, dict(zip(roster.units, roster.origin.rows, strict=True))
    places = {name: place for place, name in header.columns.items()}
    last_used = max(max(row) for row in header.sheet.rows.values())
    edits: dict[tuple[int, int], Value] = {}
    for unit, values in wanted.items():
        for column, value in values.items():
            if column not in places:
                places[column] = last_used = last_used + 1
                edits[header.number, last_used] = column
            _refuse_merged(header.sheet, rows[unit], places[column])
            edits[rows[unit], places[column]] = ("yes" if value else "no") if isinstance(value, bool) else value
    return edits


def _refuse_merged(sheet: Sheet, number: int, place: int) -> None:
    if any(sheet.rows.get(row, {}).get(place, Cell("")).merged for row in (number, number + 1)):
        raise OutputError(f"the cell {column_letter(place)}{number} is merged with others. Unmerge it, and try again.")


def _content(origin: Origin, path: Path, edits: Edits, others: SheetEdits) -> tuple[bytes, str | None, str | None]:
    """The file, and the sheet and encoding with which to read it."""
    book, sheet, suffix = origin.book, origin.header.sheet, path.suffix.lower()
    is_workbook = suffix in WORKBOOKS
    same_suffix = origin.path is not None and suffix == origin.path.suffix.lower()
    if book.patched and (same_suffix or (is_workbook and book.format == "xlsx")):
        return _patched(origin.content, book, [(sheet, edits), *others]), sheet.name or None, origin.encoding
    if book.format in ("xlsx", "ods"):
        kept = "every sheet's values" if is_workbook else "this sheet's values"
        warnings.warn(f"{path} has {kept}, but no formulas or formatting.", RosterWarning, stacklevel=4)
    if is_workbook and (large := [each.name for each in book.sheets if each.problem]):
        raise OutputError(f"the sheet {quoted(large[0])} is too large to copy. Write to a csv file.")
    edited = _edited(origin, edits)
    sheets = (
        [edited if each is sheet else _with_edits(each, others) for each in book.sheets] if is_workbook else [edited]
    )
    return new_file(sheets, suffix), _name_in_a_workbook(sheet) if is_workbook else None, None


def _name_in_a_workbook(sheet: Sheet) -> str:
    from warodds.rosters.sheets.xlsx_new import allowed_name

    return allowed_name(sheet.name)


def _edited(origin: Origin, edits: Edits) -> Sheet:
    """A copy of the roster's sheet, in which numbers that were typed as plain text have become numbers."""
    sheet, kind = _with_edits(origin.header.sheet, [(origin.header.sheet, edits)]), origin.header.kind
    for row in (sheet.rows[number] for number in origin.rows):
        for place in origin.header.columns.keys() & row.keys():
            cell = row[place]
            if isinstance(kind.column(origin.header.columns[place]), Text):
                row[place] = Cell(cell.shown or cell.text)
            elif (plain := typed_number(cell.text, ())) is not None:
                row[place] = cell_of(plain)
    return sheet


def cell_of(value: Value) -> Cell:
    return Cell(value or "") if value is None or isinstance(value, str) else Cell(number_text(value), CellKind.NUMBER)


def new_file(sheets: Sequence[Sheet], suffix: str, *, headed: bool = False) -> bytes:
    if suffix in SEPARATORS:
        return new_delimited(sheets[0], SEPARATORS[suffix])
    from warodds.rosters.sheets.xlsx_new import new_xlsx

    return new_xlsx(sheets, headed=headed)
