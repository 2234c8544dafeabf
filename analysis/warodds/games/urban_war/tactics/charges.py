"""Whether a model charges, and whom."""

from math import inf

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.prospects import share_taken
from warodds.games.urban_war.rules.skirmish.attacks import Stance, prospect_of_blows
from warodds.games.urban_war.rules.skirmish.models import charge_reach, nearest_in_sight, primary_target
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.games.urban_war.rules.skirmish.table import in_sight, models_within, place
from warodds.games.urban_war.tactics.aiming import is_fresh, preferred_target, promise
from warodds.rules import rule


@rule
def seeks_melee(model: Model) -> bool:
    doctrine = model.doctrine
    return doctrine != Doctrine.HOLD and doctrine != Doctrine.KEEP_AWAY and doctrine != Doctrine.STAND


@rule
def relies_on_gun(model: Model) -> bool:
    return model.panicked or (model.doctrine != Doctrine.STALK and model.doctrine != Doctrine.RUSH)


@rule
def would_charge(fight: Skirmish, model: Model, enemy: Model) -> bool:
    """An escort is worth more alive, so it charges only where it should do the more harm."""
    return seeks_melee(model) and (model.doctrine != Doctrine.ESCORT or edge_over(fight, model, enemy) > 0)


@rule
def nearest_victim(fight: Skirmish, model: Model) -> int:
    if model.panicked or not seeks_melee(model):
        return NOBODY
    nearest = nearest_in_sight(fight, model, charge_reach(model), True)
    return (
        nearest
        if nearest != NOBODY and would_charge(fight, model, fight.sides[1 - model.side].models[nearest])
        else NOBODY
    )


@rule
def chosen_victim(fight: Skirmish, model: Model) -> int:
    habits = fight.sides[model.side].habits
    if habits.weighs_charge and model.guns > 0 and may_weigh(model):
        victim, worth = best_victim(fight, model)
        return victim if victim != NOBODY and beats_shooting(fight, model, worth + habits.charge_bias) else NOBODY
    nearest = nearest_victim(fight, model)
    return best_victim(fight, model)[0] if habits.picks_victim and nearest != NOBODY else nearest


@rule
def may_weigh(model: Model) -> bool:
    """Whether its doctrine leaves it a choice between its gun and a charge."""
    return not model.panicked and relies_on_gun(model) and model.doctrine != Doctrine.ESCORT


@rule
def best_victim(fight: Skirmish, model: Model) -> tuple[int, float]:
    """With its worth. An enemy that has yet to act must then fight, whatever it had in mind."""
    enemies, chosen, best = fight.sides[1 - model.side], NOBODY, -inf
    in_reach = models_within(enemies, place(model), charge_reach(model))
    while in_reach:
        enemy, in_reach = enemies.models[first_of(in_reach)], rest_of(in_reach)
        worth = edge_over(fight, model, enemy) + fight.sides[model.side].habits.fresh_victim * is_fresh(enemy)
        if worth > best and in_sight(fight, place(model), place(enemy)):
            chosen, best = enemy.index, worth
    return chosen, best


@rule
def beats_shooting(fight: Skirmish, model: Model, worth: float) -> bool:
    target = preferred_target(fight, model, primary_target(fight, model), Stance.STANDING)
    if target == NOBODY:
        return seeks_melee(model) or worth >= 0
    return worth >= promise(fight, model, fight.sides[1 - model.side].models[target], Stance.STANDING)


@rule
def edge_over(fight: Skirmish, model: Model, enemy: Model) -> float:
    """The share of its wounds that a charge should cost the enemy, less the share that the reply should take."""
    dealt = min(share_taken(prospect_of_blows(fight, model, enemy, True, model.guns), enemy.wounds_left), 1.0)
    if enemy.shocked:
        return dealt
    taken = min(share_taken(prospect_of_blows(fight, enemy, model, False, enemy.guns), model.wounds_left), 1.0)
    return dealt - taken * (1 - dealt)
