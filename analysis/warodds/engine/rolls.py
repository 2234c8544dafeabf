"""Sums, kept dice, rerolls, opposed rolls and exploding dice. Each is a rule over the primitives of `dice.py`."""

from typing import NamedTuple

from warodds.engine.dice import Dice, calling_rule, kept_total, note, pairings, roll, rule, successes, two_counts
from warodds.errors import RuleError

DEEPEST = 50


class Contest(NamedTuple):
    """Pairs of dice, from the side of the first pool."""

    wins: int
    ties: int
    losses: int


def roll_total(dice: Dice, label: str, count: int, sides: int, when: bool = True) -> int:
    """The sum of `count` dice."""
    return kept_total(dice, label, count, sides, count, when)


def keep_highest(dice: Dice, label: str, count: int, sides: int, keep: int = 1, when: bool = True) -> int:
    """The sum of the highest `keep` of `count` dice."""
    return kept_total(dice, label, count, sides, max(keep, 0), when)


def keep_lowest(dice: Dice, label: str, count: int, sides: int, keep: int = 1, when: bool = True) -> int:
    """The sum of the lowest `keep` of `count` dice."""
    return kept_total(dice, label, count, sides, -max(keep, 0), when)


@rule
def opposed(dice: Dice, label: str, count: int, against: int, sides: int, bonus: int = 0, when: bool = True) -> Contest:
    """`count` dice, each with `bonus`, meet `against` dice: highest with highest, and so on while both have any."""
    wins, losses = pairings(dice, label, count, against, sides, bonus, when)
    ties = min(count, against) - wins - losses if when else 0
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
    standing, kept = two_counts(dice, label, count, sides, max(need, up_to + 1), up_to + 1, when)
    return standing + successes(dice, "reroll", count - kept, sides, need, when)


@rule
def exploding(dice: Dice, label: str, sides: int, depth: int, when: bool = True) -> int:
    """A die that is rolled again and added whenever it shows its highest face, at most `depth` more times."""
    total, again = 0, when
    for _ in range(checked_depth(dice, depth) + 1):
        face = roll(dice, label, sides, again)
        total, again = total + face, face == sides
    return total


def exploding_successes(
    dice: Dice, label: str, count: int, sides: int, need: int, depth: int, when: bool = True
) -> int:
    """Successes, where each highest face earns another die, in at most `depth` more rounds."""
    return explosions(dice, label, count if when else 0, sides, need, checked_depth(dice, depth) + 1)[0]


@rule
def explosions(dice: Dice, label: str, count: int, sides: int, need: int, rounds: int) -> tuple[int, int]:
    """The successes and the dice earned after some rounds. Recursion lets exact answers merge after each round."""
    if rounds == 0:
        return 0, count
    found, earned = explosions(dice, label, count, sides, need, rounds - 1)
    more, earned = two_counts(dice, label, earned, sides, need, sides, True)
    return found + more, earned


def checked_depth(dice: Dice, depth: int) -> int:
    if not 0 <= depth <= DEEPEST:
        raise RuleError(f"{calling_rule()}: a die explodes to a depth of 0 to {DEEPEST}, not {depth}.")
    return depth
