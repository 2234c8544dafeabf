"""The sequence of play: in each turn the position rallies, missions are called, and aircraft are drawn."""

from typing import NamedTuple

from warodds.games.nations_at_war.fire_plan.missions import call_missions
from warodds.games.nations_at_war.fire_plan.sorties import draw_aircraft
from warodds.games.nations_at_war.rules.aircraft import SortieFate
from warodds.games.nations_at_war.rules.damage import HqFate
from warodds.games.nations_at_war.rules.fire_plan.position import is_occupied, rally_position
from warodds.games.nations_at_war.rules.fire_plan.state import FirePlan
from warodds.rules import Dice, note, rule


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
    reset(plan)
    for turn in range(1, plan.turns + 1):
        note(dice, "Turn {}:", (turn,))
        plan.flak.done = False
        if turn > 1:
            rally_position(dice, plan)
        call_missions(dice, plan, turn)
        draw_aircraft(dice, plan, turn)
        plan.smoke_turns += plan.smoke_phases_left > 0
        plan.smoke_phases_left = max(plan.smoke_phases_left - 1, 0)
    lost, target = 0, plan.hexes[0]
    for aircraft in plan.aircraft[: plan.aircraft_count]:
        lost += aircraft.fate == SortieFate.SENT_HOME or aircraft.fate == SortieFate.SHOT_DOWN
    cleared = not is_occupied(target)
    return Effect(cleared, plan.eliminated, plan.damage, plan.friendly_damage, lost, plan.smoke_turns, target.hq_fate)


@rule
def reset(plan: FirePlan) -> None:
    plan.missions_spent, plan.smoke_spent, plan.smoke_phases_left, plan.smoke_turns = 0, 0, 0, 0
    plan.damage, plan.eliminated, plan.friendly_damage = 0, 0, 0
    for place in plan.hexes:
        place.hq_fate, place.wreck = HqFate.UNHARMED, place.starts_with_wreck
        for unit in place.units:
            unit.sides, unit.disrupted = unit.starting_sides, unit.starts_disrupted
    for aircraft in plan.aircraft[: plan.aircraft_count]:
        aircraft.fate = SortieFate.RETURNS
