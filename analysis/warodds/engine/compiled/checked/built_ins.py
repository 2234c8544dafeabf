"""Stand-ins for the built-in functions, `math` and the engine's helpers.

Those in `WRITTEN` take a writer first. Those in `IN_PYTHON` are compiled like any other function.
"""

import math
from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any, cast

from numba.core import cgutils

from warodds.engine import dice, records, signals, working
from warodds.engine.compiled.checked import containers, fields, numbers, operators
from warodds.engine.compiled.checked.numbers import from_c, from_python, rounded
from warodds.engine.compiled.checked.operators import binary, truth
from warodds.engine.compiled.checked.values import (
    WHOLE,
    CompiledDice,
    Computed,
    Held,
    Value,
    described,
    is_number,
    is_sequence,
    kind_of,
    options_of,
    word_of,
)
from warodds.engine.compiled.checked.writer import Writer, for_each_type
from warodds.engine.compiled.log import write_signal
from warodds.engine.tracing.bytecode import VERSION
from warodds.engine.tracing.values import NOTHING, rebuilt

FROM_C = ("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log2", "log10")
FROM_C_WITH_TWO = ("atan2", "pow", "fmod", "copysign")
FROM_PYTHON = {
    float: (
        "acosh",
        "asinh",
        "atanh",
        "cbrt",
        "erf",
        "erfc",
        "exp2",
        "expm1",
        "gamma",
        "lgamma",
        "log1p",
        "remainder",
        "ldexp",
        "nextafter",
    ),
    int: ("comb", "factorial", "gcd", "isqrt", "lcm", "perm"),
    bool: ("isclose",),
}
SPLITTER = 2.0**27 + 1


def _adding(writer: Writer, total: Value, item: Value) -> tuple[Value, bool]:
    return binary(writer, "+", total, item), False


def _multiplying(writer: Writer, product: Value, item: Value) -> tuple[Value, bool]:
    return binary(writer, "*", product, item), False


def _summing(writer: Writer, so_far: Value, item: Value) -> tuple[Value, bool]:
    return _summed(writer, *so_far, numbers.whole_if_it_can_be(writer, item)), False


@for_each_type
def _summed(writer: Writer, total: Value, lost: Value, began_whole: Value, item: Value) -> Value:
    """Since 3.12, Python keeps what floats lose to rounding, unless a subclass of int came before them."""
    more = binary(writer, "+", total, item)
    if kind_of(total) is not float:
        return more, lost, kind_of(item) is not float or began_whole
    if kind_of(item) is float or VERSION >= (3, 14):
        lost = binary(writer, "+", lost, writer.call(_lost_in_adding, total, item))
    return more, lost, began_whole


def _lost_in_adding(a: float, b: float) -> float:
    return (a - (a + b)) + b if abs(a) >= abs(b) else (b - (a + b)) + a


def _sum(writer: Writer, items: Value, /, start: Value = 0) -> Value:
    writer.guard(not all(map(is_number, options_of(start))), "adds up things that are not numbers")
    if VERSION < (3, 12):
        return writer.program.fold(writer, items, _adding, start)
    began_whole = type(start) is not int and kind_of(start) is not float
    return _settled(writer, *writer.program.fold(writer, items, _summing, (start, 0.0, began_whole)))


@for_each_type
def _settled(writer: Writer, total: Value, lost: Value, began_whole: Value) -> Value:
    if kind_of(total) is not float:
        return total
    result = writer.call(_with_what_was_lost, total, lost)
    is_in_doubt = numbers.all_of(writer, began_whole, binary(writer, "!=", result, total))
    writer.guard(is_in_doubt, "sums whole numbers and then floats that need rounding")
    return result


def _with_what_was_lost(total: float, lost: float) -> float:
    return total + lost if lost and math.isfinite(lost) else total


def _keeping(symbol: str, writer: Writer, so_far: Value, item: Value) -> tuple[Value, bool]:
    """The first of those that tie. It gathers the key, and then the best with its own key."""
    key, best = so_far
    rank = item if key is None else writer.call(key, item)

    def better(held: Value) -> Value:
        if held is NOTHING:
            return item, rank
        return writer.where(binary(writer, symbol, rank, held[1]), (item, rank), held)

    return (key, writer.for_each(best, better)), False


_LEAST, _GREATEST = partial(_keeping, "<"), partial(_keeping, ">")


def _extreme(
    step: Any, writer: Writer, first: Value, /, *more: Value, key: Value = None, default: Value = NOTHING
) -> Value:
    writer.guard(bool(more) and default is not NOTHING)
    containers.guard_one_holder(writer, default, *more, *[first] * bool(more))
    _, best = writer.program.fold(writer, (first, *more) if more else first, step, (key, NOTHING))
    return writer.for_each(
        best, lambda held: held[0] if held is not NOTHING else writer.leave() if default is NOTHING else default
    )


