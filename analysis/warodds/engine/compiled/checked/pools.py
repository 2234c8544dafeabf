"""The primitives as a designer's compiled code calls them. With `compiled/primitives.py`, they draw as Python does.

An argument that is annotated `int` must be a whole number, and one that is annotated `bool` is taken for its truth.
"""

from collections.abc import Callable
from typing import Any

from warodds.engine import amounts, bags, custom_dice, pools, rolls
from warodds.engine import dice as plain
from warodds.engine.compiled import intrinsics, primitives
from warodds.engine.compiled.checked.built_ins import map_over, sequence_of
from warodds.engine.compiled.checked.numbers import whole_word
from warodds.engine.compiled.checked.operators import is_atom, natively
from warodds.engine.compiled.checked.values import Held, Value, described
from warodds.engine.compiled.checked.writer import Writer, for_each_type
from warodds.engine.compiled.primitives import begin, reaching, scaled_die
from warodds.engine.custom_dice import Die
from warodds.engine.stream import A_POOL, FRACTION_BITS, GAMMA, LEAP, MOST_SIDES


def _showing(source: Any, count: int, sides: int, face: int) -> int:
    return reaching(source, count, sides, face) - reaching(source, count, sides, face + 1)


def graded(dice: Any, label: str, count: int, sides: int, needs: Any, when: bool = True) -> Any:
    source, needs = begin(dice, count, sides, when, A_POOL), (*needs, 1)
    return map_over(_grade, needs, source, count if when else 0, sides, needs)


def _grade(place: int, source: Any, count: int, sides: int, needs: Any) -> int:
    better = max((reaching(source, count, sides, needs[each] | 0) for each in range(place)), default=0)
    return max(reaching(source, count, sides, needs[place] | 0) - better, 0)  # `| 0` refuses a float


def best_set(dice: Any, label: str, count: int, sides: int, when: bool = True) -> pools.Match:
    source, size, height, sets = begin(dice, count, sides, when, A_POOL), 0, 0, 0
    for face in range(sides if when else 0, 0, -1):
        shown = _showing(source, count, sides, face)
        size, height, sets = max(size, shown), face if shown > size else height, sets + (shown > 1)
    return pools.Match(size, height, sets)


def uncancelled(
    dice: Any,
    label: str,
    count: int,
    against: int,
    sides: int,
    need: int = 1,
    same_face: int = False,
    when: bool = True,
) -> int:
    own, other, left, spare = begin(dice, count, sides, when, A_POOL), begin(dice, against, sides, when, A_POOL), 0, 0
    for face in range(sides if when else 0, max(need, 1) - 1, -1):
        spare = (0 if same_face else spare) + _showing(other, against, sides, face)
        shown = _showing(own, count, sides, face)
        left, spare = left + max(shown - spare, 0), max(spare - shown, 0)
    return left


# A pool of any die is its source, how many are rolled, and the die.


def _pool(dice: Any, count: Any, die: Any, when: bool) -> Any:
    source = begin(dice, count | 0, len(die.faces) if isinstance(die, Die) else die | 0, when, A_POOL)
    return source, count if when else 0, die


def _values(pool: Any, symbol: int = 0, above: int | None = None) -> Any:
    """What each die shows, or whether that is `above` a number."""
    (source, count, die), scaled = pool, 0
    for index in range(count):
        scaled = scaled_die(source, index, scaled, len(die.faces) if isinstance(die, Die) else die)
        value = die.amounts[scaled >> FRACTION_BITS][symbol] if isinstance(die, Die) else (scaled >> FRACTION_BITS) + 1
        yield value if above is None else value > above


def _numbered_pool(dice: Any, count: Any, die: Any, when: bool) -> Any:
    if isinstance(die, Die) and not die.is_numbered:
        raise ValueError
    return _pool(dice, count, die, when)


def _are_dice(given: Any) -> bool:
    return all(isinstance(each, Die) or 1 <= each <= MOST_SIDES for each in given)


def roll_faces(dice: Any, label: str, count: int, die: Any, when: bool = True) -> Any:
    pool = _pool(dice, count, die, when)
    return _symbols(0, pool) if die.is_numbered else map_over(_symbols, die.none, pool)


def _symbols(symbol: int, pool: Any) -> int:
    return int(sum(_values(pool, symbol)))


def unbeaten(
    dice: Any, label: str, count: int, die: Any, against: int, other: Any, when: bool = True
) -> custom_dice.Unbeaten:
    if not _are_dice((die, other)):
        raise ValueError
    own, theirs = _numbered_pool(dice, count, die, when), _numbered_pool(dice, against, other, when)
    return custom_dice.Unbeaten(_above(own, _best_or_0(theirs)), _above(theirs, _best_or_0(own)))


def _best_or_0(pool: Any) -> int:
    return int(max(max(_values(pool), default=0), 0))


def _above(pool: Any, least: int) -> int:
    return int(sum(_values(pool, 0, least)))


