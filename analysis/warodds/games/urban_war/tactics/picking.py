"""The doctrines' answer to each kind of decision."""

from math import inf

from warodds.battles.ground.measuring import Point, no_further, towards, within
from warodds.battles.ground.places import ROOM
from warodds.battles.ground.terrain import cover_from, in_sight, meets_any
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, among, bits, first_of, greatest_of, lanes, last_of, rest_of, where
from warodds.games.urban_war.rules.bands import BAND_INCHES
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.skirmish.actions import STAND_OFF
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, line_of_fire
from warodds.games.urban_war.rules.skirmish.choices import choose, choose_move, choose_only
from warodds.games.urban_war.rules.skirmish.gunfire import line_in_hand, targets_from
from warodds.games.urban_war.rules.skirmish.interrupts import all_steps, spot_at, steps_within
from warodds.games.urban_war.rules.skirmish.models import (
    active_model,
    allowance,
    can_charge,
    charge_reach,
    enemy_of,
    in_melee,
    is_alive,
    on_objective,
    own,
    place,
)
from warodds.games.urban_war.rules.skirmish.state import Choice, Deed, Doctrine, Model, Phase, Skirmish
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.games.urban_war.tactics.aiming import best_victim, charge_value, deadliest_gun, preferred_shot, shot_value
from warodds.games.urban_war.tactics.matchups import appraisal, loss, shot_share
from warodds.games.urban_war.tactics.positions import best_spot, is_settled, must_contest, nearest_enemy, reach_of
from warodds.rules import rule

SHORT_RANGE = float(BAND_INCHES)


@rule
def pick(fight: Skirmish, choice: Choice) -> None:
    state, side = fight.state, fight.sides[fight.state.side]
    if state.phase == Phase.ORDERS:
        choose_only(choice, Deed.ORDER, NOBODY)
        for model in side.models[: side.count]:
            choice.watchers |= model.bit if is_alive(fight, model) and takes_overwatch(fight, model) else 0
    elif state.phase == Phase.ACTIVATING:
        choose_only(choice, Deed.ACTIVATE, most_urgent(fight, state.side))
    elif state.phase == Phase.ACTING:
        pick_action(fight, active_model(fight), choice)
    elif state.phase == Phase.SHOOTING:
        target, gun = preferred_shot(fight, active_model(fight))
        choose(choice, Deed.PASS if target == NOBODY else Deed.SHOOT, state.action.unit, target, gun)
    elif state.phase == Phase.REACTING:
        pick_reaction(fight, active_model(fight), choice)
    else:
        pick_evasion(fight, side.models[first_of(state.troops[state.side].undecided)], choice)


@rule
def plan_turn(fight: Skirmish, model: Model, enemy: Model, line: LineOfFire) -> None:
    """Note the value of its `attack` and its `target`, and count the turn as `idle` if the `gap` is not closing.

    Attacks are urgent, before the enemy can spoil them. Moves come after it has shown its hand, and melees last.
    """
    side, plan, offence = fight.sides[model.side], fight.memory.plans[model.who], appraisal(fight, model).offence
    habits, gap, target = side.habits, line.inches, enemy.index
    if gap > model.range or not line.is_seen or in_melee(fight, enemy):
        target = last_of(targets_from(fight, model, place(fight, model))[0]) if gap <= model.range else NOBODY
    shot = 0.0 if target == NOBODY else shot_value(fight, model, enemy_of(fight, model, target), gap, False)
    charge = charge_value(fight, model, enemy) if gap <= charge_reach(fight, model) and line.is_seen else 0.0
    plan.attack = offence if in_melee(fight, model) else max(shot, min(charge, offence))
    plan.idle = 0 if plan.attack > 0 or fight.state.turn == 1 else plan.idle + (gap >= plan.gap - 1)
    plan.gap, plan.target, urgency = gap, target, habits.farthest_first * gap / 100
    if in_melee(fight, model):
        urgency = -1.0
    elif plan.attack > 0:
        urgency = 1 + habits.best_shot_first * plan.attack * side.count - habits.nearest_first * gap / 100
        urgency += habits.charges_first * (plan.attack > shot)
    fight.memory.urgencies[model.side * ROOM + model.index] = urgency


@rule
def takes_overwatch(fight: Skirmish, model: Model) -> bool:
    """A model with no attack waits for an enemy that has to come to it, until it is idle past its patience."""
    side, plan, troops = fight.sides[model.side], fight.memory.plans[model.who], own(fight, model)
    enemy, reach = nearest_enemy(fight, model), reach_of(fight, model)
    line = line_of_fire(fight, place(fight, enemy), place(fight, model), False, False)
    plan_turn(fight, model, enemy, line)
    if plan.attack > 0 or (troops.shocked | troops.panicked) & model.bit or must_contest(fight, model):
        return False
    if fight.victory.by_objective:
        return on_objective(fight, model) and not on_objective(fight, enemy)
    has_to_come = enemy.range <= reach or not (line.is_seen or enemy.has_indirect)
    is_near = line.inches <= reach + allowance(fight, enemy, Action.RUN)
    return (enemy.range < model.range or (has_to_come and is_near)) and plan.idle < side.styles[model.doctrine].patience


