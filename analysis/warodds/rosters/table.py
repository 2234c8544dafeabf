"""The rows under a roster's column names: each is a unit, is skipped with a note, or has problems."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from warodds.errors import Problem, listed, quoted
from warodds.questions.inputs import OptionalNumber, YesNo
from warodds.rosters.heading_checks import faults_in, near_misses
from warodds.rosters.headings import Header, column_named, header_in
from warodds.rosters.listing import Listing
from warodds.rosters.lists.entries import names_in
from warodds.rosters.names import told_apart, usual_forms
from warodds.rosters.units import Text, Unit
from warodds.rosters.values import REMEDIES, CellError, CellValue, Measures, read_cell
from warodds.sheets import notation
from warodds.sheets.cells import Book, Cell, CellKind, Row, column_letter
from warodds.sheets.notation import SET_ASIDE

TOTAL = re.compile(r"\b((sub ?|grand )?total[sei]?|tot|sum|somma|suma|razem|lacznie|ogolem)\b")
AVERAGE = re.compile(r"average|mean|media|srednia")
MOST_NAMED = 5


class TableReader:
    """Reads everything, so that all the problems can be given at once.

    `slips` stop nothing. Each leaves some unit less than wholly played.
    """

    def __init__(self, source: str, book: Book, header: Header, kinds: Sequence[type[Unit]]) -> None:
        self.header, self._source, self._book, self._kinds = header, source, book, kinds
        self._places = header.places
        self._noted: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self._measures = Measures()
        self._doubtful: list[int] = []
        self._points_so_far = 0.0
        self._points_before_each: set[float] = set()
        self.units: dict[int, Unit] = {}
        self.problems: list[Problem] = []
        self.slips: list[Problem] = []
        self._check_header()
        for number, row in header.sheet.rows.items():
            if not header.top <= number <= header.number:
                self._read_row(number, row)
        self._check_initials()
        self._settle_factions()
        self._check_names()
        if not self.units and not self.problems:
            self._problem(header.number, "There are no units under the column names. Add a row for each.")

    def notes(self, also_read: Collection[int]) -> Iterator[str]:
        """`also_read` has the places of any more columns that are used."""
        header = self.header
        for place, name in header.columns.items():
            if place in header.without([name]).guesses_for(name) and not column_named(self._heading(name), header.kind):
                yield f"took the column {quoted(self._heading(name))} for {name}. If it is not, add {SET_ASIDE} to it."
        for what, rows in self._noted.items():
            yield f"{what}: {'row' if len(rows) == 1 else 'rows'} {listed(in_brief(rows), 'and')}."
        filled = {place for number in self.units for place in header.sheet.rows[number]} - header.headings.keys()
        unused = sorted({*filled, *header.unknown} - {*also_read, *self._doubtful})
        names = [
            quoted(header.unknown[place]) if place in header.headings else column_letter(place) for place in unused
        ]
        if names:
            yield f"did not use the {'column' if len(names) == 1 else 'columns'} {listed(names, 'and')}."

    def _heading(self, column: str) -> str:
        return self.header.headings[self._places[column]].text if column in self._places else column

    def _at(self, row: int, remedy: str, unit: str = "", column: str = "", value: str | None = None) -> Problem:
        return Problem(self._source, remedy, self.header.sheet.name, row, unit, self._heading(column), value)

    def _problem(self, row: int, remedy: str, unit: str = "", column: str = "", value: str | None = None) -> None:
        self.problems.append(self._at(row, remedy, unit, column, value))

    def _check_header(self) -> None:
        header = self.header
        for place, column, remedy in faults_in(header):
            heading = column if place is None else header.headings[place].text
            problem = self._at(header.number, remedy)._replace(column=heading)
            if place is not None and column in header.forgiven:
                self._doubtful.append(place)
                self.slips.append(problem._replace(remedy=f"This column is not played. {remedy}"))
            else:
                self.problems.append(problem)

    def _read_row(self, number: int, row: Row) -> None:
        cells = {name: row[place] for name, place in self._places.items() if place in row}
        own = {name: cell for name, cell in cells.items() if not cell.merged and not notation.is_dash(cell.text)}
        if number < self.header.number:
            self._skip(number, row, "what stands above the column names")
        elif self._repeats_header(number, row):
            return
        elif self._is_heading(own) and not (own and self._is_armed(row)):
            self._skip(number, row, "headings and notes, which have no stats")
        elif self._is_total(row, own):
            self._skip(number, row, "totals")
        else:
            self._read_unit(number, row, cells)

    def _check_initials(self) -> None:
        """Under `Flying`, an F is as likely to mean that as to mean false, unless some other row has a T."""
        rows = self.header.sheet.rows
        for name, place in self._places.items():
            if isinstance(self.header.kind.column(name), YesNo) and "F" in (name[0] + self._heading(name)[0]).upper():
                letters = {number: rows[number].get(place, Cell("")).text.upper() for number in self.units}
                for number in (each for each in letters if letters[each] == "F" and "T" not in letters.values()):
                    remedy = f"F may stand for false, or for {name}. Give yes or no."
                    self._problem(number, remedy, self.units[number].name or "", name, rows[number][place].text)

    def _settle_factions(self) -> None:
        """Or one slip of the shift key would make a faction of one unit."""
        column = "faction" if "faction" in self.header.kind.column_order else "side"
        typed = {number: unit.faction for number, unit in self.units.items() if unit.faction}
        usual = usual_forms(typed.values())
        for number, faction in ((number, each) for number, each in typed.items() if each != usual[each]):
            self.units[number] = self.header.kind({**self.units[number].given, column: usual[faction]})
            self._noted[f"took another spelling for {quoted(usual[faction])}"][number] = faction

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
        self.problems.sort(key=lambda each: (each.row, each.column not in ("", self._heading("name"))))

    def _skip(self, number: int, row: Row, reason: str) -> None:
        first = next((cell for cell in row.values() if not cell.merged), next(iter(row.values())))
        self._noted[f"skipped {reason}"][number] = first.text

    def _repeats_header(self, number: int, row: Row) -> bool:
        rows, header = self.header.sheet.rows, self.header
        if any(_texts(row) == _texts(rows[each]) for each in {header.top, header.number}):
            self._skip(number, row, "repeated column names")
            return True
        if sum(cell.text[0].isalpha() for cell in row.values()) < 3:  # the usual case, settled cheaply
            return False
        again = header_in(self.header.sheet, number, row, self._kinds)
        if again is None or (again.missing and 2 * again.size <= self.header.size):
            return False
        if again.columns == self.header.columns:
            self._skip(number, row, "repeated column names")
        else:
            remedy = f"These column names differ from those in row {self.header.number}. Give each table its own sheet."
            self._problem(number, remedy)
        return True

    def _stats_in(self, cells: dict[str, Cell]) -> list[Cell]:
        kind = self.header.kind
        return [cell for name, cell in cells.items() if name != "points" and not isinstance(kind.column(name), Text)]

    def _is_heading(self, cells: dict[str, Cell]) -> bool:
        """Only a name or a faction, or words in one other cell."""
        is_words = len(cells) == 1 and any(map(str.isalpha, next(iter(cells.values())).text[:3]))
        return is_words or ("points" not in cells and not self._stats_in(cells))

    def _is_armed(self, row: Row) -> bool:
        """Weapons make it a unit, in a game where all of its stats may be left to their defaults."""
        cells = (row[place] for place in self.header.weapon_places if place in row)
        return any(not cell.merged for cell in cells)

    def _is_total(self, row: Row, cells: dict[str, Cell]) -> bool:
        """The word alone proves nothing: a unit may be called Total War, or Media."""
        first = next(iter(row.values()))
        labels = [notation.words(cell.text) for cell in (first, cells.get("name", first))]
        points = _number_in(cells["points"].text) if "points" in cells else None
        adds_up = points is not None and round(self._points_so_far - points, 6) in self._points_before_each
        stats, calculated = self._stats_in(cells), any(cell.formula for cell in cells.values())
        if any(map(AVERAGE.fullmatch, labels)):
            return not stats or (
                any(re.search(r"[.,]\d*[1-9]", cell.text) for cell in stats) and bool(self._unit_in(cells)[1])
            )
        if any(map(TOTAL.fullmatch, labels)):
            return adds_up or calculated or bool(self._unit_in(cells)[1])
        if any(map(TOTAL.search, labels)) and stats:
            is_unsaved = "points" in cells and cells["points"].kind is CellKind.UNSAVED_FORMULA
            return is_unsaved or (adds_up and points != next(reversed(self.units.values())).points)
        return not stats and (adds_up or calculated) and ("name" not in cells or any(map(TOTAL.search, labels)))

    def _is_shifted(self, number: int, row: Row, has_other_problems: bool) -> bool:
        """An unquoted separator, as in 12,5, pushes the last stat out past its column."""
        lengths, spilt = self.header.sheet.lengths, row.get(max(self.header.columns) + 1, Cell(""))
        too_long = lengths.get(number, 0) > max(lengths.get(each, 0) for each in (self.header.top, self.header.number))
        return too_long and (has_other_problems or notation.typed_number(spilt.text, ()) is not None)

    def _unit_in(self, cells: dict[str, Cell]) -> tuple[Unit, dict[str, str], dict[str, CellValue]]:
        """The unit, a remedy for each column that is wrong, and how each of the others was read."""
        kind, read, remedies = self.header.kind, dict[str, CellValue](), {}
        for name, cell in cells.items():
            try:
                read[name] = read_cell(cell, kind.column(name), kind.spellings[name], self._book.decimal_mark)
            except CellError as error:
                if name == "special" and (mixed := kind.mixed_column()) and cell.kind not in REMEDIES:
                    read[name] = CellValue(mixed.among(names_in(cell, ())))  # the list's reader takes up the rest
                else:
                    remedies[name] = str(error)
        may_be_none = {name for name in read if isinstance(kind.column(name), OptionalNumber)}
        unit = kind({name: each.value for name, each in read.items() if each.value is not None or name in may_be_none})
        for name in self._places:
            if kind.column(name).required and unit.given.get(name) is None:
                cause = "This column has no value for none" if name in read else "It is missing"
                remedies.setdefault(name, f"{cause}. Give {kind.column(name).allowed}.")
        for column, remedy in unit.clashes():
            remedies.setdefault(column, remedy)
        return unit, remedies, read

    def _read_unit(self, number: int, row: Row, cells: dict[str, Cell]) -> None:
        unit, remedies, read = self._unit_in(cells)
        name, slips, lost = unit.name or "", dict[str, str](), list[str]()
        for group in self.header.kind.forgiven_columns:
            if faulty := {each: f"{remedies[each]} Until then it is not played." for each in group if each in remedies}:
                slips, lost = slips | faulty, lost + [each for each in group if each in cells]
                unit, remedies, read = self._unit_in({each: cells[each] for each in cells if each not in lost})
        for column, each in read.items():
            if each.is_doubtful:
                default = self.header.kind.column(column).plain(each.value)
                slips[column] = f"This column cannot be none, so that is not played. For {default}, leave it blank."
                lost.append(column)
            elif each.remark:
                self._noted[f"{each.remark} in the column {quoted(self._heading(column))}"][number] = cells[column].text
            if each.measure and (clash := self._measures.clash(number, column, each.measure)):
                remedies.setdefault(column, clash)
        if self._is_shifted(number, row, bool(remedies)):
            remedy = (
                "It has more cells than there are columns. Quote any cell with a separator in it, or add a heading."
            )
            self._problem(number, remedy, name)
        if "name" not in cells and self._book.format == "frame" and "name" in remedies:
            remedies["name"] += " pandas reads a name such as NA as missing, unless keep_default_na=False."
        for found, own in ((self.problems, remedies), (self.slips, slips)):
            for column in sorted(own, key=self.header.kind.column_order.index):
                found.append(
                    self._at(number, own[column], name, column, cells[column].text if column in cells else None)
                )
        self.units[number] = self._with_unplayed(unit, row, [self._places[column] for column in lost])
        self._points_before_each.add(round(self._points_so_far, 6))
        self._points_so_far += unit.points or 0

    def _with_unplayed(self, unit: Unit, row: Row, lost: Sequence[int]) -> Unit:
        doubtful = [place for place in self._doubtful if not notation.is_nothing(row.get(place, Cell("")).text)]
        unplayed = tuple(f"{self.header.headings[place].text} {row[place].text}" for place in (*lost, *doubtful))
        return unit.with_listing(Listing(unplayed=unplayed)) if unplayed else unit


def read_table(source: str, book: Book, header: Header, kinds: Sequence[type[Unit]]) -> TableReader:
    """A heading that may be for an absent name or points is taken for that if its cells bear it out."""
    table = TableReader(source, book, header, kinds)
    for name in ("name", "points"):
        is_misspelt = any(fault.column == name for fault in near_misses(table.header))
        for place in () if is_misspelt else table.header.guesses_for(name):
            columns = dict(sorted((table.header.columns | {place: name}).items()))
            trial = TableReader(source, book, table.header._replace(columns=columns), kinds)
            is_borne_out = all(each.column != header.headings[place].text for each in trial.problems)
            if is_borne_out and (name == "name" or len(trial.problems) <= len(table.problems)):
                table = trial
                break
    if table.problems and not table.header.forgiven.isdisjoint(table.header.places):
        plain = TableReader(source, book, table.header.without(table.header.forgiven), kinds)
        return table if plain.problems else plain
    return table


def _texts(row: Row) -> dict[int, str]:
    return {place: cell.text for place, cell in row.items()}


def _number_in(text: str) -> float | None:
    return notation.typed_number(text, [notation.suffix_of(text)])


def in_brief(rows: dict[int, str]) -> list[str]:
    """A few rows are each quoted, and many are given as runs of numbers."""
    if len(rows) <= MOST_NAMED:
        return [f"{number} ({quoted(text)})" for number, text in rows.items()]
    starts, ends = [n for n in rows if n - 1 not in rows], [n for n in rows if n + 1 not in rows]
    return [str(start) if start == end else f"{start} to {end}" for start, end in zip(starts, ends, strict=True)]
