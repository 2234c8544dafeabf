"""Everything that a skirmish knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.games.urban_war.rules.melee import FirstStrikeTies
from warodds.games.urban_war.rules.shooting import ShockOn
from warodds.games.urban_war.rules.targets import Edges
from warodds.rules import Record

MOST_OBSTACLES = 60
OBSTACLE_ROOM = 64


class Doctrine(IntEnum):
    HOLD = 0
    KEEP_AWAY = 1
    ADVANCE = 2
    STALK = 3
    RUSH = 4
    STAND = 5


class Order(IntEnum):
    SPENT = 0
    SNAP_FIRE = 1
    OVERWATCH = 2


class Initiative(IntEnum):
    A = 0
    B = 1
    ROLL = 2


class Model(Record):
    """`who` names it in a narration. `index` is its place in its side, and `foe` that of the enemy it is fighting."""

    doctrine: Doctrine
    assault: int
    shooting: int
    strength: int
    toughness: int
    wounds: int
    command: int
    size: int
    move: int
    calibre: int
    first_strike: int
    range: int
    damage: int
    shots: int
    template: float
    commander: bool

    who: int
    side: int
    index: int
    x: float
    y: float
    wounds_left: int
    shocked: bool
    panicked: bool
    order: Order
    foe: int
    spare_actions: int
    out_of_patience: bool
    gap_last_turn: float


class Spot(Record):
    x: float
    y: float


class Side(Record):
    """`places` is its formation, centre first, which can shift by `slack_x` and `slack_y` within its zone.

    `xs` and `ys` repeat where its models stand, so that eight can be measured at once. The dead are far off the table.
    """

    count: int
    slack_x: float
    slack_y: float
    places: Annotated[list[Spot], MOST_UNITS]
    models: Annotated[list[Model], MOST_UNITS]

    has_commander: bool
    standing: int
    next_model: int
    on_overwatch: int
    xs: Annotated[list[float], MOST_UNITS]
    ys: Annotated[list[float], MOST_UNITS]


class Obstacles(Record):
    """Rectangles, each about its (x, y). `every` is the set of those in use."""

    count: int
    every: int
    x: Annotated[list[float], OBSTACLE_ROOM]
    y: Annotated[list[float], OBSTACLE_ROOM]
    half_width: Annotated[list[float], OBSTACLE_ROOM]
    half_depth: Annotated[list[float], OBSTACLE_ROOM]


class Skirmish(Record):
    """A wall gives cover and can be crossed; a building stops sight and movement. `solid_walls` is a set."""

    width: float
    depth: float
    solid_walls: int
    objective_x: float
    objective_y: float
    objective_radius: float
    symmetric: bool
    initiative: Initiative
    edges: Edges
    shock_on: ShockOn
    ties: FirstStrikeTies
    victory: Victory
    walls: Obstacles
    buildings: Obstacles
    sides: Annotated[list[Side], 2]
