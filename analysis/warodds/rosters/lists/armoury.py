"""A list's weapons and special rules. A game that plays them has a subclass."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from warodds.errors import closest
from warodds.rosters.listing import Equipment
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.names import name_key
from warodds.rosters.units import Armed, Unit
from warodds.sheets.cells import Value

MOST_COMPARISONS = 20_000


class Outfit(NamedTuple):
    """What some names came to, and those that came to nothing."""

    played: tuple[Equipment, ...] = ()
    unplayed: tuple[str, ...] = ()
    keywords: Mapping[str, int] = {}


class Armoury(Armed):
    """`lines` has the rows of each of `forms` that the list has."""

    forms: ClassVar[Sequence[Form]] = ()

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        pass

    @classmethod
    def vocabulary(cls) -> Sequence[Sequence[Value]]:
        """Words that the tables may hold, each with its sheet, its column and its meaning."""
        return ()

    @classmethod
    def starter_rules(cls) -> Sequence[Mapping[str, Value]]:
        """A few rows of special rules that the game can play, for `init` to write."""
        return ()

    def weapons(self, line: Line, unit: Unit) -> Outfit:
        """Those that a row of units or options names."""
        return self._refused(line, "weapons", unit)

    def counts(self, line: Line, column: str, unit: Unit) -> Iterator[tuple[str, str, int]]:
        """Each entry of a list of weapons as it was typed, the weapon's `name_key`, and how many there are."""
        return ((typed, name_key(typed), 1) for typed in line.names(column))

    def special(self, line: Line, unit: Unit) -> Outfit:
        return self._refused(line, "special", unit)

    def too_much(self, unit: Unit) -> str | None:
        """Why a fight has no room for all that it has."""
        return None

    def _refused(self, line: Line, column: str, unit: Unit) -> Outfit:
        if names := line.names(column):
            line.note(column, f"{unit.game} does not play this column.")
        return Outfit((), tuple(names))


def armoury_of(kind: type[Unit]) -> type[Armoury]:
    return kind.armoury if kind.armoury and issubclass(kind.armoury, Armoury) else Armoury


class Glossary:
    """The names that a table defines, and what to say of any other.

    A guess looks at every name. So that a long list of slips is not slow to read, only the first ones get a guess.
    """

    def __init__(self, kind: str, names: Iterable[str], flag: str = "") -> None:
        self._kind, self._names, self._flag = kind, list(names), flag
        self._guesses: dict[str, str | None] = {}

    def guess(self, name: str) -> str:
        """A sentence, or nothing."""
        if name not in self._guesses and len(self._guesses) * len(self._names) < MOST_COMPARISONS:
            self._guesses[name] = closest(name, self._names)
        return f"Did you mean {guess!r}?" if (guess := self._guesses.get(name)) else ""

    def not_defined(self, name: str) -> str:
        hint = "Correct it, or add it to its table." if self._names else f"Give its table with {self._flag}."
        return f"The {self._kind} is not defined, so it is not played. {self.guess(name) or hint}"
