"""Finding a roster's table: which sheet, which row of column names, and so which game."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from warodds.errors import FileError, listed, quoted, unknown_name
from warodds.rosters.stacked import is_of_measures, stacks_around
from warodds.rosters.units import Unit
from warodds.sheets.cells import TOP_ROWS, Book, Row, Sheet
from warodds.sheets.footnotes import without_marks
from warodds.sheets.notation import POINTS, folded, is_set_aside, words

OWN_GAME = "For a game of your own, give its file with --rules, or game= in Python: see docs/own-game.md."
LEAST_HEADINGS = 3
LONGEST_HEADING = 60
OTHER_MEASURES = re.compile("[%$£€]")
MONEY = re.compile("[$£€¥]|[A-Z]{2,4}|(?i:g[cp]|gold|credits|crowns|coins|ducats)")
BRACKETED = re.compile(r"(.*?)[(\[](.*)[)\]]\W*")


class Header(NamedTuple):
    """`columns` gives the column that each recognised heading names, by its place.

    The `headings` may be those of two rows, joined. `number` is then the lower, and `top` the upper.
    """

    sheet: Sheet
    number: int
    kind: type[Unit]
    columns: dict[int, str]
    headings: Row
    top: int

    @property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in sorted(self.columns.items(), reverse=True)}

    @property
    def unknown(self) -> dict[int, str]:
        """The other headings, but for those that were set aside."""
        others = ((place, cell.text) for place, cell in self.headings.items() if place not in self.columns)
        return {place: text for place, text in others if not is_set_aside(text)}

    @property
    def weapon_places(self) -> list[int]:
        """Those headed `weapons`, in a game whose units have no attack without them."""
        is_needed = self.kind.armoury and self.kind.armoury.is_needed
        return [place for place, text in self.unknown.items() if words(text) == "weapons"] if is_needed else []

    @property
    def missing(self) -> list[str]:
        required = (each.name for each in self.kind.declared.values() if each.required)
        return [name for name in required if name not in self.columns.values()]

    @property
    def is_foreign(self) -> bool:
        """Whether it has more headings of its own than it has of its game's stats."""
        return len(self.unknown) >= max(len(self.places.keys() - {"name", "points"}), 2)

    @property
    def size(self) -> int:
        return len(set(self.columns.values()))

    @property
    def forgiven(self) -> set[str]:
        return {name for group in self.kind.forgiven_columns for name in group}

    def without(self, names: Container[str]) -> "Header":
        return self._replace(columns={place: name for place, name in self.columns.items() if name not in names})

    def guesses_for(self, name: str) -> list[int]:
        """The places of headings that may be for that absent column, the likeliest first."""
        guesses = [each.strip() for each in self.kind.spellings[name].guesses.split(",")]
        ranks = {place: guesses.index(words(text)) for place, text in self.unknown.items() if words(text) in guesses}
        if name == "points":
            ranks |= {place: -1 for place, text in self.unknown.items() if _is_cost_in_money(text, self.kind)}
        return [] if name in self.places else sorted(ranks, key=ranks.__getitem__)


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


def measure_in(heading: str) -> str:
    """What is in its brackets, as in `Range (in)`."""
    bracketed = BRACKETED.fullmatch(without_marks(heading[:LONGEST_HEADING]))
    return folded(bracketed[2]).strip(" .") if bracketed else ""


def _is_cost_in_money(heading: str, kind: type[Unit]) -> bool:
    """`Cost (IPC)` or `Price ($)`, but not `Cost (old)`."""
    bracketed = BRACKETED.fullmatch(heading[:LONGEST_HEADING])
    return bool(bracketed and column_named(bracketed[1], kind) == "points" and MONEY.fullmatch(bracketed[2]))


def header_in(sheet: Sheet, number: int, row: Row, kinds: Sequence[type[Unit]]) -> Header | None:
    """The row read as column names for the game that it suits best, if it suits any."""
    best = max((_header(sheet, number, row, kind) for kind in kinds), key=_fit)
    return best if best.size + bool(best.weapon_places) >= _least_headings(best.kind) else None


def _header(sheet: Sheet, number: int, row: Row, kind: Any) -> Header:
    """A heading with a footnote mark counts only if no other names its column."""
    columns = {place: name for place, cell in row.items() if (name := column_named(cell.text, kind))}
    for place, cell in row.items():
        if place not in columns and (name := _marked_column(cell.text, kind)) and name not in columns.values():
            columns[place] = name
    return Header(sheet, number, kind, dict(sorted(columns.items())), row, number)


