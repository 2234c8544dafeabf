"""All that is worked out once for a map: distances, sight, routes and where each side sets up."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import A, B
from warodds.errors import ForbiddenError
from warodds.games.nations_at_war.firefight.maps import Map
from warodds.games.nations_at_war.rules.firefight import board as measures
from warodds.games.nations_at_war.rules.firefight.board import ROW, Board, Hex, cost_to_enter, hex_at, neighbour
from warodds.games.nations_at_war.rules.firefight.sight import BLOCKED, Lie, terrain_obstruction
from warodds.games.nations_at_war.rules.hexes import (
    DIRECTIONS,
    SIDES,
    Step,
    across_hexside,
    follows_hexsides,
    half_width,
    is_abreast,
    length_of,
    offset_from,
)
from warodds.games.nations_at_war.rules.terrain import Terrain, terrain_cost
from warodds.games.nations_at_war.tactics.firefight.places import printed_bias, printed_cover

LONGEST_ROUTE = 126
"""It must fit a byte, with one more for what is off the map."""

Table = NDArray[Any]


class Survey(NamedTuple):
    """`starts` has each side's hexes, in the order in which it fills them."""

    board: Board
    starts: tuple[list[int], list[int]]


@lru_cache(maxsize=32)
def surveyed(drawn: Map, sight: int, move_cost: int) -> Survey:
    """With a `move_cost` the map is uniform, and its terrain neither slows nor hides."""
    board, count = Board().set(columns=drawn.columns, rows=drawn.rows, count=len(drawn.tiles)), len(drawn.tiles)
    hexes = _laid_out(board, drawn, is_drawn=not move_cost)
    places: Any = Step._make(_columns(hexes, *Step._fields))
    distances: Any = length_of(Step(*(axis - axis[:, None] for axis in places)))
    pairs = np.full((count + 1, measures.MEASURES, count + 1), LONGEST_ROUTE + 1)
    obstructions = np.where(distances > sight, BLOCKED, np.minimum(_obstructions(hexes, places, distances), BLOCKED))
    routes = (_routes(board, hexes, hard, distances) for hard in (False, True))
    for measure, way in enumerate((np.minimum(distances, LONGEST_ROUTE), obstructions, *routes)):
        pairs[:count, measure, :count] = way
        pairs[count, measure, :count] = way[:, [tile.objective for tile in drawn.tiles]].min(1, initial=LONGEST_ROUTE)
    for place in hexes if move_cost else ():
        place.set(cost=move_cost)
    row = hexes + [board.hexes[count]] * (ROW - count)
    board.set(move_cost=move_cost or 1, cover=[printed_cover(place, hard) for hard in (False, True) for place in row])
    board.set(bias=[printed_bias(place, side) for side in (A, B) for place in row])
    board.pairs[: pairs.size] = pairs.ravel()
    return Survey(board, (_starts(drawn, hexes, A, distances), _starts(drawn, hexes, B, distances)))


def _columns(hexes: list[Hex], *fields: str) -> list[Any]:
    """As arrays, which the rules of geometry take in place of numbers."""
    return [np.array([getattr(place, name) for place in hexes]) for name in fields]


