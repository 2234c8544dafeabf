"""The cells that change when a roster is written back, and the formulas and totals that hang on them."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import accumulate
from typing import NamedTuple

from warodds.errors import OutputError
from warodds.files import is_same_file
from warodds.rosters.lists.reading import list_columns
from warodds.rosters.origin import Document, Origin
from warodds.rosters.table import TOTAL
from warodds.sheets import notation
from warodds.sheets.addresses import Address
from warodds.sheets.books import open_book
from warodds.sheets.cells import Cell, CellKind, Edits, Sheet, Value, column_letter, number_text


class Total(NamedTuple):
    """A cell that adds up some units' points, with its new sum. One that is not `labelled` is known only by that."""

    address: Address
    points: float
    labelled: bool


class Revision:
    """New contents for some cells of one file."""

    def __init__(self, document: Document) -> None:
        self.document, self.values = document, dict[Address, Value]()
        self.replaced: set[Address] = set()
        self.emptied: set[Address] = set()
        self._sheets = {sheet.name: sheet for sheet in document.book.sheets}
        self._added: dict[str, dict[str, int]] = {}

    def put(self, sheet: Sheet, row: int, heading_row: int, columns: Mapping[int, str], name: str, new: Value) -> None:
        """A column that the table lacks is added after everything else in the sheet."""
        added = self._added.setdefault(sheet.name, {})
        place = next((place for place, each in columns.items() if each == name), added.get(name))
        if place is None:
            place = added[name] = max(max(cells) for cells in sheet.rows.values()) + 1 + len(added)
            self.values[Address(sheet.name, heading_row, place)] = name
        if any(sheet.rows.get(number, {}).get(place, Cell("")).merged for number in (row, row + 1)):
            raise OutputError(f"the cell {column_letter(place)}{row} is merged with others. Unmerge it, and try again.")
        self.values[Address(sheet.name, row, place)] = ("yes" if new else "no") if isinstance(new, bool) else new

    def follow_formulas(self, read: set[Address]) -> None:
        """Settle what becomes of those that the new values outdate.

        One that is `read` as part of the list gives way to the value that it had, so that the list is the one meant.
        It is then `replaced`, like any formula in a changed cell. The others are `emptied` of their saved values.
        """
        formulas = {
            Address(sheet.name, number, place)
            for sheet in self._sheets.values()
            for number, row in sheet.rows.items()
            for place, cell in row.items()
            if cell.formula
        }
        outdated = formulas - self.values.keys() if self.values else set()
        if self.values and self.document.book.format == "xlsx":
            from warodds.sheets.xlsx_formulas import Formulas

            found = Formulas.in_file(self.document.content)
            formulas, outdated = found.cells, found.depending_on(self.values)
            to_replace = outdated & read
            for array in found.arrays:
                self._settle_array(array, to_replace)
        self.values |= {address: _value_of(self.cell_at(address)) for address in sorted(outdated & read)}
        self.replaced, self.emptied = formulas & self.values.keys(), outdated - self.values.keys()

    def cell_at(self, address: Address) -> Cell:
        return self._sheets[address.sheet].rows.get(address.row, {}).get(address.column, Cell(""))

    def patched(self) -> bytes:
        """The file with all else as it was. A book patches one sheet, so it is opened again for the next."""
        content, book = self.document.content, self.document.book
        for number, name in enumerate(dict.fromkeys(address.sheet for address in self.values)):
            book = open_book(content, bool) if number else book
            assert book.patched
            content = book.patched(next(each for each in book.sheets if each.name == name), self._edits_of(name))
        return content

    def values_of(self, sheet: Sheet) -> Sheet:
        """A copy for a file that has no formulas."""
        copy = deepcopy(sheet)
        blanks = {(each.row, each.column): None for each in self.emptied if each.sheet == sheet.name}
        for (number, place), value in {**blanks, **self._edits_of(sheet.name)}.items():
            copy.rows.get(number, {}).pop(place, None)
            copy.put(number, place, cell_of(value))
        for number, row in list(copy.rows.items()):
            copy.rows[number] = {at: cell for at, cell in row.items() if cell.kind is not CellKind.UNSAVED_FORMULA}
            if not copy.rows[number]:
                del copy.rows[number]
        return copy

    def _settle_array(self, array: list[Address], to_replace: set[Address]) -> None:
        """Its cells go together or not at all."""
        for address in (each for each in array if each in self.values):
            filled = f"{array[0].name}:{array[-1].name}"
            raise OutputError(f"the cell {address.name} has a formula that fills {filled}. Replace it by values.")
        if not to_replace.isdisjoint(array):
            self.values |= dict.fromkeys(array)

    def _edits_of(self, sheet: str) -> Edits:
        return {(each.row, each.column): value for each, value in self.values.items() if each.sheet == sheet}


def revisions_of(origin: Origin) -> dict[str, Revision]:
    """One for each of its `documents`, with no changes yet. Tables in one file share one."""
    revisions: dict[str, Revision] = {}
    for name, document in origin.documents.items():
        shared = (each for each in revisions.values() if is_same_file(each.document.path, document.path))
        revisions[name] = next(shared, None) or Revision(document)
    return revisions


def cells_read(origin: Origin, document: Document) -> set[Address]:
    """Those of one of its files from which a list takes anything."""
    header, read = origin.header, set()
    if document.book is origin.book:
        places = (*header.columns, *list_columns(header))
        read = {Address(header.sheet.name, row, place) for row in (header.number, *origin.rows) for place in places}
    for table in origin.tables:
        if origin.others.get(table.form.name, origin).content == document.content:
            rows = (table.number, *(line.number for line in table.lines([])))
            read |= {Address(table.sheet.name, row, place) for row in rows for place in table.columns}
    return read


def changed_totals(origin: Origin, old: Mapping[int, float], new: Mapping[int, float]) -> Iterator[Total]:
    """Each adds up the units just above it. `old` and `new` have the units' points by row."""
    header = origin.header
    place = next((place for place, name in header.columns.items() if name == "points"), -1)
    rows = {number: row for number, row in header.sheet.rows.items() if number > header.number}
    old_sums, new_sums = (accumulate([points.get(number, 0) for number in rows]) for points in (old, new))
    starts = {0.0: 0.0}  # the new sum so far, by the old one
    for (number, row), old_sum, new_sum in zip(rows.items(), old_sums, new_sums, strict=True):
        text = row.get(place, Cell("")).text
        typed = notation.typed_number(text, [notation.suffix_of(text)])
        start = starts.get(round(old_sum - typed, 6)) if typed and number not in old else None
        if start is not None and (points := round(new_sum - start, 6)) != typed:
            labelled = any(TOTAL.fullmatch(notation.words(cell.text)) for cell in row.values())
            yield Total(Address(header.sheet.name, number, place), points, labelled)
        starts.setdefault(round(old_sum, 6), new_sum)


def cell_of(value: Value) -> Cell:
    return Cell(value or "") if value is None or isinstance(value, str) else Cell(number_text(value), CellKind.NUMBER)


def _value_of(cell: Cell) -> Value:
    return float(cell.text) if cell.kind is CellKind.NUMBER and not cell.shown else cell.shown or cell.typed or None
