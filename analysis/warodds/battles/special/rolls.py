"""What a designer says of a game's rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from warodds.battles.columns import whole_argument
from warodds.engine.dice import D6
from warodds.engine.tweaks import Naturals
from warodds.errors import RuleError, quoted

LARGEST_DIE = 100


@dataclass(frozen=True, kw_only=True)
class Rolls:
    """What special rules need to know of the rolls in a game's rules.

    defenders: the labels of those that the defender makes. The others are the attacker's.
    die: the sides of the die for `save N+`, and for the two that follow.
    always_passes: this natural face, and any higher, passes whatever is needed.
    always_fails: this natural face, and any lower, fails.
    """

    defenders: Sequence[str] = ()
    die: int = D6
    always_passes: int | None = None
    always_fails: int | None = None

    def __post_init__(self) -> None:
        labels: object = self.defenders
        if not isinstance(labels, list | tuple | set) or not all(isinstance(each, str) for each in labels):
            raise RuleError(f'defenders: {quoted(labels)} is not allowed. Give a list of labels, such as ["save"].')
        die = whole_argument("die", self.die, 2, LARGEST_DIE)
        fails = None if self.always_fails is None else whole_argument("always_fails", self.always_fails, 1, die - 1)
        passes = self.always_passes
        passes = None if passes is None else whole_argument("always_passes", passes, (fails or 1) + 1, die)
        vars(self).update(defenders=tuple(labels), die=die, always_passes=passes, always_fails=fails)

    @property
    def naturals(self) -> Naturals:
        if not (self.always_passes or self.always_fails):
            return Naturals()
        return Naturals(self.die, self.always_fails and self.always_fails + 1, self.always_passes)
