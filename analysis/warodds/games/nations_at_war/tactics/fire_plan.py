"""Which hex an aircraft attacks, and where the defender sends one that strays."""

from warodds.battles.victory import NOBODY
from warodds.games.nations_at_war.rules.aircraft import StrayHex
from warodds.games.nations_at_war.rules.fire_plan.position import hexes_between, holds_enemy, is_occupied
from warodds.games.nations_at_war.rules.fire_plan.state import FirePlan
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.rules import rule


@rule
def hex_to_attack(plan: FirePlan) -> int:
    """The target hex until it is clear, and then its neighbours clockwise from the north."""
    for number in range(SIDES + 1):
        if holds_enemy(plan.hexes[number]):
            return number
    return NOBODY


@rule
def hex_of_stray(plan: FirePlan, aimed_at: int) -> int:
    """The defender chooses: the attacker's own units if it can, under `occupied` or with no empty hex to pick."""
    chosen, occupied = NOBODY, 0
    for number in range(SIDES + 1):
        place = plan.hexes[number]
        if hexes_between(plan.hexes[aimed_at], place) == 1 and is_occupied(place):
            occupied += 1
            if chosen == NOBODY or (place.friendly and not plan.hexes[chosen].friendly):
                chosen = number
    return chosen if plan.stray_hex == StrayHex.OCCUPIED or occupied == SIDES else NOBODY
