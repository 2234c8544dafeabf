"""The doctrines' answer to each kind of decision."""

from warodds.battles.ground.measuring import Point, inches
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, first_of, lane, last_of, rest_of
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.skirmish.choices import choose, choose_move, choose_only
from warodds.games.urban_war.rules.skirmish.gunfire import line_in_hand
from warodds.games.urban_war.rules.skirmish.interrupts import spot_at, steps_within
from warodds.games.urban_war.rules.skirmish.models import (
    active_model,
    allowance,
    can_charge,
    charge_reach,
    enemy_of,
    is_alive,
    place,
)
from warodds.games.urban_war.rules.skirmish.state import Choice, Deed, Model, Phase, Skirmish
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.games.urban_war.tactics.aiming import deadliest_gun, preferred_target
from warodds.games.urban_war.tactics.charges import would_charge
from warodds.games.urban_war.tactics.doctrines import choose_deed, escape_from, takes_overwatch, wants_to_evade
from warodds.games.urban_war.tactics.sequence import most_urgent, urgency_of
from warodds.rules import rule


@rule
def pick(fight: Skirmish, choice: Choice) -> None:
    state = fight.state
    if state.phase == Phase.ORDERS:
        choose_only(choice, Deed.ORDER, NOBODY).watchers = chosen_watchers(fight, state.side)
    elif state.phase == Phase.ACTIVATING:
        choose_only(choice, Deed.ACTIVATE, most_urgent(fight, state.side))
    elif state.phase == Phase.ACTING:
        pick_action(fight, active_model(fight), choice)
    elif state.phase == Phase.SHOOTING:
        model, moved = active_model(fight), state.action.route.legs > 0
        primary = state.shot.primary
        target, gun, _ = preferred_target(fight, model, state.shot.targets, primary, moved)
        choose(choice, Deed.PASS if target == NOBODY else Deed.SHOOT, model.index, target, gun)
        fight.memory.plans[state.side].impatient &= ~model.bit
    elif state.phase == Phase.REACTING:
        pick_reaction(fight, active_model(fight), choice)
    else:
        model = fight.sides[state.side].models[first_of(state.troops[state.side].undecided)]
        shooter, centre = fight.sides[state.shot.side].models[state.shot.unit], Point(state.shot.x, state.shot.y)
        choose_only(choice, Deed.PASS, model.index)
        if wants_to_evade(fight, model):
            goal = escape_from(fight, model, centre, shooter.arms[state.shot.gun].template, shooter)
            choose_move(fight, choice, Deed.EVADE, model.index, goal)


@rule
def chosen_watchers(fight: Skirmish, number: int) -> int:
    """Overwatch that went unused uses up a model's patience."""
    side, plans, watchers = fight.sides[number], fight.memory.plans[number], 0
    plans.impatient |= fight.state.troops[number].overwatch
    for model in side.models[: side.count]:
        if is_alive(fight, model):
            plans.urgencies[model.index], attacks = urgency_of(fight, model)
            watchers |= model.bit if not attacks and takes_overwatch(fight, model) else 0
    return watchers


@rule
def pick_action(fight: Skirmish, model: Model, choice: Choice) -> None:
    """A supplementary action is taken only to attack."""
    action, plans = fight.state.action, fight.memory.plans[model.side]
    intent = choose_deed(fight, model, action.was_shocked)
    if action.is_supplementary and not intent.attacks:
        choose_only(choice, Deed.PASS, model.index)
        return
    if intent.enemy != NOBODY:
        choose(choice, intent.deed, model.index, intent.enemy, NO_WEAPON)
        return
    choose_move(fight, choice, intent.deed, model.index, intent.goal)
    plans.turns_waited[model.index] += intent.holds_back
    allowed = allowance(fight, model, Action.RUN if intent.deed == Deed.RUN else Action.MOVE)
    covered = min(inches(place(fight, model), intent.goal), allowed)  # only the enemy's advance counts as closing in
    plans.gaps[model.index] = lane(plans.gaps, model.index) - covered


@rule
def pick_reaction(fight: Skirmish, mover: Model, choice: Choice) -> None:
    """Each watcher waits for its last chance."""
    action, left, soonest = fight.state.action, fight.state.action.watchers, WIDE
    choose_only(choice, Deed.PASS, NOBODY)
    while left:
        watcher, left = enemy_of(fight, mover, first_of(left)), rest_of(left)
        post, openings = place(fight, watcher), action.openings[watcher.index]
        step = last_of(openings & steps_within(action, post, charge_reach(fight, watcher)))
        if step != NOBODY and would_charge(fight, watcher, mover) and can_charge(fight, watcher, spot_at(action, step)):
            deed, gun = Deed.INTERCEPT, NO_WEAPON
        else:
            deed, step = Deed.DISRUPT, last_of(openings & steps_within(action, post, float(watcher.range)))
            if step == NOBODY or step >= soonest:
                continue
            spot = spot_at(action, step)
            gun = deadliest_gun(fight, watcher, mover, spot, line_in_hand(fight, watcher, spot))
        if step < soonest and (deed == Deed.INTERCEPT or gun != NO_WEAPON):
            choose(choice, deed, watcher.index, NOBODY, gun).step = soonest = step
    if choice.deed == Deed.DISRUPT:
        fight.memory.plans[1 - mover.side].impatient &= ~(1 << choice.unit)
