"""The loops that run a rule for many trials, written so that LLVM vectorises them across trials.

A loop adds trials `first` to `first + count` to `tally`. It returns CLEAN, or the number of a trial that it could not
finish: one with too large a pool, an undeclared outcome or no end. Replaying that trial in Python tells which.

The tally has one or eight copies of each count, used in turn, since adding twice running to one address stalls
the processor.
"""

from collections.abc import Callable
from typing import Any

from numpy import uint64

from warodds.engine.compiled.intrinsics import (
    LANES,
    check_state,
    interleaving,
    load_lane,
    lowest_bit,
    packed,
    stack_dice,
    store_lane,
    trial_state,
)
from warodds.engine.compiled.primitives import SPOILT, next_word, reset
from warodds.engine.procedures import MOST_STEPS, Fight, Once, Procedure, Steps

CLEAN = -1
BUFFER = 1024
NO_LIMIT = -1
COPY_BITS = 3

# A lane holds (stopped, generator, steps taken, trial, state).
LANE_HEADER = 4
LANES_A_MASK = LANES // 4
RUNNING, FINISHED, ABANDONED = range(3)

interleave_trials = interleaving(4)
interleave_steps = interleaving(2)  # a step has more to keep in registers


def loop_for(procedure: Procedure) -> Callable[..., int]:
    if isinstance(procedure, Once):
        return once_loop(procedure)
    return steps_loop(procedure) if isinstance(procedure, Steps) else fight_loop(procedure)


def fight_loop(procedure: Fight) -> Callable[..., int]:
    """Fights branch too much to vectorise, so they run one after another on one record, as `Variations` describes.

    They have too many possible results for a tally, so `codes` lists one for each of `trials`.
    """
    fight = procedure.fight

    def loop(bounds: Any, state: Any, words: Any, parts: Any, edits: Any, trials: Any, codes: Any, key: int) -> int:
        dice = stack_dice()
        for index in range(len(trials)):
            apply_edits(words, parts, edits[index])
            reset(dice, trial_state(key, trials[index]))
            codes[index] = packed(fight(dice, state[0]), bounds)
            if codes[index] < 0 or dice[SPOILT]:
                return int(trials[index])
        return CLEAN

    return loop


def apply_edits(words: Any, parts: Any, edits: Any) -> None:
    for row in range(len(edits)):
        place, source, length, copies = edits[row, 0], edits[row, 1], edits[row, 2], edits[row, 3]
        for copy in range(copies):
            for word in range(length):
                words[uint64(place + copy * length + word)] = parts[uint64(source + word)]


def once_loop(procedure: Once) -> Callable[..., int]:
    resolve = procedure.resolve

    def loop(prepared: Any, bounds: Any, codes: Any, tally: Any, key: int, first: int, count: int) -> int:
        for start in range(first, first + count, BUFFER):
            size, signs = min(BUFFER, first + count - start), 0
            for index in range(size):
                dice = stack_dice()
                reset(dice, trial_state(key, start + index))
                code = packed(resolve(dice, prepared), bounds)
                codes[index] = place_in(tally, -1 if dice[SPOILT] else code, index)
                signs |= codes[index]
                interleave_trials()
            if signs < 0:
                return start + first_negative(codes)
            add_up(tally, codes, size)
        return CLEAN

    return loop


def steps_loop(procedure: Steps) -> Callable[..., int]:
    """Lanes take each step together. A lane whose trial has finished is tallied and given the next trial.

    At the end, lanes play trials past the last one, which do not count: LLVM interleaves only a loop of known length.
    """
    step, finished, outcome = procedure.step, procedure.finished, procedure.outcome

    def advance(prepared: Any, start: Any, limit: int, lanes: Any) -> None:
        for lane in range(LANES):
            _, generator, taken, trial, state = load_lane(lanes, lane, (0, 0, 0, 0, start))
            dice = stack_dice()
            reset(dice, generator)
            after = step(dice, prepared, state)
            check_state(start, after)
            stopped = FINISHED if finished(prepared, after) | (taken + 1 == limit) else RUNNING
            endless = (stopped == RUNNING) & (limit == NO_LIMIT) & (taken + 1 == MOST_STEPS)
            store_lane(
                lanes,
                lane,
                (ABANDONED if endless | dice[SPOILT] else stopped, next_word(dice), taken + 1, trial, after),
            )
            interleave_steps()

    def loop(situation: Any, bounds: Any, lanes: Any, tally: Any, key: int, first: int, count: int) -> int:
        prepared, start, limit = situation
        for lane in range(LANES):
            store_lane(lanes, lane, (RUNNING, trial_state(key, first + lane), 0, first + lane, start))
        waiting, left = first + LANES, count
        while left:
            advance(prepared, start, limit, lanes)
            for base in range(0, LANES, LANES_A_MASK):
                mask = stopped_among(lanes, base)
                while mask:
                    lane, mask = base + lowest_bit(mask), mask & (mask - 1)
                    stopped, _, _, trial, state = load_lane(lanes, lane, (0, 0, 0, 0, start))
                    if trial < first + count:
                        code = packed(outcome(prepared, state), bounds)
                        if stopped == ABANDONED or code < 0:
                            return int(trial)
                        tally.flat[uint64(place_in(tally, code, lane))] += 1
                        left -= 1
                    store_lane(lanes, lane, (RUNNING, trial_state(key, waiting), 0, waiting, start))
                    waiting += 1
        return CLEAN

    return loop


def stopped_among(lanes: Any, base: int) -> int:
    """A bit for each lane, found without a branch, which would be mispredicted."""
    mask = 0
    for bit in range(LANES_A_MASK):
        mask |= (lanes[uint64(base + bit)] != RUNNING) << bit
    return mask


def place_in(tally: Any, code: int, turn: int) -> Any:
    copies = tally.shape[1]
    return (code << (COPY_BITS if copies > 1 else 0)) + (turn & (copies - 1))


def add_up(tally: Any, places: Any, count: int) -> None:
    """Apart from the rolling, since scattered additions do not vectorise."""
    for index in range(count):
        tally.flat[uint64(places[index])] += 1


def first_negative(places: Any) -> int:
    index = 0
    while places[index] >= 0:
        index += 1
    return index
