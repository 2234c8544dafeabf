"""Follow a plain function to everything that it uses, to fingerprint the whole or to compile a copy of it.

Working on copies leaves the rules plain Python, lets each kernel have its own primitives, and means that numba never
holds a compiled rule from before an edit.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from math import inf
from types import CellType, CodeType, ModuleType
from typing import Any

import numba
import numpy as np

from warodds.engine.compiled.parts import KernelCompiler, PartCompiler, ignoring_literals
from warodds.engine.dice import body_of
from warodds.engine.guards import ENDLESS_LOOP, with_bounded_loops
from warodds.engine.references import (
    closed_over,
    copy_of,
    functions_named_by,
    is_designers,
    is_followed,
    is_namespace,
    members_of,
    used,
)
from warodds.errors import RuleError

# Without numba's runtime a kernel cannot allocate, and passing an array costs no reference counting.
OPTIONS = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
# Checks cost time, but without them a designer's mistake would give a number.
CHECKED, UNCHECKED = {"error_model": "python", "boundscheck": True}, {"error_model": "numpy"}
LARGEST_INLINED = 150_000
"""Past this size, inlining every call costs minutes of compiling."""

SMALL = 3000
"""A function of this size is inlined even so."""

Replacements = Mapping[Callable[..., Any], Callable[..., Any]]


def _body(function: Any, replacements: Replacements) -> Any:
    return replacements.get(function) or body_of(function)


def calling_itself(function: Callable[..., Any], replacements: Replacements) -> Callable[..., Any] | None:
    """A function that may call itself, among those that this one reaches. Compiled, it could overrun the stack."""
    calls, waiting = dict[Any, list[Any]](), list[Any]([function])
    for body in waiting:
        if body not in calls:
            calls[body] = [_body(each, replacements) for each in functions_named_by(body)]
            waiting += calls[body]
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        return next(filter(is_designers, error.args[1]), None)
    return None


def fingerprint(function: Callable[..., Any], replacements: Replacements) -> str:
    """A hash of every instruction and constant that compiling `function` would read."""
    seen: dict[Any, int] = {}

    def describe(value: Any, user: CodeType) -> object:
        if is_followed(value):
            return describe_function(_body(value, replacements))
        if is_namespace(value) and (value, user) not in seen:
            seen[value, user] = len(seen)
            return {name: describe(member, user) for name, member in used(vars(value), user).items()}
        if members_of(value) and (id(value), user) not in seen:
            seen[id(value), user] = len(seen)
            return _describe_constant(value), [describe(member, user) for member in members_of(value)]
        return _describe_constant(value)

    def describe_function(body: Any) -> object:
        if body in seen:
            return seen[body]
        seen[body] = len(seen)
        code = body.__code__
        values = [*used(body.__globals__, code).values(), *closed_over(body), body.__defaults__, body.__kwdefaults__]
        return _describe_constant(code), [describe(value, code) for value in values]

    return sha256(repr(describe_function(function)).encode()).hexdigest()


def _describe_constant(value: Any) -> object:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _describe_constant(value.co_consts)
    if isinstance(value, tuple | list):
        return describe_type(type(value)), [_describe_constant(member) for member in value]
    if isinstance(value, type):
        return describe_type(value)
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, sha256(value.tobytes()).hexdigest()
    if isinstance(value, Enum):
        return describe_type(type(value)), value.name
    return (getattr(value, "__module__", None), value.__name__) if hasattr(value, "__name__") else repr(value)


def describe_type(kind: type) -> object:
    if issubclass(kind, Enum):
        return kind.__name__, [(name, member.value) for name, member in kind.__members__.items()]
    return kind.__name__, getattr(kind, "_fields", None), getattr(kind, "_field_defaults", None)


def inlined_size(function: Callable[..., Any], replacements: Replacements, largest: float = inf) -> int:
    """Roughly the bytecode that `function` would come to, with every call inlined that is no larger than `largest`."""
    sizes: dict[Any, int] = {}

    def size(body: Any) -> int:
        if body not in sizes:
            sizes[body] = 0  # a rule that calls itself adds nothing more
            callees = (_body(value, replacements) for value in functions_named_by(body))
            sizes[body] = len(body.__code__.co_code) + sum(each for each in map(size, callees) if each <= largest)
        return sizes[body]

    return size(function)


def link(function: Callable[..., Any], replacements: Replacements, tag: str) -> Any:
    """A numba dispatcher for a copy of `function`. `tag` keeps its symbols apart from every other kernel's."""
    linked: dict[Any, Any] = {}
    inline = inlined_size(function, replacements) <= LARGEST_INLINED

    def translate(value: Any, user: CodeType) -> Any:
        if is_followed(value):
            body = _body(value, replacements)
            return linked.get(body) or dispatcher(
                body,
                forceinline=inline or inlined_size(body, replacements, SMALL) <= SMALL,
                no_cpython_wrapper=True,
                pipeline_class=PartCompiler,
            )
        if is_namespace(value):
            if (value, user) not in linked:
                module = linked[value, user] = ModuleType("linked")
                vars(module).update({name: translate(each, user) for name, each in used(vars(value), user).items()})
            return linked[value, user]
        return _as_tuples(value)

    def dispatcher(body: Any, **options: object) -> Any:
        code = body.__code__
        namespace: dict[str, Any] = {"__name__": __name__}
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = copy_of(body, namespace, cells)
        copy.__module__, copy.__qualname__ = __name__, f"{body.__name__}_{tag}"
        if is_designers(body):
            with_bounded_loops(copy)
        linked[body] = numba.njit(**OPTIONS, **options, **(CHECKED if is_designers(body) else UNCHECKED))(copy)
        ignoring_literals(linked[body])
        namespace[ENDLESS_LOOP] = RuleError
        namespace.update({name: translate(value, code) for name, value in used(body.__globals__, code).items()})
        for cell, value in zip(cells, closed_over(body), strict=True):
            cell.cell_contents = translate(value, code)
        return linked[body]

    return dispatcher(function, pipeline_class=KernelCompiler)


def _as_tuples(value: Any) -> Any:
    """Numba reads no list from outside a function."""
    return tuple(map(_as_tuples, value)) if type(value) is list else value
