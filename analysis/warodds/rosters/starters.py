"""Starter rosters, with their columns explained."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple, cast

from warodds.errors import OutputError, RosterWarning
from warodds.files import write_together, write_whole
from warodds.questions.inputs import Bounded, Choice, Input, Plain
from warodds.rosters.army import Army
from warodds.rosters.edits import cell_of
from warodds.rosters.files import new_file
from warodds.rosters.headings import column_named
from warodds.rosters.lists.armoury import armoury_of
from warodds.rosters.lists.tables import VOCABULARY, VOCABULARY_HEADINGS
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.reading import AS_IT_IS, bundled_roster, roster_in
from warodds.rosters.units import Columns, Text, Unit
from warodds.rosters.weapons import Weapon
from warodds.rosters.writing import check_target
from warodds.sheets.cells import Sheet, Value

USUAL_SQUAD = 5
RULES = "Special rules"
OPTION_COLUMNS = (
    ("unit", "whose option it is", "Required: its name, or as in Scout (Kingdom) where two factions have one"),
    ("option", "what it is called", "Required: a name that no other option of the unit has"),
    ("group", "a unit may take options from each group", "Optional: any name"),
    ("points", "what it adds to the unit's points", "Optional: a number, or a dash if it is free"),
    ("replaces", "the weapons that it takes away", "Optional: as in the unit's own column of weapons"),
    ("weapons", "the weapons that it gives", "Optional: likewise"),
    ("special", "the special rules and keywords that it gives", "Optional: their names, with commas between"),
    ("max", "the most picks that a unit may make from its group", "Optional: a whole number. Blank is 1"),
)


class Starter(NamedTuple):
    """A table with its headings. `guide` has each column's name, its meaning and what to type."""

    title: str
    rows: Sequence[Sequence[Value]]
    guide: Sequence[Sequence[str]]


def write_starter_list(kind: type[Unit], path: Path, *, overwrite: bool, army: Army | None = None) -> None:
    """A whole army list, with its vocabulary on a last sheet."""
    sheets = _list_sheets(kind, army)
    if path.suffix.lower() != ".xlsx":
        raise OutputError("an army list has several sheets. Give a name that ends in .xlsx.")
    check_target(path, None, overwrite=overwrite, remedy="--force")
    write_whole(path, new_file(sheets, ".xlsx", headed=True))


def _list_sheets(kind: type[Unit], army: Army | None) -> list[Sheet]:
    """The bundled list, or else examples in the game's own columns."""
    if weapon_class_of(kind):
        tables = _list_tables(kind, army)
        guide = [[each.title, name, allowed, meaning] for each in tables for name, meaning, allowed in each.guide]
        sheets = [_sheet(each.title, each.rows) for each in tables]
    elif kind.bundled_list:
        origin = bundled_roster(kind, kind.bundled_list).origin
        columns = map(kind.column, origin.header.columns.values())
        guide, sheets = (
            [["Units", each.name, _what_to_type(each), each.meaning] for each in columns],
            origin.book.sheets,
        )
    else:
        raise OutputError(f"{kind.game} has no weapons to list. Leave out --army-list.")
    explained = {(sheet, column) for sheet, column, *_ in guide if sheet != RULES}
    words = [row for row in armoury_of(kind).vocabulary() if (row[0], row[1]) not in explained]
    return [*sheets, _sheet(VOCABULARY, [VOCABULARY_HEADINGS, *guide, *words])]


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
    return roster_in(starter_workbook(kind, army_list=army_list, army=army), Path(), [kind], AS_IT_IS).units


def starter_workbook(kind: type[Unit], *, army_list: bool, army: Army | None = None) -> bytes:
    if army_list:
        return new_file(_list_sheets(kind, army), ".xlsx", headed=True)
    return _explained(_starter_tables(kind, army), Path("roster.xlsx"))


def _starter_tables(kind: type[Unit], army: Army | None) -> list[Starter]:
    columns, units = _unit_columns(kind), _example_units(kind, army)
    if not (weapon := weapon_class_of(kind)):
        return [_starter("Units", columns, units)]
    return [
        _starter("Units", columns, units),
        _starter("Weapons", weapon.declared.values(), _example_weapons(weapon)[:2]),
    ]


