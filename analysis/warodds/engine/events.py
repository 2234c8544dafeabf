"""What a narration is made of."""

from enum import Enum
from typing import Any, NamedTuple


class RollKind(Enum):
    FACE = "face"
    TEST = "test"
    POOL = "pool"
    TOTAL = "total"
    LOW_TOTAL = "low total"
    SUM = "sum"
    HIGHEST = "highest"
    LOWEST = "lowest"


class Roll(NamedTuple):
    """Dice as they fell. `size` and `need` keep their working."""

    kind: RollKind
    label: str
    size: int
    sides: int
    need: int | None
    faces: tuple[int, ...]
    result: int


class Note(NamedTuple):
    text: str
    values: tuple[Any, ...]


class RollNote(Note):
    """What a primitive says of its own dice."""
