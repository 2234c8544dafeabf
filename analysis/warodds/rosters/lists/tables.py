"""Finding a list's tables by their columns, and reading their cells."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from warodds.errors import Problem, listed, quoted
from warodds.questions.inputs import Input
from warodds.rosters.headings import measure_in
from warodds.rosters.lists.entries import names_in
from warodds.rosters.sheets import notation
from warodds.rosters.sheets.cells import Book, Cell, Row, Sheet
from warodds.rosters.sheets.footnotes import without_marks
from warodds.rosters.spellings import Spelling
from warodds.rosters.stacked import stacks_around
from warodds.rosters.units import Text
from warodds.rosters.values import MARK_LEFT_OUT, CellError, CellValue, read_cell, wrong_measure

BRACKETS = re.compile(r"\s*[(\[].*[)\]]\W*$")
WORDS = Text("words")
MISSPELT = 0.8
IF_REMARKS = f"If it holds only remarks, add {notation.SET_ASIDE} to its heading."


@dataclass(frozen=True)
class Form:
    """A table's columns, each with its other headings. Its row has all that are `required`, and none `foreign`."""

    name: str
    spellings: Mapping[str, Spelling]
    required: Sequence[str]
    foreign: Sequence[str] = ()

    @cached_property
    def _headings(self) -> dict[str, str]:
        pairs = ((each, name) for name, spelling in self.spellings.items() for each in spelling.headings.split(","))
        return {_letters(each): name for each, name in (*pairs, *((name, name) for name in self.spellings)) if each}

    def column_named(self, heading: str) -> str | None:
        """Brackets may hold a hint, but not a measure that the column does not have."""
        name = self._named(heading)
        return name if name and not (notation.is_set_aside(heading) or self.wrong_measure(heading)) else None

    def wrong_measure(self, heading: str) -> str:
        name = self._named(heading)
        return wrong_measure(measure_in(heading), self.spellings[name]) if name else ""

    def _named(self, heading: str) -> str | None:
        return self._headings.get(_heading_key(heading[:100]))

    def nearest(self, heading: str) -> str | None:
        if notation.is_set_aside(heading):
            return None
        close = get_close_matches(_letters(heading[:100]), self._headings, 1, MISSPELT)
        return self._headings[close[0]] if close and self._headings[close[0]] not in self.foreign else None

    def columns_in(self, row: Row) -> dict[int, str]:
        return {place: name for place, cell in row.items() if (name := self.column_named(cell.text))}

    def is_heading(self, row: Row) -> bool:
        columns = set(self.columns_in(row).values()) if len(row) >= len(self.required) else set()
        return columns >= set(self.required) and columns.isdisjoint(self.foreign)


class Remark(Problem):
    """How a cell was taken. It is played, so this is no problem."""


class Table(NamedTuple):
    """The rows of `sheet` below row `number`. `columns` gives the column at each place.

    Where the column names take two rows, `stacked` has them as one.
    """

    form: Form
    source: str
    book: Book
    sheet: Sheet
    number: int
    columns: Mapping[int, str]
    stacked: Row | None = None

    @property
    def headings(self) -> Row:
        return self.stacked or self.sheet.rows[self.number]

    def lines(self, notes: list[Problem], known: Container[str] = ()) -> Iterator["Line"]:
        """A row with one cell is a heading or a remark."""
        for number, row in self.sheet.rows.items():
            own = [cell for cell in row.values() if not cell.merged]
            if number > self.number and not self.form.is_heading(row):
                if len(own) > 1:
                    yield Line(self, number, notes, known=known)
                else:
                    Line(self, number, notes).note("", "It has only one cell, so it is skipped.")


def tables_in(book: Book, source: str, form: Form, units: Sheet | None = None) -> list[Table]:
    """One on each sheet but that of the `units`. A hidden one counts only if no other does."""
    found = []
    for sheet in (each for each in book.sheets if each is not units and not each.problem):
        if headed := next(_headings_in(sheet, form), None):
            found.append(Table(form, source, book, sheet, headed[0], form.columns_in(headed[1]), headed[1]))
    return [table for table in found if not table.sheet.hidden] or found


def _headings_in(sheet: Sheet, form: Form) -> Iterator[tuple[int, Row]]:
    """Each row that names the table's columns, joined to its neighbour if that names more."""
    for number, row in sheet.rows.items():
        if len(row) > 1 and form.required[0] in form.columns_in(row).values():
            rows = [each for each in stacks_around(sheet, number, form.column_named) if form.is_heading(each[1])]
            if rows := [(number, row)] * form.is_heading(row) + rows:
                yield max(rows, key=lambda each: len(set(form.columns_in(each[1]).values())))


