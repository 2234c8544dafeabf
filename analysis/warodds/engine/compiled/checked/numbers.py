"""Arithmetic on bools, 64-bit whole numbers and floats. Where Python would raise or outgrow those, it is a guard."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import partial, reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from warodds.engine.compiled.checked.values import (
    FLOAT,
    POINTER,
    WHOLE,
    Held,
    OneOf,
    Value,
    Word,
    described,
    is_number,
    is_whole,
    kind_of,
    options_of,
    word_of,
)
from warodds.engine.compiled.checked.writer import TOO_LARGE, Writer, for_each_type
from warodds.engine.compiled.handover import FAULT
from warodds.engine.references import is_ordinary
from warodds.engine.tracing.operators import BINARY, COMPARISONS

EXACT_AS_A_FLOAT = 2**53
NOT_FINITE = "makes a float that is infinite, or is no real number"
BITWISE = {"&": "and_", "|": "or_", "^": "xor"}
OVERFLOWING = {"+": "sadd_with_overflow", "-": "ssub_with_overflow", "*": "smul_with_overflow"}
ON_FLOATS = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv"}


def whole(writer: Writer, value: Value) -> Value:
    """As a plain int, for whatever takes a bool or a member of an enumeration as it takes that."""
    if isinstance(value, OneOf):
        if not all(map(is_whole, value.options)):
            return writer.for_each(value, partial(whole, writer))
        result, *others = (whole(writer, each) for each in value.options)
        for place, other in enumerate(others, 1):
            result = writer.where(compared(writer, "==", Held(int, value.tag), place), other, result)
        return result
    if not is_whole(value):
        writer.leave(f"has {described(value)} where compiled code needs a whole number")
    if not isinstance(value, Held):
        return int(value)
    return Held(int, writer.builder.zext(value.word, WHOLE) if value.kind is bool else value.word)


def whole_if_it_can_be(writer: Writer, value: Value) -> Value:
    """It saves a branch for each type."""
    return whole(writer, value) if isinstance(value, OneOf) and all(map(is_whole, options_of(value))) else value


def whole_word(writer: Writer, value: Value) -> Word:
    return word_of(whole(writer, value))


@for_each_type
def as_float(writer: Writer, value: Value) -> Value:
    if kind_of(value) is float:
        return value
    if not is_number(value):
        writer.leave(f"has {described(value)} where compiled code needs a number")
    return Held(float, writer.builder.sitofp(whole_word(writer, value), FLOAT))


def _float_word(writer: Writer, value: Value) -> Word:
    return word_of(as_float(writer, value))


def as_member(writer: Writer, kind: type[IntEnum], word: Word) -> Value:
    """A record gives a number that is no member as it is."""
    if not is_ordinary(kind):
        writer.leave(f"reads {described(Held(kind))}")
    is_member = any_of(writer, *(compared(writer, "==", Held(int, word), int(member)) for member in kind))
    return writer.where(is_member, Held(kind, word), Held(int, word))


def any_of(writer: Writer, *tests: Value) -> Value:
    return reduce(lambda a, b: writer.where(a, True, b), tests, False)


def all_of(writer: Writer, *tests: Value) -> Value:
    return reduce(lambda a, b: writer.where(a, b, False), tests, True)


def negated(writer: Writer, test: Value) -> Value:
    return Held(bool, writer.builder.not_(test.word)) if isinstance(test, Held) else not test


def is_outside(writer: Writer, value: Value, lowest: Value, highest: Value) -> Value:
    return any_of(writer, compared(writer, "<", value, lowest), compared(writer, ">", value, highest))


def compared(writer: Writer, symbol: str, a: Value, b: Value) -> Value:
    if not isinstance(a, Held) and not isinstance(b, Held):
        return BINARY[symbol](a, b)
    if is_whole(a) and is_whole(b):
        return Held(bool, writer.builder.icmp_signed(symbol, whole_word(writer, a), whole_word(writer, b)))
    _guard_exact(writer, a, b)
    compare = writer.builder.fcmp_unordered if symbol == "!=" else writer.builder.fcmp_ordered
    return Held(bool, compare(symbol, _float_word(writer, a), _float_word(writer, b)))


def _guard_exact(writer: Writer, *values: Value) -> None:
    """Python compares and divides whole numbers without first rounding them to floats."""
    for value in filter(is_whole, values):
        writer.guard(is_outside(writer, value, -EXACT_AS_A_FLOAT, EXACT_AS_A_FLOAT), TOO_LARGE)


def calculated(writer: Writer, symbol: str, a: Value, b: Value) -> Value:
    """Of two numbers."""
    if symbol in COMPARISONS:
        return compared(writer, symbol, a, b)
    if symbol in ("/", "//", "%"):
        writer.guard(compared(writer, "==", b, 0))
    if symbol in BITWISE and kind_of(a) is kind_of(b) is bool:
        return Held(bool, getattr(writer.builder, BITWISE[symbol])(word_of(a), word_of(b)))
    if is_whole(a) and is_whole(b):
        return _on_wholes(writer, symbol, whole(writer, a), whole(writer, b))
    return _on_floats(writer, symbol, a, b)


def _on_wholes(writer: Writer, symbol: str, a: Value, b: Value) -> Value:
    builder, x, y = writer.builder, word_of(a), word_of(b)
    if symbol in OVERFLOWING:
        if not isinstance(a, Held) and not isinstance(b, Held) and kind_of(known := BINARY[symbol](a, b)):
            return known
        both = getattr(builder, OVERFLOWING[symbol])(x, y)
        writer.guard(Held(bool, builder.extract_value(both, 1)), TOO_LARGE)
        return Held(int, builder.extract_value(both, 0))
    if symbol in BITWISE:
        return Held(int, getattr(builder, BITWISE[symbol])(x, y))
    if symbol in ("//", "%"):
        writer.guard(compared(writer, "==", a, -(2**63)), TOO_LARGE)
        rest = builder.srem(x, y)  # the processor rounds towards 0, and Python down
        signs_differ = builder.icmp_signed("<", builder.xor(rest, y), WHOLE(0))
        is_over = builder.and_(signs_differ, builder.icmp_signed("!=", rest, WHOLE(0)))
        if symbol == "%":
            return Held(int, builder.add(rest, builder.select(is_over, y, WHOLE(0))))
        return Held(int, builder.sub(builder.sdiv(x, y), builder.zext(is_over, WHOLE)))
    if symbol in ("<<", ">>"):
        writer.guard(compared(writer, "<", b, 0))
        if symbol == ">>":
            return Held(int, builder.ashr(x, word_of(writer.where(compared(writer, ">", b, 63), 63, b))))
        writer.guard(compared(writer, ">", b, 62), TOO_LARGE)
        return _on_wholes(writer, "*", a, Held(int, builder.shl(WHOLE(1), y)))
    if symbol == "**":
        fraction = partial(_on_floats, writer, symbol, a, b)
        return writer.either(compared(writer, "<", b, 0), fraction, partial(writer.call, _whole_power, a, b))
    _guard_exact(writer, a, b)
    return _on_floats(writer, symbol, a, b)


def _on_floats(writer: Writer, symbol: str, a: Value, b: Value) -> Value:
    if symbol in ON_FLOATS:
        return Held(float, getattr(writer.builder, ON_FLOATS[symbol])(_float_word(writer, a), _float_word(writer, b)))
    if symbol == "**":
        return from_c("pow", writer, a, b)
    if symbol not in ("//", "%"):
        writer.leave()
    return writer.call(_float_divmod, as_float(writer, a), as_float(writer, b))[symbol == "%"]


def _whole_power(base: int, exponent: int) -> int:
    result = 1
    while exponent:
        result, exponent = result * base if exponent & 1 else result, exponent >> 1
        if exponent:
            base *= base
    return result


def _float_divmod(a: float, b: float) -> tuple[float, float]:
    """The quotient is rounded down, and the remainder has the sign of `b`, even if it is 0."""
    rest = math.fmod(a, b)
    quotient = (a - rest) / b
    if rest and (rest < 0) != (b < 0):
        rest, quotient = rest + b, quotient - 1
    below = float(math.floor(quotient))
    nearest = below + (quotient - below > 0.5) if quotient else math.copysign(0, a / b)
    return nearest, rest or math.copysign(0, b)


def signed(writer: Writer, symbol: str, value: Value) -> Value:
    """`+`, `-` or `~`."""
    if kind_of(value) is float and symbol != "~":
        return value if symbol == "+" else Held(float, writer.builder.fneg(word_of(value)))
    value = whole(writer, value)
    return value if symbol == "+" else _on_wholes(writer, "-", 0 if symbol == "-" else -1, value)


def instruction(name: str, writer: Writer, value: Value) -> Held:
    """One on floats whose result IEEE 754 lays down."""
    return Held(
        float, writer.builder.call(writer.declared(f"llvm.{name}.f64", FLOAT, [FLOAT]), [_float_word(writer, value)])
    )


def _guard_finite(writer: Writer, *values: Value) -> None:
    for value in values:
        is_finite = compared(writer, "<", instruction("fabs", writer, value), math.inf)
        writer.guard(negated(writer, is_finite), NOT_FINITE)


def from_c(name: str, writer: Writer, *values: Value) -> Value:
    """From the C library, as Python's own is while all is finite. LLVM is kept from putting another in its place."""
    function = writer.declared(name, FLOAT, [FLOAT] * len(values))
    function.attributes.add("nobuiltin")
    floats = [as_float(writer, each) for each in values]
    result = Held(float, writer.builder.call(function, list(map(word_of, floats))))
    _guard_finite(writer, *floats, result)
    return result


