"""Whole numbers that are not known yet. Arithmetic on them adds to a program. The functions take plain ones too."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, Flag
from operator import and_, or_, xor
from typing import Any, NoReturn

from warodds.engine.references import is_designers, is_ordinary
from warodds.engine.tracing.operations import (
    ADD,
    AND,
    AT_MOST,
    DIVIDE,
    EQUAL,
    LARGER,
    LESS,
    LOOK_UP,
    MULTIPLY,
    OR,
    REMAINDER,
    SAME,
    SELECT,
    SMALLER,
    SUBTRACT,
    UNEQUAL,
    XOR,
    YES_OR_NO,
    Operation,
    Span,
    hull,
)
from warodds.engine.tracing.program import Node, Operand, UntraceableError, span_of

Number = Any
"""A `Whole`, or a plain whole number. The checker cannot follow operators on either."""

WORD = (-(2**63), 2**63 - 1)
OPPOSITES = {LESS: AT_MOST, AT_MOST: LESS, EQUAL: UNEQUAL, UNEQUAL: EQUAL}
NOT = Operation("not", lambda a: not a, lambda a: YES_OR_NO)
"""Only ever a condition's `origin`."""


def _operator(operation: Operation, *, swapped: bool = False) -> Callable[["Whole", Any], Any]:
    def method(self: "Whole", other: Any) -> Any:
        if not is_whole(other):
            raise UntraceableError(f"mixes a roll with a {type(other).__name__}")
        return calculated(operation, other, self) if swapped else calculated(operation, self, other)

    return method


class Whole:
    """`span` holds on the branch that is being traced, so it may be narrower than the node's.

    `kind` is the type that Python would give it. A condition's `origin` is its operation and operands.
    """

    __slots__ = ("kind", "node", "origin", "span")

    def __init__(self, node: Node, span: Span, kind: type, origin: tuple[Any, ...] = ()) -> None:
        self.node, self.span, self.kind, self.origin = node, span, kind, origin

    __add__ = __radd__ = _operator(ADD)
    __mul__ = __rmul__ = _operator(MULTIPLY)
    __and__ = __rand__ = _operator(AND)
    __or__ = __ror__ = _operator(OR)
    __xor__ = __rxor__ = _operator(XOR)
    __sub__, __rsub__ = _operator(SUBTRACT), _operator(SUBTRACT, swapped=True)
    __floordiv__, __rfloordiv__ = _operator(DIVIDE), _operator(DIVIDE, swapped=True)
    __mod__, __rmod__ = _operator(REMAINDER), _operator(REMAINDER, swapped=True)
    __lt__, __gt__ = _operator(LESS), _operator(LESS, swapped=True)
    __le__, __ge__ = _operator(AT_MOST), _operator(AT_MOST, swapped=True)
    __eq__, __ne__ = _operator(EQUAL), _operator(UNEQUAL)

    def __neg__(self) -> Number:
        return 0 - self

    def _refuse(self, *_: object) -> NoReturn:
        raise UntraceableError("uses a roll where Python needs its value at once")

    __bool__ = __index__ = __hash__ = __iter__ = __str__ = __repr__ = __format__ = _refuse


class IntOrBool(int):
    """The kind of a number that is a bool on one branch and an int on another. Only its text would tell them apart."""

    def _text(self, *style: str) -> str:
        if self in (0, 1):
            raise UntraceableError("makes text of a number that may be True or False")
        return format(int(self), *style)

    __str__ = __repr__ = __format__ = _text

    def _logic(operation: Any) -> Any:  # noqa: N805
        return lambda self, other: IntOrBool(operation(int(self), int(other))) if is_whole(other) else NotImplemented

    __and__ = __rand__ = _logic(and_)
    __or__ = __ror__ = _logic(or_)
    __xor__ = __rxor__ = _logic(xor)


def is_whole(value: object) -> bool:
    """Flags, NumPy's numbers and a designer's own classes may have operators of their own."""
    return type(value) in (Whole, int, bool) or (
        isinstance(value, int) and not isinstance(value, Flag) and _is_like_int(type(value))
    )


def _is_like_int(kind: type) -> bool:
    return is_ordinary(kind) if issubclass(kind, Enum) else not is_designers(kind)


