"""Spending an order, from the reference sheet, and moving, whose paths are assumed."""

from warodds.battles.trail import Mark
from warodds.games.urban_war.rules.melee import activated
from warodds.games.urban_war.rules.skirmish.models import ELBOW_ROOM, health_of, is_crowded, nerve_of
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import (
    Point,
    in_sight,
    inches,
    next_stop,
    on_table,
    place,
    put,
    towards,
    within,
)
from warodds.games.urban_war.rules.skirmish.trail import leave_mark
from warodds.rules import Dice, rule

MOST_CORNERS = 4


@rule
def spend_order(dice: Dice, fight: Skirmish, model: Model) -> None:
    """Acting or reacting activates a model: its order and any shock marker go, and it tries to rally."""
    model.order = Order.SPENT
    if model.shocked or model.panicked:
        health = activated(dice, model.who, nerve_of(fight, model), health_of(model), fight.edges)
        model.shocked, model.panicked = health.shocked, health.panicked


@rule
def walk(dice: Dice, fight: Skirmish, model: Model, goal: Point, allowed: float) -> float:
    """Move up to `allowed` inches towards `goal`, round buildings. Gives the inches covered."""
    if within(place(model), goal, 0.0):
        return 0.0
    goal, covered = on_table(fight, goal), 0.0
    for _ in range(MOST_CORNERS):
        start = place(model)
        stop, left = next_stop(fight, start, goal), allowed - covered
        if within(start, stop, 0.0):
            break
        is_last = stop == goal or not within(start, stop, left)
        spot = free_spot(fight, model, no_further(start, stop, left), left) if is_last else stop
        put(fight.sides[model.side], model, spot)
        covered += inches(start, place(model))
        leave_mark(dice, Mark.STANDS, model)
        if is_last:
            break
    return covered


@rule
def no_further(start: Point, goal: Point, allowed: float) -> Point:
    return goal if within(start, goal, allowed) else towards(start, goal, allowed)


@rule
def free_spot(fight: Skirmish, model: Model, spot: Point, allowed: float) -> Point:
    """A move that would end on another base ends beside it, if there is room."""
    if not is_crowded(fight, model, spot):
        return spot
    start = place(model)
    to_the_side = Point(spot.x + spot.y - start.y, spot.y - spot.x + start.x)
    for shift in (ELBOW_ROOM, -ELBOW_ROOM, 2 * ELBOW_ROOM, -2 * ELBOW_ROOM):
        aside = on_table(fight, no_further(start, towards(spot, to_the_side, shift), allowed))
        if not is_crowded(fight, model, aside) and in_sight(fight, start, aside):
            return aside
    return spot
