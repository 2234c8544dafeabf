"""The map, which never changes: its hexes, and what the base rules make of each pair of them."""

from typing import Annotated

from warodds.engine.lanes import WIDE
from warodds.engine.records import Byte, Single
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.rules import Record, rule

MOST_HEXES = 480
ROW = MOST_HEXES + WIDE
"""The length of a list with a value for each hex, which is read sixteen at a time."""
NOWHERE = -1
COVERED = SIDES + 1
"""The hexes under a barrage or smoke."""
DISTANCE, OBSTRUCTION, SOFT_ROUTE, HARD_ROUTE = range(4)
MEASURES = 4


class Hex(Record):
    """`tall` and `rough` say what its terrain does to sight, and `cost` is for soft and then hard units.

    `rank` settles each side's ties between hexes, in such a way that both play alike on a symmetric map.
    """

    number: int
    label: int
    q: int
    r: int
    terrain: Terrain
    defence_dice: int
    hill: bool
    road: bool
    water: bool
    tall: bool
    rough: bool
    improved: bool
    camouflaged: bool
    objective: bool
    cost: Annotated[list[int], 2]
    neighbours: Annotated[list[int], SIDES]
    rank: Annotated[list[int], 2]


class Board(Record):
    """The hex numbered `count` is all that is off the map, and counts as water. To measure from, it is the objective.

    For the players, `cover` has a row for soft units and one for hard. `bias` has one for each side, which settles
    ties by rank, and rules out water. A route's length times `move_cost` is its movement points.
    """

    columns: int
    rows: int
    count: int
    move_cost: int
    cover: Annotated[list[Single], 2 * ROW]
    bias: Annotated[list[Single], 2 * ROW]
    hexes: Annotated[list[Hex], MOST_HEXES + 2]
    pairs: Annotated[list[Byte], MEASURES * (MOST_HEXES + 2) ** 2]


@rule
def row_of(board: Board, measure: int, start: int) -> int:
    """Where `pairs` has that measure from one hex to each of the others."""
    return (start * MEASURES + measure) * (board.count + 1)


@rule
def distance(board: Board, one: int, other: int) -> int:
    return board.pairs[row_of(board, DISTANCE, one) + other]


@rule
def route(board: Board, start: int, end: int, hard: bool) -> int:
    """The length of the best way over an empty map. From the objective, it is that of the way there."""
    return board.pairs[row_of(board, SOFT_ROUTE + hard, start) + end]


@rule
def neighbour(board: Board, place: Hex, direction: int) -> Hex:
    return board.hexes[place.neighbours[direction]]


@rule
def within_one(board: Board, place: Hex, which: int) -> Hex:
    """A hex and then its six neighbours."""
    return board.hexes[place.neighbours[which - 1] if which > 0 else place.number]


@rule
def hex_at(board: Board, q: int, r: int) -> Hex:
    column = q + r // 2
    is_on_map = 0 <= r < board.rows and 0 <= column < board.columns
    return board.hexes[r * board.columns + column if is_on_map else board.count]


@rule
def cost_to_enter(start: Hex, end: Hex, hard: bool, has_wreck: bool) -> int:
    """From the base rules."""
    by_terrain = end.cost[int(hard)] + (end.hill > start.hill) + (hard & has_wreck)
    return 1 if start.road & end.road else by_terrain
