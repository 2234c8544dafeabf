"""A narrated fight leaves marks for its picture: notes with no text, of a mark, a unit's number, x and y."""

from enum import IntEnum


class Mark(IntEnum):
    STANDS = 0
    FALLS = 1
    WRECK = 2
    BARRAGE = 3
    SMOKE = 4
    BOMBS = 5
