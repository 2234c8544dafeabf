"""Calls. A function is compiled once for each set of types that it is given."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from functools import partial
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR, CO_VARKEYWORDS, signature
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from warodds.engine.compiled.checked import built_ins, containers, numbers, pools
from warodds.engine.compiled.checked.frames import SO_FAR, Frame, Head, Source, Step
from warodds.engine.compiled.checked.operators import named_by, natively, truth
from warodds.engine.compiled.checked.values import (
    POINTER,
    WHOLE,
    Closure,
    CompiledDice,
    Cursor,
    Entries,
    Generator,
    Held,
    Method,
    OneOf,
    Value,
    described,
    filled,
    general,
    is_sequence,
    key_of,
    kind_of,
    poured,
    word_types,
)
from warodds.engine.compiled.checked.writer import DeadEndError, Writer
from warodds.engine.compiled.handover import Guard
from warodds.engine.dice import body_of
from warodds.engine.references import is_designers_module, is_followed, is_ordinary
from warodds.engine.tracing.values import Function, bound

WRITTEN = built_ins.WRITTEN | pools.WRITTEN
UNROLLED = 8
LARGEST_INLINED, SMALL = 60_000, 300
"""In LLVM's instructions, with all that is called. Past the first, only functions of the second size are inlined."""


class Version(NamedTuple):
    """The function takes room for its result, and then its arguments. `result` is a tuple of one, or None."""

    function: Any
    result: Value
    unplaced: tuple[str, ...]
    given: Value
    """It keeps alive the constants that its key names."""


