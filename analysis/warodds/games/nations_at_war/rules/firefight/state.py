"""Everything that a firefight knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import Victory
from warodds.games.nations_at_war.rules.aircraft import DamagedAircraft
from warodds.games.nations_at_war.rules.chits import ChitDraw
from warodds.games.nations_at_war.rules.damage import HqLoss, OddHit
from warodds.games.nations_at_war.rules.firefight.board import Board
from warodds.rules import Record

ABSENT = MOST_UNITS
"""The place of a counter with no sides, which stands for the second unit in a hex that has only one."""


class Doctrine(IntEnum):
    STAND = 0
    SUPPRESS = 1
    ADVANCE = 2
    RUSH = 3


class IdleUnits(IntEnum):
    READY = 0
    DONE = 1


class Gun(Record):
    """One printed attack. With no `firepower` there is none."""

    range: int
    firepower: int
    to_hit: int
    reduced_firepower: int
    reduced_to_hit: int


class Piece(Record):
    """A counter, an aircraft or a mission. Only a counter has `full_sides`.

    `profile` is the same for identical counters. `menace` and `saves` are rough measures, for choosing targets.
    """

    doctrine: Doctrine
    profile: int
    full_sides: int
    move: int
    morale: int
    armour: int
    save: int
    hard: bool
    is_aa: bool
    is_aircraft: bool
    recon: bool
    augmented: bool
    ap: Gun
    he: Gun
    assault: Gun

    who: int
    side: int
    index: int
    formation: int
    hex: int
    sides: int
    saves: int
    menace: float
    disrupted: bool
    done: bool
    out_of_command: bool
    has_hq: bool


class Formation(Record):
    """`hq_sides` is 0 while it has no HQ on the map, and otherwise the HQ is with the counter at `hq_with`."""

    units: int
    hq_with: int
    hq_sides: int
    hq_is_hard: bool


class Group(Record):
    """One side. It fills the hexes of `starts` in order.

    `missed` is the formations that the last turn ended without, for which it has `kept` End Turn chits out of the cup.
    `air_due` is its aircraft whose chits are in the cup.
    """

    count: int
    has_hqs: bool
    can_score: bool
    defends: bool
    leadership: int
    command_range: int
    aircraft_turn: int
    start_count: int
    starts: Annotated[list[int], MOST_UNITS]
    pieces: Annotated[list[Piece], MOST_UNITS + 1]

    formation_count: int
    formations: Annotated[list[Formation], MOST_UNITS]
    standing: int
    with_hqs: int
    recon: int
    flak: int
    aircraft: int
    air_due: int
    barrages: int
    smoke: int
    undrawn: int
    missed: int
    kept: int
    on_objective: int


class Firefight(Record):
    formation_size: int
    odd_hit: OddHit
    hq_loss: HqLoss
    damaged_aircraft: DamagedAircraft
    idle_units: IdleUnits
    victory: Victory
    draw: ChitDraw
    turn: int
    groups: Annotated[list[Group], 2]
    board: Board
