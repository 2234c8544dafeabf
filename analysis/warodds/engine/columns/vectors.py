"""The kernel's inner loops, written in LLVM's own vectors. Numba would widen every number to 64 bits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import permutations
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from warodds.engine.columns.generator import BITS, GENERATORS, LANES, LANES_A_ROW, MOST_FACES_A_DRAW, STATE_WORDS
from warodds.engine.columns.tallies import WIDTHS
from warodds.engine.compiled.intrinsics import Lowering, as_intrinsic

CHUNK = 256
"""The bytes that one turn of a loop works on."""
OPCODE, RESULTS, OPERANDS, ADVANCES, EXTRA, ROW = 0, 1, 4, 7, 10, 11
"""The fields of an instruction. An operand that does not advance is a constant."""
REDRAWN = STATE_WORDS * GENERATORS * 8
STATE_BYTES = REDRAWN + LANES // 8
"""Memory starts with the generators, and then a bit for each lane that must be drawn again."""

BIT, BYTE, SHORT, HALF, WORD = map(ir.IntType, (1, 8, 16, 32, 64))


def _comparing(symbol: str) -> Callable[..., Any]:
    return lambda code, a, b: code.zext(code.icmp_signed(symbol, a, b), a.type)


def _floored(code: Any, a: Any, b: Any) -> tuple[Any, Any]:
    """Python's quotient and remainder. Dividing by 0, or the lowest number by -1, would stop the process."""
    zero, one = b.type(0), b.type(1)
    negates = code.icmp_signed("==", b, b.type(-1))
    a, b = code.select(negates, code.neg(a), a), code.select(code.or_(negates, code.icmp_signed("==", b, zero)), one, b)
    quotient, rest = code.sdiv(a, b), code.srem(a, b)
    rounded_up = code.and_(code.icmp_signed("!=", rest, zero), code.icmp_signed("<", code.xor(rest, b), zero))
    return code.sub(quotient, code.zext(rounded_up, b.type)), code.add(rest, code.select(rounded_up, b, zero))


def _shifted(code: Any, a: Any, b: Any) -> Any:
    """Every lane has the same count, and a processor shifts faster when it is told so."""
    highest, count = b.type.element(b.type.element.width - 1), code.extract_element(b, HALF(0))
    count = code.select(code.icmp_unsigned("<", count, highest), count, highest)
    same = ir.Constant(ir.VectorType(HALF, b.type.count), None)
    return code.ashr(a, code.shuffle_vector(code.insert_element(b, count, HALF(0)), b, same))


ON_VECTORS: dict[str, Callable[..., Any]] = {
    "same": lambda code, a: a,
    "add": lambda code, a, b: code.add(a, b),
    "subtract": lambda code, a, b: code.sub(a, b),
    "multiply": lambda code, a, b: code.mul(a, b),
    "multiply and add": lambda code, a, b, c: code.add(code.mul(a, b), c),
    "shift": _shifted,
    "smaller": lambda code, a, b: code.select(code.icmp_signed("<", a, b), a, b),
    "larger": lambda code, a, b: code.select(code.icmp_signed(">", a, b), a, b),
    "less": _comparing("<"),
    "at most": _comparing("<="),
    "equal": _comparing("=="),
    "unequal": _comparing("!="),
    "and": lambda code, a, b: code.and_(a, b),
    "or": lambda code, a, b: code.or_(a, b),
    "xor": lambda code, a, b: code.xor(a, b),
    "select": lambda code, test, a, b: code.select(code.icmp_signed("==", test, test.type(None)), b, a),
}
ON_SINGLES: dict[str, Callable[..., Any]] = {
    "divide": lambda code, a, b: _floored(code, a, b)[0],
    "remainder": lambda code, a, b: _floored(code, a, b)[1],
}
KINDS = [(name, width) for name in (*ON_VECTORS, *ON_SINGLES, "look up") for width in WIDTHS]
KINDS += [(f"from {source}", width) for source, width in permutations(WIDTHS, 2)]
OPCODES = {kind: number for number, kind in enumerate(KINDS)}
DRAW = len(KINDS)
"""This opcode draws one face of 16 bits. Those after it draw one, two or three of 8 bits."""


