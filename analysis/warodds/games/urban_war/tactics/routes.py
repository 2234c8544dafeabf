"""Where a model would like to go."""

from math import inf

from warodds.battles.ground.measuring import Obstacle, Point, crosses, inches, towards, within
from warodds.battles.ground.places import nearest_of
from warodds.battles.ground.routes import next_stop
from warodds.battles.ground.terrain import in_sight, on_table, piece, pieces_near
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.skirmish.models import (
    enemy_of,
    is_crowded,
    opposing,
    place,
)
from warodds.games.urban_war.rules.skirmish.moving import ELBOW_ROOM
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.rules import rule

BEHIND_WALL = 0.6
ONE_STEP = 3.0
"""A wall this near to the enemy is no shelter: it need only step up to it."""


@rule
def nearest_enemy(fight: Skirmish, model: Model) -> Model:
    enemies = opposing(fight, model)
    return enemy_of(fight, model, nearest_of(enemies, enemies.standing, place(fight, model)))


@rule
def spot_behind(wall: Obstacle, near: Point, threat: Point, shift: float) -> Point:
    """The place closest to `near` on the long side of a wall that faces away from `threat`, moved along by `shift`."""
    if wall.half_width >= wall.half_depth:
        reach = max(wall.half_width - BEHIND_WALL, 0.0)
        behind = (wall.half_depth + BEHIND_WALL) * (1 if threat.y < wall.y else -1)
        return Point(wall.x + min(max(near.x - wall.x, -reach), reach) + shift, wall.y + behind)
    reach = max(wall.half_depth - BEHIND_WALL, 0.0)
    behind = (wall.half_width + BEHIND_WALL) * (1 if threat.x < wall.x else -1)
    return Point(wall.x + behind, wall.y + min(max(near.y - wall.y, -reach), reach) + shift)


@rule
def covered_spot(fight: Skirmish, model: Model, threat: Point, goal: Point, allowed: float, slack: float) -> Point:
    """The free place behind a wall, one straight move away, that is nearest to `goal` and within `slack` of it.

    Where there is none, the model's own place.
    """
    start = place(fight, model)
    best = start
    terrain = fight.ground.terrain
    walls = (
        terrain.covers & pieces_near(terrain, start, allowed + BEHIND_WALL) & ~pieces_near(terrain, threat, ONE_STEP)
    )
    while walls:
        wall, walls = piece(terrain, first_of(walls)), rest_of(walls)
        for shift in (0.0, ELBOW_ROOM, -ELBOW_ROOM):
            spot = spot_behind(wall, start, threat, shift)
            fits = within(start, spot, allowed) & within(spot, goal, slack) & crosses(wall, threat, spot)
            if fits and spot == on_table(fight.ground, spot) and in_sight(fight.ground.terrain, start, spot):
                if not is_crowded(fight, model, spot):
                    best, slack = spot, inches(spot, goal)
                    break
            elif shift == 0:
                break
    return best


@rule
def approach(
    fight: Skirmish, model: Model, goal: Point, threat: Point, allowed: float, stop_short: float, spare: float
) -> Point:
    """Somewhere on the way to `goal`: behind a wall if that costs at most `spare` inches, else as far as it can."""
    start = place(fight, model)
    stop = next_stop(fight.ground.terrain, start, goal)
    ahead = inches(start, stop)
    wanted = min(allowed, ahead - stop_short if stop == goal else inf)
    if wanted <= 0:
        return start
    if spare > 0 and ahead > wanted:
        spot = covered_spot(fight, model, threat, stop, allowed, ahead - max(wanted - spare, wanted / 4))
        if spot != start:
            return spot
    return towards(start, goal, wanted) if stop == goal else goal


@rule
def away_from(fight: Skirmish, model: Model, threat: Point, allowed: float) -> Point:
    """Straight back if there is room, and else to whichever side gains most."""
    start = place(fight, model)
    back = towards(start, threat, -allowed)
    along_x, along_y = back.x - start.x, back.y - start.y
    best = start
    for option in (back, Point(start.x + along_y, start.y - along_x), Point(start.x - along_y, start.y + along_x)):
        spot = on_table(fight.ground, option)
        if inches(spot, threat) > inches(best, threat) and in_sight(fight.ground.terrain, start, spot):
            best = spot
    return best
