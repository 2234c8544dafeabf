"""Mutable state for whole fights.

A `Record` class declares fields. An instance is a view of one NumPy record, which a kernel receives as a single
pointer. So `fight.sides[0].models[3].x` reads the same in Python and compiled, and a fight allocates nothing.

A designer's records and lists are Python's own in this: to assign one is to refer to it, and a slice is a copy. A
bundled record is copied, and a slice of its list is a view, as they are in numba.
"""

from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import cache
from inspect import get_annotations
from numbers import Integral, Real
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NoReturn, Self, cast, get_args, get_origin

from warodds.engine.references import is_designers
from warodds.errors import RuleError


def widened(byte: int) -> int:
    """A `Byte` as an int. Compiled, a tuple that holds one would otherwise be of another type."""
    return byte + 0


if TYPE_CHECKING:
    Byte = int
    Single = float
else:

    class Byte(int):
        """From -128 to 127, for a large table or a small state."""

    class Single(float):
        """Half the size of a float, for a list that is read by `lanes.py`. Such a list starts on a cache line."""


CACHE_LINE = 64
SCALARS = {int: "i8", float: "f8", bool: "?", Byte: "i1", Single: "f4"}
FIELDS = "an int, float, bool, IntEnum, Record or Unit, or a list such as Annotated[list[int], 10]"
MOVED, CHANGES = "moved by", "changes to "
"""Hidden words of a designer's record, and of each of its lists, for `compiled/checked/fields.py`."""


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
            if not (_is_scalar(kind) or is_tuple(kind) or is_record(kind)):
                raise RuleError(f"{cls.__name__}.{name} cannot be part of a Record. Make it {FIELDS}.")
            setattr(cls, name, _NestedField(name, kind, length) if length or is_record(kind) else _field(name, kind))

    def __init__(self, row: Any = None) -> None:
        """With no `row`, a new record of zeros."""
        if row is None:
            import numpy as np

            layout = layout_of(cast(type, type(self)))
            room = np.zeros(layout.itemsize + CACHE_LINE, np.uint8)
            row = np.ndarray(1, layout, room, -room.ctypes.data % CACHE_LINE)[0]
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
        kind, length = parts_of(self._hints[name])
        if length and is_designers(type(self)):
            vars(self)[name] = _as_list(value, kind, length)
        elif is_record(kind) and is_designers(kind):
            vars(self)[name] = _checked(value, kind)
        else:
            self._row[name] = value._row if isinstance(value, Record) else value if length else _checked(value, kind)


def clear(record: Record) -> None:
    """Every field back to 0."""
    import numpy as np

    for name in record._hints:
        record._row[name] = np.zeros((), record._row.dtype[name].base)
        if is_designers(type(record)):
            vars(record).pop(name, None)


def fields_of(kind: type[Record]) -> dict[str, Any]:
    return kind._hints


def is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def kinds_within(kind: Any) -> list[Any]:
    """It, and the type of every field in it, however deep."""
    hints = kind._hints if is_record(kind) else tuple_of(kind)[1] if is_tuple(kind) else {}
    inner = (each for hint in hints.values() for each in kinds_within(parts_of(hint)[0]))
    return list(dict.fromkeys([tuple_of(kind)[0] if is_tuple(kind) else kind, *inner]))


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
    """A list field of numbers, or of tuples of them."""

    def __init__(self, row: Any, kind: type) -> None:
        self._row, self._kind = row, kind

    def __len__(self) -> int:
        return len(self._row)

    def __getitem__(self, place: int | slice) -> Any:
        assert self._kind is not Single, "read it with lane()"
        return (
            Values(self._row[place], self._kind) if isinstance(place, slice) else _value(self._kind, self._row[place])
        )

    def __setitem__(self, place: int | slice, value: object) -> None:
        self._row[place] = _checked(value, self._kind) if isinstance(value, Real) else value


class FixedList(list[Any]):
    """A list field of a designer's record. Its length cannot change, and it takes only what its field declares."""

    def __init__(self, kind: Any, items: Iterable[Any]) -> None:
        super().__init__(items)
        self.kind = kind

    def __setitem__(self, place: Any, value: Any) -> None:
        if isinstance(place, slice):
            value = _as_list(value, self.kind, len(self[place]))
        super().__setitem__(place, value if isinstance(place, slice) else _as_item(value, self.kind))

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(
            f"a record's list always has its {len(self)} places, so nothing can be added or removed. "
            "Keep a count of those in use, and fill a gap with the last of them: models[gap] = models[left]"
        )

    append = extend = insert = pop = remove = clear = __delitem__ = __iadd__ = __imul__ = _refuse


