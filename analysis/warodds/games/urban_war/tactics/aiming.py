"""Whom a model would shoot or charge, and with what. An attack's value is the worth that it should destroy."""

from math import inf

from warodds.battles.ground.measuring import Point, inches
from warodds.battles.ground.places import those_within
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.urban_war.rules.prospects import deadliness
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, can_fire, prospect_of_shot
from warodds.games.urban_war.rules.skirmish.gunfire import line_in_hand
from warodds.games.urban_war.rules.skirmish.models import (
    COMMAND_RADIUS,
    can_charge,
    charge_reach,
    enemy_of,
    opposing,
    own,
    place,
)
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.games.urban_war.tactics.matchups import SLIGHT, appraisal, loss, matchup, shot_share
from warodds.rules import rule

UNSEEN = 0.8
"""Roughly the share of a shot that speculative fire keeps."""
ALWAYS = 10.0
"""More than any other choice is worth."""


@rule
def is_fresh(fight: Skirmish, model: Model) -> bool:
    """One that has yet to act can lose that action too. One that is shocked has lost it already."""
    troops = own(fight, model)
    return (troops.snap_fire | troops.overwatch) & ~troops.shocked & ~troops.engaged & model.bit != 0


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
def shot_value(fight: Skirmish, model: Model, enemy: Model, gap: float, moved: bool) -> float:
    """In the open. A template counts once for each enemy under it."""
    habits, spot = fight.sides[model.side].habits, place(fight, enemy)
    value = loss(fight, enemy, shot_share(fight, model, enemy, gap, moved))
    if model.template > 0:
        is_safe = not those_within(own(fight, model), spot, model.template) & ~model.bit
        value *= size_of(those_within(opposing(fight, model), spot, model.template)) * is_safe
    appeal = habits.fresh_target * is_fresh(fight, enemy) + habits.by_threat * (appraisal(fight, enemy).threat - 1)
    return value * (1 + appeal)


@rule
def preferred_shot(fight: Skirmish, model: Model) -> tuple[int, int]:
    """The active model's target and gun. The primary target is usually the greatest threat, so it counts for more."""
    shot, start, moved = fight.state.shot, place(fight, model), fight.state.action.route.legs > 0
    chosen, chosen_gun, best, left, index = NOBODY, NO_WEAPON, -1.0, shot.targets, shot.primary
    while left:
        enemy = enemy_of(fight, model, first_of(left) if index == NOBODY else index)
        spot, left, index, bonus = place(fight, enemy), left & ~enemy.bit, NOBODY, 1.0 if index == NOBODY else 1.1
        value = shot_value(fight, model, enemy, inches(start, spot), moved) * bonus
        if value > best:  # only then is the line worth tracing
            line = line_in_hand(fight, model, spot)
            value *= matchup(fight, model, enemy).cover[line.cover.value] * (1.0 if line.is_seen else UNSEEN)
            gun = deadliest_gun(fight, model, enemy, spot, line) if value > best else NO_WEAPON
            if gun != NO_WEAPON:
                chosen, chosen_gun, best = enemy.index, gun, value
    return chosen, chosen_gun


@rule
def charge_value(fight: Skirmish, model: Model, enemy: Model) -> float:
    """The first blows, less the reply, and the `long_melee` that may follow. A `fresh_victim` must then fight.

    Its doctrine's `charge_bias` is added, in turns of its own offence. A model with no gun always charges.
    """
    side, ours, theirs = fight.sides[model.side], appraisal(fight, model), appraisal(fight, enemy)
    habits, odds, taken = (
        side.habits,
        matchup(fight, model, enemy),
        loss(fight, model, matchup(fight, enemy, model).blows),
    )
    dealt, later = loss(fight, enemy, odds.charge), loss(fight, enemy, odds.blows)
    if (
        is_leader(model)
        and model.guns
        and would_be_alone(fight, model, enemy, later / theirs.worth > taken / ours.worth)
    ):
        return -ALWAYS
    outcome = habits.long_melee * (later - taken) / (later / theirs.worth + taken / ours.worth + SLIGHT)
    outcome -= habits.fears_reply * taken * (opposing(fight, model).shocked & enemy.bit == 0)
    value = dealt + outcome * (1 - dealt / theirs.worth) + habits.fresh_victim * is_fresh(fight, enemy) * theirs.offence
    return value + (side.styles[model.doctrine].charge_bias * ours.offence if model.guns else ALWAYS)


@rule
def is_leader(model: Model) -> bool:
    return model.commander or model.friends_checks != 0


@rule
def would_be_alone(fight: Skirmish, model: Model, enemy: Model, has_edge: bool) -> bool:
    """A leader needs a friend near its victim or, if it is the better fighter, at least near itself."""
    troops = own(fight, model)
    near = those_within(troops, place(fight, enemy), COMMAND_RADIUS)
    near |= those_within(troops, place(fight, model), COMMAND_RADIUS) if has_edge else 0
    return troops.standing != model.bit and not near & ~model.bit


@rule
def best_victim(fight: Skirmish, model: Model) -> tuple[int, float]:
    """With the charge's value."""
    chosen, best = NOBODY, -inf
    left = those_within(opposing(fight, model), place(fight, model), charge_reach(fight, model))
    while left:
        enemy, left = enemy_of(fight, model, first_of(left)), rest_of(left)
        value = charge_value(fight, model, enemy) - 1e-6 * inches(place(fight, model), place(fight, enemy))
        if value > best and can_charge(fight, model, place(fight, enemy)):
            chosen, best = enemy.index, value
    return chosen, best
