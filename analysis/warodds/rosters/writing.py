"""Writing a roster back with some cells changed."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from warodds.errors import InputError, RosterWarning, unknown_name
from warodds.files import check_output, is_same_file
from warodds.questions.inputs import Plain
from warodds.rosters.edits import Revision, changed_totals, revisions_of
from warodds.rosters.files import Files, check_places, places_beside
from warodds.rosters.headings import column_named
from warodds.rosters.lists.options import POINTS
from warodds.rosters.origin import UNITS, Origin
from warodds.rosters.units import Text, Unit
from warodds.rosters.weapon_stats import tunable_stats
from warodds.sheets.cells import Value, number_text, tidy

Changes = Mapping[str, Mapping[str, object]]


class Saved(Protocol):
    """What saving needs of a `Roster`."""

    @property
    def origin(self) -> Origin: ...

    def __iter__(self) -> Iterator[Unit]: ...

    def __getitem__(self, name: str) -> Unit: ...


Written = TypeVar("Written", bound=Saved)


def save_roster(
    roster: Saved,
    path: Path,
    changes: Changes,
    reread: Callable[[bytes, Path, Mapping[str, Any]], Written],
    *,
    overwrite: bool,
) -> Written:
    """All its files are written or none, and none unless they read back as exactly the roster that was meant."""
    origin = roster.origin
    check_places(path, origin, overwrite=overwrite, remedy="overwrite=True")
    wanted, option_points = _read_changes(roster, changes)
    rows, meant = (
        dict(zip(roster, origin.rows, strict=True)),
        [unit.columns() | wanted.get(unit, {}) for unit in roster],
    )
    meant_points = [option_points.get(unit, _added_points(unit)) for unit in origin.option_lines]
    old = {row: unit.points or 0 for unit, row in rows.items()}
    new = {row: cast(float, columns["points"] or 0) for row, columns in zip(origin.rows, meant, strict=True)}
    revisions = _revised(origin, {rows[unit]: values for unit, values in wanted.items()}, option_points)

    def is_as_meant(written: Written) -> bool:
        written_points = list(map(_added_points, written.origin.option_lines))
        return [unit.columns() for unit in written] == meant and written_points == meant_points

    files = Files(origin, path, revisions, list(changed_totals(origin, old, new)))
    written = files.write(reread, is_as_meant)
    for note in files.notes():
        warnings.warn(note, RosterWarning, stacklevel=3)
    return written


def _revised(
    origin: Origin, cells: Mapping[int, Mapping[str, Value]], option_points: Mapping[Unit, float | None]
) -> dict[str, Revision]:
    """`cells` are by row."""
    revisions, header = revisions_of(origin), origin.header
    for row, values in cells.items():
        for column, value in values.items():
            revisions[UNITS].put(header.sheet, row, header.number, header.columns, column, value)
    for unit, points in option_points.items():
        table, options = (line := origin.option_lines[unit]).table, revisions.get("options", revisions[UNITS])
        options.put(table.sheet, line.number, table.number, table.columns, "points", points)
    return revisions


def _added_points(unit: Unit) -> float | None:
    return unit.listing.option.points if unit.listing.option else None


def check_target(path: Path, origin: Origin | None, *, overwrite: bool, remedy: str = "overwrite=True") -> None:
    """Refuse a place that a roster cannot, or should not, be written to. With an `origin`, any points may change."""
    check_places(path, origin, overwrite=overwrite, remedy=remedy)
    if not (origin and is_same_file(path, origin.path)):
        for place in (path, *(places_beside(origin, path).values() if origin else ())):
            check_output(place)
    if origin:
        cells = {row: {"points": 1} for row in origin.rows}
        Files(origin, path, _revised(origin, cells, dict.fromkeys(origin.option_lines, 1)), [])


def _read_changes(roster: Saved, changes: Changes) -> tuple[dict[Unit, dict[str, Plain | None]], dict[Unit, Any]]:
    """Those to units, and to options' points. A cell that is right already is left out, and so stays as typed."""
    kind, wanted, option_points = roster.origin.header.kind, dict[Unit, dict[str, Plain | None]](), {}
    if not isinstance(changes, Mapping) or not all(isinstance(values, Mapping) for values in changes.values()):
        raise InputError("changes: give each unit's name with its new values, as in {'Trooper': {'points': 22}}.")
    for name, values in changes.items():
        unit = roster[name]
        for heading, raw in values.items():
            column = column_named(str(heading), kind)
            if column == "name" and any(each.base_unit is unit for each in roster.origin.option_lines):
                raise InputError(f"{unit} has options, which go by its name. Rename it in both tables.")
            if column is None and (stat := tunable_stats(unit).get(str(heading))) and stat.weapon:
                raise InputError(f"{heading} of {unit} is in the table of weapons. Change it there, for {stat.weapon}.")
            if column is None:
                raise InputError(unknown_name("the column", heading, kind.column_order))
            if option := unit.listing.option:
                if len(option.picks) > 1:
                    raise InputError(f"{unit} has no row. Its points are those of its options, so change one of them.")
                if column != "points":
                    raise InputError(f"{unit} is an option, of which only the points can be changed.")
                if (points := None if raw is None else POINTS.read(raw)) != option.points:
                    option_points[unit] = points
            elif (value := _plain(unit, column, raw)) != unit.columns()[column]:
                wanted.setdefault(unit, {})[column] = value
    return wanted, option_points


def _plain(unit: Unit, column: str, raw: object) -> Plain | None:
    declared = unit.column(column)
    try:
        value = declared.default if raw is None else declared.read(raw)
    except InputError as error:
        raise InputError(f"for {unit}, {error}") from error
    if isinstance(value, float):
        return float(number_text(value))
    return None if value is None else tidy(value) if isinstance(declared, Text) else declared.plain(value)
