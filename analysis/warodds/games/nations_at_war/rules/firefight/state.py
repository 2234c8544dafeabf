"""Everything that a firefight knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.games.nations_at_war.rules.chits import ChitDraw
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.rules import Record


class Doctrine(IntEnum):
    STAND = 0
    SUPPRESS = 1
    ADVANCE = 2
    RUSH = 3


class Gun(Record):
    """One printed attack. With a `range` of 0 there is none."""

    range: int
    firepower: int
    to_hit: int
    reduced_firepower: int
    reduced_to_hit: int


class Piece(Record):
    """A counter in play. `hex` counts from side A's starting hex, and `leadership` is that of an HQ with it."""

    doctrine: Doctrine
    is_aa: bool
    full_sides: int
    move: int
    morale: int
    armour: int
    save: int
    ap: Gun
    he: Gun

    who: int
    side: int
    index: int
    leadership: int
    hex: int
    sides: int
    disrupted: bool
    concealed: bool
    defence_dice: int
    defence_save: int
    improved: bool


class Group(Record):
    """`terrain`, `improved` and `concealed` describe its starting hex. `forward` is 1 or -1."""

    count: int
    formations: int
    leadership: int
    start: int
    forward: int
    terrain: Terrain
    improved: bool
    concealed: bool
    can_score: bool
    pieces: Annotated[list[Piece], MOST_UNITS]

    standing: int


class Firefight(Record):
    """The objective is the hexes from `objective_first` to `objective_last`."""

    terrain: Terrain
    move_cost: int
    sight: int
    objective_first: int
    objective_last: int
    victory: Victory
    draw: ChitDraw
    groups: Annotated[list[Group], 2]
