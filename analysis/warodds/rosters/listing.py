"""What an army list says of a unit besides its stats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Limits(NamedTuple):
    """Models of a unit in an army that has any."""

    least: int = 1
    most: int | None = None


class Equipment:
    """A game's own form of a weapon or a special rule. `figures` is all that a fight can tell of it.

    `text` is the designer's own wording, and `rules` are a weapon's. The whole unit has `carried` of a weapon. One that
    `is_extra` comes from the unit's `extra_weapons`, and from no table.
    """

    name: str
    text = ""
    rules: tuple["Equipment", ...] = ()
    carried = 1
    is_extra = False

    @property
    def counted_name(self) -> str:
        """As in `10 Spear`. A single one has no count."""
        return self.name if self.carried == 1 else f"{self.carried} {self.name}"

    @property
    def figures(self) -> tuple[object, ...]:
        raise NotImplementedError

    @property
    def definition(self) -> tuple[object, ...]:
        """The figures that its table gives, whoever has it."""
        return self.figures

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


class Pick(NamedTuple):
    """One row of the table of options. `replaces` counts weapons by `name_key`, and `changes` are added to stats.

    Where the table has no column for `group`, that is None: a model takes no other option, and at most `most` models of
    an army take this one. Otherwise a unit may have `most_picks` from the group. A blank group is of this row alone.
    """

    name: str
    points: float | None
    most: int | None
    group: str | None
    most_picks: int
    replaces: Mapping[str, int]
    weapons: tuple[Equipment, ...]
    special: tuple[Equipment, ...]
    keywords: Mapping[str, int]
    changes: Mapping[str, float]
    unplayed: tuple[str, ...]

    @property
    def group_key(self) -> tuple[str, str]:
        return (self.group.casefold(), "") if self.group else ("", self.name)


class Option(NamedTuple):
    """All that a unit has picked. `points` are added to the plain unit's. At most `most` models of an army take it."""

    name: str
    points: float | None
    most: int | None
    picks: tuple[Pick, ...]

    @property
    def keywords(self) -> dict[str, int]:
        return {word: value for pick in self.picks for word, value in pick.keywords.items()}

    @property
    def changes(self) -> dict[str, float]:
        columns = dict.fromkeys(column for pick in self.picks for column in pick.changes)
        return {column: sum(pick.changes.get(column, 0) for pick in self.picks) for column in columns}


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
