"""Lanes as LLVM vectors."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from warodds.engine import lanes as plain
from warodds.engine.compiled.intrinsics import WORD, Lowering, as_intrinsic
from warodds.engine.lanes import LANES


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, element: Any) -> None:
        super().__init__(name)
        self.in_llvm = ir.VectorType(element, LANES)


NUMBERS, ANSWERS = VectorType("Numbers", ir.DoubleType()), VectorType("Answers", ir.IntType(1))
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.in_llvm))


def _in_every_lane(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, VectorType):
        return value
    one = builder.insert_element(NUMBERS.in_llvm(None), context.cast(builder, value, kind, types.float64), WORD(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))


def _define(function: Any, takes: VectorType, gives: VectorType, build: Callable[..., Any], operands: int = 2) -> None:
    """Where it takes numbers, one of two may be a plain one."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, kinds: Any, keywords: Any) -> Any:
            fit = (each == takes or (takes == NUMBERS and isinstance(each, types.Number)) for each in kinds)
            return gives(*kinds) if takes in kinds and all(fit) else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return build(
            builder, *(_in_every_lane(context, builder, *each) for each in zip(signature.args, arguments, strict=True))
        )

    infer_global(function)(Typing)
    mixed = [(VectorType, types.Number), (types.Number, VectorType)] if operands == 2 else []
    for kinds in [(VectorType,) * operands, *mixed]:
        lower_builtin(function, *kinds)(lower)


def _absolute(builder: Any, numbers: Any) -> Any:
    kind = ir.FunctionType(numbers.type, [numbers.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f64"), [numbers])


_define(operator.add, NUMBERS, NUMBERS, ir.IRBuilder.fadd)
_define(operator.sub, NUMBERS, NUMBERS, ir.IRBuilder.fsub)
_define(operator.mul, NUMBERS, NUMBERS, ir.IRBuilder.fmul)
_define(abs, NUMBERS, NUMBERS, _absolute, operands=1)
_define(operator.lt, NUMBERS, ANSWERS, lambda builder, *numbers: builder.fcmp_ordered("<", *numbers))
_define(operator.le, NUMBERS, ANSWERS, lambda builder, *numbers: builder.fcmp_ordered("<=", *numbers))
_define(operator.and_, ANSWERS, ANSWERS, ir.IRBuilder.and_)


@as_intrinsic
def _loaded(typing: Any, values: Any, first: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, first = context.make_array(values)(context, builder, arguments[0]), arguments[1]
        for place in (first, builder.add(first, WORD(LANES - 1))) if context.enable_boundscheck else ():
            cgutils.do_boundscheck(context, builder, place, array.nitems)
        start = builder.gep(array.data, [first])
        return builder.load(builder.bitcast(start, NUMBERS.in_llvm.as_pointer()), align=8)

    return NUMBERS(values, types.int64), lower


@as_intrinsic
def _as_bits(typing: Any, answers: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(arguments[0], ir.IntType(LANES)), WORD)

    return types.int64(ANSWERS), lower


def _of_a_word(build: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def definition(typing: Any, word: Any) -> Lowering:
        return types.int64(types.int64), lambda context, builder, signature, arguments: build(builder, arguments[0])

    return as_intrinsic(definition)


_lowest_bit = _of_a_word(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
_bit_count = _of_a_word(ir.IRBuilder.ctpop)

REPLACEMENTS: dict[Callable[..., Any], Callable[..., Any]] = {
    plain.lanes: lambda values, first: _loaded(values, first),
    plain.bits: lambda answers: _as_bits(answers),
    plain.first_of: lambda members: _lowest_bit(members),
    plain.size_of: lambda members: _bit_count(members),
}
