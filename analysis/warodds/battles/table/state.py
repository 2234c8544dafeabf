"""Everything that a fight on a table knows. Only its `State` changes in play, so that alone is copied to look ahead.

Lengths are in inches. A set of units, objectives or pieces of terrain is held as the bits of a number.
"""

from enum import IntEnum
from typing import Annotated

from warodds.battles.attack_odds import Weapons
from warodds.battles.ground.places import ROOM, ByUnit, Places
from warodds.battles.ground.terrain import ByObjective, Ground
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.engine.lanes import WIDE
from warodds.engine.lookups import Tables
from warodds.engine.records import Record, Single
from warodds.players.choices import Choices
from warodds.players.lessons import Lesson
from warodds.players.picking import Scales, Seat
from warodds.players.search import Candidates

MOST_OBJECTIVES = 6
MOST_LEGS = 5
SHORT, LONG = 0, 1
ADVANCES, RUSHES = 0, 1
"""The two lists of moves. A unit may attack after one of the first. The second is for orders to rush or charge."""
MORALE, EXTRA_MOVE = 0, 1
"""The designer's rules for one unit."""

ByPair = Annotated[list[Single], MOST_UNITS * ROOM]


# What is given


class Rules(Record):
    """The arguments of `TableBattle`. A unit that `moves_first` cannot move after its first action.

    With `difficult` at 0, such ground halves a move. A game `is_plain` if it has none of the rules that follow that.
    """

    actions: int
    most_attacks: int
    moves_first: bool
    alternates: bool
    engagement: float
    disengage: float
    into_melee: float
    first_to_finish: bool
    deploys_in_turn: bool
    difficult: float
    is_plain: bool
    has_squads: bool
    has_orders: bool
    has_extra_move: bool
    strikes_back: bool
    tires: bool
    melee_lasts: bool
    follow_up: float
    has_morale: bool
    routs: bool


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
    """`kind` is its place in the attack tables. `health`, `radius` and `melee_bonus` are one model's.

    Enemies add its `range_change` to their ranges, and its `charge_change` to their charges. `strikes_first` is a set
    of its weapons.
    """

    doctrine: int
    kind: int
    health: int
    models: int
    move: float
    rush: float
    charge: float
    radius: float
    flies: bool
    strides: bool
    joins: bool
    scouts: float
    reserves: float
    melee_bonus: int
    range_change: int
    charge_change: int
    strikes_first: int
    weapons: Weapons


class Side(Record):
    count: int
    units: Annotated[list[Profile], MOST_UNITS]


# What is worked out as a fight begins, and as heroes join squads


class Reach(Record):
    """Each unit's best attack at short range, or at long.

    `dealt` has a row for each unit, with its mean damage to each enemy. `taken` is the enemy's `dealt`, turned about.
    That damage is so many times as much after moving, and against cover. It is `when_close` times as much within
    `close`, where more of a squad's weapons reach. `stride` is the move that may come before the attack.
    """

    close: ByUnit
    when_close: ByUnit
    stride: ByUnit
    least: ByUnit
    most: ByUnit
    after_moving: ByUnit
    against_cover: ByUnit
    dealt: ByPair
    taken: ByPair


class Force(Record):
    """A side's profiles in lanes, and what follows from the attack tables. `shooters` can attack from afar.

    `ferocity` is the share of an enemy's health that a unit's attack takes, times the share of its own that one loses.
    `pace` is its longest move, and `nerve` its chance to pass a morale test.

    A squad's figures include those of its hero, if it has one, who is among the `joined` and deals `hero_share` of its
    damage.
    """

    shooters: int
    fliers: int
    striders: int
    joined: int
    firepower: float
    heroes: Annotated[list[int], MOST_UNITS]
    hero_share: ByUnit
    move: ByUnit
    rush: ByUnit
    charge: ByUnit
    pace: ByUnit
    scouts: ByUnit
    reserves: ByUnit
    range_change: ByUnit
    charge_change: ByUnit
    nerve: ByUnit
    health: ByUnit
    worth: ByUnit
    ferocity: ByUnit
    reaches: Annotated[list[Reach], 2]