def _until_true(writer: Writer, so_far: Value, item: Value) -> tuple[Value, Value]:
    return (holds := truth(writer, item)), holds


def _until_false(writer: Writer, so_far: Value, item: Value) -> tuple[Value, Value]:
    return (holds := truth(writer, item)), numbers.negated(writer, holds)


@for_each_type
def _round(writer: Writer, number: Value, digits: Value) -> Value:
    if digits is None:
        return rounded(writer, "rint", number)
    return from_python(writer, round, float if kind_of(number) is float else int, number, digits)


def _type(writer: Writer, value: Value) -> type:
    """`named` gives a subclass of int, so `isinstance` compiles and `type` does not."""
    is_known = operators.is_atom(value) or is_sequence(value) or kind_of(value) not in (None, CompiledDice)
    writer.guard(not is_known, f"asks for the type of {described(value)}")
    return kind_of(value) or type(value)


def _isinstance(writer: Writer, value: Value, kinds: Value, /) -> Value:
    listed = kinds if type(kinds) is tuple else (kinds,)
    is_plain = all(type(each) in (type, type(Enum)) for each in listed)
    writer.guard(not is_plain, "asks isinstance of something other than plain classes")
    return writer.for_each(value, lambda each: issubclass(_type(writer, each), listed))


def _view(part: int, writer: Writer, dictionary: Value, /) -> Value:
    """Of its keys, its values or its items. It can be read, and is taken for an iterator so that no more is asked."""
    keys, values = containers.as_own(writer, dictionary)
    return containers.cursor_on(writer, (keys, values, tuple(zip(keys, values, strict=True)))[part])


def _get(writer: Writer, dictionary: Value, key: Value, default: Value = None, /) -> Value:
    return operators.looked_up(writer, dictionary, key, default)


def _replace(writer: Writer, given: Value, /, **changes: Value) -> Value:
    containers.guard_one_holder(writer, *changes.values())
    return operators.natively(writer, partial(given._replace, **changes))


def _clear(writer: Writer, record: Held) -> None:
    writer.guard(writer.spot is not None, "clears a record")
    cgutils.memset(writer.builder, record.word, WHOLE(records.layout_of(record.kind).itemsize), 0)


def _note(writer: Writer, dice: Value, text: Value, values: Value = (), when: Value = True) -> None:
    writer.guard(kind_of(dice) is not CompiledDice)
    truth(writer, when)


def _signal(writer: Writer, dice: Held, *values: Value) -> None:
    words = [word_of(numbers.as_float(writer, each)) for each in values]
    write_signal(writer.builder, fields.typed(writer, dice.word), words)


def _from_python(function: Callable[..., Any], kind: type, writer: Writer, /, *values: Value) -> Value:
    return from_python(writer, function, kind, *values)


def _from_c(name: str, count: int, writer: Writer, /, *values: Value) -> Value:
    writer.guard(len(values) != count)
    return from_c(name, writer, *values)


def _log(writer: Writer, number: Value, base: Value = NOTHING, /) -> Value:
    natural = from_c("log", writer, number)
    return natural if base is NOTHING else binary(writer, "/", natural, from_c("log", writer, base))


def _hypot(writer: Writer, /, *values: Value) -> Value:
    exactly = partial(from_python, writer, math.hypot, float, *values)
    if len(values) != 2:
        return exactly()
    length, is_sure = writer.call(_length, *(numbers.as_float(writer, each) for each in values))
    return writer.either(is_sure, lambda: length, exactly)


def _length(x: float, y: float) -> tuple[float, bool]:
    """Python's is not the C library's: it is rounded correctly, unless it is all but halfway between two floats."""
    x, y = max(abs(x), abs(y)), min(abs(x), abs(y))
    if not 1e-100 < y <= x < 1e100:
        return x, y == 0 and x < math.inf
    (xx, xx_lost), (yy, yy_lost) = _squared(x), _squared(y)
    both = xx + yy
    length = math.sqrt(both)
    square, square_lost = _squared(length)
    more = ((both - square) + (((xx - both) + yy) + xx_lost + yy_lost - square_lost)) / (2 * length)
    return length + more, length + 0.999 * more == length + 1.001 * more


def _squared(x: float) -> tuple[float, float]:
    """With what rounding loses, by Dekker's splitting into halves."""
    high = SPLITTER * x - (SPLITTER * x - x)
    low = x - high
    return x * x, ((high * high - x * x) + 2 * high * low) + low * low


