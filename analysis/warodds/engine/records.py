"""Mutable state for whole fights.

A `Record` class declares fields. An instance is a view of one NumPy record, which a kernel receives as a single
pointer. So `fight.sides[0].models[3].x` reads the same in Python and compiled, and a fight allocates nothing.
"""

from enum import IntEnum
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin

SCALARS = {int: "i8", float: "f8", bool: "?"}


class Record:
    """A field is an int, float, bool, IntEnum or Record, or `Annotated[list[SomeRecord], length]`."""

    _hints: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls._hints = dict(cls.__annotations__)
        for name, hint in cls._hints.items():
            setattr(cls, name, _scalar_field(name, hint) if _is_scalar(hint) else _NestedField(name, hint))

    def __init__(self, row: Any = None) -> None:
        """With no `row`, a new record of zeros."""
        if row is None:
            import numpy as np

            row = np.zeros(1, self._layout())[0]
        self._row = row

    def set(self, **values: object) -> Self:
        """For laying a fight out; rules assign to fields."""
        for name, value in values.items():
            self._row[name] = value
        return self

    @classmethod
    def _layout(cls) -> Any:
        import numpy as np

        def field(name: str, hint: Any) -> tuple[Any, ...]:
            if _is_scalar(hint):
                return name, SCALARS.get(hint, "i8")
            kind, length = _nested(hint)
            return (name, kind._layout()) if length is None else (name, kind._layout(), (length,))

        return np.dtype([field(name, hint) for name, hint in cls._hints.items()], align=True)


def as_array(record: Record) -> Any:
    """The one-element array behind a record that was made with no `row`."""
    return record._row.base


def words_of(record: Record) -> Any:
    """A copy of a record, or of one nested in it, as 64-bit words."""
    import numpy as np

    return np.frombuffer(record._row.tobytes(), np.int64)


def word_offset(outer: Record, inner: Record) -> int:
    """The word of `outer` at which a record nested in it starts."""
    start, nested = (record._row.__array_interface__["data"][0] for record in (outer, inner))
    return int(nested - start) // 8


def _is_scalar(hint: Any) -> bool:
    return hint in SCALARS or (isinstance(hint, type) and issubclass(hint, IntEnum))


def _nested(hint: Any) -> tuple[type[Record], int | None]:
    if get_origin(hint) is Annotated:
        members, length = get_args(hint)
        return get_args(members)[0], length
    return hint, None


def _scalar_field(name: str, kind: type) -> property:
    """Reads as a plain Python value: NumPy's own booleans add up differently from compiled ones."""

    def assign(record: Record, value: object) -> None:
        record._row[name] = value

    return property(lambda record: kind(record._row[name]), assign)


class _NestedField:
    def __init__(self, name: str, hint: Any) -> None:
        self._name = name
        self._kind, self._length = _nested(hint)

    def __get__(self, record: Record, owner: type) -> Any:
        rows = record._row[self._name]
        views = self._kind(rows) if self._length is None else [self._kind(row) for row in rows]
        vars(record)[self._name] = views
        return views
