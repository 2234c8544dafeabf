"""The few operations written directly in LLVM: stack memory, wrapping arithmetic, and walking nested tuples."""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

from warodds.engine.stream import FIRST_MULTIPLIER, GAMMA, LEAP, SECOND_MULTIPLIER, TRIAL_GAMMA

WORD = ir.IntType(64)
LOW_HALF = WORD(2**32 - 1)
LANES = 224
"""Trials that a step function advances together. Their states lie field by field, this far apart.

With a power of two, their addresses would compete for the same few cache sets.
"""
WIDEST_VECTORS = '"prefer-vector-width"="512"'
"""Without it LLVM uses half of each AVX-512 register on Intel processors. It changes nothing on others."""

Lowering = tuple[Any, Callable[..., Any]]


def _intrinsic(definition: Callable[..., Lowering]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = intrinsic(definition)
    return compiled


@_intrinsic
def stack_dice(typing: Any) -> Lowering:
    """Four words on the stack, which LLVM keeps in registers. In an array they would stop it vectorising."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, WORD, size=4)

    return types.CPointer(types.int64)(), lower


def _stepping(stride: int) -> Callable[..., Any]:
    def step(typing: Any, state: Any, times: Any) -> Lowering:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.add(arguments[0], builder.mul(arguments[1], WORD(stride)))

        return types.int64(types.int64, types.int64), lower

    return _intrinsic(step)


# Numba's own signed arithmetic may not overflow, and its unsigned arithmetic turns to floats when mixed.
advanced = _stepping(GAMMA)
leapt = _stepping(LEAP)
trial_state = _stepping(TRIAL_GAMMA)


def interleaving(vectors: int) -> Callable[..., Any]:
    """Called as the last statement of a loop, the result has LLVM work on this many full-width vectors at once.

    A trial is one long chain of dependent operations, which alone leaves most of the processor idle. LLVM interleaves
    only small loops unless the jump back says otherwise, and that jump is the next one that numba writes.
    """

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        set.add(builder.function.attributes, WIDEST_VECTORS)  # llvmlite's own `add` knows no quoted attributes
        count = builder.module.add_metadata(["llvm.loop.interleave.count", ir.IntType(32)(vectors)])
        loop = ir.MDValue(builder.module, [], str(len(builder.module.metadata)))
        loop.operands = (loop, count)

        def branch(target: Any) -> Any:
            del builder.branch
            jump = builder.branch(target)
            jump.set_metadata("llvm.loop", loop)
            return jump

        builder.branch = branch
        return context.get_dummy_value()

    def interleave(typing: Any) -> Lowering:
        return types.none(), lower

    return _intrinsic(interleave)


@_intrinsic
def lowest_bit(typing: Any, word: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), lower


@_intrinsic
def mixed(typing: Any, word: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = arguments[0]
        for shift, multiplier in ((30, FIRST_MULTIPLIER), (27, SECOND_MULTIPLIER)):
            word = builder.mul(builder.xor(word, builder.lshr(word, WORD(shift))), WORD(multiplier))
        return builder.xor(word, builder.lshr(word, WORD(31)))

    return types.int64(types.int64), lower


def _words(context: Any, builder: Any, kind: Any, value: Any) -> Iterator[Any]:
    """Each plain value in nested tuples, as a 64-bit word."""
    if isinstance(kind, types.BaseTuple):
        for index, member in enumerate(kind):
            yield from _words(context, builder, member, builder.extract_value(value, index))
    elif isinstance(kind, types.Float):
        raise TypingError(
            "an outcome or a state holds a fraction, but only whole numbers are allowed. Use // to divide."
        )
    else:
        yield context.cast(builder, value, getattr(kind, "dtype", kind), types.int64)


def _from_words(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_from_words(context, builder, member, words) for member in kind])
    return context.cast(builder, next(words), types.int64, getattr(kind, "dtype", kind))


def _fields(context: Any, builder: Any, kind: Any, lanes: Any, lane: Any) -> Iterator[Any]:
    """Pointers to each field of one lane."""
    pointer = builder.gep(context.make_array(kind)(context, builder, lanes).data, [lane], inbounds=True)
    while True:
        yield pointer
        pointer = builder.gep(pointer, [WORD(LANES)], inbounds=True)


@_intrinsic
def leaf_sum(typing: Any, values: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = WORD(0)
        for word in _words(context, builder, values, arguments[0]):
            result = builder.add(result, word)
        return result

    return types.int64(values), lower


@_intrinsic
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
            # Codes fit in 32 bits, and saying so gets a multiplication that every vector unit has.
            code = builder.add(code, builder.mul(builder.and_(digit, LOW_HALF), builder.and_(stride, LOW_HALF)))
            stride = builder.mul(stride, size)
        return builder.select(outside, WORD(-1), code)

    return types.int64(result, bounds), lower


@_intrinsic
def store_lane(typing: Any, lanes: Any, lane: Any, state: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = _fields(context, builder, lanes, arguments[0], arguments[1])
        for word in _words(context, builder, state, arguments[2]):
            builder.store(word, next(fields))
        return context.get_dummy_value()

    return types.none(lanes, types.int64, state), lower


@_intrinsic
def check_state(typing: Any, start: Any, later: Any) -> Lowering:
    """A lane is read back with the types of the first state, so a later one must fit them."""

    def kinds(kind: Any) -> list[Any]:
        return [each for member in kind for each in kinds(member)] if isinstance(kind, types.BaseTuple) else [kind]

    if len(kinds(start)) != len(kinds(later)):
        raise TypingError("a step must give a state with the same fields as the start.")
    if any(
        isinstance(first, types.Boolean) and not isinstance(then, types.Boolean)
        for first, then in zip(kinds(start), kinds(later), strict=True)
    ):
        raise TypingError("a field of the state starts as True or False, and then holds a number. Start it at 0.")
    return types.none(start, later), lambda context, *_: context.get_dummy_value()


@_intrinsic
def load_lane(typing: Any, lanes: Any, lane: Any, like: Any) -> Lowering:
    """One lane's state, with the type of `like`."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = _fields(context, builder, lanes, arguments[0], arguments[1])
        return _from_words(context, builder, like, map(builder.load, fields))

    return like(lanes, types.int64, like), lower
