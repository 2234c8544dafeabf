"""Whether a model charges, and whom."""

from math import inf

from warodds.battles.ground.places import nearest_of, those_within
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.prospects import share_taken
from warodds.games.urban_war.rules.skirmish.attacks import prospect_of_blows
from warodds.games.urban_war.rules.skirmish.gunfire import targets_from
from warodds.games.urban_war.rules.skirmish.models import (
    can_charge,
    charge_reach,
    enemy_of,
    health_of,
    opposing,
    place,
    seen_among,
)
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.games.urban_war.tactics.aiming import fresh, preferred_target
from warodds.rules import rule


@rule
def seeks_melee(model: Model) -> bool:
    doctrine = model.doctrine
    return doctrine != Doctrine.HOLD and doctrine != Doctrine.KEEP_AWAY and doctrine != Doctrine.STAND


@rule
def relies_on_gun(fight: Skirmish, model: Model) -> bool:
    return health_of(fight, model).panicked or (model.doctrine != Doctrine.STALK and model.doctrine != Doctrine.RUSH)


@rule
def would_charge(fight: Skirmish, model: Model, enemy: Model) -> bool:
    """An escort is worth more alive, so it charges only where it should do the more harm."""
    return seeks_melee(model) and (model.doctrine != Doctrine.ESCORT or edge_over(fight, model, enemy) > 0)


@rule
def victims(fight: Skirmish, model: Model) -> int:
    enemies, start = opposing(fight, model), place(fight, model)
    in_reach = 0 if health_of(fight, model).panicked else those_within(enemies, start, charge_reach(fight, model))
    return seen_among(fight, enemies, in_reach, start)


@rule
def nearest_victim(fight: Skirmish, model: Model) -> int:
    in_reach = victims(fight, model) if seeks_melee(model) else 0
    nearest = nearest_of(opposing(fight, model), in_reach, place(fight, model))
    return nearest if nearest != NOBODY and would_charge(fight, model, enemy_of(fight, model, nearest)) else NOBODY


@rule
def chosen_victim(fight: Skirmish, model: Model) -> int:
    habits = fight.sides[model.side].habits
    weighs = (
        habits.weighs_charge and model.guns > 0 and relies_on_gun(fight, model) and model.doctrine != Doctrine.ESCORT
    )
    victim = NOBODY if weighs else nearest_victim(fight, model)
    if weighs or (habits.picks_victim and victim != NOBODY):
        victim, worth = best_victim(fight, model)
        if weighs and victim != NOBODY and not beats_shooting(fight, model, worth + habits.charge_bias):
            return NOBODY
    is_open = victim != NOBODY and can_charge(fight, model, place(fight, enemy_of(fight, model, victim)))
    return victim if is_open else NOBODY


@rule
def best_victim(fight: Skirmish, model: Model) -> tuple[int, float]:
    """With its worth. An enemy that has yet to act must then fight, whatever it had in mind."""
    chosen, best, left, unspent = NOBODY, -inf, victims(fight, model), fresh(opposing(fight, model))
    while left:
        enemy, left = enemy_of(fight, model, first_of(left)), rest_of(left)
        worth = edge_over(fight, model, enemy) + fight.sides[model.side].habits.fresh_victim * (
            unspent & enemy.bit != 0
        )
        if worth > best:
            chosen, best = enemy.index, worth
    return chosen, best


@rule
def beats_shooting(fight: Skirmish, model: Model, worth: float) -> bool:
    targets, primary = targets_from(fight, model, place(fight, model))
    target, _, promised = preferred_target(fight, model, targets, primary, False)
    return (seeks_melee(model) or worth >= 0) if target == NOBODY else worth >= promised


@rule
def edge_over(fight: Skirmish, model: Model, enemy: Model) -> float:
    """The share of its wounds that a charge should cost the enemy, less the share that the reply should take."""
    own, theirs = health_of(fight, model), health_of(fight, enemy)
    dealt = min(share_taken(prospect_of_blows(fight, model, enemy, True, model.guns), theirs.wounds_left), 1.0)
    if theirs.shocked:
        return dealt
    taken = min(share_taken(prospect_of_blows(fight, enemy, model, False, enemy.guns), own.wounds_left), 1.0)
    return dealt - taken * (1 - dealt)
