"""Getting a situation's kernel, from memory, from disk or from the compiler, and running blocks of trials on it."""

import re
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from math import prod
from typing import Any

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from warodds.engine.compiled import cache, loops
from warodds.engine.compiled.intrinsics import LANES
from warodds.engine.compiled.linker import describe_type, fingerprint, inlined_size, link
from warodds.engine.compiled.primitives import replacements
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight, Once, Procedure, Steps, located
from warodds.engine.records import as_array
from warodds.engine.situation import Situation, leaves
from warodds.engine.stream import seed_key
from warodds.engine.working import Worked
from warodds.errors import RuleError

MOST_CODES = 50_000_000
MOST_LISTED_CODES = 2**32
LARGEST_INLINED = 150_000
"""Inlining is what lets a rule vectorise, but past this size it costs minutes of compiling."""
SMALL_TALLY = 20_000

Bounds = tuple[tuple[int, int], ...]
"""The lowest code of each outcome, and how many it has."""

_loaded: dict[str, Any] = {}


class SpoiltTrialError(Exception):
    """The kernel could not finish this trial. Never leaves the engine."""

    def __init__(self, trial: int) -> None:
        self.trial = trial


class Kernel:
    """One procedure's loop, for pools of at most `capacity` dice."""

    def __init__(self, procedure: Procedure, capacity: int) -> None:
        self.capacity = capacity
        self._procedure = procedure
        self._loop = loops.loop_for(procedure)
        self._replacements = replacements(capacity)
        self._fingerprint = fingerprint(self._loop, self._replacements)

    def run(self, situation: Situation, seed: int, first: int, count: int) -> Joint:
        """The counts of `count` trials from number `first`."""
        bounds = tuple((domain[0], domain[-1] - domain[0] + 1) for domain in situation.domains)
        lowest, sizes = zip(*bounds, strict=True)
        most = MOST_LISTED_CODES if isinstance(self._procedure, Fight) else MOST_CODES
        if prod(sizes) > most:
            raise RuleError(f"{situation.question} declares over {most:,} combinations of outcomes.")
        if isinstance(self._procedure, Fight):
            record, trials = as_array(self._procedure.lay_out(situation.prepared)), np.arange(first, first + count)
            codes = self.fight(bounds, record, np.empty(0, np.int64), np.empty((count, 0, 4), np.int32), trials, seed)
            seen, counts = np.unique(codes, return_counts=True)
        else:
            tally = np.zeros((prod(sizes), 2**loops.COPY_BITS if prod(sizes) <= SMALL_TALLY else 1), np.int64)
            constants, scratch = _constants_and_scratch(self._procedure, situation.prepared)
            self._call(constants, bounds, scratch, tally, _signed_key(seed), first, count)
            seen, counts = _seen_and_counts(tally)
        combinations = np.transpose(np.unravel_index(seen, sizes)) + lowest
        return Counter(dict(zip(map(tuple, combinations.tolist()), counts.tolist(), strict=True)))

    def fight(self, bounds: Bounds, record: Any, parts: Any, edits: Any, trials: Any, seed: int) -> Any:
        """A `Fight`'s packed outcomes in each of `trials`. It plays on `record` itself."""
        codes = np.empty(len(trials), np.int64)
        self._call(bounds, record, record.view(np.int64), parts, edits, trials, codes, _signed_key(seed))
        return codes

    def _call(self, *arguments: Any) -> None:
        entry_point = self._entry_point(arguments)
        try:
            stopped_at = entry_point(*arguments)
        except (ArithmeticError, LookupError, TypeError) as error:
            raise RuleError(f"{located(self._procedure.main_rule)} failed in some trial: {_plainly(error)}.") from error
        if stopped_at != loops.CLEAN:
            raise SpoiltTrialError(stopped_at)

    def _entry_point(self, arguments: tuple[Any, ...]) -> Callable[..., int]:
        """The machine code itself. Calling it directly skips numba's slow typing of nested tuples."""
        key = sha256(repr((cache.toolchain(), self._fingerprint, _shape(arguments))).encode()).hexdigest()[:32]
        if key not in _loaded:
            with global_compiler_lock:
                if key not in _loaded:
                    _loaded[key] = cache.load(key) or self._compile(key, arguments)
        entry_point: Callable[..., int] = _loaded[key].entry_point
        return entry_point

    def _compile(self, key: str, arguments: tuple[Any, ...]) -> Any:
        inline = inlined_size(self._loop, self._replacements) <= LARGEST_INLINED
        dispatcher = link(self._loop, self._replacements, key, inline=inline)
        try:
            signature = tuple(map(numba.typeof, arguments))
            dispatcher.compile(signature)
        except Exception as error:  # numba's own errors are not all of one family
            raise RuleError(f"{located(self._procedure.main_rule)} cannot be compiled. {_reason(error)}") from error
        compiled = dispatcher.overloads[signature]
        cache.save(key, compiled)
        return compiled


def _plainly(error: Exception) -> str:
    return "it gave None where a number was needed" if "got None" in str(error) else str(error)


def _reason(error: Exception) -> str:
    """The cause and the designer's line, out of numba's long account."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = (line.strip() for line in text.splitlines())
    cause = next((line for line in lines if line and not line.startswith("Failed in")), type(error).__name__)
    cause = next(iter(re.findall(r"raised a specific error:\s+\w+: (?!Failed in)(.*)", text)), cause)
    places = re.finditer(r'File "([^"]+)", line (\d+)', text)
    place = next((each for each in places if not re.search(r"(numba|warodds.engine)[/\\]", each[1])), None)
    where = f"At line {place[2]} of {place[1]}: " if place else ""
    return (
        f"{where}{cause}\nA rule may use numbers, enumerations, tuples and other rules, but no lists, text or objects."
    )


def _signed_key(seed: int) -> int:
    return int(np.uint64(seed_key(seed)).view(np.int64))


def _constants_and_scratch(procedure: Once | Steps, prepared: Any) -> tuple[Any, Any]:
    if isinstance(procedure, Once):
        return prepared, _aligned_words(loops.BUFFER)
    start, limit = procedure.start(prepared), procedure.limit(prepared)
    lanes = _aligned_words((loops.LANE_HEADER + len(leaves(start))) * LANES)
    return (prepared, start, loops.NO_LIMIT if limit is None else limit), lanes


def _seen_and_counts(tally: Any) -> tuple[Any, Any]:
    counts = tally.sum(axis=1)
    seen = np.flatnonzero(counts)
    return seen, counts[seen]


def _aligned_words(count: int) -> Any:
    """An array that starts on a cache line, so that no vector straddles two."""
    words = np.empty(count + 8, np.int64)
    skipped = -words.ctypes.data % 64 // 8
    return words[skipped : skipped + count]


def _shape(value: Any) -> object:
    """All that numba's type for a value depends on."""
    if isinstance(value, tuple):
        return describe_type(type(value)), [_shape(member) for member in value]
    if isinstance(value, np.ndarray):
        return value.dtype.descr, value.ndim, value.flags.c_contiguous
    return describe_type(int if isinstance(value, Worked) else type(value))