def _laid_out(board: Board, drawn: Map, *, is_drawn: bool) -> list[Hex]:
    hexes, twins = board.hexes[: board.count], drawn.twins() or range(board.count)[::-1]
    board.hexes[board.count].set(number=board.count, water=True, neighbours=board.count)
    for number, (place, tile) in enumerate(zip(hexes, drawn.tiles, strict=True)):
        row, column = divmod(number, drawn.columns)
        place.set(number=number, label=100 * (column + 1) + row + 1, q=column - row // 2, r=row)
        place.set(terrain=tile.terrain, hill=tile.hill, road=tile.road, water=tile.water, rank=(number, twins[number]))
        place.set(improved=tile.improved, camouflaged=tile.camouflaged, objective=tile.objective)
        place.set(tall=is_drawn and tile.terrain in (Terrain.WOODS, Terrain.CITY))
        place.set(rough=is_drawn and tile.terrain == Terrain.ROUGH)
        place.set(cost=[terrain_cost(tile.terrain, hard) if is_drawn else 1 for hard in (False, True)])
    for place in hexes:
        place.set(neighbours=[hex_at(board, place.q + step.q, place.r + step.r).number for step in DIRECTIONS])
    return hexes


def _obstructions(hexes: list[Hex], places: Any, distances: Table) -> Table:
    """Each row is from one hex. Within it, arrays run over the far end and then over the hexes that may obstruct."""
    hill, tall, rough = _columns(hexes, "hill", "tall", "rough")
    among, rows = np.flatnonzero(hill | tall | rough), []
    for one in range(len(hexes)):
        line, to_hex = Step(*(axis[:, None] - axis[one] for axis in places)), Step(*(a[among] - a[one] for a in places))
        by_ground_end: Any = (distances[:, among] if hill[one] else distances[one, among]) == 1
        lie = Lie(hill[:, None].astype(int) + hill[one], by_ground_end)
        counts = terrain_obstruction(hill[among], tall[among], rough[among], lie) * is_abreast(line, to_hex)
        offset, width = np.asarray(offset_from(line, to_hex)), half_width(line)
        rows.append(np.sum(counts * (abs(offset) < width), axis=1))
        for end in np.flatnonzero(follows_hexsides(line)):
            rows[-1][end] += _along_hexsides(Step(line.q[end, 0], line.r[end, 0]), to_hex, counts[end])  # type: ignore[index]
    return np.array(rows)


def _along_hexsides(line: Step, to_hexes: Any, counts: Table) -> int:
    """Of each two hexes that face each other over the line, the less obstructive counts."""
    if not length_of(line):
        return 0
    across, offsets = across_hexside(line), np.asarray(offset_from(line, to_hexes))
    right = {(to_hexes.q[each], to_hexes.r[each]): counts[each] for each in np.flatnonzero(offsets == half_width(line))}
    return sum(
        min(counts[each], right.get((to_hexes.q[each] + across.q, to_hexes.r[each] + across.r), 0))
        for each in np.flatnonzero(offsets == -half_width(line))
    )


def _routes(board: Board, hexes: list[Hex], hard: bool, distances: Table) -> Table:
    """By start and end. Where water cuts the two apart, a counter makes for the bank."""
    costs = np.zeros(distances.shape)
    for start in (place for place in hexes if not place.water):
        for end in (each for direction in range(SIDES) if not (each := neighbour(board, start, direction)).water):
            costs[start.number, end.number] = cost_to_enter(start, end, hard, False)
    routes = shortest_path(costs, "D")
    routes = np.where(np.isfinite(routes), routes, distances)
    if routes.max() > LONGEST_ROUTE:
        raise ForbiddenError(f"map: a way across it costs {routes.max():g} points, and the limit is {LONGEST_ROUTE}.")
    return routes


def _starts(drawn: Map, hexes: list[Hex], side: int, distances: Table) -> list[int]:
    """The marked hexes from the front, and then the nearest others that are on the side's own half."""
    own, enemy = (distances[[tile.start == each for tile in drawn.tiles]] for each in (side, 1 - side))
    from_home, to_enemy, is_dry = own.min(axis=0), enemy.min(axis=0), [not tile.water for tile in drawn.tiles]
    is_open = (from_home == 0) | ((2 * from_home < to_enemy) & is_dry & [not each.objective for each in drawn.tiles])
    ranks = [place.rank[side] for place in hexes]
    order = np.lexsort((ranks, enemy.sum(axis=0), np.where(from_home == 0, to_enemy, -to_enemy), from_home))
    return list(map(int, order[is_open[order]][:MOST_UNITS]))
