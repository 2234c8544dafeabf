"""The odds of a designer's rule in very many cases, of which only those that differ are worked out."""

import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from warodds.engine.dice import body_of
from warodds.engine.exact.evaluation import GuardReachedError, TooLargeError
from warodds.engine.exact.pilot import check_trace
from warodds.engine.exact.sieve import Sieve, Wholes, fits_numpy
from warodds.engine.exact.solve import LARGEST_BATCH
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, TooManyDiceError, located
from warodds.engine.procedures import Once
from warodds.engine.resolution import Resolution, leaves
from warodds.engine.tracing.program import Node, UntraceableError
from warodds.engine.tracing.traces import PATIENCE, Outputs, Slot, Trace, pattern_of, traced
from warodds.engine.tracing.values import rebuilt
from warodds.engine.tracing.wholes import is_whole
from warodds.errors import RuleError, RuleWarning
from warodds.questions.outcomes import Count

TRIALS_FOR_A_TABLE = 1_000_000
OUTCOMES = (Count("damage", "what the rule gives", lambda case: case.most),)

Leaf = tuple[str, int]
"""A field of the rule's argument, and a place among the plain values in that."""


class TracedAgainError(Exception):
    """A loop went on for longer than the trace did, so the rule may read more than was thought. Begin again."""


class Cases(NamedTuple):
    """For each field, the number of its value in each case. `varied` leaves stand in for those of the values."""

    numbers: Mapping[str, Wholes]
    varied: Mapping[Leaf, Wholes] = {}

    @property
    def size(self) -> int:
        return len(self.numbers["most"])


