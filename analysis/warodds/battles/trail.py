"""A narrated fight leaves marks for its picture: notes with no text, of a mark, a unit's number, x and y."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from warodds.engine.events import Note, Roll


class Mark(IntEnum):
    STANDS = 0
    FALLS = 1
    WRECK = 2
    BARRAGE = 3
    SMOKE = 4
    BOMBS = 5


class Marked(NamedTuple):
    mark: Mark
    who: int
    x: float
    y: float


def trail_of(events: Iterable[Roll | Note]) -> list[Marked]:
    notes = (event.values for event in events if isinstance(event, Note) and not event.text)
    return [Marked(Mark(mark), who, x, y) for mark, who, x, y in notes]
