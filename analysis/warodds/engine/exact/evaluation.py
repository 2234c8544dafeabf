"""A program's exact distribution.

Values that are independent stay in tables of their own. A table keeps only the values that are still needed, and rows
that then agree become one, so a loop costs what its carried state costs.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, repeat

from warodds.engine.exact.tables import Column, WeightedRows
from warodds.engine.tracing.operations import GIVEN
from warodds.engine.tracing.program import Guard, Node, Operand, Program, Throw

MOST_ROWS = 1_500_000
MOST_ROWS_IN_RECURSION = 20_000
"""Each depth may hold a value until the calls return. Walking, which works each call out once, is then far quicker."""

Rows = dict[tuple[int, ...], int]
"""The weight of each combination of the outputs' values."""


class TooLargeError(Exception):
    """Never leaves the engine."""


class GuardReachedError(Exception):
    """Some trial can really leave the program here. Never leaves the engine."""

    def __init__(self, guard: Guard) -> None:
        self.guard = guard


class Budget:
    """Work is counted in rows and operations, not in seconds, so the same question always ends in the same way."""

    def __init__(self, work: float) -> None:
        self.left = work

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLargeError


class Evaluation:
    """`inputs` has each input's value in each case."""

    def __init__(self, inputs: Mapping[Node, Column], cases: int, budget: Budget, most_rows: int = MOST_ROWS) -> None:
        self._fixed, self._cases, self._budget, self._most_rows = dict(inputs), cases, budget, most_rows
        self._homes: dict[Node, WeightedRows] = {}

    def rows(self, program: Program, outputs: Sequence[Node]) -> tuple[Sequence[int], list[Rows]]:
        """The group of each case, and the distribution of each group."""
        if program.is_recursive:
            self._most_rows = min(self._most_rows, MOST_ROWS_IN_RECURSION * self._cases)
        steps = program.needed_for(outputs)
        last_uses = {each: step for step in steps for each in step.operands if isinstance(each, Node)}
        self._wanted = {*last_uses, *outputs}
        for step in steps:
            finished = {each for each in step.operands if last_uses.get(each) is step}.difference(outputs)  # type: ignore[arg-type]
            if isinstance(step, Throw):
                self._throw(step, finished)
            elif isinstance(step, Guard):
                if any(self._column(self._together(step.operands), step.condition, 1)):
                    raise GuardReachedError(step)
                self._forget(finished)
            elif step.operation is not GIVEN:
                self._operate(step)
                self._forget(finished)
        return self._distributions(outputs)

    def _operate(self, node: Node) -> None:
        table = self._together(node.operands)
        values = list(map(node.apply, *(self._column(table, each) for each in node.operands)))
        self._budget.spend(len(values) + 50)
        if table is None:
            self._fixed[node] = values
        else:
            table.columns[node], self._homes[node] = values, table
            self._put_away_fixed(table, node.operands)

    def _put_away_fixed(self, table: WeightedRows, operands: Sequence[Operand]) -> None:
        """They tell no rows of a group apart, and are cheaper to bring in again than to carry."""
        for each in operands:
            if isinstance(each, Node) and each in self._fixed:
                table.columns.pop(each, None)

    def _throw(self, throw: Throw, finished: Iterable[Operand]) -> None:
        table = self._in_one_table(throw.operands)
        table.merge_equal_rows()
        settings = list(zip(*(self._column(table, each, len(table)) for each in throw.operands), strict=True))
        ends = 2 * len(throw.pools)
        forks = {
            each: throw.reading.weights(tuple(zip(each[:ends:2], each[1:ends:2], strict=True)), *each[ends:])
            for each in set(settings)
        }
        self._put_away_fixed(table, throw.operands)
        self._forget(finished)
        results = table.branch(list(map(forks.__getitem__, settings)), self._afford)
        columns = zip(*results, strict=True) if isinstance(throw.reading.nothing, tuple) else [results]
        for node, column in zip(throw.results, columns, strict=True):
            if isinstance(node, Node):
                table.columns[node], self._homes[node] = column, table
                self._forget(() if node in self._wanted else (node,))

    def _distributions(self, outputs: Sequence[Node]) -> tuple[Sequence[int], list[Rows]]:
        table = self._in_one_table(outputs)
        for node in table.columns.keys() - outputs:
            table.drop(node)
        table.merge_equal_rows()
        rows = list(zip(*(table.columns[node] for node in outputs), strict=True)) or [()] * len(table)
        spans = pairwise(table.starts)
        return table.groups, [dict(zip(rows[first:end], table.weights[first:end], strict=True)) for first, end in spans]

    def _together(self, operands: Sequence[Operand]) -> WeightedRows | None:
        """None if no die bears on them."""
        return self._in_one_table(operands) if any(each in self._homes for each in operands) else None

    def _in_one_table(self, operands: Sequence[Operand]) -> WeightedRows:
        tables = {id(table): table for each in operands if (table := self._homes.get(each)) is not None}  # type: ignore[arg-type]
        table, *others = sorted(tables.values(), key=len, reverse=True) or [WeightedRows.certain(self._cases)]
        for other in others:
            table.join(other, self._afford)
            self._homes |= {node: table for node in other.columns if node in self._homes}
        for each in operands:
            if isinstance(each, Node) and each not in table.columns:
                table.bring_in(each, self._fixed[each])
                self._budget.spend(4 * (len(table) + self._cases))
        return table

    def _column(self, table: WeightedRows | None, operand: Operand, times: int | None = None) -> Iterable[int]:
        if isinstance(operand, Node):
            return self._fixed[operand] if table is None else table.columns[operand]
        return repeat(operand) if times is None else repeat(operand, times)

    def _forget(self, nodes: Iterable[Operand]) -> None:
        for node in nodes:
            if isinstance(node, Node) and (table := self._homes.pop(node, None)) is not None:
                table.drop(node)

    def _afford(self, rows: int) -> None:
        if rows > min(self._most_rows, MOST_ROWS):
            raise TooLargeError
        self._budget.spend(10 * rows)
