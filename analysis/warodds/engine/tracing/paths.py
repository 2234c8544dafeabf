"""Which trials take a branch, and what is known about their numbers there."""

from collections.abc import Collection, Mapping
from typing import Any

from warodds.engine.tracing.operations import AND, AT_MOST, EQUAL, LESS, OR, UNEQUAL, Span
from warodds.engine.tracing.program import Node
from warodds.engine.tracing.values import OneOf, rebuilt
from warodds.engine.tracing.wholes import NOT, Number, Whole, negated, span, whole


class Path:
    """The trials of `parent` in which `condition` holds. A path that joins several others lists them as `parts`."""

    def __init__(self, parent: "Path | None" = None, condition: Number = True, parts: Collection["Path"] = ()) -> None:
        self.parent, self.condition, self.parts = parent, condition, parts
        self.depth: int = parent.depth + 1 if parent else 0
        self.sibling: Path | None = None
        self.facts: Mapping[Node, Span] = parent.facts if parent else {}
        self._conditions: dict[Path, Number] = {self: True}
        self.root: Path = parent.root if parent else self

    def split(self, test: Whole) -> tuple["Path", "Path"]:
        yes, no = Path(self, test), Path(self, negated(test))
        yes.sibling, no.sibling = no, yes
        for path in (yes, no):
            path.facts = facts = dict(self.facts)
            _learn(facts, path.condition, True)
        return yes, no

    def within(self, ancestor: "Path") -> Number:
        """The condition for a trial of `ancestor` to be on this path."""
        below, path = [], self
        while ancestor not in path._conditions and path.parent:
            below.append(path)
            path = path.parent
        condition = path._conditions[ancestor]
        for path in reversed(below):
            condition = path._conditions[ancestor] = condition & path.condition
        return condition

    @property
    def taken(self) -> Number:
        return self.within(self.root)

    def meeting(self, other: "Path") -> "Path":
        """The last path that both are part of."""
        a, b = self, other
        while a is not b:
            a, b = (a.parent or a, b) if a.depth >= b.depth else (a, b.parent or b)
        return a

    def narrowed(self, value: Any, *, deep: bool = False) -> Any:
        """With what this path's conditions have shown."""
        if isinstance(value, Whole):
            fact = self.facts.get(value.node)
            if fact and (fact[0] > value.span[0] or fact[1] < value.span[1]):
                return whole(value.node, _overlap(fact, value.span), value.kind, value.origin)
        elif isinstance(value, OneOf):
            index = self.narrowed(value.index)
            if index is not value.index:
                return OneOf(index, value.values) if isinstance(index, Whole) else value.values[index]
        elif deep and isinstance(value, tuple) and self.facts:
            members = [self.narrowed(member, deep=True) for member in value]
            if any(new is not old for new, old in zip(members, value, strict=True)):
                return rebuilt(value, members)
        return value


class Junction:
    """Paths that have come to the same place. Two halves of a split make their whole again."""

    def __init__(self, first: Path) -> None:
        self.base = first
        self._paths: dict[Path, None] = {}
        self._undone: list[Path] = []
        self._add(first)

    def join(self, path: Path) -> Number:
        """Gives a condition that holds on `path`, and on none that came before."""
        only = next(iter(self._paths)) if len(self._paths) == 1 else None
        self.base = self.base.meeting(path)
        self._add(path)
        if only and (path.parts or only.depth < path.depth):
            return negated(only.within(self.base))
        return path.within(self.base)

    @property
    def is_everywhere(self) -> bool:
        return self.base is self.base.root and self.base in self._paths

    def whole(self) -> Path:
        if len(self._paths) == 1:
            return next(iter(self._paths))
        for earlier in self._undone:
            if self._paths.keys() == set(earlier.parts):
                return earlier
        condition = False
        for path in self._paths:
            condition = condition | path.within(self.base)
        return Path(self.base, condition, list(self._paths))

    def _add(self, path: Path) -> None:
        waiting = [path]
        while waiting:
            path = waiting.pop()
            if path.parts:
                waiting += path.parts
                self._undone.append(path)
            elif path.parent and path.sibling and path.sibling in self._paths:
                del self._paths[path.sibling]
                waiting.append(path.parent)
            else:
                self._paths[path] = None
                self.base = self.base.meeting(path)


def _overlap(a: Span, b: Span) -> Span:
    return max(a[0], b[0]), min(a[1], b[1])


def _learn(facts: dict[Node, Span], test: Number, holds: bool) -> None:
    if not isinstance(test, Whole):
        return
    facts[test.node] = (int(holds), int(holds))
    operation, *operands = test.origin or (None,)
    if operation is NOT or operation is (AND if holds else OR):
        for each in operands:
            _learn(facts, each, holds != (operation is NOT))
    elif operation in (LESS, AT_MOST):
        low, high = operands if holds else operands[::-1]
        gap = (operation is LESS) == holds
        _restrict(facts, low, (span(low)[0], span(high)[1] - gap))
        _restrict(facts, high, (span(low)[0] + gap, span(high)[1]))
    elif operation in (EQUAL, UNEQUAL):
        for one, other in (operands, operands[::-1]):
            _restrict(facts, one, span(other) if (operation is EQUAL) == holds else _without(span(one), span(other)))


def _without(within: Span, other: Span) -> Span:
    return (
        within if other[0] != other[1] else (within[0] + (within[0] == other[0]), within[1] - (within[1] == other[0]))
    )


def _restrict(facts: dict[Node, Span], value: Number, within: Span) -> None:
    if isinstance(value, Whole):
        facts[value.node] = _overlap(_overlap(within, value.span), facts.get(value.node, within))
