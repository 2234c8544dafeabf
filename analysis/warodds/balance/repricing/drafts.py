"""A roster as it stood at one save, and whether two saves would fight alike."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from warodds.balance.options import Opponents, Options
from warodds.balance.tuning.upgrades import why_not_fought
from warodds.battles.teams import standing
from warodds.rosters.army import faction_key
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit


@dataclass(frozen=True, eq=False)
class Draft:
    """`sources` has what each rules or scenario file says, by its name, in any form that can be compared."""

    roster: Roster[Any]
    options: Options
    sources: Mapping[str, object]

    @cached_property
    def profiles(self) -> dict[Unit, Hashable]:
        """All that the fights can tell of each unit and option, which is nothing if it cannot fight."""
        return {unit: self._profile(unit) for unit in (*self.roster, *self.roster.options)}

    def sources_changed_since(self, earlier: "Draft") -> list[str]:
        names = {**earlier.sources, **self.sources}
        return [Path(name).name for name in names if earlier.sources.get(name) != self.sources.get(name)]

    def has_rules_of(self, other: "Draft") -> bool:
        return self.options.mixed == other.options.mixed and not self.sources_changed_since(other)

    def has_field_of(self, other: "Draft") -> bool:
        """Whether its units would play the same fights."""
        return self.has_rules_of(other) and self._kinds == other._kinds

    def fights_like(self, other: "Draft") -> bool:
        """Whether its options would too."""
        return self.has_field_of(other) and {*self.profiles.values()} == {*other.profiles.values()}

    @property
    def _kinds(self) -> set[Hashable]:
        return {self.profiles[unit] for unit in self.roster} - {None}

    def _profile(self, unit: Unit) -> Hashable:
        options, option = self.options, unit.listing.option
        if why_not_fought(unit, self.roster) or (unit.is_support and not options.mixed):
            return None
        return (
            options.setup.identity(unit),
            (options.mixed or options.field == Opponents.ENEMIES) and faction_key(unit),
            options.mixed and (unit.listing.limits, standing(unit)),
            options.army_in_force and options.army_in_force.likeness(unit),
            option and (self._profile(unit.base_unit), option.most),
        )