@lru_cache(maxsize=4096)
def _marked_column(heading: str, kind: Any) -> str | None:
    return column_named(without_marks(heading), kind)


def _fit(header: Header) -> tuple[bool, int]:
    return not header.missing, header.size


def _least_headings(kind: type[Unit]) -> int:
    """A designer's game may need only a name and one stat."""
    required = sum(each.required for each in kind.declared.values())
    return LEAST_HEADINGS if kind.bundled_roster else min(max(required, 2), LEAST_HEADINGS)


def find_header(
    book: Book, kinds: Sequence[type[Unit]], wanted: str | None, is_of_options: Callable[[Header], bool]
) -> Header:
    """A table of options may have every stat's column too."""
    sheets = book.sheets if wanted is None else [_sheet_named(book, str(wanted))]
    if not any(sheet.rows or sheet.problem for sheet in sheets):
        raise FileError("it is empty. Start from the file that `warodds init` writes.")
    found = [header for sheet in sheets if (header := first_header(sheet, kinds))]
    if not found and (problems := [sheet.problem for sheet in sheets if sheet.problem]):
        raise FileError(problems[0])
    if not found:
        raise FileError(
            "no row names the columns of a roster, such as name, points and each stat. "
            "Check that it is a spreadsheet or a CSV file, and compare it with what `warodds init` writes. "
            + what_is_needed(kinds)
        )
    fitting = [header for header in found if not header.missing] or [max(found, key=lambda header: header.size)]
    fitting = [header for header in fitting if not header.sheet.hidden] or fitting
    fitting = [each for each in fitting if not is_of_options(each)] or fitting
    fitting = [each for each in fitting if each.without(each.forgiven).size >= _least_headings(each.kind)] or fitting
    if len(fitting) > 1:
        names = listed((quoted(header.sheet.name) for header in fitting), "and")
        raise FileError(f"the sheets {names} each hold a roster. Choose one with --sheet.")
    if fitting[0].sheet.problem:
        raise FileError(fitting[0].sheet.problem)
    return fitting[0]


def what_is_needed(kinds: Sequence[type[Unit]]) -> str:
    """For a file that fits no game: the columns of each game of the designer's own, or else how to give one."""
    needs = (
        f"{kind.game} needs {listed((each.name for each in kind.declared.values() if each.required), 'and')}."
        for kind in kinds
        if not kind.bundled_roster
    )
    return " ".join(needs) or OWN_GAME


def _sheet_named(book: Book, name: str) -> Sheet:
    if not book.sheets or not book.sheets[0].name:
        raise FileError(f"it has no sheets to choose {quoted(name)} from. Leave out --sheet.")
    exact = [sheet for sheet in book.sheets if sheet.name == name]
    for sheet in exact or [sheet for sheet in book.sheets if folded(sheet.name).strip() == folded(name).strip()]:
        return sheet
    raise FileError(unknown_name("the sheet", name, [sheet.name for sheet in book.sheets]))


def first_header(sheet: Sheet, kinds: Sequence[type[Unit]]) -> Header | None:
    """The first row that has most of the names that any row has, so that a legend above the table is passed over."""
    rows = {number: row for number, row in sheet.rows.items() if len(row) >= min(map(_least_headings, kinds))}
    headers = [header for number, row in rows.items() if (header := header_in(sheet, number, row, kinds))]
    fullest = max((header.size for header in headers), default=0)
    first = next((header for header in headers if 2 * header.size > fullest), None)
    numbers = [first.number] if first else islice(sheet.rows, TOP_ROWS)
    stacks = [header for number in numbers for kind in kinds for header in _stacks(sheet, number, kind)]
    of_measures = [each for each in stacks if is_of_measures(sheet.rows[each.number])]
    if first and (own := [each for each in of_measures if each.kind is first.kind and each.top == first.number]):
        return own[0]
    return max([first, *stacks] if first else stacks, key=_fit, default=None)


def _stacks(sheet: Sheet, number: int, kind: type[Unit]) -> Iterator[Header]:
    for lower, row in stacks_around(sheet, number, partial(column_named, kind=kind)):
        if (header := _header(sheet, lower, row, kind)._replace(top=lower - 1)).size >= _least_headings(kind):
            yield header
