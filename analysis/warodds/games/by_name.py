"""The inputs that fill a question from a roster."""

from collections.abc import Iterable, Mapping
from copy import copy
from os import PathLike
from typing import Any, Generic, Self, TypeVar

from warodds.engine import Input
from warodds.errors import InputError, quoted, unknown_name
from warodds.games.rosters import Roster, bundled_roster, find_roster
from warodds.games.units import Unit

GameUnit = TypeVar("GameUnit", bound=Unit)
Value = TypeVar("Value")


class RosterFile(Input[Roster[GameUnit] | None]):
    """Declare it as `roster`, before any unit's name."""

    allowed = "the path of a CSV file"
    sweepable = False

    def __init__(self, kind: type[GameUnit]) -> None:
        super().__init__(f"where to look up units, in place of the bundled {kind.bundled_roster}")
        self._kind = kind

    def read(self, raw: object) -> Roster[GameUnit]:
        if isinstance(raw, str | PathLike):
            return find_roster(raw, [self._kind])
        if not isinstance(raw, Roster):
            raise self.refusal(raw)
        if raw.game != self._kind.game:
            raise InputError(f"{self.name}: {raw} is a roster for {raw.game}, not {self._kind.game}.")
        return raw


class FromRoster(Input[Value], Generic[GameUnit, Value]):
    """An input that names units of the roster in force."""

    _roster: Roster[GameUnit]

    def __init__(self, kind: type[GameUnit], meaning: str, **options: Any) -> None:
        super().__init__(meaning, **options)
        self._kind = kind

    def within(self, earlier: Mapping[str, Any]) -> Self:
        bound = copy(self)
        bound._roster = earlier.get("roster") or bundled_roster(self._kind)
        return bound

    def _unit(self, raw: object) -> GameUnit:
        unit = raw if isinstance(raw, self._kind) else self._roster.find(raw)
        if unit is None and all(part in self._roster for part in str(raw).split(",")):
            raise InputError(
                f"{self.name}: {quoted(raw)} is not one unit. To sweep several, repeat the flag or give a list."
            )
        if unit is None:
            raise InputError(unknown_name(f"{self.name}: the unit", raw, self._roster.names))
        return unit


class UnitName(FromRoster[GameUnit, GameUnit | None]):
    """A name is never split on commas, and a unit that is really called `all` wins over the keyword."""

    allowed = "a unit's name"

    def read(self, raw: object) -> GameUnit:
        return self._unit(raw)

    def every(self) -> Iterable[GameUnit]:
        return self._roster.units

    def several_in_text(self, text: str) -> list[GameUnit | None] | None:
        return list(self.every()) if text.strip().lower() == "all" and not self._roster.find(text) else None
