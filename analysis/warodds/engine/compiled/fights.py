"""Fights branch too much to trace. Their rules are compiled, and play one trial after another on one record.

A trial that compiled code cannot finish as Python would is played again in plain Python, on the same dice.
"""

import pickle
import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache as memoised
from functools import cached_property, lru_cache, partial
from itertools import repeat
from math import prod
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from warodds.engine.compiled import cache
from warodds.engine.compiled.handover import FAULT, Guard, HandedOverError, line_of
from warodds.engine.compiled.intrinsics import LOG, packed, stack_dice, trial_state
from warodds.engine.compiled.kernels import Kernel, signed
from warodds.engine.compiled.log import Log
from warodds.engine.compiled.primitives import REPLACEMENTS, SPOILT, reset
from warodds.engine.compiled.shipping import with_own_code
from warodds.engine.dice import Dice, is_bundled
from warodds.engine.faults import located, running_a_rule
from warodds.engine.lookups import attach, attached_to
from warodds.engine.procedures import surroundings_of_fight
from warodds.engine.records import Record, as_array, is_record, kinds_within, words_of
from warodds.engine.references import is_designers
from warodds.engine.resolution import Joint, leaves
from warodds.engine.rolled import RolledDice
from warodds.engine.signals import END_OF_TRIAL, signal
from warodds.engine.stream import Stream, seed_key
from warodds.engine.surroundings import in_peace
from warodds.errors import RuleError, RuleWarning

UNFINISHED = -1
MOST_CODES = 2**62
SLOW = "So fights that come to it are played in plain Python, hundreds of times more slowly."

Bounds = tuple[tuple[int, int], ...]
"""The lowest code of each outcome, and how many it has."""


class Batch(NamedTuple):
    """Before each of `trials`, its `edits` copy stretches of `parts` into the record, which begins as `start`.

    An edit is (word of the record, word of `parts`, length, copies one after another). A trial's edits must not
    overlap. A fight resets whatever it changes, so an edit that the trial before made too is not made again.
    `tables` are those of `lookups.py`. A `log` is given the trials' signals.
    """

    start: NDArray[np.int64]
    parts: NDArray[np.int64]
    edits: NDArray[np.int32]
    trials: NDArray[np.int64]
    seed: int
    tables: NDArray[np.int64] | None = None
    log: Log | None = None

    @classmethod
    def unedited(cls, record: Record, trials: range, seed: int) -> "Batch":
        edits, numbers = np.empty((len(trials), 0, 4), np.int32), np.arange(trials.start, trials.stop, trials.step)
        return cls(words_of(record), np.empty(0, np.int64), edits, numbers, seed, attached_to(record))

    def like_together(self) -> tuple["Batch", NDArray[np.int64]]:
        """Sorted by the first edit, which is the ground, so that a map is copied once. With where each trial went."""
        order = np.argsort(self.edits[:, :1, 1].sum(axis=1), kind="stable")
        return self._replace(edits=self.edits[order], trials=self.trials[order]), np.argsort(order)