# What changes


class Troops(Places):
    """Those that are `ready` have yet to act in this round. `contacts` has the enemies that each is engaged with.

    `objective` is the one that each counts for, or NOBODY. `present` is how many count for each, and `weight` their
    worth. `removed` is the worth that the side has removed since it last scored, in hundredths. `strength` is the worth
    that it has left, of which a unit keeps half to its last wound. `vigour` is the share of its attacks that each has.

    Those in reserve are `waiting`, and then have `arrived` for a round. The `undecided` have a choice to make outside
    their activations. The `wounded` were hurt from afar in this activation.
    """

    ready: int
    waiting: int
    arrived: int
    undecided: int
    shaken: int
    fatigued: int
    wounded: int
    engaged: int
    score: int
    removed: int
    on_objectives: int
    strength: float
    contacts: Annotated[list[int], MOST_UNITS]
    objective: Annotated[list[int], MOST_UNITS]
    radius: ByUnit
    health: ByUnit
    vigour: ByUnit
    present: ByObjective
    weight: ByObjective


class Phase(IntEnum):
    ACTING = 0
    DEPLOYING = 1
    PLACING = 2
    SCOUTING = 3
    ARRIVING = 4
    FOLLOWING_UP = 5


class State(Record):
    """`side` is to choose. Its `active` unit has `actions` left; while that is NOBODY, the choice is of a unit.

    One side `has_first_end` of the table, and the other the second.
    The last move began at (`from_x`, `from_y`). The activation is `turn`'s, though an enemy may follow up in it.
    `holders` is 1 for A, -1 for B and 0 for neither. All the dice still to come follow from `luck`.
    """

    luck: int
    round: int
    phase: int
    has_first_end: int
    first: int
    first_finished: int
    turn: int
    side: int
    active: int
    actions: int
    extra_move: int
    from_x: float
    from_y: float
    moved: bool
    charging: bool
    is_over: bool
    holders: ByObjective
    troops: Annotated[list[Troops], 2]


# What is worked out for one choice


class Moves(Record):
    """Each heads for (x, y), and would end `stop` from there. The path has where each is after each of `legs`.

    Each of the `charges` has one of the `targets`.
    """

    count: int
    legal: int
    charges: int
    legs: int
    targets: Annotated[list[int], WIDE]
    allowed: ByUnit
    x: ByUnit
    y: ByUnit
    stop: ByUnit
    path_x: Annotated[list[Single], MOST_LEGS * WIDE]
    path_y: Annotated[list[Single], MOST_LEGS * WIDE]


class Survey(Record):
    """From the active unit: the gap to each enemy's base, those in cover, and the nearest or NOBODY.

    It `still_holds`, as do the moves, after an attack that kills nobody.
    """

    still_holds: bool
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
    enemy_slowness: ByUnit


class Outlook(Record):
    """Figures for each enemy and objective, which the forecasts of all the choices share.

    No move is longer than `leeway`. Enemies that are not `near` can neither reach nor be reached from the end of any.
    """

    pinned: int
    near: int
    leeway: float
    prospects: Annotated[list[Prospects], 2]
    control: ByObjective
    likely: ByObjective
    lasting: ByObjective
    by_worth: ByObjective
    own_hold: ByObjective
    enemy_hold: ByObjective
    unclaimed: ByObjective
    threatened: ByObjective


class Minds(Record):
    """The players' own memory. Its lessons add up through a batch of fights."""

    luck: int
    picks: int
    is_asked: bool
    answer: int
    candidates: Candidates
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
    moves: Annotated[list[Moves], 2]
    choices: Choices
    outlook: Outlook
    minds: Minds
