"""Follow a plain function to everything that it uses, to fingerprint the whole or to compile a copy of it.

Working on copies leaves the rules plain Python, lets each kernel have its own primitives, and means that numba never
holds a compiled rule from before an edit.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from hashlib import sha256
from inspect import CO_NESTED
from math import inf
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from warodds.engine.compiled.checked.bridge import checked
from warodds.engine.compiled.parts import KernelCompiler, PartCompiler, ignoring_literals
from warodds.engine.custom_dice import Die
from warodds.engine.dice import body_of
from warodds.engine.records import Record, fields_of, is_record, is_tuple, kinds_within, parts_of, tuple_of
from warodds.engine.references import (
    LIBRARIES,
    closed_over,
    copy_of,
    functions_named_by,
    is_designers_module,
    is_followed,
    is_namespace,
    members_of,
    used,
)
from warodds.engine.surroundings import in_peace

# Without numba's runtime a kernel cannot allocate, and passing an array costs no reference counting.
OPTIONS = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
# Bundled rules need checks only where a house rule may give them any number.
CHECKED, UNCHECKED = {"error_model": "python", "boundscheck": True}, {"error_model": "numpy"}
LARGEST_INLINED = 150_000
"""Past this size, inlining every call costs minutes of compiling."""

SMALL = 3000
"""A function of this size is inlined even so."""

Replacements = Mapping[Callable[..., Any], Callable[..., Any]]


def _body(function: Any, replacements: Replacements) -> Any:
    found = replacements.get(function)
    return found if isinstance(found, FunctionType) else body_of(function)


def is_checked(body: Any) -> bool:
    """Whether it is compiled by `checked/`, and not by numba."""
    return is_designers_module(body.__globals__.get("__name__")) or hasattr(body, "is_checked")


def fingerprint(function: Callable[..., Any], replacements: Replacements) -> str:
    """A hash of every instruction and constant that compiling `function` would read."""
    seen: dict[Any, int] = {}
    kept_alive: list[object] = []

    def is_new(*key: object) -> bool:
        kept_alive.append(key)
        return seen.setdefault(tuple(map(id, key)), count := len(seen)) == count

    def describe(value: Any, user: CodeType, *, in_depth: bool) -> object:
        """Checked code reads more than numba does: a class's methods, and a rule that stands behind a primitive."""
        inner = partial(describe, user=user, in_depth=in_depth)
        if is_followed(value):
            return describe_function(_body(value, replacements), in_depth)
        if is_namespace(value) and is_new(value, user):
            return {name: inner(member) for name, member in used(vars(value), user).items()}
        if members_of(value) and not in_depth:
            return _describe_constant(value), list(map(inner, members_of(value))) if is_new(value, user) else None
        if not in_depth:
            return _describe_constant(value)
        if isinstance(value, tuple | list | dict):
            members = [*value, *value.values()] if isinstance(value, dict) else value
            if value and not is_new(value, user):
                return seen[id(value), id(user)]
            return inner(type(value)), list(map(inner, members))
        if isinstance(value, set | frozenset):
            return inner(type(value)), sorted(repr(inner(member)) for member in value)
        if isinstance(value, type) and _may_be_read(value):
            return (describe_type(value), inner(_class_parts(value))) if is_new(value) else seen[id(value),]
        if isinstance(value, Enum):
            return inner(type(value)), value.name, inner(value.value)
        is_read = isinstance(value, int | float | str | range | Die) or hasattr(value, "__name__")
        return _describe_constant(value if is_read else type(value))

    def describe_function(body: Any, in_depth: bool) -> object:
        in_depth = in_depth or is_checked(body)
        if not is_new(body, in_depth):
            return seen[id(body), id(in_depth)]
        code, named = body.__code__, used(body.__globals__, body.__code__)
        values = [*named.values(), *closed_over(body), body.__defaults__, body.__kwdefaults__]
        if is_checked(body):
            values.append({name: hint for name, hint in body.__annotations__.items() if isinstance(hint, type)})
        return _describe_constant(code), list(named), [describe(value, code, in_depth=in_depth) for value in values]

    with in_peace:
        return sha256(repr(describe_function(function, False)).encode()).hexdigest()


