"""Tuples, lists, dictionaries and arrays, whose keys, items or length may hang on the dice."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from operator import getitem
from typing import Any

from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.tracer import Tracer
from warodds.engine.tracing.values import (
    NOTHING,
    Cursor,
    Generator,
    Maybe,
    OneOf,
    Special,
    View,
    is_known,
    maybe,
    merged,
    with_presence,
)
from warodds.engine.tracing.wholes import Number, Whole, span

MOST_ITEMS = 20_000
UNEVEN = "needs the order of a list whose length hangs on a roll"


def built(tracer: Tracer, kind: type, items: list[Any]) -> Any:
    if kind is tuple:
        return tuple(items)
    if kind is list:
        return tracer.own(items)
    if kind is str:
        return tracer.tabulated("".join, items)
    if kind is dict:
        return tracer.own(tracer.natively(dict, list(zip(items[::2], items[1::2], strict=True))))
    if not is_known(items):
        raise UntraceableError(f"makes a {kind.__name__} from a roll")
    return slice(*items) if kind is slice else tracer.natively(set, items)


def all_present(items: Sequence[Any]) -> list[Any]:
    if any(isinstance(each, Maybe) for each in items):
        raise UntraceableError(UNEVEN)
    return list(items)


def items_of(tracer: Tracer, value: Any) -> Sequence[Any]:
    """Each may be a `Maybe`."""
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, Cursor):
        return value.read()[value.place :]
    if isinstance(value, View):
        return value.spent()()
    if isinstance(value, Generator):
        return _generated(tracer, value)
    if isinstance(value, OneOf):
        longest = span(length(tracer, value))[1]
        return [tracer.for_each(value, partial(_item_or_nothing, tracer, place)) for place in range(longest)]
    if isinstance(value, Whole | Special | Iterator):
        raise UntraceableError("loops over something that is not a list")
    return listed(tracer, value)


def listed(tracer: Tracer, iterable: Any) -> list[Any]:
    items: list[Any] = tracer.natively(lambda: list(islice(iterable, MOST_ITEMS + 1)))
    if len(items) > MOST_ITEMS:
        raise UntraceableError(f"has a loop that goes round over {MOST_ITEMS:,} times")
    return items


def _item_or_nothing(tracer: Tracer, place: int, sequence: Any) -> Any:
    items = all_present(items_of(tracer, sequence))
    return items[place] if place < len(items) else NOTHING


def _generated(tracer: Tracer, generator: Generator) -> list[Any]:
    items = tracer.own(list[Any]())

    def collect(value: Any) -> bool:
        extend(tracer, items, (value,))
        return False

    run_generator(tracer, generator, collect)
    return items


def run_generator(tracer: Tracer, generator: Generator, consume: Any) -> None:
    if generator.is_spent:
        raise UntraceableError("uses a generator twice")
    generator.is_spent = True
    tracer.run(generator.function, generator.variables, consume)


def length(tracer: Tracer, value: Any) -> Number:
    if isinstance(value, OneOf):
        return tracer.for_each(value, partial(length, tracer))
    if isinstance(value, list):
        return sum(present for present, _ in map(with_presence, value))
    return tracer.natively(len, value)


def unpacked(tracer: Tracer, value: Any, before: int, after: int | None = None) -> list[Any]:
    """With `after`, there is a starred name between."""
    items = all_present(items_of(tracer, value))
    if len(items) < before + (after or 0) or (after is None and len(items) > before):
        tracer.fail(ValueError(f"{len(items)} values cannot be unpacked into {before + (after or 0)} names"))
    if after is not None:
        items[before : len(items) - after] = [tracer.own(items[before : len(items) - after])]
    return list(map(tracer.path.narrowed, items))


def item(tracer: Tracer, container: Any, key: Any) -> Any:
    if isinstance(container, OneOf):
        return tracer.for_each(container, lambda each: item(tracer, each, key))
    if isinstance(container, list) and any(isinstance(each, Maybe) for each in container):
        raise UntraceableError(UNEVEN)
    if hasattr(container, "__missing__") or isinstance(container, Whole | Special):
        raise UntraceableError(f"looks something up in a {type(container).__name__}")
    found = tracer.tabulated(partial(getitem, container), key)
    return tracer.own(found) if isinstance(key, slice) and isinstance(found, list) else found


def overwritten(tracer: Tracer, container: object, new: Any, old: Any, when: Number = True) -> Any:
    """Branches share a container, so a change applies only in the trials that make it."""
    test = tracer.changing(container) & when
    return merged(test, tracer.path.narrowed(new, deep=True), old)


def store(tracer: Tracer, container: Any, key: Any, value: Any) -> None:
    if isinstance(container, OneOf):
        tracer.for_each(container, lambda each: store(tracer, each, key, value))
    elif isinstance(container, dict) and is_known(key) and tracer.changing(container) is True:
        tracer.natively(container.__setitem__, key, value)
    else:
        tracer.changing(container)
        for place, when in _places(tracer, container, key):
            container[place] = overwritten(tracer, container, value, container[place], when)


def _places(tracer: Tracer, container: Any, key: Any) -> Iterator[tuple[Any, Number]]:
    """Each place that `key` may name, with the condition that it does."""
    if isinstance(container, dict):
        places = list(container)
        index = tracer.tabulated(lambda each: places.index(each) if each in container else -1, key)
        if span(index)[0] < 0:
            raise UntraceableError("adds a key to a dictionary in only some trials")
    elif isinstance(key, slice):
        raise UntraceableError("assigns to a slice")
    else:
        places = list(range(len(all_present(container))))
        index = tracer.tabulated(places.__getitem__, key)
    return ((places[place], index == place) for place in range(span(index)[0], span(index)[1] + 1))


def extend(tracer: Tracer, container: list[Any], more: Any) -> None:
    items = [with_presence(each) for each in items_of(tracer, more)]
    when = tracer.changing(container)
    added = (maybe(when & present, tracer.path.narrowed(value, deep=True)) for present, value in items)
    container += [each for each in added if each is not NOTHING]
