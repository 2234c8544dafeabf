"""Lanes as LLVM vectors."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import float64, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from warodds.engine import lanes as plain
from warodds.engine.compiled.intrinsics import WORD, Lowering, as_intrinsic
from warodds.engine.lanes import LANES, WIDE

INDEX = ir.IntType(32)


class VectorType(types.Type):  # type: ignore[misc]
    """Numbers have the `answers` that comparing them gives."""

    def __init__(self, name: str, element: Any, count: int, answers: "VectorType | None" = None) -> None:
        super().__init__(name)
        self.in_llvm, self.answers = ir.VectorType(element, count), answers


DOUBLES = VectorType("Doubles", ir.DoubleType(), LANES, VectorType("Answers", ir.IntType(1), LANES))
SINGLES = VectorType("Singles", ir.FloatType(), WIDE, VectorType("WideAnswers", ir.IntType(1), WIDE))
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.in_llvm))


def _shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INDEX, len(places))(list(map(INDEX, places))))


def _in_every_lane(context: Any, builder: Any, vector: VectorType, kind: Any, value: Any) -> Any:
    if isinstance(kind, VectorType):
        return value
    number = context.cast(builder, value, kind, types.float64)
    number = builder.fptrunc(number, ir.FloatType()) if vector == SINGLES else number
    return _shuffled(builder, builder.insert_element(vector.in_llvm(None), number, WORD(0)), [0] * vector.in_llvm.count)


def _vector_among(kinds: Any) -> Any:
    return next((each for each in kinds if isinstance(each, VectorType)), None)


def _define(function: Any, build: Callable[..., Any], operands: int = 2, *, compares: bool = False) -> None:
    """Where it takes numbers, one of two may be a plain one."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, kinds: Any, keywords: Any) -> Any:
            vector = _vector_among(kinds)
            if vector and all(each == vector or (vector.answers and isinstance(each, types.Number)) for each in kinds):
                return (vector.answers if compares else vector)(*kinds)
            return None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        spread = partial(_in_every_lane, context, builder, _vector_among(signature.args))
        return build(builder, *map(spread, signature.args, arguments))

    infer_global(function)(Typing)
    mixed = [(VectorType, types.Number), (types.Number, VectorType)] if operands == 2 else []
    for kinds in [(VectorType,) * operands, *mixed]:
        lower_builtin(function, *kinds)(lower)


def _llvm(name: str) -> Callable[[Any, Any], Any]:
    def call(builder: Any, numbers: Any) -> Any:
        kind = numbers.type
        full_name = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind, [kind]), full_name)
        return builder.call(function, [numbers])

    return call


def _compared(sign: str, builder: Any, one: Any, other: Any) -> Any:
    return builder.fcmp_ordered(sign, one, other)


def _chosen(sign: str, builder: Any, one: Any, other: Any) -> Any:
    return builder.select(_compared(sign, builder, one, other), one, other)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.or_, ir.IRBuilder.or_)
_define(operator.invert, ir.IRBuilder.not_, operands=1)
_define(abs, _llvm("fabs"), operands=1)
_define(operator.lt, partial(_compared, "<"), compares=True)
_define(operator.le, partial(_compared, "<="), compares=True)
_define(operator.gt, partial(_compared, ">"), compares=True)
_define(operator.ge, partial(_compared, ">="), compares=True)


def _start(context: Any, builder: Any, kind: Any, values: Any, first: Any, vector: VectorType) -> Any:
    array = context.make_array(kind)(context, builder, values)
    for place in (first, builder.add(first, WORD(vector.in_llvm.count - 1))) if context.enable_boundscheck else ():
        cgutils.do_boundscheck(context, builder, place, array.nitems)
    return builder.bitcast(builder.gep(array.data, [first]), vector.in_llvm.as_pointer())


