"""The hexes under attack, whose damage carries over from one attack to the next, as in the Polish account.

Wrecks are from the base rules. That any hard unit leaves one, as an AA unit does, is assumed.
"""

from warodds.games.nations_at_war.rules.damage import Damage, HqFate, Result, Stack, Strength
from warodds.games.nations_at_war.rules.fire_plan.state import FirePlan, Hex
from warodds.games.nations_at_war.rules.hexes import Step, length_of
from warodds.games.nations_at_war.rules.morale import rallies
from warodds.rules import Dice, named, note, rule


@rule
def hexes_between(one: Hex, other: Hex) -> int:
    return length_of(Step(other.q - one.q, other.r - one.r))


@rule
def is_occupied(place: Hex) -> bool:
    return place.units[0].sides + place.units[1].sides > 0


@rule
def holds_enemy(place: Hex) -> bool:
    return is_occupied(place) and not place.friendly


@rule
def holds_hard_unit(place: Hex) -> bool:
    first, second = place.units[0], place.units[1]
    return (first.hard and first.sides > 0) or (second.hard and second.sides > 0)


@rule
def extra_defence_dice(place: Hex) -> int:
    return place.defence_dice + named("wreck", place.wreck)


@rule
def is_concealed(place: Hex) -> bool:
    return place.concealed or place.wreck


@rule
def has_hq(place: Hex) -> bool:
    return place.has_hq and place.hq_fate != HqFate.ELIMINATED


@rule
def stack_in(plan: FirePlan, place: Hex) -> Stack:
    first, second = place.units[0], place.units[1]
    units = Strength(first.sides, first.disrupted), Strength(second.sides, second.disrupted)
    return Stack(units[0], units[1], has_hq(place), plan.odd_hit, plan.hq_loss)


@rule
def record_strike(dice: Dice, plan: FirePlan, place: Hex, strike: tuple[Damage, Strength, Strength]) -> None:
    damage, first, second = strike
    note(
        dice, "It takes {} damage, and a unit is {}.", (damage.damage, damage.result), when=damage.result != Result.NONE
    )
    place.units[0].sides, place.units[0].disrupted = first
    place.units[1].sides, place.units[1].disrupted = second
    leave_wreck(dice, place)
    if damage.hq_fate != HqFate.UNHARMED:  # an HQ that is reduced a second time is eliminated
        place.hq_fate = damage.hq_fate if place.hq_fate == HqFate.UNHARMED else HqFate.ELIMINATED
        note(dice, "Its HQ is {}.", (place.hq_fate,))
    if place.friendly:
        plan.friendly_damage += damage.damage
    else:
        plan.damage += damage.damage
        plan.eliminated += damage.eliminated


@rule
def leave_wreck(dice: Dice, place: Hex) -> None:
    """A hex holds one at most."""
    for unit in place.units:
        if unit.hard and unit.sides == 0 and not place.wreck:
            place.wreck = True
            note(dice, "It leaves a wreck.")


@rule
def rally_position(dice: Dice, plan: FirePlan) -> None:
    for place in plan.hexes:
        for unit in place.units:
            if unit.sides > 0 and unit.disrupted:
                note(dice, "A unit in the {} hex tries to rally.", (place.name,))
                unit.disrupted = not rallies(dice, place.morale, place.leadership if has_hq(place) else 0)
