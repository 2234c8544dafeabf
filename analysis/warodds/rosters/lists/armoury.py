"""A list's weapons and special rules. A game that plays them has a subclass."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from warodds.errors import closest
from warodds.rosters.listing import Equipment
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.sheets.cells import Value
from warodds.rosters.units import Unit


class Outfit(NamedTuple):
    """What some names came to, and those that came to nothing."""

    played: tuple[Equipment, ...] = ()
    unplayed: tuple[str, ...] = ()


class Armoury:
    """`lines` has the rows of each of `forms` that the list has. `vocabulary` explains them, under its headings."""

    forms: ClassVar[Sequence[Form]] = ()
    vocabulary: ClassVar[Sequence[Sequence[Value]]] = ()

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        pass

    def weapons(self, line: Line, unit: Unit) -> Outfit:
        """Those that a row of units or options names."""
        return self._refused(line, "weapons", unit)

    def special(self, line: Line, unit: Unit) -> Outfit:
        return self._refused(line, "special", unit)

    def too_much(self, unit: Unit) -> str | None:
        """Why a fight has no room for all that it has."""
        return None

    def _refused(self, line: Line, column: str, unit: Unit) -> Outfit:
        if names := line.names(column):
            line.note(column, f"{unit.game} does not play this column.")
        return Outfit((), tuple(names))


def not_defined(kind: str, name: str, known: Iterable[str], flag: str) -> str:
    names = list(known)
    guess = closest(name, names)
    hint = f"Did you mean {guess!r}?" if guess else "Add it to its table." if names else f"Give its table with {flag}."
    return f"The {kind} is not defined, so it is not played. {hint}"
