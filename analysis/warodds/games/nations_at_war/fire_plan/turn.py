"""A fire plan is played on seven hexes of a firefight's map, where nobody moves or fires but the support and flak.

In each turn the position rallies, missions are called, and aircraft are drawn. That order is assumed.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import size_of
from warodds.games.nations_at_war.rules.aircraft import (
    Accuracy,
    AirInSmoke,
    SortieFate,
    StrayHex,
    fate_of_aircraft,
    flak_at,
    run_in,
)
from warodds.games.nations_at_war.rules.artillery import CALLS_FOR_A_SPOTTER, SMOKE_PHASES, mission_arrives
from warodds.games.nations_at_war.rules.attacks import Attack, Band
from warodds.games.nations_at_war.rules.chits import can_draw, draw_chit, put_in, refill
from warodds.games.nations_at_war.rules.damage import Damage, HqFate
from warodds.games.nations_at_war.rules.firefight.command import try_to_rally
from warodds.games.nations_at_war.rules.firefight.deployment import muster
from warodds.games.nations_at_war.rules.firefight.pieces import clear_map, printed, put_down, set_hq
from warodds.games.nations_at_war.rules.firefight.state import FULL_HQ, NO_HQ, Firefight, Gun
from warodds.games.nations_at_war.rules.firefight.support import bomb, shell
from warodds.games.nations_at_war.tactics.fire_plan import hex_of_stray, hex_to_attack
from warodds.rules import Dice, Record, note, rule

MOST_MISSIONS = 40
MOST_AIRCRAFT = 8
FIRST_AIRCRAFT = MOST_UNITS - MOST_AIRCRAFT
"""The number of its chit, and of its name in a narration."""
OTHER_CHIT = FIRST_AIRCRAFT - 1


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
    """How a unit starts. `leadership` is that of any HQ in its hex, reduced or not."""

    side: int
    index: int
    hex: int
    disrupted: bool
    has_hq: bool
    by_wreck: bool
    leadership: int


class Aircraft(Record):
    firepower: int
    to_hit: int
    armour: int
    save: int
    from_turn: int

    fate: SortieFate


class FirePlan(Firefight):
    """Side A fires. `gunner` is the unit of B that is the flak, or NOBODY if that stands clear of the position.

    `bands` has the flak's over each hex. The fields after the gap change during play.
    """

    turns: int
    spotters: int
    formations: int
    mission_count: int
    aircraft_count: int
    occupant_count: int
    smoke_missions: int
    smoke_from_turn: int
    stray_hex: StrayHex
    flak: Gun
    gunner: int
    names: Annotated[list[HexName], len(HexName)]
    bands: Annotated[list[Band], len(HexName)]
    occupants: Annotated[list[Occupant], 2 * len(HexName)]
    missions: Annotated[list[Gun], MOST_MISSIONS]
    aircraft: Annotated[list[Aircraft], MOST_AIRCRAFT]

    missions_spent: int
    smoke_spent: int
    smoke_phases: int
    flak_is_done: bool
    hq_fate: HqFate
    damage: Annotated[list[int], 2]


class Effect(NamedTuple):
    cleared: bool
    eliminated: int
    damage: int
    friendly_damage: int
    aircraft_lost: int
    smoke_turns: int
    hq_fate: int


@rule
def play_fire_plan(dice: Dice, plan: FirePlan) -> Effect:
    set_up(dice, plan)
    state, smoke_turns, lost = plan.state, 0, 0
    for turn in range(1, plan.turns + 1):
        note(dice, "Turn {}:", (turn,))
        for each in plan.occupants[: plan.occupant_count if turn > 1 else 0]:
            side = state.sides[each.side]
            if side.pieces[each.index].disrupted and side.pieces[each.index].sides > 0:
                leadership = each.leadership if state.stacks[each.hex] & side.with_hqs else 0
                try_to_rally(dice, plan, side.pieces[each.index], leadership)
        call_missions(dice, plan, turn)
        draw_aircraft(dice, plan, turn)
        smoke_turns, plan.smoke_phases = smoke_turns + (plan.smoke_phases > 0), max(plan.smoke_phases - 1, 0)
    for aircraft in plan.aircraft[: plan.aircraft_count]:
        lost += aircraft.fate == SortieFate.SENT_HOME or aircraft.fate == SortieFate.SHOT_DOWN
    eliminated = plan.forces[B].count - size_of(state.sides[B].standing)
    return Effect(state.stacks[0] == 0, eliminated, plan.damage[B], plan.damage[A], lost, smoke_turns, plan.hq_fate)


@rule
def set_up(dice: Dice, plan: FirePlan) -> None:
    plan.missions_spent, plan.smoke_spent, plan.smoke_phases, plan.hq_fate = 0, 0, 0, HqFate.UNHARMED
    clear_map(plan)
    for number in (A, B):
        muster(plan, number)
        plan.damage[number], plan.state.sides[number].formations[0] = 0, plan.state.sides[number].standing
    for each in plan.occupants[: plan.occupant_count]:
        piece = plan.state.sides[each.side].pieces[each.index]
        piece.disrupted, plan.state.wrecks[each.hex] = each.disrupted, int(each.by_wreck)
        set_hq(plan.state.sides[each.side], piece, FULL_HQ if each.has_hq else NO_HQ)
        put_down(dice, plan, piece, plan.board.hexes[each.hex])
    for aircraft in plan.aircraft[: plan.aircraft_count]:
        aircraft.fate = SortieFate.RETURNS


@rule
def tally(plan: FirePlan, side: int, number: int, damage: Damage) -> None:
    """The HQ's fate is what its own rolls gave, even if it is then left alone. A second reduction eliminates it."""
    plan.damage[side] += damage.damage
    if number == 0 and damage.hq_fate != HqFate.UNHARMED:
        plan.hq_fate = damage.hq_fate if plan.hq_fate == HqFate.UNHARMED else HqFate.ELIMINATED


