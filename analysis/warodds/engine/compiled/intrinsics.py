"""The few operations written directly in LLVM: stack memory, wrapping arithmetic, and walking nested tuples."""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from warodds.engine.stream import FIRST_MULTIPLIER, GAMMA, LEAP, SECOND_MULTIPLIER, TRIAL_GAMMA

WORD = ir.IntType(64)
LOG = 4
"""The last word of compiled dice, which `primitives.py` explains."""

Lowering = tuple[Any, Callable[..., Any]]


def as_intrinsic(definition: Callable[..., Lowering]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = intrinsic(definition)
    return compiled


@as_intrinsic
def stack_dice(typing: Any) -> Lowering:
    """On the stack, since a kernel cannot allocate."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, WORD, size=LOG + 1)

    return types.CPointer(types.int64)(), lower


@as_intrinsic
def zeroed(typing: Any, record: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], WORD(record.size), 0)
        return context.get_dummy_value()

    return types.none(record), lower


@as_intrinsic
def word_at(typing: Any, address: Any, length: Any, place: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, length, place = arguments
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, place, length)
        return builder.load(builder.gep(builder.inttoptr(address, WORD.as_pointer()), [place]))

    return types.int64(types.int64, types.int64, types.int64), lower


def stepped(builder: Any, state: Any, times: Any, stride: int) -> Any:
    return builder.add(state, builder.mul(times, WORD(stride)))


def _stepping(stride: int) -> Callable[..., Any]:
    def step(typing: Any, state: Any, times: Any) -> Lowering:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return stepped(builder, arguments[0], arguments[1], stride)

        return types.int64(types.int64, types.int64), lower

    return as_intrinsic(step)


# Numba's own signed arithmetic may not overflow, and its unsigned arithmetic turns to floats when mixed.
advanced = _stepping(GAMMA)
leapt = _stepping(LEAP)
trial_state = _stepping(TRIAL_GAMMA)


@as_intrinsic
def lowest_bit(typing: Any, word: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), lower


@as_intrinsic
def without_lowest_bit(typing: Any, word: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.and_(arguments[0], builder.sub(arguments[0], WORD(1)))

    return types.int64(types.int64), lower


def mix(builder: Any, word: Any) -> Any:
    for shift, multiplier in ((30, FIRST_MULTIPLIER), (27, SECOND_MULTIPLIER)):
        word = builder.mul(builder.xor(word, builder.lshr(word, WORD(shift))), WORD(multiplier))
    return builder.xor(word, builder.lshr(word, WORD(31)))


@as_intrinsic
def mixed(typing: Any, word: Any) -> Lowering:
    return types.int64(types.int64), lambda context, builder, signature, arguments: mix(builder, arguments[0])


@as_intrinsic
def seeded_dice(typing: Any, seed: Any) -> Lowering:
    """On the stack, as `Stream(seed, 0)` begins."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        dice = cgutils.alloca_once(builder, WORD, size=LOG + 1)
        state = mix(builder, builder.add(arguments[0], WORD(GAMMA)))
        for place, word in enumerate((state, mix(builder, state), WORD(1), WORD(0), WORD(0))):
            builder.store(word, builder.gep(dice, [WORD(place)]))
        return dice

    return types.CPointer(types.int64)(types.int64), lower


def _words(context: Any, builder: Any, kind: Any, value: Any) -> Iterator[Any]:
    """Each plain value in nested tuples, as a 64-bit word."""
    if isinstance(kind, types.BaseTuple):
        for index, member in enumerate(kind):
            yield from _words(context, builder, member, builder.extract_value(value, index))
    else:
        yield context.cast(builder, value, getattr(kind, "dtype", kind), types.int64)


@as_intrinsic
def leaf_sum(typing: Any, values: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = WORD(0)
        for word in _words(context, builder, values, arguments[0]):
            result = builder.add(result, word)
        return result

    return types.int64(values), lower


@as_intrinsic
def packed(typing: Any, result: Any, bounds: Any) -> Lowering:
    """A result as one mixed-radix number, or -1 if it is out of `bounds`, a (lowest, size) for each outcome."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words, limits = (
            list(_words(context, builder, result, arguments[0])),
            _words(context, builder, bounds, arguments[1]),
        )
        code, outside, stride = WORD(0), ir.IntType(1)(0), WORD(1)
        for word, lowest, size in reversed(list(zip(words, limits, limits, strict=False))):
            digit = builder.sub(word, lowest)
            outside = builder.or_(outside, builder.icmp_unsigned(">=", digit, size))
            code = builder.add(code, builder.mul(digit, stride))
            stride = builder.mul(stride, size)
        return builder.select(outside, WORD(-1), code)

    return types.int64(result, bounds), lower
