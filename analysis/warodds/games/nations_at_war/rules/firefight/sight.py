"""Who sees whom, by the base rules. Terrain is weighed once for a map; only wrecks and smoke are weighed in a fight."""

from typing import NamedTuple

from warodds.games.nations_at_war.rules.firefight.board import OBSTRUCTION, Board, Hex, distance, hex_at, measured
from warodds.games.nations_at_war.rules.hexes import (
    Step,
    across_hexside,
    follows_hexsides,
    half_width,
    is_abreast,
    offset_from,
)
from warodds.rules import rule

BLOCKED = 2
"""A hex with rough or a wreck counts one towards this."""


class Lie(NamedTuple):
    """Of a hex between two ends: how many of them are hills, and whether it is next to one that is not."""

    ends_on_hills: int
    next_to_ground_end: bool


@rule
def terrain_obstruction(hill: bool, tall: bool, rough: bool, lie: Lie) -> int:
    """It takes arrays too."""
    blocks = (hill & (lie.ends_on_hills < 2)) | (tall & ((lie.ends_on_hills != 1) | lie.next_to_ground_end))
    return BLOCKED * blocks + rough


@rule
def obstructions(board: Board, place: Hex, one: Hex, other: Hex) -> tuple[int, int]:
    """Those of a hex between two others: by its terrain alone, and as it now is."""
    ground_end = other if one.hill else one
    lie = Lie(int(one.hill) + int(other.hill), distance(board, ground_end.number, place.number) == 1)
    bare = terrain_obstruction(place.hill, place.tall, place.rough, lie)
    return bare, BLOCKED if place.smoke > 0 else max(bare, int(place.wreck))


@rule
def added_by_clutter(board: Board, place: Hex, one: Hex, other: Hex) -> int:
    """Along a hexside the less obstructive hex counts. Assumed: a hex that is touched at a corner does not."""
    line, to_hex = Step(other.q - one.q, other.r - one.r), Step(place.q - one.q, place.r - one.r)
    offset = offset_from(line, to_hex)
    if abs(offset) > half_width(line) or not is_abreast(line, to_hex):
        return 0
    bare, now = obstructions(board, place, one, other)
    if abs(offset) < half_width(line):
        return now - bare
    if not follows_hexsides(line):
        return 0
    across, way = across_hexside(line), 1 if offset < 0 else -1
    facing = hex_at(board, place.q + way * across.q, place.r + way * across.r)
    if facing.cluttered and offset < 0:  # the pair counts once
        return 0
    facing_bare, facing_now = obstructions(board, facing, one, other)
    return min(now, facing_now) - min(bare, facing_bare)


@rule
def terrain_allows_sight(board: Board, one: int, other: int) -> bool:
    return measured(board, OBSTRUCTION, one, other) < BLOCKED


@rule
def sees(board: Board, one: Hex, other: Hex) -> bool:
    obstruction = measured(board, OBSTRUCTION, one.number, other.number)
    if obstruction >= BLOCKED or one.smoke > 0 or other.smoke > 0:
        return False
    for place in range(board.clutter_count):
        obstruction += added_by_clutter(board, board.hexes[board.clutter[place]], one, other)
    return obstruction < BLOCKED
