"""A map as a scenario gives it: drawn as rows of letters, or uniform."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from warodds.battles.victory import NOBODY, A, B
from warodds.errors import InputError, listed, quoted
from warodds.games.nations_at_war.rules.firefight.board import MOST_HEXES
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.questions.inputs import Input

LONGEST_SIDE = 99
GROUNDS = {".": Terrain.CLEAR, "c": Terrain.CULTIVATED, "r": Terrain.ROUGH, "w": Terrain.WOODS, "t": Terrain.CITY}
WATER, HILL, ROAD, IMPROVED, OBJECTIVE, STARTS = "~", "h", "=", "i", "o", "ab"
LETTERS = (*GROUNDS, WATER, HILL, ROAD, IMPROVED, OBJECTIVE, *STARTS)
UNIFORM_ROWS, UNIFORM_DEPTH = 6, 4


class Where(IntEnum):
    MIDDLE = 0
    A = 1
    B = 2


class Tile(NamedTuple):
    """One hex. `start` is the side that sets up in it."""

    terrain: Terrain = Terrain.CLEAR
    water: bool = False
    bridge: bool = False
    hill: bool = False
    road: bool = False
    improved: bool = False
    camouflaged: bool = False
    objective: bool = False
    start: int = NOBODY

    def mirrored(self) -> "Tile":
        return self if self.start == NOBODY else self._replace(start=1 - self.start)


class Map(NamedTuple):
    """Tiles run row by row, and every second row lies half a hex to the right."""

    columns: int
    tiles: tuple[Tile, ...]

    @property
    def rows(self) -> int:
        return len(self.tiles) // self.columns

    def twins(self) -> list[int] | None:
        """For each hex, the one that it is to the other side, if a half turn or a reflection swaps the sides."""
        rows = [range(first, first + self.columns) for first in range(0, len(self.tiles), self.columns)]
        if len(rows) % 2 == 0 or len(rows) == 1:
            rows = [row[::-1] for row in rows]
        twins = [number for row in reversed(rows) for number in row]
        is_symmetric = all(tile.mirrored() == self.tiles[twin] for tile, twin in zip(self.tiles, twins, strict=True))
        return twins if is_symmetric else None


class DrawnMap(Input[Map | None]):
    allowed = "rows of hexes between triple quotes, with spaces between the hexes"

    def read(self, raw: object) -> Map:
        is_rows = isinstance(raw, list) and all(isinstance(row, str) for row in raw)
        text = "\n".join(raw) if isinstance(raw, list) and is_rows else raw
        if not isinstance(text, str) or not text.strip():
            raise self.refusal(raw)
        lines = [line.expandtabs() for line in text.splitlines() if line.strip()]
        rows = [line.lower().split() for line in lines]
        if problem := next(_problems(lines, rows), None):
            raise InputError(f"{self.name}: {problem}")
        return Map(len(rows[0]), tuple(_tile(letters) for row in rows for letters in row))


def _problems(lines: list[str], rows: list[list[str]]) -> Iterator[str]:
    if sum(map(len, rows)) > MOST_HEXES or max(len(rows), *map(len, rows)) > LONGEST_SIDE:
        yield f"the limit is {MOST_HEXES} hexes, and {LONGEST_SIDE} in a row or column."
    for number, row in enumerate(rows, start=1):
        for column, letters in enumerate(row, start=1):
            yield from (f"in row {number}, hex {column} is {quoted(letters)}, {fault}" for fault in _faults(letters))
        if len(row) != len(rows[0]):
            yield f"row {number} has {len(row)} hexes, but row 1 has {len(rows[0])}. Make them all as long."
    indents = [len(line) - len(line.lstrip()) for line in lines]
    if len(lines) > 1 and min(indents[::2]) > max(indents[1::2]):
        yield "rows 2, 4 and so on lie half a hex to the right, but here row 1 is the one that is indented."
    for side in (side for side in STARTS if not any(side in letters for row in rows for letters in row)):
        yield f"no hex has the letter {side}, which marks where side {side.upper()} starts."


def _faults(letters: str) -> Iterator[str]:
    for letter in (each for each in letters if each not in LETTERS):
        yield f"and {quoted(letter)} is not known. Use {listed(LETTERS)}."
    if sum(letter in (*GROUNDS, WATER) for letter in letters) > 1 or len(set(letters)) < len(letters):
        yield "but a hex has one terrain, and each letter once. Put a space between hexes."
    if set(STARTS) <= set(letters):
        yield "but only one side can start in a hex."
    if WATER in letters and letters != WATER and (ROAD not in letters or HILL in letters):
        yield f"but water can have nothing except a bridge, which is {WATER}{ROAD}."


def _tile(letters: str) -> Tile:
    return Tile(
        terrain=next((GROUNDS[letter] for letter in letters if letter in GROUNDS), Terrain.CLEAR),
        water=letters == WATER,
        bridge=WATER in letters and ROAD in letters,
        hill=HILL in letters,
        road=ROAD in letters,
        improved=IMPROVED in letters,
        objective=OBJECTIVE in letters,
        start=next((STARTS.index(letter) for letter in letters if letter in STARTS), NOBODY),
    )


def uniform_map(distance: int, terrain: Terrain, homes: tuple[Tile, Tile], objective: Where | None) -> Map:
    """Each side has a block of its `homes` at one end, and their fronts are `distance` apart."""
    columns = [homes[A]] * UNIFORM_DEPTH + [Tile(terrain)] * (distance - 1) + [homes[B]] * UNIFORM_DEPTH
    fronts = UNIFORM_DEPTH - 1, len(columns) - UNIFORM_DEPTH
    middle = {(len(columns) - 1) // 2, len(columns) // 2}
    goals = {Where.MIDDLE: middle, Where.A: {fronts[A]}, Where.B: {fronts[B]}, None: set()}[objective]
    middle_rows = UNIFORM_ROWS // 2 - 1, UNIFORM_ROWS // 2
    tiles = (
        tile._replace(objective=row in middle_rows and column in goals)
        for row in range(UNIFORM_ROWS)
        for column, tile in enumerate(columns)
    )
    return Map(len(columns), tuple(tiles))
