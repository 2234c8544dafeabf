"""The primitives as kernels see them. They draw the same faces as `stream.Stream`.

Compiled dice are four numbers: the generator's state, what is left of its word, how much of that is used, and a flag
for a roll that this kernel cannot make.
"""

from collections.abc import Callable
from typing import Any

from warodds.engine import dice as plain
from warodds.engine import rolls, working
from warodds.engine.compiled.intrinsics import advanced, leaf_sum, leapt, mixed
from warodds.engine.dice import MOST_SIDES, newly_ahead
from warodds.engine.stream import (
    A_POOL,
    FRACTION_BITS,
    FRACTION_MASK,
    MOST_COMBINATIONS,
    ONE_DIE,
    TWO_DICE,
    combinations,
    leaps,
    sharing,
    starts_word,
    usable,
)

STATE, WORD, USED, SPOILT = range(4)
NEVER = 2**63 - 1
ANY_POOL = 0
CAPACITIES = (2, 4, 8, 16)


def capacity_for(largest_pool: int) -> int:
    """A loop of unknown length stops vectorisation, so a kernel always rolls this many dice and masks the rest."""
    return next((capacity for capacity in CAPACITIES if largest_pool <= capacity), ANY_POOL)


def reset(dice: Any, state: int) -> None:
    dice[STATE], dice[WORD], dice[USED], dice[SPOILT] = state, mixed(state), 1, 0


def next_word(dice: Any) -> Any:
    return advanced(dice[STATE], 1)


def begin(dice: Any, count: int, most: int, sides: int, when: bool, room: int) -> Any:
    """Where a roll's dice come from: the state, the word, how much of it was used, and how many of them share it."""
    dice[SPOILT] |= bool(when) & ((count < 0) | (count > most) | (sides < 1) | (sides > MOST_SIDES))
    sides = usable(sides)
    shared = sharing(room, sides)
    if dice[USED] * combinations(shared, sides) > MOST_COMBINATIONS:
        dice[STATE] = next_word(dice)
        dice[WORD], dice[USED] = mixed(dice[STATE]), 1
    source = dice[STATE], dice[WORD], dice[USED], shared
    for _ in range(shared):  # as `scaled_die` does it, so that LLVM does it once
        dice[WORD] = (dice[WORD] & FRACTION_MASK) * sides
    dice[USED] *= combinations(shared, sides)
    return source


def scaled_die(source: Any, index: int, previous: int, sides: int) -> Any:
    """The die at `index` in a pool. Above FRACTION_BITS it holds the face, less one."""
    state, word, used, shared = source
    if index == 0:
        previous = word
    elif starts_word(index - shared, sides):
        previous = mixed(leapt(state, leaps(used, index)))
    return (previous & FRACTION_MASK) * sides


def threshold(need: int, sides: int) -> int:
    return min(max(need - 1, 0), sides) << FRACTION_BITS


def at_least(source: Any, rolled: int, count: int, sides: int, need: int) -> int:
    """Faces are worked out afresh at each call, since a kernel has nowhere to keep them. LLVM merges the repeats."""
    least, found, scaled = threshold(need, sides), 0, 0
    for index in range(rolled):
        scaled = scaled_die(source, index, scaled, sides)
        found += scaled >= (least if index < count else NEVER)
    return found


def sum_of(source: Any, rolled: int, count: int, sides: int) -> int:
    found, scaled = count, 0
    for index in range(rolled):
        scaled = scaled_die(source, index, scaled, sides)
        found += scaled >> FRACTION_BITS if index < count else 0
    return found


def roll(dice: Any, label: str, sides: int, when: bool = True) -> Any:
    face = (scaled_die(begin(dice, 1, 1, sides, when, ONE_DIE), 0, 0, sides) >> FRACTION_BITS) + 1
    return face if when else 0


def passes(dice: Any, label: str, sides: int, need: int, when: bool = True) -> Any:
    return bool(when) & (
        (scaled_die(begin(dice, 1, 1, sides, when, ONE_DIE), 0, 0, sides) >> FRACTION_BITS) >= need - 1
    )


