"""What Python hands over one item at a time. A trace reads all the items at once, so it must watch for changes."""

import gc
from collections.abc import Callable, Iterator, MappingView, Sequence
from typing import Any

from warodds.engine.tracing import containers
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.tracer import Tracer
from warodds.engine.tracing.values import (
    Closure,
    Cursor,
    Generator,
    Maybe,
    OneOf,
    SharedVariable,
    View,
    maybe,
    with_presence,
)
from warodds.engine.tracing.wholes import Number

Reader = Callable[[], Sequence[Any]]
"""Gives the items as they are now."""
CHANGED = "changes something that a loop is still reading bit by bit"


def cursor_on(tracer: Tracer, value: Any) -> Cursor:
    if isinstance(value, OneOf) and any(isinstance(each, Cursor) for each in value.values):
        raise UntraceableError("has loops that cannot be kept in step")
    return value if isinstance(value, Cursor) else Cursor(_reader(tracer, value), 0, value)


def enumerated(tracer: Tracer, items: Any, start: Number = 0) -> View:
    def numbered(items: Sequence[Any]) -> Iterator[Any]:
        number = start
        for present, value in map(with_presence, items):
            yield maybe(present, (number, value))
            number = number + present

    return _view(tracer, numbered, items)


def zipped(tracer: Tracer, *sequences: Any, strict: bool = False) -> View:
    return _view(tracer, lambda *columns: zip(*map(containers.all_present, columns), strict=strict), *sequences)


def backwards(tracer: Tracer, items: Any) -> View:
    return _view(tracer, reversed, items)


def arranged(arrange: Callable[..., Any], tracer: Tracer, *given: Any, **options: Any) -> View:
    """For those of `itertools` that copy their items at once, and never look at them."""
    copies = [
        each if isinstance(each, int) else containers.all_present(containers.items_of(tracer, each)) for each in given
    ]
    items = containers.listed(tracer, arrange(*copies, **options))
    return View(lambda: items)


def watched(tracer: Tracer, read: Reader, sources: Any) -> View:
    """Items that can be worked out only once. They hold while nothing that `sources` can reach is changed."""
    reached = {id(each): tracer.changes[id(each)] for each in _reached(sources, set()) if tracer.owns(each)}
    throws, items = tracer.throws, read()
    if tracer.throws > throws:
        raise UntraceableError("rolls dice in a generator that is read bit by bit")

    def unchanged() -> Sequence[Any]:
        if any(tracer.changes[key] != count for key, count in reached.items()):
            raise UntraceableError(CHANGED)
        return items

    return View(unchanged, sources)


def read_now(tracer: Tracer, value: Any) -> Any:
    """For a function of Python's, which cannot read ours."""
    return list(_reader(tracer, value)()) if isinstance(value, View | Generator) else value


def _reader(tracer: Tracer, value: Any) -> Reader:
    if isinstance(value, Generator):
        value = watched(tracer, lambda generator=value: containers.items_of(tracer, generator), value)  # type: ignore[misc]
    if isinstance(value, View):
        return value.spent()
    if isinstance(value, tuple | list | range | str):
        items = containers.items_of(tracer, value)
        return lambda: items
    return _live(tracer, lambda: containers.items_of(tracer, value))


def _view(tracer: Tracer, combine: Callable[..., Any], *sources: Any) -> View:
    readers = [_reader(tracer, each) for each in sources]

    def read() -> Sequence[Any]:
        return containers.listed(tracer, combine(*(reader() for reader in readers)))

    if all(isinstance(each, tuple | range | str) for each in sources):
        items = read()
        return View(lambda: items)
    return View(_live(tracer, read), sources)


def _live(tracer: Tracer, read: Reader) -> Reader:
    """Read again after any change. Python would follow a change of length in ways of its own."""
    items, seen = list(read()), tracer.all_changes

    def current() -> Sequence[Any]:
        nonlocal items, seen
        if seen != tracer.all_changes:
            length, items = len(items), list(read())
            seen = tracer.all_changes
            tracer.spend(length // 4)
            if len(items) != length:
                raise UntraceableError(CHANGED)
        return items

    return current


def _reached(value: Any, seen: set[int]) -> Iterator[Any]:
    """It, and all that it holds or shares."""
    if id(value) not in seen:
        seen.add(id(value))
        yield value
        for part in _parts(value):
            yield from _reached(part, seen)


def _parts(value: Any) -> Sequence[Any]:
    if isinstance(value, SharedVariable | Maybe):
        return [value.value]
    if isinstance(value, Closure):
        return [*value.function.cells, *value.function.defaults]
    if isinstance(value, Generator | dict):
        return list((value.variables if isinstance(value, Generator) else value).values())
    if isinstance(value, Cursor | View):
        return [value.source]
    if isinstance(value, MappingView):
        return gc.get_referents(value)
    if isinstance(value, OneOf):
        return value.values
    if hasattr(value, "__dataclass_fields__"):
        return [getattr(value, name, None) for name in value.__dataclass_fields__]
    return value if isinstance(value, tuple | list) else ()
