"""Everything that a line battle knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.attack_odds import Weapons
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.engine.lookups import Tables
from warodds.engine.records import Record


class LineDoctrine(IntEnum):
    HOLD = 0
    KEEP_AWAY = 1
    ADVANCE = 2


class Figure(Record):
    """`kind` is its place in the attack tables, and `reach` that of its longest weapon.

    `forward` is how far it is from where it began, and `moved` how far it has just gone forward.
    """

    doctrine: LineDoctrine
    kind: int
    health: int
    move: int
    reach: int
    weapons: Weapons

    who: int
    side: int
    forward: int
    health_left: int
    moved: int


class Force(Record):
    count: int
    figures: Annotated[list[Figure], MOST_UNITS]

    standing: int
    front: int


class Line(Record):
    """The forces begin `gap` apart, which is `distance` give or take `spread`."""

    distance: int
    spread: int
    victory: Victory
    forces: Annotated[list[Force], 2]
    tables: Tables

    gap: int
