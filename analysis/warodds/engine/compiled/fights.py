"""Fights branch too much to trace. Their rules are compiled, and play one trial after another on one record.

A designer's rules may use Python that numba cannot compile, or reads otherwise. Those are played in plain Python.
"""

import pickle
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice, takewhile
from math import prod
from pathlib import Path
from time import thread_time
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from warodds.engine.compiled import cache
from warodds.engine.compiled.allowance import Allowance
from warodds.engine.compiled.intrinsics import packed, stack_dice, trial_state
from warodds.engine.compiled.kernels import Kernel, signed
from warodds.engine.compiled.linker import calling_itself
from warodds.engine.compiled.primitives import REPLACEMENTS, SPOILT, reset
from warodds.engine.compiled.shipping import with_own_code
from warodds.engine.dice import Dice, is_bundled
from warodds.engine.faults import located, running_a_rule
from warodds.engine.records import Record, as_array, words_of
from warodds.engine.resolution import Joint, leaves
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream, seed_key
from warodds.errors import RuleError, RuleWarning

UNFINISHED = -1
MOST_CODES = 2**62
USUAL_CAUSES = ", as it may if it changes a global or makes a number above 2**63"
PLACE_IN_A_MESSAGE = re.compile(r'File "(.+)", line (\d+)')

Bounds = tuple[tuple[int, int], ...]
"""The lowest code of each outcome, and how many it has."""

_why_slow: dict[str, str] = {}
_allowances: defaultdict[str, Allowance] = defaultdict(Allowance)


class Batch(NamedTuple):
    """Before each of `trials`, its `edits` copy stretches of `parts` into the record, which begins as `start`.

    An edit is (word of the record, word of `parts`, length, copies one after another). A trial's edits must not
    overlap. A fight resets whatever it changes, so an edit that the trial before made too is not made again.
    """

    start: NDArray[np.int64]
    parts: NDArray[np.int64]
    edits: NDArray[np.int32]
    trials: NDArray[np.int64]
    seed: int

    @classmethod
    def unedited(cls, record: Record, trials: range, seed: int) -> "Batch":
        edits = np.empty((len(trials), 0, 4), np.int32)
        return cls(words_of(record), np.empty(0, np.int64), edits, np.arange(trials.start, trials.stop), seed)

    def like_together(self) -> tuple["Batch", NDArray[np.int64]]:
        """Sorted by the first edit, which is the ground, so that a map is copied once. With where each trial went."""
        order = np.argsort(self.edits[:, :1, 1].sum(axis=1), kind="stable")
        return self._replace(edits=self.edits[order], trials=self.trials[order]), np.argsort(order)


