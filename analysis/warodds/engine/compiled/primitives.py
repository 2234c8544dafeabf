"""The primitives as a fight's kernel sees them. They draw the same faces as `stream.Stream`.

Compiled dice are five numbers: the generator's state, what is left of its word, how much of that is used, a flag for a
roll that is not allowed, and the address of any log of signals.
"""

from collections.abc import Callable
from typing import Any

from warodds.engine import amounts, lookups, records, rolls, signals, working
from warodds.engine import dice as plain
from warodds.engine.amounts import D66
from warodds.engine.compiled import lanes, log
from warodds.engine.compiled.intrinsics import advanced, leaf_sum, leapt, mixed, seeded_dice, word_at, zeroed
from warodds.engine.rolls import DEEPEST
from warodds.engine.stream import (
    A_POOL,
    FRACTION_BITS,
    FRACTION_MASK,
    MOST_COMBINATIONS,
    MOST_SIDES,
    ONE_DIE,
    TWO_DICE,
    combinations,
    leaps,
    sharing,
    starts_word,
    usable,
)

STATE, WORD, USED, SPOILT = range(4)


def reset(dice: Any, state: int) -> None:
    dice[STATE], dice[WORD], dice[USED], dice[SPOILT] = state, mixed(state), 1, 0


def next_word(dice: Any) -> Any:
    return advanced(dice[STATE], 1)


def begin(dice: Any, count: int, sides: int, when: bool, room: int) -> Any:
    """Where a roll's dice come from: the state, the word, how much of it was used, and how many of them share it."""
    dice[SPOILT] |= bool(when) & ((count < 0) | (sides < 1) | (sides > MOST_SIDES))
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


def roll(dice: Any, label: str, sides: int, when: bool = True) -> Any:
    face = (scaled_die(begin(dice, 1, sides, when, ONE_DIE), 0, 0, sides) >> FRACTION_BITS) + 1
    return face if when else 0


def passes(dice: Any, label: str, sides: int, need: int, when: bool = True) -> Any:
    return bool(when) & ((scaled_die(begin(dice, 1, sides, when, ONE_DIE), 0, 0, sides) >> FRACTION_BITS) >= need - 1)


def reaching(source: Any, count: int, sides: int, need: int) -> int:
    """A pool's source gives the same faces however often it is read."""
    found, scaled = 0, 0
    for index in range(count):
        scaled = scaled_die(source, index, scaled, sides)
        found += (scaled >> FRACTION_BITS) >= need - 1
    return found


def successes(dice: Any, label: str, count: int, sides: int, need: int, when: bool = True) -> int:
    return reaching(begin(dice, count, sides, when, A_POOL), count if when else 0, sides, need)


def total_passes(dice: Any, label: str, count: int, sides: int, need: int, when: bool = True) -> bool:
    source, found, scaled = begin(dice, count, sides, when, TWO_DICE), count, 0
    for index in range(count if when else 0):
        scaled = scaled_die(source, index, scaled, sides)
        found += scaled >> FRACTION_BITS
    return bool(when) & (found >= need)


def total_within(dice: Any, label: str, count: int, sides: int, most: int, when: bool = True) -> bool:
    return bool(when) & (not total_passes(dice, label, count, sides, most + 1, when))


def roll_total(dice: Any, label: str, count: int, sides: int, when: bool = True) -> int:
    source, found, scaled = begin(dice, count, sides, when, A_POOL), 0, 0
    for index in range(count if when else 0):
        scaled = scaled_die(source, index, scaled, sides)
        found += (scaled >> FRACTION_BITS) + 1
    return found


def keep_highest(dice: Any, label: str, count: int, sides: int, keep: int = 1, when: bool = True) -> int:
    source, found = begin(dice, count, sides, when, A_POOL), 0
    for face in range(1, sides + 1 if when else 0):
        found += min(reaching(source, count, sides, face), max(keep, 0))
    return found


