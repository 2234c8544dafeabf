"""What a variable can hold while a rule is traced, and how the values of two branches become one."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import CodeType
from typing import Any, NamedTuple

from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.wholes import Number, Whole, common_kind, is_whole, kind_of, looked_up, where

MOST_ALTERNATIVES = 4096
PLAIN = (int, str, float, bytes, type(None), Enum, range, frozenset)


class Special:
    """Not a value that the rule itself could hold."""


class Marker(Special):
    pass


NOTHING = Marker()
"""An unset variable, or the empty slot beside a function that is about to be called."""


class Maybe(Special):
    """A variable that is set, or an item that is in its list, only in some trials."""

    def __init__(self, present: Number, value: Any) -> None:
        self.present, self.value = present, value


class OneOf(Special):
    """One of several things that are not whole numbers, such as floats, words or the rows of a table."""

    def __init__(self, index: Whole, values: Sequence[Any]) -> None:
        self.index, self.values = index, values


class Cursor(Special):
    """A `for` loop's place. It never changes, so two branches can share it."""

    def __init__(self, read: Callable[[], Sequence[Any]], place: int, source: Any) -> None:
        self.read, self.place, self.source = read, place, source


class View(Special):
    """What `enumerate`, `zip` and their like give."""

    def __init__(self, read: Callable[[], Sequence[Any]], source: Any = ()) -> None:
        self.read, self.source, self._is_spent = read, source, False

    def spent(self) -> Callable[[], Sequence[Any]]:
        if self._is_spent:
            raise UntraceableError("reads an iterator twice")
        self._is_spent = True
        return self.read