class FightKernel:
    """It can be sent to a process that has none of a designer's files."""

    def __init__(self, fight: Callable[[Dice, Any], Any], record: type[Record]) -> None:
        self._surroundings = surroundings_of_fight(fight, record)
        is_own = is_designers(fight) or any(map(is_designers, filter(is_record, kinds_within(record))))
        play = _wholly_checked(fight, record) if is_own else fight

        def loop(
            log: int, bounds: Any, state: Any, words: Any, parts: Any, edits: Any, trials: Any, codes: Any, key: int
        ) -> int:
            dice = stack_dice()
            dice[LOG] = log
            for index in range(len(trials)):
                apply_edits(words, parts, edits[index], edits[index - 1] if index else edits[0][:0])
                reset(dice, trial_state(key, trials[index]))
                code = packed(play(dice, state[0]), bounds)
                if code < 0 or dice[SPOILT]:
                    break
                codes[index] = code
                signal(dice, END_OF_TRIAL, 0, 0, 0)
            return 0

        self._fight, self._record, self._kernel = fight, record, Kernel(loop, REPLACEMENTS)
        self.fingerprint = self._kernel.fingerprint
        self._failure: Guard | None = None
        self._noted: set[Guard] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return with_own_code((self._fight, self._record))

    def codes(self, bounds: Bounds, batch: Batch) -> NDArray[np.int64]:
        """The outcomes of each trial, as one number. `outcomes_of` takes it apart."""
        return self.played(bounds, batch)[0]

    def played(self, bounds: Bounds, batch: Batch) -> tuple[NDArray[np.int64], Any]:
        """The codes, and the record as the last trial left it, unless a guard cut one short."""
        if prod(size for _, size in bounds) > MOST_CODES:
            raise RuleError(f"{located(self._fight)} declares over {MOST_CODES:,} combinations of outcomes.")
        codes, record = np.full(len(batch.trials), UNFINISHED), self._started(batch)
        if numba.config.DISABLE_JIT:
            return np.array(
                list(map(self._in_python(bounds, batch, lambda: record), range(len(codes)))), np.int64
            ), record
        in_python = self._in_python(bounds, batch, memoised(partial(self._started, batch)))
        for place, guard in self._handed_over(bounds, batch, codes, record):
            codes[place] = in_python(place)  # a fault is better told as a fault, so the note comes after
            self._note(guard)
        return codes, record

    def could_compile_elsewhere(self, bounds: Bounds, batch: Batch) -> bool:
        """Whether another process that played this would save this one a compilation. A designer's rules stay here."""
        if numba.config.DISABLE_JIT or not (is_bundled(self._fight) and cache.can_keep()):
            return False
        return not self._kernel.is_compiled(self._arguments(bounds, batch, np.full(0, UNFINISHED), self._record()))

    def _arguments(self, bounds: Bounds, batch: Batch, codes: NDArray[np.int64], record: Record) -> tuple[Any, ...]:
        return (
            0 if batch.log is None else batch.log.address,
            bounds,
            as_array(record),
            as_array(record).view(np.int64),
            *batch[1:4],
            codes,
            signed(seed_key(batch.seed)),
        )

    def _handed_over(
        self, bounds: Bounds, batch: Batch, codes: NDArray[np.int64], record: Record
    ) -> Iterator[tuple[int, Guard]]:
        """Fills in `codes`, but for the trials that it gives. A trial that was cut short may leave the record awry."""
        *fixed, edits, trials, _, key = arguments = self._arguments(bounds, batch, codes, record)
        entry_point, words, first = self._entry_point(arguments), arguments[3], 0
        if self._failure:
            yield from zip(range(len(codes)), repeat(self._failure))
            return
        while first < len(codes):
            guard = Guard(None, FAULT)
            try:
                entry_point(*fixed, edits[first:], trials[first:], codes[first:], key)
            except HandedOverError as error:
                guard = Guard(*error.args)
            except (ArithmeticError, LookupError, ValueError):  # from a bundled rule
                pass
            first = bisect_left(codes, True, first, key=lambda code: code == UNFINISHED)
            if first < len(codes):
                yield first, guard
                words[:], first = words_of(self._started(batch)), first + 1

    def _entry_point(self, arguments: tuple[Any, ...]) -> Any:
        if is_bundled(self._fight):
            return self._kernel.entry_point(arguments)
        try:
            with in_peace:
                return None if self._failure else self._kernel.entry_point(arguments)
        except Exception as error:  # numba and LLVM have no one family of errors
            self._failure = Guard(None, f"cannot be compiled at all ({type(error).__name__})")
            return None

    def _note(self, guard: Guard) -> None:
        if guard not in self._noted:
            self._noted.add(guard)
            place = line_of(guard.spot, self._surroundings.functions) or located(self._fight)
            warnings.warn(f"{place} {guard.reason}. {SLOW}", RuleWarning, stacklevel=1)

    def _started(self, batch: Batch) -> Record:
        record = self._record()
        as_array(record).view(np.int64)[: len(batch.start)] = batch.start
        if batch.tables is not None:
            attach(record, batch.tables)
        return record

    def _in_python(self, bounds: Bounds, batch: Batch, started: Callable[[], Record]) -> Callable[[int], int]:
        """It gives the code of the trial at a place in the batch."""
        lowest, sizes = zip(*bounds, strict=True)

        def play(place: int) -> int:
            apply_edits(as_array(started()).view(np.int64), batch.parts, batch.edits[place], ())
            dice = RolledDice(Stream(batch.seed, int(batch.trials[place])), record=False)
            dice.signals = None if batch.log is None else []
            with running_a_rule(), self._surroundings.kept():
                digits = np.subtract(leaves(result := self._fight(dice, started())), lowest)
            if ((digits < 0) | (digits >= sizes)).any():
                raise RuleError(f"{located(self._fight)} led to {_outside(result, bounds)}.")
            if batch.log is not None:
                batch.log.add_trial(dice.signals or ())
            return int(np.ravel_multi_index(tuple(digits), sizes))

        return play


def _wholly_checked(fight: Callable[[Dice, Any], Any], record: type[Record]) -> Callable[[Dice, Any], Any]:
    """Only checked code knows where a designer's records have moved to."""

    def play(dice: Dice, state: Any) -> Any:
        return fight(dice, state)

    play.__annotations__, vars(play)["is_checked"] = {"state": record}, True
    return play


def _outside(result: Any, bounds: Bounds) -> str:
    values, names = leaves(result), getattr(result, "_fields", ())
    place = next(place for place, (lowest, size) in enumerate(bounds) if not 0 <= values[place] - lowest < size)
    name, (lowest, size) = names[place] if len(names) == len(values) else f"outcome {place + 1}", bounds[place]
    return f"{name} = {values[place]}, which the outcomes do not allow: it is {lowest} to {lowest + size - 1}"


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
        return self.count_of(seed, range(first, first + count))

    def count_of(self, seed: int, trials: range) -> Joint:
        codes = self._kernel.codes(self._bounds, Batch.unedited(self._record, trials, seed))
        seen, counts = np.unique(codes, return_counts=True)
        return Counter(dict(zip(map(tuple, outcomes_of(seen, self._bounds).tolist()), counts.tolist(), strict=True)))
