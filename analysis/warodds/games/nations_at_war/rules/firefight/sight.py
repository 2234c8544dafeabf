"""Who sees whom, by the base rules. Terrain is weighed once for a map; only wrecks and smoke are weighed in a fight."""

from typing import NamedTuple

from warodds.engine.lanes import WIDE, Lanes, bits, everywhere, first_of, lanes, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import OBSTRUCTION, Board, Hex, distance, hex_at, row_of
from warodds.games.nations_at_war.rules.firefight.state import Firefight, State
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
def obstructions(fight: Firefight, place: Hex, one: Hex, other: Hex) -> tuple[int, int]:
    """Those of a hex between two others: by its terrain alone, and as it now is."""
    ground_end, state = other if one.hill else one, fight.state
    lie = Lie(int(one.hill) + int(other.hill), distance(fight.board, ground_end.number, place.number) == 1)
    bare = terrain_obstruction(place.hill, place.tall, place.rough, lie)
    return bare, BLOCKED if state.smoke[place.number] > 0 else max(bare, state.wrecks[place.number])


@rule
def is_cluttered(state: State, place: Hex) -> bool:
    return state.smoke[place.number] + state.wrecks[place.number] > 0


@rule
def list_as_clutter(state: State, place: Hex) -> None:
    state.clutter_q[state.clutter_count], state.clutter_r[state.clutter_count] = place.q, place.r
    state.clutter_count += 1


@rule
def clutter_at(fight: Firefight, index: int) -> Hex:
    return hex_at(fight.board, fight.state.clutter_q[index], fight.state.clutter_r[index])


@rule
def added_by_clutter(fight: Firefight, place: Hex, one: Hex, other: Hex) -> int:
    """Of a hex that the line touches. Along a hexside the less obstructive hex counts. Assumed: a corner does not."""
    line = Step(other.q - one.q, other.r - one.r)
    offset = offset_from(line, Step(place.q - one.q, place.r - one.r))
    bare, now = obstructions(fight, place, one, other)
    if abs(offset) < half_width(line):
        return now - bare
    if not follows_hexsides(line):
        return 0
    across, way = across_hexside(line), 1 if offset < 0 else -1
    facing = hex_at(fight.board, place.q + way * across.q, place.r + way * across.r)
    if is_cluttered(fight.state, facing) and offset < 0:  # the pair counts once
        return 0
    facing_bare, facing_now = obstructions(fight, facing, one, other)
    return min(now, facing_now) - min(bare, facing_bare)


@rule
def terrain_allows_sight(board: Board, one: int, other: int) -> bool:
    return board.pairs[row_of(board, OBSTRUCTION, one) + other] < BLOCKED


@rule
def sees(fight: Firefight, one: Hex, other: Hex) -> bool:
    state, obstruction = fight.state, fight.board.pairs[row_of(fight.board, OBSTRUCTION, one.number) + other.number]
    if obstruction >= BLOCKED or state.smoke[one.number] + state.smoke[other.number] > 0:
        return False
    line = Step(other.q - one.q, other.r - one.r)
    lines = Step(everywhere(line.q), everywhere(line.r))
    for first in range(0, state.clutter_count, WIDE):
        to_hexes = Step(lanes(state.clutter_q, first) - one.q, lanes(state.clutter_r, first) - one.r)
        touches: Lanes = is_abreast(lines, to_hexes) & (abs(offset_from(lines, to_hexes)) <= half_width(line))
        touched = bits(touches) & (1 << min(state.clutter_count - first, WIDE)) - 1
        if obstruction + size_of(touched) < BLOCKED and state.clutter_count <= WIDE and not state.has_smoke:
            return True
        while touched:
            obstruction += added_by_clutter(fight, clutter_at(fight, first + first_of(touched)), one, other)
            touched = rest_of(touched)
    return obstruction < BLOCKED
