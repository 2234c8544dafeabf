"""From a plan to the operations that the kernel has: each roll becomes its dice and the arithmetic that reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from warodds.engine.columns.generator import VALUES, faces_a_draw
from warodds.engine.columns.plans import Plan
from warodds.engine.tracing.operations import AND, DIVIDE, LOOK_UP, MULTIPLY, REMAINDER, Operation
from warodds.engine.tracing.program import Node, Operand, Throw, UntraceableError, span_of
from warodds.engine.tracing.wholes import WORD, Number, operand, where, whole

SHIFT = Operation("shift", lambda a, b: a >> b, lambda a, b: (a[0] >> b[0], a[1] >> b[0]))
MOST_STEPS_IN_A_TABLE = 6
LARGEST_DIVIDEND = 4096


@dataclass(eq=False)
class Draw:
    """Sixteen bits a lane, which give these faces. A lane whose last remainder is below `floor` draws again."""

    number: int
    sides: Operand
    faces: list[Node] = field(default_factory=list)

    @cached_property
    def floor(self) -> Operand:
        if isinstance(self.sides, int):
            return int(VALUES % self.sides ** len(self.faces))
        floors = tuple(VALUES % max(sides, 1) for sides in range(self.sides.span[1] + 1))
        return self.sides.program.node(LOOK_UP, (self.sides,), (0, max(floors)), floors)


class Lowering:
    """Only dice that bear on the result are rolled."""

    def __init__(self, plan: Plan) -> None:
        self._program, self.steps = plan.program, list(plan.program.steps)
        roots = [*plan.outputs.nodes, plan.ended, plan.left, *(each.then for each in plan.carried)]
        needed = plan.program.needed_for(roots)
        _refuse_wide_numbers(plan, needed)
        self.draws: list[Draw] = []
        self.draw_of: dict[Node, Draw] = {}
        self._open: dict[int, Draw] = {}
        throws = [step for step in needed if isinstance(step, Throw)]
        self.dice = {throw: [self._pool(*pool) for pool in throw.pools] for throw in throws}
        self._same_as: dict[Node, Operand | None] = {}
        for throw in throws:
            self._read(throw)

    def _pool(self, count: Operand, sides: Operand) -> list[Operand]:
        return [1 if sides == 1 else self._die(sides) for _ in range(span_of(count)[1])]

    def _die(self, sides: Operand) -> Node:
        draw = self._open.pop(sides, None) if isinstance(sides, int) else None
        if draw is None:
            self.draws.append(draw := Draw(len(self.draws), sides))
        draw.faces.append(face := self._program.given((1, span_of(sides)[1])))
        if isinstance(sides, int) and len(draw.faces) < faces_a_draw(sides):
            self._open[sides] = draw
        self.draw_of[face] = draw
        return face

    def same_as(self, node: Node) -> Operand | None:
        """What the kernel works out in its place, if anything."""
        if node not in self._same_as:
            self._same_as[node] = _without_scalar_work(node)
        return self._same_as[node]

    def _read(self, throw: Throw) -> None:
        faces = [
            [where(place < _number(count), _number(face), 0) for place, face in enumerate(dice)]
            for (count, _), dice in zip(throw.pools, self.dice[throw], strict=True)
        ]
        results = throw.reading.parts(throw.reading.read(faces, *map(_number, throw.arguments)))
        pairs = zip(throw.results, results, strict=True)
        self._same_as |= {node: operand(result) for node, result in pairs if isinstance(node, Node)}


def _number(value: Operand) -> Number:
    return whole(value, span_of(value), int)


def _refuse_wide_numbers(plan: Plan, needed: Sequence[object]) -> None:
    for node in (step for step in needed if isinstance(step, Node)):
        fixed = [each for each in (*node.operands, *node.table) if isinstance(each, int)]
        if node in plan.program.too_wide or any(not WORD[0] <= each <= WORD[1] for each in fixed):
            error = UntraceableError("has numbers that may pass 64 bits")
            error.place = plan.program.too_wide.get(node, "")
            raise error


def _without_scalar_work(node: Node) -> Operand | None:
    """Vectors can neither divide nor look up."""
    if node.operation is LOOK_UP:
        return _as_steps(_number(node.operands[0]), node.table)
    if node.operation in (DIVIDE, REMAINDER):
        dividend, divisor = node.operands
        if isinstance(dividend, Node) and isinstance(divisor, int) and divisor > 0:
            return _by_shifting(dividend, divisor, remainder=node.operation is REMAINDER)
    return None


def _as_steps(index: Number, table: Sequence[int]) -> Operand | None:
    steps = [place for place in range(1, len(table)) if table[place] != table[place - 1]]
    if len(steps) > MOST_STEPS_IN_A_TABLE:
        return None
    result = table[0]
    for place in steps:
        result = where(index >= place, table[place], result)
    return operand(result)


def _by_shifting(dividend: Node, divisor: int, *, remainder: bool) -> Operand | None:
    program, (low, high) = dividend.program, dividend.span
    if divisor & (divisor - 1) == 0:
        operands = (dividend, divisor - 1 if remainder else min(divisor.bit_length() - 1, max(-low, high).bit_length()))
        return program.node(AND if remainder else SHIFT, operands)
    if low < 0 or high > LARGEST_DIVIDEND:
        return None
    factor, shift = next(_reciprocals(divisor, high))
    quotient = program.node(SHIFT, (program.node(MULTIPLY, (dividend, factor)), shift))
    return operand(_number(dividend) - _number(quotient) * divisor) if remainder else quotient


def _reciprocals(divisor: int, highest: int) -> Iterator[tuple[int, int]]:
    """`x * factor >> shift` is `x // divisor` up to `highest`, since the factor's excess never adds up to a unit."""
    for shift in range(64):
        factor = -(-(1 << shift) // divisor)
        if (factor * divisor - (1 << shift)) * highest < 1 << shift:
            yield factor, shift
