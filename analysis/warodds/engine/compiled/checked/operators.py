"""Python's operators and attributes, on values of any type."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from inspect import getattr_static
from types import FunctionType, NoneType
from typing import Any

from warodds.engine.compiled.checked import containers, fields, numbers
from warodds.engine.compiled.checked.numbers import all_of, any_of, compared, negated
from warodds.engine.compiled.checked.values import (
    CompiledDice,
    Computed,
    Cursor,
    Entries,
    Held,
    Method,
    OneOf,
    Row,
    Scope,
    SomeText,
    Value,
    described,
    family,
    is_number,
    is_sequence,
    kind_of,
    within,
    word_of,
)
from warodds.engine.compiled.checked.writer import Writer, for_each_type
from warodds.engine.custom_dice import Die
from warodds.engine.records import fields_of, is_record
from warodds.engine.references import is_designers, is_namespace, is_ordinary, names_in, plain, special_methods
from warodds.engine.tracing.operators import BINARY, COMPARISONS, UNARY
from warodds.engine.tracing.values import NOTHING

ATOMS = (bool, int, float, str, NoneType, Die)
OF_A_DICTIONARY: dict[str, Callable[..., Any]] = {
    "get": dict.get,
    "keys": dict.keys,
    "values": dict.values,
    "items": dict.items,
}


def is_atom(value: Value) -> bool:
    """A constant that Python can be asked about without running any of the designer's code."""
    return type(value) in ATOMS or (isinstance(value, Enum) and is_ordinary(type(value)))


def natively(writer: Writer, function: Callable[..., Any], *constants: Any) -> Value:
    try:
        return function(*constants)
    except Exception:  # Python will raise it again, in the trials that come here
        writer.leave()


def truth(writer: Writer, value: Value) -> Value:
    return _truth(writer, numbers.whole_if_it_can_be(writer, value))


@for_each_type
def _truth(writer: Writer, value: Value) -> Value:
    if is_atom(value):
        return bool(value)
    if is_number(value):
        return value if kind_of(value) is bool else compared(writer, "!=", value, 0)
    return is_record(kind_of(value)) or compared(writer, "!=", containers.length(writer, value), 0)


def unary(writer: Writer, symbol: str, value: Value) -> Value:
    if symbol in ("bool", "not"):
        return truth(writer, value) if symbol == "bool" else negated(writer, truth(writer, value))
    return containers.unpacked(writer, value) if symbol == "tuple" else _unary(writer, symbol, value)


@for_each_type
def _unary(writer: Writer, symbol: str, value: Value) -> Value:
    kind: type = type(value)
    if is_atom(value) and not special_methods(kind):
        return natively(writer, UNARY[symbol], value)
    return numbers.signed(writer, symbol, value) if symbol in "+-~" else _as_text(writer, value, "")


def _as_text(writer: Writer, value: Value, style: Value) -> Value:
    kind = kind_of(value) or type(value)
    is_plain = (is_number(value) or is_atom(value)) and not special_methods(kind)
    if not (is_plain or value is SomeText) or not isinstance(style, str) or style.endswith("c"):
        writer.leave(f"makes text of {described(value)}")
    sample = (
        "" if value is SomeText else value if is_atom(value) else next(iter(kind)) if issubclass(kind, Enum) else kind()
    )
    natively(writer, format, sample, style)
    return SomeText


def binary(writer: Writer, symbol: str, a: Value, b: Value) -> Value:
    if symbol.endswith("=") and symbol not in COMPARISONS:
        writer.guard(any(type(each) is list for each in getattr(a, "options", [a])), "changes a list")
        symbol = symbol[:-1]
    if symbol not in ("is", "format", *numbers.BITWISE):
        a, b = (numbers.whole_if_it_can_be(writer, each) for each in (a, b))
    return _binary(writer, symbol, a, b)


@for_each_type
def _binary(writer: Writer, symbol: str, a: Value, b: Value) -> Value:
    if symbol == "[]":
        return looked_up(writer, a, b) if type(a) in (dict, Entries) else containers.item(writer, a, b)
    if symbol in ("is", "in", "format"):
        return {"is": _is, "in": _is_in, "format": _as_text}[symbol](writer, a, b)
    if is_number(a) and is_number(b):
        return numbers.calculated(writer, symbol, a, b)
    if symbol in COMPARISONS and is_atom(a) and is_atom(b):
        return natively(writer, BINARY[symbol], a, b)
    if is_sequence(a) and is_sequence(b) and isinstance(a, list) == isinstance(b, list):
        if symbol in COMPARISONS:
            return _in_order(writer, symbol, a, b)
        if symbol == "+":
            return a + b
    if symbol == "*" and is_sequence(a) and type(b) is int and len(a) * b <= containers.LONGEST_UNROLLED:
        return a * b
    if symbol == "+" and all(each is SomeText or type(each) is str for each in (a, b)):
        return SomeText
    if symbol in ("==", "!=") and _go_by_identity(a, b):
        return _is(writer, a, b) if symbol == "==" else negated(writer, _is(writer, a, b))
    return writer.leave(f"uses {symbol} on {described(a)} and {described(b)}")


def _go_by_identity(a: Value, b: Value) -> bool:
    """None and a record equal nothing else that compiled code knows."""
    are_known = all(kind_of(each) or is_atom(each) or is_sequence(each) for each in (a, b))
    return are_known and any(each is None or is_record(kind_of(each)) for each in (a, b))


