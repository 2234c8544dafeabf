"""The inputs that fill a question from a roster."""

from collections.abc import Iterable, Mapping
from copy import copy
from os import PathLike
from pathlib import PurePath
from typing import Any, Generic, Self, TypeVar

from warodds.errors import InputError, listed, quoted
from warodds.questions.inputs import Input, Inputs
from warodds.rosters.reading import FRAME, ReadOptions, bundled_roster, roster_for
from warodds.rosters.roster import Roster
from warodds.rosters.units import Text, Unit

GameUnit = TypeVar("GameUnit", bound=Unit)
Value = TypeVar("Value")


class RosterOption(Text):
    sweepable = False


class TableFile(Input[object]):
    allowed = "a CSV, TSV, xlsx or ods file"
    sweepable = False

    def read(self, raw: object) -> object:
        return raw

    def plain(self, value: object) -> str:
        return PurePath(value).name if isinstance(value, str | PathLike) else FRAME


class RosterInputs(Inputs):
    """How to read a roster file. A subclass declares `roster`, before any unit's name."""

    sheet = RosterOption("the sheet of the roster's workbook, where several hold a roster")
    encoding = RosterOption("the encoding of the roster's text, such as cp1250, where that is in doubt")
    weapons = TableFile("an army list's table of weapons, if it is a file of its own")
    special = TableFile("an army list's table of special rules, likewise")
    options = TableFile("an army list's table of options, likewise")

    def __init__(self, given: Mapping[str, Any]) -> None:
        if "roster" not in given and not given.keys().isdisjoint(RosterInputs.declared):
            own = [name for name, each in RosterInputs.declared.items() if self.declared[name] is each]
            if any(name in given for name in own):
                raise InputError(f"{listed(own, 'and')} say how to read a roster: give roster too.")
        super().__init__(given)


class RosterFile(Input[Roster[GameUnit] | None]):
    allowed = "a CSV, TSV, xlsx or ods file"
    sweepable = False
    _earlier: Mapping[str, Any]

    def __init__(self, kind: type[GameUnit]) -> None:
        instead = f", in place of the bundled {kind.bundled_roster}" if kind.bundled_roster else ""
        super().__init__(f"where to look up units{instead}")
        self._kind = kind

    def within(self, earlier: Mapping[str, Any]) -> Self:
        bound = copy(self)
        bound._earlier = earlier
        return bound

    def read(self, raw: object) -> Roster[GameUnit]:
        return roster_for(self._kind, raw, ReadOptions.among(self._earlier))

    def name_in_use(self, given: Mapping[str, object]) -> str | None:
        """That of the roster given. Else the bundled one's, if units or lists were given, and all come from it."""
        if given.get("roster") is not None:
            return str(given["roster"])
        units = [unit for each in given.values() for unit in getattr(each, "kinds", [each]) if isinstance(unit, Unit)]
        if not units or not all(unit.provenance for unit in units):
            return None
        roster = bundled_roster(self._kind)
        return str(roster) if all(roster.find(unit) is unit for unit in units) else None


class FromRoster(Input[Value], Generic[GameUnit, Value]):
    """An input that names units of the roster in force."""

    _given_roster: Roster[GameUnit] | None = None

    def __init__(self, kind: type[GameUnit], meaning: str, **options: Any) -> None:
        super().__init__(meaning, **options)
        self._kind = kind

    def within(self, earlier: Mapping[str, Any]) -> Self:
        bound = copy(self)
        bound._given_roster = earlier.get("roster")
        return bound

    @property
    def _roster(self) -> Roster[GameUnit]:
        if not (self._given_roster or self._kind.bundled_roster):
            raise InputError(
                f"roster must be given, since {self._kind.game} has no bundled units to find {self.name} in."
            )
        return self._given_roster or bundled_roster(self._kind)

    def _unit(self, raw: object) -> GameUnit:
        unit = raw if isinstance(raw, self._kind) else self._roster.find(raw)
        if unit is None and all(part in self._roster for part in str(raw).split(",")):
            raise InputError(
                f"{self.name}: {quoted(raw)} is not one unit. To sweep several, repeat the flag or give a list."
            )
        if unit is None:
            raise InputError(self._roster.why_not_found(f"{self.name}: the unit", raw))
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
