"""Everything that a fight on a table knows. Only its `State` changes in play, so that alone is copied to look ahead.

Lengths are in inches. A set of units, objectives or pieces of terrain is held as the bits of a number.
"""

from typing import Annotated

from warodds.battles.attack_odds import Weapons
from warodds.battles.ground.scenario import Initiative
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.engine.lanes import WIDE
from warodds.engine.lookups import Tables
from warodds.engine.records import Record, Single
from warodds.players.choices import Choices
from warodds.players.lessons import Lesson
from warodds.players.picking import Scales, Seat
from warodds.players.search import Trials

MOST_PIECES, MOST_OBJECTIVES, MOST_ZONES = 2 * WIDE, 6, 8
MOST_LEGS = 5
ROOM = 3 * WIDE
"""For a side's units, in whole lanes."""
SHORT, LONG = 0, 1

ByUnit = Annotated[list[Single], ROOM]
ByPair = Annotated[list[Single], MOST_UNITS * ROOM]
ByPiece = Annotated[list[Single], MOST_PIECES]
ByObjective = Annotated[list[Single], WIDE]


# What is given


class Terrain(Record):
    """Rectangles, each about its (x, y), with the sets of those that stop a move, stop sight, give cover and slow.

    A unit goes round one on the side of its pivot that it is heading for. That is its middle, or the edge of the table
    where it touches that.
    """

    count: int
    blocks: int
    hides: int
    covers: int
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


class Rules(Record):
    """The arguments of `TableBattle`. A unit that `moves_first` cannot move after its first action."""

    actions: int
    most_attacks: int
    moves_first: bool
    alternates: bool
    engagement: float
    disengage: float
    into_melee: float


class Scoring(Record):
    """As in a scenario's `[scoring]`. Where it is not `in_use`, the fight is to the death.

    `usual_lead` is the players' measure of a clear one.
    """

    in_use: bool
    usual_lead: float
    at_the_end: bool
    stay_taken: bool
    needs_to_be_alone: bool
    each_objective: int
    any_objective: int
    two_objectives: int
    more_objectives: int
    more_removed: int


class Profile(Record):
    """`kind` is its place in the attack tables."""

    doctrine: int
    kind: int
    health: int
    move: float
    radius: float
    flies: bool
    weapons: Weapons


class Side(Record):
    count: int
    units: Annotated[list[Profile], MOST_UNITS]


# What is worked out as a fight begins


class Reach(Record):
    """Each unit's best attack at short range, or at long.

    `dealt` has a row for each unit, with its mean damage to each enemy. `taken` is the enemy's `dealt`, turned about.
    That damage is so many times as much after moving, and against cover.
    """

    least: ByUnit
    most: ByUnit
    after_moving: ByUnit
    against_cover: ByUnit
    dealt: ByPair
    taken: ByPair


class Force(Record):
    """A side's profiles in lanes, and what follows from the attack tables. `shooters` can attack from afar.

    `ferocity` is the share of an enemy's health that a unit's attack takes, times the share of its own that one loses.
    """

    shooters: int
    firepower: float
    radius: ByUnit
    move: ByUnit
    health: ByUnit
    worth: ByUnit
    ferocity: ByUnit
    reaches: Annotated[list[Reach], 2]


# What changes


class Troops(Record):
    """Those that are `ready` have yet to act in this round. `contacts` has the enemies that each is engaged with.

    `objective` is the one that each counts for, or NOBODY. `present` is how many count for each, and `weight` their
    worth. `removed` is the worth that the side has removed since it last scored, in hundredths. `strength` is the worth
    that it has left, of which a unit keeps half to its last wound.
    """

    standing: int
    ready: int
    engaged: int
    score: int
    removed: int
    on_objectives: int
    strength: float
    contacts: Annotated[list[int], MOST_UNITS]
    objective: Annotated[list[int], MOST_UNITS]
    x: ByUnit
    y: ByUnit
    health: ByUnit
    present: ByObjective
    weight: ByObjective


class State(Record):
    """`side` is to choose. Its `active` unit has `actions` left; while that is NOBODY, the choice is of a unit.

    `holders` is 1 for A, -1 for B and 0 for neither. All the dice still to come follow from `luck`.
    """

    luck: int
    round: int
    first: int
    side: int
    active: int
    actions: int
    moved: bool
    charging: bool
    is_over: bool
    holders: ByObjective
    troops: Annotated[list[Troops], 2]


# What is worked out for one choice


class Moves(Record):
    """Each heads for (x, y), and would end `stop` from there. The path has where each is after each of `legs`.

    The `legal` ones `still_hold` after an attack that kills nobody.
    """

    count: int
    legal: int
    still_hold: bool
    legs: int
    x: ByUnit
    y: ByUnit
    stop: ByUnit
    path_x: Annotated[list[Single], MOST_LEGS * WIDE]
    path_y: Annotated[list[Single], MOST_LEGS * WIDE]


class Survey(Record):
    """From the active unit: the gap to each enemy's base, those in cover, and the nearest or NOBODY."""

    covered: int
    nearest: int
    gaps: ByUnit
    spare: ByUnit


class Prospects(Record):
    """For one attack each way at one reach: the share of the enemy's health taken, and of the active unit's lost."""

    share: ByUnit
    loss: ByUnit
    reach: ByUnit
    enemy_reach: ByUnit


class Outlook(Record):
    """Figures for each enemy and objective, which the forecasts of all the choices share.

    Enemies that are not `near` can neither reach nor be reached from any place that the unit could move to.
    """

    pinned: int
    near: int
    prospects: Annotated[list[Prospects], 2]
    slowness: ByUnit
    control: ByObjective
    likely: ByObjective
    lasting: ByObjective
    by_worth: ByObjective
    own_hold: ByObjective
    enemy_hold: ByObjective


class Minds(Record):
    """The players' own memory. Its lessons add up through a batch of fights."""

    luck: int
    picks: int
    is_asked: bool
    answer: int
    trials: Trials
    scales: Scales
    lessons: Annotated[list[Lesson], 2]
    saved: State


class Table(Record):
    seats: Annotated[list[Seat], 2]
    ground: Ground
    rules: Rules
    scoring: Scoring
    victory: Victory
    sides: Annotated[list[Side], 2]
    tables: Tables
    forces: Annotated[list[Force], 2]
    state: State
    survey: Survey
    moves: Moves
    choices: Choices
    outlook: Outlook
    minds: Minds