def explosions(dice: Any, label: str, count: int, sides: int, need: int, rounds: int) -> Any:
    found = 0
    for _ in range(rounds):
        more, count = plain.two_counts(dice, label, count, sides, need, sides, True)
        found += more
    return found, count


def checked_depth(dice: Any, depth: int) -> int:
    dice[SPOILT] |= (depth < 0) | (depth > rolls.DEEPEST)
    return min(depth, rolls.DEEPEST)


def note(dice: Any, text: str, values: Any = (), when: bool = True) -> None:
    pass


def named(name: str, amount: int) -> int:
    return amount + 0


def total(modifiers: Any) -> Any:
    return leaf_sum(modifiers)


def clamp(number: int, lowest: int, highest: int) -> int:
    return min(max(number, lowest), highest)


def replacements(capacity: int) -> dict[Callable[..., Any], Callable[..., Any]]:
    """What stands for each plain primitive in a kernel whose pools hold at most `capacity` dice."""

    def pool(dice: Any, count: int, sides: int, when: bool, room: int) -> Any:
        rolled = capacity or (count if when else 0)
        return begin(dice, count, rolled, sides, when, room), rolled

    def successes(dice: Any, label: str, count: int, sides: int, need: int, when: bool = True) -> int:
        source, rolled = pool(dice, count, sides, when, A_POOL)
        found = at_least(source, rolled, count, sides, need)
        return found if when else 0

    def total_passes(dice: Any, label: str, count: int, sides: int, need: int, when: bool = True) -> bool:
        source, rolled = pool(dice, count, sides, when, TWO_DICE)
        return bool(when) & (sum_of(source, rolled, count, sides) >= need)

    def total_within(dice: Any, label: str, count: int, sides: int, most: int, when: bool = True) -> bool:
        return bool(when) & (not total_passes(dice, label, count, sides, most + 1, when))

    def two_counts(dice: Any, label: str, count: int, sides: int, need: int, other: int, when: bool) -> Any:
        source, rolled = pool(dice, count, sides, when, A_POOL)
        counts = at_least(source, rolled, count, sides, need), at_least(source, rolled, count, sides, other)
        return counts if when else (0, 0)

    def kept_total(dice: Any, label: str, count: int, sides: int, keep: int, when: bool) -> int:
        """A sum of faces is, over each number, how many of the faces reach it."""
        source, rolled = pool(dice, count, sides, when, A_POOL)
        if abs(keep) >= count:
            return sum_of(source, rolled, count, sides) if when else 0
        found = 0
        for face in range(1, sides + 1):
            reaching = at_least(source, rolled, count, sides, face)
            found += min(reaching, keep) if keep >= 0 else max(reaching - count - keep, 0)
        return found if when else 0

    def pairings(dice: Any, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> Any:
        (own_source, own_rolled), pairs = pool(dice, count, sides, when, A_POOL), min(count, against)
        source, rolled = pool(dice, against, sides, when, A_POOL)
        wins, losses, own = 0, 0, 0
        for face in range(sides, 0, -1):
            own_now = at_least(own_source, own_rolled, count, sides, face)
            wins += newly_ahead(own, own_now, at_least(source, rolled, against, sides, face + bonus), pairs)
            losses += max(min(own_now, at_least(source, rolled, against, sides, face + bonus + 1)) - own, 0)
            own = own_now
        return (wins, losses) if when else (0, 0)

    return {
        **{plain.roll: roll, plain.passes: passes, plain.successes: successes, plain.note: note},
        **{plain.total_passes: total_passes, plain.total_within: total_within, plain.two_counts: two_counts},
        **{plain.kept_total: kept_total, plain.pairings: pairings},
        **{rolls.explosions: explosions, rolls.checked_depth: checked_depth},
        **{working.named: named, working.total: total, working.clamp: clamp},
    }
