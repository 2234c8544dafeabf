"""Sets of things that are measured as points: which are near, which is nearest, and which are behind terrain."""

from math import inf
from typing import Annotated

from warodds.battles.ground.measuring import Point, squared, within
from warodds.battles.ground.terrain import Terrain, meets_any
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    everywhere,
    first_of,
    lane,
    lanes,
    least_of,
    lesser,
    rest_of,
    root,
    where,
)
from warodds.engine.records import Record, Single

ROOM = 3 * WIDE
"""For a side's units, in whole lanes."""
ROUNDING = 1e-4
"""More than a place loses by being held in a `Single`."""

ByUnit = Annotated[list[Single], ROOM]


class Places(Record):
    """`standing` is the set of the things that are on the table."""

    standing: int
    x: ByUnit
    y: ByUnit


@rule
def place_of(places: Places, number: int) -> Point:
    return Point(lane(places.x, number), lane(places.y, number))


@rule
def places_of(places: Places, first: int) -> Point:
    """Of sixteen."""
    return Point(lanes(places.x, first), lanes(places.y, first))


@rule
def those_within(places: Places, centre: Point, limit: float) -> int:
    found, first = 0, 0
    while places.standing >> first:
        found |= bits(within(places_of(places, first), centre, limit + ROUNDING)) << first
        first += WIDE
    return found & places.standing


@rule
def those_behind(terrain: Terrain, pieces: int, places: Places, members: int, start: Point) -> int:
    """The members that have one of those pieces between them and `start`."""
    found, first = 0, 0
    while members >> first:
        found |= bits(meets_any(terrain, pieces, places_of(places, first), start)) << first
        first += WIDE
    return found & members


@rule
def nearest_of(places: Places, members: int, point: Point) -> int:
    """NOBODY if there are no members."""
    found, least, first = NOBODY, inf, 0
    while members >> first:
        gaps = where(among(members >> first), squared(places_of(places, first), point), inf)
        gap = least_of(gaps)
        if gap < least:
            found, least = first + first_of(bits(gaps <= gap)), gap
        first += WIDE
    return found


@rule
def gaps_to_nearest(places: Places, members: int, spots: Point) -> Lanes:
    """From each of sixteen spots. With no members, they are 0."""
    gaps = everywhere(inf if members else 0.0)
    while members:
        gaps, members = lesser(gaps, squared(spots, place_of(places, first_of(members)))), rest_of(members)
    return root(gaps)


@rule
def with_spot(spots: Point, lanes_set: int, spot: Point) -> Point:
    """Sixteen spots, with another in a set of the lanes."""
    return Point(where(among(lanes_set), spot.x, spots.x), where(among(lanes_set), spot.y, spots.y))


@rule
def spot_in(spots: Point, number: int) -> Point:
    return Point(least_of(where(among(1 << number), spots.x, inf)), least_of(where(among(1 << number), spots.y, inf)))
