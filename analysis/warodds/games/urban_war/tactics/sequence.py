"""Who activates next, for a side that chooses."""

from math import inf

from warodds.battles.victory import NOBODY
from warodds.games.urban_war.rules.skirmish.models import in_melee, nearest_enemy
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Order, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import inches, place
from warodds.games.urban_war.tactics.aiming import has_target
from warodds.games.urban_war.tactics.charges import nearest_victim
from warodds.games.urban_war.tactics.doctrines import relies_on_gun
from warodds.rules import rule

A_SHOT = 1.0
LAST = -1000.0
INCHES = 100.0


@rule
def urgency_of(fight: Skirmish, model: Model) -> float:
    """Attacks come before the enemy can spoil them, and moves after it has shown its hand. An escort goes last."""
    habits = fight.sides[model.side].habits
    if in_melee(model):
        return A_SHOT + habits.fighters_first
    if nearest_victim(fight, model) != NOBODY:
        return A_SHOT + habits.chargers_first
    gap = inches(place(model), place(fight.sides[1 - model.side].models[nearest_enemy(fight, model)])) / INCHES
    if relies_on_gun(model) and has_target(fight, model):
        return A_SHOT - habits.nearest_first * gap
    return -A_SHOT if model.doctrine == Doctrine.ESCORT else habits.farthest_first * gap


@rule
def most_urgent(side: Side) -> int:
    """A shocked model can lose no more by waiting."""
    chosen, best = NOBODY, -inf
    for model in side.models[: side.count]:
        urgency = model.urgency + (LAST if model.shocked and not in_melee(model) else 0.0)
        if model.order == Order.SNAP_FIRE and urgency > best:
            chosen, best = model.index, urgency
    return chosen
