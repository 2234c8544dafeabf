"""All that a firefight's rules know. The `State` is what they change; the forces' profiles and the map are constant."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.decisions import Minds
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.engine.records import Byte
from warodds.games.nations_at_war.rules.aircraft import Accuracy, AirInSmoke, DamagedAircraft, FlakFate
from warodds.games.nations_at_war.rules.chits import ChitDraw
from warodds.games.nations_at_war.rules.damage import HqLoss, OddHit
from warodds.games.nations_at_war.rules.firefight.board import ROW, Board
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons
from warodds.rules import Record

ABSENT = MOST_UNITS
"""The place of a blank counter, which stands for no unit or weapon, such as the second in a hex that has only one."""
NO_HQ, SUB_HQ, REDUCED_HQ, FULL_HQ = range(4)


class Kind(IntEnum):
    SOFT = 0
    HARD = 1
    AA = 2
    AIRCRAFT = 3
    MISSION = 4
    SUPPORT_WEAPON = 5
    SUB_HQ = 6


class Doctrine(IntEnum):
    STAND = 0
    SUPPRESS = 1
    ADVANCE = 2
    RUSH = 3


class IdleUnits(IntEnum):
    READY = 0
    DONE = 1


class Decision(IntEnum):
    """What a side is asked."""

    NONE = 0
    ORDERS = 1
    MISSIONS = 2
    OPPORTUNITY_FIRE = 3
    FIRE_ON_THE_MOVE = 4
    SORTIE = 5
    FLAK = 6
    STRAY = 7
    WEAPON_LOST = 8


class Action(IntEnum):
    PASS = 0
    """The unit does nothing. Where the decision is on missions, opportunity fire or flak, nor does any other."""
    FIRE = 1
    """At the enemy `other`, or as flak."""
    MOVE = 2
    """Along the path `where`, with any friend `other`. To end in an enemy hex is an assault, and to pass an overrun."""
    CALL = 3
    """The mission `other`, on the hex `where`."""
    ARM = 4
    """The unit takes the support weapon `other` from the pool."""
    AIM = 5
    """The aircraft makes for the hex `where`, or strays into it."""
    REMOVE = 6
    """The enemy's support weapon leaves its pool."""


class Means(IntEnum):
    """Of attack, as they are counted."""

    AP = 0
    HE = 1
    ASSAULT = 2
    FLAK = 3


class Choice(Record):
    action: Action
    unit: int
    other: int
    where: int


class Gun(Record):
    """One printed attack. With no `firepower` there is none."""

    range: Byte
    firepower: Byte
    to_hit: Byte


class Face(Record):
    ap: Gun
    he: Gun
    assault: Gun


class Profile(Record):
    """One of a team as it is printed. Only a ground unit has `sides`. `likeness` is the same for identical ones."""

    doctrine: Doctrine
    kind: Kind
    likeness: int
    worth: int
    sides: int
    move: int
    morale: int
    armour: int
    save: int
    recon: bool
    augmented: bool
    full: Face
    reduced: Face


class Force(Record):
    """One side as the scenario gives it. It fills the hexes of `starts` in order."""

    count: int
    has_hqs: bool
    can_score: bool
    defends: bool
    formation_size: int
    leadership: int
    command_range: int
    aircraft_turn: int
    start_count: int
    starts: Annotated[list[int], MOST_UNITS]
    profiles: Annotated[list[Profile], MOST_UNITS + 1]


class Piece(Record):
    """A unit as it stands. `face` is the side of its counter that is up, with what its support `weapon` adds.

    In an activation, it has `calls` for missions left, and has `spent` movement points.
    """

    side: int
    index: int
    formation: int
    hex: int
    spent: int
    sides: int
    disrupted: bool
    hard: bool
    is_aa: bool
    hq: Byte
    weapon: Byte
    calls: Byte
    face: Face


class Side(Record):
    """The fields before the first gap are sets of its team, and those before the second sets of its formations.

    `air_due` is the aircraft whose chits are in the cup. `weapons` and `sub_hqs` are those not yet placed.
    `missed` is the formations that the last turn ended without, for which it has `kept` End Turn chits out.
    `strength` is the worth of what it has left. `crowd` is the number of its units in each hex.
    """

    standing: int
    done: int
    out_of_command: int
    with_hqs: int
    recon: int
    flak: int
    aircraft: int
    air_due: int
    barrages: int
    smoke: int
    weapons: int
    sub_hqs: int

    undrawn: int
    missed: int
    with_hard_hqs: int

    strength: int
    full_strength: int
    kept: int
    on_objective: int
    infantry_lost: int
    weapons_forfeit: int
    formation_count: int
    formations: Annotated[list[int], MOST_UNITS]
    pieces: Annotated[list[Piece], MOST_UNITS + 1]
    crowd: Annotated[list[Byte], ROW]


class Activation(Record):
    """That of a formation of `side`. The sets are of those who have yet to call missions, to act, and so on.

    The `movers` have come to `hex`, with some of their `path` to go. `watchers` are enemies who may fire at them.
    """

    side: int
    spotters: int
    waiting: int
    movers: int
    watchers: int
    firers: int
    hex: int
    path: int
    is_told: bool


class Sortie(Record):
    """An aircraft of the side that is active. `gunners` is the set of AA units that may fire at it."""

    awaits: Decision
    aircraft: int
    hex: int
    gunners: int
    after_flak: FlakFate
    accuracy: Accuracy


class State(Record):
    """`side` must make the `decision`, for one of the set `able`. `drawn` counts the chits of this turn.

    For each hex, `stacks` has the set of its units, and `smoke` the administration phases that its smoke will last.
    The clutter is the hexes with a wreck or smoke.
    """

    turn: int
    is_over: bool
    victory: Victory
    side: int
    decision: Decision
    able: int
    drawn: int
    activation: Activation
    sortie: Sortie
    draw: ChitDraw
    sides: Annotated[list[Side], 2]
    stacks: Annotated[list[int], ROW]
    smoke: Annotated[list[Byte], ROW]
    wrecks: Annotated[list[Byte], ROW]
    has_smoke: bool
    clutter_count: int
    clutter_q: Annotated[list[Byte], ROW]
    clutter_r: Annotated[list[Byte], ROW]


class Firefight(Record):
    odd_hit: OddHit
    hq_loss: HqLoss
    damaged_aircraft: DamagedAircraft
    air_in_smoke: AirInSmoke
    idle_units: IdleUnits
    support_weapons: SupportWeapons
    end_turns: int
    victory: Victory
    minds: Minds
    forces: Annotated[list[Force], 2]
    state: State
    board: Board
