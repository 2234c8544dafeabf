"""Writing one LLVM function: its guards, and the branches that values of more than one type need."""

from collections.abc import Callable, Sequence
from functools import partial, reduce, wraps
from typing import Any, NamedTuple, NoReturn, Protocol

from llvmlite import ir
from numba.core import cgutils

from warodds.engine.compiled.checked.values import (
    WHOLE,
    Held,
    OneOf,
    Value,
    Word,
    family,
    filled,
    has_members,
    joined,
    poured,
    word_types,
)
from warodds.engine.compiled.handover import FAULT, Guard, Spot
from warodds.engine.tracing.values import rebuilt

TOO_LARGE = "makes a number that is too large for compiled code"


class DeadEndError(Exception):
    """Every trial that comes this way has been handed over."""


class Edge(NamedTuple):
    """A block that has no last instruction yet, and the value that it carries on."""

    block: Any
    value: Value


class Program(Protocol):
    """All the functions that are compiled together."""

    module: Any
    moved: frozenset[type]
    seen_to_move: set[type]
    """Classes whose records are assigned to a field or into a list: those allowed for, and those met so far."""

    def number_of(self, guard: Guard) -> int: ...

    def call(
        self, writer: "Writer", callee: Value, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Value: ...

    def fold(self, writer: "Writer", items: Value, step: Callable[..., Any], start: Value) -> Value: ...


class Writer:
    """The function gives 0, or the number of a guard. `spot` is None in warodds' own code, whose caller is blamed."""

    def __init__(self, program: Program, name: str, parameters: Sequence[Any]) -> None:
        self.program = program
        kind = ir.FunctionType(WHOLE, parameters)
        self.function = ir.Function(program.module, kind, program.module.get_unique_name(name))
        self.builder = ir.IRBuilder(self.function.append_basic_block())
        self.spot: Spot | None = None
        self.unplaced: dict[str, None] = {}
        self._exits: dict[int, Any] = {}

    def call(self, callee: Value, *arguments: Value) -> Value:
        return self.program.call(self, callee, arguments, {})

    def slots(self, kind: Any) -> Word:
        return cgutils.alloca_once(self.builder, kind)

    def declared(self, name: str, gives: Any, takes: Sequence[Any], *, var_arg: bool = False) -> Any:
        return cgutils.get_or_insert_function(self.program.module, ir.FunctionType(gives, takes, var_arg), name)

    # Guards

    def status(self, reason: str) -> Word:
        if self.spot is None:
            self.unplaced[reason] = None
        return WHOLE(self.program.number_of(Guard(self.spot, reason)))

    def leave(self, reason: str = FAULT) -> NoReturn:
        self.builder.ret(self.status(reason))
        raise DeadEndError

    def guard(self, fails: Value, reason: str = FAULT) -> None:
        """`fails` is a bool, held or not."""
        if not isinstance(fails, Held):
            return self.leave(reason) if fails else None
        status = self.status(reason)
        if status.constant not in self._exits:
            self._exits[status.constant] = self.function.append_basic_block()
            ir.IRBuilder(self._exits[status.constant]).ret(status)
        passed = self.function.append_basic_block()
        self.builder.cbranch(fails.word, self._exits[status.constant], passed).set_weights([1, 100_000])
        self.builder.position_at_end(passed)
        return None

    # Branches

    def fork(self, test: Held) -> list[Any]:
        blocks = [self.function.append_basic_block() for _ in range(2)]
        self.builder.cbranch(test.word, *blocks)
        return blocks

    def either(self, test: Value, if_so: Callable[[], Value], if_not: Callable[[], Value]) -> Value:
        if not isinstance(test, Held):
            return if_so() if test else if_not()
        return self._follow(self.fork(test), [if_so, if_not])

    def for_each(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """A branch for each type that it may have."""
        if not isinstance(value, OneOf):
            return action(value)
        blocks = [self.function.append_basic_block() for _ in value.options]
        switch = self.builder.switch(value.tag, blocks[0])
        for place in range(1, len(blocks)):
            switch.add_case(WHOLE(place), blocks[place])
        return self._follow(blocks, [partial(action, option) for option in value.options])

    def where(self, test: Value, a: Value, b: Value) -> Value:
        """`a if test else b`, with no branch."""
        if not isinstance(test, Held):
            return a if test else b
        shape = joined(a, b)
        words = (poured(self.builder, each, shape) for each in (a, b))
        return filled(shape, map(partial(self.builder.select, test.word), *words))

    def _follow(self, blocks: Sequence[Any], actions: Sequence[Callable[[], Value]]) -> Value:
        edges = []
        for block, action in zip(blocks, actions, strict=True):
            self.builder.position_at_end(block)
            try:
                value = action()
            except DeadEndError:
                continue
            edges.append(Edge(self.builder.block, value))
        return self.meet(edges)

    def meet(self, edges: Sequence[Edge]) -> Value:
        """Goes on from where they all arrive, with the value of whichever was taken."""
        if not edges:
            raise DeadEndError
        if len(edges) == 1:
            self.builder.position_at_end(edges[0].block)
            return edges[0].value
        self.builder.position_at_end(self.function.append_basic_block())
        value = self._merged(edges)
        for edge in edges:
            ir.IRBuilder(edge.block).branch(self.builder.block)
        return value

    def _merged(self, edges: Sequence[Edge]) -> Value:
        blocks, values = zip(*edges, strict=True)
        if all(value is values[0] for value in values):
            return values[0]
        if has_members(values[0]) and len(set(map(family, values))) == 1:
            members = (self._merged(list(map(Edge, blocks, each))) for each in zip(*values, strict=True))
            return rebuilt(values[0], list(members))
        shape = reduce(joined, values)
        phis = self.phis(shape)
        for edge in edges:
            self.feed(phis, shape, edge)
        return filled(shape, iter(phis))

    def phis(self, shape: Value) -> list[Word]:
        return list(map(self.builder.phi, word_types(shape)))

    def feed(self, phis: Sequence[Word], shape: Value, edge: Edge) -> None:
        for phi, word in zip(phis, poured(ir.IRBuilder(edge.block), edge.value, shape), strict=True):
            phi.add_incoming(word, edge.block)


def for_each_type(operation: Callable[..., Value]) -> Callable[..., Value]:
    """The operation takes a writer first, and is never given a `OneOf`."""

    @wraps(operation)
    def branching(writer: Writer, *values: Value) -> Value:
        for place, value in enumerate(values):
            if isinstance(value, OneOf):
                again = partial(branching, writer, *values[:place])
                return writer.for_each(value, lambda each: again(each, *values[place + 1 :]))  # noqa: B023
        return operation(writer, *values)

    return branching
