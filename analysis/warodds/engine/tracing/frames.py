"""One call of a function, followed down all its branches. Each instruction of `bytecode.py` is a method here."""

import builtins
from collections.abc import Callable
from typing import Any

from warodds.engine.tracing import calls, containers, iterators, operators
from warodds.engine.tracing.branches import Branch, Meeting, Schedule, meet
from warodds.engine.tracing.bytecode import VERSION, listing_of
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.tracer import DeadEndError, Tracer
from warodds.engine.tracing.values import (
    NOTHING,
    Closure,
    Cursor,
    Function,
    Marker,
    Maybe,
    SharedVariable,
    with_presence,
)
from warodds.engine.tracing.wholes import Number, Whole, negated

MOST_LAPS = 20_000
ENDED = True
"""What an instruction gives when its branch has finished, or must wait for others."""


class Frame:
    """For a generator, `consume` takes each item, and gives the condition on which no more are wanted."""

    def __init__(self, tracer: Tracer, function: Function, consume: Callable[[Any], Number] = bool) -> None:
        self._tracer, self.function, self._consume = tracer, function, consume
        self.line, self.entry = function.code.co_firstlineno, tracer.path
        self._keywords: tuple[str, ...] = ()
        self._results: dict[int, Meeting] = {}
        self._self_calls: list[tuple[Branch, Any, tuple[Any, ...]]] = []

    def run(self, variables: dict[str, Any]) -> Any:
        self._listing = listing_of(self.function.code)
        self._schedule = Schedule(self._listing)
        self._follow(Branch(self.entry, 0, [], variables))
        while self._schedule or self._self_calls:
            if not self._schedule:
                self._make_self_calls()
                continue
            branch, laps = self._schedule.next()
            self._tracer.path = branch.path
            if laps and laps.all > MOST_LAPS:
                raise UntraceableError(f"has a loop that goes round over {MOST_LAPS:,} times")
            if laps and laps.by_chance > self._tracer.patience:
                self._tracer.cut_short()
            else:
                self._follow(branch)
        self._tracer.path = self.entry
        if not self._results:
            raise DeadEndError
        return self._results[0].branch().stack[0]

    def _follow(self, branch: Branch) -> None:
        instructions, joins, first = self._listing.instructions, self._listing.joins, branch.place
        self._branch, self._stack, self._tracer.path = branch, branch.stack, branch.path
        try:
            for place in range(first, len(instructions)):
                if place in joins and place > first and self._schedule:
                    self._schedule.send(branch, place)
                    break
                name, argument, self.line = instructions[place]
                branch.place = place + 1
                if getattr(self, name)(argument):
                    break
        except DeadEndError:
            pass
        self._tracer.spend(place + 1 - first)

    def _taken(self, count: int) -> list[Any]:
        values = self._stack[len(self._stack) - count :]
        del self._stack[len(self._stack) - count :]
        return values

    def _put(self, value: Any) -> None:
        self._stack.append(self._tracer.path.narrowed(value))

    # The stack

    def push(self, value: Any) -> None:
        self._stack.append(value)

    def pop(self, count: int) -> None:
        self._taken(count)

    def copy(self, depth: int) -> None:
        self._stack.append(self._stack[-depth])

    def swap(self, depth: int) -> None:
        self._stack[-1], self._stack[-depth] = self._stack[-depth], self._stack[-1]

    # Variables

    def load(self, name: str) -> None:
        self._put(self._if_set(name, self._branch.variables.get(name, NOTHING)))

    def store(self, name: str) -> None:
        self._branch.variables[name] = self._stack.pop()

    def set_aside(self, name: str) -> None:
        self._stack.append(self._branch.variables.pop(name, NOTHING))

    def load_global(self, name: str) -> None:
        value = self.function.namespace.get(name, vars(builtins).get(name, NOTHING))
        if value is NOTHING:
            self._tracer.fail(NameError(f"name {name!r} is not defined"))
        self._stack.append(value)

    def make_cell(self, name: str) -> None:
        self._branch.variables[name] = self._tracer.own(SharedVariable(self._branch.variables.get(name, NOTHING)))

    def load_shared(self, name: str) -> None:
        self._put(self._if_set(name, self._branch.variables[name].value))

    def store_shared(self, name: str) -> None:
        cell = self._branch.variables[name]
        cell.value = containers.overwritten(self._tracer, cell, self._stack.pop(), cell.value)

    def _if_set(self, name: str, held: Any) -> Any:
        if isinstance(held, Maybe | Marker):
            present, held = with_presence(held)
            error = UnboundLocalError(f"cannot access local variable {name!r} where it is not associated with a value")
            self._tracer.fail_if(negated(self._tracer.path.narrowed(present)), error)
            if isinstance(held, Marker):
                raise UntraceableError(f"gives {name} too many values that are not whole numbers")
        return held

    # Expressions

    def unary(self, symbol: str) -> None:
        self._put(operators.unary(self._tracer, symbol, self._stack.pop()))

    def binary(self, symbol: str) -> None:
        self._put(operators.binary(self._tracer, symbol, *self._taken(2)))

    def attribute(self, name: str) -> None:
        self._put(operators.attribute(self._tracer, self._stack.pop(), name))

    def build(self, what: tuple[type, int]) -> None:
        self._stack.append(containers.built(self._tracer, what[0], self._taken(what[1])))

    def build_with_keys(self, count: int) -> None:
        *values, keys = self._taken(count + 1)
        self._stack.append(self._tracer.own(dict(zip(keys, values, strict=True))))

    def unpack(self, count: int) -> None:
        self._stack += reversed(containers.unpacked(self._tracer, self._stack.pop(), count))

    def unpack_starred(self, counts: int) -> None:
        self._stack += reversed(containers.unpacked(self._tracer, self._stack.pop(), counts & 255, counts >> 8))

    def append(self, depth: int) -> None:
        item = self._stack.pop()
        containers.extend(self._tracer, self._stack[-depth], (item,))

    def extend(self, depth: int) -> None:
        items = self._stack.pop()
        containers.extend(self._tracer, self._stack[-depth], items)

    def add_entry(self, depth: int) -> None:
        key, value = self._taken(2)
        containers.store(self._tracer, self._stack[-depth], key, value)

    def add_entries(self, depth: int) -> None:
        for key, value in self._tracer.natively(dict, self._stack.pop()).items():
            containers.store(self._tracer, self._stack[-depth], key, value)

    def store_item(self, _: None) -> None:
        value, container, key = self._taken(3)
        containers.store(self._tracer, container, key, value)

    def store_attribute(self, _: str) -> None:
        self.refuse("changes an object")

    # Jumps

    def jump(self, place: int) -> bool:
        self._schedule.send(self._branch, place)
        return ENDED

    def jump_if(self, place: int) -> bool:
        return self._fork(operators.truth_of(self._tracer, self._stack.pop()), place, self._branch.place)

    def jump_unless(self, place: int) -> bool:
        return self._fork(operators.truth_of(self._tracer, self._stack.pop()), self._branch.place, place)

    def _fork(self, test: Number, if_so: int, if_not: int) -> bool:
        branch = self._branch
        if not isinstance(test, Whole):
            return self.jump(if_so if test else if_not)
        for path, place in zip(branch.path.split(test), (if_so, if_not), strict=True):
            self._schedule.send(branch.copy(path), place)
        return ENDED

    def iterate(self, _: None) -> None:
        self._stack.append(iterators.cursor_on(self._tracer, self._stack.pop()))

    def next_item(self, after: int) -> bool:
        """An item that only some trials have is passed over by the rest."""
        cursor, branch = iterators.cursor_on(self._tracer, self._stack.pop()), self._branch
        if cursor.place >= len(items := cursor.read()):
            self._stack += [None, None] * (VERSION >= (3, 12))  # which later instructions pop
            return self.jump(after)
        self._stack.append(Cursor(cursor.read, cursor.place + 1, cursor.source))
        present, item = with_presence(items[cursor.place])
        if not isinstance(present := branch.path.narrowed(present), Whole) and not present:
            return self.jump(branch.place - 1)
        if isinstance(present, Whole):
            self._tracer.path, passing = branch.path.split(present)
            self._schedule.send(branch.copy(passing), branch.place - 1)
            branch.path = self._tracer.path
        self._put(item)
        return not ENDED

    def finish(self, _: None) -> bool:
        result = self._tracer.path.narrowed(self._stack.pop(), deep=True)
        meet(self._results, Branch(self._branch.path, 0, [result], {}))
        return ENDED

    def give(self, _: None) -> bool:
        enough, branch = self._consume(self._stack.pop()), self._branch
        self._stack.append(None)
        if isinstance(enough, Whole):
            done, branch.path = branch.path.split(enough)
            self._tracer.path = branch.path
            meet(self._results, Branch(done, 0, [None], {}))
            return not ENDED
        return bool(enough) and self.finish(None)

    def fail(self, count: int) -> None:
        raised = self._taken(count)[0] if count else None
        error = raised() if isinstance(raised, type) else raised
        self._tracer.fail(error if isinstance(error, Exception) else RuntimeError("it raises an error"))

    def refuse(self, reason: str) -> None:
        raise UntraceableError(reason)

    # Calls

    def make_function(self, _: None) -> None:
        self._stack.append(Closure(Function(self._stack.pop(), self.function.namespace)))

    def set_part(self, part: str) -> None:
        value, closure = self._taken(2)
        self._stack.append(Closure(closure.function._replace(**{part: value})) if part else closure)

    def name_keywords(self, names: tuple[str, ...] | None) -> None:
        self._keywords = names or self._stack.pop()

    def call(self, count: int) -> bool:
        given, names, self._keywords = self._taken(count), self._keywords, ()
        callee, *arguments = [*(each for each in self._taken(2) if each is not NOTHING), *given]
        if self._listing.self_calls > 1 and not names and calls.code_of(callee) is self.function.code:
            self._self_calls.append((self._branch, callee, tuple(arguments)))
            return ENDED
        split = len(arguments) - len(names)
        self._put(calls.call(self._tracer, callee, arguments[:split], dict(zip(names, arguments[split:], strict=True))))
        return not ENDED

    def call_unpacked(self, _: None) -> None:
        *slots, arguments, keywords = self._taken(4)
        (callee,) = (each for each in slots if each is not NOTHING)
        listed = containers.all_present(containers.items_of(self._tracer, arguments))
        self._put(calls.call(self._tracer, callee, listed, {} if keywords is NOTHING else keywords))

    def _make_self_calls(self) -> None:
        """Branches that each call the rule again make one call between them, or the trace would keep doubling."""
        _, callee, first = self._self_calls[0]
        alike = [each for each in self._self_calls if each[1] is callee and len(each[2]) == len(first)]
        self._self_calls = [each for each in self._self_calls if not any(each is other for other in alike)]
        meetings: dict[int, Meeting] = {}
        for branch, _, arguments in alike:
            meet(meetings, Branch(branch.path, 0, list(arguments), {}))
        together = meetings[0].branch()
        self._tracer.path = together.path
        try:
            result = calls.call(self._tracer, callee, together.stack, {})
        except DeadEndError:
            return
        for branch, _, _ in alike:
            branch.stack.append(result)
            self._schedule.send(branch, branch.place)
