"""Spending an order, and moving."""

from warodds.engine import Dice, rule
from warodds.games.urban_war.melee import activated
from warodds.games.urban_war.skirmish.models import health_of, nerve_of
from warodds.games.urban_war.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.skirmish.table import HAIR, Point, inches, next_stop, on_table, place, towards
from warodds.games.urban_war.skirmish.trail import Mark, leave_mark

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
    goal, covered = on_table(fight, goal), 0.0
    for _ in range(MOST_CORNERS):
        stop = next_stop(fight, place(model), goal)
        leg = inches(place(model), stop)
        if leg < HAIR:
            break
        model.x, model.y = stop if leg <= allowed - covered else towards(place(model), stop, allowed - covered)
        covered = min(covered + leg, allowed)
        leave_mark(dice, Mark.STANDS, model)
        if covered == allowed or stop == goal:
            break
    return covered