def _may_be_read(kind: type) -> bool:
    """The class of a value in checked code, or a base of one. A `Unit` is held as a NamedTuple, and so is neither."""
    if issubclass(kind, tuple | Enum | Record):
        return kind.__module__.partition(".")[0] not in LIBRARIES
    return is_designers_module(kind.__module__) and not is_tuple(kind)


def _class_parts(kind: type) -> list[object]:
    """Its bases, methods and properties, and which type each field of a record has."""
    members = {name: each.fget if isinstance(each, property) else each for name, each in vars(kind).items()}
    fields = {name: parts_of(hint) for name, hint in fields_of(kind).items()} if is_record(kind) else {}
    methods = {
        name: (type(vars(kind)[name]).__name__, each if isinstance(each, FunctionType) else None)
        for name, each in sorted(members.items())
        if name not in fields and (isinstance(each, FunctionType) or not name.startswith("__"))
    }
    held = [
        tuple_of(inner)
        for each, _ in fields.values()
        if is_tuple(each)
        for inner in kinds_within(each)
        if is_tuple(inner)
    ]
    return [kind.__bases__, fields, held, methods if kind is not Record else None]


def _describe_constant(value: Any) -> object:
    if isinstance(value, CodeType):
        names = value.co_qualname, value.co_names, value.co_varnames, value.co_cellvars, value.co_freevars
        parameters = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount, value.co_flags & ~CO_NESTED
        return value.co_code, names, parameters, _describe_constant(value.co_consts)
    if isinstance(value, tuple | list):
        return describe_type(type(value)), [_describe_constant(member) for member in value]
    if isinstance(value, type):
        return describe_type(value)
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, sha256(value.tobytes()).hexdigest()
    if isinstance(value, Enum):
        return describe_type(type(value)), value.name
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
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


def _checked_callees(function: Callable[..., Any], replacements: Replacements) -> list[Any]:
    """Those that numba's code would call."""
    found: list[Any] = [function]
    for body in found:
        callees = () if is_checked(body) else (_body(each, replacements) for each in functions_named_by(body))
        found += (each for each in callees if each not in found)
    return list(filter(is_checked, found))


def link(function: Callable[..., Any], replacements: Replacements, tag: str) -> Any:
    """A numba dispatcher for a copy of `function`. `tag` keeps its symbols apart from every other kernel's."""
    linked: dict[Any, Any] = {}
    inline = inlined_size(function, replacements) <= LARGEST_INLINED
    has_house_rule = any("return" in each.__annotations__ for each in _checked_callees(function, replacements))
    checks = CHECKED if has_house_rule else UNCHECKED

    def translate(value: Any, user: CodeType) -> Any:
        if is_followed(value) and not isinstance(replacements.get(value, value), FunctionType):
            return replacements[value]  # an intrinsic
        if is_followed(value):
            body = _body(value, replacements)
            if is_checked(body):
                return linked.get(body) or linked.setdefault(body, checked(body, f"checked_{len(linked)}_{tag}"))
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
        linked[body] = numba.njit(**OPTIONS, **options, **checks)(copy)
        ignoring_literals(linked[body])
        namespace.update({name: translate(value, code) for name, value in used(body.__globals__, code).items()})
        for cell, value in zip(cells, closed_over(body), strict=True):
            cell.cell_contents = translate(value, code)
        return linked[body]

    return dispatcher(function, pipeline_class=KernelCompiler)


def _as_tuples(value: Any) -> Any:
    """Numba reads no list from outside a function."""
    return tuple(map(_as_tuples, value)) if type(value) is list else value