def kind_of(value: Number) -> type:
    if isinstance(value, Whole):
        return value.kind
    return type(value) if isinstance(value, bool | Enum | IntOrBool) else int


def common_kind(kinds: Iterable[type]) -> type | None:
    """There is none for a member of an enumeration and anything else."""
    distinct = set(kinds)
    return distinct.pop() if len(distinct) == 1 else IntOrBool if distinct <= {int, bool, IntOrBool} else None


def span(value: Number) -> Span:
    return value.span if isinstance(value, Whole) else (int(value), int(value))


def operand(value: Number) -> Operand:
    return value.node if isinstance(value, Whole) else int(value)


def whole(node: Operand, within: Span, kind: type, origin: tuple[Any, ...] = ()) -> Number:
    """A plain number, if there is only one that it can be."""
    if not isinstance(node, Node):
        return kind(node)
    low, high = max(within[0], node.span[0]), min(within[1], node.span[1])
    if low >= high:  # with none at all, no trial comes this way, and any value will do
        return low if issubclass(kind, Enum) and low not in [each.value for each in kind] else kind(low)
    if low < WORD[0] or high > WORD[1]:
        node.program.too_wide.setdefault(node, node.program.place())
    return Whole(node, (low, high), kind, origin)


def as_kind(value: Number, kind: type) -> Number:
    return whole(operand(value), span(value), kind, getattr(value, "origin", ()))


def calculated(operation: Operation, a: Number, b: Number) -> Number:
    """At least one operand is a `Whole`."""
    if operation.commutes and (not isinstance(a, Whole) or (isinstance(b, Whole) and b.node.number < a.node.number)):
        a, b = b, a
    kinds = {kind_of(a), kind_of(b)}
    keeps_kind = operation in (SMALLER, LARGER) or (operation in (AND, OR, XOR) and kinds <= {bool, IntOrBool})
    shared = common_kind(kinds) if keeps_kind and kinds <= {int, bool, IntOrBool} else None
    kind = bool if operation in OPPOSITES else shared or int
    within = operation.bounds(span(a), span(b))
    simpler = within[0] if within[0] == within[1] else _simplified(operation, a, b)
    if simpler is not None:
        return as_kind(simpler, kind)
    program = (a if isinstance(a, Whole) else b).node.program
    node = program.node(*_cheapest(operation, operand(a), operand(b)))
    return whole(node, within, kind, (operation, a, b) if kind is bool and operation not in (SMALLER, LARGER) else ())


def _simplified(operation: Operation, a: Number, b: Number) -> Number | None:
    (a_low, a_high), (b_low, b_high) = span(a), span(b)
    if operand(a) is operand(b):
        return {SUBTRACT: 0, XOR: 0, LESS: 0, UNEQUAL: 0, AT_MOST: 1, EQUAL: 1, AND: a, OR: a}.get(operation)
    if operation in (SMALLER, LARGER) and (a_high <= b_low or b_high <= a_low):
        return a if (a_high <= b_low) == (operation is SMALLER) else b
    if operation is REMAINDER and a_low >= 0 and a_high < b_low:
        return a
    if isinstance(b, Whole):
        return None
    if b_low == {ADD: 0, SUBTRACT: 0, OR: 0, XOR: 0, MULTIPLY: 1, DIVIDE: 1}.get(operation):
        return a
    if a.node.span == YES_OR_NO and b_low in (0, 1):
        if (operation, b_low) in ((AND, 1), (EQUAL, 1), (UNEQUAL, 0)):
            return a
        if (operation, b_low) in ((XOR, 1), (EQUAL, 0), (UNEQUAL, 1)):
            return negated(a)
        return 1 if operation is OR else None
    return None


def _cheapest(operation: Operation, a: Operand, b: Operand) -> tuple[Operation, tuple[Operand, ...]]:
    """`x and not y` is `y < x`, and `x or not y` is `y <= x`."""
    if operation in (AND, OR) and span_of(a) == span_of(b) == YES_OR_NO:
        for x, other in ((a, b), (b, a)):
            if isinstance(other, Node) and other.operation is XOR and other.operands[1] == 1:
                return LESS if operation is AND else AT_MOST, (other.operands[0], x)
    return operation, (a, b)


