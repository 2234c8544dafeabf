"""One trace: the program so far, the path that is being followed, and the containers that the rule has made."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NoReturn, TypeVar

from warodds.engine.faults import Place, blamed
from warodds.engine.tracing.branches import Branch, Meeting, meet
from warodds.engine.tracing.paths import Path
from warodds.engine.tracing.program import Program, UntraceableError
from warodds.engine.tracing.values import Function, OneOf, Special, chosen, is_known, substituted, unknowns
from warodds.engine.tracing.wholes import (
    IntOrBool,
    Number,
    Whole,
    looked_up,
    operand,
    span,
)

MOST_INSTRUCTIONS = 1_500_000
LARGEST_TABLE = 20_000

Owned = TypeVar("Owned")


class DeadEndError(Exception):
    """Every trial on this path has left the program."""


class Tracer(Special, ABC):
    """A loop or recursion whose end hangs on the dice is followed `patience` times.

    Operators and built-in functions may lead back into a rule's own code, for which `Interpreter` has the methods.
    """

    def __init__(self, patience: int) -> None:
        self.program, self.path, self.patience = Program(), Path(), patience
        self.program.place = lambda: str(self._place())
        self.throws = self.all_changes = 0
        self.changes: Counter[int] = Counter()
        self._births: dict[int, tuple[object, Path]] = {}
        self._instructions = 0

    @abstractmethod
    def call(self, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        """Anything that a rule may call."""

    @abstractmethod
    def run(self, function: Function, variables: dict[str, Any], consume: Callable[[Any], Number] = bool) -> Any:
        """Follow a function down all its branches. `consume` takes each item of a generator."""

    @abstractmethod
    def _place(self) -> Place:
        """The line of the rule that is being followed."""

    def spend(self, instructions: int) -> None:
        self._instructions += instructions
        if self._instructions > MOST_INSTRUCTIONS:
            raise UntraceableError("is too long, with every branch and every lap of its loops written out")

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
