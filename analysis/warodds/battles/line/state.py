"""Everything that a line battle knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.attack_tables import TABLE_WORDS
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.engine.records import Record


class LineDoctrine(IntEnum):
    HOLD = 0
    KEEP_AWAY = 1
    ADVANCE = 2


class Figure(Record):
    """`kind` counts the different units of its side. `forward` is how far it is from where it began."""

    doctrine: LineDoctrine
    kind: int
    health: int
    move: int
    reach: int

    who: int
    side: int
    forward: int
    health_left: int


class Force(Record):
    """`tables` has the place of the table for each of its kinds against each of the enemy's."""

    count: int
    figures: Annotated[list[Figure], MOST_UNITS]

    standing: int
    front: int
    tables: Annotated[list[int], MOST_UNITS * MOST_UNITS]


class Line(Record):
    """The forces begin `gap` apart, which is `distance` give or take `spread`."""

    distance: int
    spread: int
    victory: Victory
    forces: Annotated[list[Force], 2]
    tables: Annotated[list[int], TABLE_WORDS]

    gap: int
