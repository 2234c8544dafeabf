"""Where a model is and how it fares, and what it can see and reach.

The commander's 9 inches are from the reference sheet. That models are points, and charges straight, is assumed.
"""

from warodds.battles.ground.measuring import HAIR, Point, inches, within
from warodds.battles.ground.places import ROUNDING, place_of, those_behind, those_within
from warodds.battles.ground.terrain import in_sight
from warodds.battles.trail import stands_at
from warodds.engine.lanes import lane
from warodds.games.urban_war.rules.command import Nerve
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.movement import Action, movement_inches
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish, Troops
from warodds.rules import Dice, rule

BASE_CONTACT = 1.0
COMMAND_RADIUS = 9.0


@rule
def own(fight: Skirmish, model: Model) -> Troops:
    return fight.state.troops[model.side]


@rule
def opposing(fight: Skirmish, model: Model) -> Troops:
    return fight.state.troops[1 - model.side]


@rule
def enemy_of(fight: Skirmish, model: Model, index: int) -> Model:
    return fight.sides[1 - model.side].models[index]


@rule
def active_model(fight: Skirmish) -> Model:
    return fight.sides[fight.state.action.side].models[fight.state.action.unit]


@rule
def place(fight: Skirmish, model: Model) -> Point:
    return place_of(own(fight, model), model.index)


@rule
def put(dice: Dice, fight: Skirmish, model: Model, spot: Point) -> None:
    own(fight, model).x[model.index], own(fight, model).y[model.index] = spot
    stands_at(dice, model.who, spot.x, spot.y)


@rule
def gap_between(one: Point, other: Point) -> float:
    """Rounding never puts a model out of a range that it is exactly at."""
    return max(inches(one, other) - 2 * ROUNDING, 0.0)


@rule
def is_alive(fight: Skirmish, model: Model) -> bool:
    return own(fight, model).standing & model.bit != 0


@rule
def in_melee(fight: Skirmish, model: Model) -> bool:
    return own(fight, model).engaged & model.bit != 0


@rule
def health_of(fight: Skirmish, model: Model) -> Health:
    troops = own(fight, model)
    return Health(troops.wounds[model.index], troops.shocked & model.bit != 0, troops.panicked & model.bit != 0)


@rule
def nerve_of(fight: Skirmish, model: Model) -> Nerve:
    """The sheet has one commander to a team, and it gets no bonus. So where there are more, none of them does."""
    troops = own(fight, model)
    steady = 0 if model.commander else fight.sides[model.side].commanders & ~troops.panicked
    is_led = steady != 0 and steady & those_within(troops, place(fight, model), COMMAND_RADIUS) != 0
    return Nerve(model.command, model.calibre, is_led)


@rule
def allowance(fight: Skirmish, model: Model, action: Action) -> float:
    """Tactics divide by it, so it is a hair where a house rule allows no move."""
    troops = own(fight, model)
    move = troops.charge_pace[model.index] if action == Action.CHARGE else troops.pace[model.index]
    return max(float(movement_inches(action, move, model.calibre)), HAIR / 2)


@rule
def charge_reach(fight: Skirmish, model: Model) -> float:
    return allowance(fight, model, Action.CHARGE) + BASE_CONTACT


@rule
def can_charge(fight: Skirmish, model: Model, spot: Point) -> bool:
    """An enemy there. A charge is a straight line, and is denied to the panicked."""
    start = place(fight, model)
    in_reach = gap_between(start, spot) <= charge_reach(fight, model) and not health_of(fight, model).panicked
    return in_reach and in_sight(fight.ground.terrain, start, spot)


@rule
def seen_among(fight: Skirmish, troops: Troops, members: int, spot: Point) -> int:
    return members & ~those_behind(fight.ground.terrain, fight.ground.terrain.hides, troops, members, spot)


@rule
def is_crowded(fight: Skirmish, model: Model, spot: Point) -> bool:
    """Whether a base there would overlap another."""
    friends = those_within(own(fight, model), spot, BASE_CONTACT - 0.01) & ~model.bit
    return (friends | those_within(opposing(fight, model), spot, BASE_CONTACT - 0.01)) != 0


@rule
def objective(fight: Skirmish) -> tuple[Point, float]:
    """Its centre and radius."""
    objectives = fight.ground.objectives
    return Point(lane(objectives.x, 0), lane(objectives.y, 0)), lane(objectives.radius, 0)


@rule
def on_objective(fight: Skirmish, model: Model) -> bool:
    centre, radius = objective(fight)
    return fight.victory.by_objective and within(place(fight, model), centre, radius)


@rule
def holds_ground(fight: Skirmish, troops: Troops) -> bool:
    """Whether a side is on the objective. A panicked model neither holds nor contests it."""
    centre, radius = objective(fight)
    return those_within(troops, centre, radius) & ~troops.panicked != 0
