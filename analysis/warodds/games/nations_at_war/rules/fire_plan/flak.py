"""The position's AA unit. Flak is opportunity fire, by the base rules; how its range is measured is assumed."""

from warodds.battles.victory import NOBODY
from warodds.games.nations_at_war.rules.aircraft import Flak, flak_at
from warodds.games.nations_at_war.rules.attacks import Attack, Band, band_at
from warodds.games.nations_at_war.rules.fire_plan.position import hexes_between
from warodds.games.nations_at_war.rules.fire_plan.state import Aircraft, FirePlan, Hex
from warodds.rules import Dice, note, rule


@rule
def is_good(plan: FirePlan) -> bool:
    """One that stands clear of the position is never hit."""
    if plan.flak.unit == NOBODY:
        return plan.flak.firepower > 0
    gun = plan.hexes[plan.flak.hex].units[plan.flak.unit]
    return gun.sides > 0 and not gun.disrupted


@rule
def band_over(plan: FirePlan, aimed_at: Hex) -> Band:
    """No two hexes of a position are more than 2 apart, which is in reach of any gun."""
    if not plan.flak.measures_range:
        return plan.flak.band
    hexes = hexes_between(plan.hexes[plan.flak.hex], aimed_at)
    if hexes > 0 and plan.flak.range == 0:
        return Band.NORMAL
    return band_at(hexes, plan.flak.range)


@rule
def open_fire(dice: Dice, plan: FirePlan, aircraft: Aircraft, aimed_at: Hex) -> Flak:
    """The flak that a sortie meets, which may have no dice. A unit that fires is done for the turn."""
    fires = is_good(plan) and not plan.flak.done
    note(dice, "The AA unit has already fired in this turn.", when=is_good(plan) and not fires)
    plan.flak.done |= fires
    gun = Attack(plan.flak.firepower if fires else 0, plan.flak.to_hit)
    return flak_at(gun, band_over(plan, aimed_at), aircraft.armour, aircraft.save)
