"""Very many cases of one program, sorted with NumPy by all that reaches the dice. Cases that agree in that are one.

First the cases are split by the switches that need no dice, such as whether a weapon has some keyword. Each part then
has a shorter program, without the branches that it never takes.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from warodds.engine.exact.evaluation import MOST_ROWS, Budget, Evaluation, TooLargeError
from warodds.engine.exact.solver import MOST_WORK
from warodds.engine.tracing import operations as op
from warodds.engine.tracing.program import Guard, Node, Operand, Program, Throw, span_of

Wholes = NDArray[np.int64]
Reader = Callable[[Node, Wholes], Wholes]
"""The values of an input in some of the cases."""

MOST_SWITCHES = 24
CASES_IN_A_BATCH, ROWS_IN_A_BATCH = 256, 50_000
SWITCHED = (op.SELECT, op.AND, op.OR, op.MULTIPLY)
WITH_NUMPY: dict[op.Operation, Callable[..., Wholes]] = {
    op.DIVIDE: lambda a, b: a // np.where(b, b, 1),
    op.REMAINDER: lambda a, b: a % np.where(b, b, 1),
    op.SMALLER: np.minimum,
    op.LARGER: np.maximum,
    op.SELECT: np.where,
}


def fits_numpy(program: Program) -> bool:
    return all(max(map(abs, step.span)) < 1 << 62 for step in program.steps if isinstance(step, Node))


class Sieve:
    """`unknown` inputs count as dice do, so cases that are sorted together are alike whatever those are."""

    def __init__(self, program: Program, result: Operand, unknown: Collection[Node] = (), depth: int = 0) -> None:
        self._result, self._unknown, self._depth = result, unknown, depth
        self._steps, self._rolled, by_dice = program.needed_for([result]), Program(), set[Operand](unknown)
        self._rolled.is_recursive = program.is_recursive
        for step in self._steps:
            if not isinstance(step, Node) or not by_dice.isdisjoint(step.operands):
                by_dice.update(step.results if isinstance(step, Throw) else (step,) if isinstance(step, Node) else ())
                self._rolled.steps.append(step)
        used = dict.fromkeys([*(each for step in self._rolled.steps for each in step.operands), result])
        self._settings = [each for each in used if isinstance(each, Node) and each not in by_dice]
        self._by_dice, self._parts = by_dice, dict[int, Sieve]()
        self.reads = {each for each in unknown if each in used}

    def sorted(self, read: Reader, cases: Wholes) -> Iterator[tuple["Sieve", Wholes, Wholes]]:
        """Some of the cases at a time, with their part and a row of settings for each. Equal rows have equal odds."""
        if self._switch is None:
            yield self, cases, self._values(read, cases)
            return
        is_on = self._values(read, cases)[:, 0] != 0
        for value, part in enumerate((cases[~is_on], cases[is_on])):
            if len(part):
                if value not in self._parts:
                    self._parts[value] = self._with_switch_at(value)
                yield from self._parts[value].sorted(read, part)

    def distributions(self, settings: Wholes) -> Iterator[dict[int, int]]:
        """The weight of each result, for each row."""
        done, size = 0, CASES_IN_A_BATCH
        while len(batch := settings[done : done + size]):
            inputs = dict(zip(self._settings, batch.T.tolist(), strict=True))
            outputs = [self._result] if isinstance(self._result, Node) else []
            evaluation = Evaluation(inputs, len(batch), Budget(MOST_WORK), ROWS_IN_A_BATCH if size > 1 else MOST_ROWS)
            try:
                groups, rows = evaluation.rows(self._rolled, outputs)
            except TooLargeError:
                if size == 1:
                    raise
                size = max(len(batch) // 4, 1)
                continue
            constant = span_of(self._result)[0]
            found = [{row[0] if row else constant: weight for row, weight in each.items()} for each in rows]
            yield from map(found.__getitem__, groups)
            done += len(batch)

    @cached_property
    def _switch(self) -> Node | None:
        """The last one, as that chooses between the largest branches."""
        for step in reversed(self._rolled.steps if self._depth < MOST_SWITCHES else ()):
            if isinstance(step, Node) and step.operation in SWITCHED:
                for each in step.operands[: 1 if step.operation is op.SELECT else 2]:
                    if isinstance(each, Node) and each not in self._by_dice and each.span == op.YES_OR_NO:
                        return each
        return None

    @cached_property
    def _recipe(self) -> tuple[Sequence[Node], list[Node]]:
        """The switch, or else the settings, and the steps that lead there."""
        ends = [self._switch] if self._switch else self._settings
        wanted, steps = set[Operand](ends), []
        for step in reversed(self._steps):
            if isinstance(step, Node) and step in wanted:
                wanted.update(step.operands)
                steps.append(step)
        return ends, steps[::-1]

    def _values(self, read: Reader, cases: Wholes) -> Wholes:
        (ends, steps), values = self._recipe, dict[Operand, Wholes]()
        for node in steps:
            operands = [values.get(each, each) for each in node.operands]
            if node.operation is op.GIVEN:
                values[node] = read(node, cases)
            elif node.operation is op.LOOK_UP:
                index = values[node.operands[0]]
                values[node] = np.array(node.table)[np.where((index >= 0) & (index < len(node.table)), index, -1)]
            else:
                values[node] = np.asarray(WITH_NUMPY.get(node.operation, node.apply)(*operands), np.int64)
        return np.column_stack([values[each] for each in ends]) if ends else np.empty((len(cases), 0), np.int64)

    def _with_switch_at(self, value: int) -> "Sieve":
        assert self._switch
        program, became = Program(), dict[Operand, Operand]({self._switch: value})
        program.is_recursive = self._rolled.is_recursive
        for step in self._steps:
            if step in became:
                continue
            if became.keys().isdisjoint(step.operands):
                program.steps.append(step)
            elif isinstance(step, Node):
                became[step] = _simplest(program, step, _replaced(step.operands, became))
            elif isinstance(step, Throw):
                pools = tuple((became.get(count, count), became.get(sides, sides)) for count, sides in step.pools)
                program.steps.append(replace(step, pools=pools, arguments=_replaced(step.arguments, became), made=1))
            elif (condition := became[step.condition]) != 0:
                program.steps.append(Guard(condition, step.error, step.is_cut))
        return Sieve(program, became.get(self._result, self._result), self._unknown, self._depth + 1)


def _replaced(operands: Sequence[Operand], became: Mapping[Operand, Operand]) -> tuple[Operand, ...]:
    return tuple(became.get(each, each) for each in operands)


def _simplest(program: Program, node: Node, operands: tuple[Operand, ...]) -> Operand:
    operation, known = node.operation, [each for each in operands if not isinstance(each, Node)]
    if len(known) == len(operands):
        return int(node.apply(*known))
    if operation is op.SELECT and (not isinstance(operands[0], Node) or operands[1] == operands[2]):
        return operands[1 if operands[0] else 2]
    if known and operation in (op.AND, op.OR, op.MULTIPLY, op.ADD):
        (other,) = (each for each in operands if isinstance(each, Node))
        if known[0] == 0:
            return 0 if operation in (op.AND, op.MULTIPLY) else other
        if known[0] == 1 and (operation is op.MULTIPLY or (operation is not op.ADD and other.span == op.YES_OR_NO)):
            return 1 if operation is op.OR else other
    return program.node(operation, operands, node.span, node.table)
