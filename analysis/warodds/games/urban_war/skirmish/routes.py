"""Where a model would like to go."""

from math import inf

from warodds.engine import rule
from warodds.games.urban_war.skirmish.models import is_alive
from warodds.games.urban_war.skirmish.state import Model, Obstacle, Skirmish
from warodds.games.urban_war.skirmish.table import (
    BASE_CONTACT,
    Point,
    crosses,
    in_sight,
    inches,
    is_near,
    next_stop,
    on_table,
    place,
    towards,
    within,
)

BEHIND_WALL = 0.6
ELBOW_ROOM = 1.6
LEAST_PROGRESS = 0.6
"""Cover is worth a shorter move, down to this share of the full one."""


@rule
def is_crowded(fight: Skirmish, model: Model, spot: Point) -> bool:
    side, crowded = fight.sides[model.side], False
    for friend in side.models[: side.count]:
        crowded |= is_alive(friend) & (friend.index != model.index) & within(place(friend), spot, BASE_CONTACT)
    return crowded


@rule
def spot_behind(wall: Obstacle, near: Point, threat: Point, shift: float) -> Point:
    """The place closest to `near` on the side of a wall that faces away from `threat`, moved along it by `shift`."""
    if (
        abs(threat.y - wall.y) - wall.half_depth >= abs(threat.x - wall.x) - wall.half_width
        or wall.half_width > 3 * wall.half_depth
    ):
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
    start = place(model)
    best = start
    for wall in fight.walls[: fight.wall_count]:
        if not is_near(wall, start, allowed + BEHIND_WALL):
            continue
        for shift in (0.0, ELBOW_ROOM, -ELBOW_ROOM):
            spot = spot_behind(wall, start, threat, shift)
            fits = within(start, spot, allowed) & within(spot, goal, slack) & crosses(wall, threat, spot)
            if fits and spot == on_table(fight, spot) and in_sight(fight, start, spot):
                if not is_crowded(fight, model, spot):
                    best, slack = spot, inches(spot, goal)
                    break
            elif shift == 0:
                break
    return best


@rule
def approach(fight: Skirmish, model: Model, goal: Point, threat: Point, allowed: float, stop_short: float) -> Point:
    """Somewhere on the way to `goal`: behind a wall if that costs little ground, and else as far as possible."""
    start = place(model)
    stop = next_stop(fight, start, goal)
    ahead = inches(start, stop)
    wanted = min(allowed, ahead - stop_short if stop == goal else inf)
    if wanted <= 0:
        return start
    spot = (
        covered_spot(fight, model, threat, stop, allowed, ahead - wanted * LEAST_PROGRESS) if ahead > wanted else start
    )
    if spot != start:
        return spot
    return spread_out(fight, model, towards(start, goal, wanted)) if stop == goal else goal


@rule
def spread_out(fight: Skirmish, model: Model, spot: Point) -> Point:
    """`spot`, or beside it if a friend stands there."""
    if not is_crowded(fight, model, spot):
        return spot
    aside = towards(spot, Point(spot.x + spot.y - model.y, spot.y - spot.x + model.x), ELBOW_ROOM)
    if is_crowded(fight, model, aside):
        aside = towards(spot, aside, -ELBOW_ROOM)
    return aside if in_sight(fight, place(model), aside) else spot


@rule
def away_from(fight: Skirmish, model: Model, threat: Point, allowed: float) -> Point:
    """Straight back if there is room, and else to whichever side gains most."""
    start = place(model)
    back = towards(start, threat, -allowed)
    along_x, along_y = back.x - start.x, back.y - start.y
    best = start
    for option in (back, Point(start.x + along_y, start.y - along_x), Point(start.x - along_y, start.y + along_x)):
        spot = on_table(fight, option)
        if inches(spot, threat) > inches(best, threat) and in_sight(fight, start, spot):
            best = spot
    return best
