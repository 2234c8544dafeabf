"""Finding a roster's table: which sheet, which row of column names, and so which game."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from warodds.errors import FileError, listed, quoted, unknown_name
from warodds.rosters.sheets.cells import Book, Row, Sheet
from warodds.rosters.sheets.notation import POINTS, folded, is_set_aside, words
from warodds.rosters.units import Unit

OWN_GAME = "For a game of your own, give its file with --rules, or game= in Python: see docs/own-game.md."
LEAST_HEADINGS = 3
LONGEST_HEADING = 60
OTHER_MEASURES = re.compile("[%$£€]")
BRACKETED = re.compile(r"(.*?)[(\[](.*)[)\]]\W*")


class Header(NamedTuple):
    """`columns` gives the column that each recognised heading names, by its place."""

    sheet: Sheet
    number: int
    kind: type[Unit]
    columns: dict[int, str]

    @property
    def headings(self) -> list[str]:
        return [cell.text for cell in self.sheet.rows[self.number].values()]

    @property
    def missing(self) -> list[str]:
        required = (each.name for each in self.kind.declared.values() if each.required)
        return [name for name in required if name not in self.columns.values()]

    @property
    def is_foreign(self) -> bool:
        """Whether it has more headings of its own than it has of its game's stats."""
        stats = set(self.columns.values()) - {"name", "points"}
        return sum(not is_set_aside(each) for each in self.headings) - len(self.columns) >= max(len(stats), 2)

    @property
    def size(self) -> int:
        return len(set(self.columns.values()))


@cache
def known_headings(kind: Any) -> dict[str, str]:
    """The column that each heading means, with spaces removed: `AP to-hit` and `ApToHit` are alike."""
    others = [(heading, name) for name in kind.column_order for heading in kind.spellings[name].headings.split(",")]
    return {words(heading).replace(" ", ""): name for heading, name in [*others, *((n, n) for n in kind.column_order)]}


def column_named(heading: str, kind: Any) -> str | None:
    """A heading may add a unit or its own abbreviation in brackets: `Range (in)`, `Assault (AS)`."""
    return _column_named(heading, kind)


@lru_cache(maxsize=4096)
def _column_named(heading: str, kind: Any) -> str | None:
    if len(heading) > LONGEST_HEADING or OTHER_MEASURES.search(heading) or is_set_aside(heading):
        return None
    known = known_headings(kind)
    bracketed = BRACKETED.fullmatch(heading)
    if bracketed:
        outside, inside = (known.get(words(part).replace(" ", "")) for part in bracketed.groups())
        if outside and (inside == outside or folded(bracketed[2]).strip(" .") in {*kind.measures, *POINTS}):
            return outside
    return known.get(words(heading).replace(" ", ""))


def header_in(sheet: Sheet, number: int, row: Row, kinds: Sequence[type[Unit]]) -> Header | None:
    """The row read as column names for the game that it suits best, if it suits any."""
    headers = [
        Header(sheet, number, kind, {at: name for at, cell in row.items() if (name := column_named(cell.text, kind))})
        for kind in kinds
    ]
    best = max(headers, key=lambda header: (not header.missing, header.size))
    return best if best.size >= _least_headings(best.kind) else None


def _least_headings(kind: type[Unit]) -> int:
    """A designer's game may need only a name and one stat."""
    required = sum(each.required for each in kind.declared.values())
    return LEAST_HEADINGS if kind.bundled_roster else min(max(required, 2), LEAST_HEADINGS)


def find_header(
    book: Book, kinds: Sequence[type[Unit]], wanted: str | None, is_of_options: Callable[[str], bool]
) -> Header:
    """A table of options may have every stat's column, and is told from the units by a heading of its own."""
    sheets = book.sheets if wanted is None else [_sheet_named(book, str(wanted))]
    if not any(sheet.rows or sheet.problem for sheet in sheets):
        raise FileError("it is empty. Start from the file that `warodds init` writes.")
    found = [header for sheet in sheets if (header := _first_header(sheet, kinds))]
    if not found and (problems := [sheet.problem for sheet in sheets if sheet.problem]):
        raise FileError(problems[0])
    if not found:
        raise FileError(
            "no row names the columns of a roster, such as name, points and each stat. "
            "Check that it is a spreadsheet or a CSV file, and compare it with what `warodds init` writes. " + OWN_GAME
        )
    fitting = [header for header in found if not header.missing] or [max(found, key=lambda header: header.size)]
    fitting = [header for header in fitting if not header.sheet.hidden] or fitting
    fitting = [each for each in fitting if not any(map(is_of_options, each.headings))] or fitting
    if len(fitting) > 1:
        names = listed((quoted(header.sheet.name) for header in fitting), "and")
        raise FileError(f"the sheets {names} each hold a roster. Choose one with --sheet.")
    if fitting[0].sheet.problem:
        raise FileError(fitting[0].sheet.problem)
    return fitting[0]


def _sheet_named(book: Book, name: str) -> Sheet:
    if not book.sheets or not book.sheets[0].name:
        raise FileError(f"it has no sheets to choose {quoted(name)} from. Leave out --sheet.")
    exact = [sheet for sheet in book.sheets if sheet.name == name]
    for sheet in exact or [sheet for sheet in book.sheets if folded(sheet.name).strip() == folded(name).strip()]:
        return sheet
    raise FileError(unknown_name("the sheet", name, [sheet.name for sheet in book.sheets]))


def _first_header(sheet: Sheet, kinds: Sequence[type[Unit]]) -> Header | None:
    """The first row that has most of the names that any row has, so that a legend above the table is passed over."""
    rows = ((number, row) for number, row in sheet.rows.items() if len(row) >= min(map(_least_headings, kinds)))
    headers = [header for number, row in rows if (header := header_in(sheet, number, row, kinds))]
    fullest = max((header.size for header in headers), default=0)
    return next((header for header in headers if 2 * header.size > fullest), None)
