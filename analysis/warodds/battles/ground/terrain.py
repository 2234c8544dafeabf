"""The table's terrain and objectives, and what lies between two places.

A set of pieces is held as the bits of a number.
"""

from typing import Annotated

from warodds.battles.ground.measuring import Obstacle, Point, crosses, is_near
from warodds.battles.ground.scenario import Initiative, Span, TabletopScenario
from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, Lanes, among, bits, first_of, lane, lanes, rest_of
from warodds.engine.records import Record, Single

MOST_PIECES, MOST_ZONES = 60, 8
OWN_COVER = 1.0
"""An attacker this near to terrain is not hindered by it."""

ByPiece = Annotated[list[Single], 4 * WIDE]
ByObjective = Annotated[list[Single], WIDE]


class Terrain(Record):
    """Rectangles, each about its (x, y), with the sets of those that stop a move, stop sight, give cover and slow.

    Where there are two grades of cover, the `solid` pieces give the better. A unit goes round a piece on the side of
    its pivot that it is heading for. That is its middle, or the edge of the table where it touches that.
    """

    count: int
    blocks: int
    hides: int
    covers: int
    solid: int
    slows: int
    x: ByPiece
    y: ByPiece
    half_width: ByPiece
    half_depth: ByPiece
    pivot_x: ByPiece
    pivot_y: ByPiece


class Objectives(Record):
    count: int
    x: ByObjective
    y: ByObjective
    radius: ByObjective


class Zone(Record):
    x: float
    y: float
    width: float
    depth: float


class Zones(Record):
    count: int
    zones: Annotated[list[Zone], MOST_ZONES]


class Ground(Record):
    width: float
    depth: float
    symmetric: bool
    initiative: Initiative
    deployment: Annotated[list[Zones], 2]
    terrain: Terrain
    objectives: Objectives


def lay_out_ground(ground: Ground, scenario: TabletopScenario) -> None:
    ground.set(width=scenario.table.width, depth=scenario.table.depth)
    ground.set(symmetric=scenario.symmetric, initiative=scenario.initiative)
    for end, areas in zip(ground.deployment, scenario.zones(), strict=True):
        end.set(count=len(areas))
        for zone, area in zip(end.zones, areas, strict=False):
            zone.set(x=area.x.low, y=area.y.low, width=area.x.length, depth=area.y.length)
    objectives = ground.objectives.set(count=len(scenario.objectives()))
    for number, marker in enumerate(scenario.objectives()):
        objectives.x[number], objectives.y[number], objectives.radius[number] = marker
    for kind, (x, y) in scenario.obstacles():
        add_piece(ground, x, y, [name for name, kinds in scenario.effects.items() if kind in kinds])


def add_piece(ground: Ground, x: Span, y: Span, effects: list[str]) -> None:
    """`effects` names the sets that it belongs to."""
    terrain, number = ground.terrain, ground.terrain.count
    terrain.set(count=number + 1, **{name: getattr(terrain, name) | 1 << number for name in effects})
    terrain.x[number], terrain.half_width[number] = x.middle, x.length / 2
    terrain.y[number], terrain.half_depth[number] = y.middle, y.length / 2
    terrain.pivot_x[number], terrain.pivot_y[number] = _pivot(x, ground.width), _pivot(y, ground.depth)


def _pivot(span: Span, side: float) -> float:
    return 0 if span.low == 0 else side if span.high == side else span.middle


@rule
def on_table(ground: Ground, point: Point) -> Point:
    return Point(min(max(point.x, 0.0), ground.width), min(max(point.y, 0.0), ground.depth))


@rule
def piece(terrain: Terrain, number: int) -> Obstacle:
    half_width, half_depth = lane(terrain.half_width, number), lane(terrain.half_depth, number)
    return Obstacle(lane(terrain.x, number), lane(terrain.y, number), half_width, half_depth)


@rule
def pieces(terrain: Terrain, first: int) -> Obstacle:
    """Sixteen of them."""
    half_width, half_depth = lanes(terrain.half_width, first), lanes(terrain.half_depth, first)
    return Obstacle(lanes(terrain.x, first), lanes(terrain.y, first), half_width, half_depth)


@rule
def grown(area: Obstacle, margin: float) -> Obstacle:
    return Obstacle(area.x, area.y, area.half_width + margin, area.half_depth + margin)


@rule
def pieces_near(terrain: Terrain, point: Point, limit: float) -> int:
    """It may have lanes past the last piece, so take from it those of some kind."""
    found = 0
    for first in range(0, terrain.count, WIDE):
        found |= bits(is_near(pieces(terrain, first), point, limit)) << first
    return found


@rule
def pieces_between(terrain: Terrain, start: Point, end: Point, margin: float) -> int:
    """As if each were larger by `margin` all round."""
    found = 0
    for first in range(0, terrain.count, WIDE):
        found |= bits(crosses(grown(pieces(terrain, first), margin), start, end)) << first
    return found


@rule
def in_sight(terrain: Terrain, start: Point, end: Point) -> bool:
    return pieces_between(terrain, start, end, 0.0) & terrain.hides == 0


@rule
def cover_from(terrain: Terrain, attacker: Point, radius: float) -> int:
    """The pieces that give cover from an attacker on a base of that radius."""
    return terrain.covers & ~pieces_near(terrain, attacker, radius + OWN_COVER)


@rule
def meets_any(terrain: Terrain, members: int, start: Point, end: Point) -> Lanes:
    """Whether each of sixteen lines meets one of a set of pieces."""
    found = among(0)
    while members:
        found, members = found | crosses(piece(terrain, first_of(members)), start, end), rest_of(members)
    return found


@rule
def cover_each_way(
    terrain: Terrain, members: int, places: Point, radius: float, enemy: Point, from_enemy: int
) -> tuple[Lanes, Lanes]:
    """By a set of pieces: whether a base at each of sixteen places has cover from an enemy, and the enemy from it.

    `from_enemy` is the enemy's `cover_from`.
    """
    own, theirs = among(0), among(0)
    while members:
        number, members = first_of(members), rest_of(members)
        is_between = crosses(piece(terrain, number), places, enemy)
        own = own | (is_between & among(-(from_enemy >> number & 1)))
        theirs = theirs | (is_between & ~is_near(piece(terrain, number), places, radius + OWN_COVER))
    return own, theirs