class Program:
    def __init__(self, module: Any, moved: frozenset[type]) -> None:
        self.module, self.moved, self.seen_to_move = module, moved, set(moved)
        self.guards: dict[Guard, int] = {}
        self._versions: dict[Hashable, Version] = {}
        self._active: list[CodeType] = []

    def number_of(self, guard: Guard) -> int:
        return self.guards.setdefault(guard, len(self.guards) + 1)

    def call(self, writer: Writer, callee: Value, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        if isinstance(callee, OneOf):
            return writer.for_each(callee, lambda each: self.call(writer, each, arguments, keywords))
        if isinstance(callee, Method):
            return self.call(writer, callee.kind, [callee.owner, *arguments], keywords)
        if isinstance(callee, Closure):
            return self._enter(writer, Function(*callee), arguments, keywords)
        if stand_in := _found(WRITTEN, callee):
            try:
                signature(stand_in).bind(writer, *arguments, **keywords)
            except TypeError:
                writer.leave(f"gives {callee.__name__} arguments that compiled code does not take")
            return stand_in(writer, *arguments, **keywords)
        if primitive := _found(pools.PRIMITIVES, callee):
            return self._enter(writer, _function_of(primitive), arguments, keywords, primitive.__annotations__)
        if is_followed(callee := _found(built_ins.IN_PYTHON, callee) or callee):
            is_rule = body_of(callee) is not callee
            writer.guard(is_rule and kind_of(keywords.get("dice", next(iter(arguments), None))) is not CompiledDice)
            return self._enter(writer, _function_of(body_of(callee)), arguments, keywords)
        return _made(writer, callee, arguments, keywords)

    def fold(self, writer: Writer, items: Value, step: Step, start: Value) -> Value:
        """What `step` gathers from the items."""
        if isinstance(items, OneOf):
            return writer.for_each(items, lambda each: self.fold(writer, each, step, start))
        if is_sequence(items) and len(items) <= UNROLLED:
            if not items:
                return start
            start, is_enough = step(writer, start, items[0])
            return writer.either(is_enough, lambda: start, partial(self.fold, writer, items[1:], step, start))
        if not isinstance(items, Generator):
            items = writer.call(_each, containers.cursor_on(writer, items).items)
        variables = dict(zip(*items.variables, strict=True)) | {SO_FAR: start}
        return self._run(writer, items.kind, items.namespace, variables, step)

    def _enter(
        self,
        writer: Writer,
        function: Function,
        arguments: Sequence[Value],
        keywords: dict[str, Value],
        hints: dict[str, Any] | None = None,
    ) -> Value:
        """A primitive has `hints`."""
        code = function.code
        writer.guard(
            bool(code.co_flags & (CO_VARKEYWORDS | CO_COROUTINE | CO_ASYNC_GENERATOR)),
            f"calls {code.co_name}, which takes ** or is async",
        )
        if not (code.co_varnames[:1] == (".0",) and isinstance(arguments[0], Cursor)):  # a comprehension's own
            containers.guard_one_holder(writer, *arguments, *keywords.values())
        variables = bound(function, arguments, dict(keywords))
        if variables is None:
            writer.leave()
        if hints:
            writer.guard(kind_of(variables["dice"]) is not CompiledDice)
        variables = {
            name: _as_hinted(writer, value, hints[name]) if hints else general(value)
            for name, value in variables.items()
        }
        variables.update(zip(code.co_freevars, function.cells, strict=True))
        if code.co_flags & CO_GENERATOR:
            return Generator(code, function.namespace, Entries(tuple(variables), tuple(variables.values())))
        return self._run(writer, code, function.namespace, variables, None)

    def _run(
        self, writer: Writer, code: CodeType, namespace: dict[str, Any], variables: dict[str, Value], step: Step | None
    ) -> Value:
        source = Source(code, namespace, is_designers_module(namespace.get("__name__")), step)
        is_recursive = source.is_own and any(each is code for each in self._active)
        writer.guard(is_recursive, f"calls {code.co_name} from within itself")
        names, given = sorted(variables), tuple(variables[name] for name in sorted(variables))
        key = id(code), id(namespace), step, tuple(names), key_of(given)
        if key not in self._versions:
            self._active.append(code)
            self._versions[key] = self._compiled(source, names, given)
            self._active.pop()
        return _called(writer, self._versions[key], given)

    def _compiled(self, source: Source, names: Sequence[str], given: Value) -> Version:
        heads: dict[int, Head] = {}
        while True:
            writer = Writer(self, source.code.co_name, [POINTER, *word_types(given)])
            room, *words = writer.function.args
            frame = Frame(writer, source, heads)
            try:
                result = (frame.run(dict(zip(names, filled(given, iter(words)), strict=True))),)
            except DeadEndError:
                result = None
            else:
                words = cgutils.make_anonymous_struct(writer.builder, poured(writer.builder, result, result))
                writer.builder.store(words, writer.builder.bitcast(room, words.type.as_pointer()))
                writer.builder.ret(WHOLE(0))
            if frame.is_settled:
                writer.function.linkage = "internal"
                return Version(writer.function, result, tuple(writer.unplaced), (source, given))
            del self.module.globals[writer.function.name]

    def inline(self, entry: Any) -> None:
        sizes: dict[Any, int] = {}

        def size(function: Any) -> int:
            if function not in sizes:
                steps = [each for block in function.blocks for each in block.instructions]
                sizes[function] = len(steps) + sum(
                    size(each.callee) for each in steps if isinstance(each, ir.CallInstr)
                )
            return sizes[function]

        is_small = size(entry) <= LARGEST_INLINED
        for function, count in sizes.items():
            if function.blocks and (is_small or count <= SMALL):
                function.attributes.add("alwaysinline")


def _each(items: Any) -> Any:
    for item in items:  # noqa: UP028
        yield item


def _found(table: dict[Any, Any], callee: Value) -> Any:
    """By identity, since hashing could run a designer's code."""
    return next((stand_in for each, stand_in in table.items() if each is callee), None)


def _function_of(function: FunctionType | Callable[..., Any]) -> Function:
    cells = [named_by(cell.cell_contents, function.__code__) for cell in function.__closure__ or ()]
    return Function(
        function.__code__, function.__globals__, cells, function.__defaults__ or (), function.__kwdefaults__
    )


def _as_hinted(writer: Writer, value: Value, hint: Any) -> Value:
    return (
        numbers.whole(writer, value)
        if hint is int
        else truth(writer, value)
        if hint is bool
        else ""
        if hint is str
        else value
    )


def _called(writer: Writer, version: Version, given: Value) -> Value:
    builder, kinds = writer.builder, word_types(version.result)
    room = writer.slots(ir.LiteralStructType(kinds))
    status = builder.call(version.function, [builder.bitcast(room, POINTER), *poured(builder, given, given)])
    with builder.if_then(builder.icmp_signed("!=", status, WHOLE(0)), likely=False):
        placed = status
        for reason in version.unplaced:
            is_that = builder.icmp_signed("==", status, WHOLE(writer.program.number_of(Guard(None, reason))))
            placed = builder.select(is_that, writer.status(reason), placed)
        builder.ret(placed)
    if version.result is None:
        builder.unreachable()
        raise DeadEndError
    words = builder.load(room)
    return filled(version.result, (builder.extract_value(words, place) for place in range(len(kinds))))[0]


def _made(writer: Writer, callee: Value, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
    """A NamedTuple, or a member of an enumeration."""
    if isinstance(callee, type) and is_ordinary(callee):
        if issubclass(callee, tuple) and hasattr(callee, "_fields"):
            containers.guard_one_holder(writer, *arguments, *keywords.values())
            return natively(writer, partial(callee, *arguments, **keywords))
        if issubclass(callee, IntEnum) and len(arguments) == 1 and not keywords:
            member = numbers.as_member(writer, callee, numbers.whole_word(writer, arguments[0]))
            return writer.for_each(member, lambda each: each if kind_of(each) is callee else writer.leave())
    name = None if isinstance(callee, Held) else getattr(callee, "__name__", None)
    return writer.leave(f"calls {name or described(callee)}")