class SharedVariable(Special):
    """A variable that an inner function shares."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Function(NamedTuple):
    """One that is to be traced: a rule, a helper, or a function that a rule defines."""

    code: CodeType
    namespace: dict[str, Any]
    cells: Sequence[Any] = ()
    defaults: Sequence[Any] = ()
    keyword_defaults: dict[str, Any] | None = None


def bound(function: Function, arguments: Sequence[Any], keywords: dict[str, Any]) -> dict[str, Any] | None:
    """The variables that a call begins with, if the function takes those arguments. It uses up `keywords`."""
    code, defaults = function.code, function.defaults
    count, names = code.co_argcount, code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    variables = dict(zip(names[count - len(defaults) :], defaults, strict=False)) | (function.keyword_defaults or {})
    variables.update(zip(names[:count], arguments, strict=False))
    unfilled = names[max(min(len(arguments), count), code.co_posonlyargcount) :]
    variables.update({name: keywords.pop(name) for name in unfilled if name in keywords})
    extras = iter(code.co_varnames[len(names) :])
    for flag, rest in ((CO_VARARGS, tuple(arguments[count:])), (CO_VARKEYWORDS, keywords)):
        if code.co_flags & flag:
            variables[next(extras)] = rest
        elif rest:
            return None
    return variables if all(name in variables for name in names) else None


class Closure(Special):
    def __init__(self, function: Function) -> None:
        self.function = function


class Generator(Special):
    """A call that runs once something asks for its items."""

    def __init__(self, function: Function, variables: dict[str, Any]) -> None:
        self.function, self.variables, self.is_spent = function, variables, False


def is_known(value: object) -> bool:
    """Whether it is the same in every trial, and so can be handed to Python."""
    if isinstance(value, PLAIN):
        return True
    if isinstance(value, tuple | list):
        return all(map(is_known, value))
    return all(map(is_known, value.values())) if isinstance(value, dict) else not isinstance(value, Whole | Special)


def is_numpy_number(value: object) -> bool:
    return type(value).__module__ == "numpy" and not hasattr(value, "__len__")


def identity(value: Any) -> Any:
    """Equal only for values that no rule can tell apart, as it can True from 1, or -0.0 from 0.0."""
    if isinstance(value, tuple):
        return type(value), *map(identity, value)
    is_exact = isinstance(value, int | str) or not (isinstance(value, PLAIN) or is_numpy_number(value))
    return type(value), value if is_exact else repr(value)


def rebuilt(like: Any, members: Sequence[Any]) -> Any:
    """A tuple or list of the same type."""
    return tuple.__new__(type(like), members) if isinstance(like, tuple) else list(members)


def unknowns(value: Any) -> Iterator[Whole | OneOf]:
    if isinstance(value, Whole | OneOf):
        yield value
    elif isinstance(value, tuple | list):
        yield from (each for member in value for each in unknowns(member))


def substituted(value: Any, replacement: Callable[[Any], Any]) -> Any:
    """With each of its `unknowns` replaced, in their order."""
    if isinstance(value, Whole | OneOf):
        return replacement(value)
    if isinstance(value, tuple | list) and not is_known(value):
        return rebuilt(value, [substituted(member, replacement) for member in value])
    return value


def with_presence(item: Any) -> tuple[Number, Any]:
    return (item.present, item.value) if isinstance(item, Maybe) else (item is not NOTHING, item)


def maybe(present: Number, value: Any) -> Any:
    return Maybe(present, value) if isinstance(present, Whole) else value if present else NOTHING


def merged(test: Number, a: Any, b: Any, *, everywhere: bool = False) -> Any:
    """`a if test else b`, for values of any sort."""
    if a is b or not isinstance(test, Whole):
        return a if a is b or test else b
    if _go_together([a, b]):
        return where(test, a, b, everywhere=everywhere)
    if _are_alike_tuples([a, b]):
        return rebuilt(a, [merged(test, x, y, everywhere=everywhere) for x, y in zip(a, b, strict=True)])
    if a is NOTHING or b is NOTHING or isinstance(a, Maybe) or isinstance(b, Maybe):
        (has_a, x), (has_b, y) = with_presence(a), with_presence(b)
        return maybe(where(test, has_a, has_b), y if x is NOTHING else x if y is NOTHING else merged(test, x, y))
    if isinstance(a, Cursor) and isinstance(b, Cursor) and a.read is b.read and a.place == b.place:
        return a
    (a_index, a_values), (b_index, b_values) = (
        (each.index, each.values) if isinstance(each, OneOf) else (0, [each]) for each in (a, b)
    )
    values, places = _distinct([*b_values, *a_values])
    if len(values) > MOST_ALTERNATIVES:
        return Marker()
    return _one_of(where(test, looked_up(a_index, places[len(b_values) :]), b_index), values)


def chosen(index: Number, values: Sequence[Any]) -> Any:
    """`values[index]`, for values of any sort."""
    if not isinstance(index, Whole):
        return values[index]
    if _are_alike_tuples(values):
        return rebuilt(values[0], [chosen(index, column) for column in zip(*values, strict=True)])
    if not all(map(is_known, values)):
        result = values[-1]
        for place in reversed(range(len(values) - 1)):
            result = merged(index == place, values[place], result)
        return result
    if _go_together(values):
        return looked_up(index, values, common_kind(map(kind_of, values)) or int)
    distinct, places = _distinct(values)
    return _one_of(looked_up(index, places), distinct)


def _one_of(index: Number, values: Sequence[Any]) -> Any:
    return OneOf(index, values) if isinstance(index, Whole) else values[index]


def _go_together(values: Sequence[Any]) -> bool:
    """Whole numbers do, unless one would lose the enumeration that it belongs to."""
    return all(map(is_whole, values)) and common_kind(map(kind_of, values)) is not None


def _are_alike_tuples(values: Sequence[Any]) -> bool:
    first = values[0]
    return isinstance(first, tuple) and all(type(each) is type(first) and len(each) == len(first) for each in values)


def _distinct(values: Sequence[Any]) -> tuple[list[Any], list[int]]:
    """Each value once, and the place of each among those."""
    keys = [identity(each) if isinstance(each, PLAIN) or is_numpy_number(each) else id(each) for each in values]
    firsts = dict(zip(keys, values, strict=True))
    places = {key: place for place, key in enumerate(firsts)}
    return list(firsts.values()), [places[key] for key in keys]