@rule
def call_missions(dice: Dice, plan: FirePlan, turn: int) -> None:
    """Smoke blinds the spotters, so on a turn with smoke due they call barrages first and keep one call for it."""
    note(dice, "Smoke hides the position from the spotters.", when=plan.smoke_phases > 0)
    for calls_left in range(CALLS_FOR_A_SPOTTER * plan.spotters, 0, -1):
        smoke_due = turn >= plan.smoke_from_turn and plan.smoke_spent < plan.smoke_missions
        barrage_due = plan.missions_spent < plan.mission_count and plan.state.sides[B].standing != 0
        if plan.smoke_phases > 0:
            return
        if smoke_due and (calls_left == 1 or not barrage_due):
            plan.smoke_spent += 1
            note(dice, "Smoke mission {} is called.", (plan.smoke_spent,))
            plan.smoke_phases = SMOKE_PHASES if mission_arrives(dice) else 0
        elif barrage_due:
            attack, plan.missions_spent = printed(plan.missions[plan.missions_spent]), plan.missions_spent + 1
            note(dice, "Mission {} is called: {}-{}.", (plan.missions_spent, attack.firepower, attack.to_hit))
            for place in plan.board.hexes[: plan.board.count if mission_arrives(dice) else 0]:
                if plan.state.stacks[place.number]:
                    side = int(plan.state.sides[B].crowd[place.number] > 0)
                    tally(plan, side, place.number, shell(dice, plan, attack, place))


@rule
def draw_aircraft(dice: Dice, plan: FirePlan, turn: int) -> None:
    draw, waiting, plan.flak_is_done = plan.state.draw, 0, False
    refill(draw, plan.end_turns, 0)
    for number in range(plan.aircraft_count):
        if plan.aircraft[number].fate == SortieFate.RETURNS and turn >= plan.aircraft[number].from_turn:
            put_in(draw, FIRST_AIRCRAFT + number, False)
            waiting += 1
    for _ in range(plan.formations):
        put_in(draw, OTHER_CHIT, True)
    while waiting > 0 and can_draw(draw) and plan.state.sides[B].standing:
        owner = draw_chit(dice, draw)
        note(dice, "It is a formation's.", when=owner == OTHER_CHIT)
        if owner >= FIRST_AIRCRAFT:
            waiting, aimed_at = waiting - 1, hex_to_attack(plan)
            note(dice, "It is {:name}, which makes for the {} hex.", (owner, plan.names[aimed_at]))
            if plan.air_in_smoke == AirInSmoke.BLOCKED and plan.smoke_phases > 0:
                note(dice, "Smoke hides that hex, so it turns back.")
            else:
                fly_against(dice, plan, plan.aircraft[owner - FIRST_AIRCRAFT], aimed_at)


@rule
def fly_against(dice: Dice, plan: FirePlan, aircraft: Aircraft, aimed_at: int) -> None:
    """Flak is opportunity fire, so its unit is then done for the turn. Assumed: that costs it no concealment."""
    state, hits = plan.state, 0
    is_good = plan.flak.firepower > 0 and (plan.gunner == NOBODY or not state.sides[B].pieces[plan.gunner].disrupted)
    note(dice, "The AA unit has already fired in this turn.", when=is_good and plan.flak_is_done)
    gun = Attack(plan.flak.firepower if is_good and not plan.flak_is_done else 0, plan.flak.to_hit)
    plan.flak_is_done |= is_good
    flak = flak_at(gun, plan.bands[aimed_at], aircraft.armour, aircraft.save)
    after_flak, attacked, accuracy = run_in(dice, flak, plan.damaged_aircraft)
    struck = hex_of_stray(plan, aimed_at, plan.stray_hex) if accuracy == Accuracy.STRAYS else aimed_at
    if attacked and struck != NOBODY:
        place, side = plan.board.hexes[struck], int(state.sides[B].crowd[struck] > 0)
        concealed = place.camouflaged or state.wrecks[struck] > 0
        damage = bomb(dice, plan, Attack(aircraft.firepower, aircraft.to_hit), accuracy, place, concealed)
        tally(plan, side, struck, damage)
        hits = damage.hits
    aircraft.fate = fate_of_aircraft(dice, after_flak, attacked, hits)
    note(dice, "The aircraft's fate: {}.", (aircraft.fate,))
