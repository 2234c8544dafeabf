"""Which enemy a model would like to shoot, and with what. Every doctrine aims alike."""

from warodds.battles.ground.measuring import Point, inches
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.urban_war.rules.prospects import deadliness, share_taken
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, Stance, line_of_fire, open_line, prospect_of_shot
from warodds.games.urban_war.rules.skirmish.models import in_melee, primary_target
from warodds.games.urban_war.rules.skirmish.state import Arm, Model, Order, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import in_sight, models_within, place
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.rules import rule

WORTH_SWITCHING = 1.25
"""The nearest enemy is usually the greatest threat, so another must promise this many times as much."""


@rule
def count_under(side: Side, centre: Point, radius: float) -> int:
    return size_of(models_within(side, centre, radius))


@rule
def can_use(fight: Skirmish, model: Model, arm: Arm, enemy: Model, gap: float, is_seen: bool) -> bool:
    """Nobody drops a template on a friend."""
    if gap > arm.range or not (is_seen or arm.indirect):
        return False
    return arm.template == 0 or count_under(fight.sides[model.side], place(enemy), arm.template) == 0


@rule
def deadliest_gun(fight: Skirmish, model: Model, enemy: Model, line: LineOfFire) -> int:
    if model.guns == 1 or model.arms[1].range < line.inches:
        return 0 if can_use(fight, model, model.arms[0], enemy, line.inches, line.is_seen) else NO_WEAPON
    return deadliest_of_several(fight, model, enemy, line)


@rule
def deadliest_of_several(fight: Skirmish, model: Model, enemy: Model, line: LineOfFire) -> int:
    chosen, best = NO_WEAPON, -1.0
    for gun in range(model.guns):
        if can_use(fight, model, model.arms[gun], enemy, line.inches, line.is_seen):
            offered = deadliness(prospect_of_shot(fight, model, enemy, line, gun), enemy.wounds_left)
            if offered > best:
                chosen, best = gun, offered
    return chosen


@rule
def promise_of(fight: Skirmish, model: Model, enemy: Model, line: LineOfFire, gun: int) -> float:
    """The share of the target's remaining wounds that a shot should take, times the enemies under a template."""
    radius = model.arms[gun].template
    caught = count_under(fight.sides[enemy.side], place(enemy), radius) if radius > 0 else 1
    return share_taken(prospect_of_shot(fight, model, enemy, line, gun), enemy.wounds_left) * caught


@rule
def best_case(fight: Skirmish, model: Model, enemy: Model, stance: Stance) -> float:
    """The most that a shot could promise. It is quick, since tracing the line of fire is the slow part."""
    best, line = -1.0, open_line(model, enemy, stance)
    for gun in range(model.guns):
        if gun == 0 or line.inches <= model.arms[gun].range:
            best = max(best, promise_of(fight, model, enemy, line, gun))
    return best * appeal_of(fight, model, enemy)


@rule
def promise(fight: Skirmish, model: Model, enemy: Model, stance: Stance) -> float:
    """Below zero for a shot that cannot or should not be taken."""
    line = line_of_fire(fight, model, enemy, stance)
    gun = deadliest_gun(fight, model, enemy, line)
    return -1.0 if gun == NO_WEAPON else promise_of(fight, model, enemy, line, gun) * appeal_of(fight, model, enemy)


@rule
def appeal_of(fight: Skirmish, model: Model, enemy: Model) -> float:
    """A model that has yet to act loses that action too. One that is shocked has lost it already."""
    return 1 + fight.sides[model.side].habits.fresh_target * is_fresh(enemy)


@rule
def is_fresh(model: Model) -> bool:
    return (model.order != Order.SPENT) & (not model.shocked) & (not in_melee(model))


@rule
def preferred_target(fight: Skirmish, model: Model, primary: int, stance: Stance) -> int:
    if primary == NOBODY and not model.has_indirect:
        return NOBODY
    enemies, chosen, best = fight.sides[1 - model.side], NOBODY, -1.0
    offered = -1.0 if primary == NOBODY else promise(fight, model, enemies.models[primary], stance)
    if offered > best:
        chosen, best = primary, offered * WORTH_SWITCHING
    in_range = models_within(enemies, place(model), float(model.range))
    while in_range:
        enemy, in_range = enemies.models[first_of(in_range)], rest_of(in_range)
        if (enemy.index != primary) & (not in_melee(enemy)) and best_case(fight, model, enemy, stance) > best:
            offered = promise(fight, model, enemy, stance)
            if offered > best:
                chosen, best = enemy.index, offered
    return chosen


@rule
def some_target(fight: Skirmish, model: Model) -> int:
    """An enemy that the model could shoot from where it stands."""
    primary = primary_target(fight, model)
    is_plain = not (model.has_template | model.has_indirect)
    return primary if is_plain else preferred_target(fight, model, primary, Stance.STANDING)


@rule
def has_target(fight: Skirmish, model: Model) -> bool:
    """Whether `some_target` would find one, which is much quicker to tell than which."""
    if not (model.has_template | model.has_indirect):
        return primary_target(fight, model) != NOBODY
    enemies = fight.sides[1 - model.side]
    in_range = models_within(enemies, place(model), float(model.range))
    while in_range:
        enemy, in_range = enemies.models[first_of(in_range)], rest_of(in_range)
        if not in_melee(enemy) and has_gun_for(fight, model, enemy):
            return True
    return False


@rule
def has_gun_for(fight: Skirmish, model: Model, enemy: Model) -> bool:
    gap, found = inches(place(model), place(enemy)), False
    for arm in model.arms[: model.guns]:
        is_seen = arm.indirect or in_sight(fight, place(model), place(enemy))
        found = found or can_use(fight, model, arm, enemy, gap, is_seen)
    return found


@rule
def keeps_its_aim(fight: Skirmish, model: Model, enemy: Model, share: float) -> bool:
    """Whether a shot after a move would promise that share of one from a standstill."""
    standing, moved = open_line(model, enemy, Stance.STANDING), open_line(model, enemy, Stance.MOVED)
    return promise_of(fight, model, enemy, moved, 0) >= share * promise_of(fight, model, enemy, standing, 0)
