"""What an army list says of a unit besides its stats."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from warodds.rosters.units import Unit


class Limits(NamedTuple):
    """Models of a unit in an army that has any."""

    least: int = 1
    most: int | None = None


class Option(NamedTuple):
    """`points` are added to those of `base`. At most `most` models of an army take it."""

    base: "Unit"
    name: str
    points: float | None
    most: int | None


class Equipment:
    """A game's own form of a weapon or a special rule. `figures` is all that a fight can tell of it."""

    name: str

    @property
    def figures(self) -> tuple[object, ...]:
        raise NotImplementedError

    @property
    def helps_friends(self) -> bool:
        return False

    def described(self) -> str:
        """In plain words, without its name."""
        raise NotImplementedError


@dataclass(frozen=True)
class Listing:
    """`cells` has its columns as they were typed. `unplayed` names all that was not understood."""

    cells: Mapping[str, str | int | None] = field(default_factory=dict)
    weapons: tuple[Equipment, ...] = ()
    special: tuple[Equipment, ...] = ()
    limits: Limits = Limits()
    option: Option | None = None
    unplayed: tuple[str, ...] = ()

    @property
    def helps_friends(self) -> bool:
        return any(each.helps_friends for each in self.special)

    @property
    def figures(self) -> tuple[object, ...]:
        return tuple(each.figures for each in (*self.weapons, *self.special))
