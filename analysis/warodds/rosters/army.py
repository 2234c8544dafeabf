"""What a legal army is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from warodds.rosters.units import Unit


@dataclass(frozen=True, kw_only=True)
class Army:
    """A game's rules for a legal list."""

    points: float | None = None
    units: tuple[int, int] | None = None
    requires: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    def for_game(self, unit: type[Unit]) -> "Army":
        return self
