"""The loops that run a rule for many trials, written so that LLVM vectorises them across trials.

A loop adds trials `first` to `first + count` to `tally`. It returns CLEAN, or the number of a trial that it could not
finish: one with too large a pool, an undeclared outcome or no end. Replaying that trial in Python tells which.

The tally has a power of two of rows, used in turn, since adding twice running to one address stalls the processor.
"""

from collections.abc import Callable
from typing import Any

from numpy import uint64

from warodds.engine.compiled.intrinsics import LANES, load_lane, packed, stack_pair, store_lane
from warodds.engine.compiled.primitives import SPOILT, STATE, trial_state
from warodds.engine.procedures import MOST_STEPS, Fight, Once, Procedure, Steps

CLEAN = -1
BUFFER = 1024
NO_LIMIT = -1

# A lane holds (stopped, generator, steps taken, trial, state).
LANE_HEADER = 4
RUNNING, FINISHED, ABANDONED = range(3)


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
        dice = stack_pair()
        for index in range(len(trials)):
            apply_edits(words, parts, edits[index])
            dice[STATE], dice[SPOILT] = trial_state(key, trials[index]), 0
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
            size, lowest = min(BUFFER, first + count - start), 0
            for index in range(size):
                dice = stack_pair()
                dice[STATE], dice[SPOILT] = trial_state(key, start + index), 0
                code = packed(resolve(dice, prepared), bounds)
                codes[index] = -1 if dice[SPOILT] else code
                lowest = min(lowest, codes[index])
            if lowest < 0:
                for index in range(size):
                    if codes[index] < 0:
                        return start + index
            for index in range(size):  # apart from the rolling, since scattered additions do not vectorise
                tally[index & (len(tally) - 1), uint64(codes[index])] += 1
        return CLEAN

    return loop


def steps_loop(procedure: Steps) -> Callable[..., int]:
    """Lanes take each step together. A lane whose trial has finished is tallied and given the next trial."""
    step, finished, outcome = procedure.step, procedure.finished, procedure.outcome

    def advance(prepared: Any, start: Any, limit: int, lanes: Any, busy: int) -> None:
        for lane in range(busy):
            _, generator, taken, trial, state = load_lane(lanes, lane, (0, 0, 0, 0, start))
            dice = stack_pair()
            dice[STATE], dice[SPOILT] = generator, 0
            after = step(dice, prepared, state)
            stopped = FINISHED if finished(prepared, after) | (taken + 1 == limit) else RUNNING
            endless = (stopped == RUNNING) & (limit == NO_LIMIT) & (taken + 1 == MOST_STEPS)
            store_lane(
                lanes, lane, (ABANDONED if endless | dice[SPOILT] else stopped, dice[STATE], taken + 1, trial, after)
            )

    def loop(situation: Any, bounds: Any, scratch: Any, tally: Any, key: int, first: int, count: int) -> int:
        prepared, start, limit = situation
        lanes, stopped_lanes = scratch
        busy = min(LANES, count)
        for lane in range(busy):
            store_lane(lanes, lane, (RUNNING, trial_state(key, first + lane), 0, first + lane, start))
        waiting = first + busy
        while busy:
            advance(prepared, start, limit, lanes, busy)
            found = 0
            for lane in range(busy):  # without a branch, which would be mispredicted
                stopped_lanes[found] = lane
                found += lanes[lane] != RUNNING
            for index in range(found - 1, -1, -1):
                lane = stopped_lanes[index]
                stopped, _, _, trial, state = load_lane(lanes, lane, (0, 0, 0, 0, start))
                code = packed(outcome(prepared, state), bounds)
                if stopped == ABANDONED or code < 0:
                    return int(trial)
                tally[0, code] += 1
                if waiting < first + count:
                    store_lane(lanes, lane, (RUNNING, trial_state(key, waiting), 0, waiting, start))
                    waiting += 1
                else:
                    busy -= 1
                    store_lane(lanes, lane, load_lane(lanes, busy, (0, 0, 0, 0, start)))
        return CLEAN

    return loop
