"""All that a designer's code can change outside a trial: globals, shared variables, and the objects that they hold.

It is put back after each trial. So none depends on those before it, nor on how they are shared among workers.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import partial
from io import IOBase
from operator import is_
from threading import RLock
from types import CellType, FunctionType, MethodType
from typing import Any

from warodds.engine.dice import is_bundled
from warodds.engine.guards import with_bounded_loops
from warodds.engine.records import Record, kinds_within
from warodds.engine.references import (
    is_designers,
    is_designers_module,
    is_followed,
    is_namespace,
    names_in,
    plain,
    values_named_by,
)
from warodds.errors import RuleError

UNSET = object()
in_peace = RLock()
"""Held by whoever reads or may change the surroundings."""


class Surroundings:
    """Of some functions and classes, and of all that those lead to. `functions` are the designer's among them."""

    def __init__(self, *roots: object) -> None:
        self.functions: list[FunctionType] = []
        self._keepers: list[Callable[[], Callable[[], object]]] = []
        values, seen = list(roots), set()
        with in_peace:
            for value in values:
                if id(value) not in seen:
                    seen.add(id(value))
                    values += self._within(plain(value))

    @contextmanager
    def kept(self) -> Iterator[None]:
        with in_peace:
            restorers = [keeper() for keeper in self._keepers]
            try:
                yield
            finally:
                for restore in restorers:
                    restore()

    def _within(self, value: Any) -> list[Any]:
        if is_followed(value):
            return self._of_function(value)
        if isinstance(value, MethodType | partial | property | staticmethod | classmethod):
            parts = ("__func__", "__self__", "func", "args", "keywords", "fget")
            return [getattr(value, name, None) for name in parts]
        if isinstance(value, Iterator) and not isinstance(value, IOBase):
            raise RuleError(
                f"a rule reads a {type(value).__name__} that is made outside it, so each trial would go on from where "
                "the last one left it. Use a tuple, and keep the place in the state."
            )
        return [*self._of_container(value), *self._of_object(value)]

    def _of_function(self, function: FunctionType) -> list[Any]:
        named = values_named_by(function)
        if not is_designers_module(function.__globals__.get("__name__")):
            return list(filter(is_followed, named))
        self.functions.append(function)
        names = tuple(names_in(function.__code__))
        for namespace in (function.__globals__, *(vars(each) for each in named if is_namespace(each))):
            self._keepers.append(partial(_keep_names, namespace, names))
        self._keepers += (partial(_keep_cell, cell) for cell in function.__closure__ or ())
        return [*named, vars(function)]

    def _of_container(self, value: Any) -> list[Any]:
        if isinstance(value, list | deque | bytearray | set | dict):
            self._keepers.append(partial(_keep_items, value))
        elif type(value).__name__ == "void":  # a record's row
            return [value.base]
        elif type(value).__name__ == "ndarray" and value.flags.writeable:
            self._keepers.append(lambda: partial(value.__setitem__, ..., value.copy()))
        return [*_items(value)] if isinstance(value, list | deque | set | dict | tuple | frozenset) else []

    def _of_object(self, value: Any) -> list[Any]:
        kind = value if isinstance(value, type) else type(value)
        if not (is_designers(kind) or kind.__name__ == "SimpleNamespace"):
            return [value.__wrapped__] if hasattr(value, "cache_info") else []
        if not issubclass(kind, Enum):
            self._keepers.append(partial(_keep_attributes, value))
        return [*kind.__mro__, *_attributes(value).values()]


def surroundings_of(fight: Callable[..., Any], record: type[Record]) -> Surroundings:
    """Of a fight. Each `while` of the designer's is given its limit, as in a function that is marked `@rule`."""
    found = Surroundings() if is_bundled(fight) else Surroundings(fight, *kinds_within(record))
    for function in found.functions:
        with_bounded_loops(function)
    return found


def _items(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _keep_items(container: Any) -> Callable[[], None]:
    saved, items = container.copy(), _items(container)

    def restore() -> None:
        if len(now := _items(container)) != len(items) or not all(map(is_, now, items)):
            container.clear()
            (container.update if isinstance(container, dict | set) else container.extend)(saved)

    return restore


def _keep_names(namespace: dict[str, Any], names: tuple[str, ...]) -> Callable[[], None]:
    saved = [namespace.get(name, UNSET) for name in names]

    def restore() -> None:
        for name, value in zip(names, saved, strict=True):
            if value is UNSET:
                namespace.pop(name, None)
            else:
                namespace[name] = value

    return restore


def _keep_cell(cell: CellType) -> Callable[[], None]:
    return partial(setattr, cell, "cell_contents", cell.cell_contents)


def _attributes(holder: object) -> dict[str, Any]:
    slots = {name: getattr(holder, name) for name in getattr(type(holder), "__slots__", ()) if hasattr(holder, name)}
    every = slots | dict(getattr(holder, "__dict__", {}))
    return {name: value for name, value in every.items() if not name.startswith(("__", "_abc"))}


def _keep_attributes(holder: object) -> Callable[[], None]:
    saved, base = _attributes(holder), type if isinstance(holder, type) else object

    def restore() -> None:
        now = _attributes(holder)
        for name in now.keys() - saved.keys():
            base.__delattr__(holder, name)
        for name, value in saved.items():
            if now.get(name, UNSET) is not value:
                base.__setattr__(holder, name, value)

    return restore
