"""What a rule is written with: `@rule`, and the primitives that roll its dice.

Every primitive takes a constant label, which `explain` prints, and `when=`. A roll whose condition is false is not
made, and gives 0 or False.
"""

import sys
from collections.abc import Callable, Mapping
from functools import wraps
from types import FunctionType
from typing import Any, Protocol, TypeVar, cast

from warodds.errors import RuleError

D6 = 6
D10 = 10
MOST_SIDES = 1000

Function = TypeVar("Function", bound=Callable[..., Any])


class Dice(Protocol):
    """Walking, scripted or compiled dice. A rule only passes them on to primitives and to other rules."""

    def roll(self, label: str, sides: int, when: bool) -> int: ...

    def passes(self, label: str, sides: int, need: int, when: bool) -> bool: ...

    def successes(self, label: str, count: int, sides: int, need: int, when: bool) -> int: ...

    def total_passes(self, label: str, count: int, sides: int, need: int, when: bool) -> bool: ...

    def total_within(self, label: str, count: int, sides: int, most: int, when: bool) -> bool: ...

    def two_counts(self, label: str, count: int, sides: int, need: int, other: int, when: bool) -> tuple[int, int]: ...

    def kept_total(self, label: str, count: int, sides: int, keep: int, when: bool) -> int: ...

    def pairings(self, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> tuple[int, int]: ...

    def next_word(self) -> None: ...

    def note(self, text: str, values: tuple[Any, ...]) -> None: ...

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any: ...


def rule(function: Function) -> Function:
    """Mark a function as a rule: one that depends on its arguments alone, and that numba can compile.

    Calls to a rule whose first parameter is `dice` go through the dice. Walking dice use that to work the rule out
    once and to branch over its distinct results, so that a chain of stages costs their sum and not their product.
    """
    if not isinstance(function, FunctionType):
        raise RuleError(f"@rule goes on a plain function, not on {function!r}.")
    if not is_bundled(function):
        from warodds.engine.guards import refuse_other_chance, with_bounded_loops

        refuse_other_chance(function)
        function = with_bounded_loops(function)
    if function.__code__.co_varnames[:1] != ("dice",):
        return function

    @wraps(function)
    def followed(dice: Dice, *arguments: Any, **keywords: Any) -> Any:
        return dice.follow(function, arguments, keywords)

    return cast(Function, followed)


def is_bundled(function: Callable[..., Any]) -> bool:
    """Bundled rules are held to their tests. A designer's are checked as they run."""
    return (function.__module__ or "").startswith("warodds.")


def roll(dice: Dice, label: str, sides: int, when: bool = True) -> int:
    """The face of one die."""
    return dice.roll(label, sides, when)


def passes(dice: Dice, label: str, sides: int, need: int, when: bool = True) -> bool:
    """Whether one die shows `need` or more."""
    return dice.passes(label, sides, _whole(label, need), bool(when))


def successes(dice: Dice, label: str, count: int, sides: int, need: int, when: bool = True) -> int:
    """How many of `count` dice show `need` or more."""
    return dice.successes(label, count, sides, _whole(label, need), bool(when))


def total_passes(dice: Dice, label: str, count: int, sides: int, need: int, when: bool = True) -> bool:
    """Whether `count` dice add up to `need` or more."""
    return dice.total_passes(label, count, sides, _whole(label, need), bool(when))


def total_within(dice: Dice, label: str, count: int, sides: int, most: int, when: bool = True) -> bool:
    """Whether `count` dice add up to `most` or less."""
    return dice.total_within(label, count, sides, _whole(label, most), bool(when))


def two_counts(dice: Dice, label: str, count: int, sides: int, need: int, other: int, when: bool) -> tuple[int, int]:
    """How many dice of one pool show `need` or more, and how many `other` or more."""
    return dice.two_counts(label, count, sides, _whole(label, need), _whole(label, other), when)


def kept_total(dice: Dice, label: str, count: int, sides: int, keep: int, when: bool) -> int:
    """The sum of the highest `keep` dice, or of the lowest `-keep`."""
    return dice.kept_total(label, count, sides, _whole(label, keep), when)


def pairings(dice: Dice, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> tuple[int, int]:
    """Two pools are paired off from the highest down. The pairs that the first wins, with its `bonus`, and loses."""
    return dice.pairings(label, count, against, sides, _whole(label, bonus), when)


def newly_ahead(before: int, after: int, others: int, pairs: int) -> int:
    """Going down through the faces, a pool's dice from rank `before` to `after` turn up, and the other's to `others`.

    Those that pair with a die that has not turned up yet win their pairs.
    """
    return max(min(after, pairs) - max(before, others), 0)


def note(dice: Dice, text: str, values: tuple[Any, ...] = (), when: bool = True) -> None:
    """A line for `explain`. `{}` takes the next value, `{:name}` names a unit by number, `{:side}` is A or B."""
    if when:
        dice.note(text, values)


def _whole(label: str, number: int) -> int:
    if isinstance(number, float):
        raise RuleError(f"{calling_rule()}: the roll {label!r} was given {number}. Use // to divide whole numbers.")
    return number


def check_pool(label: str, count: int, sides: int) -> None:
    if count < 0 or not 1 <= sides <= MOST_SIDES or count % 1 or sides % 1:
        raise RuleError(
            f"{calling_rule()}: the roll {label!r} asks for {count} dice of {sides} sides. "
            f"A pool has 0 or more dice, and a die 1 to {MOST_SIDES} sides."
        )


def calling_rule() -> str:
    """The innermost function outside the engine that is running now, and its line."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("warodds.engine"):
        frame = frame.f_back
    return f"the rule {frame.f_code.co_name} ({frame.f_code.co_filename}, line {frame.f_lineno})"
