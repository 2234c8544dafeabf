"""The cells to type, so that a roster has some new points or stats."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from warodds.errors import InputError
from warodds.rosters.editing.panes import Pane, panes_of
from warodds.rosters.editing.working_copy import Spot, WorkingCopy
from warodds.rosters.lists.entries import entry_key
from warodds.rosters.names import name_key
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.rosters.weapon_stats import tunable_stats, with_tuned_stats
from warodds.sheets.cells import number_text


class Typist:
    """Gathers texts by pane, row and column. `roster` is the one that `copy` reads as."""

    def __init__(self, copy: WorkingCopy, roster: Roster[Any]) -> None:
        self.copy, self.panes = copy, panes_of(roster.origin)
        self.rows = rows_of(roster, self.panes)
        self._texts: dict[int, dict[int, dict[str, str]]] = {}

    def put(self, where: tuple[int, int], column: str, value: str | float, *, signed: bool = False) -> None:
        """`where` is a pane's number and a row."""
        if not isinstance(value, str):
            mark = next(
                d.book.decimal_mark for d in self.copy.documents.values() if str(d.path) == self.panes[where[0]].file
            )
            value = "+" * (signed and value >= 0) + number_text(float(value)).replace(".", mark or ".")
        self._texts.setdefault(where[0], {}).setdefault(where[1], {})[column] = value

    def text_at(self, where: tuple[int, int], column: str) -> str:
        pane = self.panes[where[0]]
        return next((self.copy.text_at(pane.spot(where[1], place)) for place in pane.places(column)), "")

    @property
    def cells(self) -> dict[Spot, str]:
        each = (self.panes[number].cells_for(self.copy, rows) for number, rows in self._texts.items())
        return {spot: text for cells in each for spot, text in cells.items()}


def rows_of(roster: Roster[Any], panes: Sequence[Pane]) -> dict[Unit, tuple[int, int]]:
    """The pane and row of each unit and option."""
    numbers = {(pane.table, pane.file, pane.sheet): number for number, pane in enumerate(panes)}
    units = {unit: (0, row) for unit, row in zip(roster, roster.origin.rows, strict=True)}
    lines = roster.origin.option_lines.items()
    return units | {unit: (numbers["options", at.table.source, at.table.sheet.name], at.number) for unit, at in lines}


def with_points(copy: WorkingCopy, roster: Roster[Any], points: Mapping[str, float]) -> dict[Spot, str]:
    """By name. An option's are those that it adds. A cell that is right already stays as it was typed."""
    typist = Typist(copy, roster)
    for unit, where in typist.rows.items():
        old = unit.listing.option.points if unit.listing.option else unit.points
        if points.get(unit.name, old) != old:
            typist.put(where, "points", points[unit.name], signed=typist.text_at(where, "points").startswith("+"))
    return typist.cells


def with_stats(copy: WorkingCopy, roster: Roster[Any], name: str, stats: Mapping[str, float]) -> dict[Spot, str]:
    """`stats` are those of a suggestion of `tune`. A weapon that other units have too gets a new row."""
    typist, unit = Typist(copy, roster), roster[name]
    tunable, of_weapons = tunable_stats(unit), dict[str, dict[str, str | float]]()
    for stat, value in stats.items():
        if weapon := tunable[stat].weapon:
            of_weapons.setdefault(weapon.name, {}).update([weapon.typed_as(tunable[stat].column, value)])
        else:
            typist.put(typist.rows[unit], stat, value)
    others = (each for each in (*roster, *roster.options) if each.base_unit is not unit)
    shared = {weapon.name for each in others for weapon in each.listing.weapons}
    weapons, copies, renamed = _weapon_rows(typist), dict[Spot, str](), dict[str, str]()
    for weapon_name, values in of_weapons.items():
        number, row = weapons[entry_key(weapon_name)]
        if weapon_name in shared:
            pane, old_row = typist.panes[number], row
            row = pane.next_row(copy) + len(renamed)
            copies |= {pane.spot(row, place): text for place, text in pane.rows(copy)[old_row].items()}
            names = (f"{unit.bare_name} {weapon_name}" + f" {chr(ord('A') + turn)}" * bool(turn) for turn in count())
            renamed[name_key(weapon_name)] = next(each for each in names if entry_key(each) not in weapons)
            typist.put((number, row), "name", renamed[name_key(weapon_name)])
        for column, typed in values.items():
            typist.put((number, row), column, typed)
    if renamed:
        _rearm(typist, unit, renamed)
    cells = copies | typist.cells
    tuned, meant = copy.with_cells(cells).roster([type(unit)])[name], with_tuned_stats(unit, stats)
    if not meant or _figures(tuned) != _figures(meant):
        raise InputError(f"the changes to {name} could not be typed into its tables. Make them by hand.")
    return cells


def _figures(unit: Unit) -> object:
    return unit.plain_values(), unit.listing.figures, unit.listing.unplayed


def _weapon_rows(typist: Typist) -> dict[str, tuple[int, int]]:
    panes = ((number, pane) for number, pane in enumerate(typist.panes) if pane.table == "weapons")
    rows = [(number, row) for number, pane in panes for row in pane.rows(typist.copy)]
    return {entry_key(typist.text_at(where, "name")): where for where in reversed(rows)}


def _rearm(typist: Typist, unit: Unit, renamed: Mapping[str, str]) -> None:
    """Its options must name the new weapons too, where they take them away."""
    weapons = {name_key(each.name): each for each in unit.listing.weapons if not each.is_extra}

    def listed(counts: Mapping[str, int]) -> str:
        return ", ".join(f"{n} " * (n > 1) + renamed.get(key, weapons[key].name) for key, n in counts.items())

    typist.put(typist.rows[unit], "weapons", listed({key: each.carried for key, each in weapons.items()}))
    for option, where in typist.rows.items():
        if option.listing.option and option.base_unit is unit:
            replaced = option.listing.option.picks[0].replaces
            if replaced.keys() & renamed.keys():
                typist.put(where, "replaces", listed(replaced))
