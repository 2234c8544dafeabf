"""Copies of rules in which some of the functions that they call are swapped for others.

The originals stay as they were, and the copies are plain functions. So every way of answering plays the swaps without
knowing of them, and whatever is cached by function or by fingerprint keeps the two apart.
"""

import dis
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache, partial
from operator import is_
from types import CellType, CodeType, FunctionType
from typing import Any, TypeVar, cast

from warodds.engine.dice import as_rule, body_of, calling
from warodds.engine.faults import located
from warodds.engine.references import (
    Namespace,
    closed_over,
    copy_of,
    functions_within,
    is_designers,
    is_followed,
    is_namespace,
    members_of,
    names_in,
    used,
    values_named_by,
)
from warodds.errors import RuleError

Holder = TypeVar("Holder")
Rule = Callable[..., Any]
Builder = Callable[[Callable[[Rule], Rule]], Rule]

_alternatives: dict[Rule, tuple[Rule, Builder]] = {}


def in_place_of(shortcut: Rule, *, for_step: Rule) -> Callable[[Builder], Builder]:
    """`shortcut` relies on what a step does as printed. Where that step is swapped, what is built here is played.

    The builder is given the way to get any function as the swaps leave it.
    """

    def register(build: Builder) -> Builder:
        _alternatives[shortcut] = for_step, build
        return build

    return register


def as_printed() -> bool:
    """False in a copy. An outcome's bound asks, where a house rule could pass the one that the printed rules keep."""
    return True


def _house_ruled() -> bool:
    return False


def with_wider_bounds(outcome: Holder) -> Holder:
    return Swaps({as_printed: _house_ruled}).in_attributes(outcome)


def imports_in(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "IMPORT_NAME")
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from imports_in(inner)


class Swaps:
    """Within the function that stands in for another, that other is the original."""

    def __init__(self, stand_ins: Mapping[Rule, Rule]) -> None:
        self._stand_ins = stand_ins
        self._named = cache(self._functions_named_by)
        self._read: list[tuple[FunctionType, str, object]] = []
        self._checked: set[Rule] = set()
        self._copies: dict[Any, Any] = {}
        self._inner: dict[Rule, Swaps] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """What it has copied is held by those who asked for it."""
        return Swaps, (self._stand_ins,)

    @property
    def is_stale(self) -> bool:
        """Whether a global of a designer's has been given a value since it was read, as happens in a notebook."""
        changed = any(body.__globals__.get(name) is not value for body, name, value in self._read)
        return changed or any(each.is_stale for each in self._inner.values())

    def check_none_hidden_in(self, values: Iterable[object]) -> None:
        """A method, or a function behind a cache, cannot be copied: it would go on calling the original."""
        for function in (each for value in values for each in functions_within(value)):
            if function not in self._checked:
                self._checked.add(function)
                for step in self.reached_from(function)[:1]:
                    raise RuleError(
                        f"{located(function)} is reached through an object, a class or a wrapper, where a house rule "
                        f"for {step.__name__} cannot follow. Make it a plain function, and call it by its name."
                    )

    def reached_from(self, *functions: Rule) -> list[Rule]:
        """The originals that would be swapped."""
        met, reached = dict.fromkeys(functions), []
        waiting = list(met)
        for function in waiting:
            if function in self._stand_ins:
                reached += [function, *self._within(function).reached_from(self._stand_ins[function])]
            else:
                new = [each for each in dict.fromkeys(self._named(function)) if each not in met]
                met |= dict.fromkeys(new)
                waiting += new
        return reached

    def in_function(self, function: Rule) -> Any:
        if function in self._stand_ins:
            return self._within(function).in_function(self._stand_ins[function])
        if function not in self._copies and function in _alternatives:
            step, build = _alternatives[function]
            if step in self._stand_ins:
                self._copies[function] = calling(self._stand_ins[step], build(self.in_function))
        if function not in self._copies:
            reached = self.reached_from(function)
            self._copies[function] = self._copied(function, self._stand_ins[reached[0]]) if reached else function
        return self._copies[function]

    def in_attributes(self, holder: Holder) -> Holder:
        """A copy of an object that holds functions, itself or in dataclasses of its own."""
        copy = object.__new__(type(holder))
        vars(copy).update({name: self._in_attribute(each) for name, each in vars(holder).items()})
        return copy

    def _in_attribute(self, value: Any) -> Any:
        if is_dataclass(value) and not isinstance(value, type) and not is_designers(type(value)):
            copy = self.in_attributes(value)
            return value if all(map(is_, vars(copy).values(), vars(value).values())) else copy
        if type(value) is tuple and any(map(is_followed, value)):
            return tuple(map(self._in_attribute, value))
        return self.in_function(value) if is_followed(value) else value

    def _within(self, swapped: Rule) -> "Swaps":
        if swapped not in self._inner:
            self._inner[swapped] = Swaps({old: new for old, new in self._stand_ins.items() if old is not swapped})
        return self._inner[swapped]

    def _functions_named_by(self, function: Rule) -> list[Rule]:
        body = body_of(function)
        values = values_named_by(body)
        if is_designers(body):
            self._read += ((body, name, body.__globals__.get(name)) for name in names_in(body.__code__))
            self.check_none_hidden_in(values)
            self._check_none_imported_by(body)
        return list(filter(is_followed, values))

    def _check_none_imported_by(self, body: FunctionType) -> None:
        """What a function imports as it runs is the original."""
        modules = (sys.modules.get(name) for name in imports_in(body.__code__))
        members = (
            each for module in filter(is_namespace, modules) for each in used(vars(module), body.__code__).values()
        )
        for function in (each for each in members if is_followed(each) and each not in self._checked):
            self._checked.add(function)
            for step in self.reached_from(function)[:1]:
                raise RuleError(
                    f"{located(body)} imports {function.__name__} as it runs, where a house rule for {step.__name__} "
                    "cannot follow. Import it at the top of the file."
                )

    def _copied(self, function: Rule, stand_in: Rule) -> Rule:
        body = body_of(function)
        code, cells = body.__code__, tuple(CellType() for _ in body.__closure__ or ())
        copy = copy_of(body, dict(body.__globals__), cells)
        self._copies[function] = calling(stand_in, copy if body is function else as_rule(copy))  # it may call itself
        copy.__globals__.update(
            {name: self._in_value(each, code) for name, each in used(body.__globals__, code).items()}
        )
        copy.__defaults__, copy.__kwdefaults__ = (
            self._in_value(each, code) for each in (body.__defaults__, body.__kwdefaults__)
        )
        for cell, value in zip(cells, closed_over(body), strict=True):
            cell.cell_contents = self._in_value(value, code)
        return cast(Rule, self._copies[function])

    def _in_value(self, value: Any, user: CodeType, outer: tuple[int, ...] = ()) -> Any:
        if is_followed(value):
            return self.in_function(value)
        if id(value) in outer:
            return value
        inner = partial(self._in_value, user=user, outer=(*outer, id(value)))
        if is_namespace(value):
            namespace = Namespace()
            vars(namespace).update({name: inner(each) for name, each in used(vars(value), user).items()})
            return namespace
        members = list(map(inner, members_of(value)))
        if all(map(is_, members, members_of(value))):
            return value
        return dict(zip(value, members, strict=True)) if isinstance(value, dict) else type(value)(members)
