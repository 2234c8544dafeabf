"""Starter rosters, with their columns explained."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from warodds.errors import OutputError, RosterWarning
from warodds.files import write_together, write_whole
from warodds.questions.inputs import Bounded, Choice, Input, Plain
from warodds.rosters.army import Army
from warodds.rosters.edits import cell_of
from warodds.rosters.lists.armoury import Armoury, armoury_of
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.reading import AS_IT_IS, VOCABULARY, bundled_roster, roster_in
from warodds.rosters.units import Columns, Text, Unit
from warodds.rosters.writing import check_target, new_file
from warodds.sheets.cells import Sheet, Value


class Starter(NamedTuple):
    """A table with its headings. `guide` has each column's name, its meaning and what to type."""

    title: str
    rows: Sequence[Sequence[Value]]
    guide: Sequence[Sequence[str]]


def write_starter_list(kind: type[Unit], path: Path, *, overwrite: bool, army: Army | None = None) -> None:
    """The bundled army list, with its vocabulary on a last sheet."""
    if weapon_class_of(kind):
        write_starter(kind, path, overwrite=overwrite, army=army)
        return
    armoury = _armoury_of(kind)
    if path.suffix.lower() != ".xlsx":
        raise OutputError("an army list has several sheets. Give a name that ends in .xlsx.")
    check_target(path, None, overwrite=overwrite, remedy="--force")
    headings = bundled_roster(kind, kind.bundled_list).origin.header.columns.values()
    guide = [["Units", name, _what_to_type(kind.column(name)), kind.column(name).meaning] for name in headings]
    first, *others = armoury.vocabulary
    sheets = [*bundled_roster(kind, kind.bundled_list).origin.book.sheets, _sheet(VOCABULARY, [first, *guide, *others])]
    write_whole(path, new_file(sheets, ".xlsx", headed=True))


def write_starter(kind: type[Unit], path: Path, *, overwrite: bool, army: Army | None = None) -> None:
    """A table of weapons is another sheet of a workbook, and another file beside a text file."""
    tables = _starter_tables(kind, army)
    places = [path, path.parent / f"{path.stem}-weapons{path.suffix}"][
        : 1 if path.suffix.lower() == ".xlsx" else len(tables)
    ]
    for place in places:
        check_target(place, None, overwrite=overwrite, remedy="--force")
    write_together({place: _explained(tables[at:], place) for at, place in enumerate(places)})
    for place in places[1:]:
        warnings.warn(f"wrote {place} too. Give it with --weapons.", RosterWarning, stacklevel=2)


def write_explained(
    path: Path, title: str, table: Sequence[Sequence[Value]], guide: Sequence[Sequence[str]], *, overwrite: bool
) -> None:
    check_target(path, None, overwrite=overwrite, remedy="--force")
    write_whole(path, _explained([Starter(title, table, guide)], path))


def _explained(tables: Sequence[Starter], path: Path) -> bytes:
    """A workbook explains the columns on a last sheet, and a text file in rows above its table, which is the first."""
    if path.suffix.lower() != ".xlsx":
        lines = [[f"# {name}: {meaning}. {allowed}."] for name, meaning, allowed in tables[0].guide]
        return new_file([_sheet("", [*lines, [], *tables[0].rows])], path.suffix.lower(), headed=True)
    guide = [["Column", "Meaning", "What to type"], *tables[0].guide]
    for each in tables[1:]:
        guide += [[], [f"On the sheet {each.title}"], *each.guide]
    sheets = [*(_sheet(each.title, each.rows) for each in tables), _sheet("Columns", guide)]
    return new_file(sheets, ".xlsx", headed=True)


def starter_units(kind: type[Unit], *, army_list: bool, army: Army | None = None) -> Sequence[Unit]:
    if army_list and not weapon_class_of(kind) and _armoury_of(kind):
        return bundled_roster(kind, kind.bundled_list).units
    return roster_in(_explained(_starter_tables(kind, army), Path("roster.xlsx")), Path(), [kind], AS_IT_IS).units


def _armoury_of(kind: type[Unit]) -> type[Armoury]:
    if not (kind.bundled_list and kind.armoury):
        raise OutputError(f"{kind.game} has no weapons or special rules to list. Leave out --army-list.")
    return armoury_of(kind)


def _starter_tables(kind: type[Unit], army: Army | None) -> list[Starter]:
    """The first example unit has a melee weapon, and the second a missile weapon too, and all that an army needs."""
    cheaper = max(round(army.typical_points * 2 / 3), 1) if army and army.typical_points else 10
    units: Sequence[Mapping[str, Any]] = kind.starter_rows or [
        _example(kind, number)
        | {"name": f"Example {number}", "faction": "Examples", "points": cheaper * number}
        | (army.required_cells(kind) if army and number == 2 else {})
        for number in (1, 2)
    ]
    columns = list(map(kind.column, kind.column_order))
    if not (weapon := weapon_class_of(kind)):
        return [_starter("Units", columns, units)]
    reach = weapon.declared["range"]
    assert isinstance(reach, Bounded)
    blade: Mapping[str, Any] = _example(weapon, 1) | {
        "name": "Blade",
        "range": reach.lowest if reach.required else "",
        "min_range": 0,
    }
    bow: Mapping[str, Any] = _example(weapon, 2) | {"name": "Bow", "min_range": 0}
    armed = [{**row, "weapons": names} for row, names in zip(units, cycle(["Blade", "Blade, Bow"]))]
    carried = Text("the names of its weapons, with commas between; a dash for none", required=True)
    carried.name = "weapons"
    return [_starter("Units", [*columns, carried], armed), _starter("Weapons", weapon.declared.values(), [blade, bow])]


def _starter(title: str, columns: Collection[Input[Any]], rows: Sequence[Mapping[str, Plain]]) -> Starter:
    names = [each.name for each in columns]
    guide = [[each.name, each.meaning, _what_to_type(each)] for each in columns]
    return Starter(title, [names, *([row.get(name) for name in names] for row in rows)], guide)


def _example(kind: type[Columns], quarters: int) -> dict[str, Plain]:
    """Each number is that far up its range."""

    def value(column: Input[Any]) -> Plain:
        if column.default is not None:
            plain = column.plain(column.default)
            return ("yes" if plain else "no") if isinstance(plain, bool) else plain
        if isinstance(column, Bounded):
            return column.lowest + round(min(column.highest - column.lowest, 24) * quarters / 4)
        return next(iter(column.members)) if isinstance(column, Choice) else "1" if column.required else ""

    return {each.name: value(each) for each in kind.declared.values()}


def _what_to_type(column: Input[Any]) -> str:
    return f"{'Required' if column.required else 'Optional'}: {column.allowed}"


def _sheet(name: str, rows: Sequence[Sequence[Value]]) -> Sheet:
    sheet = Sheet(name)
    for number, values in enumerate(rows, start=1):
        for place, value in enumerate(values):
            sheet.put(number, place, cell_of(value))
    return sheet
