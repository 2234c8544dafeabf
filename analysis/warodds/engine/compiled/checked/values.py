"""What a variable holds while a function is compiled: a constant, a `Held`, a `OneOf`, or a tuple or list of those.

A value is also a shape, which the values that it was `joined` with can be poured into as a row of machine words.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from operator import is_
from types import CodeType
from typing import Any, NamedTuple

from llvmlite import ir

from warodds.engine.references import ONLY_FOR_SHOW, is_ordinary, special_methods
from warodds.engine.tracing.values import rebuilt

Value = Any
Word = Any
"""One of LLVM's values."""

BIT, WHOLE, FLOAT, POINTER = ir.IntType(1), ir.IntType(64), ir.DoubleType(), ir.IntType(8).as_pointer()
ALIKE_BY_VALUE = (int, str, range, frozenset)


class CompiledDice:
    """The kind of the dice, which point to four words."""


class SomeText:
    """Stands for a string that is made during a fight. It will do as a label or a note, which are not read."""


@dataclass(frozen=True, eq=False)
class Held:
    """Known only during a fight. `kind` is bool, int, float or an IntEnum, or else `word` is a pointer."""

    kind: type
    word: Word = None


@dataclass(frozen=True, eq=False)
class OneOf:
    """Its type hangs on the fight: `tag` says which of `options` it is. No two are of one `family`."""

    tag: Word
    options: tuple[Value, ...]


class Row(NamedTuple):
    """A record's list. A slice of one is a copy in Python, so it holds only while the list's `changes` are `stamp`."""

    kind: Any
    start: Held
    length: Value
    changes: Held | None
    stamp: Value
    is_slice: Value


class Computed(NamedTuple):
    """A sequence such as a range, whose item is `kind(writer, place, *parts)`."""

    kind: Callable[..., Value]
    length: Value
    parts: tuple[Value, ...]


class Cursor(NamedTuple):
    """An iterator. Python's changes as it is read, so none may have two holders."""

    items: Value
    place: Value


class Entries(NamedTuple):
    """A dictionary."""

    keys: tuple[Value, ...]
    values: tuple[Value, ...]


class Slice(NamedTuple):
    start: Value
    stop: Value
    step: Value = None


class Closure(NamedTuple):
    """A function, with the values of the variables that it shares."""

    kind: CodeType
    namespace: dict[str, Any]
    cells: tuple[Value, ...] = ()
    defaults: tuple[Value, ...] = ()


class Generator(NamedTuple):
    """A call that runs once something such as `sum` asks for its items. Like a `Cursor`, it has one holder."""

    kind: CodeType
    namespace: dict[str, Any]
    variables: Entries


class Method(NamedTuple):
    kind: Callable[..., Any]
    owner: Value


class Scope(NamedTuple):
    """A module. A kernel's fingerprint covers only those of its names that the code which names it uses."""

    kind: object
    user: CodeType


OWN_TYPES = (Row, Computed, Cursor, Entries, Slice, Closure, Generator, Method, Scope)


def kind_of(value: Value) -> type | None:
    """Of what a word can hold."""
    if isinstance(value, Held):
        return value.kind
    kind = type(value)
    is_member = issubclass(kind, IntEnum) and is_ordinary(kind)
    return kind if kind in (bool, float) or ((kind is int or is_member) and -(2**63) <= value < 2**63) else None


def is_whole(value: Value) -> bool:
    return issubclass(kind_of(value) or object, int)


def is_number(value: Value) -> bool:
    return issubclass(kind_of(value) or object, int | float)


def is_sequence(value: Value) -> bool:
    """A tuple or a list, as the designer's code sees it."""
    kind = type(value)
    return kind is list or (issubclass(kind, tuple) and kind not in OWN_TYPES and is_ordinary(kind))


def has_members(value: Value) -> bool:
    return type(value) in OWN_TYPES or is_sequence(value)


def word_type(kind: type) -> Any:
    return BIT if kind is bool else FLOAT if kind is float else WHOLE if issubclass(kind, int) else POINTER


def word_of(value: Value) -> Word:
    if isinstance(value, Held):
        return value.word
    return word_type(type(value))(value if isinstance(value, float) else int(value))


