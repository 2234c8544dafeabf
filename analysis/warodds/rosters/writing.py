"""Writing a roster back with some cells changed, and writing a starter roster."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from warodds.errors import FileError, InputError, OutputError, RosterError, RosterWarning, quoted, unknown_name
from warodds.files import write_whole
from warodds.questions.inputs import Bounded, Choice, Input, Plain
from warodds.rosters.headings import column_named
from warodds.rosters.reading import roster_in
from warodds.rosters.roster import Origin, Roster
from warodds.rosters.sheets.cells import Cell, CellKind, Edits, Sheet, Value, column_letter, number_text, tidy
from warodds.rosters.sheets.delimited import new_delimited
from warodds.rosters.sheets.notation import typed_number
from warodds.rosters.units import Text, Unit

SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
WORKBOOKS = (".xlsx", ".xlsm")

Changes = Mapping[str, Mapping[str, object]]


def save_roster(roster: Roster[Any], path: Path, changes: Changes, *, overwrite: bool) -> Roster[Any]:
    """Nothing is written unless it reads back as exactly the roster that was meant."""
    check_target(path, roster.origin, overwrite=overwrite)
    wanted = _read_changes(roster, changes)
    edits = _edits(roster, wanted)
    content, sheet, encoding = _content(roster.origin, path, edits)
    try:
        written = roster_in(content, path, [roster.origin.header.kind], sheet, encoding)
    except (RosterError, FileError) as error:
        raise OutputError(f"{path} was not written, because it would not load again.\n{error}") from error
    if [unit.columns() for unit in written] != [_after(unit, wanted.get(unit, {})) for unit in roster]:
        raise OutputError(f"{path} was not written, because it would load as another roster. Write to an xlsx file.")
    write_whole(path, content)
    _warn_of_formulas(roster.origin, path, edits)
    return written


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
    if path.exists() and not overwrite:
        raise OutputError(f"{path} exists already. Choose another name, or give {remedy}.")
    with suppress(OSError):
        if origin and origin.path and path.samefile(origin.path) and path.read_bytes() != origin.content:
            raise OutputError(f"{path} has changed since it was read, and those changes would be lost. Read it again.")


def _read_changes(roster: Roster[Any], changes: Changes) -> dict[Unit, dict[str, Plain | None]]:
    """Only the values that differ, so that a cell which is right already stays as it was typed."""
    kind, wanted = roster.origin.header.kind, dict[Unit, dict[str, Plain | None]]()
    if not isinstance(changes, Mapping) or not all(isinstance(values, Mapping) for values in changes.values()):
        raise InputError("changes: give each unit's name with its new values, as in {'Trooper': {'points': 22}}.")
    for name, values in changes.items():
        unit = roster[name]
        for heading, raw in values.items():
            column = column_named(str(heading), kind)
            if column is None:
                raise InputError(unknown_name("the column", heading, kind.column_order))
            value = _plain(unit, column, raw)
            if value != unit.columns()[column]:
                wanted.setdefault(unit, {})[column] = value
    return wanted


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


def _content(origin: Origin, path: Path, edits: Edits) -> tuple[bytes, str | None, str | None]:
    """The file, and the sheet and encoding with which to read it."""
    book, sheet, suffix = origin.book, origin.header.sheet, path.suffix.lower()
    is_workbook = suffix in WORKBOOKS
    same_suffix = origin.path is not None and suffix == origin.path.suffix.lower()
    if book.patched and (same_suffix or (is_workbook and book.format == "xlsx")):
        return book.patched(sheet, edits), sheet.name or None, origin.encoding
    if book.format in ("xlsx", "ods"):
        kept = "every sheet's values" if is_workbook else "this sheet's values"
        warnings.warn(f"{path} has {kept}, but no formulas or formatting.", RosterWarning, stacklevel=4)
    if is_workbook and (large := [each.name for each in book.sheets if each.problem]):
        raise OutputError(f"the sheet {quoted(large[0])} is too large to copy. Write to a csv file.")
    edited = _edited(origin, edits)
    sheets = [edited if each is sheet else each for each in book.sheets] if is_workbook else [edited]
    return _new_file(sheets, suffix), _name_in_a_workbook(sheet) if is_workbook else None, None


def _name_in_a_workbook(sheet: Sheet) -> str:
    from warodds.rosters.sheets.xlsx_new import allowed_name

    return allowed_name(sheet.name)


def _edited(origin: Origin, edits: Edits) -> Sheet:
    """A copy of the roster's sheet, in which numbers that were typed as plain text have become numbers."""
    sheet, kind = deepcopy(origin.header.sheet), origin.header.kind
    for row in (sheet.rows[number] for number in origin.rows):
        for place in origin.header.columns.keys() & row.keys():
            cell = row[place]
            if isinstance(kind.column(origin.header.columns[place]), Text):
                row[place] = Cell(cell.shown or cell.text)
            elif (plain := typed_number(cell.text, ())) is not None:
                row[place] = _cell(plain)
    for (number, place), value in edits.items():
        sheet.rows[number].pop(place, None)
        sheet.put(number, place, _cell(value))
    return sheet


