"""The files that a roster with changed cells is written to, and the places where they may not go."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from warodds.errors import FileError, OutputError, RosterError, quoted
from warodds.files import check_file, is_same_file, write_together
from warodds.rosters.edits import Revision, Total, cell_of, cells_read
from warodds.rosters.origin import UNITS, Document, Origin
from warodds.rosters.units import Text
from warodds.sheets.addresses import in_brief
from warodds.sheets.books import open_book
from warodds.sheets.cells import Cell, CellKind, Sheet
from warodds.sheets.delimited import new_delimited
from warodds.sheets.notation import typed_number

SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
WORKBOOKS = (".xlsx", ".xlsm")
WITH_POINTS = ("options",)

Written = TypeVar("Written")


class Files:
    """The `content` of a roster's file and the tables `beside` it, before any is written.

    Of the tables that have files of their own, only those that are `rewritten` may have changed.
    """

    def __init__(
        self,
        origin: Origin,
        path: Path,
        revisions: Mapping[str, Revision],
        totals: Sequence[Total],
        rewritten: Collection[str] = WITH_POINTS,
    ) -> None:
        self._origin, self._path, self._by_table = origin, path, revisions
        self._own, self._is_patched = revisions[UNITS], _is_patched(origin, path)
        self._typed_totals = self._with_totals(totals)
        self._places = places_beside(origin, path, rewritten)
        self._revisions = {revisions[name]: place for name, place in self._places.items() if name in revisions}
        self._revisions[self._own] = path
        for revision, place in self._revisions.items():
            revision.follow_formulas(cells_read(origin, revision.document))
            if revision.replaced and is_same_file(place, revision.document.path):
                raise OutputError(
                    f"{place} would lose its formulas in {in_brief(revision.replaced)}. "
                    "Write to another file, in which they become plain values."
                )
        self.content = self._own.patched() if self._is_patched else self._as_values()
        self.beside = {name: self._table(name, place) for name, place in self._places.items()}

    def write(
        self, reread: Callable[[bytes, Path, Mapping[str, Any]], Written], is_as_meant: Callable[[Written], bool]
    ) -> Written:
        """All or none, and none unless they read back as the roster that was meant."""
        path = self._path
        try:
            written = reread(self.content, path, self._reading)
        except (RosterError, FileError) as error:
            raise OutputError(f"{path} was not written, because it would not load again.\n{error}") from error
        if not is_as_meant(written):
            raise OutputError(
                f"{path} was not written, because it would load as another roster. Write to an xlsx file."
            )
        contents = {cast(Path, each.path): each.content for each in self.beside.values()} | {path: self.content}
        write_together(contents, even_inputs=True)
        return written

    @property
    def _reading(self) -> dict[str, Any]:
        """How to read them again. A workbook of options may hold other tables too."""
        origin, sheet = self._origin, self._origin.header.sheet.name
        tables = {
            name: next((new for new in self.beside.values() if is_same_file(new.path, old.path)), old)
            for name, old in origin.others.items()
        }
        if self._is_patched:
            return {"sheet": sheet or None, "encoding": origin.encoding, **tables, **self.beside}
        from warodds.sheets.xlsx_new import allowed_name

        return {"sheet": allowed_name(sheet) if self._is_workbook else None, **tables, **self.beside}

    def notes(self) -> Iterator[str]:
        origin, path = self._origin, self._path
        for name, place in self._places.items():
            if name not in origin.others or origin.others[name].path != place:
                yield f"wrote {place} too. Give it with --{name}."
        if not self._is_patched and origin.book.format in ("xlsx", "ods"):
            kept = "every sheet's values" if self._is_workbook else "this sheet's values"
            yield f"{path} has {kept}, but no formulas or formatting."
        for revision, place in self._revisions.items():
            has_formulas = self._is_patched if revision is self._own else bool(revision.document.book.patched)
            if has_formulas and revision.replaced:
                yield f"{place} has plain values in place of the formulas in {in_brief(revision.replaced)}."
            if revision.emptied:
                fate = "A spreadsheet works them out on opening it." if has_formulas else "They are left out."
                yield f"{place}: the changes may outdate the saved values in {in_brief(revision.emptied)}. {fate}"
        for total in self._typed_totals:
            yield f"{path}: the total in {in_brief([total.address])} stays as typed. The sum is now {total.points:g}."

    @property
    def _is_workbook(self) -> bool:
        return self._path.suffix.lower() in WORKBOOKS

    def _with_totals(self, totals: Sequence[Total]) -> list[Total]:
        """Bring them up to date. A patched file keeps its formulas, and the labelled totals, which are returned."""
        as_typed = []
        for total in totals:
            if self._is_patched and self._own.cell_at(total.address).formula:
                continue
            if self._is_patched and total.labelled:
                as_typed.append(total)
            else:
                self._own.values[total.address] = total.points
        return as_typed

    def _as_values(self) -> bytes:
        origin = self._origin
        if self._is_workbook and (large := [each.name for each in origin.book.sheets if each.problem]):
            raise OutputError(f"the sheet {quoted(large[0])} is too large to copy. Write to a csv file.")
        sheets = [
            _with_numbers(self._own.values_of(each), origin)
            if each is origin.header.sheet
            else self._own.values_of(each)
            for each in (origin.book.sheets if self._is_workbook else [origin.header.sheet])
        ]
        return new_file(sheets, self._path.suffix.lower())

    def _table(self, name: str, place: Path) -> Document:
        origin = self._origin
        (table, *more), own = (each for each in origin.tables if each.form.name == name), origin.others.get(name)
        revision = self._by_table.get(name, self._own)
        if own and own.book.patched:
            content = revision.patched()
        elif more:
            raise OutputError(f"{place} cannot hold several sheets of {name}. Write to an xlsx file.")
        else:
            content = new_file([revision.values_of(table.sheet)], place.suffix.lower())
        book = open_book(content, lambda text: bool(table.form.column_named(text)), own and origin.encoding)
        return Document(place, content, book)


def places_beside(origin: Origin, path: Path, rewritten: Collection[str] = WITH_POINTS) -> dict[str, Path]:
    """For each table that `path` will not hold, and that has no file of its own or is rewritten, where it goes."""
    places = {}
    for name in dict.fromkeys(table.form.name for table in origin.tables):
        own = origin.others.get(name)
        if own is None and path.suffix.lower() not in WORKBOOKS and not _is_patched(origin, path):
            places[name] = path.with_stem(f"{path.stem}-{name}")
        elif own and name in rewritten:
            kept = own.path if own.book.patched else None
            beside = path.with_name(f"{path.stem}-{name}{kept.suffix if kept else '.csv'}")
            places[name] = kept if kept and is_same_file(path, origin.path) else beside
    return places


def _is_patched(origin: Origin, path: Path) -> bool:
    """Whether `path` gets the old file with some cells changed, and not a new one with its values."""
    suffix = path.suffix.lower()
    is_same_kind = origin.path is not None and suffix == origin.path.suffix.lower()
    return bool(origin.book.patched) and (is_same_kind or (suffix in WORKBOOKS and origin.book.format == "xlsx"))


def check_places(
    path: Path, origin: Origin | None, rewritten: Collection[str] = WITH_POINTS, *, overwrite: bool, remedy: str
) -> None:
    suffix = path.suffix.lower()
    same_kind = origin and origin.path and origin.book.patched and suffix == origin.path.suffix.lower()
    if suffix == ".ods":
        raise OutputError(f"warodds cannot write ods files. Write to {path.with_suffix('.xlsx')} instead.")
    if not same_kind and suffix not in (*SEPARATORS, ".xlsx"):
        raise OutputError(f"{quoted(str(path))} is not allowed. Give a name that ends in .xlsx, .csv or .tsv.")
    is_in_place = origin is not None and is_same_file(path, origin.path)
    if origin and is_in_place and not _is_patched(origin, path):
        raise OutputError(f"{path} would keep only its values, since its name hides its format. Choose another name.")
    read = origin.documents if origin else {}
    for written, place in {UNITS: path, **(places_beside(origin, path, rewritten) if origin else {})}.items():
        held = {name: document for name, document in read.items() if is_same_file(place, document.path)}
        if held and not (is_in_place and written in held):
            raise OutputError(
                f"{place} holds the roster's {next(iter(held))}, which would be lost. Choose another name."
            )
        check_file(place)
        if Path(os.path.realpath(place)).exists() and not overwrite:
            raise OutputError(f"{place} exists already. Choose another name, or give {remedy}.")
        with suppress(OSError):
            if held and place.read_bytes() != held[written].content:
                lost = "and those changes would be lost"
                raise OutputError(f"{place} has changed since it was read, {lost}. Read it again.")


def _with_numbers(sheet: Sheet, origin: Origin) -> Sheet:
    """The roster's sheet, in which numbers that were typed as plain text have become numbers."""
    header = origin.header
    for row in (sheet.rows.get(number, {}) for number in origin.rows):
        for place in header.columns.keys() & row.keys():
            cell = row[place]
            if isinstance(header.kind.column(header.columns[place]), Text):
                row[place] = Cell(cell.shown) if cell.shown else cell._replace(kind=CellKind.TEXT)
            elif (plain := typed_number(cell.text, ())) is not None:
                row[place] = cell_of(plain)
    return sheet


def new_file(sheets: Sequence[Sheet], suffix: str, *, headed: bool = False) -> bytes:
    if suffix in SEPARATORS:
        return new_delimited(sheets[0], SEPARATORS[suffix])
    from warodds.sheets.xlsx_new import new_xlsx

    return new_xlsx(sheets, headed=headed)
