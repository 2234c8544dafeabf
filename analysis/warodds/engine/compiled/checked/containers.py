"""Tuples, lists, dictionaries, ranges and iterators. Only a record's lists may change, so the rest are plain values."""

from collections.abc import Sequence
from functools import partial, reduce

from llvmlite import ir
from numba.core import cgutils

from warodds.engine.compiled.checked import fields
from warodds.engine.compiled.checked.numbers import calculated, compared, is_outside, whole
from warodds.engine.compiled.checked.values import (
    WHOLE,
    CompiledDice,
    Computed,
    Cursor,
    Entries,
    Generator,
    Held,
    Row,
    Slice,
    Value,
    described,
    filled,
    is_sequence,
    joined,
    kind_of,
    options_of,
    poured,
    word_of,
)
from warodds.engine.compiled.checked.writer import Writer, for_each_type
from warodds.engine.compiled.primitives import SPOILT

LONGEST_UNROLLED = 1000


def guard_one_holder(writer: Writer, *values: Value) -> None:
    is_iterator = any(isinstance(each, Cursor | Generator) for value in values for each in options_of(value))
    writer.guard(is_iterator, "keeps an iterator or a generator for later")


def as_own(writer: Writer, value: Value) -> Value:
    """A constant range or dictionary, in the form of one that is made during a fight."""
    if type(value) is range:
        return ranged(writer, value.start, value.stop, value.step)
    return Entries(tuple(value), tuple(value.values())) if type(value) is dict else value