def _cell(value: Value) -> Cell:
    return Cell(value or "") if value is None or isinstance(value, str) else Cell(number_text(value), CellKind.NUMBER)


def _new_file(sheets: Sequence[Sheet], suffix: str, *, headed: bool = False) -> bytes:
    if suffix in SEPARATORS:
        return new_delimited(sheets[0], SEPARATORS[suffix])
    from warodds.rosters.sheets.xlsx_new import new_xlsx

    return new_xlsx(sheets, headed=headed)


def write_starter(kind: type[Unit], path: Path, *, overwrite: bool) -> None:
    """A workbook explains the columns on a second sheet, and a text file in rows above its table."""
    check_target(path, None, overwrite=overwrite, remedy="--force")
    units: list[Sequence[Value]] = [
        list(kind.column_order),
        *([row.get(name) for name in kind.column_order] for row in kind.starter_rows or _examples(kind)),
    ]
    guide = [[name, kind.column(name).meaning, _what_to_type(kind, name)] for name in kind.column_order]
    if path.suffix.lower() == ".xlsx":
        sheets = [_sheet("Units", units), _sheet("Columns", [["Column", "Meaning", "What to type"], *guide])]
    else:
        lines = [[f"# {name}: {meaning}. {allowed}."] for name, meaning, allowed in guide]
        sheets = [_sheet("", [*lines, [], *units])]
    write_whole(path, _new_file(sheets, path.suffix.lower(), headed=True))


def _examples(kind: type[Unit]) -> list[dict[str, Plain]]:
    """Two units, a quarter and half of the way up each number's range."""

    def value(column: Input[Any], share: float) -> Plain:
        if column.default is not None:
            plain = column.plain(column.default)
            return ("yes" if plain else "no") if isinstance(plain, bool) else plain
        if isinstance(column, Bounded):
            return column.lowest + round(min(column.highest - column.lowest, 24) * share)
        return next(iter(column.members)) if isinstance(column, Choice) else "1" if column.required else ""

    return [
        {each.name: value(each, number / 4) for each in kind.declared.values()}
        | {"name": f"Example {number}", "faction": "Examples", "points": 10 * number}
        for number in (1, 2)
    ]


def _what_to_type(kind: type[Unit], name: str) -> str:
    column = kind.column(name)
    return f"{'Required' if column.required else 'Optional'}: {column.allowed}"


def _sheet(name: str, rows: Sequence[Sequence[Value]]) -> Sheet:
    sheet = Sheet(name)
    for number, values in enumerate(rows, start=1):
        for place, value in enumerate(values):
            sheet.put(number, place, _cell(value))
    return sheet
