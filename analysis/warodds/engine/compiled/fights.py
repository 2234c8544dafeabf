"""Fights branch too much to trace. Their rules are compiled, and play one trial after another on one record."""

from collections import Counter
from collections.abc import Callable
from math import prod
from typing import Any

import numba
import numpy as np
from numpy import uint64

from warodds.engine.compiled.intrinsics import packed, stack_dice, trial_state
from warodds.engine.compiled.kernels import Kernel, signed
from warodds.engine.compiled.primitives import REPLACEMENTS, SPOILT, reset
from warodds.engine.dice import Dice
from warodds.engine.faults import located, running_a_rule
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight
from warodds.engine.records import as_array
from warodds.engine.rolled import RolledDice
from warodds.engine.situation import Situation
from warodds.engine.stream import Stream, seed_key
from warodds.errors import RuleError

CLEAN = -1
MOST_CODES = 2**62

Bounds = tuple[tuple[int, int], ...]
"""The lowest code of each outcome, and how many it has."""


class SpoiltTrialError(Exception):
    """The kernel could not finish this trial. Never leaves the engine."""

    def __init__(self, trial: int) -> None:
        self.trial = trial


class FightKernel:
    def __init__(self, fight: Callable[[Dice, Any], Any]) -> None:
        def loop(bounds: Any, state: Any, words: Any, parts: Any, edits: Any, trials: Any, codes: Any, key: int) -> int:
            dice = stack_dice()
            for index in range(len(trials)):
                apply_edits(words, parts, edits[index])
                reset(dice, trial_state(key, trials[index]))
                codes[index] = packed(fight(dice, state[0]), bounds)
                if codes[index] < 0 or dice[SPOILT]:
                    return int(trials[index])
            return CLEAN

        self._kernel = Kernel(loop, REPLACEMENTS)

    def codes(self, bounds: Bounds, record: Any, parts: Any, edits: Any, trials: Any, seed: int) -> Any:
        """The packed outcomes of each of `trials`, edited as `Variations` describes. It plays on `record` itself."""
        codes = np.empty(len(trials), np.int64)
        arguments = bounds, record, record.view(np.int64), parts, edits, trials, codes, signed(seed_key(seed))
        if (stopped_at := self._kernel.entry_point(arguments)(*arguments)) != CLEAN:
            raise SpoiltTrialError(stopped_at)
        return codes


def apply_edits(words: Any, parts: Any, edits: Any) -> None:
    for row in range(len(edits)):
        place, source, length, copies = edits[row, 0], edits[row, 1], edits[row, 2], edits[row, 3]
        for copy in range(copies):
            for word in range(length):
                words[uint64(place + copy * length + word)] = parts[uint64(source + word)]


class FightCounter:
    grain = 1

    def __init__(self, kernel: FightKernel, situation: Situation) -> None:
        self._kernel, self._situation = kernel, situation

    def count(self, seed: int, first: int, count: int) -> Joint:
        if numba.config.DISABLE_JIT:
            return Counter(self._in_python(seed, trial) for trial in range(first, first + count))
        situation, procedure = self._situation, self._situation.procedure
        assert isinstance(procedure, Fight)
        bounds = tuple((domain[0], domain[-1] - domain[0] + 1) for domain in situation.domains)
        lowest, sizes = zip(*bounds, strict=True)
        if prod(sizes) > MOST_CODES:
            raise RuleError(f"{situation.question} declares over {MOST_CODES:,} combinations of outcomes.")
        record, unedited = as_array(procedure.lay_out(situation.prepared)), np.empty((count, 0, 4), np.int32)
        try:
            codes = self._kernel.codes(
                bounds, record, np.empty(0, np.int64), unedited, np.arange(first, first + count), seed
            )
        except SpoiltTrialError as spoilt:
            self._in_python(seed, spoilt.trial)  # raises the precise error if the rule itself is at fault
            where = f"in trial {spoilt.trial} of seed {seed}"
            raise RuleError(f"{located(procedure.fight)} behaves differently when compiled, {where}.") from None
        seen, counts = np.unique(codes, return_counts=True)
        combinations = np.transpose(np.unravel_index(seen, sizes)) + lowest
        return Counter(dict(zip(map(tuple, combinations.tolist()), counts.tolist(), strict=True)))

    def _in_python(self, seed: int, trial: int) -> tuple[int, ...]:
        with running_a_rule():
            dice = RolledDice(Stream(seed, trial), record=False)
            return self._situation.codes_of(self._situation.procedure.play(dice, self._situation.prepared))