def square_root(writer: Writer, value: Value) -> Value:
    writer.guard(compared(writer, "<", value := as_float(writer, value), 0.0))
    return instruction("sqrt", writer, value)


@for_each_type
def rounded(writer: Writer, how: str, value: Value) -> Value:
    if kind_of(value) is not float:
        return whole(writer, value)
    fits = compared(writer, "<", instruction("fabs", writer, value), 2.0**63)
    writer.guard(negated(writer, fits), TOO_LARGE)
    return Held(int, writer.builder.fptosi(instruction(how, writer, value).word, WHOLE))


@for_each_type
def absolute(writer: Writer, value: Value) -> Value:
    if kind_of(value) is float:
        return instruction("fabs", writer, value)
    return writer.where(compared(writer, "<", value := whole(writer, value), 0), signed(writer, "-", value), value)


@for_each_type
def from_python(writer: Writer, function: Callable[..., Any], kind: type, *values: Value) -> Value:
    """Python itself works it out, which takes the GIL for a moment. `kind` is the type of the result."""

    def api(name: str, gives: Any, *words: Word, fixed: int | None = None) -> Word:
        takes = [word.type for word in words[:fixed]]
        return writer.builder.call(writer.declared(name, gives, takes, var_arg=bool(fixed)), words)

    def text(content: str) -> Word:
        letters = cgutils.make_bytearray(f"{content}\0".encode())
        return cgutils.global_constant(writer.program.module, "text", letters).bitcast(POINTER)

    builder, nothing = writer.builder, ir.VoidType()
    words = [word_of(each) if kind_of(each) is float else whole_word(writer, each) for each in values]
    formats = "".join("d" if word.type == FLOAT else "L" for word in words)
    lock = api("PyGILState_Ensure", ir.IntType(32))
    module = api("PyImport_ImportModule", POINTER, text(function.__module__))
    given = api("PyObject_CallMethod", POINTER, module, text(function.__name__), text(formats), *words, fixed=3)
    number = api("PyFloat_AsDouble", FLOAT, given) if kind is float else api("PyLong_AsLongLong", WHOLE, given)
    has_failed = cgutils.is_not_null(builder, api("PyErr_Occurred", POINTER))  # both of those refuse a null
    api("PyErr_Clear", nothing)
    for each in (given, module):
        api("Py_DecRef", nothing, each)
    api("PyGILState_Release", nothing, lock)
    writer.guard(Held(bool, has_failed), FAULT if kind is float else TOO_LARGE)
    return compared(writer, "!=", Held(int, number), 0) if kind is bool else Held(kind, number)
