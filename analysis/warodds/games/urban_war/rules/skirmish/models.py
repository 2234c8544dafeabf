"""What a model can see and reach, and its profile in the forms that the dice rules take.

The commander's 9 inches are from the reference sheet. Straight charges and the primary target are assumed.
"""

from math import inf

from warodds.battles.ground.measuring import HAIR, Point, squared, within
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import LANES, bits, first_of, rest_of
from warodds.games.urban_war.rules.command import Nerve
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.movement import Action, movement_inches
from warodds.games.urban_war.rules.skirmish.state import Model, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import (
    BASE_CONTACT,
    hidden_among,
    in_sight,
    models_within,
    on_objective,
    place,
    places,
)
from warodds.rules import rule

COMMAND_RADIUS = 9.0
ELBOW_ROOM = 1.6


@rule
def is_alive(model: Model) -> bool:
    return model.wounds_left > 0


@rule
def in_melee(model: Model) -> bool:
    return model.foe != NOBODY


@rule
def near_commander(fight: Skirmish, model: Model) -> bool:
    """The sheet has one commander to a team, and it gets no bonus. So where there are more, none of them does."""
    side = fight.sides[model.side]
    commanders = 0 if model.commander else side.commanders
    while commanders:
        friend, commanders = side.models[first_of(commanders)], rest_of(commanders)
        if not friend.panicked and within(place(friend), place(model), COMMAND_RADIUS):
            return True
    return False


@rule
def nerve_of(fight: Skirmish, model: Model) -> Nerve:
    return Nerve(model.command, model.calibre, near_commander(fight, model))


@rule
def health_of(model: Model) -> Health:
    return Health(model.wounds_left, model.shocked, model.panicked)


@rule
def allowance(model: Model, action: Action) -> float:
    """Tactics divide by it, so it is a hair where a house rule allows no move."""
    move = model.charge_pace if action == Action.CHARGE else model.pace
    return max(float(movement_inches(action, move, model.calibre)), HAIR / 2)


@rule
def charge_reach(model: Model) -> float:
    return allowance(model, Action.CHARGE) + BASE_CONTACT


@rule
def can_charge(fight: Skirmish, model: Model, enemy: Model) -> bool:
    """A charge is a straight line, and is denied to the panicked."""
    if model.panicked or not within(place(model), place(enemy), charge_reach(model)):
        return False
    return in_sight(fight, place(model), place(enemy))


@rule
def is_crowded(fight: Skirmish, model: Model, spot: Point) -> bool:
    """Whether a base there would overlap another."""
    friends = models_within(fight.sides[model.side], spot, BASE_CONTACT - 0.01) & ~(1 << model.index)
    return (friends | models_within(fight.sides[1 - model.side], spot, BASE_CONTACT - 0.01)) != 0


@rule
def is_present(fight: Skirmish, side: Side) -> bool:
    """A panicked model neither holds nor contests the objective."""
    present = False
    for model in side.models[: side.count]:
        present |= is_alive(model) and not model.panicked and on_objective(fight, model)
    return present


@rule
def nearest_enemy(fight: Skirmish, model: Model) -> int:
    enemies, found, least = fight.sides[1 - model.side], NOBODY, inf
    for index in range(enemies.count):
        gap = squared(place(model), Point(enemies.xs[index], enemies.ys[index]))
        found, least = index if gap < least else found, min(gap, least)
    return found


@rule
def nearest_in_sight(fight: Skirmish, model: Model, limit: float, even_in_melee: bool) -> int:
    enemies, found, least = fight.sides[1 - model.side], NOBODY, (limit + HAIR) * (limit + HAIR)
    for first in range(0, enemies.count, LANES):
        nearer = bits(squared(place(model), places(enemies, first)) < least)
        nearer &= ~hidden_among(fight, place(model), places(enemies, first)) if nearer else 0
        while nearer:
            enemy, nearer = enemies.models[first + first_of(nearer)], rest_of(nearer)
            gap = squared(place(model), place(enemy)) if even_in_melee | (not in_melee(enemy)) else inf
            found, least = enemy.index if gap < least else found, min(gap, least)
    return found


@rule
def primary_target(fight: Skirmish, model: Model) -> int:
    """The nearest visible enemy, if the weapon reaches it. Nobody may aim at a model in melee."""
    return nearest_in_sight(fight, model, float(model.range), False) if model.guns else NOBODY


@rule
def can_fire_at(model: Model, enemy: Model) -> bool:
    return is_alive(enemy) & (not in_melee(enemy)) & within(place(model), place(enemy), float(model.range))
