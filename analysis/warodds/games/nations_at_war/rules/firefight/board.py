"""The map: its hexes, what is known of each pair of them, and what the base rules charge for a move."""

from typing import Annotated

from warodds.engine.records import Byte
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.rules.terrain import Terrain, terrain_conceals
from warodds.rules import Record, rule

MOST_HEXES = 480
NOWHERE = -1
DISTANCE, OBSTRUCTION, SOFT_ROUTE, HARD_ROUTE = range(4)
MEASURES = 4


class Hex(Record):
    """The fields after the gap change during play. `units` is a set of the counters of `side`.

    `tall` and `rough` say what its terrain does to sight. `cost` is that of its terrain, for soft and then hard units,
    and `cover` is roughly what it saves them. `rank` settles each side's ties between hexes, in such a way
    that both play alike on a symmetric map.
    """

    number: int
    label: int
    q: int
    r: int
    terrain: Terrain
    hill: bool
    road: bool
    water: bool
    tall: bool
    rough: bool
    improved: bool
    camouflaged: bool
    objective: bool
    cost: Annotated[list[int], 2]
    cover: Annotated[list[int], 2]
    neighbours: Annotated[list[int], SIDES]
    rank: Annotated[list[int], 2]

    side: int
    units: int
    smoke: int
    wreck: bool
    cluttered: bool


class Board(Record):
    """The hex numbered `count` is all that is off the map, and counts as water. As a goal, it is the objective.

    `clutter` lists the hexes that have had a wreck or smoke.
    """

    columns: int
    rows: int
    count: int
    clutter_count: int
    hexes: Annotated[list[Hex], MOST_HEXES + 2]
    clutter: Annotated[list[int], MOST_HEXES]
    pairs: Annotated[list[Byte], MEASURES * (MOST_HEXES + 2) ** 2]


@rule
def measured(board: Board, measure: int, goal: int, start: int) -> int:
    return board.pairs[(goal * (board.count + 1) + start) * MEASURES + measure]


@rule
def distance(board: Board, one: int, other: int) -> int:
    return measured(board, DISTANCE, one, other)


@rule
def route(board: Board, goal: int, start: int, hard: bool) -> int:
    """The movement points of the best way to `goal` over an empty map. On a uniform map it counts hexes."""
    return measured(board, HARD_ROUTE if hard else SOFT_ROUTE, goal, start)


@rule
def neighbour(board: Board, place: Hex, direction: int) -> Hex:
    return board.hexes[place.neighbours[direction]]


@rule
def within_one(board: Board, place: Hex, which: int) -> Hex:
    """The six neighbours of a hex and then the hex itself, which together a barrage or smoke covers."""
    return board.hexes[place.neighbours[which] if which < SIDES else place.number]


@rule
def hex_at(board: Board, q: int, r: int) -> Hex:
    column = q + r // 2
    is_on_map = 0 <= r < board.rows and 0 <= column < board.columns
    return board.hexes[r * board.columns + column if is_on_map else board.count]


@rule
def cost_to_enter(start: Hex, end: Hex, hard: bool) -> int:
    """From the base rules."""
    by_terrain = end.cost[int(hard)] + (end.hill > start.hill) + (hard & end.wreck)
    return 1 if start.road & end.road else by_terrain


@rule
def conceals(place: Hex, hard: bool) -> bool:
    return terrain_conceals(place.terrain, hard) or place.wreck or place.camouflaged


@rule
def holds_enemy_of(place: Hex, side: int) -> bool:
    return place.units != 0 and place.side != side


@rule
def add_clutter(board: Board, place: Hex) -> None:
    if not place.cluttered:
        place.cluttered, board.clutter[board.clutter_count] = True, place.number
        board.clutter_count += 1


@rule
def clear_board(board: Board) -> None:
    board.clutter_count = 0
    for place in board.hexes[: board.count + 1]:
        place.units, place.smoke, place.wreck, place.cluttered = 0, 0, False, False
