"""The operations of a program: what each gives, and the range that it keeps within."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

Span = tuple[int, int]
"""The lowest and highest that a number can be."""

YES_OR_NO = (0, 1)


@dataclass(frozen=True, eq=False)
class Operation:
    """Every branch is worked out in every trial, so `apply` gives some number for any operands, and never fails."""

    name: str
    apply: Callable[..., int]
    bounds: Callable[..., Span]
    commutes: bool = False


def _product(a: Span, b: Span) -> Span:
    corners = [x * y for x in a for y in b]
    return min(corners), max(corners)


def _quotient(a: Span, b: Span) -> Span:
    corners = [x // (y or 1) for x in a for y in (*b, -1, 1) if b[0] <= y <= b[1]]
    return min(corners), max(corners)


def _remainder(a: Span, b: Span) -> Span:
    if a[0] >= 0 and b[0] >= 0:
        return 0, min(a[1], max(b[1] - 1, 0))
    return min(b[0] + 1, 0), max(b[1] - 1, 0)


def _bits(a: Span, b: Span) -> Span:
    top = 1 << max(abs(end) for end in (*a, *b)).bit_length()
    return (0 if min(a[0], b[0]) >= 0 else -top), top - 1


def _both(a: Span, b: Span) -> Span:
    highest = [span[1] for span in (a, b) if span[0] >= 0]
    return (0, min(highest)) if highest else _bits(a, b)


def _equal(a: Span, b: Span) -> Span:
    return int(a[0] == a[1] == b[0] == b[1]), int(a[0] <= b[1] and b[0] <= a[1])


def _unequal(a: Span, b: Span) -> Span:
    surely, perhaps = _equal(a, b)
    return 1 - perhaps, 1 - surely


def hull(a: Span, b: Span) -> Span:
    return min(a[0], b[0]), max(a[1], b[1])


def _stated(*spans: Span) -> Span:
    raise NotImplementedError("the range comes with the node")


ADD = Operation("add", operator.add, lambda a, b: (a[0] + b[0], a[1] + b[1]), commutes=True)
SUBTRACT = Operation("subtract", operator.sub, lambda a, b: (a[0] - b[1], a[1] - b[0]))
MULTIPLY = Operation("multiply", operator.mul, _product, commutes=True)
DIVIDE = Operation("divide", lambda a, b: a // (b or 1), _quotient)
REMAINDER = Operation("remainder", lambda a, b: a % (b or 1), _remainder)
SMALLER = Operation("smaller", lambda a, b: a if a < b else b, lambda a, b: (min(a[0], b[0]), min(a[1], b[1])), True)
LARGER = Operation("larger", lambda a, b: a if a > b else b, lambda a, b: (max(a[0], b[0]), max(a[1], b[1])), True)
LESS = Operation("less", operator.lt, lambda a, b: (int(a[1] < b[0]), int(a[0] < b[1])))
AT_MOST = Operation("at most", operator.le, lambda a, b: (int(a[1] <= b[0]), int(a[0] <= b[1])))
EQUAL = Operation("equal", operator.eq, _equal, commutes=True)
UNEQUAL = Operation("unequal", operator.ne, _unequal, commutes=True)
AND = Operation("and", operator.and_, _both, commutes=True)
OR = Operation("or", operator.or_, _bits, commutes=True)
XOR = Operation("xor", operator.xor, _bits, commutes=True)
SELECT = Operation("select", lambda test, a, b: a if test else b, lambda test, a, b: hull(a, b))

SAME = Operation("same", lambda a: a, _stated)
"""Its operand, known to lie in a narrower range."""
LOOK_UP = Operation("look up", lambda index, table: table[index if 0 <= index < len(table) else -1], _stated)
GIVEN = Operation("given", int, _stated)
"""An input, a die or the result of a roll: its value comes from outside."""
