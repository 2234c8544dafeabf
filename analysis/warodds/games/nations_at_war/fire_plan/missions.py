"""A turn's artillery, from the Polish account. That a failed call spends its mission is assumed."""

from warodds.games.nations_at_war.rules.artillery import (
    CALLS_FOR_A_SPOTTER,
    SMOKE_PHASES,
    barrage_defence,
    mission_arrives,
    strike_hex,
)
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.fire_plan.position import (
    extra_defence_dice,
    holds_enemy,
    holds_hard_unit,
    is_occupied,
    record_strike,
    stack_in,
)
from warodds.games.nations_at_war.rules.fire_plan.state import FirePlan
from warodds.rules import Dice, note, rule


@rule
def call_missions(dice: Dice, plan: FirePlan, turn: int) -> None:
    """Smoke blinds the spotters, so on a turn with smoke due they call barrages first and keep one call for it."""
    note(dice, "Smoke hides the position from the spotters.", when=plan.smoke_phases_left > 0)
    for calls_left in range(CALLS_FOR_A_SPOTTER * plan.spotters, 0, -1):
        smoke_due = turn >= plan.smoke_from_turn and plan.smoke_spent < plan.smoke_missions
        barrage_due = plan.missions_spent < plan.mission_count and any_enemy_left(plan)
        if plan.smoke_phases_left > 0:
            return
        if smoke_due and (calls_left == 1 or not barrage_due):
            call_smoke(dice, plan)
        elif barrage_due:
            call_barrage(dice, plan)


@rule
def any_enemy_left(plan: FirePlan) -> bool:
    left = False
    for place in plan.hexes:
        left |= holds_enemy(place)
    return left


@rule
def call_smoke(dice: Dice, plan: FirePlan) -> None:
    plan.smoke_spent += 1
    note(dice, "Smoke mission {} is called.", (plan.smoke_spent,))
    if mission_arrives(dice):
        plan.smoke_phases_left = SMOKE_PHASES


@rule
def call_barrage(dice: Dice, plan: FirePlan) -> None:
    """One call for all seven hexes, and then separate dice for each that holds a unit of either side."""
    mission = plan.missions[plan.missions_spent]
    plan.missions_spent += 1
    note(dice, "Mission {} is called: {}-{}.", (plan.missions_spent, mission.firepower, mission.to_hit))
    if not mission_arrives(dice):
        return
    for place in plan.hexes:
        if is_occupied(place):
            note(dice, "It falls on the {} hex.", (place.name,), when=not place.friendly)
            note(dice, "It falls on friends in the {} hex.", (place.name,), when=place.friendly)
            defence = barrage_defence(place.terrain, extra_defence_dice(place), holds_hard_unit(place), place.improved)
            attack = Attack(mission.firepower, mission.to_hit)
            record_strike(dice, plan, place, strike_hex(dice, attack, defence, stack_in(plan, place)))
