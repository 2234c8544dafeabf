"""Tracing a function for all the arguments that fit a pattern."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from warodds.engine.faults import deep_recursion
from warodds.engine.tracing.interpreter import Interpreter
from warodds.engine.tracing.operations import Span, hull
from warodds.engine.tracing.program import Node, Operand, Program, UntraceableError
from warodds.engine.tracing.tracer import DeadEndError
from warodds.engine.tracing.values import PLAIN, Maybe, OneOf, Special, identity, is_known, rebuilt
from warodds.engine.tracing.wholes import (
    IntOrBool,
    Whole,
    as_kind,
    common_kind,
    is_whole,
    kind_of,
    span,
    whole,
    with_its_span,
)

PATIENCE = (16, 64, 256, 1024)
"""How often to follow a loop whose end hangs on the dice: each is tried if the one before falls short."""


@dataclass(frozen=True)
class Slot:
    """In a pattern, any whole number within `span`. All else is a tuple of patterns, or stands for itself."""

    span: Span
    kind: type


@dataclass(frozen=True)
class Trace:
    """`inputs` has a node for each slot of the pattern. `result` is what the function gave, None if it never does."""

    program: Program
    pattern: Any
    inputs: Sequence[Node]
    result: Any


def pattern_of(values: Sequence[Any], earlier: Any = NotImplemented) -> Any:
    """One that all the values fit, and all that `earlier` did. A range that has to grow grows by as much again."""
    first = values[0]
    if isinstance(first, tuple):
        values = values[:1] if all(each is first for each in values) else values
        if any(type(each) is not type(first) or len(each) != len(first) for each in values):
            raise UntraceableError("is given tuples of different shapes")
        same_shape = type(earlier) is type(first) and len(earlier) == len(first)
        olds = earlier if same_shape else [NotImplemented] * len(first)
        return rebuilt(first, [pattern_of(*pair) for pair in zip(zip(*values, strict=True), olds, strict=True)])
    examples = list({type(each): each for each in values}.values())
    if not all(map(is_whole, examples)):
        if any(
            each is not first and not (is_known(each) and (each == first) is True and identity(each) == identity(first))
            for each in values
        ):
            raise UntraceableError(f"has a {type(first).__name__} where a whole number is needed")
        return first
    if any(isinstance(each, Whole) for each in examples):
        spans = list(map(span, values))
        within, kinds = (min(low for low, _ in spans), max(high for _, high in spans)), set(map(kind_of, values))
    else:
        within, kinds = (int(min(values)), int(max(values))), set(map(kind_of, examples))
    if isinstance(earlier, Slot):
        kinds.add(earlier.kind)
    if (kind := common_kind(kinds)) is None:
        raise UntraceableError("has a value that is a member of an enumeration at some times, and not at others")
    return Slot(_grown(earlier.span, within, kind) if isinstance(earlier, Slot) else within, kind)


def _grown(old: Span, new: Span, kind: type) -> Span:
    low, high = hull(old, new)
    if (low, high) == old or kind not in (int, IntOrBool):
        return low, high
    floor = low if low == old[0] else max(low - (high - low), 0) if low >= 0 else low - (high - low)
    return floor, high if high == old[1] else high + (high - low)


def loosened(pattern: Any) -> Any:
    """A guess at all that a state may come to, which saves tracing again at each step."""
    if isinstance(pattern, tuple):
        return rebuilt(pattern, list(map(loosened, pattern)))
    if not isinstance(pattern, Slot):
        return pattern
    usual = [each.value for each in pattern.kind] if issubclass(pattern.kind, Enum) else [0, 1]
    return Slot(hull(pattern.span, (min(usual), max(usual))), pattern.kind)


def slot_values(pattern: Any, values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """For each slot that is not fixed, what it holds in each of `values`."""
    if isinstance(pattern, tuple) and _varies(pattern):
        for member, column in zip(pattern, zip(*values, strict=True), strict=True):
            yield from slot_values(member, column)
    elif _varies(pattern):
        yield values


def _varies(pattern: Any) -> bool:
    if isinstance(pattern, tuple):
        return any(map(_varies, pattern))
    return isinstance(pattern, Slot) and pattern.span[0] != pattern.span[1]


def filled(pattern: Any, fill: Callable[[Slot], Any]) -> Any:
    if isinstance(pattern, tuple):
        return rebuilt(pattern, [filled(member, fill) for member in pattern])
    if not isinstance(pattern, Slot):
        return pattern
    return fill(pattern) if pattern.span[0] != pattern.span[1] else pattern.kind(pattern.span[0])


def traced(function: Callable[..., Any], pattern: tuple[Any, ...], patience: int) -> Trace:
    """`function(dice, *arguments)`."""
    tracer, inputs = Interpreter(patience), []

    def given(slot: Slot) -> Any:
        inputs.append(tracer.program.given(slot.span))
        return whole(inputs[-1], slot.span, slot.kind)

    try:
        with deep_recursion():
            result = tracer.follow(function, filled(pattern, given), {})
    except DeadEndError:
        result = None
    except RecursionError as error:
        raise UntraceableError("calls itself too deeply") from error
    return Trace(tracer.program, pattern, inputs, result)


class Outputs:
    """A result as some nodes, and the way back from their values to what Python would have given.

    If it `is_blurred`, Python might have given True for a 1, or -0.0 for a 0.0.
    """

    def __init__(self, result: Any) -> None:
        self._places: dict[Operand, int] = {}
        self.is_blurred = False
        self.value_from = self._reader(result)
        self.nodes = [node for node in self._places if isinstance(node, Node)]

    def _reader(self, value: Any) -> Callable[[Sequence[int]], Any]:
        if is_whole(value) and kind_of(value) is IntOrBool:
            self.is_blurred = True
            return self._reader(as_kind(value, int))
        if isinstance(value, Whole):
            place, kind = self._places.setdefault(with_its_span(value), len(self._places)), value.kind
            members = {each.value: each for each in kind} if issubclass(kind, Enum) else {}
            return lambda row: members.get(row[place], row[place]) if members else kind(row[place])
        if isinstance(value, OneOf):
            are_plain = all(isinstance(each, PLAIN) and type(each) is not IntOrBool for each in value.values)
            self.is_blurred |= not are_plain or len(set(value.values)) < len(value.values)
            index, choices = self._reader(value.index), list(map(self._reader, value.values))
            return lambda row: choices[index(row)](row)
        if is_known(value) and not isinstance(value, tuple):
            return lambda row: value
        if isinstance(value, Special | dict) or any(isinstance(each, Maybe) for each in value):
            raise UntraceableError("gives something other than numbers")
        readers = list(map(self._reader, value))
        return lambda row: rebuilt(value, [read(row) for read in readers])