def ranged(writer: Writer, *given: Value) -> Computed:
    writer.guard(not 1 <= len(given) <= 3)
    numbers = [whole(writer, each) for each in given]
    start, stop, step = (0, *numbers, 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    count = calculated(writer, "-", stop, start)
    if step != 1:
        count = calculated(writer, "-", 0, calculated(writer, "//", calculated(writer, "-", start, stop), step))
    return Computed(_stepped, _at_least(writer, count, 0), (start, step))


def _stepped(writer: Writer, place: Value, start: Value, step: Value) -> Value:
    return calculated(writer, "+", start, calculated(writer, "*", place, step))


def _at_least(writer: Writer, value: Value, least: Value) -> Value:
    return writer.where(compared(writer, "<", value, least), least, value)


def _at_most(writer: Writer, value: Value, most: Value) -> Value:
    return writer.where(compared(writer, ">", value, most), most, value)


@for_each_type
def length(writer: Writer, items: Value) -> Value:
    if isinstance(items := as_own(writer, items), Row | Computed):
        return items.length
    if not (is_sequence(items) or isinstance(items, Entries)):
        writer.leave(f"uses {described(items)} as a sequence")
    return len(items.keys if isinstance(items, Entries) else items)


@for_each_type
def element(writer: Writer, items: Value, place: Value) -> Value:
    """The place is in range."""
    if isinstance(items := as_own(writer, items), Row):
        return fields.read_item(writer, items, place)
    if isinstance(items, Computed):
        return items.kind(writer, place, *items.parts)
    return chosen(writer, place, items.keys if isinstance(items, Entries) else items)


def chosen(writer: Writer, place: Value, values: Sequence[Value]) -> Value:
    writer.guard(not values)
    if not isinstance(place, Held):
        writer.guard(not 0 <= place < len(values))
        return values[place]
    builder, shape, words = writer.builder, reduce(joined, values), []
    for column in zip(*(poured(builder, each, shape) for each in values), strict=True):
        if all(isinstance(word, ir.Constant) for word in column):
            table = cgutils.global_constant(writer.program.module, "table", ir.Constant.literal_array(column))
            words.append(builder.load(builder.gep(table, [WHOLE(0), place.word])))
        else:
            found = column[0]
            for number, word in enumerate(column[1:], 1):
                found = builder.select(builder.icmp_signed("==", place.word, WHOLE(number)), word, found)
            words.append(found)
    return filled(shape, iter(words))


def _in_range(writer: Writer, index: Value, size: Value) -> Value:
    """An index below 0 counts from the end."""
    index = _from_the_start(writer, index, size)
    writer.guard(is_outside(writer, index, 0, calculated(writer, "-", size, 1)))
    return index


def _from_the_start(writer: Writer, index: Value, size: Value) -> Value:
    index = whole(writer, index)
    return calculated(writer, "+", index, writer.where(compared(writer, "<", index, 0), size, 0))


def _word_of_dice(writer: Writer, dice: Held, index: int) -> Value:
    return writer.builder.gep(fields.typed(writer, dice.word), [WHOLE(index)])


def item(writer: Writer, items: Value, index: Value) -> Value:
    """Of anything but a dictionary."""
    if kind_of(items) is CompiledDice and not writer.spot:
        return False if index == SPOILT else Held(int, writer.builder.load(_word_of_dice(writer, items, index)))
    if isinstance(index, Slice):
        return _sliced(writer, items, *index)
    return element(writer, items, _in_range(writer, index, length(writer, items)))


@for_each_type
def _sliced(writer: Writer, items: Value, *limits: Value) -> Value:
    start, stop, step = limits = tuple(None if each is None else whole(writer, each) for each in limits)
    if is_sequence(items) and not any(isinstance(each, Held) for each in limits):
        writer.guard(step == 0)
        return items[start:stop:step]
    size = length(writer, items)
    writer.guard(step not in (None, 1), "takes a slice that has a step")
    first, end = (
        usual if given is None else _at_most(writer, _at_least(writer, _from_the_start(writer, given, size), 0), size)
        for given, usual in ((start, 0), (stop, size))
    )
    count = _at_least(writer, calculated(writer, "-", end, first), 0)
    if isinstance(items, Row):
        return fields.part_of(writer, items, first, count)
    return Computed(_shifted, count, (items, first))


def _shifted(writer: Writer, place: Value, items: Value, first: Value) -> Value:
    return element(writer, items, calculated(writer, "+", place, first))


@for_each_type
def store_item(writer: Writer, items: Value, index: Value, value: Value) -> None:
    if kind_of(items) is CompiledDice and not writer.spot:
        if index == SPOILT:
            writer.guard(value)
        else:
            writer.builder.store(word_of(value), _word_of_dice(writer, items, index))
    elif not isinstance(items, Row):
        writer.leave(f"changes {described(items)} that is no field of a record")
    else:
        writer.guard(isinstance(index, Slice), "assigns to a slice")
        fields.write_item(writer, items, _in_range(writer, index, items.length), value)


@for_each_type
def unpacked(writer: Writer, items: Value, count: int | None = None) -> tuple[Value, ...]:
    """Without a `count`, its length must be the same in every fight."""
    size = length(writer, items := _unread(items))
    if count is None:
        writer.guard(isinstance(size, Held) or size > LONGEST_UNROLLED, "makes a sequence whose length may vary")
    else:
        writer.guard(compared(writer, "!=", size, count))
    return tuple(element(writer, items, place) for place in range(size if count is None else count))


def _unread(items: Value) -> Value:
    """Only its own `for` loop ever holds a cursor that has moved on."""
    return items.items if isinstance(items, Cursor) else items


@for_each_type
def cursor_on(writer: Writer, items: Value) -> Cursor:
    writer.guard(isinstance(items, Generator), "loops over a generator")
    length(writer, items := _unread(items))
    return Cursor(items, 0)


def _iterator(writer: Writer, kind: Value, sequences: Sequence[Value], *parts: Value) -> Cursor:
    sequences = [cursor_on(writer, each).items for each in sequences]
    size = reduce(partial(_at_most, writer), [length(writer, each) for each in sequences] or [0])
    return Cursor(Computed(kind, size, (*parts, *sequences)), 0)


def enumerated(writer: Writer, iterable: Value, start: Value = 0) -> Cursor:
    return _iterator(writer, _numbered, [iterable], whole(writer, start))


def zipped(writer: Writer, *sequences: Value, strict: Value = False) -> Cursor:
    cursor = _iterator(writer, _side_by_side, sequences)
    for each in cursor.items.parts if strict is not False else ():
        writer.guard(compared(writer, "!=", length(writer, each), cursor.items.length))
    return cursor


def backwards(writer: Writer, items: Value, /) -> Cursor:
    return _iterator(writer, _from_the_end, [items], calculated(writer, "-", length(writer, items), 1))


def _numbered(writer: Writer, place: Value, start: Value, items: Value) -> Value:
    return calculated(writer, "+", place, start), element(writer, items, place)


def _side_by_side(writer: Writer, place: Value, *sequences: Value) -> Value:
    return tuple(element(writer, each, place) for each in sequences)


def _from_the_end(writer: Writer, place: Value, last: Value, items: Value) -> Value:
    return element(writer, items, calculated(writer, "-", last, place))
