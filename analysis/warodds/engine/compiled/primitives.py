"""The primitives as kernels see them. They draw the same faces as `stream.Stream`.

Compiled dice are two words: the generator's state, and a flag for a roll that this kernel cannot make.
"""

from collections.abc import Callable
from typing import Any

from warodds.engine import dice as plain
from warodds.engine import working
from warodds.engine.compiled.intrinsics import advanced, leaf_sum, leapt, mixed
from warodds.engine.dice import MOST_SIDES
from warodds.engine.stream import FRACTION_BITS, FRACTION_MASK, starts_word

STATE, SPOILT = 0, 1
NEVER = 2**63 - 1
ANY_POOL = 0
CAPACITIES = (2, 4, 8, 16)


def capacity_for(largest_pool: int) -> int:
    """A loop of unknown length stops vectorisation, so a kernel always rolls this many dice and masks the rest."""
    return next((capacity for capacity in CAPACITIES if largest_pool <= capacity), ANY_POOL)


def trial_state(key: int, trial: int) -> Any:
    return mixed(advanced(key, trial))


def begin(dice: Any, count: int, most: int, sides: int, when: bool) -> Any:
    dice[SPOILT] |= when & ((count < 0) | (count > most) | (sides < 1) | (sides > MOST_SIDES))
    dice[STATE] = advanced(dice[STATE], 1)
    return dice[STATE]


def scaled_die(state: int, index: int, previous: int, sides: int) -> Any:
    """The die at `index` in a pool. Above FRACTION_BITS it holds the face, less one."""
    fraction = mixed(leapt(state, index)) if starts_word(index, sides) else previous
    return (fraction & FRACTION_MASK) * sides


def threshold(need: int, sides: int) -> int:
    return min(max(need - 1, 0), sides) << FRACTION_BITS


def roll(dice: Any, label: str, sides: int, when: bool = True) -> Any:
    face = (scaled_die(begin(dice, 1, 1, sides, when), 0, 0, sides) >> FRACTION_BITS) + 1
    return face if when else 0


def passes(dice: Any, label: str, sides: int, need: int, when: bool = True) -> Any:
    return when & ((scaled_die(begin(dice, 1, 1, sides, when), 0, 0, sides) >> FRACTION_BITS) >= need - 1)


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

    def successes(dice: Any, label: str, count: int, sides: int, need: int, when: bool = True) -> int:
        rolled = capacity or (count if when else 0)
        state = begin(dice, count, rolled, sides, when)
        least, found, scaled = threshold(need, sides), 0, 0
        for index in range(rolled):
            scaled = scaled_die(state, index, scaled, sides)
            found += scaled >= (least if index < count else NEVER)
        return found if when else 0

    def total_passes(dice: Any, label: str, count: int, sides: int, need: int, when: bool = True) -> bool:
        rolled = capacity or (count if when else 0)
        state = begin(dice, count, rolled, sides, when)
        found, scaled = count, 0
        for index in range(rolled):
            scaled = scaled_die(state, index, scaled, sides)
            found += scaled >> FRACTION_BITS if index < count else 0
        return when & (found >= need)

    def total_within(dice: Any, label: str, count: int, sides: int, most: int, when: bool = True) -> bool:
        return when & (not total_passes(dice, label, count, sides, most + 1, when))

    return {
        plain.roll: roll,
        plain.passes: passes,
        plain.successes: successes,
        plain.total_passes: total_passes,
        plain.total_within: total_within,
        plain.note: note,
        working.named: named,
        working.total: total,
        working.clamp: clamp,
    }