def _list_tables(kind: type[Unit], army: Army | None) -> list[Starter]:
    """The second unit has the first of the example rules, and an option gives the last."""
    weapon, armoury = cast(type[Weapon], weapon_class_of(kind)), armoury_of(kind)
    columns, (first, *others) = _unit_columns(kind), _example_units(kind, army)
    rules = [str(row["rule"]) for row in armoury.starter_rules()]
    column = column_named("special", kind)
    if rules and not column:
        columns.append(_words("special", "its special rules", "Optional: names from their sheet, with commas between"))
    if rules:
        column = column or "special"
        others = [row | {column: ", ".join(filter(None, [row.get(column), rules[0]]))} for row in others]
    count, step = _count(kind, first), max(round((first.get("points") or 0) / 10), 1)
    options: list[dict[str, Any]] = [
        {"option": "Axe", "group": "Melee", "replaces": f"{count}Blade", "weapons": f"{count}Axe"},
        {"option": "Bow", "group": "Missile", "weapons": f"{count}Bow"},
        *({"option": name, "group": "Training", "special": name} for name in rules[-1:]),
    ]
    options = [row | {"unit": first["name"], "points": step, "max": 1} for row in options]
    headings = list(dict.fromkeys(name for row in armoury.starter_rules() for name in row))
    rule_rows: list[Sequence[Value]] = [
        headings,
        *([row.get(name) for name in headings] for row in armoury.starter_rules()),
    ]
    tables = [
        _starter("Units", columns, [first, *others]),
        _starter("Weapons", weapon.declared.values(), _example_weapons(weapon)),
        *[Starter(RULES, rule_rows, [])] * bool(rules),
        _starter("Options", [_words(*each) for each in OPTION_COLUMNS], options),
    ]
    stats = ["any stat", "a change to that stat, in a column of its name", "Optional: a number such as +1 or -1"]
    return [*tables[:-1], tables[-1]._replace(guide=[*tables[-1].guide, stats])]


def _unit_columns(kind: type[Unit]) -> list[Input[Any]]:
    columns = list(map(kind.column, kind.column_order))
    names = "each with its count for the whole squad, as in 5 Blade" if kind.squad_column else "their names"
    weapons = _words("weapons", "its weapons", f"Required: {names}, with commas between; a dash for none")
    return [*columns, weapons] if weapon_class_of(kind) else columns


def _example_units(kind: type[Unit], army: Army | None) -> list[dict[str, Any]]:
    """The first has a melee weapon, and the second a missile weapon too, and all that an army needs."""
    cheaper = max(round(army.typical_points * 2 / 3), 1) if army and army.typical_points else 10
    squad = {}
    if kind.squad_column and isinstance(models := kind.column(kind.squad_column), Bounded):
        squad[models.name] = min(max(USUAL_SQUAD, models.lowest), models.highest)
    units: list[dict[str, Any]] = [dict(row) for row in kind.starter_rows] or [
        _example(kind, number)
        | {"name": f"Example {number}", "faction": "Examples", "points": cheaper * number, **squad}
        | (army.required_cells(kind) if army and number == 2 else {})
        for number in (1, 2)
    ]
    armed = zip(units, cycle([["Blade"], ["Blade", "Bow"]]))
    return [row | {"weapons": ", ".join(_count(kind, row) + name for name in names)} for row, names in armed]


def _count(kind: type[Unit], unit: Mapping[str, Any]) -> str:
    """What stands before the name of a weapon that each of its models has."""
    return f"{unit.get(kind.squad_column) or 1} " if kind.squad_column else ""


def _example_weapons(weapon: type[Weapon]) -> list[dict[str, Any]]:
    reach = cast(Bounded[int], weapon.declared["range"])
    melee = {"range": reach.lowest if reach.required else "", "min_range": 0}
    return [
        _example(weapon, 1) | melee | {"name": "Blade"},
        _example(weapon, 2) | {"name": "Bow", "min_range": 0},
        _example(weapon, 2) | melee | {"name": "Axe"},
    ]


def _words(name: str, meaning: str, what_to_type: str) -> Input[Any]:
    """A column that every list has, and so no class declares."""
    need, _, allowed = what_to_type.partition(": ")
    column = Text(meaning, required=need == "Required")
    column.name, column.allowed = name, allowed
    return column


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
