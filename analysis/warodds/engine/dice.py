"""What a rule is written with: `@rule`, and the simplest primitives that roll its dice.

Every primitive takes a constant label, which `explain` prints, and `when=`. A roll whose condition is false is not
made, and gives 0 or False.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from types import FunctionType
from typing import Any, Protocol, TypeVar, cast

from warodds.engine import readings
from warodds.engine.readings import Pool, Reading
from warodds.errors import RuleError

D6 = 6
D10 = 10

Function = TypeVar("Function", bound=Callable[..., Any])


class Dice(Protocol):
    """Traced, rolled, walking or compiled dice. A rule only passes them on to primitives and to other rules."""

    def throw(
        self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[int], when: bool
    ) -> Any: ...

    def note(self, text: str, values: tuple[Any, ...]) -> None: ...

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any: ...


def rule(function: Function) -> Function:
    """Mark a function as a rule: one that depends on its arguments alone.

    Calls to a rule whose first parameter is `dice` go through the dice. Where its caller cannot be traced, that lets it
    be worked out once for its arguments.
    """
    if not isinstance(function, FunctionType):
        raise RuleError(f"@rule goes on a plain function, not on {function!r}.")
    if not is_bundled(function):
        from warodds.engine.guards import refuse_other_chance, with_bounded_loops

        refuse_other_chance(function)
        function = with_bounded_loops(function)
    return as_rule(function)


def as_rule(function: Function) -> Function:
    if function.__code__.co_varnames[:1] != ("dice",):
        return function

    @wraps(function)
    def followed(dice: Dice, *arguments: Any, **keywords: Any) -> Any:
        return dice.follow(function, arguments, keywords)

    return cast(Function, followed)


_FOLLOWED = as_rule(lambda dice: None).__code__


def body_of(function: Any) -> Any:
    """The function that `@rule` was given. Anything else is its own body."""
    is_rule = isinstance(function, FunctionType) and function.__code__ == _FOLLOWED
    return vars(function)["__wrapped__"] if is_rule else function


def is_bundled(function: Callable[..., Any]) -> bool:
    """Bundled rules are held to their tests. A designer's are checked as they run, and so are any that call them."""
    return (function.__module__ or "").startswith("warodds.") and not hasattr(function, "own_rule")


def calling(own_rule: Callable[..., Any], function: Function) -> Function:
    """Mark a bundled rule as one that calls a designer's, which is then blamed for what it gives."""
    for each in (function, body_of(function)):
        vars(each)["own_rule"] = own_rule
    return function


def roll(dice: Dice, label: str, sides: int, when: bool = True) -> int:
    """The face of one die."""
    return cast(int, dice.throw(readings.FACE, label, ((1, sides),), (), when))


def passes(dice: Dice, label: str, sides: int, need: int, when: bool = True) -> bool:
    """Whether one die shows `need` or more."""
    return cast(bool, dice.throw(readings.PASSES, label, ((1, sides),), (need,), when))


def successes(dice: Dice, label: str, count: int, sides: int, need: int, when: bool = True) -> int:
    """How many of `count` dice show `need` or more."""
    return cast(int, dice.throw(readings.SUCCESSES, label, ((count, sides),), (need,), when))


def total_passes(dice: Dice, label: str, count: int, sides: int, need: int, when: bool = True) -> bool:
    """Whether `count` dice add up to `need` or more."""
    return cast(bool, dice.throw(readings.TOTAL_PASSES, label, ((count, sides),), (need,), when))


def total_within(dice: Dice, label: str, count: int, sides: int, most: int, when: bool = True) -> bool:
    """Whether `count` dice add up to `most` or less."""
    return cast(bool, dice.throw(readings.TOTAL_WITHIN, label, ((count, sides),), (most,), when))


def note(dice: Dice, text: str, values: tuple[Any, ...] = (), when: bool = True) -> None:
    """A line for `explain`. `{}` takes the next value, `{:name}` names a unit by number, `{:side}` is A or B."""
    if when:
        dice.note(text, values)