def general(value: Value) -> Value:
    """So that a function is not compiled afresh for each number that it is called with."""
    kind = kind_of(value)
    return Held(kind, word_of(value)) if kind else value


def options_of(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, OneOf) else (value,)


def within(value: Value) -> Iterator[Value]:
    """It, and all that it may hold."""
    yield value
    for member in value.options if isinstance(value, OneOf) else value if has_members(value) else ():
        yield from within(member)


def family(value: Value) -> object:
    """Values of one family can be joined without a tag."""
    if type(value) in OWN_TYPES:
        return type(value), id(getattr(value, "kind", None))
    if is_sequence(value):
        return type(value), len(value)
    return kind_of(value) or ((type(value), value) if type(value) in ALIKE_BY_VALUE else id(value))


def key_of(shape: Value) -> object:
    if isinstance(shape, OneOf):
        return tuple(map(key_of, shape.options))
    if has_members(shape):
        return family(shape), tuple(map(key_of, shape))
    return family(shape), repr(shape) if kind_of(shape) and not isinstance(shape, Held) else ""


def joined(shape: Value, value: Value) -> Value:
    """A shape that holds both. It is `shape` itself, if that will do."""
    if shape is value:
        return shape
    if isinstance(shape, OneOf) or isinstance(value, OneOf) or family(shape) != family(value):
        options = {family(each): each for each in options_of(shape)}
        for each in options_of(value):
            options[family(each)] = joined(options.get(family(each), each), each)
        return shape if _are_same(list(options.values()), options_of(shape)) else OneOf(None, tuple(options.values()))
    if has_members(shape):
        members = list(map(joined, shape, value))
        return shape if _are_same(members, shape) else rebuilt(shape, members)
    kind = kind_of(shape)
    return Held(kind) if kind and not isinstance(shape, Held) and key_of(shape) != key_of(value) else shape


def _are_same(one: Sequence[Value], other: Sequence[Value]) -> bool:
    return len(one) == len(other) and all(map(is_, one, other))


def word_types(shape: Value) -> list[Any]:
    return [
        WHOLE if isinstance(each, OneOf) else word_type(each.kind)
        for each in within(shape)
        if isinstance(each, Held | OneOf)
    ]


def poured(builder: Any, value: Value, shape: Value) -> list[Word]:
    """The words of `value`, in a shape that it has been joined with."""
    if isinstance(shape, OneOf):
        own, families = {family(each): each for each in options_of(value)}, list(map(family, shape.options))
        places = list(map(families.index, own))
        tag = WHOLE(places[0])
        for old, new in list(enumerate(places))[1:]:
            tag = builder.select(builder.icmp_signed("==", value.tag, WHOLE(old)), WHOLE(new), tag)
        words = [tag]
        for option, each in zip(shape.options, families, strict=True):
            words += poured(builder, own[each], option) if each in own else [kind(None) for kind in word_types(option)]
        return words
    if has_members(shape):
        return [word for pair in zip(value, shape, strict=True) for word in poured(builder, *pair)]
    return [word_of(value)] if isinstance(shape, Held) else []


def filled(shape: Value, words: Iterator[Word]) -> Value:
    if isinstance(shape, OneOf):
        return OneOf(next(words), tuple(filled(each, words) for each in shape.options))
    if has_members(shape):
        members = [filled(each, words) for each in shape]
        return shape if _are_same(members, shape) else rebuilt(shape, members)
    return Held(shape.kind, next(words)) if isinstance(shape, Held) else shape


def described(value: Value) -> str:
    """For a note."""
    names = {Row: "a record's list", Entries: "a dictionary", dict: "a dictionary", Cursor: "an iterator"}
    names |= {Generator: "a generator", Closure: "a function", Method: "a method", Scope: "a module"}
    kind = kind_of(value) or type(value)
    if kind is int and not kind_of(value):
        return "a number that needs over 64 bits"
    if value is None or value is SomeText or kind is str:
        return "None" if value is None else "text"
    name = "range" if kind is Computed else f"NumPy {kind.__name__}" if kind.__module__ == "numpy" else kind.__name__
    own = "" if is_ordinary(kind) else f", which has its own {min(special_methods(kind).difference(ONLY_FOR_SHOW))}"
    return names.get(kind) or f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}{own}"