def _ranked(rank: int, rolled: Any, is_highest: bool) -> int:
    """The value at that place among all the pools, from the highest or from the lowest. A missing die is 0."""
    count = sum(pool[1] for pool in rolled)
    if rank >= count:
        return 0
    rank = rank if is_highest else count - 1 - rank
    low, high = min(min(_values(pool), default=2**61) for pool in rolled), max(_best_or_0(pool) for pool in rolled)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if sum(_above(pool, middle) for pool in rolled) > rank else (low, middle)
    return int(low)


def _mixed_pool(place: int, dice: Any, entries: Any, when: bool) -> Any:
    die, count = entries[place]
    return _numbered_pool(dice, count, die, when)


def _mixed(dice: Any, sizes: Any, keep: int, when: bool) -> Any:
    if not 1 <= keep <= pools.MOST_KEPT or (any(isinstance(die, Die) for die in sizes) and not _are_dice(sizes)):
        raise ValueError
    entries = tuple(sizes.items())
    return map_over(_mixed_pool, entries, dice, entries, when)


def highest_of(dice: Any, label: str, pools: Any, keep: int = 1, when: bool = True) -> Any:
    return sequence_of(_ranked, keep, _mixed(dice, pools, keep, when), True)


def lowest_of(dice: Any, label: str, pools: Any, keep: int = 1, when: bool = True) -> Any:
    return sequence_of(_ranked, keep, _mixed(dice, pools, keep, when), False)


def _kept(dice: Any, count: int, die: Die, keep: int, when: bool, is_highest: bool) -> int:
    pool = _numbered_pool(dice, count, die, when)
    return sum(_ranked(rank, (pool,), is_highest) for rank in range(min(keep, count)))


def keep_highest(dice: Any, label: str, count: int, sides: Any, keep: int = 1, when: bool = True) -> int:
    if isinstance(sides, Die):
        return _kept(dice, count, sides, keep, when, True)
    return primitives.keep_highest(dice, label, count, sides | 0, keep, when)


def keep_lowest(dice: Any, label: str, count: int, sides: Any, keep: int = 1, when: bool = True) -> int:
    if isinstance(sides, Die):
        return _kept(dice, count, sides, keep, when, False)
    return primitives.keep_lowest(dice, label, count, sides | 0, keep, when)


def roll_amount(dice: Any, label: str, amount: Any, times: int = 1, when: bool = True) -> int:
    return primitives.roll_amount(dice, label, amounts.as_expression(amount), times, when)


def draw(dice: Any, label: str, bag: Any, when: bool = True) -> bags.Drawn:
    if min(each | 0 for each in bag) < 0 and when:
        raise ValueError
    place, kind, before = primitives.roll(dice, label, sum(bag), when), 0, 0
    for count in bag:
        before += count
        kind += place > before
    return bags.Drawn(min(kind, len(bag) - 1), map_over(_left, bag, bag, kind if when else -1))


def _left(place: int, bag: Any, drawn: int) -> int:
    return int(max(bag[place] - (place == drawn), 0))


def draw_hand(dice: Any, label: str, bag: Any, count: int, when: bool = True) -> Any:
    if when and count < 0:
        raise ValueError
    left = bag
    for _ in range(count if when else 0):
        left = draw(dice, label, left).bag
    return map_over(_gone, bag, bag, left)


def _gone(place: int, bag: Any, left: Any) -> Any:
    return max(bag[place] - left[place], 0)


@for_each_type
def _as_expression(writer: Writer, amount: Value) -> Value:
    if isinstance(amount, amounts.DiceExpression):
        return amount
    if isinstance(amount, Held) and amount.kind is int:
        return writer.call(_plain_amount, amount)
    writer.guard(not is_atom(amount), f"has {described(amount)} as an amount")
    return natively(writer, amounts.as_expression, amount)


def _plain_amount(amount: int) -> amounts.DiceExpression:
    if not 0 <= amount <= amounts.LARGEST_BONUS:
        raise ValueError
    return amounts.DiceExpression(0, 1, amount)


def _wrapping(build: Callable[..., Any], *constants: int) -> Callable[..., Held]:
    return lambda writer, *values: Held(
        int, build(writer.builder, *(whole_word(writer, v) for v in values), *constants)
    )


WRITTEN: dict[Any, Callable[..., Value]] = {
    amounts.as_expression: _as_expression,
    intrinsics.advanced: _wrapping(intrinsics.stepped, GAMMA),
    intrinsics.leapt: _wrapping(intrinsics.stepped, LEAP),
    intrinsics.mixed: _wrapping(intrinsics.mix),
}
SHARED = (plain.roll, plain.passes, plain.successes, plain.total_passes, plain.total_within)
PRIMITIVES: dict[Any, Callable[..., Any]] = {
    **{each: primitives.REPLACEMENTS[each] for each in (*SHARED, rolls.roll_total, rolls.two_counts, rolls.pairs)},
    rolls.keep_highest: keep_highest,
    rolls.keep_lowest: keep_lowest,
    amounts.roll_amount: roll_amount,
    pools.graded: graded,
    pools.best_set: best_set,
    pools.uncancelled: uncancelled,
    pools.highest_of: highest_of,
    pools.lowest_of: lowest_of,
    custom_dice.roll_faces: roll_faces,
    custom_dice.unbeaten: unbeaten,
    bags.draw: draw,
    bags.draw_hand: draw_hand,
}
