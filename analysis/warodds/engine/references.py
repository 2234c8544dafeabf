"""Following a function to the other functions that it names."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

LIBRARIES = sys.stdlib_module_names | {"numpy", "numba", "scipy", "pandas"}


class Namespace:
    """An object whose attributes a rule may name, as it would those of a module."""


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def plain(value: Any) -> Any:
    """A helper that a designer has compiled is followed like any other, or an edit to it would go unseen."""
    return getattr(value, "py_func", value) if type(value).__module__.startswith("numba.") else value


def used(namespace: Mapping[str, Any], code: CodeType) -> dict[str, Any]:
    return {name: plain(namespace[name]) for name in names_in(code) if name in namespace}


def closed_over(body: FunctionType) -> list[Any]:
    return [plain(cell.cell_contents) for cell in body.__closure__ or ()]


def is_followed(value: object) -> bool:
    """Whether it is a function of a game, and not of a library."""
    return isinstance(value, FunctionType) and (value.__module__ or "").partition(".")[0] not in LIBRARIES


def is_namespace(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] not in LIBRARIES
    return isinstance(value, Namespace)


def functions_named_by(body: FunctionType) -> list[Any]:
    code, found, seen = body.__code__, [], set()
    values = [*used(body.__globals__, code).values(), *closed_over(body), body.__defaults__, body.__kwdefaults__]
    for value in values:
        if is_followed(value):
            found.append(value)
        elif id(value) not in seen:
            seen.add(id(value))
            values += used(vars(value), code).values() if is_namespace(value) else members_of(value)
    return found


def members_of(value: Any) -> Iterable[Any]:
    """A table may hold functions."""
    return value.values() if type(value) is dict else value if type(value) in (tuple, list) else ()


def copy_of(body: FunctionType, namespace: dict[str, Any], cells: tuple[CellType, ...] | None) -> FunctionType:
    copy = FunctionType(body.__code__, namespace, body.__name__, body.__defaults__, cells)
    copy.__kwdefaults__, copy.__doc__, copy.__module__ = body.__kwdefaults__, body.__doc__, body.__module__
    return copy
