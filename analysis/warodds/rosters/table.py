"""The rows under a roster's column names: each is a unit, is skipped with a note, or has problems."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from warodds.errors import Problem, listed, quoted
from warodds.rosters.headings import Header, header_in, known_headings
from warodds.rosters.names import told_apart
from warodds.rosters.sheets import notation
from warodds.rosters.sheets.cells import Book, Cell, Row, column_letter
from warodds.rosters.units import Text, Unit
from warodds.rosters.values import CellError, read_cell

TOTAL = re.compile(r"\b((sub ?|grand )?total[sei]?|tot|sum|somma|suma|razem|lacznie|ogolem)\b")
AVERAGE = re.compile(r"average|mean|media|srednia")
MISSPELT = 0.85
MOST_NAMED = 5


class TableReader:
    """Reads everything, so that all the problems can be given at once."""

    def __init__(self, source: str, book: Book, header: Header, kinds: Sequence[type[Unit]]) -> None:
        self._source, self._book, self._header, self._kinds = source, book, header, kinds
        self._places = {name: place for place, name in reversed(header.columns.items())}
        self._skipped: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self._points_so_far = 0.0
        self._points_before_each: set[float] = set()
        self.units: dict[int, Unit] = {}
        self.problems: list[Problem] = []
        self._check_header()
        for number, row in header.sheet.rows.items():
            if number != header.number:
                self._read_row(number, row)
        self._check_names()
        if not self.units and not self.problems:
            self._problem(header.number, "There are no units under the column names. Add a row for each.")

    def notes(self, also_read: Collection[int]) -> Iterator[str]:
        """`also_read` has the places of any more columns that are used."""
        for reason, rows in self._skipped.items():
            yield f"skipped {reason}: {'row' if len(rows) == 1 else 'rows'} {listed(in_brief(rows), 'and')}."
        headings, rows_read = self._headings, [self._header.sheet.rows[number] for number in self.units]
        unused = sorted(
            {place for row in [headings, *rows_read] for place in row} - {*self._header.columns, *also_read}
        )
        unused = [place for place in unused if place not in headings or not notation.is_set_aside(headings[place].text)]
        names = [quoted(headings[place].text) if place in headings else column_letter(place) for place in unused]
        if names:
            yield f"did not use the {'column' if len(names) == 1 else 'columns'} {listed(names, 'and')}."

    @property
    def _headings(self) -> Row:
        return self._header.sheet.rows[self._header.number]

    def _problem(self, row: int, remedy: str, unit: str = "", column: str = "", value: str | None = None) -> None:
        heading = self._headings[self._places[column]].text if column in self._places else column
        self.problems.append(Problem(self._source, remedy, self._header.sheet.name, row, unit, heading, value))

    def _check_header(self) -> None:
        header = self._header
        kind: Any = header.kind
        absent = {word: name for word, name in known_headings(kind).items() if name not in self._places}
        misspelt = set()
        for place, cell in self._headings.items():
            name = header.columns.get(place)
            if name and self._places[name] != place:
                both = f"{column_letter(self._places[name])} and {column_letter(place)}"
                self._problem(
                    header.number, f"Columns {both} both give {name}. Rename or remove one.", column=cell.text
                )
            elif notation.is_set_aside(cell.text):
                continue
            elif not name and (
                close := get_close_matches(notation.words(cell.text).replace(" ", ""), absent, 1, MISSPELT)
            ):
                misspelt.add(absent[close[0]])
                remedy = f"Did you mean {absent[close[0]]!r}? Correct it, or add {notation.SET_ASIDE} to it."
                self._problem(header.number, remedy, column=cell.text)
        for name in header.missing:
            if name not in misspelt:
                column = header.kind.column(name)
                self._problem(header.number, f"This column is missing. Add it: {column.meaning}.", column=name)

    def _read_row(self, number: int, row: Row) -> None:
        cells = {name: row[place] for name, place in self._places.items() if place in row}
        own = {name: cell for name, cell in cells.items() if not cell.merged and not notation.is_dash(cell.text)}
        if number < self._header.number:
            self._skip(number, row, "what stands above the column names")
        elif self._repeats_header(number, row):
            return
        elif self._is_heading(own):
            self._skip(number, row, "headings and notes, which have no stats")
        elif self._is_total(row, own):
            self._skip(number, row, "totals")
        else:
            self._read_unit(number, row, cells)

    def _check_names(self) -> None:
        """A name may come twice only if each has a faction, and not the same one."""
        self.units = told_apart(self.units)
        firsts: dict[str, int] = {}
        bare_firsts: dict[str, int] = {}
        for number, unit in ((number, unit) for number, unit in self.units.items() if unit.name):
            first = firsts.setdefault(unit.name.casefold(), number)
            namesake = bare_firsts.setdefault(unit.bare_name.casefold(), number)
            has_factions = unit.faction and self.units[namesake].faction
            if first != number or (namesake != number and not has_factions):
                way_out = "" if has_factions else ", or give each its own faction"
                remedy = f"Row {first if has_factions else min(first, namesake)} has this name too."
                self._problem(number, f"{remedy} Change one of them{way_out}.", unit.bare_name, "name", unit.bare_name)
        name_heading = self._headings[self._places["name"]].text if "name" in self._places else ""
        self.problems.sort(key=lambda each: (each.row, each.column not in ("", name_heading)))

    def _skip(self, number: int, row: Row, reason: str) -> None:
        first = next((cell for cell in row.values() if not cell.merged), next(iter(row.values())))
        self._skipped[reason][number] = first.text

    def _repeats_header(self, number: int, row: Row) -> bool:
        if sum(cell.text[0].isalpha() for cell in row.values()) < 3:  # the usual case, settled cheaply
            return False
        again = header_in(self._header.sheet, number, row, self._kinds)
        if again is None or (again.missing and 2 * again.size <= self._header.size):
            return False
        if again.columns == self._header.columns:
            self._skip(number, row, "repeated column names")
        else:
            remedy = (
                f"These column names differ from those in row {self._header.number}. Give each table its own sheet."
            )
            self._problem(number, remedy)
        return True

    def _stats_in(self, cells: dict[str, Cell]) -> list[Cell]:
        kind = self._header.kind
        return [cell for name, cell in cells.items() if name != "points" and not isinstance(kind.column(name), Text)]

    def _is_heading(self, cells: dict[str, Cell]) -> bool:
        """Only a name or a faction, or words in one other cell."""
        is_words = len(cells) == 1 and any(map(str.isalpha, next(iter(cells.values())).text[:3]))
        return is_words or ("points" not in cells and not self._stats_in(cells))

    def _is_total(self, row: Row, cells: dict[str, Cell]) -> bool:
        """The word alone proves nothing: a unit may be called Total War, or Media."""
        first = next(iter(row.values()))
        labels = [notation.words(cell.text) for cell in (first, cells.get("name", first))]
        points = notation.typed_number(cells["points"].text, notation.POINTS) if "points" in cells else None
        adds_up = points is not None and round(self._points_so_far - points, 6) in self._points_before_each
        stats, calculated = self._stats_in(cells), any(cell.formula for cell in cells.values())
        if any(map(AVERAGE.fullmatch, labels)):
            return not stats or (
                any(re.search(r"[.,]\d*[1-9]", cell.text) for cell in stats) and bool(self._unit_in(cells)[1])
            )
        if any(map(TOTAL.fullmatch, labels)):
            return adds_up or calculated or bool(self._unit_in(cells)[1])
        if any(map(TOTAL.search, labels)) and stats:
            return adds_up and points != next(reversed(self.units.values())).points
        return not stats and (adds_up or calculated) and ("name" not in cells or any(map(TOTAL.search, labels)))

    def _is_shifted(self, number: int, row: Row, has_other_problems: bool) -> bool:
        """An unquoted separator, as in 12,5, pushes the last stat out past its column."""
        lengths, spilt = self._header.sheet.lengths, row.get(max(self._header.columns) + 1, Cell(""))
        too_long = lengths.get(number, 0) > lengths.get(self._header.number, 0)
        return too_long and (has_other_problems or notation.typed_number(spilt.text, ()) is not None)

    def _unit_in(self, cells: dict[str, Cell]) -> tuple[Unit, dict[str, str]]:
        """The unit, and a remedy for each column that is wrong."""
        kind, values, remedies = self._header.kind, dict[str, Any](), {}
        for name, cell in cells.items():
            try:
                values[name] = read_cell(cell, kind.column(name), kind.spellings[name], self._book.decimal_mark)
            except CellError as error:
                remedies[name] = str(error)
        unit = kind({name: value for name, value in values.items() if value is not None})
        for name in self._places:
            if kind.column(name).required and name not in unit.given:
                remedies.setdefault(name, f"It is missing. Give {kind.column(name).allowed}.")
        for column, remedy in unit.clashes():
            remedies.setdefault(column, remedy)
        return unit, remedies

    def _read_unit(self, number: int, row: Row, cells: dict[str, Cell]) -> None:
        unit, remedies = self._unit_in(cells)
        name = unit.name or ""
        if self._is_shifted(number, row, bool(remedies)):
            remedy = (
                "It has more cells than there are columns. Quote any cell with a separator in it, or add a heading."
            )
            self._problem(number, remedy, name)
        if "name" not in cells and self._book.format == "frame" and "name" in remedies:
            remedies["name"] += " pandas reads a name such as NA as missing, unless keep_default_na=False."
        for column in sorted(remedies, key=self._header.kind.column_order.index):
            self._problem(number, remedies[column], name, column, cells[column].text if column in cells else None)
        self.units[number] = unit
        self._points_before_each.add(round(self._points_so_far, 6))
        self._points_so_far += unit.points or 0


def in_brief(rows: dict[int, str]) -> list[str]:
    """A few rows are each quoted, and many are given as runs of numbers."""
    if len(rows) <= MOST_NAMED:
        return [f"{number} ({quoted(text)})" for number, text in rows.items()]
    starts, ends = [n for n in rows if n - 1 not in rows], [n for n in rows if n + 1 not in rows]
    return [str(start) if start == end else f"{start} to {end}" for start, end in zip(starts, ends, strict=True)]
