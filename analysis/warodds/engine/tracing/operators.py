"""Python's operators, on values that may not be known yet."""

import operator
from collections.abc import Callable
from enum import Enum
from functools import reduce
from numbers import Integral, Real
from types import FunctionType
from typing import Any

from warodds.engine.tracing import containers
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.tracer import Tracer
from warodds.engine.tracing.values import Maybe, OneOf, Special, is_known, with_presence
from warodds.engine.tracing.wholes import IntOrBool, Number, Whole, as_kind, is_whole, kind_of, negated, span, truth

DIRECT: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv, "%": operator.mod},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor, "==": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
BINARY = DIRECT | {"/": operator.truediv, "**": operator.pow, "<<": operator.lshift, ">>": operator.rshift}
BINARY |= {"@": operator.matmul, "is": operator.is_, "in": lambda item, among: item in among, "format": format}
UNARY: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "+": operator.pos, "~": operator.invert, "text": format}
UNARY |= {"str": str, "repr": repr, "ascii": ascii}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
OPERATORS = [f"__{name}__" for name in ("add", "radd", "mul", "rmul", "eq", "ne", "lt", "le", "gt", "ge", "contains")]
HIGHEST_POWER = 8


def truth_of(tracer: Tracer, value: Any) -> Number:
    if isinstance(value, Whole):
        return tracer.path.narrowed(truth(tracer.path.narrowed(value)))
    if isinstance(value, OneOf):
        return truth(tracer.for_each(value, lambda each: truth_of(tracer, each)))
    if isinstance(value, list) and any(isinstance(item, Maybe) for item in value):
        return truth(containers.length(tracer, value))
    return tracer.natively(bool, value)


def as_whole(tracer: Tracer, value: Any) -> Number:
    if isinstance(value, OneOf):
        return tracer.for_each(value, lambda each: as_kind(as_whole(tracer, each), int))
    if isinstance(value, Integral) and not is_whole(value):
        return int(value)
    if not is_whole(value):
        raise UntraceableError(f"has a {type(value).__name__} where a whole number is needed")
    return value


def unary(tracer: Tracer, symbol: str, value: Any) -> Any:
    if symbol in ("bool", "not"):
        return truth_of(tracer, value) if symbol == "bool" else negated(truth_of(tracer, value))
    if symbol == "tuple":
        return tuple(containers.all_present(value))
    if isinstance(value, Whole) and symbol in "+-~":
        return {"+": value + 0, "-": -value, "~": -1 - value}[symbol]
    return tracer.tabulated(UNARY[symbol], value)


def binary(tracer: Tracer, symbol: str, a: Any, b: Any) -> Any:
    if symbol == "[]":
        return containers.item(tracer, a, b)
    if symbol.endswith("=") and symbol not in COMPARISONS:
        if isinstance(a, list) and symbol == "+=":
            containers.extend(tracer, a, b)
            return a
        if isinstance(a, OneOf) and not all(map(is_whole, a.values)):
            return tracer.for_each(a, lambda each: binary(tracer, symbol, each, b))
        if not isinstance(a, Whole | OneOf | tuple) and type(a).__hash__ is None:
            raise UntraceableError(f"changes a {type(a).__name__} in place")
        symbol = symbol[:-1]
    if is_whole(a) and is_whole(b):
        return _on_numbers(tracer, symbol, a, b)
    if _needs_branches(a, b):
        return tracer.for_each(a, lambda each: binary(tracer, symbol, each, b))
    if _needs_branches(b, a):
        return tracer.for_each(b, lambda each: binary(tracer, symbol, a, each))
    return _on_others(tracer, symbol, a, b)


def _needs_branches(choice: Any, other: Any) -> bool:
    """A table will do only where both sides are plain in each of its entries."""
    is_plain = isinstance(other, Whole | Real) or (isinstance(other, OneOf) and is_known(other.values))
    return isinstance(choice, OneOf) and not (is_plain and is_known(choice.values))


def refuse_if_maybe_bool(value: Any) -> None:
    """A boolean on one branch and a number on another become one number."""
    if is_whole(value) and kind_of(value) is IntOrBool and span(value)[0] <= 1 and span(value)[1] >= 0:
        raise UntraceableError("asks whether a number is a boolean")


