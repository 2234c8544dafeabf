"""Spending an order, from the reference sheet, and moving, whose paths are assumed."""

from warodds.battles.ground.measuring import Point, no_further, towards
from warodds.battles.ground.routes import Route, add_leg, end_of, length_of, plan_route
from warodds.battles.ground.terrain import in_sight, on_table
from warodds.engine.lanes import first_of
from warodds.games.urban_war.rules.melee import activated
from warodds.games.urban_war.rules.skirmish.models import (
    enemy_of,
    health_of,
    in_melee,
    is_crowded,
    nerve_of,
    own,
    place,
    put,
)
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_for
from warodds.games.urban_war.rules.special import ALONE, NO_WEAPON, Check, melee_scene, movement_scene
from warodds.rules import Dice, named, note, rule

ELBOW_ROOM = 1.6


@rule
def spend_order(dice: Dice, fight: Skirmish, model: Model) -> None:
    """Acting or reacting activates a model: its order and any shock marker go, and it tries to rally."""
    troops = own(fight, model)
    troops.snap_fire, troops.overwatch = troops.snap_fire & ~model.bit, troops.overwatch & ~model.bit
    troops.shocked &= ~model.bit
    if has_pace_rules(fight, model):
        set_pace(dice, fight, model)
    if troops.panicked & model.bit:
        foe = enemy_of(fight, model, first_of(troops.contacts[model.index])) if in_melee(fight, model) else model
        scene = melee_scene(False, model.size, NO_WEAPON) if in_melee(fight, model) else ALONE
        rally = tweak_for(dice, fight, model, foe, Check.RALLY, scene)
        if not activated(dice, model.who, nerve_of(fight, model), rally, health_of(fight, model), fight.edges).panicked:
            troops.panicked &= ~model.bit


@rule
def has_pace_rules(fight: Skirmish, model: Model) -> bool:
    return (model.own_checks | fight.sides[model.side].friends_checks) & Check.MV.value != 0


@rule
def set_pace(dice: Dice, fight: Skirmish, model: Model) -> None:
    """Special rules change MV as a model activates or goes on overwatch, wherever it then goes."""
    pace = named("MV", model.move) + tweak_for(dice, fight, model, model, Check.MV, movement_scene(False)).modifier
    charge = named("MV", model.move) + tweak_for(dice, fight, model, model, Check.MV, movement_scene(True)).modifier
    note(dice, "{:name} has MV {:working}.", (model.who, pace), when=pace != model.move)
    note(dice, "For a charge, {:name} has MV {:working}.", (model.who, charge), when=charge != pace)
    own(fight, model).pace[model.index], own(fight, model).charge_pace[model.index] = max(pace, 0), max(charge, 0)


@rule
def plan_move(fight: Skirmish, model: Model, route: Route, goal: Point, allowed: float) -> None:
    """A move that would end on another base ends beside it, if there is room."""
    plan_route(fight.ground.terrain, route, place(fight, model), goal, allowed)
    spot = end_of(route)
    if route.legs and is_crowded(fight, model, spot):
        route.legs -= 1
        add_leg(route, free_spot(fight, model, end_of(route), spot, allowed - length_of(route)))


@rule
def free_spot(fight: Skirmish, model: Model, start: Point, spot: Point, allowed: float) -> Point:
    to_the_side = Point(spot.x + spot.y - start.y, spot.y - spot.x + start.x)
    for shift in (ELBOW_ROOM, -ELBOW_ROOM, 2 * ELBOW_ROOM, -2 * ELBOW_ROOM):
        aside = on_table(fight.ground, no_further(start, towards(spot, to_the_side, shift), allowed))
        if not is_crowded(fight, model, aside) and in_sight(fight.ground.terrain, start, aside):
            return aside
    return spot


@rule
def follow(dice: Dice, fight: Skirmish, model: Model, route: Route, since: float, until: float) -> None:
    """Go to each of a route's stops that is between so many inches along it."""
    for stop in route.stops[1 : route.legs + 1]:
        if since < stop.inches <= until:
            put(dice, fight, model, Point(stop.x, stop.y))