def _is(writer: Writer, a: Value, b: Value) -> Value:
    def is_unique(value: Value) -> bool:
        kind = kind_of(value) or type(value)
        return issubclass(kind, NoneType | bool | Enum | Die | FunctionType) or (is_record(kind_of(value)))

    writer.guard(not (is_unique(a) or is_unique(b)), f"uses `is` on {described(a)} and {described(b)}")
    if family(a) != family(b) or not kind_of(a):
        return family(a) == family(b)
    return Held(bool, writer.builder.icmp_unsigned("==", word_of(a), word_of(b)))


def _matches(writer: Writer, a: Value, b: Value) -> Value:
    """A container takes an object to equal itself, which a float that is not a number does not."""
    for each in within(a):
        if kind_of(each) is float:
            writer.guard(compared(writer, "!=", each, each), numbers.NOT_FINITE)
    return binary(writer, "==", a, b)


def _in_order(writer: Writer, symbol: str, a: Sequence[Value], b: Sequence[Value]) -> Value:
    """The first items that differ decide, and else the lengths."""
    if symbol in ("==", "!="):
        same = all_of(writer, len(a) == len(b), *map(partial(_matches, writer), a, b))
        return same if symbol == "==" else negated(writer, same)
    if not a or not b:
        return BINARY[symbol](len(a), len(b))
    later, now = partial(_in_order, writer, symbol, a[1:], b[1:]), partial(binary, writer, symbol, a[0], b[0])
    return writer.either(_matches(writer, a[0], b[0]), later, now)


def _is_in(writer: Writer, value: Value, among: Value) -> Value:
    if type(among) in (dict, Entries, set, frozenset):
        guard_hashable(writer, value)
        among = among.keys if isinstance(among, Entries) else tuple(among)
    if is_sequence(among):
        return any_of(writer, *(_matches(writer, value, each) for each in among))
    _matches(writer, value, value)
    return writer.call(_is_among, value, among)


def _is_among(value: Any, among: Any) -> bool:
    return any(each == value for each in among)


def guard_hashable(writer: Writer, key: Value) -> None:
    parts = (each for each in within(key) if not isinstance(each, OneOf))
    is_plain = all(kind_of(each) or is_atom(each) or (is_sequence(each) and type(each) is not list) for each in parts)
    writer.guard(not is_plain, f"has {described(key)} as a key")


def entries_of(writer: Writer, keys: Sequence[Value], values: Sequence[Value]) -> Entries:
    containers.guard_one_holder(writer, *values)
    for place, key in enumerate(keys):
        writer.guard(_is_in(writer, key, Entries(tuple(keys[:place]), ())), "gives a dictionary one key twice")
    return Entries(tuple(keys), tuple(values))


def looked_up(writer: Writer, dictionary: Value, key: Value, default: Value = NOTHING) -> Value:
    guard_hashable(writer, key)
    keys, values = containers.as_own(writer, dictionary)
    place: Value = len(keys)
    for number, each in enumerate(keys):
        place = writer.where(_matches(writer, key, each), number, place)
    if default is NOTHING:
        writer.guard(compared(writer, "==", place, len(keys)))
    return containers.chosen(writer, place, values if default is NOTHING else (*values, default))


def named_by(value: Any, user: Any) -> Value:
    """A global, a shared variable, or a member of a module."""
    return Scope(value, user) if is_namespace(value) else plain(value)


@for_each_type
def attribute(writer: Writer, value: Value, name: str) -> Value:
    if isinstance(value, Scope) and name in names_in(value.user) and name in vars(value.kind):
        return named_by(vars(value.kind)[name], value.user)
    if value is math or (type(value) is Die and not name.startswith("_")):
        return natively(writer, getattr, value, name)
    if type(value) in (dict, Entries) and name in OF_A_DICTIONARY:
        return Method(OF_A_DICTIONARY[name], value)
    if isinstance(value, type) and issubclass(value, Enum) and name in value.__members__:
        return value[name]
    kind = kind_of(value) or type(value)
    if is_record(kind_of(value)) and name in fields_of(kind):
        return fields.read_field(writer, value, name)
    if is_sequence(value) and name in getattr(kind, "_fields", ()) and not _is_overridden(kind, name):
        return value[value._fields.index(name)]
    if is_sequence(value) and name == "_replace" and hasattr(kind, name) and not _is_overridden(kind, name):
        return Method(replaced, value)
    if issubclass(kind, Enum) and is_ordinary(kind) and name in ("name", "value") and not _is_overridden(kind, name):
        if not isinstance(value, Held):
            return getattr(value, name)
        names = {int(member): member.name for member in kind if isinstance(member, int)}
        return Held(int, value.word) if name == "value" else looked_up(writer, names, value)
    if isinstance(value, Held) or is_sequence(value) or is_atom(value):
        member = getattr_static(kind, name, None)
        if type(member) is property and member.fget:
            return writer.call(member.fget, value)
        if type(member) is FunctionType and kind is not CompiledDice:
            return Method(member, value)
    is_module = hasattr(value, "__spec__") and not isinstance(value, Row | Computed | Cursor)
    return writer.leave(f"uses {value.__name__}.{name}" if is_module else f"uses .{name} of {described(value)}")


def _is_overridden(kind: type, name: str) -> bool:
    """By a class below the NamedTuple, or by an enumeration."""
    return any(name in vars(base) and "_fields" not in vars(base) for base in filter(is_designers, kind.__mro__))


def replaced(given: Any, /, **changes: Any) -> Any:
    return given._replace(**changes)
