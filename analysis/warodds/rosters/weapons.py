"""The weapons of a game. Their table's columns are declared as a unit's are."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any, Self

from warodds.errors import RuleError, listed
from warodds.questions.inputs import Input, Number, OptionalNumber, numbers_of
from warodds.rosters.listing import Equipment
from warodds.rosters.units import Clash, Columns, Text, Unit

LONGEST_RANGE = 1000
LONGEST_MELEE = 3
MOST_CARRIED = 100


class Weapon(Columns, Equipment):
    """One row of a weapons table. Subclass it with an input for each column.

    `name`, `range` and `min_range` come with it. A target is further than `min_range`, and no further than `range`.
    A blank range is melee.
    """

    name = Text("the weapon's name", required=True)
    range = OptionalNumber("the furthest that it reaches; blank for melee", 0, LONGEST_RANGE, title="Range")
    min_range = Number("a target must be further than this", 0, LONGEST_RANGE, 0, title="Minimum range")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Input)}
        if taken := [name for name in own.keys() - Weapon.declared.keys() if name in (*dir(Weapon), "given")]:
            raise RuleError(
                f"{cls.__name__}: every Weapon has {listed(sorted(taken), 'and')} already. "
                "Use another name, and give the heading in aliases=[...]."
            )
        ranges = (cls.declared["range"], cls.declared["min_range"])
        if not (isinstance(cls.name, Text) and all(isinstance(each, Number | OptionalNumber) for each in ranges)):
            raise RuleError(f"{cls.__name__}: name must stay a Text, and range and min_range whole numbers.")

    def __init__(self, columns: Mapping[str, Any]) -> None:
        super().__init__(columns)
        self.carried, self.is_extra = columns.get("carried", 1), columns.get("is_extra", False)
        self.rules = columns.get("rules", ())

    def typed_as(self, column: str, value: float) -> tuple[str, str | float]:
        """The column of its table, and what to type there, for one of its numbers to have that value."""
        return column, value

    def counted(self, carried: int) -> Self:
        """The same weapon, for a unit that has that many."""
        weapon = copy(self)
        weapon.given, weapon.carried = {**self.given, "carried": carried}, carried
        return weapon

    @property
    def is_missile(self) -> bool:
        return is_missile(self)

    @property
    def figures(self) -> tuple[object, ...]:
        return *self.definition, self.carried

    @property
    def definition(self) -> tuple[object, ...]:
        return *numbers_of(self), *(each.figures for each in self.rules)

    def without(self, rule: Equipment) -> Self:
        weapon, rules = copy(self), tuple(each for each in self.rules if each != rule)
        weapon.given, weapon.rules = {**self.given, "rules": rules}, rules
        return weapon

    def clashes(self) -> Iterator[Clash]:
        if self.min_range and self.min_range >= (self.range or 0):
            yield Clash("min_range", "A target must be further than this, and within range. Give less than its range.")
        else:
            yield from super().clashes()

    def described(self) -> str:
        values = self.plain_values() | {"range": self.range or "melee", "min_range": self.min_range or False}
        stated = ((name, value) for name, value in values.items() if name != "name" and value != "")
        own = [name if value is True else f"{name} {value}" for name, value in stated if value is not False]
        return ", ".join([*own, *(each.name for each in self.rules)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weapon) and (self.name, self.figures) == (other.name, other.figures)

    def __hash__(self) -> int:
        return hash((self.name, self.figures))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


def is_missile(weapon: Any) -> bool:
    """Of a weapon or its numbers. To special rules, an attack with one is `shooting`, and any other is `melee`."""
    return bool(weapon.min_range or (weapon.range or 0) > LONGEST_MELEE)


def weapons_of(unit: Unit) -> list[Weapon]:
    return [each for each in unit.listing.weapons if isinstance(each, Weapon)]
