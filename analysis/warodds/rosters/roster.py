"""A roster: its units and options, found by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from warodds.display import Displayed
from warodds.errors import InputError, Problem, quoted
from warodds.rosters.listing import Limits
from warodds.rosters.lists.combinations import Combinations
from warodds.rosters.names import by_any_name, name_key, not_found
from warodds.rosters.origin import Origin
from warodds.rosters.other_columns import misreading
from warodds.rosters.units import Unit

if TYPE_CHECKING:
    import pandas as pd

GameUnit = TypeVar("GameUnit", bound=Unit, covariant=True)


@dataclass(frozen=True, eq=False)
class Roster(Displayed, Generic[GameUnit]):
    """Units in the order of their file. `roster["Trooper"]` finds one, in any letter case.

    So does `roster["Scout (Kingdom)"]`, which is that unit's `name` if another faction has a Scout too.

    `options` has a unit for each of an army list's options, such as `Trooper with Flamer`, which is found likewise.
    So is any legal combination of them, such as `Warriors with Spears and Banner`.
    `notes` says what was skipped or left unused in reading it, and `problems` what was not understood and so is not
    played. `unplayed_columns` hold numbers that no rule reads. `hidden` names the units and options that stand in
    hidden rows or sheets, and `hidden_equipment` any weapons and special rules there that one of the others has.
    `reread` opens a file that is about to be saved, with the keywords of `read_roster`.
    """

    game: str
    units: tuple[GameUnit, ...]
    notes: tuple[str, ...]
    origin: Origin = field(repr=False)
    reread: Callable[[bytes, Path, Mapping[str, Any]], "Roster[Any]"] = field(repr=False)
    options: tuple[GameUnit, ...] = ()
    problems: tuple[Problem, ...] = ()
    unplayed_columns: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    hidden_equipment: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.origin.path.stem if self.origin.path else "DataFrame"

    @property
    def provenance(self) -> str:
        """Where a bundled roster came from."""
        return self.units[0].provenance

    @property
    def names(self) -> list[str]:
        return [unit.name for unit in self.units]

    @property
    def misread_columns(self) -> str:
        """What to tell the user, if the file lacks one of the game's columns and has an unknown one with numbers."""
        return misreading(self.origin.header, self.unplayed_columns)

    @property
    def needs_company(self) -> bool:
        """Whether it has anything that cannot form an army alone: a limit, a rule for friends, support or an option."""
        return bool(self.options) or any(
            unit.listing.limits != Limits() or unit.listing.helps_friends or unit.is_support for unit in self.units
        )

    def find(self, name: object) -> GameUnit | None:
        try:
            return self._by_name.get(name_key(name)) or self._combinations.find(str(name))
        except InputError:
            return None

    def why_not_found(self, what: str, name: object) -> str:
        """`what` begins the sentence."""
        try:
            self._combinations.find(str(name))
        except InputError as error:
            return f"{what} {quoted(name)} is not allowed. {error}"
        namesake = name_key(name).partition(" with ")[0]
        is_shared = sum(name_key(unit.bare_name) == namesake for unit in self.units) > 1
        is_option = any(name_key(unit.bare_name) == name_key(name) for unit in self.options)
        return not_found(what, namesake if is_shared and not is_option else name, (*self.units, *self.options))

    def including(self, units: Iterable[Unit]) -> Self:
        """With any of these that is a combination among its `options`, so that it is priced as they are."""
        more = [unit for unit in dict.fromkeys(units) if unit.listing.option and unit not in self.options]
        return replace(self, options=(*self.options, *cast(list[GameUnit], more))) if more else self

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame([unit.columns() for unit in self.units]).convert_dtypes()

    def save(
        self,
        path: str | PathLike[str],
        changes: Mapping[str, Mapping[str, object]] | None = None,
        *,
        overwrite: bool = False,
    ) -> "Roster[GameUnit]":
        """Write the roster with `changes`, such as `{"Trooper": {"points": 22}}`, and all else as it was.

        For an option, `points` are those that it adds. Tables that the file cannot hold are written beside it.
        """
        from warodds.rosters.writing import save_roster

        return save_roster(self, Path(path), changes or {}, self.reread, overwrite=overwrite)

    @cached_property
    def _by_name(self) -> dict[str, GameUnit]:
        return by_any_name((*self.units, *self.options))

    @cached_property
    def _combinations(self) -> Combinations[GameUnit]:
        return Combinations(self._by_name, self.options)

    def __getitem__(self, name: str) -> GameUnit:
        unit = self.find(name)
        if unit is None:
            raise InputError(self.why_not_found("the unit", name))
        return unit

    def __contains__(self, unit: object) -> bool:
        return self.find(unit) is not None

    def __iter__(self) -> Iterator[GameUnit]:
        return iter(self.units)

    def __len__(self) -> int:
        return len(self.units)

    def __str__(self) -> str:
        """With no folder, since results are passed on to others."""
        return self.name if self.provenance or not self.origin.path else self.origin.path.name
