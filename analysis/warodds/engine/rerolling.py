"""What can be told of a rule's dice from outside it, and a copy of it in which each 1 is rolled again."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from warodds.engine.dice import Dice, body_of, passes, roll, rule, successes, total_passes, total_within
from warodds.engine.exact.evaluation import Budget, TooLargeError
from warodds.engine.exact.walker import WalkingDice
from warodds.engine.faults import running_a_rule
from warodds.engine.readings import Pool, Reading
from warodds.engine.references import functions_reached_by, functions_within, names_in, values_named_by
from warodds.engine.rolls import roll_total
from warodds.engine.swaps import Rule, Swaps, imports_in

MOST_WORK = 1e7


@rule
def _roll(dice: Dice, label: str, sides: int, when: bool = True) -> int:
    first = roll(dice, label, sides, when)
    second = roll(dice, "reroll", sides, first == 1)
    return second if first == 1 else first


# In a copy, each of these calls the stand-in for any other.
@rule
def _passes(dice: Dice, label: str, sides: int, need: int, when: bool = True) -> bool:
    return roll(dice, label, sides) >= need if when else False


@rule
def _successes(dice: Dice, label: str, count: int, sides: int, need: int, when: bool = True) -> int:
    found = 0
    for _ in range(count if when else 0):
        found += roll(dice, label, sides) >= need
    return found


@rule
def _roll_total(dice: Dice, label: str, count: int, sides: int, when: bool = True) -> int:
    found = 0
    for _ in range(count if when else 0):
        found += roll(dice, label, sides)
    return found


@rule
def _total_passes(dice: Dice, label: str, count: int, sides: int, need: int, when: bool = True) -> bool:
    return roll_total(dice, label, count, sides) >= need if when else False


@rule
def _total_within(dice: Dice, label: str, count: int, sides: int, most: int, when: bool = True) -> bool:
    return roll_total(dice, label, count, sides) <= most if when else False


REROLLING: dict[Rule, Rule] = {
    **{roll: _roll, passes: _passes, successes: _successes},
    **{roll_total: _roll_total, total_passes: _total_passes, total_within: _total_within},
}


def with_ones_rerolled(function: Rule) -> Rule | None:
    """None if it may roll any die in another way than by those primitives, called by name."""
    for each in functions_reached_by(function):
        body = body_of(each)
        rolls_otherwise = each not in REROLLING and "throw" in names_in(body.__code__)
        rerolls_itself = body.__module__ == roll_total.__module__ and each not in REROLLING
        hidden = (inner for value in values_named_by(body) for inner in functions_within(value))
        if rolls_otherwise or rerolls_itself or any(imports_in(body.__code__)) or any(map(_may_roll, hidden)):
            return None
    copy: Rule = Swaps(REROLLING).in_function(function)
    return copy


def kinds_of_dice(function: Rule, calls: Sequence[tuple[Any, ...]]) -> set[tuple[str, int]] | None:
    """The label and sides of each die that it can roll in these calls, or None if they have too many ways to fall."""
    dice = _NotingDice(function)
    try:
        with running_a_rule():
            for arguments in calls:
                function(dice, *arguments)
                while dice.next_path():
                    function(dice, *arguments)
    except TooLargeError:
        return None
    return dice.kinds


class _NotingDice(WalkingDice):
    def __init__(self, function: Rule) -> None:
        super().__init__(function, NotImplemented, Budget(MOST_WORK))
        self.kinds: set[tuple[str, int]] = set()

    def throw(self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[int], when: bool) -> Any:
        self.kinds.update((label, sides) for count, sides in pools if when and count)
        return super().throw(reading, label, pools, arguments, when)

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        return function(self, *arguments, **keywords)


def _may_roll(function: Rule) -> bool:
    return any("throw" in names_in(each.__code__) for each in functions_reached_by(function))
