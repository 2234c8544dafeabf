"""The inputs that fill a question from a roster."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, Generic, Self, TypeVar

from warodds.engine import Input, Inputs
from warodds.errors import InputError, quoted, unknown_name
from warodds.games.rosters.reading import bundled_roster, find_roster
from warodds.games.rosters.roster import Roster
from warodds.games.rosters.units import Text, Unit

GameUnit = TypeVar("GameUnit", bound=Unit)
Value = TypeVar("Value")


class RosterOption(Text):
    sweepable = False


class RosterInputs(Inputs):
    """How to read a roster file. A subclass declares `roster`, before any unit's name."""

    sheet = RosterOption("the sheet of the roster's workbook, where several hold a roster")
    encoding = RosterOption("the encoding of the roster's text, such as cp1250, where that is in doubt")

    def __init__(self, given: Mapping[str, Any]) -> None:
        if "roster" not in given and given.keys() & {"sheet", "encoding"}:
            raise InputError("sheet and encoding say how to read a roster: give roster too.")
        super().__init__(given)


class RosterFile(Input[Roster[GameUnit] | None]):
    allowed = "a CSV, TSV, xlsx or ods file"
    sweepable = False
    _earlier: Mapping[str, Any]

    def __init__(self, kind: type[GameUnit]) -> None:
        super().__init__(f"where to look up units, in place of the bundled {kind.bundled_roster}")
        self._kind = kind

    def within(self, earlier: Mapping[str, Any]) -> Self:
        bound = copy(self)
        bound._earlier = earlier
        return bound

    def read(self, raw: object) -> Roster[GameUnit]:
        sheet, encoding = self._earlier.get("sheet"), self._earlier.get("encoding")
        roster = (
            raw if isinstance(raw, Roster) else find_roster(raw, [self._kind, *Unit.__subclasses__()], sheet, encoding)
        )
        if roster.game != self._kind.game:
            raise InputError(f"{self.name}: {roster} is a roster for {roster.game}, not {self._kind.game}.")
        return roster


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