def truth(value: Number) -> Number:
    """As a condition, which is 0 or 1 in every trial."""
    if not isinstance(value, Whole):
        return bool(value)
    return as_kind(value, bool) if value.node.span == YES_OR_NO else value != 0


def negated(value: Number) -> Number:
    test = truth(value)
    if not isinstance(test, Whole):
        return not test
    if test.origin and test.origin[0] is NOT:
        return test.origin[1]
    node = test.node
    if node.operation in OPPOSITES:
        order = -1 if node.operation in (LESS, AT_MOST) else 1
        opposite = node.program.node(OPPOSITES[node.operation], node.operands[::order], YES_OR_NO)
    else:
        opposite = node.program.node(XOR, (node, 1))
    return Whole(opposite, YES_OR_NO, bool, (NOT, test))


def where(test: Number, a: Number, b: Number, *, everywhere: bool = False) -> Number:
    """`a if test else b`. With `everywhere`, the spans of `a` and `b` between them hold in every trial."""
    if not isinstance(test, Whole):
        return a if test else b
    if test.origin and test.origin[0] is NOT:
        return where(test.origin[1], b, a, everywhere=everywhere)
    kind, within = common_kind(map(kind_of, (a, b))) or int, hull(span(a), span(b))
    x, y = operand(a), operand(b)
    if x == y:
        return whole(x, within, kind)
    if hull(span_of(x), span_of(y)) == YES_OR_NO and not (isinstance(x, Node) and isinstance(y, Node)):
        return as_kind(_as_logic(truth(test), truth(a), truth(b)), kind)
    return whole(test.node.program.node(SELECT, (test.node, x, y), within if everywhere else None), within, kind)


def _as_logic(test: Number, a: Number, b: Number) -> Number:
    if isinstance(a, Whole):
        return negated(test) | a if b else test & a
    return test | b if a else negated(test) & b


def smaller(a: Number, b: Number) -> Number:
    return calculated(SMALLER, a, b) if isinstance(a, Whole) or isinstance(b, Whole) else a if a < b else b


def larger(a: Number, b: Number) -> Number:
    return calculated(LARGER, a, b) if isinstance(a, Whole) or isinstance(b, Whole) else a if a > b else b


def looked_up(index: Number, table: Sequence[int], kind: type = int) -> Number:
    """`table[index]`, for an index that is known to be in it."""
    if not isinstance(index, Whole):
        return kind(table[index])
    table, low = tuple(map(int, table)), max(index.span[0], 0)
    reached = table[low : index.span[1] + 1]
    if len({value - place for place, value in enumerate(reached)}) == 1:
        return as_kind(index + (reached[0] - low), kind)
    if len(steps := [place for place in range(1, len(reached)) if reached[place] != reached[place - 1]]) <= 1:
        return as_kind(where(index >= low + steps[0], reached[-1], reached[0]) if steps else reached[0], kind)
    node = index.node.program.node(LOOK_UP, (index.node,), (min(table), max(table)), table)
    return whole(node, (min(reached), max(reached)), kind)


def held_to_its_span(value: Number) -> Operand:
    """For a roll, which needs sensible operands even in the trials that do not make it."""
    if not isinstance(value, Whole):
        return int(value)
    node, (low, high) = value.node, value.span
    node = node.program.node(LARGER, (node, low)) if node.span[0] < low else node
    return node.program.node(SMALLER, (node, high)) if node.span[1] > high else node


def with_its_span(value: Number) -> Operand:
    """For a result, which is read only in trials where its span holds."""
    if isinstance(value, Whole) and value.span != value.node.span:
        return value.node.program.node(SAME, (value.node,), value.span)
    return operand(value)


def ranked(values: Sequence[Number], keep: int) -> list[Number]:
    """The highest `keep`, from the highest down."""
    if not any(isinstance(value, Whole) for value in values):
        return sorted(values, reverse=True)[:keep]
    best: list[Number] = []
    for value in values:
        for place, held in enumerate(best):
            best[place], value = larger(held, value), smaller(held, value)
        best += [value] if len(best) < keep else []
    return best
