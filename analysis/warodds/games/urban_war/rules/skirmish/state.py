"""Everything that a skirmish knows. In each record, the fields after the first gap change during play."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from warodds.battles.ground.scenario import Initiative
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.games.urban_war.rules.melee import FirstStrikeTies
from warodds.games.urban_war.rules.shooting import ShockOn
from warodds.games.urban_war.rules.special import Effect
from warodds.games.urban_war.rules.targets import Edges
from warodds.rules import Record

MOST_OBSTACLES = 60
OBSTACLE_ROOM = 64
MOST_WEAPONS, MOST_EFFECTS = 6, 16


class Doctrine(IntEnum):
    HOLD = 0
    KEEP_AWAY = 1
    ADVANCE = 2
    STALK = 3
    RUSH = 4
    STAND = 5
    ESCORT = 6


class Habits(NamedTuple):
    """What a side's player knows, whatever the doctrine. A novice has none. The tactics that read each explain it."""

    picks_order: bool = False
    fighters_first: float = 0.0
    nearest_first: float = 0.0
    best_shot_first: float = 0.0
    exposed_first: float = 0.0
    farthest_first: float = 0.0
    fresh_target: float = 0.0
    cover_ground: float = 0.0
    fears_walk: bool = False
    gun_margin: float = 0.0
    charge_margin: float = 0.0
    patience: int = 0
    picks_victim: bool = False
    fresh_victim: float = 0.0
    weighs_charge: bool = False
    charge_bias: float = 0.0


class Order(IntEnum):
    SPENT = 0
    SNAP_FIRE = 1
    OVERWATCH = 2


class Arm(Record):
    """A weapon, with its bearer's ST added where that counts."""

    label: int
    range: int
    strength: int
    shots: int
    template: float
    indirect: bool


class Borne(Record):
    effect: Effect


class Model(Record):
    """`who` names it in a narration. `index` is its place in its side, and `foe` that of the enemy it is fighting.

    Of its `arms`, the `guns` come first, the longest foremost. `own_checks`, `enemy_checks` and `friends_checks` are
    all that its `effects` might change, so that a model with none need not look. It fires over its `own_walls`.
    """

    doctrine: Doctrine
    assault: int
    shooting: int
    toughness: int
    wounds: int
    command: int
    size: int
    move: int
    calibre: int
    first_strike: int
    commander: bool
    range: int
    guns: int
    weapons: int
    has_template: bool
    has_indirect: bool
    effect_count: int
    own_checks: int
    enemy_checks: int
    friends_checks: int
    minds_moving: bool

    who: int
    side: int
    index: int
    x: float
    y: float
    own_walls: int
    wounds_left: int
    shocked: bool
    panicked: bool
    order: Order
    foe: int
    spare_actions: int
    out_of_patience: bool
    gap_last_turn: float
    turns_waited: int
    pace: int
    charge_pace: int

    arms: Annotated[list[Arm], MOST_WEAPONS + 2]
    effects: Annotated[list[Borne], MOST_EFFECTS]


class Spot(Record):
    x: float
    y: float


class Side(Record):
    """`places` is its formation, centre first, which can shift by `slack_x` and `slack_y` within its zone.

    `xs` and `ys` repeat where its models stand, so that eight can be measured at once. The dead are far off the table.
    `commanders` is a set, and so is `helpers`: those whose rules reach friends. `queue` has its models by their
    `urgencies`, and `waiting` is the set of the places in it that may still act this turn.
    """

    count: int
    slack_x: float
    slack_y: float
    habits: Habits
    places: Annotated[list[Spot], MOST_UNITS]
    models: Annotated[list[Model], MOST_UNITS]

    commanders: int
    helpers: int
    friends_checks: int
    standing: int
    next_model: int
    on_overwatch: int
    waiting: int
    queue: Annotated[list[int], MOST_UNITS]
    urgencies: Annotated[list[float], MOST_UNITS]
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
