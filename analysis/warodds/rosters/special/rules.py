"""A special rule, as a unit or a weapon has it."""

from collections.abc import Iterable
from dataclasses import dataclass

from warodds.rosters.listing import Equipment
from warodds.rosters.special.rows import Row, Who
from warodds.rosters.special.sentences import sentence_for


@dataclass(frozen=True)
class SpecialRule(Equipment):
    """`name` has its number, as in `Stealth(2)`, and `family` does not. `text` is the designer's own wording, if any.

    Its name makes a difference to a fight only if it `can_be_ignored`, as another rule of its table does.
    """

    name: str
    family: str
    rows: tuple[Row, ...]
    text: str = ""
    can_be_ignored: bool = False

    @property
    def figures(self) -> tuple[object, ...]:
        return self.rows, self.family * self.can_be_ignored

    @property
    def helps_friends(self) -> bool:
        return any(row.who == Who.FRIENDS for row in self.rows)

    @property
    def is_boon(self) -> bool:
        return all(row.is_boon for row in self.rows)

    def described(self) -> str:
        return " ".join(map(sentence_for, self.rows))


def special_rules(equipment: Iterable[Equipment]) -> list[SpecialRule]:
    return [each for each in equipment if isinstance(each, SpecialRule)]
