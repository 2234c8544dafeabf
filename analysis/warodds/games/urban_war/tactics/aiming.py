"""Which enemy a model would like to shoot. Every doctrine aims alike."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.urban_war.rules.damage import damage_need
from warodds.games.urban_war.rules.shooting import Cover, cover_need, need_to_hit
from warodds.games.urban_war.rules.skirmish.models import aim_at, in_melee, primary_target
from warodds.games.urban_war.rules.skirmish.state import Model, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import Point, cover_against, in_sight, models_within, place
from warodds.rules import D10, rule

WORTH_SWITCHING = 1.25
"""The nearest enemy is usually the greatest threat, so another must promise this many times as much."""


@rule
def d10_chance(need: int) -> float:
    return min(max(D10 + 1 - need, 0), D10) * 0.1


@rule
def count_under(side: Side, centre: Point, radius: float) -> int:
    return size_of(models_within(side, centre, radius))


@rule
def is_safe_shot(fight: Skirmish, model: Model, enemy: Model) -> bool:
    """Nobody drops a template on a friend."""
    return model.template == 0 or count_under(fight.sides[model.side], place(enemy), model.template) == 0


@rule
def promise_in_the_open(fight: Skirmish, model: Model, enemy: Model, moved: bool, speculative: bool) -> float:
    """The share of the target's remaining wounds that one shot should take, times the enemies under a template."""
    hit = d10_chance(need_to_hit(aim_at(model, enemy, moved, speculative), fight.edges))
    wound = d10_chance(damage_need(model.damage, enemy.toughness, False, 0, fight.edges))
    caught = count_under(fight.sides[enemy.side], place(enemy), model.template) if model.template > 0 else 1
    return hit * wound * caught / enemy.wounds_left


@rule
def promise(fight: Skirmish, model: Model, enemy: Model, moved: bool, to_beat: float) -> float:
    """Below zero for a shot that cannot or should not be taken, or that could not be better than `to_beat`."""
    offered = promise_in_the_open(fight, model, enemy, moved, False)
    if offered <= to_beat:  # tracing the line of fire is the slow part
        return -1.0
    cover = cover_against(fight, place(model), place(enemy))
    unsaved = 1.0 if cover == Cover.NONE else 1.0 - d10_chance(cover_need(cover))
    if offered * unsaved <= to_beat or not is_safe_shot(fight, model, enemy):
        return -1.0
    if in_sight(fight, place(model), place(enemy)):
        return offered * unsaved
    return promise_in_the_open(fight, model, enemy, moved, True) * unsaved if model.template > 0 else -1.0


@rule
def preferred_target(fight: Skirmish, model: Model, primary: int, moved: bool) -> int:
    if primary == NOBODY and model.template == 0:
        return NOBODY
    enemies, chosen, best = fight.sides[1 - model.side], NOBODY, -1.0
    offered = -1.0 if primary == NOBODY else promise(fight, model, enemies.models[primary], moved, best)
    if offered > best:
        chosen, best = primary, offered * WORTH_SWITCHING
    in_range = models_within(enemies, place(model), float(model.range))
    while in_range:
        enemy, in_range = enemies.models[first_of(in_range)], rest_of(in_range)
        if (enemy.index != primary) & (not in_melee(enemy)):
            offered = promise(fight, model, enemy, moved, best)
            if offered > best:
                chosen, best = enemy.index, offered
    return chosen


@rule
def some_target(fight: Skirmish, model: Model) -> int:
    """An enemy that the model could shoot from where it stands."""
    primary = primary_target(fight, model)
    return preferred_target(fight, model, primary, False) if model.template > 0 else primary


@rule
def has_target(fight: Skirmish, model: Model) -> bool:
    """Whether `some_target` would find one, which is much quicker to tell than which."""
    if model.template == 0:
        return primary_target(fight, model) != NOBODY
    enemies = fight.sides[1 - model.side]
    in_range = models_within(enemies, place(model), float(model.range))
    while in_range:
        enemy, in_range = enemies.models[first_of(in_range)], rest_of(in_range)
        if not in_melee(enemy) and is_safe_shot(fight, model, enemy):
            return True
    return False
