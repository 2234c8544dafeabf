"""What each doctrine does with its choices."""

from math import ceil
from typing import NamedTuple

from warodds.battles.ground.measuring import Point, inches, towards, within
from warodds.battles.ground.routes import next_stop
from warodds.battles.ground.terrain import in_sight
from warodds.battles.victory import NOBODY, is_last_chance
from warodds.engine.lanes import first_of, lane
from warodds.games.urban_war.rules.bands import BAND_INCHES
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.actions import STAND_OFF
from warodds.games.urban_war.rules.skirmish.attacks import line_of_fire
from warodds.games.urban_war.rules.skirmish.models import (
    allowance,
    charge_reach,
    enemy_of,
    health_of,
    holds_ground,
    in_melee,
    is_alive,
    objective,
    on_objective,
    own,
    place,
)
from warodds.games.urban_war.rules.skirmish.state import Deed, Doctrine, Model, Skirmish
from warodds.games.urban_war.tactics.aiming import keeps_its_aim, some_target
from warodds.games.urban_war.tactics.charges import chosen_victim, nearest_victim, relies_on_gun, seeks_melee
from warodds.games.urban_war.tactics.escorts import escorted_by, station
from warodds.games.urban_war.tactics.routes import approach, away_from, covered_spot, nearest_enemy
from warodds.rules import rule

GROUND_FOR_COVER = 0.4
CLEAR_OF = 0.1
SHOT_KEPT = 0.6
"""The share of its shot that a model must keep to step into cover, if a special rule minds whether it moves."""


class Intent(NamedTuple):
    """`attacks` is whether the deed is sure to include a shot or a blow. `enemy` is for a charge or a fight.

    A model that `holds_back` could have done more, and uses up some of its patience.
    """

    deed: Deed
    goal: Point
    enemy: int
    attacks: bool
    holds_back: bool


@rule
def must_contest(fight: Skirmish, model: Model) -> bool:
    """Shooters keep firing at an enemy that holds the objective, until only a run would still get there in time."""
    if fight.state.victory.holder != 1 - model.side or model.doctrine == Doctrine.STAND:
        return False
    if holds_ground(fight, own(fight, model)):
        return False
    gap = inches(place(fight, model), objective(fight)[0]) - objective(fight)[1]
    return is_last_chance(fight.state.victory, model.side, ceil(gap / allowance(fight, model, Action.RUN)))


@rule
def guards_objective(fight: Skirmish, model: Model, enemy: Model) -> bool:
    return on_objective(fight, model) and not on_objective(fight, enemy)


@rule
def awaits_melee(fight: Skirmish, model: Model, enemy: Model) -> bool:
    """A shooter stays out of a melee that it can see, ready for whoever survives it."""
    if seeks_melee(model) or not in_melee(fight, enemy) or must_contest(fight, model):
        return False
    return within(place(fight, model), place(fight, enemy), float(model.range)) and in_sight(
        fight.ground.terrain, place(fight, model), place(fight, enemy)
    )


@rule
def takes_overwatch(fight: Skirmish, model: Model) -> bool:
    """For a model that has no attack."""
    if health_of(fight, model).shocked or health_of(fight, model).panicked or must_contest(fight, model):
        return False
    presses_on = (
        model.doctrine == Doctrine.RUSH or model.doctrine == Doctrine.ADVANCE or model.doctrine == Doctrine.ESCORT
    )
    if presses_on and not on_objective(fight, model):
        return False
    enemy = nearest_enemy(fight, model)
    gap = inches(place(fight, model), place(fight, enemy))
    waits = is_worth_waiting_for(fight, model, enemy, gap)
    fight.memory.plans[model.side].gaps[model.index] = gap
    return waits


@rule
def is_worth_waiting_for(fight: Skirmish, model: Model, enemy: Model, gap: float) -> bool:
    """An enemy that has to come closer is, for as long as it keeps coming."""
    if in_melee(fight, enemy):
        return awaits_melee(fight, model, enemy)
    if fight.victory.by_objective:
        return guards_objective(fight, model, enemy)
    plans = fight.memory.plans[model.side]
    if plans.impatient & model.bit and gap >= lane(plans.gaps, model.index) - 1:
        return False
    if seeks_melee(model):  # intercept an enemy that must come within reach to do any harm
        return enemy.range < charge_reach(fight, model) and gap <= charge_reach(fight, model) + allowance(
            fight, enemy, Action.RUN
        )
    if enemy.range < model.range:
        return True
    return gap <= model.range + allowance(fight, enemy, Action.RUN) and enemy.range == model.range


