"""What a workbook keeps out of sight. It is read like the rest, but may not be meant for others' eyes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warodds.errors import quoted, some_of
from warodds.rosters.lists.entries import entry_key
from warodds.rosters.names import name_key
from warodds.rosters.origin import Origin
from warodds.rosters.units import Unit


class Hidden(NamedTuple):
    """The names of units and options, and of the weapons and special rules that the others have."""

    units: tuple[str, ...]
    equipment: tuple[str, ...]

    def notes(self) -> Iterator[str]:
        if names := [*map(quoted, (*self.units, *self.equipment))]:
            yield f"read hidden rows too: {some_of(names)}."


def hidden_in(origin: Origin, units: Sequence[Unit]) -> Hidden:
    """An option is hidden with its unit."""
    hidden = dict.fromkeys(unit for unit, row in zip(units, origin.rows, strict=True) if origin.header.sheet.hides(row))
    for unit, line in origin.option_lines.items():
        if unit.base_unit in hidden or line.table.sheet.hides(line.number):
            hidden[unit] = None
    weapons, rules = (
        set(map(name_key, _hidden_names(origin, "weapons"))),
        set(map(entry_key, _hidden_names(origin, "special"))),
    )
    carried: list[str] = []
    for own in (unit.listing for unit in (*units, *origin.option_lines) if (weapons or rules) and unit not in hidden):
        carried += [each.name for each in own.weapons if name_key(each.name) in weapons]
        carried += [each.name for each in own.rules if entry_key(each.name) in rules]
    return Hidden(tuple(unit.name for unit in hidden), tuple(dict.fromkeys(carried)))


def _hidden_names(origin: Origin, form: str) -> Iterator[str]:
    for table in (each for each in origin.tables if each.form.name == form):
        yield from (line.text(table.form.required[0]) for line in table.lines([]) if table.sheet.hides(line.number))
