"""Follow a plain function to everything that it uses, to fingerprint the whole or to compile a copy of it.

Working on copies leaves the rules plain Python, lets each kernel have its own primitives, and means that numba never
holds a compiled rule from before an edit.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from hashlib import sha256
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from warodds.engine.compiled.parts import PartCompiler
from warodds.engine.dice import is_bundled

LIBRARIES = sys.stdlib_module_names | {"numpy", "numba"}

# Without numba's runtime a kernel cannot allocate, and passing an array costs no reference counting.
OPTIONS = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
LARGEST_INLINED = 150_000
"""Past this size, inlining every call costs minutes of compiling."""

Replacements = Mapping[Callable[..., Any], Callable[..., Any]]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _plain(value: Any) -> Any:
    """A helper that a designer has compiled is followed like any other, or an edit to it would go unseen."""
    return value.py_func if isinstance(value, numba.core.dispatcher.Dispatcher) else value


def _used(namespace: Mapping[str, Any], code: CodeType) -> dict[str, Any]:
    return {name: _plain(namespace[name]) for name in _names(code) if name in namespace}


def _closed_over(body: Any) -> list[Any]:
    return [_plain(cell.cell_contents) for cell in body.__closure__ or ()]


def _is_ours(value: object, kind: type) -> bool:
    """Whether a function or module belongs to a game. Numba has its own versions of those in libraries."""
    if not isinstance(value, kind):
        return False
    home = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return (home or "").partition(".")[0] not in LIBRARIES


def _body(function: Any, replacements: Replacements) -> Any:
    return replacements.get(function) or getattr(function, "__wrapped__", function)


def fingerprint(function: Callable[..., Any], replacements: Replacements) -> str:
    """A hash of every instruction and constant that compiling `function` would read."""
    seen: dict[Any, int] = {}

    def describe(value: Any, user: CodeType) -> object:
        if _is_ours(value, FunctionType):
            return describe_function(_body(value, replacements))
        if _is_ours(value, ModuleType) and (value, user) not in seen:
            seen[value, user] = len(seen)
            return {name: describe(member, user) for name, member in _used(vars(value), user).items()}
        return _describe_constant(value)

    def describe_function(body: Any) -> object:
        if body in seen:
            return seen[body]
        seen[body] = len(seen)
        code = body.__code__
        used = [*_used(body.__globals__, code).values(), *_closed_over(body), body.__defaults__]
        return _describe_constant(code), [describe(value, code) for value in used]

    return sha256(repr(describe_function(function)).encode()).hexdigest()


def _describe_constant(value: Any) -> object:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _describe_constant(value.co_consts)
    if isinstance(value, tuple):
        return describe_type(type(value)), [_describe_constant(member) for member in value]
    if isinstance(value, type):
        return describe_type(value)
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, sha256(value.tobytes()).hexdigest()
    if isinstance(value, Enum):
        return describe_type(type(value)), value.name
    return getattr(value, "__name__", None) or repr(value)


def describe_type(kind: type) -> object:
    if issubclass(kind, Enum):
        return kind.__name__, [(name, member.value) for name, member in kind.__members__.items()]
    return kind.__name__, getattr(kind, "_fields", None), getattr(kind, "_field_defaults", None)


def inlined_size(function: Callable[..., Any], replacements: Replacements) -> int:
    """Roughly the bytecode that `function` would come to with every call inlined."""
    sizes: dict[Any, int] = {}

    def size(body: Any) -> int:
        if body not in sizes:
            sizes[body] = 0  # a rule that calls itself adds nothing more
            used = [*_used(body.__globals__, body.__code__).values(), *_closed_over(body)]
            callees = (_body(value, replacements) for value in used if _is_ours(value, FunctionType))
            sizes[body] = len(body.__code__.co_code) + sum(map(size, callees))
        return sizes[body]

    return size(function)


def link(function: Callable[..., Any], replacements: Replacements, tag: str) -> Any:
    """A numba dispatcher for a copy of `function`. `tag` keeps its symbols apart from every other kernel's."""
    linked: dict[Any, Any] = {}
    inline = inlined_size(function, replacements) <= LARGEST_INLINED

    def translate(value: Any, user: CodeType) -> Any:
        if _is_ours(value, FunctionType):
            body = _body(value, replacements)
            return linked.get(body) or dispatcher(
                body, forceinline=inline, no_cpython_wrapper=True, pipeline_class=PartCompiler
            )
        if _is_ours(value, ModuleType):
            if (value, user) not in linked:
                module = linked[value, user] = ModuleType(value.__name__)
                vars(module).update({name: translate(each, user) for name, each in _used(vars(value), user).items()})
            return linked[value, user]
        return value

    def dispatcher(body: Any, **options: object) -> Any:
        code = body.__code__
        namespace = {"__name__": __name__}
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = FunctionType(code, namespace, body.__name__, body.__defaults__, cells)
        copy.__qualname__ = f"{body.__name__}_{tag}"
        # Checking for division by zero costs time, but without it a mistake would give a number.
        linked[body] = numba.njit(**OPTIONS, **options, error_model="numpy" if is_bundled(body) else "python")(copy)
        namespace.update({name: translate(value, code) for name, value in _used(body.__globals__, code).items()})
        for cell, original in zip(cells, body.__closure__ or (), strict=True):
            cell.cell_contents = translate(_plain(original.cell_contents), code)
        return linked[body]

    return dispatcher(function)