@rule
def has_attack(fight: Skirmish, model: Model) -> bool:
    if in_melee(fight, model) or nearest_victim(fight, model) != NOBODY:
        return True
    return relies_on_gun(fight, model) and some_target(fight, model) != NOBODY


@rule
def wants_to_evade(fight: Skirmish, model: Model) -> bool:
    """An order is worth giving up only if it would bring no attack."""
    troops = own(fight, model)
    if model.doctrine == Doctrine.RUSH or not (troops.snap_fire | troops.overwatch) & model.bit:
        return False
    return troops.overwatch & model.bit != 0 or health_of(fight, model).shocked or not has_attack(fight, model)


@rule
def escape_from(fight: Skirmish, model: Model, centre: Point, radius: float, shooter: Model) -> Point:
    """Towards the shooter if that clears the template, since the model had no attack from where it stood."""
    allowed = allowance(fight, model, Action.EVADE)
    forward = towards(
        place(fight, model),
        place(fight, shooter),
        min(allowed, inches(place(fight, model), place(fight, shooter)) - STAND_OFF),
    )
    if not within(forward, centre, radius) and in_sight(fight.ground.terrain, place(fight, model), forward):
        return forward
    return away_from(fight, model, centre, allowed)


@rule
def choose_deed(fight: Skirmish, model: Model, shocked: bool) -> Intent:
    """A shocked model is offered only what it may do: a plain move, or a fight that it is already in."""
    if in_melee(fight, model):
        return deed_in_melee(fight, model, shocked)
    enemies, victim = fight.sides[1 - model.side], NOBODY if shocked else chosen_victim(fight, model)
    if victim != NOBODY:
        return Intent(Deed.CHARGE, place(fight, model), victim, True, False)
    target, friend = some_target(fight, model) if relies_on_gun(fight, model) else NOBODY, escorted_by(fight, model)
    if target != NOBODY and friend == NOBODY and not must_contest(fight, model):
        return Intent(Deed.MOVE, firing_position(fight, model, enemies.models[target]), NOBODY, True, False)
    enemy = nearest_enemy(fight, model)
    if friend != NOBODY:
        goal = station(fight, model, fight.sides[model.side].models[friend], enemy)
        walks = shocked or within(
            place(fight, model), goal, allowance(fight, model, Action.MOVE) * (2 if target != NOBODY else 1)
        )
        stays = target != NOBODY and goal == place(fight, model)
        return Intent(Deed.MOVE if walks else Deed.RUN, goal, NOBODY, stays, False)
    if awaits_melee(fight, model, enemy):
        return Intent(Deed.MOVE, place(fight, model), NOBODY, False, False)
    return close_in(fight, model, enemy, relies_on_gun(fight, model) and model.guns > 0, shocked)


@rule
def deed_in_melee(fight: Skirmish, model: Model, shocked: bool) -> Intent:
    foe = enemy_of(fight, model, first_of(own(fight, model).contacts[model.index]))
    if model.doctrine == Doctrine.KEEP_AWAY and not shocked and friend_could_shoot(fight, model):
        goal = away_from(fight, model, place(fight, foe), allowance(fight, model, Action.BREAK_OFF))
        if not within(goal, place(fight, foe), STAND_OFF):
            return Intent(Deed.BREAK_OFF, goal, NOBODY, False, False)
    return Intent(Deed.FIGHT, place(fight, model), foe.index, True, False)


@rule
def friend_could_shoot(fight: Skirmish, model: Model) -> bool:
    """Breaking off pays only if it lays the enemy open to someone else's fire."""
    side, free = fight.sides[model.side], False
    for friend in side.models[: side.count]:
        ready = is_alive(fight, friend) and not in_melee(fight, friend) and friend.guns > 0
        free |= ready and within(place(fight, friend), place(fight, model), float(friend.range))
    return free


@rule
def firing_position(fight: Skirmish, model: Model, target: Model) -> Point:
    start, threat, allowed = place(fight, model), place(fight, target), allowance(fight, model, Action.MOVE)
    if guards_objective(fight, model, target):
        return start
    spot, gap = start, inches(start, threat)
    if seeks_melee(model) and not health_of(fight, model).panicked:
        spot = approach(
            fight, model, threat, threat, allowed, STAND_OFF, ground_for_cover(fight, model, target, allowed)
        )
    elif model.doctrine == Doctrine.KEEP_AWAY and gap <= danger_zone(fight, model, target):
        spot = away_from(fight, model, threat, min(allowed, model.range - gap))
        spot = spot if inches(spot, threat) >= gap + allowed / 2 else start
    if spot == start and gap <= target.range and line_of_fire(fight, threat, start, False, False).cover == Cover.NONE:
        spot = covered_spot(fight, model, threat, start, allowed, allowed)
        if model.minds_moving and spot != start and not keeps_its_aim(fight, model, target, SHOT_KEPT):
            spot = start
    keeps_shot = within(spot, threat, float(model.range)) and (
        model.has_indirect or in_sight(fight.ground.terrain, spot, threat)
    )
    return spot if keeps_shot else start


