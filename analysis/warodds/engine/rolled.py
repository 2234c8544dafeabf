"""Plain Python dice: they take their faces from a script or from the random stream, and keep a record."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol

from warodds.engine.dice import check_pool
from warodds.errors import InputError


class Kind(Enum):
    FACE = "face"
    TEST = "test"
    POOL = "pool"
    TOTAL = "total"
    LOW_TOTAL = "low total"


class Roll(NamedTuple):
    """Dice as they fell. `size` and `need` keep their working."""

    kind: Kind
    label: str
    size: int
    sides: int
    need: int | None
    faces: tuple[int, ...]
    result: int


class Note(NamedTuple):
    text: str
    values: tuple[Any, ...]


class Faces(Protocol):
    def faces(self, label: str, count: int, sides: int) -> list[int]: ...


class Script:
    """Faces chosen beforehand."""

    def __init__(self, rolls: Sequence[int]) -> None:
        self._given = len(rolls)
        self.unused = list(rolls)

    def faces(self, label: str, count: int, sides: int) -> list[int]:
        faces, self.unused = self.unused[:count], self.unused[count:]
        if len(faces) < count:
            missing = count - len(faces)
            raise InputError(f"rolls: {self._given} given, but the roll {label!r} needs {missing} more d{sides}.")
        for face in faces:
            if not 1 <= face <= sides:
                raise InputError(f"rolls: {face} is not allowed for the roll {label!r}; a d{sides} shows 1 to {sides}.")
        return faces


class RolledDice:
    def __init__(self, source: Faces, *, record: bool = True) -> None:
        self._source = source
        self._record = record
        self.events: list[Roll | Note] = []

    def roll(self, label: str, sides: int, when: bool) -> int:
        faces = self._faces(label, 1, sides, when)
        return self._kept(Kind.FACE, label, 1, sides, None, faces, sum(faces))

    def passes(self, label: str, sides: int, need: int, when: bool) -> bool:
        faces = self._faces(label, 1, sides, when)
        return bool(self._kept(Kind.TEST, label, 1, sides, need, faces, when and faces[0] >= need))

    def successes(self, label: str, count: int, sides: int, need: int, when: bool) -> int:
        faces = self._faces(label, count, sides, when)
        return self._kept(Kind.POOL, label, count, sides, need, faces, sum(face >= need for face in faces))

    def total_passes(self, label: str, count: int, sides: int, need: int, when: bool) -> bool:
        faces = self._faces(label, count, sides, when)
        return bool(self._kept(Kind.TOTAL, label, count, sides, need, faces, when and sum(faces) >= need))

    def total_within(self, label: str, count: int, sides: int, most: int, when: bool) -> bool:
        faces = self._faces(label, count, sides, when)
        return bool(self._kept(Kind.LOW_TOTAL, label, count, sides, most, faces, when and sum(faces) <= most))

    def note(self, text: str, values: tuple[Any, ...]) -> None:
        if self._record:
            self.events.append(Note(text, values))

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        return function(self, *arguments, **keywords)

    def _faces(self, label: str, count: int, sides: int, when: bool) -> list[int]:
        if when:
            check_pool(label, count, sides)
        return self._source.faces(label, int(count) if when else 0, int(sides))

    def _kept(
        self, kind: Kind, label: str, count: int, sides: int, need: int | None, faces: list[int], result: int
    ) -> int:
        if faces and self._record:
            self.events.append(Roll(kind, label, count, sides, need, tuple(faces), int(result)))
        return result