class Line:
    """One row of a table. It is `spoilt` once a cell could not be read. `known` is as for `names_in`."""

    def __init__(
        self, table: Table, number: int, notes: list[Problem], unit: str = "", known: Container[str] = ()
    ) -> None:
        self.table, self.number, self._notes, self._unit, self._known = table, number, notes, unit, known
        self._row, self._headings = table.sheet.rows[number], table.headings
        self.spoilt, self._remarked = False, set[tuple[str, str]]()

    def cells(self, column: str) -> list[Cell]:
        return [self._row[place] for place, name in self.table.columns.items() if name == column and place in self._row]

    def value(self, column: str, declared: Input[Any]) -> Any:
        """None for a blank cell, or a spoilt one."""
        cells, spelling = self.cells(column), self.table.form.spellings[column]
        if len({cell.text for cell in cells}) > 1:
            return self.fault(column, "Two columns give this, and they differ. Remove one.")
        try:
            read = read_cell(cells[0], declared, spelling, self.table.book.decimal_mark) if cells else CellValue(None)
        except CellError as error:
            return self.fault(column, str(error))
        if read.remark:
            self._remark(column, read.remark)
        return read.value

    def text(self, column: str) -> str:
        text: str = self.value(column, WORDS) or ""
        return "" if notation.is_nothing(text) else text

    def term(self, column: str) -> str:
        """Words of the game's own, such as `ST+1`. Unlike a name, they lose a footnote mark."""
        typed = self.text(column)
        if (text := without_marks(typed)) != typed:
            self._remark(column, MARK_LEFT_OUT)
        return text

    def is_none(self, column: str) -> bool:
        """It has a dash or the like, and so is not blank."""
        return any(notation.is_nothing(cell.text) for cell in self.cells(column))

    def names(self, column: str) -> list[str]:
        """A list may also run over several columns that have one heading."""
        return [name for cell in self.cells(column) for name in names_in(cell, self._known)]

    def unread(self, *vital: str) -> tuple[str, ...]:
        """The headings of its other cells, but for remarks. One spoils the line if it may be a column misnamed.

        That is so if it is nearly the name of one, or if the table lacks any that is `vital`.
        """
        lacking, found = [name for name in vital if name not in self.table.columns.values()], []
        for place in sorted(self._row.keys() - self.table.columns.keys()):
            heading, typed = self._headings.get(place, Cell("")).text, self._row[place].text
            if notation.is_for_remarks(heading) or notation.is_nothing(typed):
                continue
            found.append(f"the column {quoted(heading)}" if heading else f"the cell {quoted(typed)}")
            if foreign := self.table.form.wrong_measure(heading):
                self.fault(heading, f"{foreign}Convert the column.", typed)
            elif guess := self.table.form.nearest(heading) or listed(lacking):
                self.fault(heading, f"This column is not known. Did you mean {guess}?", typed)
            elif heading:
                self.note(heading, f"This column is not played. {IF_REMARKS}", typed)
            else:
                self.note("", "This cell has no heading, so it is not played. Remove it, or quote a list.", typed)
        return tuple(found)

    def fault(self, column: str, remedy: str, value: str | None = None) -> None:
        self.spoilt = True
        self.note(column, remedy, value)

    def note(self, column: str, remedy: str, value: str | None = None) -> None:
        self._notes.append(self._problem(column, remedy, value))

    def _remark(self, column: str, text: str) -> None:
        """Once, though a rule's cell is read for each unit that has it."""
        if (column, text) not in self._remarked:
            self._remarked.add((column, text))
            self._notes.append(Remark(*self._problem(column, text)))

    def _problem(self, column: str, remedy: str, value: str | None = None) -> Problem:
        places = [place for place, name in self.table.columns.items() if name == column]
        heading = self._headings[places[0]].text if places else column
        typed = value or next((cell.text for cell in self.cells(column) or self._row.values()), None)
        typed = typed if value or not column or self.cells(column) else None
        table = self.table
        return Problem(table.source, remedy, table.sheet.name, self.number, self._unit, heading, typed)


@lru_cache(maxsize=4096)
def _heading_key(heading: str) -> str:
    return _letters(BRACKETS.sub("", without_marks(heading)))


def _letters(text: str) -> str:
    return notation.words(text).replace(" ", "")
