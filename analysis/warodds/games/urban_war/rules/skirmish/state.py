"""Everything that a skirmish knows. The rules change only its `State`.

A set of models is held as the bits of a number, by their places in their side.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

from warodds.battles.decisions import Minds
from warodds.battles.ground.places import Places
from warodds.battles.ground.routes import Route
from warodds.battles.ground.terrain import Ground
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.engine.lanes import WIDE
from warodds.engine.records import Single
from warodds.games.urban_war.rules.melee import FirstStrikeTies
from warodds.games.urban_war.rules.shooting import ShockOn
from warodds.games.urban_war.rules.special import Effect
from warodds.games.urban_war.rules.targets import Edges
from warodds.rosters.lists.weapons_table import MOST_WEAPONS
from warodds.rules import Record

MOST_EFFECTS = 16

ByModel = Annotated[list[int], MOST_UNITS]


class Doctrine(IntEnum):
    HOLD = 0
    KEEP_AWAY = 1
    ADVANCE = 2
    STALK = 3
    RUSH = 4
    STAND = 5
    ESCORT = 6


class Style(NamedTuple):
    """How a doctrine weighs its choices. `tactics/positions.py` has the sum."""

    caution: float  # the weight of danger
    drive: float  # what a turn's delay costs, in turns of the model's offence
    presses: float  # the share of that which counts where it can attack already
    charge_bias: float  # added to a charge's value, in turns of offence
    patience: int  # the idle turns after which it gives up overwatch


class Habits(NamedTuple):
    """What a side's player knows, whatever the doctrine. A novice has none. Each number weighs one thing."""

    picks_order: bool = False
    best_shot_first: float = 0.0
    nearest_first: float = 0.0  # of those with an attack
    farthest_first: float = 0.0  # of those with none
    charges_first: float = 0.0
    by_threat: float = 0.0  # in a target's appeal
    fresh_target: float = 0.0  # one that has yet to act
    fears_guns: float = 0.0
    fears_charge: float = 0.0
    fears_hidden: float = 0.0  # the share of a gun's danger that is left out of its sight
    fears_fresh: float = 0.0
    fears_alone: float = 0.0  # being an enemy's only target
    fears_blast: float = 0.0  # sharing a template with a friend
    keeps_company: float = 0.0  # a leader's distance from its friends
    seeks_reach: float = 0.0  # ending a move where it could charge next
    spare_shot: float = 0.0  # a shot after a run, by a supplementary action
    saves_spare: float = 0.0  # what such an action must gain, in turns of offence
    fears_reply: float = 0.0  # to a charge
    long_melee: float = 0.0  # who should win if the first blows do not settle it
    fresh_victim: float = 0.0  # tying up an enemy that has yet to act


class Arm(Record):
    """A weapon, with its bearer's ST added where that counts."""

    label: int
    range: int
    strength: int
    shots: int
    template: float
    indirect: bool
    lingering: bool


class RuleRow(Record):
    effect: Effect


class Model(Record):
    """A profile. Two that play alike have the same `checksum`.

    Of its `arms`, the `guns` come first, the longest foremost; `template` is the widest. `own_checks`, `enemy_checks`
    and `friends_checks` are all that its `effects` might change, so that a model with none need not look.

    Deployment numbers it: `who` names it in a narration, `index` is its place in its side, `bit` is the set of it
    alone, and `kind` is the place of the first with its profile.
    """

    doctrine: Doctrine
    checksum: int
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
    template: float
    has_indirect: bool
    effect_count: int
    own_checks: int
    enemy_checks: int
    friends_checks: int

    who: int
    side: int
    index: int
    bit: int
    kind: int

    arms: Annotated[list[Arm], MOST_WEAPONS + 2]
    effects: Annotated[list[RuleRow], MOST_EFFECTS]


class Side(Record):
    """`xs` and `ys` are its formation, centre first, which can shift by `slack_x` and `slack_y` within its zone.

    Deployment finds the sets of `commanders` and of `helpers`, whose rules reach friends.
    """

    count: int
    slack_x: float
    slack_y: float
    habits: Habits
    styles: Annotated[list[Style], len(Doctrine)]
    xs: Annotated[list[float], MOST_UNITS]
    ys: Annotated[list[float], MOST_UNITS]
    models: Annotated[list[Model], MOST_UNITS]
    commanders: int
    helpers: int
    friends_checks: int


class Markers(Places):
    """The lingering templates that a side's models have left, and the gun of each."""

    guns: ByModel


