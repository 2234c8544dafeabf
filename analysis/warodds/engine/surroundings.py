"""All that a designer's code can change outside a trial: globals, shared variables, and the objects that they hold.

It is put back after each trial. So none depends on those before it, nor on how they are shared among workers.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from enum import Enum
from functools import partial
from io import IOBase
from itertools import repeat
from operator import is_
from threading import RLock
from types import CellType, FunctionType, MethodType
from typing import Any

from warodds.engine.dice import is_bundled
from warodds.engine.references import (
    is_designers_module,
    is_followed,
    is_installed,
    is_namespace,
    names_in,
    plain,
    values_named_by,
)
from warodds.errors import RuleError

UNSET = object()
in_peace = RLock()
"""Held by whoever reads or may change the surroundings."""

Restorer = Callable[[], bool]
"""It puts things back, and says whether any had changed."""


class Surroundings:
    """Of some functions and classes, and of all that those lead to. `functions` are the designer's among them."""

    def __init__(self, *roots: object) -> None:
        self.functions: list[FunctionType] = []
        self._keepers: list[Callable[[], Restorer]] = []
        self._own_package: str | None = None
        values, seen = list(roots), set()
        with in_peace if roots else nullcontext():
            for value in values:
                if id(value) not in seen:
                    seen.add(id(value))
                    values += self._within(plain(value))

    @contextmanager
    def kept(self) -> Iterator[Restorer]:
        """It is put back at the end, and whenever the restorer is called."""
        with in_peace if self._keepers else nullcontext():
            restorers = [keeper() for keeper in self._keepers]

            def restore() -> bool:
                return sum(each() for each in restorers) > 0

            try:
                yield restore
            finally:
                restore()

    def _keep(self, read: Callable[..., list[Any]], write: Callable[..., None], *holder: object) -> None:
        self._keepers.append(partial(_keeper, partial(read, *holder), partial(write, *holder)))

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

    def _is_own(self, module_name: str | None) -> bool:
        """A library looks after its own state. The first code met is the designer's, even if it is installed."""
        if not is_designers_module(module_name):
            return False
        package, module = (module_name or "").partition(".")[0], sys.modules.get(module_name or "")
        return package == (self._own_package or package) or not (module and is_installed(module))

    def _of_function(self, function: FunctionType) -> list[Any]:
        named, module_name = values_named_by(function), function.__globals__.get("__name__")
        if not self._is_own(module_name):
            return [] if is_designers_module(module_name) else list(filter(is_followed, named))
        self._own_package = self._own_package or str(module_name).partition(".")[0]
        self.functions.append(function)
        names = tuple(names_in(function.__code__))
        for namespace in (function.__globals__, *(vars(each) for each in named if is_namespace(each))):
            self._keep(_named, _rename, namespace, names)
        self._keep(_in_cells, _refill_cells, function.__closure__ or ())
        return [*named, vars(function)]

    def _of_container(self, value: Any) -> list[Any]:
        if isinstance(value, list | deque | bytearray | set | dict):
            self._keep(_items, _refill, value)
        elif type(value).__name__ == "void":  # a record's row
            return [value.base]
        elif type(value).__name__ == "ndarray" and value.flags.writeable:
            self._keepers.append(partial(_array_keeper, value))
        return [*_items(value)] if isinstance(value, list | deque | set | dict | tuple | frozenset) else []

    def _of_object(self, value: Any) -> list[Any]:
        kind = value if isinstance(value, type) else type(value)
        if not (self._is_own(kind.__module__) or kind.__name__ == "SimpleNamespace"):
            return [value.__wrapped__] if hasattr(value, "cache_info") else []
        if not issubclass(kind, Enum):
            self._keep(_attributes, _reset_attributes, value)
        return [*kind.__mro__, *_attributes(value)]


def surroundings_of(main_rule: Callable[..., Any], *others: object) -> Surroundings:
    """Bundled rules change nothing."""
    return Surroundings() if is_bundled(main_rule) else Surroundings(main_rule, *others)


def _keeper(read: Callable[[], list[Any]], write: Callable[[list[Any]], object]) -> Restorer:
    saved = read()

    def restore() -> bool:
        if has_changed := len(now := read()) != len(saved) or not all(map(is_, now, saved)):
            write(saved)
        return has_changed

    return restore


def _items(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _as_dictionary(items: list[Any]) -> dict[Any, Any]:
    return dict(zip(items[: len(items) // 2], items[len(items) // 2 :], strict=True))


def _refill(container: Any, items: list[Any]) -> None:
    if isinstance(container, dict | set):
        container.clear()
        container.update(_as_dictionary(items) if isinstance(container, dict) else items)
    elif isinstance(container, deque):
        container.clear()
        container.extend(items)
    else:
        container[:] = items


def _named(namespace: dict[str, Any], names: Sequence[str]) -> list[Any]:
    return list(map(namespace.get, names, repeat(UNSET)))


def _rename(namespace: dict[str, Any], names: Sequence[str], values: list[Any]) -> None:
    for name, value in zip(names, values, strict=True):
        if value is UNSET:
            namespace.pop(name, None)
        else:
            namespace[name] = value


def _in_cells(cells: Sequence[CellType]) -> list[Any]:
    return [cell.cell_contents for cell in cells]


def _refill_cells(cells: Sequence[CellType], values: list[Any]) -> None:
    for cell, value in zip(cells, values, strict=True):
        cell.cell_contents = value


def _attributes(holder: object) -> list[Any]:
    slots = {name: getattr(holder, name) for name in getattr(type(holder), "__slots__", ()) if hasattr(holder, name)}
    every = slots | dict(getattr(holder, "__dict__", {}))
    return _items({name: value for name, value in every.items() if not name.startswith(("__", "_abc"))})


def _reset_attributes(holder: Any, items: list[Any]) -> None:
    saved, now = _as_dictionary(items), _as_dictionary(_attributes(holder))
    base: Any = type if isinstance(holder, type) else object  # a frozen class would refuse
    for name in now.keys() - saved.keys():
        base.__delattr__(holder, name)
    for name, value in saved.items():
        if now.get(name, UNSET) is not value:
            base.__setattr__(holder, name, value)


def _array_keeper(array: Any) -> Restorer:
    saved = array.copy()

    def restore() -> bool:
        has_changed, array[...] = array.tobytes() != saved.tobytes(), saved
        return bool(has_changed)

    return restore
