"""Finding a list's tables by their columns, and reading their cells."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from warodds.errors import Problem, listed, quoted
from warodds.questions.inputs import Input, OptionalNumber
from warodds.rosters.headings import measure_in
from warodds.rosters.lists.entries import entry_key, is_known, names_in
from warodds.rosters.spellings import Spelling
from warodds.rosters.stacked import stacks_around
from warodds.rosters.units import Text
from warodds.rosters.values import MARK_LEFT_OUT, CellError, CellValue, Measures, read_cell, wrong_measure
from warodds.sheets import notation
from warodds.sheets.cells import TOP_ROWS, Book, Cell, Row, Sheet
from warodds.sheets.footnotes import without_marks

BRACKETS = re.compile(r"\s*[(\[].*[)\]]\W*$")
WORDS = Text("words")
MISSPELT = 0.8
VOCABULARY, VOCABULARY_HEADINGS = "Vocabulary", ("Sheet", "Column", "What to type", "Meaning")
NO_HEADING = "This cell has no heading, so it is not played. Remove it, or quote a list."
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
        measures = Measures()
        for number, row in self.sheet.rows.items():
            own = [cell for cell in row.values() if not cell.merged]
            if number > self.number and not self.form.is_heading(row):
                if len(own) > 1:
                    yield Line(self, number, notes, known=known, measures=measures)
                else:
                    Line(self, number, notes).note("", "It has only one cell, so it is skipped.")


def tables_in(book: Book, source: str, form: Form, units: Sheet | None = None) -> list[Table]:
    """One on each sheet but that of the `units`. A hidden one counts only if no other does."""
    found = []
    for sheet in (each for each in book.sheets if each is not units and not each.problem and not _is_vocabulary(each)):
        if headed := next(_headings_in(sheet, form), None):
            found.append(Table(form, source, book, sheet, headed[0], form.columns_in(headed[1]), headed[1]))
    return [table for table in found if not table.sheet.hidden] or found


def _is_vocabulary(sheet: Sheet) -> bool:
    """The one that `init` writes. Each of its rows names a table and a column, and so may look like column names."""
    top = next(iter(sheet.rows.values()), {})
    return tuple(cell.text for cell in top.values()) == VOCABULARY_HEADINGS


def nearest_heading(book: Book, form: Form, units: Sheet | None = None) -> str:
    """A sentence on what the row lacks that comes nearest to naming the table's columns, if any comes near."""
    rows = (
        ([name for name in form.required if name not in form.columns_in(row).values()], sheet.name, number)
        for sheet in book.sheets
        for number, row in islice(sheet.rows.items(), 0 if sheet is units else TOP_ROWS)
    )
    lacking, sheet, number = min(rows, key=lambda each: len(each[0]), default=([], "", 0))
    place = f"Row {number}" + (f" of the sheet {quoted(sheet)}" if sheet else "")
    return f"{place} lacks {listed(lacking, 'and')}." if 0 < len(lacking) < len(form.required) - 1 else ""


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
        self,
        table: Table,
        number: int,
        notes: list[Problem],
        unit: str = "",
        known: Container[str] = (),
        measures: Measures | None = None,
    ) -> None:
        self.table, self.number, self._notes, self._unit, self._known = table, number, notes, unit, known
        self._row, self._headings = table.sheet.rows[number], table.headings
        self._faulty, self._remarked, self._measures = set[str](), set[tuple[str, str]](), measures or Measures()
        self._taken: set[tuple[str, str]] = set()

    @property
    def spoilt(self) -> bool:
        return bool(self._faulty)

    def cells(self, column: str) -> list[Cell]:
        return [self._row[place] for place, name in self.table.columns.items() if name == column and place in self._row]

    def value(self, column: str, declared: Input[Any]) -> Any:
        """None for a blank cell, or a spoilt one."""
        return self._read(column, declared).value

    def values(self, columns: Iterable[Input[Any]]) -> dict[str, Any]:
        """Those that it gives, as strictly as a unit's: a required one must be, and a dash must have a meaning."""
        values = {}
        for each in (each for each in columns if each.name in self.table.form.spellings):
            read = self._read(each.name, each)
            if read.is_doubtful:
                self.fault(each.name, f"This column cannot be none. For {each.plain(read.value)}, leave it blank.")
            elif read.value is not None or (isinstance(each, OptionalNumber) and self.cells(each.name)):
                values[each.name] = read.value
            elif each.required and each.name not in self._faulty:
                self.fault(each.name, f"It is missing. Give {each.allowed}.")
        return values

    def _read(self, column: str, declared: Input[Any]) -> CellValue:
        cells, spelling = self.cells(column), self.table.form.spellings[column]
        if len({cell.text for cell in cells}) > 1:
            self.fault(column, "Two columns give this, and they differ. Remove one.")
            return CellValue(None)
        try:
            read = read_cell(cells[0], declared, spelling, self.table.book.decimal_mark) if cells else CellValue(None)
        except CellError as error:
            self.fault(column, str(error))
            return CellValue(None)
        if read.measure and (clash := self._measures.clash(self.number, column, read.measure)):
            self.fault(column, clash)
        elif read.remark and not read.is_doubtful:
            self.remark(column, read.remark)
        return read

    def text(self, column: str) -> str:
        text: str = self.value(column, WORDS) or ""
        return "" if notation.is_nothing(text) else text

    def term(self, column: str) -> str:
        """Words of the game's own, such as `ST+1`. Unlike a name, they lose a footnote mark."""
        typed = self.text(column)
        if (text := without_marks(typed)) != typed:
            self.remark(column, MARK_LEFT_OUT)
        return text

    def is_none(self, column: str) -> bool:
        """It has a dash or the like, and so is not blank."""
        return any(notation.is_nothing(cell.text) for cell in self.cells(column))

    def names(self, column: str) -> list[str]:
        """A list may also run over several columns that have one heading."""
        names = (name for cell in self.cells(column) for name in names_in(cell, self._known))
        return [name for name in names if (column, name) not in self._taken]

    def take(self, column: str, words: Container[str]) -> bool:
        """Whether its list has any of these that no table defines. From now on, `names` leaves those out."""
        found = [
            name for name in self.names(column) if notation.words(name) in words and entry_key(name) not in self._known
        ]
        self._taken.update((column, name) for name in found)
        return bool(found)

    def unread(self, *vital: str, noted: set[str] | None = None) -> tuple[str, ...]:
        """The headings of its other cells, but for remarks. One spoils the line if it may be a column misnamed.

        That is so if it is nearly the name of one, or if the table lacks any that is `vital`. Lines that share
        `noted` give one note for a whole column.
        """
        lacking, found = [name for name in vital if name not in self.table.columns.values()], []
        for place in sorted(self._row.keys() - self.table.columns.keys()):
            heading, typed = self._headings.get(place, Cell("")).text, self._row[place].text
            if notation.is_for_remarks(heading) or notation.is_nothing(typed):
                continue
            found.append(f"the column {quoted(heading)}" if heading else f"the cell {quoted(typed)}")
            foreign, guess = self.table.form.wrong_measure(heading), self.table.form.nearest(heading) or listed(lacking)
            if foreign or guess:
                self._faulty.add(heading)
                remedy = (
                    f"{foreign}Convert the column." if foreign else f"This column is not known. Did you mean {guess}?"
                )
            elif heading:
                remedy = f"This column is not played. {IF_REMARKS}"
            else:
                remedy = NO_HEADING
            if heading not in (noted or ()):
                self.note(heading, remedy, typed)
            if heading and noted is not None:
                noted.add(heading)
        return tuple(found)

    def strays(self) -> list[str]:
        """Weapons and rules past the last heading, where a list with commas and no quotes spills in a CSV file."""
        texts = (cell.text for place, cell in self._row.items() if place > max(self._headings))
        found = [text for text in texts if is_known(text, self._known)]
        for text in found:
            self.note("", NO_HEADING, text)
        return found

    def fault(self, column: str, remedy: str, value: str | None = None) -> None:
        self._faulty.add(column)
        self.note(column, remedy, value)

    def note(self, column: str, remedy: str, value: str | None = None) -> None:
        self._notes.append(self._problem(column, remedy, value))

    def remark(self, column: str, text: str) -> None:
        """On something that is played. It is made once, though a rule's cell is read for each unit that has it."""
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
