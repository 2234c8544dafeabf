"""Plain Python dice: they take their faces from a script or from a random stream, and keep a record."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from warodds.engine.events import Note, Roll, RollKind, RollNote
from warodds.engine.faults import BadRollError
from warodds.engine.readings import Pool, Reading, check_throw
from warodds.errors import InputError

MOST_ROLLS = 5_000_000


class Source(Protocol):
    def faces(self, label: str, count: int, sides: int, room: int) -> list[int]: ...


class Script:
    """Faces chosen beforehand."""

    def __init__(self, rolls: Sequence[int]) -> None:
        self._given = len(rolls)
        self.unused = list(rolls)

    def faces(self, label: str, count: int, sides: int, room: int) -> list[int]:
        faces, self.unused = self.unused[:count], self.unused[count:]
        if len(faces) < count:
            missing = count - len(faces)
            raise InputError(f"rolls: {self._given} given, but the roll {label!r} needs {missing} more d{sides}.")
        for face in faces:
            if not 1 <= face <= sides:
                raise InputError(f"rolls: {face} is not allowed for the roll {label!r}; a d{sides} shows 1 to {sides}.")
        return faces


class RolledDice:
    def __init__(self, source: Source, *, record: bool = True) -> None:
        self.source, self.is_recording = source, record
        self.throws = 0
        self.events: list[Roll | Note] = []
        self.signals: list[tuple[float, ...]] | None = None

    def throw(self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[int], when: bool) -> Any:
        self.throws += 1
        if self.throws > MOST_ROLLS:
            raise BadRollError(f"it may roll for ever: it has made {MOST_ROLLS:,} rolls in one trial.")
        if when or any(hasattr(sides, "faces") for _, sides in pools):
            check_throw(label, pools, arguments)
        faces: list[list[int]] = []
        for count, sides in pools:
            rolled = reading.again(faces[0], *map(int, arguments)) if reading.again and faces and when else count
            faces.append(self.source.faces(label, int(rolled) if when else 0, int(sides), reading.room))
        if not when:
            return reading.nothing
        result = reading.read(faces, *map(int, arguments))
        if self.is_recording:
            first = int(reading.parts(result)[0])
            rolls = [
                Roll(RollKind.FACE, label, *pool, None, tuple(own), first)
                for pool, own in zip(pools, faces, strict=True)
            ]
            told = (RollNote(*each) if isinstance(each, Note) else each for each in reading.tell(rolls, *arguments))
            self.events += [each for each in told if isinstance(each, Note) or each.faces]
        return result

    def note(self, text: str, values: tuple[Any, ...]) -> None:
        if self.is_recording:
            self.events.append(Note(text, values))

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        return function(self, *arguments, **keywords)
