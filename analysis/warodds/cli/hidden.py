"""Rows that a workbook hides are published only if the user says so."""

from dataclasses import replace
from typing import Any

import click

from warodds.cli.printing import warn
from warodds.errors import InputError, quoted, some_of
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit


def hidden_option() -> click.Option:
    text = "Whether to publish what a workbook has in hidden rows or sheets.  [default: stop, and ask]"
    return click.Option(["--hidden"], type=click.Choice(["include", "omit"], case_sensitive=False), help=text)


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
    warn(f"{roster}: left out {omitted}.")
    return replace(roster, units=units, options=options, hidden=(), hidden_equipment=())
