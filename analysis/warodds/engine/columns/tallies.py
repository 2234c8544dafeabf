"""What the kernel counts. Outcomes often follow from a few rolls, and are then worked out once for each count."""

from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from math import prod
from typing import Any

from warodds.engine.columns.plans import Plan
from warodds.engine.tracing.operations import GIVEN, Operation
from warodds.engine.tracing.program import Node, Operand, UntraceableError
from warodds.engine.tracing.wholes import WORD

MULTIPLY_ADD = Operation("multiply and add", lambda a, b, c: a * b + c, GIVEN.bounds)
WIDTHS = (8, 16, 32, 64)
COST_OF_WIDTH = {8: (1.5, 0), 16: (3, 10), 32: (6, 1000), 64: (12, 1000), None: (0, 10**9)}
"""In operations: for each number that goes into the code, and for the tally itself."""
MOST_UNDONE = 400


class Tally:
    """`code` packs the values of `digits` into one number, which wraps round at `width` bits."""

    def __init__(self, plan: Plan) -> None:
        self._outputs = plan.outputs
        free = plan.program.needed_for([plan.ended, plan.left, *(each.then for each in plan.carried)])
        self.digits, self._afterwards = _cheapest_cut(plan.outputs.nodes, set(free))
        width = _width(self.digits)
        if width is None:
            raise UntraceableError("has too many combinations of outcomes to count")
        self.width, self._offset = width, 0
        self.code: Operand = 0
        for place, digit in enumerate(self.digits):
            wrapping = (-(1 << width - 1), (1 << width - 1) - 1)
            self.code = plan.program.node(MULTIPLY_ADD, (self.code, _size(digit), digit), wrapping) if place else digit
            self._offset = self._offset * _size(digit) + digit.span[0]

    def results(self, codes: Sequence[int]) -> list[Any]:
        rest, columns = [(code - self._offset) % (1 << self.width) for code in codes], dict[Operand, Iterable[int]]()
        for digit in reversed(self.digits):
            columns[digit] = [code % _size(digit) + digit.span[0] for code in rest]
            rest = [code // _size(digit) for code in rest]
        for node in self._afterwards:
            columns[node] = list(
                map(node.apply, *(repeat(each) if isinstance(each, int) else columns[each] for each in node.operands))
            )
        rows = zip(*(columns[node] for node in self._outputs.nodes), strict=True)
        return list(map(self._outputs.value_from, rows if self._outputs.nodes else [()] * len(codes)))


def _size(node: Node) -> int:
    return node.span[1] - node.span[0] + 1


def _width(digits: Collection[Node]) -> int | None:
    size = prod(map(_size, digits))
    return next((width for width in WIDTHS if size <= min(1 << width, WORD[1])), None)


def _cheapest_cut(outputs: Sequence[Node], free: Collection[object]) -> tuple[list[Node], list[Node]]:
    """Undo the last operations one by one, and keep the point at which the kernel has least to do."""
    cut, undone = dict.fromkeys(outputs), list[Node]()
    best = (float("inf"), list(cut), 0)
    while True:
        for_each, for_all = COST_OF_WIDTH[_width(cut)]
        cost = for_each * len(cut) + for_all - len(undone)
        best = (cost, list(cut), len(undone)) if cost < best[0] else best
        candidates = [node for node in cut if node.operation is not GIVEN and node not in free]
        if not candidates or len(undone) == MOST_UNDONE:
            return best[1], undone[: best[2]][::-1]
        undone.append(last := max(candidates, key=lambda node: node.number))
        del cut[last]
        cut |= dict.fromkeys(each for each in last.operands if isinstance(each, Node))