def _on_numbers(tracer: Tracer, symbol: str, a: Number, b: Number) -> Any:
    if symbol == "is":
        refuse_if_maybe_bool(a)
        refuse_if_maybe_bool(b)
    if not isinstance(a, Whole) and not isinstance(b, Whole):
        return tracer.natively(BINARY[symbol], a, b)
    if symbol in ("//", "%") and span(b)[0] <= 0 <= span(b)[1]:
        tracer.fail_if(b == 0, ZeroDivisionError("integer division or modulo by zero"))
    if symbol in DIRECT:
        return DIRECT[symbol](*(each if isinstance(each, Whole) else kind_of(each)(each) for each in (a, b)))
    if symbol in ("<<", ">>") and not isinstance(b, Whole) and b >= 0:
        return a * 2 ** int(b) if symbol == "<<" else a // 2 ** int(b)
    if symbol == "**" and not isinstance(b, Whole) and 0 <= b <= HIGHEST_POWER:
        return reduce(operator.mul, [a] * b, 1)
    if symbol == "is" and kind_of(a) is kind_of(b) not in (int, IntOrBool):
        return a == b
    return tracer.tabulated(BINARY[symbol], a, b)


def _on_others(tracer: Tracer, symbol: str, a: Any, b: Any) -> Any:
    if isinstance(a, OneOf) or isinstance(b, OneOf):
        return tracer.tabulated(BINARY[symbol], a, b)
    if symbol == "is":
        return a is b
    if _has_own_operators(a, b) and a is not None and b is not None:
        return tracer.tabulated(BINARY[symbol], a, b)
    if symbol in ("+", "*") and not isinstance(a, Whole) and not isinstance(b, Whole) and _has_a_sequence(a, b):
        result = tracer.natively(BINARY[symbol], a, b)
        return tracer.own(result) if isinstance(result, list) else result
    if symbol == "in" and isinstance(b, tuple | list) and not (is_known(b) and (is_known(a) or len(b) > 4)):
        found = (present & truth_of(tracer, binary(tracer, "==", a, each)) for present, each in map(with_presence, b))
        return reduce(operator.or_, found, False)
    if symbol == "in" and isinstance(b, dict):
        b = frozenset(b)
    if symbol in COMPARISONS and _are_sequences_alike(a, b) and not is_known((a, b)):
        return _compared(tracer, symbol, containers.all_present(a), containers.all_present(b))
    if symbol in ("==", "!=") and (a is None or b is None):
        return (a is b) == (symbol == "==")
    return tracer.tabulated(BINARY[symbol], a, b)


def _has_own_operators(*values: Any) -> bool:
    methods = (getattr(type(each), name, None) for each in values if isinstance(each, tuple) for name in OPERATORS)
    return any(isinstance(each, FunctionType) for each in methods)


def _has_a_sequence(a: Any, b: Any) -> bool:
    """Joining or repeating sequences never looks at their items."""
    return isinstance(a, tuple | list) or isinstance(b, tuple | list)


def _are_sequences_alike(a: Any, b: Any) -> bool:
    return any(isinstance(a, kind) and isinstance(b, kind) for kind in (tuple, list))


def _compared(tracer: Tracer, symbol: str, a: list[Any], b: list[Any]) -> Number:
    """The first items that differ decide, and else the lengths."""
    result = DIRECT[symbol](len(a), len(b))
    for x, y in reversed(list(zip(a, b, strict=False))):
        same, decides = (truth_of(tracer, binary(tracer, each, x, y)) for each in ("==", symbol))
        result = (same & result) | (negated(same) & decides)
    return result


def attribute(tracer: Tracer, value: Any, name: str) -> Any:
    if isinstance(value, Whole):
        if name == "value" and issubclass(value.kind, Enum):
            return as_kind(value, int)
        return tracer.tabulated(getattr, value, name)
    if isinstance(value, OneOf):
        return tracer.for_each(value, lambda each: attribute(tracer, each, name))
    if isinstance(value, Special) and value is not tracer:
        raise UntraceableError(f"asks for the {name} of a function or generator")
    if isinstance(member := getattr(type(value), name, None), property) and isinstance(member.fget, FunctionType):
        return tracer.call(member.fget, [value], {})
    return tracer.natively(getattr, value, name)