class FightKernel:
    """It can be sent to a process that has none of a designer's files."""

    def __init__(self, fight: Callable[[Dice, Any], Any], record: type[Record]) -> None:
        def loop(bounds: Any, state: Any, words: Any, parts: Any, edits: Any, trials: Any, codes: Any, key: int) -> int:
            dice = stack_dice()
            for index in range(len(trials)):
                apply_edits(words, parts, edits[index], edits[index - 1] if index else edits[0][:0])
                reset(dice, trial_state(key, trials[index]))
                code = packed(fight(dice, state[0]), bounds)
                if code < 0 or dice[SPOILT]:
                    break
                codes[index] = code
            return 0

        self._fight, self._record, self._loop, self._kernel = fight, record, loop, Kernel(loop, REPLACEMENTS)
        self.fingerprint, self._has_warned = self._kernel.fingerprint, False

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return with_own_code((self._fight, self._record))

    def codes(self, bounds: Bounds, batch: Batch) -> NDArray[np.int64]:
        """The outcomes of each trial, as one number. `outcomes_of` takes it apart."""
        if prod(size for _, size in bounds) > MOST_CODES:
            raise RuleError(f"{located(self._fight)} declares over {MOST_CODES:,} combinations of outcomes.")
        if not numba.config.DISABLE_JIT and self.fingerprint not in _why_slow:
            try:
                return self._compiled(bounds, batch)
            except _UncompilableError as error:
                _why_slow[self.fingerprint] = str(error)
        trials = self._in_python(bounds, batch, range(len(batch.trials)))
        first = list(islice(trials, 1))  # a fault is better told as a fault
        if self.fingerprint in _why_slow and not self._has_warned:
            self._has_warned, slow = True, "So fights are played in plain Python, hundreds of times more slowly."
            warnings.warn(f"{_why_slow[self.fingerprint]}. {slow}", RuleWarning, stacklevel=1)
        return np.array([code for code, _ in chain(first, trials)], np.int64)

    def could_compile_elsewhere(self, bounds: Bounds, batch: Batch) -> bool:
        """Whether another process that played this would save this one a compilation. A designer's rules stay here."""
        if numba.config.DISABLE_JIT or not (is_bundled(self._fight) and cache.can_keep()):
            return False
        return not self._kernel.is_compiled(self._arguments(bounds, batch, np.full(0, UNFINISHED)))

    def _arguments(self, bounds: Bounds, batch: Batch, codes: NDArray[np.int64]) -> tuple[Any, ...]:
        record = as_array(self._started(batch))
        return bounds, record, record.view(np.int64), *batch[1:4], codes, signed(seed_key(batch.seed))

    def _compiled(self, bounds: Bounds, batch: Batch) -> NDArray[np.int64]:
        arguments = self._arguments(bounds, batch, codes := np.full(len(batch.trials), UNFINISHED))
        entry_point, started = self._entry_point(arguments), thread_time()
        with suppress(ArithmeticError, LookupError, ValueError, TypeError, AssertionError):  # Python tells it better
            entry_point(*arguments)
        if not self._agrees_with_python(bounds, batch, codes, thread_time() - started):
            raise _UncompilableError(f"{located(self._fight)} gives other results when compiled{USUAL_CAUSES}")
        return codes

    def _entry_point(self, arguments: tuple[Any, ...]) -> Callable[..., int]:
        if is_bundled(self._fight):
            return self._kernel.entry_point(arguments)
        if self._calling_itself:
            raise _UncompilableError(f"{located(self._calling_itself)} calls itself")
        try:
            return self._kernel.entry_point(arguments)
        except Exception as error:  # numba has no one family of errors
            raise _UncompilableError(f"{self._place_in(str(error))} cannot be compiled") from error

    @cached_property
    def _calling_itself(self) -> Callable[..., Any] | None:
        return calling_itself(self._loop, REPLACEMENTS)

    def _place_in(self, message: str) -> str:
        """The designer's line that numba's message comes to first."""
        libraries = Path(__file__).parents[2], Path(numba.__file__).parent
        for file, line in PLACE_IN_A_MESSAGE.findall(message):
            if not any(map(Path(file).resolve().is_relative_to, libraries)):
                return f"{file}, line {line}"
        return located(self._fight)

    def _agrees_with_python(self, bounds: Bounds, batch: Batch, codes: NDArray[np.int64], seconds: float) -> bool:
        """Some of a designer's trials are compared. So is one that the kernel gave up on, which raises its error."""
        if len(unfinished := np.flatnonzero(codes == UNFINISHED)):
            next(self._in_python(bounds, batch, unfinished[:1]))
            return False
        if is_bundled(self._fight):
            return True
        allowance = _allowances[self.fingerprint]  # a first batch may be one trial, so the next ones go on with it
        allowance.earn(hash((batch.start.tobytes(), batch.parts.tobytes())), seconds)
        places = np.random.default_rng(0).permutation(len(codes))  # a batch may hold many teams, one after another
        trials = self._in_python(bounds, batch, places)
        for place in takewhile(lambda _: allowance.is_left, places):
            started = thread_time()
            code, throws = next(trials)
            if code != codes[place]:
                return False
            allowance.spend(throws, thread_time() - started)
        return True

    def _started(self, batch: Batch) -> Record:
        record = self._record()
        as_array(record).view(np.int64)[: len(batch.start)] = batch.start
        return record

    def _in_python(self, bounds: Bounds, batch: Batch, places: Iterable[int]) -> Iterator[tuple[int, int]]:
        """The code of each of those trials, and how many throws it made."""
        record, (lowest, sizes) = self._started(batch), zip(*bounds, strict=True)
        for place in places:
            apply_edits(as_array(record).view(np.int64), batch.parts, batch.edits[place], ())
            dice = RolledDice(Stream(batch.seed, int(batch.trials[place])), record=False)
            with running_a_rule():
                digits = np.subtract(leaves(result := self._fight(dice, record)), lowest)
            if ((digits < 0) | (digits >= sizes)).any():
                raise RuleError(f"{located(self._fight)} led to {_outside(result, bounds)}.")
            yield int(np.ravel_multi_index(tuple(digits), sizes)), dice.throws


def _outside(result: Any, bounds: Bounds) -> str:
    values, names = leaves(result), getattr(result, "_fields", ())
    place = next(place for place, (lowest, size) in enumerate(bounds) if not 0 <= values[place] - lowest < size)
    name, (lowest, size) = names[place] if len(names) == len(values) else f"outcome {place + 1}", bounds[place]
    return f"{name} = {values[place]}, which the outcomes do not allow: it is {lowest} to {lowest + size - 1}"


class _UncompilableError(Exception):
    """Never leaves this module."""


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> FightKernel:
    return FightKernel(*pickle.loads(packed))


def outcomes_of(codes: NDArray[np.int64], bounds: Bounds) -> NDArray[np.int64]:
    """A row for each code."""
    lowest, sizes = zip(*bounds, strict=True)
    return np.asarray(np.transpose(np.unravel_index(codes, sizes)) + lowest, np.int64)


def apply_edits(words: Any, parts: Any, edits: Any, made: Any) -> None:
    for row in range(len(edits)):
        if row < len(made) and _edit(made, row) == _edit(edits, row):
            continue
        place, source, length, copies = _edit(edits, row)
        for copy in range(copies):
            for word in range(length):
                words[place + copy * length + word] = parts[source + word]


def _edit(edits: Any, row: int) -> tuple[int, int, int, int]:
    return edits[row, 0], edits[row, 1], edits[row, 2], edits[row, 3]


class FightCounter:
    grain = 1

    def __init__(self, kernel: FightKernel, record: Record, domains: Sequence[Sequence[int]]) -> None:
        self._kernel, self._record = kernel, record
        self._bounds = tuple((domain[0], domain[-1] - domain[0] + 1) for domain in domains)

    def count(self, seed: int, first: int, count: int) -> Joint:
        codes = self._kernel.codes(self._bounds, Batch.unedited(self._record, range(first, first + count), seed))
        seen, counts = np.unique(codes, return_counts=True)
        return Counter(dict(zip(map(tuple, outcomes_of(seen, self._bounds).tolist()), counts.tolist(), strict=True)))