@rule
def danger_zone(fight: Skirmish, model: Model, enemy: Model) -> float:
    """How near an enemy may come before it could charge, or open fire with a shorter weapon."""
    shot = enemy.range + allowance(fight, enemy, Action.MOVE) if 0 < enemy.range < model.range else 0.0
    return max(charge_reach(fight, enemy), shot)


@rule
def close_in(fight: Skirmish, model: Model, enemy: Model, shoots: bool, shocked: bool) -> Intent:
    """Make for the objective or the nearest enemy: at a walk if that should bring a shot, and else at a run."""
    start, threat = place(fight, model), place(fight, enemy)
    if guards_objective(fight, model, enemy):
        return Intent(Deed.MOVE, start, NOBODY, False, False)
    goal, stop_short, gap, step = threat, STAND_OFF, inches(start, threat), allowance(fight, model, Action.MOVE)
    walks = shocked or (shoots and gap <= model.range + step and could_step_into_sight(fight, model, threat))
    if fight.victory.by_objective and not on_objective(fight, model):
        goal, stop_short = objective(fight)[0], objective(fight)[1] / 2
        walks = shocked or (shoots and within(start, goal, objective(fight)[1] + step - 0.5))
    elif shoots and not seeks_melee(model) and gap > model.range:
        stop_short = max(model.range - 1.0, STAND_OFF)
    allowed = allowance(fight, model, Action.MOVE if walks else Action.RUN)
    wary_gap = 0.0 if fight.victory.by_objective or (walks and not shocked) else safe_gap(fight, model, enemy, shoots)
    holds_back = stop_short < wary_gap and gap - allowed < wary_gap
    stop_short = max(stop_short, wary_gap)
    if model.doctrine == Doctrine.RUSH and in_sight(fight.ground.terrain, start, goal):
        goal = towards(start, goal, max(inches(start, goal) - stop_short, 0.0))
    elif model.doctrine != Doctrine.RUSH:
        goal = approach(fight, model, goal, threat, allowed, stop_short, ground_for_cover(fight, model, enemy, allowed))
    return Intent(Deed.MOVE if walks else Deed.RUN, goal, NOBODY, False, holds_back and gap - wary_gap < allowed / 2)


@rule
def safe_gap(fight: Skirmish, model: Model, enemy: Model, shoots: bool) -> float:
    """Where a wary model ends a move that brings no attack: just out of the enemy's gun or its charge."""
    habits = fight.sides[model.side].habits
    if fight.memory.plans[model.side].turns_waited[model.index] >= habits.patience or in_melee(fight, enemy):
        return 0.0
    if habits.gun_margin > 0 and shoots and enemy.guns > 0 and enemy.range <= model.range:
        walks_up = habits.fears_walk and enemy.range <= BAND_INCHES  # at short range, moving costs a shot little
        return enemy.range + (allowance(fight, enemy, Action.MOVE) + CLEAR_OF if walks_up else habits.gun_margin)
    is_a_match = seeks_melee(model) and seeks_melee(enemy) and enemy.guns == 0
    return charge_reach(fight, enemy) + habits.charge_margin if habits.charge_margin > 0 and is_a_match else 0.0


@rule
def ground_for_cover(fight: Skirmish, model: Model, enemy: Model, allowed: float) -> float:
    """The inches of a move that cover is worth. A model that means to charge gives up none that would delay that."""
    if enemy.guns == 0:
        return 0.0
    if not seeks_melee(model):
        return allowed * (GROUND_FOR_COVER + fight.sides[model.side].habits.cover_ground)
    return -(inches(place(fight, model), place(fight, enemy)) - charge_reach(fight, model)) % allowed


@rule
def could_step_into_sight(fight: Skirmish, model: Model, threat: Point) -> bool:
    stop = next_stop(fight.ground.terrain, place(fight, model), threat)
    step = towards(
        place(fight, model), stop, min(allowance(fight, model, Action.MOVE), inches(place(fight, model), stop))
    )
    return model.has_indirect or in_sight(fight.ground.terrain, step, threat)
