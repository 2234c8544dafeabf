"""Rows that a workbook hides are published only if the user says so."""

import warnings
from dataclasses import replace
from typing import Any

from warodds.errors import InputError, RosterWarning, quoted, some_of
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit


def to_publish(roster: Roster[Any], choice: str | None) -> Roster[Any]:
    """A unit's figures give its weapons and rules away, so it is omitted with any of those that is hidden."""
    if choice == "include" or not (roster.hidden or roster.hidden_equipment):
        return roster

    def is_shown(unit: Unit) -> bool:
        has_any = any(each.name in roster.hidden_equipment for each in (*unit.listing.weapons, *unit.listing.rules))
        return not (has_any or unit.name in roster.hidden) and (not unit.listing.option or is_shown(unit.base_unit))

    units, options = (tuple(filter(is_shown, each)) for each in (roster.units, roster.options))
    omitted = some_of(quoted(unit.name) for unit in (*roster, *roster.options) if not is_shown(unit))
    if choice is None:
        hidden = some_of(map(quoted, (*roster.hidden, *roster.hidden_equipment)))
        raise InputError(
            f"{roster}: it has hidden rows, for {hidden}. Should they be "
            f"published? Give --hidden include if so, or --hidden omit to leave out {omitted}."
        )
    if not units:
        raise InputError(f"{roster}: without its hidden rows, no unit is left. Unhide some, or give --hidden include.")
    warnings.warn(f"{roster}: left out {omitted}.", RosterWarning, stacklevel=2)
    return replace(roster, units=units, options=options, hidden=(), hidden_equipment=())
