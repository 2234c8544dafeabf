"""Sums, kept dice, rerolls, opposed rolls and exploding dice."""

from typing import NamedTuple, cast

from warodds.engine import readings
from warodds.engine.custom_dice import Die, kept_total
from warodds.engine.dice import Dice, note, roll, rule, successes
from warodds.engine.faults import BadRollError

DEEPEST = 50
TWO_COUNTS = readings.counts(2, told_by_first=True)


class Contest(NamedTuple):
    """Pairs of dice, from the side of the first pool."""

    wins: int
    ties: int
    losses: int


def roll_total(dice: Dice, label: str, count: int, sides: int, when: bool = True) -> int:
    """The sum of `count` dice."""
    return cast(int, dice.throw(readings.TOTAL, label, ((count, sides),), (), when))


def keep_highest(dice: Dice, label: str, count: int, sides: int | Die, keep: int = 1, when: bool = True) -> int:
    """The sum of the highest `keep` of `count` dice."""
    if isinstance(sides, Die):
        return kept_total(dice, label, count, sides, keep, True, when)
    return cast(int, dice.throw(readings.HIGHEST, label, ((count, sides),), (max(keep, 0),), when))


def keep_lowest(dice: Dice, label: str, count: int, sides: int | Die, keep: int = 1, when: bool = True) -> int:
    """The sum of the lowest `keep` of `count` dice."""
    if isinstance(sides, Die):
        return kept_total(dice, label, count, sides, keep, False, when)
    return cast(int, dice.throw(readings.LOWEST, label, ((count, sides),), (max(keep, 0),), when))


def pairs(dice: Dice, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> tuple[int, int]:
    """The pairs that the first pool wins and loses."""
    return cast(tuple[int, int], dice.throw(readings.PAIRS, label, ((count, sides), (against, sides)), (bonus,), when))


def two_counts(dice: Dice, label: str, count: int, sides: int, needs: tuple[int, int], when: bool) -> tuple[int, int]:
    """How many dice of one pool reach each of two numbers."""
    return cast(tuple[int, int], dice.throw(TWO_COUNTS, label, ((count, sides),), needs, when))


@rule
def opposed(dice: Dice, label: str, count: int, against: int, sides: int, bonus: int = 0, when: bool = True) -> Contest:
    """`count` dice, each with `bonus`, meet `against` dice: highest with highest, and so on while both have any."""
    wins, losses = pairs(dice, label, count, against, sides, bonus, when)
    ties = max(min(count, against) - wins - losses, 0) if when else 0
    note(dice, "Each of the first dice has {:+}.", (bonus,), when=when and bonus != 0)
    note(dice, "Pairs won: {}, tied: {}, lost: {}.", (wins, ties, losses), when=when)
    return Contest(wins, ties, losses)


@rule
def rerolled(dice: Dice, label: str, sides: int, up_to: int, when: bool = True) -> int:
    """The face of a die that is rolled once more if it shows `up_to` or less. The second face stands."""
    first = roll(dice, label, sides, when)
    second = roll(dice, "reroll", sides, when and first <= up_to)
    return second if first <= up_to else first


@rule
def rerolled_successes(dice: Dice, label: str, count: int, sides: int, need: int, up_to: int, when: bool = True) -> int:
    """Successes, where each die that shows `up_to` or less is rolled once more. `need - 1` rerolls every failure."""
    standing, kept = two_counts(dice, label, count, sides, (max(need, up_to + 1), up_to + 1), when)
    return standing + successes(dice, "reroll", max(count - kept, 0), sides, need, when)


@rule
def exploding(dice: Dice, label: str, sides: int, depth: int, when: bool = True) -> int:
    """A die that is rolled again and added whenever it shows its highest face, at most `depth` more times."""
    total, again = 0, when
    for _ in range(checked_depth(depth) + 1):
        face = roll(dice, label, sides, again)
        total, again = total + face, face == sides
    return total


@rule
def exploding_successes(
    dice: Dice, label: str, count: int, sides: int, need: int, depth: int, when: bool = True
) -> int:
    """Successes, where each highest face earns another die, in at most `depth` more rounds."""
    found, earned = 0, count if when else 0
    for _ in range(checked_depth(depth) + 1):
        more, earned = two_counts(dice, label, earned, sides, (need, sides), True)
        found += more
    return found


def checked_depth(depth: int) -> int:
    if not 0 <= depth <= DEEPEST:
        raise BadRollError(f"a die explodes to a depth of 0 to {DEEPEST}, not {depth}.")
    return depth