@as_intrinsic
def _loaded(typing: Any, values: Any, first: Any) -> Lowering:
    vector = DOUBLES if values.dtype == types.float64 else SINGLES

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = _start(context, builder, values, arguments[0], arguments[1], vector)
        if values.dtype != types.int8:
            return builder.load(start, align=8)
        of_bytes = builder.bitcast(start, ir.VectorType(ir.IntType(8), WIDE).as_pointer())
        return builder.sitofp(builder.load(of_bytes, align=1), vector.in_llvm)

    return vector(values, types.int64), lower


@as_intrinsic
def _stored(typing: Any, values: Any, first: Any, numbers: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        spread = _in_every_lane(context, builder, SINGLES, numbers, arguments[2])
        builder.store(spread, _start(context, builder, values, arguments[0], arguments[1], SINGLES), align=8)
        return context.get_dummy_value()

    return types.none(values, types.int64, numbers), lower


def _of_singles(gives: Any, build: Callable[..., Any], operands: int = 1) -> Callable[..., Any]:
    def typed(*kinds: Any) -> Lowering:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return build(builder, *map(partial(_in_every_lane, context, builder, SINGLES), kinds, arguments))

        return gives(*kinds), lower

    definitions = (
        lambda typing, one: typed(one),
        lambda typing, one, two: typed(one, two),
        lambda typing, one, two, three: typed(one, two, three),
    )
    return as_intrinsic(definitions[operands - 1])


def _by_halves(combine: Callable[..., Any]) -> Callable[..., Any]:
    def build(builder: Any, numbers: Any) -> Any:
        while (half := numbers.type.count // 2) > 0:
            numbers = combine(builder, *(_shuffled(builder, numbers, [*range(at, at + half)]) for at in (0, half)))
        return builder.fpext(builder.extract_element(numbers, WORD(0)), ir.DoubleType())

    return _of_singles(types.float64, build)


def _of_one(takes: Any, gives: Any, build: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def definition(typing: Any, value: Any) -> Lowering:
        return gives(takes or value), lambda context, builder, signature, arguments: build(builder, arguments[0])

    return as_intrinsic(definition)


def _as_word(builder: Any, answers: Any) -> Any:
    return builder.zext(builder.bitcast(answers, ir.IntType(answers.type.count)), WORD)


def _highest_bit(builder: Any, word: Any) -> Any:
    return builder.sub(WORD(63), builder.ctlz(word, ir.IntType(1)(0)))


def _as_answers(builder: Any, word: Any) -> Any:
    return builder.bitcast(builder.trunc(word, ir.IntType(WIDE)), ir.VectorType(ir.IntType(1), WIDE))


REPLACEMENTS: dict[Callable[..., Any], Callable[..., Any]] = {
    plain.lanes: _loaded,
    plain.put_lanes: _stored,
    plain.lane: lambda values, place: float64(values[place]),
    plain.bits: _of_one(None, types.int64, _as_word),
    plain.among: _of_one(types.int64, SINGLES.answers, _as_answers),
    plain.first_of: _of_one(types.int64, types.int64, lambda builder, word: builder.cttz(word, ir.IntType(1)(0))),
    plain.last_of: _of_one(types.int64, types.int64, _highest_bit),
    plain.size_of: _of_one(types.int64, types.int64, ir.IRBuilder.ctpop),
    plain.everywhere: _of_singles(SINGLES, lambda builder, numbers: numbers),
    plain.as_in_first: _of_singles(SINGLES, partial(_shuffled, places=[0] * WIDE)),
    plain.where: _of_singles(SINGLES, ir.IRBuilder.select, operands=3),
    plain.lesser: _of_singles(SINGLES, partial(_chosen, "<"), operands=2),
    plain.greater: _of_singles(SINGLES, partial(_chosen, ">"), operands=2),
    plain.root: _of_singles(SINGLES, _llvm("sqrt")),
    plain.ceiling: _of_singles(SINGLES, _llvm("ceil")),
    plain.least_of: _by_halves(partial(_chosen, "<")),
    plain.greatest_of: _by_halves(partial(_chosen, ">")),
    plain.sum_of: _by_halves(ir.IRBuilder.fadd),
}
"""An intrinsic is called as it is, which saves compiling a function around it."""
