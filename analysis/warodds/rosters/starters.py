"""Starter rosters, with their columns explained."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from warodds.errors import OutputError
from warodds.files import write_whole
from warodds.questions.inputs import Bounded, Choice, Input, Plain
from warodds.rosters.edits import cell_of
from warodds.rosters.lists.armoury import Armoury
from warodds.rosters.reading import AS_IT_IS, VOCABULARY, bundled_roster, roster_in
from warodds.rosters.sheets.cells import Sheet, Value
from warodds.rosters.units import Unit
from warodds.rosters.writing import check_target, new_file


def write_starter_list(kind: type[Unit], path: Path, *, overwrite: bool) -> None:
    """The bundled army list, with its vocabulary on a last sheet."""
    armoury = _armoury_of(kind)
    if path.suffix.lower() != ".xlsx":
        raise OutputError("an army list has several sheets. Give a name that ends in .xlsx.")
    check_target(path, None, overwrite=overwrite, remedy="--force")
    headings = bundled_roster(kind, kind.bundled_list).origin.header.columns.values()
    guide = [["Units", name, _what_to_type(kind, name), kind.column(name).meaning] for name in headings]
    first, *others = armoury.vocabulary
    sheets = [*bundled_roster(kind, kind.bundled_list).origin.book.sheets, _sheet(VOCABULARY, [first, *guide, *others])]
    write_whole(path, new_file(sheets, ".xlsx", headed=True))


def write_starter(kind: type[Unit], path: Path, *, overwrite: bool) -> None:
    guide = [[name, kind.column(name).meaning, _what_to_type(kind, name)] for name in kind.column_order]
    write_explained(path, "Units", _starter_table(kind), guide, overwrite=overwrite)


def write_explained(
    path: Path, title: str, table: Sequence[Sequence[Value]], guide: Sequence[Sequence[str]], *, overwrite: bool
) -> None:
    """A workbook explains the columns on a second sheet, and a text file in rows above its table."""
    check_target(path, None, overwrite=overwrite, remedy="--force")
    if path.suffix.lower() == ".xlsx":
        sheets = [_sheet(title, table), _sheet("Columns", [["Column", "Meaning", "What to type"], *guide])]
    else:
        lines = [[f"# {name}: {meaning}. {allowed}."] for name, meaning, allowed in guide]
        sheets = [_sheet("", [*lines, [], *table])]
    write_whole(path, new_file(sheets, path.suffix.lower(), headed=True))


def starter_units(kind: type[Unit], *, army_list: bool) -> Sequence[Unit]:
    if army_list and _armoury_of(kind):
        return bundled_roster(kind, kind.bundled_list).units
    return roster_in(new_file([_sheet("", _starter_table(kind))], ".csv"), Path(), [kind], AS_IT_IS).units


def _armoury_of(kind: type[Unit]) -> type[Armoury]:
    if not (kind.bundled_list and kind.armoury):
        raise OutputError(f"{kind.game} has no weapons or special rules to list. Leave out --army-list.")
    return kind.armoury


def _starter_table(kind: type[Unit]) -> list[Sequence[Value]]:
    rows = kind.starter_rows or _examples(kind)
    return [list(kind.column_order), *([row.get(name) for name in kind.column_order] for row in rows)]


def _examples(kind: type[Unit]) -> list[dict[str, Plain]]:
    """Two units, a quarter and half of the way up each number's range."""

    def value(column: Input[Any], share: float) -> Plain:
        if column.default is not None:
            plain = column.plain(column.default)
            return ("yes" if plain else "no") if isinstance(plain, bool) else plain
        if isinstance(column, Bounded):
            return column.lowest + round(min(column.highest - column.lowest, 24) * share)
        return next(iter(column.members)) if isinstance(column, Choice) else "1" if column.required else ""

    return [
        {each.name: value(each, number / 4) for each in kind.declared.values()}
        | {"name": f"Example {number}", "faction": "Examples", "points": 10 * number}
        for number in (1, 2)
    ]


def _what_to_type(kind: type[Unit], name: str) -> str:
    column = kind.column(name)
    return f"{'Required' if column.required else 'Optional'}: {column.allowed}"


def _sheet(name: str, rows: Sequence[Sequence[Value]]) -> Sheet:
    sheet = Sheet(name)
    for number, values in enumerate(rows, start=1):
        for place, value in enumerate(values):
            sheet.put(number, place, cell_of(value))
    return sheet