def _as_list(value: Any, kind: Any, length: int) -> FixedList:
    if not (isinstance(value, FixedList) and value.kind is kind):
        value = FixedList(kind, [_as_item(each, kind) for each in value])
    if len(value) != length:
        raise TypeError(
            f"a record's list cannot change its length, and these {len(value)} items are for {length} places"
        )
    return cast(FixedList, value)


def _as_item(value: object, kind: Any) -> Any:
    """As a field would give it back."""
    held = _checked(value, kind)
    return held if is_record(kind) else _value(kind, held if is_tuple(kind) else layout_of(kind).type(held))


def _checked(value: Any, kind: Any) -> Any:
    """NumPy would round a float or a Fraction, read a number out of text, and take any number for True."""
    if is_tuple(kind):
        hints = tuple_of(kind)[1]
        if isinstance(value, tuple) and len(value) == len(hints):
            return tuple(map(_checked, value, hints.values()))
    elif is_record(kind):
        if isinstance(value, kind):
            return value
    elif isinstance(value, Real if kind in (float, Single) else Integral) or getattr(value, "dtype", None) == "bool":
        if kind is bool and value not in (0, 1):
            raise TypeError(f"{value} is neither True nor False, but this field holds a bool. Use bool()")
        return float(value) if kind in (float, Single) else int(value)
    elif isinstance(value, float):
        raise TypeError(f"{value} is a float, but this field holds {_a(kind)}. Use // to divide, or round()")
    raise TypeError(f"this field holds {_a(kind)}, and not {_a(type(value))}")


def _a(kind: type) -> str:
    return f"{'an' if kind.__name__[0] in 'aeiouAEIOU' else 'a'} {kind.__name__}"


def _is_scalar(hint: Any) -> bool:
    return isinstance(hint, type) and (hint in SCALARS or issubclass(hint, IntEnum))


def is_tuple(hint: Any) -> bool:
    return hasattr(hint, "_held_as") or hasattr(hint, "_fields")


@cache
def tuple_of(kind: Any) -> tuple[Any, dict[str, Any]]:
    """The NamedTuple for a field that is read as one, and the types in it."""
    held_as = kind._held_as() if hasattr(kind, "_held_as") else kind
    return held_as, get_annotations(held_as, eval_str=True)


@cache
def layout_of(kind: Any) -> Any:
    import numpy as np

    if _is_scalar(kind):
        return np.dtype(SCALARS.get(kind, "i8"))
    hints = {name: parts_of(hint) for name, hint in (kind._hints if is_record(kind) else tuple_of(kind)[1]).items()}
    fields = [(name, layout_of(each), (length,) if length else ()) for name, (each, length) in hints.items()]
    if is_record(kind) and is_designers(kind):
        hidden = [MOVED, *(CHANGES + name for name, (_, length) in hints.items() if length)]
        fields += [(name, np.dtype("i8"), ()) for name in hidden]
    lined_up = {name for name, (each, _) in hints.items() if Single in kinds_within(each)}
    return _on_cache_lines(fields, lined_up) if lined_up else np.dtype(fields, True)


def _on_cache_lines(fields: list[Any], lined_up: Collection[str]) -> Any:
    import numpy as np

    places, end = {}, 0
    for name, *form in fields:
        end += -end % (CACHE_LINE if name in lined_up else 8)
        places[name] = np.dtype(tuple(form)), end
        end += places[name][0].itemsize
    formats, offsets = zip(*places.values(), strict=True)
    return np.dtype(
        {"names": [*places], "formats": formats, "offsets": offsets, "itemsize": end + -end % CACHE_LINE}, True
    )


def _value(kind: Any, held: Any) -> Any:
    """As plain Python: NumPy's own booleans add up differently from compiled ones."""
    if is_tuple(kind):
        held_as, hints = tuple_of(kind)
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
        if self._length and is_designers(owner):
            views: Any = FixedList(kind, map(kind, rows) if is_record(kind) else (_value(kind, each) for each in rows))
        else:
            views = Values(rows, kind) if not is_record(kind) else list(map(kind, rows)) if self._length else kind(rows)
        vars(record)[self._name] = views
        return views