def keep_lowest(dice: Any, label: str, count: int, sides: int, keep: int = 1, when: bool = True) -> int:
    source, found = begin(dice, count, sides, when, A_POOL), 0
    for face in range(1, sides + 1 if when else 0):
        found += max(reaching(source, count, sides, face) - max(count - keep, 0), 0)
    return found


def two_counts(dice: Any, label: str, count: int, sides: int, needs: Any, when: bool) -> tuple[int, int]:
    source, rolled = begin(dice, count, sides, when, A_POOL), count if when else 0
    return reaching(source, rolled, sides, needs[0]), reaching(source, rolled, sides, needs[1])


def pairs(dice: Any, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> tuple[int, int]:
    own, other = begin(dice, count, sides, when, A_POOL), begin(dice, against, sides, when, A_POOL)
    wins, losses = 0, 0
    for rank in range(min(count, against) if when else 0):
        lead = ranked_face(own, count, sides, rank) + bonus - ranked_face(other, against, sides, rank)
        wins, losses = wins + (lead > 0), losses + (lead < 0)
    return wins, losses


def ranked_face(source: Any, count: int, sides: int, rank: int) -> int:
    face = sides
    while reaching(source, count, sides, face) <= rank:
        face -= 1
    return face


def roll_amount(dice: Any, label: str, amount: Any, times: int = 1, when: bool = True) -> int:
    is_floored, found = amount.dice + amount.bonus < 0, 0
    at_once = 1 if is_floored else times
    for _ in range(times if is_floored else 1):
        faces = roll_total(dice, label, at_once * amount.dice, 6 if amount.sides == D66 else amount.sides, when)
        if amount.sides == D66:
            faces = 10 * faces + roll_total(dice, label, at_once * amount.dice, 6, when)
        found += max(faces + at_once * amount.bonus, 0)
    return found if when else 0


def checked_depth(depth: int) -> int:
    if not 0 <= depth <= DEEPEST:
        raise ValueError
    return depth


def luck_of(dice: Any) -> Any:
    dice[STATE], dice[USED] = next_word(dice), MOST_COMBINATIONS
    return mixed(dice[STATE]) & FRACTION_MASK


def lot_for(luck: int, event: int) -> Any:
    return mixed(advanced(luck, event)) & FRACTION_MASK


def entry(tables: Any, place: int) -> Any:
    return word_at(tables.address, tables.length, place)


def look_up(dice: Any, tables: Any, first: int, lot: int, details: Any) -> int:
    return lookups.entry(tables, lookups.place_of_lot(tables, first, lot))


def clear(record: Any) -> None:
    zeroed(record)


def note(dice: Any, text: str, values: Any = (), when: bool = True) -> None:
    pass


def named(name: str, amount: int) -> int:
    return amount + 0


def credited(label: int, amount: int) -> int:
    return amount + 0


def total(modifiers: Any) -> Any:
    return leaf_sum(modifiers)


def clamp(number: int, lowest: int, highest: int) -> int:
    return min(max(number, lowest), highest)


REPLACEMENTS: dict[Callable[..., Any], Callable[..., Any]] = {
    **{plain.roll: roll, plain.passes: passes, plain.successes: successes, plain.note: note},
    **{plain.total_passes: total_passes, plain.total_within: total_within},
    **{rolls.roll_total: roll_total, rolls.keep_highest: keep_highest, rolls.keep_lowest: keep_lowest},
    **{rolls.two_counts: two_counts, rolls.pairs: pairs, rolls.checked_depth: checked_depth},
    **{amounts.roll_amount: roll_amount, records.clear: clear, lookups.dice_from: seeded_dice},
    **{lookups.luck_of: luck_of, lookups.lot_for: lot_for, lookups.entry: entry, lookups.look_up: look_up},
    **{signals.signal: log.signal, signals.is_heard: log.is_heard},
    **lanes.REPLACEMENTS,
    **{working.named: named, working.credited: credited, working.total: total, working.clamp: clamp},
}
"""What stands for each plain primitive in a fight's kernel."""
