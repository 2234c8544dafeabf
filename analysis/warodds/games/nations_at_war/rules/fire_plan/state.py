"""Everything that a fire plan knows. In each record, the fields after the gap change during play."""

from enum import IntEnum
from typing import Annotated

from warodds.games.nations_at_war.rules.aircraft import DamagedAircraft, SortieFate, StrayHex
from warodds.games.nations_at_war.rules.attacks import Band
from warodds.games.nations_at_war.rules.chits import ChitDraw
from warodds.games.nations_at_war.rules.damage import HqFate, HqLoss, OddHit
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.rules import Record

MOST_MISSIONS = 40
MOST_AIRCRAFT = 8


class HexName(IntEnum):
    """The target hex, then its neighbours clockwise."""

    TARGET = 0
    NORTH = 1
    NORTH_EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    NORTH_WEST = 6


class Occupant(Record):
    starting_sides: int
    starts_disrupted: bool
    hard: bool

    sides: int
    disrupted: bool


class Hex(Record):
    name: HexName
    q: int
    r: int
    friendly: bool
    terrain: Terrain
    defence_dice: int
    improved: bool
    concealed: bool
    starts_with_wreck: bool
    has_hq: bool
    leadership: int
    morale: int
    units: Annotated[list[Occupant], 2]

    hq_fate: HqFate
    wreck: bool


class Salvo(Record):
    firepower: int
    to_hit: int


class Aircraft(Record):
    firepower: int
    to_hit: int
    armour: int
    save: int
    from_turn: int

    fate: SortieFate


class AaUnit(Record):
    """`unit` is its place in the stack of `hex`, or NOBODY if it stands clear of the position.

    It fires at `band` unless it `measures_range`. Its `range` is 0 where the plan gives none.
    """

    firepower: int
    to_hit: int
    band: Band
    measures_range: bool
    range: int
    hex: int
    unit: int

    done: bool


class FirePlan(Record):
    turns: int
    spotters: int
    formations: int
    mission_count: int
    aircraft_count: int
    smoke_missions: int
    smoke_from_turn: int
    odd_hit: OddHit
    hq_loss: HqLoss
    damaged_aircraft: DamagedAircraft
    stray_hex: StrayHex
    flak: AaUnit
    draw: ChitDraw
    hexes: Annotated[list[Hex], len(HexName)]
    missions: Annotated[list[Salvo], MOST_MISSIONS]
    aircraft: Annotated[list[Aircraft], MOST_AIRCRAFT]

    missions_spent: int
    smoke_spent: int
    smoke_phases_left: int
    smoke_turns: int
    damage: int
    eliminated: int
    friendly_damage: int