class Writer:
    """Writes the loop for each opcode."""

    def __init__(self, code: Any, memory: Any, instruction: Any) -> None:
        self._code, self._memory = code, memory
        self.fields = [code.sext(code.load(code.gep(instruction, [WORD(field)])), WORD) for field in range(ROW)]

    def operate(self, name: str, width: int) -> None:
        code, single = self._code, ir.IntType(width)
        if name.startswith("from"):
            source, kind = ir.VectorType(ir.IntType(int(name.split()[1])), 64), ir.VectorType(single, 64)
            convert = code.sext if width > source.element.width else code.trunc
            self._each(kind, [source], lambda code, a: convert(a, kind))
        elif name == "look up":
            self._each(single, [single], self._looked_up)
        else:
            kind = ir.VectorType(single, CHUNK * 8 // width) if name in ON_VECTORS else single
            function = (ON_VECTORS | ON_SINGLES)[name]
            self._each(kind, [kind] * (function.__code__.co_argcount - 1), function)

    def draw(self, count: int, width: int) -> Any:
        """Gives whether any lane must be drawn again."""
        code, shorts = self._code, ir.VectorType(SHORT, LANES_A_ROW)
        words, faces = ir.VectorType(WORD, GENERATORS), ir.VectorType(ir.IntType(width), LANES_A_ROW)
        homes = [self._at(WORD(word * GENERATORS * 8), words) for word in range(STATE_WORDS)]
        state = [cgutils.alloca_once_value(code, code.load(home, align=64)) for home in homes]
        redrawn = cgutils.alloca_once_value(code, HALF(0))
        with self._turns(LANES // LANES_A_ROW) as turn:
            rest, (sides, floor) = code.bitcast(_xoshiro(code, state), shorts), self._operands(turn, [shorts] * 2)
            for place in range(count):
                face, rest = _high_half(code, rest, sides), code.mul(rest, sides)
                face = code.trunc(face, faces) if width < BITS else face
                self._store(code.add(face, faces([1] * LANES_A_ROW)), self.fields[RESULTS + place], turn)
            unfair = code.bitcast(code.icmp_unsigned("<", rest, floor), HALF)
            self._store(unfair, WORD(REDRAWN), turn)
            code.store(code.or_(code.load(redrawn), unfair), redrawn)
        for held, home in zip(state, homes, strict=True):
            code.store(code.load(held), home, align=64)
        return code.icmp_unsigned("!=", code.load(redrawn), HALF(0))

    def _looked_up(self, code: Any, index: Any) -> Any:
        last, place = self.fields[EXTRA], code.sext(index, WORD) if index.type != WORD else index
        place = code.select(code.icmp_unsigned("<", place, last), place, last)
        return code.load(code.gep(self._at(self.fields[OPERANDS + 1], index.type), [place]))

    def _each(self, kind: Any, sources: Sequence[Any], function: Callable[..., Any]) -> None:
        with self._turns(LANES // getattr(kind, "count", 1)) as turn:
            self._store(function(self._code, *self._operands(turn, sources)), self.fields[RESULTS], turn)

    @contextmanager
    def _turns(self, count: int) -> Iterator[Any]:
        """Unrolling would only cost time to compile: each turn is several vectors already."""
        code, before = self._code, self._code.block
        body, after = code.append_basic_block(), code.append_basic_block()
        code.branch(body)
        code.position_at_end(body)
        turn = code.phi(WORD)
        yield turn
        following = code.add(turn, WORD(1))
        turn.add_incoming(WORD(0), before)
        turn.add_incoming(following, code.block)
        hints = [code.module.add_metadata([f"llvm.loop.{hint}.disable"]) for hint in ("unroll",)]
        hints.append(code.module.add_metadata(["llvm.loop.vectorize.width", HALF(1)]))
        loop = ir.MDValue(code.module, [], str(len(code.module.metadata)))
        loop.operands = (loop, *hints)
        code.cbranch(code.icmp_signed("<", following, WORD(count)), body, after).set_metadata("llvm.loop", loop)
        code.position_at_end(after)

    def _operands(self, turn: Any, kinds: Sequence[Any]) -> list[Any]:
        code, values = self._code, []
        for place, kind in enumerate(kinds):
            step = code.mul(self.fields[ADVANCES + place], WORD(_bytes(kind)))
            offset = code.add(self.fields[OPERANDS + place], code.mul(turn, step))
            values.append(code.load(self._at(offset, kind), align=min(_bytes(kind), 32)))
        return values

    def _store(self, value: Any, offset: Any, turn: Any) -> None:
        size = _bytes(value.type)
        place = self._code.add(offset, self._code.mul(turn, WORD(size)))
        self._code.store(value, self._at(place, value.type), align=min(size, 32))

    def _at(self, offset: Any, kind: Any) -> Any:
        return self._code.bitcast(self._code.gep(self._memory, [offset]), kind.as_pointer())


def _bytes(kind: Any) -> int:
    return int(getattr(kind, "count", 1) * getattr(kind, "element", kind).width // 8)


def _high_half(code: Any, a: Any, b: Any) -> Any:
    wide = ir.VectorType(HALF, a.type.count)
    return code.trunc(code.lshr(code.mul(code.zext(a, wide), code.zext(b, wide)), wide([BITS] * wide.count)), a.type)


def _xoshiro(code: Any, state: Sequence[Any]) -> Any:
    def by(bits: int) -> Any:
        return ir.VectorType(WORD, GENERATORS)([bits] * GENERATORS)

    def rotated(word: Any, bits: int) -> Any:
        return code.or_(code.shl(word, by(bits)), code.lshr(word, by(64 - bits)))

    a, b, c, d = map(code.load, state)
    result = code.add(rotated(code.add(a, d), 23), a)
    c, d = code.xor(c, a), code.xor(d, b)
    following = code.xor(a, d), code.xor(b, c), code.xor(c, code.shl(b, by(17))), rotated(d, 45)
    for word, held in zip(following, state, strict=True):
        code.store(word, held)
    return result


def _data(context: Any, code: Any, signature: Any, arguments: Any, place: int) -> Any:
    return context.make_array(signature.args[place])(context, code, arguments[place]).data


@as_intrinsic
def execute(typing: Any, memory: Any, rows: Any, number: Any) -> Lowering:
    """Run one instruction for every lane. Gives whether some lanes must be drawn again."""

    def lower(context: Any, code: Any, signature: Any, arguments: Any) -> Any:
        memory, rows = (_data(context, code, signature, arguments, place) for place in (0, 1))
        writer = Writer(code, memory, code.gep(rows, [code.mul(arguments[2], WORD(ROW))]))
        redraws, end = cgutils.alloca_once_value(code, BIT(0)), code.append_basic_block()
        switch = code.switch(writer.fields[OPCODE], end)
        for opcode in range(DRAW + MOST_FACES_A_DRAW + 1):
            switch.add_case(WORD(opcode), block := code.append_basic_block())
            code.position_at_end(block)
            if opcode < DRAW:
                writer.operate(*KINDS[opcode])
            else:
                code.store(writer.draw(*((opcode - DRAW, 8) if opcode > DRAW else (1, 16))), redraws)
            code.branch(end)
        code.position_at_end(end)
        return code.load(redraws)

    return types.boolean(memory, rows, types.int64), lower


@as_intrinsic
def set_lanes(typing: Any, memory: Any, offset: Any) -> Lowering:
    """A bit for each of 64 bytes that is not 0."""

    def lower(context: Any, code: Any, signature: Any, arguments: Any) -> Any:
        kind, start = ir.VectorType(BYTE, 64), code.gep(_data(context, code, signature, arguments, 0), [arguments[1]])
        lanes = code.load(code.bitcast(start, kind.as_pointer()), align=32)
        return code.bitcast(code.icmp_signed("!=", lanes, kind(None)), WORD)

    return types.int64(memory, types.int64), lower
