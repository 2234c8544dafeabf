"""Where numba's code calls a designer's: a whole fight of their own, or a house rule in a bundled one."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache, partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from warodds.engine.compiled.checked import numbers
from warodds.engine.compiled.checked.program import Program
from warodds.engine.compiled.checked.values import (
    POINTER,
    WHOLE,
    CompiledDice,
    Held,
    OneOf,
    Value,
    Word,
    described,
    is_whole,
    word_of,
)
from warodds.engine.compiled.checked.writer import TOO_LARGE, DeadEndError, Writer
from warodds.engine.compiled.handover import HandedOverError, spot_in
from warodds.engine.compiled.intrinsics import Lowering, as_intrinsic
from warodds.engine.compiled.parts import PartLibrary
from warodds.engine.resolution import leaves

LARGEST_FROM_A_STEP = 2**20
"""Bundled rules do not look for overflow, and cannot meet it with numbers of this size."""


def checked(function: Any, name: str) -> Callable[..., Any]:
    """For numba to call. The function's annotations say which of its arguments are records or enumerations."""

    @cache
    def compiled(kinds: tuple[Any, ...]) -> tuple[Program, Any, int]:
        moved = frozenset[type]()
        while True:  # what was written before a record was seen to move did not allow for it
            program = Program(ir.Module(), moved)
            entry, results = _entry(program, function, f"{name}_{compiled.cache_info().currsize}", kinds)
            if moved == (moved := frozenset(program.seen_to_move)):
                return program, entry, results

    @cache
    def library(context: Any, program: Program) -> Any:
        made = PartLibrary(context.codegen(), "checked")
        program.module.triple = made.create_ir_module("checked").triple
        made.add_ir_module(program.module)
        return made

    def typing(_: Any, *kinds: Any) -> Lowering:
        kinds = tuple(map(types.unliteral, kinds))
        program, entry, results = compiled(kinds)
        gives = types.int64 if results == 1 else types.UniTuple(types.int64, results)

        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            context.add_linking_libs([library(context, program)])
            words = map(partial(_as_word, context, builder), kinds, cgutils.unpack_tuple(builder, arguments[0]))
            room = cgutils.alloca_once(builder, context.get_value_type(gives))
            callee = cgutils.get_or_insert_function(builder.module, entry.function_type, entry.name)
            _raise_if_handed_over(
                context, builder, program, builder.call(callee, [builder.bitcast(room, POINTER), *words])
            )
            return builder.load(room)

        return gives(types.StarArgTuple.from_types(kinds)), lower

    return as_intrinsic(typing)


def _is_pointer(kind: Any) -> bool:
    return isinstance(kind, types.CPointer | types.Record)


def _as_word(context: Any, builder: Any, kind: Any, value: Word) -> Word:
    if _is_pointer(kind):
        return builder.bitcast(value, POINTER)
    return context.cast(builder, value, getattr(kind, "dtype", kind), types.int64)


def _raise_if_handed_over(context: Any, builder: Any, program: Program, status: Word) -> None:
    switch = builder.switch(status, passed := builder.append_basic_block())
    for guard, number in program.guards.items():
        switch.add_case(WHOLE(number), block := builder.append_basic_block())
        builder.position_at_end(block)
        context.call_conv.return_user_exc(builder, HandedOverError, tuple(guard))
    builder.position_at_end(passed)


def _entry(program: Program, function: Any, name: str, kinds: Sequence[Any]) -> tuple[Any, int]:
    """With how many numbers it gives."""
    writer = Writer(program, name, [POINTER, *(POINTER if _is_pointer(kind) else WHOLE for kind in kinds)])
    (room, *words), code, results = writer.function.args, function.__code__, [0]
    hints = map(function.__annotations__.get, code.co_varnames)
    try:
        given = writer.call(function, *map(partial(_argument, writer), kinds, words, hints))
        writer.spot = spot_in(code, 0)
        is_a_step = "return" in function.__annotations__
        results = [_from_a_step(writer, given)] if is_a_step else _outcomes(writer, given)
        array = cgutils.pack_array(writer.builder, list(map(word_of, results)))
        writer.builder.store(array, writer.builder.bitcast(room, array.type.as_pointer()))
        writer.builder.ret(WHOLE(0))
    except DeadEndError:
        pass
    program.inline(writer.function)
    return writer.function, len(results)


def _argument(writer: Writer, kind: Any, word: Word, hint: Any) -> Value:
    """Numba's code holds a member of an enumeration as its number, where it comes from a record."""
    if _is_pointer(kind):
        return Held(hint if isinstance(kind, types.Record) else CompiledDice, word)
    writer.guard(isinstance(kind, types.Float), "is given a float")
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return numbers.as_member(writer, hint, word)
    return numbers.compared(writer, "!=", Held(int, word), 0) if hint is bool else Held(int, word)


def _from_a_step(writer: Writer, given: Value) -> Value:
    def whole(value: Value) -> Value:
        writer.guard(not is_whole(value), f"gives {described(value)}, and not a whole number")
        return numbers.whole(writer, value)

    number = writer.for_each(given, whole)
    writer.guard(numbers.is_outside(writer, number, -LARGEST_FROM_A_STEP, LARGEST_FROM_A_STEP), TOO_LARGE)
    return number


def _outcomes(writer: Writer, given: Value) -> list[Value]:
    writer.guard(isinstance(given, OneOf), "gives results of more than one shape")
    return [numbers.whole(writer, each) for each in leaves(given)]