@rule
def most_urgent(fight: Skirmish, side: int) -> int:
    """A shocked model can lose no more by waiting, so it goes last."""
    troops, found, most = fight.state.troops[side], NOBODY, -inf
    if not fight.sides[side].habits.picks_order:
        return first_of(troops.snap_fire)
    ready = troops.snap_fire & ~(troops.shocked & ~troops.engaged)
    ready = ready if ready else troops.snap_fire
    for first in range(0, fight.sides[side].count, WIDE):
        urgencies = where(among(ready >> first), lanes(fight.memory.urgencies, side * ROOM + first), -inf)
        if greatest_of(urgencies) > most:
            most = greatest_of(urgencies)
            found = first + first_of(bits(urgencies >= most))
    return found


@rule
def pick_action(fight: Skirmish, model: Model, choice: Choice) -> None:
    """A supplementary action must gain what a veteran `saves_spare` for, in turns of the model's offence."""
    action, start, troops = fight.state.action, place(fight, model), own(fight, model)
    if in_melee(fight, model):
        foe = enemy_of(fight, model, first_of(troops.contacts[model.index]))
        choose(choice, Deed.FIGHT, model.index, foe.index, NO_WEAPON)
        if model.doctrine == Doctrine.KEEP_AWAY and not action.was_shocked and troops.standing & ~troops.engaged:
            choose_move(fight, choice, Deed.BREAK_OFF, model.index, towards(start, place(fight, foe), -48.0))
        return
    enemy = nearest_enemy(fight, model)
    if is_settled(fight, model, enemy):
        choose_move(fight, choice, Deed.MOVE, model.index, start)
        return
    victim, charge = (NOBODY, -inf) if action.was_shocked else best_victim(fight, model)
    spot, value, idle = (start, 0.0, 0.0) if victim != NOBODY and not model.guns else best_spot(fight, model, enemy)
    fight.memory.plans[model.who].stood = spot == start
    price = (0.05 + fight.sides[model.side].habits.saves_spare) * appraisal(fight, model).offence
    if action.is_supplementary and max(value, charge) < idle + price:
        choose_only(choice, Deed.PASS, model.index)
    elif charge > value:
        choose(choice, Deed.CHARGE, model.index, victim, NO_WEAPON)
    else:
        walks = action.was_shocked or within(start, spot, allowance(fight, model, Action.MOVE) + 1e-3)
        choose_move(fight, choice, Deed.MOVE if walks else Deed.RUN, model.index, spot)


@rule
def pick_reaction(fight: Skirmish, mover: Model, choice: Choice) -> None:
    """Each watcher takes its last chance, in the open and at short range if it has one. The earliest goes first."""
    action, terrain, left, soonest = fight.state.action, fight.ground.terrain, fight.state.action.watchers, WIDE
    choose_only(choice, Deed.PASS, NOBODY)
    while left:
        watcher, left = enemy_of(fight, mover, first_of(left)), rest_of(left)
        post, openings = place(fight, watcher), action.openings[watcher.index]
        steps, covered = openings & steps_within(action, post, float(watcher.range)), cover_from(terrain, post, 0.0)
        in_the_open = ~bits(meets_any(terrain, covered, all_steps(action), post))
        is_clear, is_short = ~steps_within(action, post, watcher.template + 1), steps_within(action, post, SHORT_RANGE)
        for better in (is_clear, in_the_open, is_short):
            steps = steps & better if steps & better else steps
        deed, step, spot = Deed.DISRUPT, last_of(steps), spot_at(action, max(last_of(steps), 0))
        gun = deadliest_gun(fight, watcher, mover, spot, line_in_hand(fight, watcher, spot)) if steps else NO_WEAPON
        shot = 0.0 if gun == NO_WEAPON else loss(fight, mover, shot_share(fight, watcher, mover, 0.0, False))
        last = last_of(openings & steps_within(action, post, charge_reach(fight, watcher)))
        prefers_blows = (
            last != NOBODY and not (watcher.template and steps) and charge_value(fight, watcher, mover) > shot
        )
        if prefers_blows and can_charge(fight, watcher, spot_at(action, last)):
            deed, step, gun = Deed.INTERCEPT, last, NO_WEAPON
        if step < soonest and (deed == Deed.INTERCEPT or gun != NO_WEAPON):
            choose(choice, deed, watcher.index, NOBODY, gun).step = soonest = step
            fight.memory.plans[watcher.who].idle = 0


@rule
def pick_evasion(fight: Skirmish, model: Model, choice: Choice) -> None:
    """It gives up an order that would bring no attack, and dives towards the shooter if that clears the template."""
    shot, troops, start = fight.state.shot, own(fight, model), place(fight, model)
    shooter, allowed = fight.sides[shot.side].models[shot.unit], allowance(fight, model, Action.EVADE)
    is_idle = fight.memory.plans[model.who].attack <= 0 or troops.shocked & model.bit != 0
    choose_only(choice, Deed.PASS, model.index)
    if (troops.snap_fire | troops.overwatch) & model.bit and is_idle and model.doctrine != Doctrine.RUSH:
        goal = no_further(start, no_further(place(fight, shooter), start, STAND_OFF), allowed)
        if within(goal, Point(shot.x, shot.y), shooter.template) or not in_sight(fight.ground.terrain, start, goal):
            goal = towards(start, Point(shot.x, shot.y), -allowed)
        choose_move(fight, choice, Deed.EVADE, model.index, goal)
