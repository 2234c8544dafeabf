"""Whether a model charges, and whom."""

from math import inf

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.urban_war.rules.prospects import share_taken
from warodds.games.urban_war.rules.skirmish.attacks import prospect_of_blows
from warodds.games.urban_war.rules.skirmish.models import charge_reach, in_melee, nearest_in_sight
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import in_sight, models_within, place
from warodds.rules import rule

CROWD_INCHES = 6.0


@rule
def seeks_melee(model: Model) -> bool:
    doctrine = model.doctrine
    return doctrine != Doctrine.HOLD and doctrine != Doctrine.KEEP_AWAY and doctrine != Doctrine.STAND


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
    chosen, habits = nearest_victim(fight, model), fight.sides[model.side].habits
    if chosen == NOBODY or not habits.picks_victim:
        return chosen
    enemies, best = fight.sides[1 - model.side], -inf
    in_reach = models_within(enemies, place(model), charge_reach(model))
    if size_of(in_reach) == 1:
        return chosen
    while in_reach:
        enemy, in_reach = enemies.models[first_of(in_reach)], rest_of(in_reach)
        is_fresh = enemy.order != Order.SPENT and not enemy.shocked and not in_melee(enemy)
        worth = (
            edge_over(fight, model, enemy) + habits.fresh_victim * is_fresh + habits.engaged_victim * in_melee(enemy)
        )
        if worth > best and in_sight(fight, place(model), place(enemy)):
            chosen, best = enemy.index, worth
    return chosen


@rule
def edge_over(fight: Skirmish, model: Model, enemy: Model) -> float:
    """The share of its wounds that a charge should cost the enemy, less the share that the reply should take."""
    dealt = min(share_taken(prospect_of_blows(fight, model, enemy, True, model.guns), enemy.wounds_left), 1.0)
    if enemy.shocked:
        return dealt
    taken = min(share_taken(prospect_of_blows(fight, enemy, model, False, enemy.guns), model.wounds_left), 1.0)
    return dealt - taken * (1 - dealt)


@rule
def would_be_alone(fight: Skirmish, model: Model, victim: Model) -> bool:
    """Whether it would land in a crowd while friends are still on their way."""
    side, habits = fight.sides[model.side], fight.sides[model.side].habits
    if habits.crowd == 0 or model.turns_waited >= habits.patience:
        return False
    crowd = size_of(models_within(fight.sides[victim.side], place(victim), CROWD_INCHES))
    ready = size_of(models_within(side, place(victim), charge_reach(model)))
    return crowd >= ready + habits.crowd and side.standing > ready