def _dist(one: Any, other: Any, /) -> float:
    if len(one) != len(other):
        raise ValueError
    return math.hypot(*map_over(_apart, one, one, other))


def _apart(place: int, one: Any, other: Any) -> float:
    return float(one[place]) - float(other[place])


def map_over(function: Callable[..., Any], like: Any, *arguments: Any) -> Any:
    """A tuple or list like that one, of `function(place, *arguments)`. It exists only compiled."""
    raise NotImplementedError


def sequence_of(function: Callable[..., Any], count: int, *arguments: Any) -> Any:
    """A tuple of `function(place, *arguments)`, whose length may vary. It exists only compiled."""
    raise NotImplementedError


@for_each_type
def _map_over(writer: Writer, function: Value, like: Value, *arguments: Value) -> Value:
    writer.guard(not is_sequence(like), f"has {described(like)} where compiled code needs a tuple")
    return rebuilt(like, [writer.call(function, place, *arguments) for place in range(len(like))])


def _sequence_of(writer: Writer, function: Value, count: Value, *arguments: Value) -> Value:
    items = Computed(_called, count, (function, *arguments))
    return items if isinstance(count, Held) else containers.unpacked(writer, items)


def _called(writer: Writer, place: Value, function: Value, *arguments: Value) -> Value:
    return writer.call(function, place, *arguments)


def _total(modifiers: Any) -> int:
    return sum(int(each) for each in modifiers)


WRITTEN: dict[Any, Callable[..., Value]] = {
    sum: _sum,
    min: partial(_extreme, _LEAST),
    max: partial(_extreme, _GREATEST),
    any: lambda writer, items, /: writer.program.fold(writer, items, _until_true, False),
    all: lambda writer, items, /: writer.program.fold(writer, items, _until_false, True),
    len: lambda writer, items, /: containers.length(writer, items),
    abs: lambda writer, number, /: numbers.absolute(writer, number),
    int: lambda writer, number=0, /: rounded(writer, "trunc", number),
    float: lambda writer, number=0.0, /: numbers.as_float(writer, number),
    bool: lambda writer, value=False, /: truth(writer, value),
    str: lambda writer, value="", /: operators.unary(writer, "str", value),
    round: lambda writer, number, ndigits=None: _round(writer, number, ndigits),
    pow: lambda writer, base, exp: binary(writer, "**", base, exp),
    divmod: lambda writer, a, b, /: (binary(writer, "//", a, b), binary(writer, "%", a, b)),
    tuple: lambda writer, items=(), /: containers.unpacked(writer, items),
    isinstance: _isinstance,
    range: containers.ranged,
    enumerate: containers.enumerated,
    zip: containers.zipped,
    reversed: containers.backwards,
    cast: lambda writer, kind, value, /: value,
    dict.get: _get,
    **{each: partial(_view, part) for part, each in enumerate((dict.keys, dict.values, dict.items))},
    operators.replaced: _replace,
    math.prod: lambda writer, items, /, *, start=1: writer.program.fold(writer, items, _multiplying, start),
    math.sqrt: lambda writer, number, /: numbers.square_root(writer, number),
    math.fabs: lambda writer, number, /: numbers.instruction("fabs", writer, number),
    math.floor: lambda writer, number, /: rounded(writer, "floor", number),
    math.ceil: lambda writer, number, /: rounded(writer, "ceil", number),
    math.trunc: lambda writer, number, /: rounded(writer, "trunc", number),
    math.log: _log,
    math.hypot: _hypot,
    **{getattr(math, name): partial(_from_c, name, 1) for name in FROM_C},
    **{getattr(math, name): partial(_from_c, name, 2) for name in FROM_C_WITH_TWO},
    **{
        getattr(math, name): partial(_from_python, getattr(math, name), kind)
        for kind, names in FROM_PYTHON.items()
        for name in names
    },
    dice.note: _note,
    signals.signal: _signal,
    working.named: lambda writer, name, amount: rounded(writer, "trunc", amount),
    records.clear: _clear,
    map_over: _map_over,
    sequence_of: _sequence_of,
}
IN_PYTHON: dict[Any, Callable[..., Any]] = {
    math.dist: _dist,
    math.degrees: lambda angle, /: float(angle) * (180 / math.pi),
    math.radians: lambda angle, /: float(angle) * (math.pi / 180),
    math.isfinite: lambda number, /: abs(float(number)) < math.inf,
    math.isinf: lambda number, /: abs(float(number)) == math.inf,
    math.isnan: lambda number, /: float(number) != float(number),
    working.total: _total,
}
