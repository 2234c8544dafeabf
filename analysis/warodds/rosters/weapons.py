"""The weapons of a designer's game. Their table's columns are declared as a unit's are."""

from collections.abc import Mapping
from typing import Any

from warodds.questions.inputs import Inputs, Number, OptionalNumber, numbers_of
from warodds.rosters.listing import Equipment
from warodds.rosters.units import Text, Unit

LONGEST_RANGE = 1000


class Weapon(Inputs, Equipment):
    """One row of a weapons table. Subclass it with an input for each column.

    `name`, `range` and `min_range` come with it. A target is further than `min_range`, and no further than `range`.
    A blank range is melee.
    """

    name = Text("the weapon's name", required=True)  # type: ignore[assignment]
    range = OptionalNumber("the furthest that it reaches; blank for melee", 1, LONGEST_RANGE)
    min_range = Number("a target must be further than this", 0, LONGEST_RANGE, 0)

    def __init__(self, columns: Mapping[str, Any]) -> None:
        self.given = columns
        vars(self).update({key: columns.get(each.name, each.default) for key, each in self.declared.items()})

    def described(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.plain_values().items() if name != "name")

    @property
    def figures(self) -> tuple[object, ...]:
        return tuple(numbers_of(self))


def weapons_of(unit: Unit) -> list[Weapon]:
    return [each for each in unit.listing.weapons if isinstance(each, Weapon)]
