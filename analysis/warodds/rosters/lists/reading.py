"""From the units as read, and the list's other tables, to units that know their weapons, rules, options and limits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from warodds.errors import Problem
from warodds.rosters.headings import Header
from warodds.rosters.keywords import keyword_columns, with_keywords
from warodds.rosters.listing import Listing
from warodds.rosters.lists import limits, options
from warodds.rosters.lists.armoury import Armoury, armoury_of
from warodds.rosters.lists.entries import entry_key, names_in
from warodds.rosters.lists.squad_sizes import with_sizes_noted
from warodds.rosters.lists.tables import IF_REMARKS, Form, Line, Remark, Table
from warodds.rosters.names import by_plural
from warodds.rosters.units import Unit
from warodds.sheets import notation
from warodds.sheets.cells import Book, Cell

UNIT_COLUMNS = Form("units", {"weapons": options.WEAPONS, "special": options.SPECIAL, **limits.SPELLINGS}, ())
EQUIPMENT = ("weapons", "special")


class ArmyList(NamedTuple):
    """`options` has each as a unit, with its line."""

    units: list[Unit]
    options: dict[Unit, Line]
    notes: list[Problem]


def forms_of(kind: type[Unit]) -> dict[str, Form]:
    return {form.name: form for form in (*armoury_of(kind).forms, options.options_form(kind))}


def list_columns(header: Header) -> dict[int, str]:
    """Those that are not a game's own, and any of mixed keywords. `Weapon 1` and `Weapon 2` are both `weapons`."""
    mixed = {at: name for at, name in header.columns.items() if name == "special" and header.kind.mixed_column()}
    others = {at: Cell(text.rstrip("123456789")) for at, text in header.unknown.items()}
    return mixed | UNIT_COLUMNS.columns_in(others)


def read_list(source: str, book: Book, header: Header, units: Mapping[int, Unit], tables: Sequence[Table]) -> ArmyList:
    """`units` are by row."""
    units, notes = with_sizes_noted(source, header, units)
    lines: dict[str, list[Line]] = {}
    known = {*_names_defined(tables), *_keywords_of(header.kind)}
    for table in tables:
        lines.setdefault(table.form.name, []).extend(table.lines(notes, known))
        if table.book is not book and max(table.sheet.rows) == table.number:
            notes.append(Remark(table.source, "it has no rows under its column names"))
    armoury = armoury_of(header.kind)(lines)
    own = Table(UNIT_COLUMNS, source, book, header.sheet, header.number, list_columns(header), header.headings)
    doubtful = _doubtful_columns(header)
    listed = [
        _listed(unit, Line(own, number, notes, unit.name, known), armoury, doubtful)
        if own.columns or doubtful
        else unit
        for number, unit in units.items()
    ]
    for place, remedy in (doubtful | _unplayable_columns(header, tables, listed)).items():
        if any(_typed_in(own, number, place) for number in units):
            notes.append(Problem(source, remedy, header.sheet.name, header.number, "", header.headings[place].text))
    reader = options.OptionReader(listed, armoury)
    read = ((reader.unit_in(line), line) for line in lines.get("options", ()))
    with_options = {_within_room(unit, line, armoury): line for unit, line in read if unit}
    return ArmyList(listed, with_options, list(dict.fromkeys(notes)))


def _names_defined(tables: Sequence[Table]) -> Iterator[str]:
    for table in (each for each in tables if each.form.name in EQUIPMENT):
        for name in filter(None, (line.text(table.form.required[0]) for line in table.lines([]))):
            yield from filter(None, (name.casefold(), entry_key(name)))
            if table.form.name == "weapons":
                yield from filter(None, map(entry_key, by_plural([name])))


def _keywords_of(kind: type[Unit]) -> Iterator[str]:
    columns = keyword_columns(kind) if armoury_of(kind).mixes_keywords else []
    return (entry_key(word) for column in columns for word in column.words)


