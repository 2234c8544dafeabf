"""One trace: the program so far, the path that is being followed, and the dice that the rule is given."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NoReturn, TypeVar

from warodds.engine.faults import MOST_DEPTH, Place, blamed, is_engine
from warodds.engine.readings import Pool, Reading, check_throw
from warodds.engine.stream import MOST_SIDES
from warodds.engine.tracing import calls
from warodds.engine.tracing.branches import Branch, Meeting, meet
from warodds.engine.tracing.frames import DeadEndError, Frame
from warodds.engine.tracing.operators import as_whole, truth_of
from warodds.engine.tracing.paths import Path
from warodds.engine.tracing.program import Program, Throw, UntraceableError
from warodds.engine.tracing.values import Function, OneOf, Special, chosen, is_known, substituted, unknowns
from warodds.engine.tracing.wholes import (
    IntOrBool,
    Number,
    Whole,
    held_to_its_span,
    kind_of,
    looked_up,
    operand,
    span,
    where,
    whole,
)

MOST_INSTRUCTIONS = 1_500_000
LARGEST_TABLE = 20_000
DEEP = 6

Owned = TypeVar("Owned")


class Tracer(Special):
    """It stands in for the dice. A loop or recursion whose end hangs on them is followed `patience` times."""

    def __init__(self, patience: int) -> None:
        self.program, self.path, self.patience = Program(), Path(), patience
        self.program.place = lambda: str(self._place())
        self.throws = self.all_changes = 0
        self.changes: Counter[int] = Counter()
        self._frames: list[Frame] = []
        self._births: dict[int, tuple[object, Path]] = {}
        self._instructions = 0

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

    def spend(self, instructions: int) -> None:
        self._instructions += instructions
        if self._instructions > MOST_INSTRUCTIONS:
            raise UntraceableError("is too long, with every branch and every lap of its loops written out")

    def _place(self) -> Place:
        frames = [frame for frame in self._frames if not is_engine(frame.function.namespace)] or self._frames
        if not frames:
            return Place("", "", 0)
        named = next((each for each in reversed(frames) if not each.function.code.co_name.startswith("<")), frames[-1])
        return Place(named.function.code.co_name, frames[-1].function.code.co_filename, frames[-1].line)

    # Leaving the program

    def cut_short(self) -> None:
        self.program.guard(operand(self.path.taken), is_cut=True)

    def fail(self, error: Exception) -> NoReturn:
        self.program.guard(operand(self.path.taken), blamed(error, self._place()))
        raise DeadEndError

    def fail_if(self, test: Number, error: Exception) -> None:
        if isinstance(test, Whole):
            self.program.guard(operand(self.path.taken & test), blamed(error, self._place()))
        elif test:
            self.fail(error)

    # Handing work to Python

    def natively(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except (UntraceableError, DeadEndError, RecursionError, MemoryError):
            raise
        except Exception as error:
            if isinstance(error, TypeError | AttributeError) and any(
                map(_is_foreign, (*arguments, *keywords.values()))
            ):
                raise UntraceableError("uses a roll where Python needs its value at once") from error
            self.fail(error)

    def tabulated(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Python works it out for every value that the arguments can take, which gives a table to look up."""
        varying = list(unknowns(arguments))
        if not varying:
            if not is_known(arguments):
                raise UntraceableError("hands Python a dictionary of rolls, an uneven list or a function of its own")
            return self.natively(function, *arguments)
        indices = [each.index if isinstance(each, OneOf) else each for each in varying]
        if prod(high - low + 1 for low, high in map(span, indices)) > LARGEST_TABLE:
            raise UntraceableError("needs a table of over 20,000 entries for something that is not plain arithmetic")
        index = 0
        for each in indices:
            index = index * (each.span[1] - each.span[0] + 1) + (each - each.span[0])
        results, errors = _table(function, arguments, varying)
        self.spend(5 * (len(results) + len(errors)))
        size = prod(high - low + 1 for low, high in map(span, indices))
        if errors:
            fails = looked_up(index, [place in errors for place in range(size)], bool) if results else True
            self.fail_if(fails, next(iter(errors.values())))
        filler = next(iter(results.values()))
        return chosen(index, [filler := results.get(place, filler) for place in range(size)])

    def for_each(self, choice: OneOf, action: Callable[[Any], Any]) -> Any:
        """Follow a branch for each thing that `choice` may be."""
        entry = rest = self.path
        meetings: dict[int, Meeting] = {}
        for place in range(choice.index.span[0], choice.index.span[1] + 1):
            is_last = place == choice.index.span[1]
            self.path, rest = (rest, rest) if is_last else rest.split(choice.index == place)
            try:
                meet(meetings, Branch(self.path, 0, [action(choice.values[place])], {}))
            except DeadEndError:
                continue
        self.path = entry
        if not meetings:
            raise DeadEndError
        return meetings[0].branch().stack[0]

    # Lists, dictionaries and cells that the rule makes, and so may change

    def own(self, container: Owned) -> Owned:
        self._births[id(container)] = container, self.path
        return container

    def owns(self, container: object) -> bool:
        return id(container) in self._births

    def changing(self, container: object) -> Number:
        """The condition under which a change that is made now applies."""
        if not self.owns(container):
            raise UntraceableError("changes something other than a list or dictionary of its own")
        self.changes[id(container)] += 1
        self.all_changes += 1
        return self.path.within(self.path.meeting(self._births[id(container)][1]))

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
        return calls.call(self, function, [self, *arguments], keywords)


def _refusal(label: str, number: int, most_sides: int | None) -> Exception:
    try:
        check_throw(label, [(1, number) if most_sides else (number, 6)], ())
    except Exception as error:
        return error
    raise AssertionError


def _is_foreign(value: Any) -> bool:
    """Whether Python may have failed only because it was handed one of the tracer's own values."""
    return isinstance(value, Whole | Special) or (not hasattr(value, "_fields") and not is_known(value))


def _table(
    function: Callable[..., Any], arguments: tuple[Any, ...], varying: Sequence[Whole | OneOf]
) -> tuple[dict[int, Any], dict[int, Exception]]:
    results, errors = {}, {}
    for place, values in enumerate(product(*map(_possible, varying))):
        if not any(value is _possible for value in values):
            each = iter(values)
            concrete = substituted(arguments, lambda _, each=each: next(each))  # type: ignore[misc]
            if not is_known(concrete):
                raise UntraceableError("uses a roll where Python needs its value at once")
            try:
                results[place] = function(*concrete)
            except (UntraceableError, RecursionError, MemoryError):
                raise
            except Exception as error:
                errors[place] = error
    return results, errors


def _possible(value: Whole | OneOf) -> Sequence[Any]:
    """A number that is no member of its enumeration cannot occur, and is marked by this function."""
    low, high = span(value.index if isinstance(value, OneOf) else value)
    if isinstance(value, OneOf):
        return value.values[low : high + 1]
    if value.kind in (int, bool, IntOrBool):
        return list(map(value.kind, range(low, high + 1)))
    members = {int(member): member for member in value.kind}  # type: ignore[attr-defined]
    return [members.get(number, _possible) for number in range(low, high + 1)]
