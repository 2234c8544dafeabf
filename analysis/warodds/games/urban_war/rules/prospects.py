"""What an attack promises before it is rolled. Assumed: a model uses the weapon that is likeliest to kill."""

from typing import NamedTuple

from warodds.games.urban_war.rules.damage import can_save, save_need
from warodds.games.urban_war.rules.special import Luck, Tweak
from warodds.rules import D10, rule

TIE_BREAK = 1e-6


class Prospect(NamedTuple):
    """Each of some `tries` has a `chance` to cause so many `wounds`, each of which `sticks` with that chance."""

    tries: int
    chance: float
    wounds: int
    sticks: float


@rule
def d10_chance(need: int, tweak: Tweak) -> float:
    chance = min(max(D10 + 1 - need, 0), D10) * 0.1
    if tweak.luck == Luck.NONE:
        return chance
    if tweak.luck >= Luck.PASS:
        return 1.0 if tweak.luck == Luck.PASS else 0.0
    return min(chance * (1.1 if tweak.luck == Luck.REROLL_ONES else 2 - chance), 1.0)


@rule
def prospect_of(tries: int, lands: float, damage_need: int, damage: Tweak, save: Tweak) -> Prospect:
    """`lands` is the chance of a hit that cover does not stop."""
    sticks = 1.0 - d10_chance(save_need(save), save) if can_save(save) else 1.0
    return Prospect(tries, lands * d10_chance(damage_need, damage), max(damage.number, 1), sticks)


@rule
def share_taken(prospect: Prospect, wounds_left: int) -> float:
    """Of the target's remaining wounds, roughly."""
    return prospect.tries * prospect.chance * min(prospect.wounds * prospect.sticks, wounds_left) / wounds_left


@rule
def deadliness(prospect: Prospect, wounds_left: int) -> float:
    """The chance to kill. Where that is equal, as it is if neither weapon can, the harm done decides."""
    kills = 0.0
    for damaging in range(1, prospect.tries + 1):
        caused = damaging * prospect.wounds
        survives = 0.0
        for lost in range(min(wounds_left, caused + 1)):
            survives += chance_of_exactly(lost, caused, prospect.sticks)
        kills += chance_of_exactly(damaging, prospect.tries, prospect.chance) * (1.0 - survives)
    return kills + TIE_BREAK * share_taken(prospect, wounds_left)


@rule
def chance_of_exactly(count: int, tries: int, chance: float) -> float:
    found = 1.0
    for done in range(tries):
        found *= chance * (tries - done) / (done + 1) if done < count else 1.0 - chance
    return found
