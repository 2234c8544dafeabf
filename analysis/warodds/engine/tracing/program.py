"""A traced rule: operations, rolls and guards, in the order in which Python would meet them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from warodds.engine.tracing.operations import GIVEN, LOOK_UP, Operation, Span
from warodds.errors import WaroddsError

if TYPE_CHECKING:
    from warodds.engine.readings import Reading

MOST_NODES = 200_000
MOST_BITS = 512


class UntraceableError(Exception):
    """The rule does something that a program cannot. It is then run as plain Python. Never leaves the engine."""

    def __init__(self, reason: str) -> None:
        self.reason, self.place = reason, ""


class Node:
    """A number in each trial. It keeps within `span` even in trials that never take the branch which needs it."""

    __slots__ = ("number", "operands", "operation", "program", "span", "table")

    def __init__(
        self,
        program: "Program",
        operation: Operation,
        operands: tuple["Operand", ...],
        span: Span,
        table: Sequence[int],
    ) -> None:
        self.program, self.operation, self.operands, self.span, self.table = program, operation, operands, span, table
        self.number = len(program.steps)

    @property
    def apply(self) -> Callable[..., int]:
        if self.operation is LOOK_UP:
            return lambda index: LOOK_UP.apply(index, self.table)
        return self.operation.apply


Operand = Node | int


@dataclass(eq=False)
class Throw:
    """A roll. `pools` has a count and the sides for each. It is always rolled, and counts where it is `made`."""

    reading: "Reading"
    pools: tuple[tuple[Operand, Operand], ...]
    arguments: tuple[Operand, ...]
    made: Operand
    results: tuple[Operand, ...] = ()

    @property
    def operands(self) -> tuple[Operand, ...]:
        return *(each for pool in self.pools for each in pool), *self.arguments


@dataclass(eq=False)
class Guard:
    """A trial in which this holds leaves the program: with `error`, or as the trace `is_cut` before a loop's end."""

    condition: Operand
    error: WaroddsError | None
    is_cut: bool

    @property
    def operands(self) -> tuple[Operand, ...]:
        return (self.condition,)


Step = Node | Throw | Guard


class Program:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.guards: list[Guard] = []
        self.too_wide: dict[Node, str] = {}
        """The place of each number that may really pass 64 bits."""
        self.is_recursive = False
        self.place: Callable[[], str] = str
        self._nodes: dict[object, Node] = {}

    def node(
        self, operation: Operation, operands: tuple[Operand, ...], span: Span | None = None, table: Sequence[int] = ()
    ) -> Node:
        """Equal operations are shared."""
        key = (operation, operands, span, table)
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = self._added(operation, operands, span, table)
        return node

    def given(self, span: Span) -> Node:
        return self._added(GIVEN, (), span, ())

    def guard(self, condition: Operand, error: WaroddsError | None = None, *, is_cut: bool = False) -> None:
        self.guards.append(Guard(condition, error, is_cut))
        self.steps.append(self.guards[-1])

    @property
    def is_cut_short(self) -> bool:
        return any(guard.is_cut for guard in self.guards)

    def needed_for(self, outputs: Iterable[Operand]) -> list[Step]:
        """The steps on which the outputs and the guards depend."""
        wanted, needed = set(outputs), []
        for step in reversed(self.steps):
            if isinstance(step, Guard) or not wanted.isdisjoint(step.results if isinstance(step, Throw) else (step,)):
                wanted.update(step.operands)
                needed.append(step)
        return needed[::-1]

    def _added(
        self, operation: Operation, operands: tuple[Operand, ...], span: Span | None, table: Sequence[int]
    ) -> Node:
        span = span or operation.bounds(*map(span_of, operands))
        if len(self.steps) > MOST_NODES:
            raise UntraceableError(f"takes over {MOST_NODES:,} operations")
        if (span[1] - span[0]).bit_length() > MOST_BITS:
            raise UntraceableError("has numbers that may pass 64 bits")
        self.steps.append(node := Node(self, operation, operands, span, table))
        return node


def span_of(operand: Operand) -> Span:
    return operand.span if isinstance(operand, Node) else (operand, operand)
