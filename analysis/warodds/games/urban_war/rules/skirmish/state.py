"""Everything that a skirmish knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.games.urban_war.rules.melee import FirstStrikeTies
from warodds.games.urban_war.rules.shooting import Cover, ShockOn
from warodds.games.urban_war.rules.targets import Edges
from warodds.rules import Record

MOST_OBSTACLES = 60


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
    """`places` is its formation, centre first, which can shift by `slack_x` and `slack_y` within its zone."""

    count: int
    slack_x: float
    slack_y: float
    places: Annotated[list[Spot], MOST_UNITS]
    models: Annotated[list[Model], MOST_UNITS]

    has_commander: bool
    standing: int
    next_model: int
    on_overwatch: int


class Obstacle(Record):
    """A rectangle about (x, y). A wall gives `cover` and can be crossed; a building stops sight and movement."""

    x: float
    y: float
    half_width: float
    half_depth: float
    cover: Cover


class Skirmish(Record):
    width: float
    depth: float
    wall_count: int
    building_count: int
    objective_x: float
    objective_y: float
    objective_radius: float
    symmetric: bool
    initiative: Initiative
    edges: Edges
    shock_on: ShockOn
    ties: FirstStrikeTies
    victory: Victory
    walls: Annotated[list[Obstacle], MOST_OBSTACLES]
    buildings: Annotated[list[Obstacle], MOST_OBSTACLES]
    sides: Annotated[list[Side], 2]
