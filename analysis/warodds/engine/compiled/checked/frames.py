"""One function, compiled for arguments of some types. Each instruction of `tracing/bytecode.py` is a method here."""

import builtins
from collections.abc import Callable, Sequence
from functools import reduce
from types import CodeType
from typing import Any, NamedTuple

from llvmlite import ir

from warodds.engine.compiled.checked import containers, fields, operators
from warodds.engine.compiled.checked.numbers import calculated, compared
from warodds.engine.compiled.checked.values import (
    Closure,
    Cursor,
    Entries,
    Generator,
    Held,
    Slice,
    SomeText,
    Value,
    filled,
    joined,
    options_of,
    within,
)
from warodds.engine.compiled.checked.writer import DeadEndError, Edge, Writer
from warodds.engine.compiled.handover import WHOLE_FUNCTION, spot_in
from warodds.engine.tracing.bytecode import VERSION, listing_of
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.values import NOTHING

ENDED = True
SO_FAR = ".so far"
"""The variable in which a generator's items are gathered."""
MOST_WIDENINGS = 12
COLLECTS = "makes a list, set or dictionary item by item"

Step = Callable[[Writer, Value, Value], tuple[Value, Value]]
"""From what has been gathered and the next item, what is gathered then, and whether that is enough."""


class Source(NamedTuple):
    """`is_own` if it is a designer's. A generator has a `step`."""

    code: CodeType
    namespace: dict[str, Any]
    is_own: bool
    step: Step | None


class Head(NamedTuple):
    """Where a loop begins: the shape of the stack and the variables there, and how often it has been widened."""

    shape: Value
    widenings: int


