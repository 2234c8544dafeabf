"""The tracer as a rule meets it: it runs the rule's functions, and stands in for its dice."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from warodds.engine.faults import MOST_DEPTH, Place, is_engine
from warodds.engine.readings import Pool, Reading, check_throw
from warodds.engine.stream import MOST_SIDES
from warodds.engine.tracing import calls
from warodds.engine.tracing.frames import Frame
from warodds.engine.tracing.operators import as_whole, truth_of
from warodds.engine.tracing.program import Throw, UntraceableError
from warodds.engine.tracing.tracer import DeadEndError, Tracer
from warodds.engine.tracing.values import Function, is_known
from warodds.engine.tracing.wholes import (
    Number,
    Whole,
    held_to_its_span,
    kind_of,
    operand,
    span,
    where,
    whole,
)

DEEP = 6


class Interpreter(Tracer):
    def __init__(self, patience: int) -> None:
        super().__init__(patience)
        self._frames: list[Frame] = []

    def call(self, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        return calls.call(self, callee, arguments, keywords)

    def run(self, function: Function, variables: dict[str, Any], consume: Callable[[Any], Number] = bool) -> Any:
        if len(self._frames) > DEEP and not self.program.is_recursive:
            self.program.is_recursive = sum(each.function.code is function.code for each in self._frames) > DEEP // 2
        self._frames.append(frame := Frame(self, function, consume))
        try:
            if len(self._frames) > self.patience and self._is_too_deep(function):
                self.cut_short()
                raise DeadEndError
            return frame.run(variables)
        except UntraceableError as error:
            error.place = error.place or str(self._place())
            raise
        finally:
            self._frames.pop()

    def _is_too_deep(self, function: Function) -> bool:
        if len(self._frames) > MOST_DEPTH:
            return True
        if self.path.depth <= self.patience:
            return False
        return len({frame.entry for frame in self._frames if frame.function.code is function.code}) > self.patience

    def _place(self) -> Place:
        frames = [frame for frame in self._frames if not is_engine(frame.function.namespace)] or self._frames
        if not frames:
            return Place("", "", 0)
        named = next((each for each in reversed(frames) if not each.function.code.co_name.startswith("<")), frames[-1])
        return Place(named.function.code.co_name, frames[-1].function.code.co_filename, frames[-1].line)

    # The dice

    def throw(self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[Any], when: Any) -> Any:
        when = truth_of(self, when)
        if when is False:
            return reading.nothing
        entry = self.path
        self.path = entry.split(when)[0] if isinstance(when, Whole) else entry
        try:
            results = self._thrown(reading, label, pools, arguments)
        except DeadEndError:
            if self.path is entry:
                raise
            return reading.nothing
        finally:
            self.path = entry
        results = [where(when, result, nothing) for result, nothing in zip(results, reading.blanks, strict=True)]
        return tuple(results) if isinstance(reading.nothing, tuple) else results[0]

    def _thrown(self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[Any]) -> list[Number]:
        pools = [(self._number(count), self._number(sides)) for count, sides in pools]
        arguments = list(map(self._number, arguments))
        if is_known((pools, arguments)):
            self.natively(check_throw, label, pools, arguments)
        pools = [(self._allowed(label, count, 0), self._allowed(label, sides, 1, MOST_SIDES)) for count, sides in pools]
        operands = tuple((held_to_its_span(count), held_to_its_span(sides)) for count, sides in pools)
        throw = Throw(reading, operands, tuple(map(held_to_its_span, arguments)), operand(self.path.taken))
        self.program.steps.append(throw)
        self.throws += 1
        spans = reading.bounds([(span(count), span(sides)) for count, sides in pools], *map(span, arguments))
        throw.results = tuple(low if low == high else self.program.given((low, high)) for low, high in spans)
        return list(map(whole, throw.results, spans, map(kind_of, reading.blanks)))

    def _number(self, value: Any) -> Number:
        return self.path.narrowed(as_whole(self, self.path.narrowed(value)))

    def _allowed(self, label: str, value: Number, lowest: int, highest: int | None = None) -> Number:
        low, high = span(value)
        if low >= lowest and (highest is None or high <= highest):
            return value
        error = self.natively(_refusal, label if is_known(label) else "", low if low < lowest else high, highest)
        self.fail_if((value < lowest) | (highest is not None and value > highest), error)
        return whole(operand(value), (lowest, high if highest is None else highest), int)

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        return self.call(function, [self, *arguments], keywords)


def _refusal(label: str, number: int, most_sides: int | None) -> Exception:
    try:
        check_throw(label, [(1, number) if most_sides else (number, 6)], ())
    except Exception as error:
        return error
    raise AssertionError
