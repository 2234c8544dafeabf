"""Many trials of one `Fight`, each on its own variation of a record, as a job that any executor can run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from warodds.engine.compiled.fights import Bounds, FightKernel, SpoiltTrialError, apply_edits
from warodds.engine.dice import Dice
from warodds.engine.faults import located
from warodds.engine.records import Record, as_array
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream
from warodds.errors import RuleError
from warodds.version import __version__


@dataclass(frozen=True)
class Variations:
    """Before each trial, its `edits` copy stretches of `parts` into the record, which is far faster than Python.

    An edit is (word of the record, word of `parts`, length, copies one after another). `trials` numbers each one's
    dice. Jobs with the same `series` share a kernel without looking at the rule again.
    """

    fight: Callable[[Dice, Any], Any]
    record: type[Record]
    bounds: Bounds
    parts: NDArray[np.int64]
    edits: NDArray[np.int32]
    trials: NDArray[np.int64]
    seed: int
    series: str
    version: str = __version__

    def __call__(self) -> NDArray[np.int16]:
        """A row of outcomes for each trial."""
        if self.version != __version__:
            raise RuleError(f"a worker has warodds {__version__}, but this is {self.version}. Install the same one.")
        if numba.config.DISABLE_JIT:
            return self._in_python()
        kernel = _kernel(self.fight, self.series)
        try:
            codes = kernel.codes(self.bounds, as_array(self.record()), self.parts, self.edits, self.trials, self.seed)
        except SpoiltTrialError as spoilt:
            raise RuleError(f"{located(self.fight)} gave an outcome that is not declared.") from spoilt
        lowest, sizes = zip(*self.bounds, strict=True)
        return np.asarray(np.transpose(np.unravel_index(codes, sizes)) + lowest, np.int16)

    def __len__(self) -> int:
        return len(self.trials)

    def _in_python(self) -> NDArray[np.int16]:
        record, outcomes = self.record(), []
        for edits, trial in zip(self.edits, self.trials.tolist(), strict=True):
            apply_edits(as_array(record).view(np.int64), self.parts, edits)
            outcomes.append(self.fight(RolledDice(Stream(self.seed, trial), record=False), record))
        return np.array(outcomes, np.int16)


@lru_cache(maxsize=8)
def _kernel(fight: Callable[[Dice, Any], Any], series: str) -> FightKernel:
    return FightKernel(fight)
