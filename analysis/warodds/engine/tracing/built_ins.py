"""Stand-ins for the built-in functions, and for the engine's own helpers, on values that are not known yet."""

import math
from collections.abc import Callable
from enum import Enum
from functools import partial
from itertools import combinations, permutations, product
from typing import Any, cast

from warodds.engine import amounts, dice, working
from warodds.engine.tracing import containers, iterators, operators
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.tracer import Tracer
from warodds.engine.tracing.values import NOTHING, Generator, is_known, maybe, merged, with_presence
from warodds.engine.tracing.wholes import (
    IntOrBool,
    Number,
    Whole,
    as_kind,
    common_kind,
    is_whole,
    kind_of,
    larger,
    negated,
    ranked,
    smaller,
    span,
    where,
)


def _sum(tracer: Tracer, items: Any, start: Any = 0) -> Any:
    for present, value in map(with_presence, containers.items_of(tracer, items)):
        if is_whole(value):
            start = operators.binary(tracer, "+", start, where(present, value, 0))
        else:
            start = merged(present, operators.binary(tracer, "+", start, value), start)
    return start


def _extreme(symbol: str, tracer: Tracer, *given: Any, default: Any = NOTHING) -> Any:
    found, best = False, NOTHING
    for present, value in map(with_presence, given if len(given) > 1 else containers.items_of(tracer, *given)):
        better = value if best is NOTHING else merged(found, _better(tracer, symbol, best, value), value)
        found, best = found | present, better if best is NOTHING else merged(present, better, best)
    if default is NOTHING:
        tracer.fail_if(negated(found), ValueError("min() or max() was given nothing"))
        return best
    return merged(found, best, default)


def _better(tracer: Tracer, symbol: str, best: Any, value: Any) -> Any:
    if is_whole(best) and is_whole(value) and not is_known((best, value)):
        result = (larger if symbol == ">" else smaller)(best, value)
        if kind := common_kind(map(kind_of, (best, value))):
            return as_kind(result, kind)
    return merged(operators.truth_of(tracer, operators.binary(tracer, symbol, value, best)), value, best)


def _any(tracer: Tracer, items: Any, *, wanted: bool = True) -> Number:
    """A generator stops at the first that is found, as in Python, and rolls no more dice."""
    entry, found = tracer.path, False

    def consider(item: Any) -> Number:
        nonlocal found
        present, value = with_presence(item)
        holds = operators.truth_of(tracer, value)
        holds = holds if wanted else negated(holds)
        found = found | (tracer.path.within(entry) & present & holds)
        return holds

    if isinstance(items, Generator):
        containers.run_generator(tracer, items, consider)
    else:
        for each in containers.items_of(tracer, items):
            consider(each)
    return found


def _range(tracer: Tracer, *given: Any) -> Any:
    if is_known(given):
        return tracer.natively(range, *given)
    numbers = [operators.as_whole(tracer, each) for each in given]
    start, stop, step = (0, *numbers, 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    if isinstance(step, Whole) or not step:
        raise UntraceableError("has a range whose step hangs on a roll")
    distance = stop - start if step > 0 else start - stop
    offsets = containers.items_of(tracer, range(0, span(distance)[1], abs(step)))
    return [maybe(offset < distance, start + offset * (1 if step > 0 else -1)) for offset in offsets]


def _prod(tracer: Tracer, items: Any, *, start: Any = 1) -> Any:
    for present, value in map(with_presence, containers.items_of(tracer, items)):
        start = merged(present, operators.binary(tracer, "*", start, value), start)
    return start


def _isinstance(tracer: Tracer, value: Any, kinds: Any) -> Any:
    if bool in (kinds if isinstance(kinds, tuple) else getattr(kinds, "__args__", (kinds,))):
        operators.refuse_if_maybe_bool(value)
    if isinstance(value, Whole) and value.kind in (int, bool, IntOrBool):
        return tracer.natively(isinstance, value.kind(value.span[0]), kinds)
    return (tracer.natively if isinstance(value, tuple) else tracer.tabulated)(isinstance, value, kinds)


def _type(tracer: Tracer, value: Any) -> Any:
    operators.refuse_if_maybe_bool(value)
    if isinstance(value, tuple):
        return type(value)
    return tracer.tabulated(lambda each: int if type(each) is IntOrBool else type(each), value)


def _sorted(tracer: Tracer, items: Any, *, reverse: bool = False) -> list[Any]:
    values = containers.all_present(containers.items_of(tracer, items))
    if is_known(values):
        return tracer.own(list(tracer.natively(sorted, values, reverse=reverse)))
    if not all(map(is_whole, values)) or not (kind := common_kind(map(kind_of, values))):
        raise UntraceableError("sorts things that are not whole numbers")
    in_order = [as_kind(each, kind) for each in ranked(values, len(values))]
    return tracer.own(in_order[:: 1 if tracer.natively(bool, reverse) else -1])


def _int(tracer: Tracer, value: Any = 0) -> Any:
    return as_kind(value, int) if isinstance(value, Whole) else tracer.tabulated(int, value)


def _abs(tracer: Tracer, value: Any) -> Any:
    if not isinstance(value, Whole):
        return tracer.tabulated(abs, value)
    return as_kind(larger(larger(value, -value), 0), int)


def _clamp(tracer: Tracer, number: Any, lowest: Any, highest: Any) -> Number:
    if not all(map(is_whole, (number, lowest, highest))) or issubclass(kind_of(number), Enum):
        return tracer.tabulated(working.clamp, number, lowest, highest)
    is_in_order = span(lowest)[1] <= span(highest)[0]
    held = (
        smaller(larger(number, lowest), highest)
        if is_in_order
        else where(number < lowest, lowest, smaller(number, highest))
    )
    return as_kind(held, int if kind_of(number) is int else IntOrBool)


def _total(tracer: Tracer, modifiers: Any) -> Number:
    return _sum(tracer, [_int(tracer, each) for each in modifiers])


def _note(tracer: Tracer, dice: Any, text: Any, values: Any = (), when: Any = True) -> None:
    pass


STAND_INS: dict[Any, Callable[..., Any]] = {
    sum: _sum,
    min: partial(_extreme, "<"),
    max: partial(_extreme, ">"),
    any: _any,
    all: lambda tracer, items: negated(_any(tracer, items, wanted=False)),
    len: lambda tracer, value: containers.length(tracer, value),
    int: _int,
    bool: lambda tracer, value=False: operators.truth_of(tracer, value),
    abs: _abs,
    type: _type,
    isinstance: _isinstance,
    math.prod: _prod,
    divmod: lambda tracer, a, b: (operators.binary(tracer, "//", a, b), operators.binary(tracer, "%", a, b)),
    range: _range,
    enumerate: iterators.enumerated,
    zip: iterators.zipped,
    sorted: _sorted,
    reversed: iterators.backwards,
    **{each: partial(iterators.arranged, each) for each in (combinations, permutations, product)},
    list: lambda tracer, items=(): tracer.own(list(containers.items_of(tracer, items))),
    tuple: lambda tracer, items=(): tuple(containers.all_present(containers.items_of(tracer, items))),
    cast: lambda tracer, kind, value: value,
    working.named: lambda tracer, name, amount: _int(tracer, amount),
    working.credited: lambda tracer, label, amount: _int(tracer, amount),
    working.total: _total,
    working.clamp: _clamp,
    dice.note: _note,
    amounts.as_expression: lambda tracer, amount: tracer.tabulated(amounts.as_expression, amount),
}
