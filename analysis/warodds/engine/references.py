"""Following a function to the other functions that it names."""

import gc
import site
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

LIBRARIES = sys.stdlib_module_names | {"numpy", "numba", "scipy", "pandas"}
WRAPPERS = (MethodType, staticmethod, classmethod, property, set, frozenset)
ONLY_FOR_SHOW = ("__str__", "__repr__", "__format__")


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


def is_designers(value: object) -> bool:
    """Of a function or a class."""
    return is_designers_module(value.__module__)


def is_installed(module: ModuleType) -> bool:
    if not is_designers_module(module.__name__):
        return True
    return (getattr(module, "__file__", None) or "").startswith((*site.getsitepackages(), site.getusersitepackages()))


def is_designers_module(name: str | None) -> bool:
    package = (name or "").partition(".")[0]
    return package != "warodds" and package not in LIBRARIES


@lru_cache(maxsize=1024)
def special_methods(kind: type) -> frozenset[str]:
    """Those that a designer wrote."""
    return frozenset(
        name
        for base in filter(is_designers, kind.__mro__)
        for name, member in vars(base).items()
        if (name.startswith("__") or name == "_missing_") and not name.startswith("__annotate")
        if isinstance(function := getattr(member, "__func__", member), FunctionType)
        if not (function.__module__ or "").startswith(("enum", "collections", "namedtuple"))
    )


def is_ordinary(kind: type) -> bool:
    """Whether operators mean for it what they do for its base."""
    return special_methods(kind).issubset(ONLY_FOR_SHOW)


def values_named_by(body: FunctionType) -> list[Any]:
    """With those in the modules and tables that it names."""
    code, seen = body.__code__, set()
    values = [*used(body.__globals__, code).values(), *closed_over(body), body.__defaults__, body.__kwdefaults__]
    for value in values:
        if id(value) not in seen:
            seen.add(id(value))
            values += used(vars(value), code).values() if is_namespace(value) else members_of(value)
    return values


def functions_named_by(body: FunctionType) -> list[Any]:
    return list(filter(is_followed, values_named_by(body)))


def functions_reached_by(*functions: Any) -> list[Any]:
    """They themselves, and all that they name, however deep."""
    found = list(functions)
    for function in found:
        found += (each for each in dict.fromkeys(functions_named_by(function)) if each not in found)
    return found


def functions_within(value: object) -> list[Any]:
    """Those that a designer's class or object holds, or a wrapper such as `functools.cache`, however deep."""
    values, seen = [value] if _is_holder(value) else [], set()
    for each in values:
        if id(each) not in seen and (_is_holder(each) or isinstance(each, dict | list | tuple)):
            seen.add(id(each))
            values += gc.get_referents(each)
    return list(filter(is_followed, values))


def _is_holder(value: object) -> bool:
    if isinstance(value, type):
        return is_designers(value)
    is_wrapper = isinstance(value, WRAPPERS) or type(value).__module__ == "functools"
    return is_wrapper or is_designers(type(value))


def members_of(value: Any) -> Iterable[Any]:
    """A table may hold functions."""
    return value.values() if type(value) is dict else value if type(value) in (tuple, list) else ()


def copy_of(body: FunctionType, namespace: dict[str, Any], cells: tuple[CellType, ...] | None) -> FunctionType:
    copy = FunctionType(body.__code__, namespace, body.__name__, body.__defaults__, cells)
    copy.__kwdefaults__, copy.__doc__, copy.__module__ = body.__kwdefaults__, body.__doc__, body.__module__
    copy.__annotations__ = body.__annotations__
    return copy
