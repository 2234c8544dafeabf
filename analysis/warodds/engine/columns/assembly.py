"""Operations as rows of numbers for the kernel, with a place in memory for each column, as narrow as its range."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.engine.columns.generator import LANES, LARGEST_SMALL_DIE
from warodds.engine.columns.lowering import Draw, Lowering
from warodds.engine.columns.plans import Carried
from warodds.engine.columns.tallies import WIDTHS
from warodds.engine.columns.vectors import CHUNK, DRAW, OPCODES, ROW, STATE_BYTES
from warodds.engine.tracing.operations import GIVEN, LOOK_UP, SAME
from warodds.engine.tracing.program import Node, Operand, span_of


@dataclass(eq=False)
class Column:
    """A constant or a table has `content`, and the same few bytes serve every lane."""

    width: int
    content: Sequence[int] = ()
    offset: int = -1


class Move(NamedTuple):
    opcode: int
    results: Sequence[Column]
    operands: Sequence[Column]
    extra: int = 0


def width_of(value: Operand) -> int:
    low, high = span_of(value)
    return next((width for width in WIDTHS if -(1 << width - 1) <= low and high < 1 << width - 1), WIDTHS[-1])


class Assembly:
    """The first `carrying` rows hand the last pass's numbers on. `kept` columns can be read after a pass."""

    def __init__(self, lowering: Lowering, carried: Sequence[Carried], kept: Sequence[tuple[Operand, int]]) -> None:
        self._lowering, self._moves, self._drawn = lowering, list[Move](), 0
        self.inputs = [Column(width_of(each.now)) for each in carried]
        self._columns = {(each.now, column.width): column for each, column in zip(carried, self.inputs, strict=True)}
        self._homes = {each.now: column for each, column in zip(carried, self.inputs, strict=True)}
        self._constants: dict[tuple[int, int], Column] = {}
        wanted = [*((each.then, width_of(each.now)) for each in carried), *kept]
        self._work_out_in_order([value for value, _ in wanted])
        ends = [self._own_column(value, width) for value, width in wanted]
        self.thens, self.kept = ends[: len(carried)], ends[len(carried) :]
        carrying = [
            Move(OPCODES["same", now.width], [now], [then]) for now, then in zip(self.inputs, self.thens, strict=True)
        ]
        self.carrying, self._size = len(carrying), STATE_BYTES
        self._place(ends)
        self.rows = np.array([_row(move) for move in [*carrying, *self._moves]], np.int32).reshape(-1, ROW)

    def memory(self) -> NDArray[np.int8]:
        """It starts on a cache line, so that no vector straddles two."""
        spare = np.zeros(self._size + 64, np.int8)
        memory = spare[-spare.ctypes.data % 64 :][: self._size]
        for column in self._fixed:
            self.view(memory, column, len(column.content))[:] = column.content
        return memory

    @staticmethod
    def view(memory: NDArray[np.int8], column: Column, length: int = LANES) -> NDArray[np.int64]:
        return memory[column.offset :][: length * column.width // 8].view(f"i{column.width // 8}")

    def _work_out_in_order(self, values: Iterable[Operand]) -> None:
        """In the rule's own order, which keeps few columns alive."""
        needed, waiting = set[Node](), [value for value in values if isinstance(value, Node)]
        while waiting:
            if (node := waiting.pop()) not in needed:
                needed.add(node)
                waiting += self._sources(node)
        for node in sorted(
            (each for each in needed if each.number < len(self._lowering.steps)), key=lambda n: n.number
        ):
            self._work_out(node)

    def _sources(self, node: Node) -> list[Node]:
        if draw := self._lowering.draw_of.get(node):  # the generator must give its draws in their order
            earlier = self._lowering.draws[draw.number - 1].faces[:1] if draw.number else []
            return [*earlier, *(each for each in (draw.sides, draw.floor) if isinstance(each, Node))]
        same = self._lowering.same_as(node)
        return [each for each in (node.operands if same is None else (same,)) if isinstance(each, Node)]

    def _work_out(self, root: Node) -> None:
        waiting = [root]
        while waiting:
            if waiting[-1] in self._homes:
                waiting.pop()
            elif missing := [each for each in self._sources(waiting[-1]) if each not in self._homes]:
                waiting += reversed(missing)
            elif draw := self._lowering.draw_of.get(node := waiting.pop()):
                self._draw(draw)
            else:
                self._homes[node] = self._operate(node)

    def _draw(self, draw: Draw) -> None:
        is_small = isinstance(draw.sides, int) and draw.sides <= LARGEST_SMALL_DIE
        faces = [Column(8 if is_small else 16) for _ in draw.faces]
        operands = [self._column(each, 16) for each in (draw.sides, draw.floor)]
        self._moves.append(Move(DRAW + (len(faces) if is_small else 0), faces, operands, draw.number))
        self._homes.update(zip(draw.faces, faces, strict=True))

    def _operate(self, node: Node) -> Column:
        same = self._lowering.same_as(node)
        if same is not None or node.operation is SAME:
            return self._own_column(node.operands[0] if same is None else same, width_of(node), may_share=True)
        assert node.operation is not GIVEN
        width = max(map(width_of, (node, *node.operands, max(len(node.table) - 1, 0))))
        operands = [self._column(each, width) for each in node.operands]
        operands += [Column(width, node.table)] if node.operation is LOOK_UP else []
        self._moves.append(
            Move(OPCODES[node.operation.name, width], [result := Column(width)], operands, len(node.table) - 1)
        )
        return result

    def _column(self, value: Operand, width: int) -> Column:
        if not isinstance(value, Node):
            wrapped = (value + (1 << width - 1)) % (1 << width) - (1 << width - 1)
            return self._constants.setdefault((wrapped, width), Column(width, [wrapped] * (CHUNK * 8 // width)))
        self._work_out(value)
        if (home := self._homes[value]).width == width:
            return home
        if (value, width) not in self._columns:
            self._columns[value, width] = Column(width)
            self._moves.append(Move(OPCODES[f"from {home.width}", width], [self._columns[value, width]], [home]))
        return self._columns[value, width]

    def _own_column(self, value: Operand, width: int, *, may_share: bool = False) -> Column:
        """One with a value in each lane, and which carrying does not overwrite."""
        column = self._column(value, width)
        if not column.content and (may_share or column not in self.inputs):
            return column
        self._moves.append(Move(OPCODES["same", width], [copy := Column(width)], [column]))
        return copy

    def _place(self, ends: Sequence[Column]) -> None:
        """A column's place is used again once nothing more reads it."""
        last_uses = {column: move for move in self._moves for column in (*move.results, *move.operands)}
        self._fixed = [column for column in last_uses if column.content]
        for column in [*self._fixed, *self.inputs]:
            column.offset = self._reserve(len(column.content) or LANES, column.width)
        lasting, free = {*ends, *self.inputs, *self._fixed}, defaultdict[int, list[int]](list)

        def release(columns: Iterable[Column], move: Move) -> None:
            for column in dict.fromkeys(columns):
                if last_uses[column] is move and column not in lasting:
                    free[column.width].append(column.offset)

        for move in self._moves:
            release(move.operands if move.opcode < DRAW else (), move)  # a draw reads its operands twice
            for column in move.results:
                column.offset = free[column.width].pop() if free[column.width] else self._reserve(LANES, column.width)
            release([*move.results, *(move.operands if move.opcode >= DRAW else ())], move)

    def _reserve(self, length: int, width: int) -> int:
        offset, self._size = self._size, self._size + -(-length * width // 512) * 64
        return offset


def _row(move: Move) -> list[int]:
    def padded(numbers: list[int]) -> list[int]:
        return numbers + [0] * (3 - len(numbers))

    results, operands = ([column.offset for column in each] for each in (move.results, move.operands))
    advances = [int(not column.content) for column in move.operands]
    return [move.opcode, *padded(results), *padded(operands), *padded(advances), move.extra]