class Field:
    """The values that one field has had, each with a number, and a pattern that they all fit."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.pattern: Any = NotImplemented
        self._numbers: dict[Any, int] = {}
        self._fitted, self._leaves = 0, np.empty((0, 0), np.int64)

    def number(self, value: Any) -> int:
        if (number := self._numbers.setdefault(value, len(self.values))) == len(self.values):
            self.values.append(value)
        return number

    def fit(self) -> None:
        if new := self.values[self._fitted :]:
            self.pattern, self._fitted = pattern_of([self.values[0], *new], self.pattern), len(self.values)

    def leaf(self, place: int) -> Wholes:
        if new := self.values[self._leaves.shape[1] :]:
            rows = [[int(each) if is_whole(each) else 0 for each in leaves(value)] for value in new]
            self._leaves = np.hstack([self._leaves.reshape(len(rows[0]), -1), np.array(rows, np.int64).T])
        return np.asarray(self._leaves[place])


class Solutions:
    """`procedure` takes a NamedTuple of that `kind`, and gives a number from 0 to its field `most`.

    `keep` is given the weight of each result, and gives a number for that distribution. A rule with no exact answer is
    solved by trials, if it `may_roll`.
    """

    def __init__(
        self, procedure: Once, kind: Any, keep: Callable[[dict[int, int]], int], *, may_roll: bool = True
    ) -> None:
        self._procedure, self._kind, self._keep, self._may_roll = procedure, kind, keep, may_roll
        self.fields = {name: Field() for name in kind._fields}
        self._solver, self._patience = Solver(), PATIENCE[0]
        self._is_traceable = self._is_quick = self._is_exact = True
        self._trace: Trace | None = None
        self._inputs: dict[Node, Leaf] = {}
        self._read: set[Leaf] = set()
        self._sieves: dict[frozenset[Leaf], Sieve] = {}
        self._known: dict[Sieve | None, dict[bytes, int]] = {}

    def leaves_read(self) -> set[Leaf] | None:
        """Those that make a difference, among all the values so far. It is None if there is no trace to tell."""
        return self._read if self._traced() else None

    def sorted(
        self, cases: Cases, unknown: Collection[Leaf] = ()
    ) -> Iterator[tuple[Sieve | None, Wholes, Wholes, Collection[Leaf]]]:
        """As `Sieve.sorted`, and also which of the `unknown` leaves matter to those cases."""

        def read(node: Node, some: Wholes) -> Wholes:
            name, place = leaf = self._inputs[node]
            if leaf in cases.varied:
                return cases.varied[leaf][some]
            return self.fields[name].leaf(place)[cases.numbers[name][some]]

        if not (trace := self._traced()):
            yield (
                None,
                np.arange(cases.size),
                np.column_stack([*cases.numbers.values(), *cases.varied.values()]),
                unknown,
            )
            return
        if (key := frozenset(unknown)) not in self._sieves:
            nodes = [node for node, leaf in self._inputs.items() if leaf in unknown]
            result = next(iter(Outputs(trace.result).nodes), None) or int(trace.result)
            self._sieves[key] = Sieve(trace.program, result, nodes)
        for part, some, settings in self._sieves[key].sorted(read, np.arange(cases.size)):
            yield part, some, settings, [self._inputs[each] for each in part.reads]

    def solved(self, cases: Cases) -> Wholes:
        """The number of each one's distribution."""
        numbers = np.empty(cases.size, np.int64)
        for part, some, settings, _ in self.sorted(cases):
            known, keys = self._known.setdefault(part, {}), keys_of(settings)
            if new := first_of_each_new(keys, known):
                found = self._quickly(part, settings[new]) or self._one_by_one(cases, some[new])
                known.update(zip(map(keys.__getitem__, new), found, strict=True))
            numbers[some] = np.fromiter(map(known.__getitem__, keys), np.int64, len(keys))
        return numbers

    def solved_each(self, arguments: Sequence[Any]) -> list[int]:
        """As `solved`, for a list of the rule's arguments."""
        fields = zip(self.fields.items(), zip(*arguments, strict=True), strict=True)
        cases = Cases({name: np.array(list(map(field.number, values))) for (name, field), values in fields})
        while True:
            with suppress(TracedAgainError):
                return list(self.solved(cases).tolist())

    def _traced(self) -> Trace | None:
        if self._is_traceable:
            try:
                for field in self.fields.values():
                    field.fit()
                pattern = (self._kind._make(field.pattern for field in self.fields.values()),)
                if not self._trace or self._trace.pattern != pattern:
                    self._trace_for(pattern)
            except (UntraceableError, TooManyDiceError):
                self._is_traceable, self._trace = False, None
        return self._trace

    def _trace_for(self, pattern: tuple[Any]) -> None:
        rule = body_of(self._procedure.resolve)
        trace = traced(rule, pattern, self._patience)
        if not (is_whole(trace.result) and fits_numpy(trace.program)):
            raise UntraceableError("gives something other than a whole number")
        values = [field.values for field in self.fields.values()]
        examples = [(self._kind._make(each[step * len(each) // 8] for each in values),) for step in range(8)]
        check_trace(rule, examples, trace, outputs := Outputs(trace.result))
        slots = (
            (name, place)
            for name, field in self.fields.items()
            for place, each in enumerate(leaves(field.pattern))
            if isinstance(each, Slot) and each.span[0] != each.span[1]
        )
        self._trace, self._inputs = trace, dict(zip(trace.inputs, slots, strict=True))
        needed = set(trace.program.needed_for(outputs.nodes))
        self._read = self._read | {leaf for node, leaf in self._inputs.items() if node in needed}
        self._sieves, self._known = {}, {}

    def _quickly(self, part: Sieve | None, settings: Wholes) -> list[int]:
        """Nothing, if the trace does not serve. A loop that only the dice can end is followed 256 times."""
        if part and self._is_quick:
            try:
                with suppress(TooLargeError, TooManyDiceError):
                    return self._numbers_of(list(part.distributions(settings)))
            except GuardReachedError as reached:
                if reached.guard.is_cut and self._patience < PATIENCE[-2]:
                    self._patience, self._trace = PATIENCE[PATIENCE.index(self._patience) + 1], None
                    raise TracedAgainError from None
            self._is_quick = False
        return []

    def _one_by_one(self, cases: Cases, some: Wholes) -> list[int]:
        numbers = []
        for first in range(0, len(some), LARGEST_BATCH):
            batch = [self._case(cases, each) for each in some[first : first + LARGEST_BATCH].tolist()]
            numbers += self._numbers_of(self._exactly(batch) or self._by_trials(batch))
        return numbers

    def _case(self, cases: Cases, number: int) -> Any:
        values = {name: field.values[cases.numbers[name][number]] for name, field in self.fields.items()}
        for (name, place), column in cases.varied.items():
            plain = leaves(values[name])
            plain[place] = int(column[number])
            values[name] = refilled(values[name], iter(plain))
        return self._kind(**values)

    def _exactly(self, batch: Sequence[Any]) -> list[dict[int, int]]:
        if self._is_exact:
            try:
                found = self._solver.distributions(self._procedure.resolve, [(each,) for each in batch])
            except OutOfReachError:
                if not self._may_roll:
                    raise
                self._is_exact, trials = False, f"{TRIALS_FOR_A_TABLE:,} trials of each attack"
                text = f"{located(self._procedure.resolve)} has no exact answer, so battles go by {trials}."
                warnings.warn(text, RuleWarning, stacklevel=1)
            else:
                self._refuse_below_0(min(min(each.results) for each in found))
                pairs = zip(batch, found, strict=True)
                return [_plain(self._cell(case).joint_of(each.results, each.weights)) for case, each in pairs]
        return []

    def _by_trials(self, batch: Sequence[Any]) -> list[dict[int, int]]:
        from warodds.engine.simulation import Counters

        counters = Counters()
        return [_plain(counters.of(self._cell(each)).count(0, 0, TRIALS_FOR_A_TABLE)) for each in batch]

    def _cell(self, case: Any) -> Resolution:
        return Resolution(self._procedure, OUTCOMES, case)

    def _numbers_of(self, distributions: Sequence[Mapping[int, int]]) -> list[int]:
        distinct = {id(each): each for each in distributions}
        self._refuse_below_0(min(map(min, distinct.values())))
        numbers = {key: self._keep(dict(sorted(each.items()))) for key, each in distinct.items()}
        return [numbers[id(each)] for each in distributions]

    def _refuse_below_0(self, worst: int) -> None:
        if worst < 0:
            what = "damage" if "defender" in self.fields else "result"
            raise RuleError(
                f"{located(self._procedure.resolve)} gave {worst} {'damage' if what == 'damage' else 'as its result'}. "
                f"Give 0 or more, as with max({what}, 0)."
            )


def keys_of(rows: Wholes) -> list[bytes]:
    if not rows.shape[1]:
        return [b""] * len(rows)
    return list(np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel().tolist())


def first_of_each_new(keys: Sequence[bytes], known: Collection[bytes]) -> list[int]:
    """One place for each key that is not known. They are in the keys' order, so that neighbours share their working."""
    places = dict(zip(keys, range(len(keys)), strict=True))
    return [places[key] for key in sorted(key for key in places if key not in known)]


def refilled(shape: Any, values: Iterator[Any]) -> Any:
    return rebuilt(shape, [refilled(each, values) for each in shape]) if isinstance(shape, tuple) else next(values)


def _plain(joint: Mapping[tuple[int, ...], int]) -> dict[int, int]:
    return {result: weight for (result,), weight in joint.items() if weight}
