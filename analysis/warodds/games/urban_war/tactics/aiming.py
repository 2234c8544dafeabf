"""Which enemy a model would like to shoot, and with what. Every doctrine aims alike."""

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.places import nearest_of, those_behind, those_within
from warodds.battles.ground.terrain import cover_from
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import rest_of, size_of
from warodds.games.urban_war.rules.prospects import deadliness, share_taken
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, can_fire, line_of_fire, prospect_of_shot
from warodds.games.urban_war.rules.skirmish.gunfire import targets_from
from warodds.games.urban_war.rules.skirmish.models import enemy_of, opposing, own, place
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish, Troops
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.rules import rule

WORTH_SWITCHING = 1.25
"""The nearest enemy is usually the greatest threat, so another must promise this many times as much."""


@rule
def deadliest_gun(fight: Skirmish, model: Model, enemy: Model, spot: Point, line: LineOfFire) -> int:
    """At an enemy there. Nobody drops a template on a friend."""
    chosen, best = NO_WEAPON, -1.0
    for gun in range(model.guns):
        radius = model.arms[gun].template
        if can_fire(model, gun, line) and not (radius > 0 and those_within(own(fight, model), spot, radius)):
            if gun == 0 and (model.guns == 1 or model.arms[1].range < line.inches):
                return gun
            left = opposing(fight, model).wounds[enemy.index]
            offered = deadliness(prospect_of_shot(fight, model, enemy, line, gun), left)
            if offered > best:
                chosen, best = gun, offered
    return chosen


@rule
def promise(fight: Skirmish, model: Model, enemy: Model, moved: bool) -> tuple[float, int]:
    """The share of its remaining wounds that a shot should take, times the enemies under a template; and the gun.

    Below zero for a shot that cannot or should not be taken.
    """
    spot, enemies = place(fight, enemy), opposing(fight, model)
    line = line_of_fire(fight, place(fight, model), spot, moved, False)
    gun = deadliest_gun(fight, model, enemy, spot, line)
    if gun == NO_WEAPON:
        return -1.0, gun
    caught = size_of(those_within(enemies, spot, model.arms[gun].template)) if model.has_template else 1
    return share_taken(prospect_of_shot(fight, model, enemy, line, gun), enemies.wounds[enemy.index]) * caught, gun


@rule
def fresh(troops: Troops) -> int:
    """A model that has yet to act loses that action too. One that is shocked has lost it already."""
    return (troops.snap_fire | troops.overwatch) & ~troops.shocked & ~troops.engaged


@rule
def preferred_target(fight: Skirmish, model: Model, targets: int, primary: int, moved: bool) -> tuple[int, int, float]:
    """With the gun, and its promise. Of like enemies in like cover, only the nearest is looked at."""
    enemies, start, terrain = opposing(fight, model), place(fight, model), fight.ground.terrain
    chosen, chosen_gun, promised, best, walls = NOBODY, NO_WEAPON, -1.0, -1.0, cover_from(terrain, start, 0.0)
    covered = those_behind(terrain, walls, enemies, targets, start) if rest_of(targets) else 0
    solid, index = those_behind(terrain, walls & terrain.solid, enemies, covered, start), primary
    while targets:
        enemy = enemy_of(fight, model, nearest_of(enemies, targets, start) if index == NOBODY else index)
        offered, gun = promise(fight, model, enemy, moved)
        offered *= 1 + fight.sides[model.side].habits.fresh_target * (fresh(enemies) & enemy.bit != 0)
        if gun != NO_WEAPON and offered > best:
            chosen, chosen_gun, promised = enemy.index, gun, offered
            best = offered * (WORTH_SWITCHING if index != NOBODY else 1.0)
        no_better = enemy.bit if enemy.wounds > 1 or model.has_template or model.has_indirect else enemy.alike
        no_better &= solid if solid & enemy.bit else covered if covered & enemy.bit else -1
        targets, index = targets & ~(no_better & (-1 if fresh(enemies) & enemy.bit else ~fresh(enemies))), NOBODY
    return chosen, chosen_gun, promised


@rule
def some_target(fight: Skirmish, model: Model) -> int:
    """An enemy that the model could shoot from where it stands."""
    targets, primary = targets_from(fight, model, place(fight, model))
    is_plain = not (model.has_template | model.has_indirect)
    return primary if is_plain else preferred_target(fight, model, targets, primary, False)[0]


@rule
def keeps_its_aim(fight: Skirmish, model: Model, enemy: Model, share: float) -> bool:
    """Whether a shot after a move would promise that share of one from a standstill."""
    return promise(fight, model, enemy, True)[0] >= share * promise(fight, model, enemy, False)[0]