def _listed(unit: Unit, line: Line, armoury: Armoury, doubtful: Mapping[int, str]) -> Unit:
    named = {column: ", ".join(line.names(column)) or None for column in EQUIPMENT}
    found = limits.limits_in(line, is_unique=armoury.is_needed and line.take("special", limits.UNIQUE_WORDS))
    typed = " ".join(cell.text for name in limits.SPELLINGS for cell in line.cells(name))
    unread = [f"limit {typed}"] * line.spoilt
    silent = Line(line.table, line.number, [])  # a column that is not played at all gets one note
    weapons = armoury.weapons(line if _plays(type(unit), "weapons") else silent, unit)
    special = armoury.special(line if _plays(type(unit), "special") else silent, unit)
    columns = set(line.table.columns.values())
    cells: dict[str, str | int | None] = {name: text for name, text in named.items() if name in columns}
    if columns & limits.SPELLINGS.keys():
        cells |= {"min": found.least if found.least > 1 else None, "max": found.most}
    misnamed = filter(None, (_typed_in(line.table, line.number, place) for place in doubtful))
    unplayed = (*unit.listing.unplayed, *weapons.unplayed, *special.unplayed, *unread, *misnamed, *line.strays())
    listing = Listing(cells, weapons.played, special.played, found, None, unplayed)
    listed = _with_special(unit, listing, special.keywords)
    for name in (each for each in listed.listing.unplayed if each not in unplayed):
        line.note("", "This extra weapon is not played.", name)
    return _within_room(listed, line, armoury)


def _with_special(unit: Unit, listing: Listing, keywords: Mapping[str, int]) -> Unit:
    """Only now is it known which words of a mixed column are keywords."""
    if mixed := unit.mixed_column():
        unit = type(unit)({**unit.given, mixed.name: mixed.default})
    return type(unit)({**unit.given, **with_keywords(unit, keywords), "listing": listing})


def _typed_in(table: Table, number: int, place: int) -> str:
    text = table.sheet.rows[number].get(place, Cell("")).text
    return "" if notation.is_nothing(text) else text


def _doubtful_columns(header: Header) -> dict[int, str]:
    """Those that are not read, but look as if they were meant for weapons or special rules, each with its remedy."""
    known, remedies = list_columns(header), {}
    for place, heading in header.unknown.items():
        words = [] if place in known else [heading, *notation.words(heading).split()]
        if (guess := next(filter(None, map(UNIT_COLUMNS.nearest, words)), None)) in EQUIPMENT:
            meant = f"This column is not played. Did you mean {guess!r}? {IF_REMARKS}"
            remedies[place] = meant if _plays(header.kind, guess) else _not_played_by(header.kind)
    return remedies


def _unplayable_columns(header: Header, tables: Sequence[Table], units: Sequence[Unit]) -> dict[int, str]:
    """Those of weapons or special rules that have no table, and so may be mere remarks, each with its remedy."""
    lacking = set(EQUIPMENT) - {table.form.name for table in tables}
    unplayed = {name for unit in units for name in unit.listing.unplayed}
    remedy = "No unit with a name here that is not defined is wholly played. Give its table with --{}. " + IF_REMARKS
    rows = [row for number, row in header.sheet.rows.items() if number > header.number]
    return {
        place: remedy.format(column) if _plays(header.kind, column) else _not_played_by(header.kind)
        for place, column in list_columns(header).items()
        if column in lacking - set(header.columns.values())
        and any(unplayed.intersection(names_in(row[place], ())) for row in rows if place in row)
    }


def _plays(kind: type[Unit], column: str) -> bool:
    return any(form.name == column for form in armoury_of(kind).forms)


def _not_played_by(kind: type[Unit]) -> str:
    declared = "" if kind.bundled_roster else ", or declare it as Text in the class"
    return (
        f"{kind.game} does not play this column, so no unit with anything in it is wholly played. "
        f"{IF_REMARKS.removesuffix('.')}{declared}."
    )


def _within_room(unit: Unit, line: Line, armoury: Armoury) -> Unit:
    if not (reason := armoury.too_much(unit)):
        return unit
    line.note("", f"{reason} None of them is played.", unit.name)
    own = unit.listing
    unplayed = (*own.unplayed, *(each.name for each in (*own.weapons, *own.special)))
    return unit.with_listing(replace(own, weapons=(), special=(), unplayed=unplayed))
