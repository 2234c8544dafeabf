"""What an army list says of a unit besides its stats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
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
    """A game's own form of a weapon or a special rule. `figures` is all that a fight can tell of it.

    `text` is the designer's own wording, and `rules` are a weapon's.
    """

    name: str
    text = ""
    rules: tuple["Equipment", ...] = ()

    @property
    def figures(self) -> tuple[object, ...]:
        raise NotImplementedError

    @property
    def helps_friends(self) -> bool:
        return False

    @property
    def is_boon(self) -> bool:
        """Whether a rule can only help."""
        return False

    def without(self, rule: "Equipment") -> "Equipment":
        return self

    def described(self) -> str:
        """In plain words, without its name."""
        raise NotImplementedError


@dataclass(frozen=True)
class Listing:
    """`cells` has its columns as they were typed. `unplayed` names all that was not understood."""

    cells: Mapping[str, str | int | None] = field(default_factory=dict)
    weapons: tuple[Equipment, ...] = ()
    special: tuple[Equipment, ...] = ()
    limits: Limits = field(default_factory=Limits)
    option: Option | None = None
    unplayed: tuple[str, ...] = ()

    @property
    def helps_friends(self) -> bool:
        return any(each.helps_friends for each in self.special)

    @property
    def figures(self) -> tuple[str, ...]:
        """As text, so that any two can be put in order."""
        return tuple(sorted(repr(each.figures) for each in (*self.weapons, *self.special) if each.figures))

    @property
    def rules(self) -> list[Equipment]:
        """Its own, and those of its weapons."""
        return list(dict.fromkeys([*self.special, *(rule for each in self.weapons for rule in each.rules)]))

    def without(self, rule: Equipment) -> "Listing":
        special = tuple(each for each in self.special if each != rule)
        return replace(self, weapons=tuple(each.without(rule) for each in self.weapons), special=special)
