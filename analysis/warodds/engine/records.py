"""Mutable state for whole fights.

A `Record` class declares fields. An instance is a view of one NumPy record, which a kernel receives as a single
pointer. So `fight.sides[0].models[3].x` reads the same in Python and compiled, and a fight allocates nothing.
"""

from enum import IntEnum
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Self, cast, get_args, get_origin

from warodds.errors import RuleError


class Byte(int):
    """From -128 to 127, for a large table."""


SCALARS = {int: "i8", float: "f8", bool: "?", Byte: "i1"}
FIELDS = "an int, float, bool, IntEnum, Record or Unit, or a list such as Annotated[list[int], 10]"


class Record:
    """The state of a fight. Subclass it, and annotate its fields, which all start as 0.

    A field is an int, float, bool, IntEnum or Record, or a list of one of those, as in `Annotated[list[Model], 20]`.
    A field whose type is a `Unit` or `Inputs` class holds its numbers, to be read.
    """

    _hints: ClassVar[dict[str, Any]] = {}
    _row: Any

    def __init_subclass__(cls) -> None:
        cls._hints = cls._hints | get_annotations(cls, eval_str=True)
        for name, hint in cls._hints.items():
            kind, length = parts_of(hint)
            if name in vars(cls):
                raise RuleError(f"{cls.__name__}.{name} has a value, but a field starts as 0. Set it at deployment.")
            if not (_is_scalar(kind) or _is_tuple(kind) or is_record(kind)) or (length and _is_tuple(kind)):
                raise RuleError(f"{cls.__name__}.{name} cannot be part of a Record. Make it {FIELDS}.")
            setattr(cls, name, _NestedField(name, kind, length) if length or is_record(kind) else _field(name, kind))

    def __init__(self, row: Any = None) -> None:
        """With no `row`, a new record of zeros."""
        if row is None:
            import numpy as np

            row = np.zeros(1, _layout(cast(type, type(self))))[0]
        vars(self)["_row"] = row

    def set(self, **values: object) -> Self:
        """For laying a fight out; rules assign to fields."""
        for name, value in values.items():
            self._row[name] = value
        return self

    def __setattr__(self, name: str, value: object) -> None:
        """A misspelt field would otherwise be made on the spot."""
        if name not in self._hints:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        _check_whole(value, self._hints[name])
        self._row[name] = value._row if isinstance(value, Record) else value


def clear(record: Record) -> None:
    """Every field back to 0."""
    import numpy as np

    for name in record._hints:
        record._row[name] = np.zeros((), record._row.dtype[name].base)


def fields_of(kind: type[Record]) -> dict[str, Any]:
    return kind._hints


def is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def parts_of(hint: Any) -> tuple[Any, int | None]:
    """What a field holds, and how many of them if it is a list."""
    if get_origin(hint) is Annotated and get_args(get_args(hint)[0]):
        members, length, *_ = get_args(hint)
        return (get_args(members)[0], length) if isinstance(length, int) and length > 0 else (None, None)
    return hint, None


def as_array(record: Record) -> Any:
    """The one-element array behind a record that was made with no `row`."""
    return record._row.base


def words_of(record: Record) -> Any:
    """A copy of a record, or of one nested in it, as 64-bit words."""
    import numpy as np

    return np.frombuffer(record._row.tobytes(), np.int64)


def word_offset(outer: Record, inner: "Record | Values") -> int:
    """The word of `outer` at which something nested in it starts."""
    import numpy as np

    start, nested = (np.frombuffer(each._row, np.uint8).ctypes.data for each in (outer, inner))
    return int(nested - start) // 8


def copy_into(outer: Record, inner: Record, source: Record) -> None:
    """Makes `inner` like `source`. It is nested in `outer`, which was made with no `row`."""
    first, words = word_offset(outer, inner), words_of(source)
    as_array(outer).view(words.dtype)[first : first + len(words)] = words


class Values:
    """A list field of numbers."""

    def __init__(self, row: Any, kind: type) -> None:
        self._row, self._kind = row, kind

    def __len__(self) -> int:
        return len(self._row)

    def __getitem__(self, place: int | slice) -> Any:
        return Values(self._row[place], self._kind) if isinstance(place, slice) else self._kind(self._row[place])

    def __setitem__(self, place: int | slice, value: object) -> None:
        _check_whole(value, self._kind)
        self._row[place] = value


def _check_whole(value: object, kind: Any) -> None:
    if kind is int and isinstance(value, float):
        raise TypeError(f"{value} is a float, but this field holds an int. Use // to divide, or round()")


def _is_scalar(hint: Any) -> bool:
    return isinstance(hint, type) and (hint in SCALARS or issubclass(hint, IntEnum))


def _is_tuple(hint: Any) -> bool:
    return hasattr(hint, "_held_as") or hasattr(hint, "_fields")


@cache
def _members(kind: Any) -> tuple[Any, dict[str, Any]]:
    """The NamedTuple for a field that is read as one, and the types in it."""
    held_as = kind._held_as() if hasattr(kind, "_held_as") else kind
    return held_as, get_annotations(held_as, eval_str=True)


@cache
def _layout(kind: Any) -> Any:
    import numpy as np

    if _is_scalar(kind):
        return np.dtype(SCALARS.get(kind, "i8"))
    hints = {name: parts_of(hint) for name, hint in (kind._hints if is_record(kind) else _members(kind)[1]).items()}
    return np.dtype(
        [(name, _layout(each), (length,) if length else ()) for name, (each, length) in hints.items()], True
    )


def _value(kind: Any, held: Any) -> Any:
    """As plain Python: NumPy's own booleans add up differently from compiled ones."""
    if _is_tuple(kind):
        held_as, hints = _members(kind)
        return held_as._make(map(_value, hints.values(), held))
    try:
        return kind(held)
    except ValueError:  # 0, in an enumeration that has no such member
        return int(held)


def _field(name: str, kind: Any) -> property:
    if kind in SCALARS:
        return property(lambda record: kind(record._row[name]))
    return property(lambda record: _value(kind, record._row[name].item()))


class _NestedField:
    def __init__(self, name: str, kind: Any, length: int | None) -> None:
        self._name, self._kind, self._length = name, kind, length

    def __get__(self, record: Record | None, owner: type) -> Any:
        if record is None:
            return self
        rows, kind = record._row[self._name], self._kind
        views = Values(rows, kind) if _is_scalar(kind) else list(map(kind, rows)) if self._length else kind(rows)
        vars(record)[self._name] = views
        return views