class Troops(Places):
    """`snap_fire` and `overwatch` are the sets with an unspent order, and `contacts` the enemies that each touches.

    The `fallen` have died in the attack in hand, and the `undecided` may yet evade it. `pace` is MV after special
    rules.
    """

    snap_fire: int
    overwatch: int
    shocked: int
    panicked: int
    engaged: int
    fallen: int
    undecided: int
    wounds: ByModel
    contacts: ByModel
    spare_actions: ByModel
    pace: ByModel
    charge_pace: ByModel
    markers: Markers


class Phase(IntEnum):
    """What is to be decided. The last two need no decision."""

    ORDERS = 0
    ACTIVATING = 1
    ACTING = 2
    REACTING = 3
    SHOOTING = 4
    EVADING = 5
    INITIATIVE = 6
    ACTED = 7


class Deed(IntEnum):
    PASS = 0
    ORDER = 1
    ACTIVATE = 2
    MOVE = 3
    RUN = 4
    CHARGE = 5
    FIGHT = 6
    BREAK_OFF = 7
    SHOOT = 8
    DISRUPT = 9
    INTERCEPT = 10
    EVADE = 11


class Activation(Record):
    """What the active model is doing. Every action is a move, if only of no length, and what follows it.

    The move has reached `step` of the sixteen at `xs` and `ys`, which are measured only if something could interrupt
    it. The enemy's `watchers` may do that at their `openings`, a set of steps each, unless they have `let_it_go`.
    It has `met` these markers of each side. `interruptions` counts reactions and failed target selections.
    """

    side: int
    unit: int
    was_shocked: bool
    is_supplementary: bool
    deed: Deed
    target: int
    is_moving: bool
    let_it_go: bool
    interruptions: int
    step: int
    watchers: int
    met: Annotated[list[int], 2]
    route: Route
    openings: ByModel
    xs: Annotated[list[Single], WIDE]
    ys: Annotated[list[Single], WIDE]


class Shot(Record):
    """The active model may aim at the `targets`. A shot that `is_fired` lands at (x, y) once all may have evaded."""

    targets: int
    primary: int
    is_fired: bool
    side: int
    unit: int
    target: int
    gun: int
    x: float
    y: float
    dive: Route


class State(Record):
    """`side` is to decide. `first` last had the initiative, and gives its orders first."""

    turn: int
    phase: Phase
    side: int
    first: int
    is_over: bool
    victory: Victory
    shot: Shot
    action: Activation
    troops: Annotated[list[Troops], 2]


class Matchup(Record):
    """The share of one kind's wounds that another's attack should take.

    `shots` go by band, standing and then after a move. Each grade of `cover` lets so much of that through.
    """

    shots: Annotated[list[float], 8]
    cover: Annotated[list[float], 3]
    charge: float
    blows: float


class Appraisal(Record):
    """Of one kind, at deployment. A side is `worth` 1 in all, and `offence` is what a model destroys in a turn.

    `blast` is the widest template that the enemy has.
    """

    worth: float
    threat: float
    offence: float
    blast: float
    against: Annotated[list[Matchup], MOST_UNITS]


class Plan(Record):
    """What the doctrines remember of a model, from `plan_turn`. It `stood` if its last action left it in place."""

    gap: float
    idle: int
    attack: float
    target: int
    stood: bool


class Memory(Record):
    """`plans` go by `who`."""

    plans: Annotated[list[Plan], 2 * MOST_UNITS]
    urgencies: Annotated[list[Single], 6 * WIDE]
    route: Route


class Saved(Record):
    state: State
    memory: Memory


class Choice(Record):
    """A move heads for (x, y), as far as it may. Orders put the `watchers` on overwatch. A reaction is at a `step`."""

    deed: Deed
    unit: int
    target: int
    gun: int
    watchers: int
    step: int
    x: float
    y: float


class Choices(Record):
    count: int
    listed: Annotated[list[Choice], 2 * MOST_UNITS * (MOST_WEAPONS + 2)]


class Skirmish(Record):
    edges: Edges
    shock_on: ShockOn
    ties: FirstStrikeTies
    victory: Victory
    minds: Minds
    ground: Ground
    sides: Annotated[list[Side], 2]
    appraisals: Annotated[list[Appraisal], 2 * MOST_UNITS]
    state: State
    memory: Memory
    saved: Saved
    choice: Choice
    choices: Choices
