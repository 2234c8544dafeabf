"""A snap-fire model's activation, with the actions of the reference sheet."""

from warodds.battles.ground.measuring import Point, inches, no_further, within
from warodds.battles.ground.routes import LAST_STEP, length_of, plan_route, steps_along
from warodds.battles.happenings import Happening
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import put_lanes
from warodds.engine.signals import signal
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.skirmish.casualties import mourn
from warodds.games.urban_war.rules.skirmish.close_combat import breaks_off, fight_exchange
from warodds.games.urban_war.rules.skirmish.gunfire import land, may_do_more, spend_supplementary, targets_from
from warodds.games.urban_war.rules.skirmish.interrupts import advance, find_openings, meet_marker, next_marker
from warodds.games.urban_war.rules.skirmish.models import (
    active_model,
    allowance,
    enemy_of,
    health_of,
    is_alive,
    opposing,
    place,
)
from warodds.games.urban_war.rules.skirmish.moving import plan_move, spend_order
from warodds.games.urban_war.rules.skirmish.state import Choice, Deed, Model, Phase, Skirmish
from warodds.rules import Dice, note, rule

STAND_OFF = 2.0
"""The last place at which a charge can be interrupted is this far from its target. That is assumed."""


@rule
def activate(dice: Dice, fight: Skirmish, model: Model) -> None:
    action = fight.state.action
    action.side, action.unit, action.is_supplementary = model.side, model.index, False
    action.was_shocked, fight.state.phase = health_of(fight, model).shocked, Phase.ACTING
    signal(dice, Happening.ACTS, model.who, 0, 0)
    note(dice, "{:name} shakes off its shock, and may only walk or fight on.", (model.who,), when=action.was_shocked)
    spend_order(dice, fight, model)


@rule
def begin_action(dice: Dice, fight: Skirmish, model: Model, choice: Choice) -> None:
    state, action, deed, goal = fight.state, fight.state.action, choice.deed, Point(choice.x, choice.y)
    if action.is_supplementary:
        spend_supplementary(dice, fight, model)
    allowed = allowance(fight, model, Action.RUN if deed == Deed.RUN else Action.MOVE)
    if deed == Deed.FIGHT:
        goal = place(fight, model)
    elif deed == Deed.CHARGE:
        enemy = enemy_of(fight, model, choice.target)
        note(dice, "{:name} charges {:name}.", (model.who, enemy.who))
        goal = no_further(place(fight, enemy), place(fight, model), STAND_OFF)
        allowed = inches(place(fight, model), goal)
    elif deed == Deed.BREAK_OFF:
        allowed = allowance(fight, model, Action.BREAK_OFF)
        if not breaks_off(dice, fight, model):
            return
    if deed == Deed.CHARGE:
        plan_route(fight.ground.terrain, action.route, place(fight, model), goal, allowed)
    else:
        plan_move(fight, model, action.route, goal, allowed)
    told = (model.who, length_of(action.route))
    note(dice, "{:name} moves {:.1f} inches.", told, when=deed == Deed.MOVE and action.route.legs > 0)
    note(dice, "{:name} runs {:.1f} inches.", told, when=deed == Deed.RUN)
    note(dice, "{:name} breaks off, and moves {:.1f} inches.", told, when=deed == Deed.BREAK_OFF)
    action.deed, action.target, action.is_moving, action.let_it_go = deed, choice.target, True, deed == Deed.FIGHT
    action.step = action.interruptions = action.met[A] = action.met[B] = 0
    if opposing(fight, model).overwatch | state.troops[A].markers.standing | state.troops[B].markers.standing:
        steps = steps_along(action.route)
        put_lanes(action.xs, 0, steps.x)
        put_lanes(action.ys, 0, steps.y)


@rule
def carry_on(dice: Dice, fight: Skirmish) -> None:
    """Play the activation on, until someone must decide or it is over."""
    state, action, model = fight.state, fight.state.action, active_model(fight)
    while True:
        if state.shot.is_fired:
            for side in (1 - state.shot.side, state.shot.side):
                if state.troops[side].undecided:
                    state.phase, state.side = Phase.EVADING, side
                    return
            land(dice, fight)
        if state.troops[A].fallen | state.troops[B].fallen:
            mourn(dice, fight, 1 - model.side)
            mourn(dice, fight, model.side)
        state.side = model.side
        if not action.is_moving:
            break
        if keeps_going(dice, fight, model) and go_on(dice, fight, model):
            return
    may_go_on = not (action.is_supplementary or action.was_shocked) and may_do_more(fight, model)
    action.is_supplementary = True
    state.phase = Phase.ACTING if may_go_on and opposing(fight, model).standing else Phase.ACTED


@rule
def keeps_going(dice: Dice, fight: Skirmish, model: Model) -> bool:
    """Assumed: an action ends where its model is killed, shocked or intercepted, and a charge also where it panics."""
    action, (left, shocked, panicked) = fight.state.action, health_of(fight, model)
    if left == 0 or shocked or action.deed == Deed.PASS or (panicked and action.deed == Deed.CHARGE):
        note(
            dice,
            "{:name} goes no further.",
            (model.who,),
            when=left > 0 and action.step < LAST_STEP * (action.route.legs > 0),
        )
        action.is_moving = False
    return action.is_moving


@rule
def go_on(dice: Dice, fight: Skirmish, model: Model) -> bool:
    """To the next lingering template, or to the end of the move and what follows it. Gives True at a decision."""
    state, action = fight.state, fight.state.action
    step, side, shooter = next_marker(fight)
    action.watchers = (
        0 if action.let_it_go or not opposing(fight, model).overwatch else find_openings(fight, model, step)
    )
    if action.watchers:
        state.phase, state.side = Phase.REACTING, 1 - model.side
        return True
    advance(dice, fight, model, step)
    if shooter != NOBODY:
        meet_marker(dice, fight, model, fight.sides[side].models[shooter])
        action.let_it_go &= step == LAST_STEP
        return False
    action.is_moving = False
    if action.deed == Deed.MOVE and not action.was_shocked:
        state.phase = Phase.SHOOTING
        state.shot.targets, state.shot.primary = targets_from(fight, model, place(fight, model))
        return state.shot.targets != 0
    if action.deed == Deed.CHARGE or action.deed == Deed.FIGHT:
        enemy = enemy_of(fight, model, action.target)
        if is_alive(fight, enemy) and within(place(fight, model), place(fight, enemy), STAND_OFF + 0.01):  # it may dive
            fight_exchange(dice, fight, model, enemy, action.deed == Deed.CHARGE)
    return False
