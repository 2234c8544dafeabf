"""Spending an order, from the reference sheet, and moving, whose paths are assumed."""

from warodds.battles.ground.measuring import Point, inches, towards, within
from warodds.battles.trail import Mark
from warodds.games.urban_war.rules.melee import activated
from warodds.games.urban_war.rules.skirmish.models import ELBOW_ROOM, health_of, in_melee, is_crowded, nerve_of
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import in_sight, next_stop, on_table, place, put
from warodds.games.urban_war.rules.skirmish.trail import leave_mark
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_of
from warodds.games.urban_war.rules.special import ALONE, NO_WEAPON, Check, melee_scene, movement_scene
from warodds.rules import Dice, named, note, rule

MOST_CORNERS = 4


@rule
def spend_order(dice: Dice, fight: Skirmish, model: Model) -> None:
    """Acting or reacting activates a model: its order and any shock marker go, and it tries to rally."""
    model.order = Order.SPENT
    set_pace(dice, fight, model)
    if model.shocked or model.panicked:
        foe = fight.sides[1 - model.side].models[model.foe] if in_melee(model) else model
        scene = melee_scene(False, model.size, NO_WEAPON) if in_melee(model) else ALONE
        rally = tweak_of(fight, model, foe, Check.RALLY, scene)
        health = activated(dice, model.who, nerve_of(fight, model), rally, health_of(model), fight.edges)
        model.shocked, model.panicked = health.shocked, health.panicked


@rule
def set_pace(dice: Dice, fight: Skirmish, model: Model) -> None:
    """Special rules change MV as a model activates, wherever it then goes."""
    if (model.own_checks | fight.sides[model.side].friends_checks) & Check.MV.value:
        pace = named("MV", model.move) + tweak_of(fight, model, model, Check.MV, movement_scene(False)).modifier
        charge = named("MV", model.move) + tweak_of(fight, model, model, Check.MV, movement_scene(True)).modifier
        note(dice, "{:name} has MV {:working}.", (model.who, pace), when=pace != model.move)
        note(dice, "For a charge, {:name} has MV {:working}.", (model.who, charge), when=charge != pace)
        model.pace, model.charge_pace = max(pace, 0), max(charge, 0)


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
        put(fight, model, spot)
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
