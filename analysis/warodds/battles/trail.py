"""A narrated fight leaves marks for its picture: notes with no text, of a mark and three numbers."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from warodds.battles.happenings import Happening
from warodds.engine.dice import Dice, note, rule
from warodds.engine.events import Note, Roll
from warodds.engine.signals import signal


class Mark(IntEnum):
    """Its numbers are a unit's, x and y, unless it says otherwise."""

    STANDS = 0
    FALLS = 1
    WRECK = 2
    BARRAGE = 3
    SMOKE = 4
    BOMBS = 5
    ROUND = 6
    """One begins: its number, 0 and 0. A fight that has these is drawn round by round."""
    ATTACKS = 7
    """The attacker's number, the target's and the damage. It comes before the target `FALLS`."""
    HOLDS = 8
    """An objective's place among the table's, from 0; the side that holds it from now on, or `NOBODY`; and 0."""
    SCORES = 9
    """0, and the totals of A and B so far."""
    LEAVES = 10
    """A unit that joins another, or goes into reserve; 0 and 0."""
    NUMBERS = 11
    """A squad, the radius of its footprint, and its models, with any hero."""
    SHAKEN = 12
    """A unit; 1 if it now is shaken, or 0; and 0."""
    PLACED = 13
    """A unit that deploys here instead."""


class Marked(NamedTuple):
    mark: Mark
    who: int
    x: float
    y: float


@rule
def stands_at(dice: Dice, who: int, x: float, y: float) -> None:
    note(dice, "", (Mark.STANDS, who, x, y))
    signal(dice, Happening.STANDS, who, x, y)


@rule
def falls_at(dice: Dice, who: int, x: float, y: float) -> None:
    note(dice, "", (Mark.FALLS, who, x, y))
    signal(dice, Happening.FALLS, who, x, y)


def trail_of(events: Iterable[Roll | Note]) -> list[Marked]:
    notes = (event.values for event in events if isinstance(event, Note) and not event.text)
    return [Marked(Mark(mark), who, x, y) for mark, who, x, y in notes]


def side_of(names: Sequence[str], who: int) -> int:
    """The first half of a narration's names are A's."""
    return who // (len(names) // 2)


def roll_call(names: Sequence[str], side: int) -> Iterator[str]:
    """`A1-A3 Tiger`, from names such as `A1 Tiger`."""
    own = (name.partition(" ") for who, name in enumerate(names) if name and side_of(names, who) == side)
    for unit, alike in groupby(own, key=lambda parts: parts[2]):
        first, *others = (parts[0] for parts in alike)
        yield f"{first}-{others[-1]} {unit}" if others else f"{first} {unit}"
