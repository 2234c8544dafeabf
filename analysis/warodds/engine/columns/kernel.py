"""The one kernel. It is compiled once on a machine, whatever the rules."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy import uint64

from warodds.engine.columns.generator import BITS, GENERATORS, LANES, STATE_WORDS, VALUES
from warodds.engine.columns.vectors import (
    ADVANCES,
    DRAW,
    EXTRA,
    OPCODE,
    OPERANDS,
    REDRAWN,
    RESULTS,
    ROW,
    execute,
    set_lanes,
)
from warodds.engine.compiled.intrinsics import advanced, leapt, lowest_bit, mixed, without_lowest_bit
from warodds.engine.compiled.kernels import Kernel

NOWHERE = -1
ALL_DONE = -1


def run_passes(
    memory: Any, shorts: Any, words: Any, rows: Any, tally: Any, places: Any, key: int, first: int, last: int
) -> int:
    """Gives `last`, or ALL_DONE if no lane has trials left, or the pass in which a trial left the program.

    That pass is not tallied. `shorts` and `words` are other views of `memory`.
    """
    start, codes, width, counted, left, turns = places[0], places[1], places[2], places[3], places[4], places[5]
    for number in range(first, last):
        pass_key = mixed(advanced(key, number))
        for word in range(STATE_WORDS * GENERATORS):
            words[word] = mixed(advanced(pass_key, word + 1))
        for row in range(0 if number else start, len(rows) // ROW):
            if execute(memory, rows, row):
                redraw(memory, shorts, words, rows, row * ROW, pass_key)
        if left != NOWHERE and any_lane(memory, left):
            return number
        if codes != NOWHERE and counted == NOWHERE:
            tally_all(shorts, tally, codes // 2, LANES * width // 16)
        elif codes != NOWHERE:
            tally_some(memory, shorts, tally, codes, width, counted)
        if turns != NOWHERE and not any_lane(memory, turns):
            return ALL_DONE
    return last


def redraw(memory: Any, shorts: Any, words: Any, rows: Any, at: int, pass_key: int) -> None:
    """As `generator.Lane` does."""
    count, draw = rows[at + OPCODE] - DRAW, rows[at + EXTRA]
    for word in range(LANES // 64):
        lanes = words[uint64(REDRAWN // 8 + word)]
        while lanes:
            lane, lanes = word * 64 + lowest_bit(lanes), without_lowest_bit(lanes)
            sides = shorts[uint64(rows[at + OPERANDS] // 2 + lane * rows[at + ADVANCES])]
            floor = shorts[uint64(rows[at + OPERANDS + 1] // 2 + lane * rows[at + ADVANCES + 1])]
            counter, rest = advanced(pass_key, (draw + 1) * LANES + lane), -1
            while rest < floor:
                counter = leapt(counter, 1)
                rest = mixed(counter) & (VALUES - 1)
                for place in range(max(count, 1)):
                    face, rest = (rest * sides >> BITS) + 1, rest * sides & (VALUES - 1)
                    if count:
                        memory[uint64(rows[at + RESULTS + place] + lane)] = face
                    else:
                        shorts[uint64(rows[at + RESULTS] // 2 + lane)] = face


def any_lane(memory: Any, column: int) -> bool:
    found = 0
    for word in range(LANES // 64):
        found |= set_lanes(memory, column + 64 * word)
    return found != 0


def tally_all(shorts: Any, tally: Any, first: int, count: int) -> None:
    """Codes of one byte are counted two at a time."""
    for place in range(first, first + count):
        tally[shorts[uint64(place)]] += 1


def tally_some(memory: Any, shorts: Any, tally: Any, codes: int, width: int, counted: int) -> None:
    for word in range(LANES // 64):
        lanes = set_lanes(memory, counted + 64 * word)
        while lanes:
            lane, lanes = word * 64 + lowest_bit(lanes), without_lowest_bit(lanes)
            code = memory[uint64(codes + lane)] & 255 if width == 8 else shorts[uint64(codes // 2 + lane)] + 0
            tally[uint64(code)] += 1


@cache
def _kernel() -> Kernel:
    return Kernel(run_passes, {})


def compiled() -> Callable[..., int]:
    kinds = (np.int8, np.uint16, np.int64, np.int32, np.uint32, np.int64)
    return _kernel().entry_point((*(np.empty(1, kind) for kind in kinds), 0, 0, 0))