class Frame:
    """One attempt. If a loop carries round more than its head allowed for, `heads` is widened for the next."""

    def __init__(self, writer: Writer, source: Source, heads: dict[int, Head]) -> None:
        self._writer, self._source, self._code, self._heads = writer, source, source.code, heads
        self._waiting: dict[int, list[Edge]] = {}
        self._begun: dict[int, tuple[Any, list[Any], Value] | None] = {}
        self._results: list[Edge] = []
        self._keywords: tuple[str, ...] = ()
        self.is_settled = True

    def run(self, variables: dict[str, Value]) -> Value:
        code = self._code
        self._names = list(dict.fromkeys([*code.co_varnames, *code.co_cellvars, *code.co_freevars, SO_FAR]))
        self._stack: list[Value] = []
        self._variables = dict.fromkeys(self._names, NOTHING) | variables
        try:
            self._listing = listing_of(code)
        except UntraceableError as error:
            self._stand_at(WHOLE_FUNCTION)
            self._writer.leave(error.reason)
        self.jump(0)
        while self._waiting:
            place = min(self._waiting)
            try:
                self._begin(place, self._waiting.pop(place))
                self._follow(place)
            except DeadEndError:
                continue
        return self._writer.meet(self._results)

    def _stand_at(self, place: int) -> None:
        self._place, self._writer.spot = place, spot_in(self._code, place) if self._source.is_own else None

    def _begin(self, place: int, edges: Sequence[Edge]) -> None:
        writer, self._begun[place] = self._writer, None
        self._stand_at(place)
        state = writer.meet(edges)
        if place in self._heads:
            shape, widenings = self._heads[place]
            writer.guard(widenings > MOST_WIDENINGS, "has a loop in which a tuple or a list keeps growing")
            entry, shape = Edge(writer.builder.block, state), joined(shape, state)
            writer.builder.position_at_end(writer.function.append_basic_block())
            self._begun[place] = writer.builder.block, (phis := writer.phis(shape)), shape
            self._go_round(place, entry)
            state = filled(shape, iter(phis))
        self._stack, self._variables = list(state[0]), dict(zip(self._names, state[1], strict=True))

    def _go_round(self, place: int, edge: Edge) -> None:
        block, phis, shape = self._begun[place] or (None, [], edge.value)
        if block is not None and joined(shape, edge.value) is shape:
            self._writer.feed(phis, shape, edge)
            ir.IRBuilder(edge.block).branch(block)
        else:
            known, widenings = self._heads.get(place, Head(shape, 0))
            self._heads[place] = Head(reduce(joined, (known, shape, edge.value)), widenings + self.is_settled)
            self.is_settled = False

    def _follow(self, first: int) -> None:
        for place in range(first, len(self._listing.instructions)):
            if place > first and place in self._listing.joins:
                self.jump(place)
                return
            self._stand_at(place)
            name, argument, _ = self._listing.instructions[place]
            if getattr(self, name)(argument):
                return

    def _taken(self, count: int) -> list[Value]:
        values = self._stack[len(self._stack) - count :]
        del self._stack[len(self._stack) - count :]
        return values

    def refuse(self, reason: str) -> None:
        self._writer.leave(reason)

    def fail(self, _: int) -> None:
        self._writer.leave()

    # The stack

    def push(self, value: Value) -> None:
        self._stack.append(Slice(value.start, value.stop, value.step) if isinstance(value, slice) else value)

    def pop(self, count: int) -> None:
        self._taken(count)

    def copy(self, depth: int) -> None:
        containers.guard_one_holder(self._writer, self._stack[-depth])
        self.push(self._stack[-depth])

    def swap(self, depth: int) -> None:
        self._stack[-1], self._stack[-depth] = self._stack[-depth], self._stack[-1]

    # Variables

    def load(self, name: str) -> None:
        """A variable that is shared is loaded only to make a function, and need not be set yet."""
        if name not in (*self._code.co_cellvars, *self._code.co_freevars):
            self._guard_set(name)
        self.push(self._variables[name])

    def load_shared(self, name: str) -> None:
        self._guard_set(name)
        self.push(self._variables[name])

    def _guard_set(self, name: str) -> None:
        writer, value = self._writer, self._variables[name]
        if any(each is NOTHING for each in options_of(value)):
            self._variables[name] = writer.for_each(value, lambda each: writer.leave() if each is NOTHING else each)

    def store(self, name: str) -> None:
        containers.guard_one_holder(self._writer, self._stack[-1])
        self._variables[name] = self._stack.pop()

    def store_shared(self, name: str) -> None:
        """An inner function holds the value that a variable had, so it must not outlive that."""
        held = within((*self._stack, *self._variables.values()))
        is_held = any(isinstance(each, Closure | Generator) and name in each.kind.co_freevars for each in held)
        self._writer.guard(is_held or name in self._code.co_freevars, f"changes {name}, which another function shares")
        self.store(name)

    def set_aside(self, name: str) -> None:
        self.push(self._variables[name])
        self._variables[name] = NOTHING

    def make_cell(self, name: str) -> None:
        pass

    def load_global(self, name: str) -> None:
        value = self._source.namespace.get(name, vars(builtins).get(name, NOTHING))
        self._writer.guard(value is NOTHING)
        self.push(operators.named_by(value, self._code))

    # Expressions

    def unary(self, symbol: str) -> None:
        self.push(operators.unary(self._writer, symbol, self._stack.pop()))

    def binary(self, symbol: str) -> None:
        self.push(operators.binary(self._writer, symbol, *self._taken(2)))

    def attribute(self, name: str) -> None:
        self.push(operators.attribute(self._writer, self._stack.pop(), name))

    def store_attribute(self, name: str) -> None:
        value, record = self._taken(2)
        fields.write_field(self._writer, record, name, value)

    def store_item(self, _: None) -> None:
        value, items, index = self._taken(3)
        containers.store_item(self._writer, items, index, value)

    def build(self, what: tuple[type, int]) -> None:
        kind, items = what[0], self._taken(what[1])
        containers.guard_one_holder(self._writer, *items)
        if kind is dict:
            self.push(operators.entries_of(self._writer, items[::2], items[1::2]))
        elif kind is set:
            self._writer.guard(not all(map(operators.is_atom, items)), "makes a set of things that may vary")
            self.push(frozenset(items))
        else:
            self.push(SomeText if kind is str else Slice(*items) if kind is slice else kind(items))

    def build_with_keys(self, count: int) -> None:
        *values, keys = self._taken(count + 1)
        self.push(operators.entries_of(self._writer, keys, values))

    def unpack(self, count: int) -> None:
        self._stack += reversed(containers.unpacked(self._writer, self._stack.pop(), count))

    def unpack_starred(self, counts: int) -> None:
        items, before, after = containers.unpacked(self._writer, self._stack.pop()), counts & 255, counts >> 8
        self._writer.guard(type(items) is not tuple or len(items) < before + after, "unpacks an uneven sequence")
        end = len(items) - after
        self._stack += reversed([*items[:before], list(items[before:end]), *items[end:]])

    def append(self, depth: int) -> None:
        """Deeper in the stack, the list is a comprehension's."""
        self._writer.guard(depth > 1, COLLECTS)
        self.build((tuple, 1))
        self.extend(depth)

    def extend(self, depth: int) -> None:
        items = containers.unpacked(self._writer, self._stack.pop())
        self._stack[-depth] = operators.binary(
            self._writer, "+", self._stack[-depth], self._writer.for_each(items, list)
        )

    def add_entry(self, _: int) -> None:
        self.refuse(COLLECTS)

    def add_entries(self, _: int) -> None:
        self.refuse("unpacks a dictionary with **")

    # Jumps

    def jump(self, place: int) -> bool:
        edge = Edge(self._writer.builder.block, (tuple(self._stack), tuple(self._variables.values())))
        if place in self._begun:
            self._go_round(place, edge)
        else:
            self._waiting.setdefault(place, []).append(edge)
        return ENDED

    def _aside_if(self, test: Value, action: Callable[[], object]) -> bool:
        """The action ends its branch. The rest go on, if there are any."""
        if not isinstance(test, Held):
            return bool(test and action())
        stack, (if_so, if_not) = self._stack[:], self._writer.fork(test)
        self._writer.builder.position_at_end(if_so)
        action()
        self._stack = stack
        self._writer.builder.position_at_end(if_not)
        return not ENDED

    def jump_if(self, place: int) -> bool:
        return self._aside_if(operators.truth(self._writer, self._stack.pop()), lambda: self.jump(place))

    def jump_unless(self, place: int) -> bool:
        self.unary("not")
        return self.jump_if(place)

    def iterate(self, _: None) -> None:
        self.push(containers.cursor_on(self._writer, self._stack.pop()))

    def next_item(self, after: int) -> bool:
        def leave_the_loop() -> bool:
            self._stack += [None, None] * (VERSION >= (3, 12))  # which later instructions pop
            return self.jump(after)

        writer, (items, place) = self._writer, self._stack.pop()
        if self._aside_if(compared(writer, ">=", place, containers.length(writer, items)), leave_the_loop):
            return ENDED
        self._stack += [Cursor(items, calculated(writer, "+", place, 1)), containers.element(writer, items, place)]
        return not ENDED

    def finish(self, _: None) -> bool:
        result = self._variables[SO_FAR] if self._source.step else self._stack.pop()
        self._results.append(Edge(self._writer.builder.block, result))
        return ENDED

    def give(self, _: None) -> bool:
        assert self._source.step
        containers.guard_one_holder(self._writer, self._stack[-1])
        self._variables[SO_FAR], is_enough = self._source.step(self._writer, self._variables[SO_FAR], self._stack.pop())
        self.push(None)
        return self._aside_if(is_enough, lambda: self.finish(None))

    # Calls

    def make_function(self, _: None) -> None:
        self.push(Closure(self._stack.pop(), self._source.namespace))

    def set_part(self, part: str) -> None:
        value, closure = self._taken(2)
        self._writer.guard(part == "keyword_defaults", "makes a function with a keyword-only default")
        self.push(closure._replace(**{part: value}) if part else closure)

    def name_keywords(self, names: tuple[str, ...] | None) -> None:
        self._keywords = names or self._stack.pop()

    def call(self, count: int) -> None:
        given, names, self._keywords = self._taken(count), self._keywords, ()
        callee, *arguments = [each for each in self._taken(2) if each is not NOTHING] + given
        split = len(arguments) - len(names)
        keywords = dict(zip(names, arguments[split:], strict=True))
        self.push(self._writer.program.call(self._writer, callee, arguments[:split], keywords))

    def call_unpacked(self, _: None) -> None:
        *slots, arguments, keywords = self._taken(4)
        (callee,) = (each for each in slots if each is not NOTHING)
        keys, values = Entries((), ()) if keywords is NOTHING else keywords
        writer, named = self._writer, dict(zip(keys, values, strict=True))
        listed = containers.unpacked(writer, arguments)
        self.push(writer.for_each(listed, lambda each: writer.program.call(writer, callee, each, named)))
