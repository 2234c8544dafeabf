"""Carrying unsaved edits over to files that another program has saved meanwhile.

Rows go by their names and columns by their headings, so the other program may have sorted, added or removed some.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

from warodds.errors import InputError
from warodds.rosters.editing.panes import Pane, Rows, panes_of
from warodds.rosters.editing.working_copy import Spot, WorkingCopy
from warodds.rosters.units import Unit

NAMING = ("name", "rule", "unit", "option", "faction", "side")

Key = TypeVar("Key", bound=Hashable)


class Clash(NamedTuple):
    """A cell that both have changed."""

    row: str
    heading: str
    theirs: str
    mine: str


class Merge(NamedTuple):
    """Cells to type over their copy. Those in `clashes` would replace changes of theirs."""

    cells: dict[Spot, str]
    clashes: dict[Spot, Clash]


def merged(mine: WorkingCopy, theirs: WorkingCopy, kinds: Sequence[type[Unit]]) -> Merge:
    """An edited row or column that they have removed comes back."""
    merge, their_panes = Merge({}, {}), panes_of(theirs.layout(kinds))
    for pane in panes_of(mine.layout(kinds)):
        if edits := [spot for spot in mine.edits if spot[:2] == (pane.file, pane.sheet)]:
            alike = sorted(
                (each for each in their_panes if each.table == pane.table), key=lambda p: p.sheet != pane.sheet
            )
            if not alike:
                raise InputError(f"the saved file has no table of {pane.table} to take your edits.")
            _carry(merge, edits, (mine, pane), (theirs, alike[0]))
    return merge


def _carry(merge: Merge, edits: list[Spot], own: tuple[WorkingCopy, Pane], other: tuple[WorkingCopy, Pane]) -> None:
    (mine, pane), (theirs, their_pane) = own, other
    saved, typed, their_rows = pane.rows(mine.as_saved), pane.rows(mine), their_pane.rows(theirs)
    places, new_places = _paired(_column_keys(pane), _column_keys(their_pane)), count(their_pane.next_place(theirs))
    rows, new_rows = (
        _paired(_row_keys(pane, saved), _row_keys(their_pane, their_rows)),
        count(their_pane.next_row(theirs)),
    )
    rows |= _renamed(pane, saved, their_rows, rows, places)

    def spot_for(row: int, place: int) -> Spot:
        if place not in places:
            places[place] = next(new_places)
            merge.cells[their_pane.spot(their_pane.heading_row, places[place])] = pane.headings.get(place, "")
        return their_pane.spot(row, places[place])

    for number in sorted({spot.row for spot in edits} - {pane.heading_row}):
        if number not in rows:
            row = next(new_rows) if number in typed else 0
            merge.cells.update({spot_for(row, place): text for place, text in typed.get(number, {}).items()})
            continue
        name = " ".join(_names(pane, saved[number]))
        for spot in (each for each in edits if each.row == number):
            there = spot_for(rows[number], spot.column)
            merge.cells[there], their_text = mine.edits[spot], theirs.text_at(there)
            if their_text not in (saved[number].get(spot.column, ""), mine.edits[spot]):
                merge.clashes[there] = Clash(name, pane.headings.get(spot.column, ""), their_text, mine.edits[spot])


def _renamed(pane: Pane, saved: Rows, theirs: Rows, rows: dict[int, int], places: dict[int, int]) -> dict[int, int]:
    """Of the rows that are left, two with the same stats are one."""
    stats = [place for place in places if pane.columns.get(place) not in NAMING]
    taken = set(rows.values())
    return _paired(
        _numbered((n, tuple(row.get(at) for at in stats)) for n, row in saved.items() if n not in rows),
        _numbered((n, tuple(row.get(places[at]) for at in stats)) for n, row in theirs.items() if n not in taken),
    )


def _names(pane: Pane, row: dict[int, str]) -> list[str]:
    return [row[place] for column in NAMING for place in pane.places(column) if place in row]


def _row_keys(pane: Pane, rows: Rows) -> dict[Hashable, int]:
    return _numbered((number, tuple(_names(pane, row))) for number, row in rows.items())


def _column_keys(pane: Pane) -> dict[Hashable, int]:
    return _numbered((place, pane.columns.get(place, heading)) for place, heading in pane.headings.items())


def _numbered(pairs: Iterable[tuple[int, Key]]) -> dict[Hashable, int]:
    """A key that comes again is told apart by its turn."""
    seen, found = Counter[Key](), dict[Hashable, int]()
    for position, key in pairs:
        found[key, seen[key]] = position
        seen[key] += 1
    return found


def _paired(mine: dict[Hashable, int], theirs: dict[Hashable, int]) -> dict[int, int]:
    return {position: theirs[key] for key, position in mine.items() if key in theirs}
