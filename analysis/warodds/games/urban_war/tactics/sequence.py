"""Who activates next, for a side that chooses."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import LANES, bits, first_of, lanes, rest_of, size_of
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.attacks import Stance
from warodds.games.urban_war.rules.skirmish.models import in_melee, nearest_enemy, primary_target
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Order, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import cover_against, inches, place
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
def line_up(side: Side) -> None:
    """Once a turn, so that no activation has to look through the whole side."""
    side.waiting = 0
    for model in side.models[: side.count]:
        rank = size_of(ahead_of(side, model.index))
        side.queue[rank] = model.index
        side.waiting |= (1 if model.order == Order.SNAP_FIRE else 0) << rank


@rule
def ahead_of(side: Side, index: int) -> int:
    """The more urgent models, and those as urgent that are listed earlier."""
    more, as_much = 0, 0
    for first in range(0, side.count, LANES):
        more |= bits(side.urgencies[index] < lanes(side.urgencies, first)) << first
        as_much |= bits(side.urgencies[index] <= lanes(side.urgencies, first)) << first
    return (more | as_much & ((1 << index) - 1)) & ((1 << side.count) - 1)


@rule
def most_urgent(side: Side) -> int:
    """A shocked model can lose no more by waiting."""
    first_shocked, waiting = NOBODY, side.waiting
    while waiting:
        rank, waiting = first_of(waiting), rest_of(waiting)
        model = side.models[side.queue[rank]]
        if model.order == Order.SNAP_FIRE and model.shocked and not in_melee(model):
            first_shocked = model.index if first_shocked == NOBODY else first_shocked
            continue
        side.waiting &= ~(1 << rank)
        if model.order == Order.SNAP_FIRE:
            return model.index
    return first_shocked
