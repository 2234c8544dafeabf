"""Who activates next, for a side that chooses."""

from math import inf

from warodds.battles.ground.measuring import inches
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, among, bits, first_of, greatest_of, lanes, where
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.attacks import line_of_fire
from warodds.games.urban_war.rules.skirmish.models import enemy_of, in_melee, place
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.games.urban_war.tactics.aiming import promise, some_target
from warodds.games.urban_war.tactics.charges import nearest_victim, relies_on_gun
from warodds.games.urban_war.tactics.routes import nearest_enemy
from warodds.rules import rule

A_SHOT = 1.0
INCHES = 100.0


@rule
def urgency_of(fight: Skirmish, model: Model) -> tuple[float, bool]:
    """With whether it has an attack. Those come before the enemy can spoil them, and moves after it shows its hand.

    A good shot should not be risked, and a model that is near or in the open is the likeliest to lose its own.
    """
    habits, start = fight.sides[model.side].habits, place(fight, model)
    if in_melee(fight, model):
        return A_SHOT + habits.fighters_first, True
    if nearest_victim(fight, model) != NOBODY:
        return A_SHOT, True
    target = some_target(fight, model) if relies_on_gun(fight, model) else NOBODY
    if target != NOBODY:
        enemy = enemy_of(fight, model, target)
        shot, line = (
            promise(fight, model, enemy, False)[0],
            line_of_fire(fight, place(fight, enemy), start, False, False),
        )
        haste = habits.best_shot_first * shot + habits.exposed_first * (line.cover == Cover.NONE)
        return A_SHOT + haste - habits.nearest_first * line.inches / INCHES, True
    gap = inches(start, place(fight, nearest_enemy(fight, model))) / INCHES
    return -A_SHOT if model.doctrine == Doctrine.ESCORT else habits.farthest_first * gap, False


@rule
def most_urgent(fight: Skirmish, side: int) -> int:
    """A shocked model can lose no more by waiting, so it goes last."""
    troops, found, most = fight.state.troops[side], NOBODY, -inf
    if not fight.sides[side].habits.picks_order:
        return first_of(troops.snap_fire)
    ready = troops.snap_fire & ~(troops.shocked & ~troops.engaged)
    ready = ready if ready else troops.snap_fire
    for first in range(0, fight.sides[side].count, WIDE):
        urgencies = where(among(ready >> first), lanes(fight.memory.plans[side].urgencies, first), -inf)
        if greatest_of(urgencies) > most:
            most = greatest_of(urgencies)
            found = first + first_of(bits(urgencies >= most))
    return found
