"""Who activates next, for a side that chooses."""

from warodds.battles.ground.measuring import inches
from warodds.battles.victory import NOBODY
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.attacks import Stance
from warodds.games.urban_war.rules.skirmish.models import in_melee, nearest_enemy, primary_target
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.games.urban_war.rules.skirmish.table import cover_against, place
from warodds.games.urban_war.tactics.aiming import has_target, promise
from warodds.games.urban_war.tactics.charges import nearest_victim, relies_on_gun
from warodds.rules import rule

A_SHOT = 1.0
INCHES = 100.0


@rule
def urgency_of(fight: Skirmish, model: Model) -> tuple[float, bool]:
    """With whether it has an attack. Those come before the enemy can spoil them, and moves after it shows its hand."""
    habits, enemies = fight.sides[model.side].habits, fight.sides[1 - model.side]
    if in_melee(model):
        return A_SHOT + habits.fighters_first, True
    if nearest_victim(fight, model) != NOBODY:
        return A_SHOT, True
    primary = primary_target(fight, model) if relies_on_gun(model) else NOBODY
    if primary != NOBODY:
        shot = promise(fight, model, enemies.models[primary], Stance.STANDING)
        if shot >= 0:
            return A_SHOT + haste_to_shoot(fight, model, enemies.models[primary], shot), True
    gap = inches(place(model), place(enemies.models[nearest_enemy(fight, model)])) / INCHES
    if (model.has_template | model.has_indirect) and relies_on_gun(model) and has_target(fight, model):
        return A_SHOT - habits.nearest_first * gap, True
    return -A_SHOT if model.doctrine == Doctrine.ESCORT else habits.farthest_first * gap, False


@rule
def haste_to_shoot(fight: Skirmish, model: Model, enemy: Model, shot: float) -> float:
    """A good shot should not be risked, and a model that is near or in the open is the likeliest to lose its own."""
    habits, gap = fight.sides[model.side].habits, inches(place(model), place(enemy)) / INCHES
    is_exposed = cover_against(fight, enemy, model) == Cover.NONE
    return habits.best_shot_first * shot + habits.exposed_first * is_exposed - habits.nearest_first * gap


@rule
def goes_last(model: Model) -> bool:
    """A shocked model can lose no more by waiting."""
    return model.shocked and not in_melee(model)
