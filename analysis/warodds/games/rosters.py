"""Reading a roster file into units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from warodds.bundled import data_folder
from warodds.errors import InputError, RosterError, closest, listed, quoted, unknown_name
from warodds.games.units import Unit
from warodds.sheets.delimited import Row, read_rows

if TYPE_CHECKING:
    import pandas as pd

GameUnit = TypeVar("GameUnit", bound=Unit, covariant=True)


@dataclass(frozen=True)
class Roster(Generic[GameUnit]):
    """Units in the order of their file. `roster["Trooper"]` finds one, in any letter case."""

    game: str
    path: Path
    units: tuple[GameUnit, ...]
    bundled: bool = False
    ignored_columns: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def provenance(self) -> str:
        """Where a bundled roster came from."""
        return self.units[0].provenance

    @property
    def names(self) -> list[str]:
        return [unit.name for unit in self.units]

    def find(self, name: object) -> GameUnit | None:
        wanted = str(name).strip().casefold()
        return next((unit for unit in self.units if unit.name.casefold() == wanted), None)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame([unit.columns() for unit in self.units]).convert_dtypes()

    def __getitem__(self, name: str) -> GameUnit:
        unit = self.find(name)
        if unit is None:
            raise InputError(unknown_name("the unit", name, self.names))
        return unit

    def __contains__(self, unit: object) -> bool:
        return self.find(unit) is not None

    def __iter__(self) -> Iterator[GameUnit]:
        return iter(self.units)

    def __len__(self) -> int:
        return len(self.units)

    def __str__(self) -> str:
        return self.name if self.bundled else str(self.path)


def find_roster(source: str | PathLike[str], kinds: Sequence[type[GameUnit]]) -> Roster[GameUnit]:
    """A file or, where there is no such file, the bundled roster of that name."""
    if not isinstance(source, str | PathLike):
        raise RosterError(f"a roster is a file's path or a bundled roster's name, not a {type(source).__name__}.")
    path = Path(source)
    for kind in kinds:
        if str(source) == kind.bundled_roster and not path.is_file():
            return bundled_roster(kind)
    guess = None if path.suffix or path.exists() else closest(source, [kind.bundled_roster for kind in kinds])
    if guess:
        raise RosterError(f"{source}: there is no such file. Did you mean {guess!r}?")
    return _read_roster(path, kinds)


_bundled: dict[str, Roster[Any]] = {}


def bundled_roster(kind: type[GameUnit]) -> Roster[GameUnit]:
    if kind.game not in _bundled:
        path = data_folder() / "rosters" / f"{kind.bundled_roster}.csv"
        _bundled[kind.game] = _read_roster(path, [kind], bundled=True)
        for unit in _bundled[kind.game]:
            unit.provenance = kind.bundled_provenance
    return _bundled[kind.game]


def _read_roster(path: Path, kinds: Sequence[type[GameUnit]], *, bundled: bool = False) -> Roster[GameUnit]:
    rows = read_rows(path)
    if len(rows) < 2:
        raise RosterError(f"{path}: there are no units. A roster has a row of column names, then a row for each unit.")
    header = [cell.lower() for cell in rows[0].cells]
    kind = max(kinds, key=lambda kind: len(_columns(kind).keys() & header))
    _check_header(path, header, kind)
    units = [_read_unit(path, header, row, kind) for row in rows[1:]]
    _check_names(path, units, rows[1:])
    ignored = tuple(cell for cell in rows[0].cells if cell and cell.lower() not in _columns(kind))
    return Roster(kind.game, path, tuple(units), bundled, ignored)


def _columns(kind: type[Unit]) -> dict[str, str]:
    """The attribute that each spelling of a column fills."""
    return {alias: name for name, each in kind.declared.items() for alias in (each.name, *each.aliases)}


def _check_header(path: Path, header: list[str], kind: type[Unit]) -> None:
    columns = _columns(kind)
    found = [kind.declared[columns[cell]].name for cell in header if cell in columns]
    missing = [each.name for each in kind.declared.values() if each.required and each.name not in found]
    if not found:
        raise RosterError(f"{path}: the first row must name the columns, separated by commas, as in 'name,...'.")
    if missing:
        raise RosterError(f"{path}: a roster for {kind.game} needs a column for {listed(missing, 'and')}.")
    for name in found:
        if found.count(name) > 1:
            raise RosterError(f"{path}: there are two columns for {name}. Remove one.")


def _read_unit(path: Path, header: list[str], row: Row, kind: type[GameUnit]) -> GameUnit:
    columns = _columns(kind)
    cells = {columns[head]: cell for head, cell in zip(header, row.cells, strict=False) if cell and head in columns}
    try:
        if any(row.cells[len(header) :]):
            raise InputError("there are more cells than columns. Put quotes round a name that has a comma.")
        return kind({name: kind.declared[name].read(cell) for name, cell in cells.items()})
    except InputError as error:
        unit = f" ({quoted(cells['name'])})" if "name" in cells else ""
        raise RosterError(f"{path}, row {row.number}{unit}: {error}") from error


def _check_names(path: Path, units: Sequence[Unit], rows: list[Row]) -> None:
    first_rows: dict[str, int] = {}
    for unit, row in zip(units, rows, strict=True):
        first = first_rows.setdefault(unit.name.casefold(), row.number)
        if first != row.number:
            raise RosterError(
                f"{path}, row {row.number}: the name {quoted(unit.name)} is in row {first} too. Change one."
            )
