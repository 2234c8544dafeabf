"""From the units as read, and the list's other tables, to units that know their weapons, rules, options and limits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from warodds.errors import Problem
from warodds.rosters.headings import Header
from warodds.rosters.listing import Listing
from warodds.rosters.lists import limits, options
from warodds.rosters.lists.armoury import Armoury
from warodds.rosters.lists.tables import Form, Line, Table
from warodds.rosters.names import by_any_name
from warodds.rosters.sheets import notation
from warodds.rosters.sheets.cells import Book, Cell
from warodds.rosters.units import Unit

UNIT_COLUMNS = Form("units", {"weapons": options.WEAPONS, "special": options.SPECIAL, **limits.SPELLINGS}, ())


class ArmyList(NamedTuple):
    """`options` has each as a unit, with its line."""

    units: list[Unit]
    options: dict[Unit, Line]
    notes: list[Problem]


def armoury_of(kind: type[Unit]) -> type[Armoury]:
    return kind.armoury or Armoury


def forms_of(kind: type[Unit]) -> dict[str, Form]:
    return {form.name: form for form in (*armoury_of(kind).forms, options.options_form(kind))}


def list_columns(header: Header) -> dict[int, str]:
    """Among the headings that are not a game's own. `Weapon 1` and `Weapon 2` are both `weapons`."""
    others = {place: cell for place, cell in header.sheet.rows[header.number].items() if place not in header.columns}
    return UNIT_COLUMNS.columns_in(
        {at: cell._replace(text=cell.text.rstrip("123456789")) for at, cell in others.items()}
    )


def read_list(source: str, book: Book, header: Header, units: Mapping[int, Unit], tables: Sequence[Table]) -> ArmyList:
    """`units` are by row."""
    notes: list[Problem] = []
    lines: dict[str, list[Line]] = {}
    for table in tables:
        lines.setdefault(table.form.name, []).extend(table.lines(notes))
    armoury = armoury_of(header.kind)(lines)
    own = Table(UNIT_COLUMNS, source, book, header.sheet, header.number, list_columns(header))
    doubtful = _doubtful_columns(header)
    listed = [
        _listed(unit, Line(own, number, notes, unit.name), armoury, doubtful) if own.columns or doubtful else unit
        for number, unit in units.items()
    ]
    known, with_options = by_any_name(listed), {}
    for line in lines.get("options", ()):
        if unit := options.unit_with_option(line, known, armoury):
            unit = known[unit.name.casefold()] = _within_room(unit, line, armoury)
            with_options[unit] = line
    return ArmyList(listed, with_options, list(dict.fromkeys(notes)))


def _listed(unit: Unit, line: Line, armoury: Armoury, doubtful: Mapping[int, str]) -> Unit:
    found = limits.limits_in(line)
    typed = " ".join(cell.text for name in limits.SPELLINGS for cell in line.cells(name))
    unread = [f"limit {typed}"] * line.spoilt
    weapons, special = armoury.weapons(line, unit), armoury.special(line, unit)
    columns = set(line.table.columns.values())
    cells: dict[str, str | int | None] = {
        name: ", ".join(line.names(name)) or None for name in ("weapons", "special") if name in columns
    }
    if columns & limits.SPELLINGS.keys():
        cells |= {"min": found.least if found.least > 1 else None, "max": found.most}
    unplayed = (*weapons.unplayed, *special.unplayed, *unread, *_misnamed(line, doubtful))
    listing = Listing(cells, weapons.played, special.played, found, None, unplayed)
    return _within_room(unit.with_listing(listing), line, armoury)


def _doubtful_columns(header: Header) -> dict[int, str]:
    """Those that are not read, but look as if they were meant for weapons or special rules, with which of the two."""
    known, guesses = {*header.columns, *list_columns(header)}, {}
    for place, cell in header.sheet.rows[header.number].items():
        is_read = place in known or notation.is_set_aside(cell.text)
        words = [] if is_read else [cell.text, *notation.words(cell.text).split()]
        if (guess := next(filter(None, map(UNIT_COLUMNS.nearest, words)), None)) in ("weapons", "special"):
            guesses[place] = guess
    return guesses


def _misnamed(line: Line, doubtful: Mapping[int, str]) -> Iterator[str]:
    rows = line.table.sheet.rows
    for place, guess in doubtful.items():
        if not notation.is_nothing(typed := rows[line.number].get(place, Cell("")).text):
            line.note(rows[line.table.number][place].text, f"This column is not played. Did you mean {guess!r}?", typed)
            yield typed


def _within_room(unit: Unit, line: Line, armoury: Armoury) -> Unit:
    if not (reason := armoury.too_much(unit)):
        return unit
    line.note("", f"{reason} None of them is played.", unit.name)
    own = unit.listing
    unplayed = (*own.unplayed, *(each.name for each in (*own.weapons, *own.special)))
    return unit.with_listing(replace(own, weapons=(), special=(), unplayed=unplayed))
