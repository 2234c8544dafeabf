"""Plain Python dice: they take their faces from a script or from the random stream, and keep a record."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol

from warodds.engine.dice import calling_rule, check_pool
from warodds.engine.procedures import located
from warodds.engine.stream import A_POOL, ONE_DIE, TWO_DICE
from warodds.errors import InputError, RuleError

MOST_ROLLS = 5_000_000


class Kind(Enum):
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
    def faces(self, label: str, count: int, sides: int, room: int) -> list[int]: ...

    def next_word(self) -> None: ...


class Script:
    """Faces chosen beforehand."""

    def __init__(self, rolls: Sequence[int]) -> None:
        self._given = len(rolls)
        self.unused = list(rolls)

    def next_word(self) -> None:
        pass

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
    def __init__(self, source: Faces, *, record: bool = True) -> None:
        self._source = source
        self._record = record
        self._rolls = 0
        self.events: list[Roll | Note] = []

    def roll(self, label: str, sides: int, when: bool) -> int:
        faces = self._faces(label, 1, sides, when, ONE_DIE)
        return self._kept(Kind.FACE, label, 1, sides, None, faces, sum(faces))

    def passes(self, label: str, sides: int, need: int, when: bool) -> bool:
        faces = self._faces(label, 1, sides, when, ONE_DIE)
        return bool(self._kept(Kind.TEST, label, 1, sides, need, faces, when and faces[0] >= need))

    def successes(self, label: str, count: int, sides: int, need: int, when: bool) -> int:
        faces = self._faces(label, count, sides, when)
        return self._kept(Kind.POOL, label, count, sides, need, faces, sum(face >= need for face in faces))

    def total_passes(self, label: str, count: int, sides: int, need: int, when: bool) -> bool:
        faces = self._faces(label, count, sides, when, TWO_DICE)
        return bool(self._kept(Kind.TOTAL, label, count, sides, need, faces, when and sum(faces) >= need))

    def total_within(self, label: str, count: int, sides: int, most: int, when: bool) -> bool:
        faces = self._faces(label, count, sides, when, TWO_DICE)
        return bool(self._kept(Kind.LOW_TOTAL, label, count, sides, most, faces, when and sum(faces) <= most))

    def two_counts(self, label: str, count: int, sides: int, need: int, other: int, when: bool) -> tuple[int, int]:
        faces = self._faces(label, count, sides, when)
        found = self._kept(Kind.POOL, label, count, sides, need, faces, sum(face >= need for face in faces))
        return found, sum(face >= other for face in faces)

    def kept_total(self, label: str, count: int, sides: int, keep: int, when: bool) -> int:
        faces = self._faces(label, count, sides, when)
        kind = Kind.SUM if abs(keep) >= count else Kind.HIGHEST if keep > 0 else Kind.LOWEST
        kept = sum(sorted(faces, reverse=keep > 0)[: abs(keep)])
        return self._kept(kind, label, count, sides, None if kind is Kind.SUM else abs(keep), faces, kept)

    def pairings(self, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> tuple[int, int]:
        pools = []
        for size, name in ((count, label), (against, "against")):
            faces = self._faces(label, size, sides, when)
            self._kept(Kind.FACE, name, size, sides, None, faces, sum(faces))
            pools.append(sorted(faces, reverse=True))
        leads = [own + bonus - other for own, other in zip(*pools, strict=False)]
        return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)

    def next_word(self) -> None:
        self._source.next_word()

    def note(self, text: str, values: tuple[Any, ...]) -> None:
        if self._record:
            self.events.append(Note(text, values))

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        try:
            return function(self, *arguments, **keywords)
        except RecursionError:
            raise RuleError(f"{located(function)} may call itself for ever. Give it a depth, or use Steps.") from None

    def _faces(self, label: str, count: int, sides: int, when: bool, room: int = A_POOL) -> list[int]:
        self._rolls += 1
        if self._rolls > MOST_ROLLS:
            raise RuleError(f"{calling_rule()} may roll for ever: it has made {MOST_ROLLS:,} rolls in one trial.")
        if when:
            check_pool(label, count, sides)
        return self._source.faces(label, int(count) if when else 0, int(sides), room)

    def _kept(
        self, kind: Kind, label: str, count: int, sides: int, need: int | None, faces: list[int], result: int
    ) -> int:
        if faces and self._record:
            self.events.append(Roll(kind, label, count, sides, need, tuple(faces), int(result)))
        return result
