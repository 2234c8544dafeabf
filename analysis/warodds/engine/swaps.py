"""Copies of rules in which some of the functions that they call are swapped for others.

The originals stay as they were, and the copies are plain functions. So every way of answering plays the swaps without
knowing of them, and whatever is cached by function or by fingerprint keeps the two apart.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from operator import is_
from types import CellType, CodeType
from typing import Any, TypeVar, cast

from warodds.engine.dice import as_rule, body_of, calling
from warodds.engine.references import (
    Namespace,
    closed_over,
    copy_of,
    functions_named_by,
    is_followed,
    is_namespace,
    members_of,
    used,
)

Holder = TypeVar("Holder")
Rule = Callable[..., Any]


def as_printed() -> bool:
    """False in a copy. An outcome's bound asks, where a house rule could pass the one that the printed rules keep."""
    return True


def _house_ruled() -> bool:
    return False


def with_wider_bounds(outcome: Holder) -> Holder:
    return Swaps({as_printed: _house_ruled}).in_attributes(outcome)


class Swaps:
    """Within the function that stands in for another, that other is the original."""

    def __init__(self, stand_ins: Mapping[Rule, Rule]) -> None:
        self._stand_ins = stand_ins
        self._named = cache(lambda function: functions_named_by(body_of(function)))
        self._within = cache(lambda swapped: Swaps({old: new for old, new in stand_ins.items() if old is not swapped}))
        self._copies: dict[Any, Any] = {}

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
        if function not in self._copies:
            reached = self.reached_from(function)
            self._copies[function] = self._copied(function, self._stand_ins[reached[0]]) if reached else function
        return self._copies[function]

    def in_attributes(self, holder: Holder) -> Holder:
        """A copy of an object that holds functions."""
        copy = object.__new__(type(holder))
        vars(copy).update(
            {name: self.in_function(each) if is_followed(each) else each for name, each in vars(holder).items()}
        )
        return copy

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
