"""The files as they were read, and the cells that have been typed over them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from warodds.errors import InputError, RosterError
from warodds.rosters.edits import Total, changed_totals
from warodds.rosters.origin import UNITS, Document, Origin
from warodds.rosters.reading import ReadOptions, layout_of, open_document, roster_of
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.sheets import limits
from warodds.sheets.cells import Book, Cell, CellKind, Sheet, Value, column_letter, number_text, text_cell

LONGEST_TEXT = 2000
BLANK = Cell("")


class Spot(NamedTuple):
    """A cell of one of the files. Rows count from 1 and columns from 0, as in a `Sheet`."""

    file: str
    sheet: str
    row: int
    column: int


Cells = Mapping[Spot, str]


@dataclass(frozen=True, eq=False)
class WorkingCopy:
    """`documents` are by table, as an `Origin` has them. `edits` has only the cells that differ from theirs."""

    documents: Mapping[str, Document]
    sheet: str | None = None
    encoding: str | None = None
    provenance: str = ""
    edits: Cells = field(default_factory=dict)

    @classmethod
    def opened(cls, source: object, kinds: Sequence[type[Unit]], how: ReadOptions) -> Self:
        """Bad cells do not stop it. Tables that cannot be found do."""
        return cls(layout_of(open_document(source, kinds, how.encoding), kinds, how).documents, how.sheet, how.encoding)

    def saved_cell(self, spot: Spot) -> Cell:
        return self._sheets[spot.file, spot.sheet].rows.get(spot.row, {}).get(spot.column, BLANK)

    def text_at(self, spot: Spot) -> str:
        return self.edits[spot] if spot in self.edits else _shown(self.saved_cell(spot))

    def texts(self, file: str, sheet: str) -> dict[int, dict[int, str]]:
        """Those that are not blank, by row and column."""
        rows = self._edited_sheet(file, self._sheets[file, sheet]).rows
        return {number: {place: _shown(cell) for place, cell in row.items()} for number, row in rows.items()}

    def with_cells(self, cells: Cells) -> Self:
        edits = dict(self.edits)
        for spot, typed in cells.items():
            edits[spot] = text = text_cell("".join(each for each in typed if each.isprintable() or each.isspace())).text
            if text == _shown(self.saved_cell(spot)):
                del edits[spot]
            else:
                self._check(spot, text)
        copy = replace(self, edits=edits)
        for file, sheet in {spot[:2] for spot in cells}:
            rows = copy._edited_sheet(file, self._sheets[file, sheet]).rows
            limits.check_sheet(sheet, len(rows), sum(map(len, rows.values())))
        return copy

    def value_at(self, spot: Spot) -> Value:
        """As it is written. In a text file, all is text."""
        cell = self._typed_cell(spot)
        return float(cell.text) if cell.kind is CellKind.NUMBER else cell.text or None

    def roster(self, kinds: Sequence[type[Unit]]) -> Roster[Any]:
        try:
            roster = self._read(kinds)
        except RosterError as error:
            roster = self._with_bare_totals(kinds, error)._read(kinds)
        for unit in (*roster, *roster.options) if self.provenance else ():
            unit.provenance = self.provenance
        return roster

    def totals(self, kinds: Sequence[type[Unit]], roster: Roster[Any]) -> list[Total]:
        """The new sums of those that added up in the saved file, and have not been typed over."""
        try:
            saved = self.as_saved._read(kinds)
        except RosterError:
            return []
        old, new = ({n: unit.points or 0 for n, unit in zip(r.origin.rows, r, strict=True)} for r in (saved, roster))
        typed = {spot[1:] for spot in self.edits}
        return [each for each in changed_totals(saved.origin, old, new) if each.address not in typed]

    def layout(self, kinds: Sequence[type[Unit]]) -> Origin:
        return layout_of(self._edited[UNITS], kinds, self._how)

    @property
    def as_saved(self) -> Self:
        return replace(self, edits={})

    @cached_property
    def fingerprint(self) -> int:
        """The same for two copies whose cells read alike, saved or not."""
        sheets = (sheet for each in self._edited.values() for sheet in each.book.sheets)
        rows = ((number, row) for sheet in sheets for number, row in sheet.rows.items())
        return hash(tuple((number, place, cell.text) for number, row in rows for place, cell in row.items()))

    @cached_property
    def _sheets(self) -> dict[tuple[str, str], Sheet]:
        return {(str(each.path), sheet.name): sheet for each in self.documents.values() for sheet in each.book.sheets}

    @cached_property
    def _edited(self) -> dict[str, Document]:
        """Each keeps the content of its file, which is what a save patches."""

        def book(document: Document) -> Book:
            return replace(
                document.book, sheets=[self._edited_sheet(str(document.path), s) for s in document.book.sheets]
            )

        return {name: each._replace(book=book(each)) for name, each in self.documents.items()}

    @property
    def _how(self) -> ReadOptions:
        return ReadOptions.among({"sheet": self.sheet, "encoding": self.encoding, **self._edited})

    def _read(self, kinds: Sequence[type[Unit]]) -> Roster[Any]:
        return roster_of(self._edited[UNITS], kinds, self._how)

    def _with_bare_totals(self, kinds: Sequence[type[Unit]], error: RosterError) -> Self:
        """A total with no label is known only by adding up, so it must follow the points. Or else it raises `error`."""
        file, edited = str(self.documents[UNITS].path), {spot[:3] for spot in self.edits}
        untouched = {(file, each.sheet, each.row) for each in error.problems if each.file == file} - edited
        if not (untouched and self.edits):
            raise error
        try:
            saved = self.as_saved._read(kinds).origin
        except RosterError:
            raise error from None
        sheet = saved.header.sheet
        rows = [n for n in sheet.rows if (file, sheet.name, n) in untouched and n not in saved.rows]
        blanks = {Spot(file, sheet.name, row, place): "" for row in rows for place in sheet.rows[row]}
        totals = self.totals(kinds, replace(self, edits={**self.edits, **blanks})._read(kinds))
        sums = {Spot(file, *each.address): number_text(each.points) for each in totals if each.address.row in rows}
        mark = saved.book.decimal_mark or "."
        return replace(self, edits={**self.edits, **{spot: text.replace(".", mark) for spot, text in sums.items()}})

    def _edited_sheet(self, file: str, sheet: Sheet) -> Sheet:
        rows = dict(sheet.rows)
        for spot in (each for each in self.edits if each[:2] == (file, sheet.name)):
            cells = {**rows.get(spot.row, {}), spot.column: self._typed_cell(spot)}
            rows[spot.row] = {place: cells[place] for place in sorted(cells) if cells[place].text}
        return replace(sheet, rows={number: rows[number] for number in sorted(rows) if rows[number]})

    def _typed_cell(self, spot: Spot) -> Cell:
        """A workbook holds a number as one, unless that would change how it looks, as with `007` or `+1`."""
        text = self.edits[spot]
        is_workbook = any(str(each.path) == spot.file and each.book.format != "csv" for each in self.documents.values())
        is_number = text.removeprefix("-").replace(".", "", 1).isdecimal() and number_text(float(text)) == text
        return Cell(text, CellKind.NUMBER if is_workbook and is_number else CellKind.TEXT)

    def _check(self, spot: Spot, text: str) -> None:
        name = f"{column_letter(spot.column)}{spot.row}"
        if len(text) > LONGEST_TEXT:
            raise InputError(f"the text for the cell {name} is over the limit of {LONGEST_TEXT:,} letters.")
        if any(self.saved_cell(spot._replace(row=row)).merged for row in (spot.row, spot.row + 1)):
            raise InputError(f"the cell {name} is merged with others. Unmerge it in the spreadsheet, and try again.")


def _shown(cell: Cell) -> str:
    """On one line. Names that were on several keep apart."""
    return ", ".join(each.rstrip(",;") for each in cell.lines) or cell.text
