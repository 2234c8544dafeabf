"""Reading and writing records, as `engine/records.py` does in Python.

A designer's record is assigned by reference. Its place then holds, in a hidden word, how far off that record is.
"""

from enum import IntEnum
from typing import Any

from llvmlite import ir

from warodds.engine.compiled.checked.numbers import (
    as_float,
    as_member,
    compared,
    is_outside,
    whole,
    whole_word,
)
from warodds.engine.compiled.checked.values import (
    FLOAT,
    WHOLE,
    Held,
    Row,
    Value,
    Word,
    described,
    is_sequence,
    kind_of,
    word_of,
)
from warodds.engine.compiled.checked.writer import Writer, for_each_type
from warodds.engine.records import (
    CHANGES,
    MOVED,
    SCALARS,
    fields_of,
    is_record,
    is_tuple,
    layout_of,
    parts_of,
    tuple_of,
)
from warodds.engine.references import is_designers, is_ordinary

BYTE = ir.IntType(8)


def offset(writer: Writer, pointer: Word, distance: Any) -> Word:
    return writer.builder.gep(pointer, [WHOLE(distance) if isinstance(distance, int) else distance], inbounds=True)


def typed(writer: Writer, pointer: Word, kind: Any = WHOLE) -> Word:
    return writer.builder.bitcast(pointer, kind.as_pointer())


def _field(writer: Writer, kind: Any, pointer: Word, name: str) -> Word:
    return offset(writer, pointer, layout_of(kind).fields[name][1])


def read_field(writer: Writer, record: Held, name: str) -> Value:
    kind, length = parts_of(fields_of(record.kind)[name])
    pointer = _field(writer, record.kind, record.word, name)
    if not length:
        return read(writer, kind, pointer)
    is_counted = is_designers(record.kind) and (not is_record(kind) or kind in writer.program.moved)
    changes = Held(Row, _field(writer, record.kind, record.word, CHANGES + name)) if is_counted else None
    return Row(kind, Held(Row, pointer), length, changes, 0, False)


def read(writer: Writer, kind: Any, pointer: Word) -> Value:
    builder = writer.builder
    if is_record(kind) or is_tuple(kind):
        held_as = kind if is_record(kind) else tuple_of(kind)[0]
        if not is_ordinary(held_as):
            writer.leave(f"reads {described(Held(held_as))}")
    if is_record(kind):
        if kind in writer.program.moved:
            pointer = builder.gep(pointer, [builder.load(typed(writer, _field(writer, kind, pointer, MOVED)))])
        return Held(kind, pointer)
    if is_tuple(kind):
        members = tuple_of(kind)[1].items()
        return held_as._make(read(writer, each, _field(writer, kind, pointer, name)) for name, each in members)
    if kind is bool:
        return Held(bool, builder.icmp_unsigned("!=", builder.load(pointer), BYTE(0)))
    _guard_known(writer, kind)
    word = builder.load(typed(writer, pointer, FLOAT if kind is float else WHOLE))
    return Held(kind, word) if kind in SCALARS else as_member(writer, kind, word)


def _guard_known(writer: Writer, kind: Any) -> None:
    is_known = kind in (int, float) or (isinstance(kind, type) and issubclass(kind, IntEnum))
    writer.guard(not is_known, "uses a field that is no int, float, bool or IntEnum")


@for_each_type
def write_field(writer: Writer, record: Value, name: str, value: Value) -> None:
    if not is_record(kind_of(record)):
        writer.leave(f"changes {described(record)}")
    writer.guard(name not in fields_of(record.kind))
    kind, length = parts_of(fields_of(record.kind)[name])
    writer.guard(bool(length), "replaces the whole of a record's list")
    write(writer, kind, _field(writer, record.kind, record.word, name), value)


def write(writer: Writer, kind: Any, pointer: Word, value: Value) -> None:
    builder = writer.builder
    if is_record(kind):
        writer.for_each(value, lambda each: _refer(writer, kind, pointer, each))
    elif is_tuple(kind):
        writer.for_each(value, lambda each: _write_members(writer, kind, pointer, each))
    elif kind is float:
        builder.store(word_of(as_float(writer, value)), typed(writer, pointer, FLOAT))
    elif kind is bool:
        writer.guard(is_outside(writer, value := whole(writer, value), 0, 1))
        builder.store(builder.trunc(word_of(value), BYTE), pointer)
    else:
        _guard_known(writer, kind)
        builder.store(whole_word(writer, value), typed(writer, pointer))


def _refer(writer: Writer, kind: type, pointer: Word, record: Value) -> None:
    if kind_of(record) is not kind or not is_designers(kind):
        writer.leave(f"puts {described(record)} in the place of {described(Held(kind))}")
    writer.program.seen_to_move.add(kind)
    there, here = (writer.builder.ptrtoint(each, WHOLE) for each in (record.word, pointer))
    writer.builder.store(writer.builder.sub(there, here), typed(writer, _field(writer, kind, pointer, MOVED)))


def _write_members(writer: Writer, kind: Any, pointer: Word, value: Value) -> None:
    members = tuple_of(kind)[1]
    writer.guard(not (is_sequence(value) and isinstance(value, tuple) and len(value) == len(members)))
    for (name, each), member in zip(members.items(), value, strict=True):
        write(writer, each, _field(writer, kind, pointer, name), member)


def _place(writer: Writer, row: Row, index: Value) -> Word:
    distance = writer.builder.mul(word_of(index), WHOLE(layout_of(row.kind).itemsize))
    return offset(writer, row.start.word, distance)


def _changes(writer: Writer, row: Row) -> Value:
    return Held(int, writer.builder.load(typed(writer, row.changes.word))) if row.changes else 0


def _guard_unchanged(writer: Writer, row: Row) -> None:
    if row.changes and row.is_slice is not False:
        is_stale = writer.where(row.is_slice, compared(writer, "!=", _changes(writer, row), row.stamp), False)
        writer.guard(is_stale, "reads a slice of a list that has changed since")


def read_item(writer: Writer, row: Row, index: Value) -> Value:
    """The index is in range."""
    _guard_unchanged(writer, row)
    return read(writer, row.kind, _place(writer, row, index))


def write_item(writer: Writer, row: Row, index: Value, value: Value) -> None:
    writer.guard(row.is_slice, "changes a copy of a list")
    write(writer, row.kind, _place(writer, row, index), value)
    if row.changes:
        writer.builder.store(writer.builder.add(_changes(writer, row).word, WHOLE(1)), typed(writer, row.changes.word))


def part_of(writer: Writer, row: Row, first: Value, length: Value) -> Row:
    _guard_unchanged(writer, row)
    start = Held(Row, _place(writer, row, first))
    return row._replace(start=start, length=length, stamp=_changes(writer, row), is_slice=True)
