"""The reference sheet's turn: markers, orders and activations. That the sides alternate is assumed."""

from warodds.battles.ground.measuring import Point
from warodds.battles.happenings import Happening, tell_standing, turns_held
from warodds.battles.turns import has_next_turn
from warodds.battles.victory import NOBODY, A, B, Remains, score_objective
from warodds.engine.lanes import size_of
from warodds.engine.signals import signal
from warodds.games.urban_war.rules.skirmish.actions import activate, begin_action, carry_on
from warodds.games.urban_war.rules.skirmish.deployment import first_to_act
from warodds.games.urban_war.rules.skirmish.gunfire import evade, shoot
from warodds.games.urban_war.rules.skirmish.interrupts import react
from warodds.games.urban_war.rules.skirmish.models import active_model, enemy_of, holds_ground, is_alive, on_objective
from warodds.games.urban_war.rules.skirmish.moving import has_pace_rules, set_pace
from warodds.games.urban_war.rules.skirmish.state import Choice, Deed, Phase, Skirmish
from warodds.rules import Dice, note, rule


@rule
def begin_turn(dice: Dice, fight: Skirmish) -> None:
    """Lingering templates go now. Overwatch that went unused gives way to the new orders."""
    state = fight.state
    state.turn, state.phase, state.side = state.turn + 1, Phase.ORDERS, state.first
    state.troops[A].markers.standing = state.troops[B].markers.standing = 0
    note(dice, "Turn {}:", (state.turn,))


@rule
def give_orders(dice: Dice, fight: Skirmish, watchers: int) -> None:
    state, side, troops = fight.state, fight.sides[fight.state.side], fight.state.troops[fight.state.side]
    troops.overwatch, troops.snap_fire = watchers, troops.standing & ~watchers
    for model in side.models[: side.count]:
        if watchers & model.bit:
            signal(dice, Happening.ACTS, model.who, 0, 0)
            note(dice, "{:name} goes on overwatch.", (model.who,))
            if has_pace_rules(fight, model):  # the reach of an intercept
                set_pace(dice, fight, model)
    state.phase, state.side = Phase.ORDERS if state.side == state.first else Phase.INITIATIVE, 1 - state.side


@rule
def apply(dice: Dice, fight: Skirmish, choice: Choice) -> None:
    state, action, acts = fight.state, fight.state.action, choice.deed != Deed.PASS
    if state.phase == Phase.ORDERS:
        give_orders(dice, fight, choice.watchers)
        return
    if state.phase == Phase.ACTIVATING:
        activate(dice, fight, fight.sides[state.side].models[choice.unit])
        return
    model = active_model(fight)
    if state.phase == Phase.ACTING and acts:
        begin_action(dice, fight, model, choice)
    elif state.phase == Phase.SHOOTING and acts:
        if not shoot(dice, fight, model, enemy_of(fight, model, choice.target), choice.gun):
            return
    elif state.phase == Phase.REACTING:
        action.let_it_go, action.interruptions = not acts, action.interruptions + 1
        if acts:
            react(dice, fight, model, choice)
    elif state.phase == Phase.EVADING:
        state.troops[state.side].undecided &= ~(1 << choice.unit)
        if acts:
            evade(dice, fight, fight.sides[state.side].models[choice.unit], Point(choice.x, choice.y))
    carry_on(dice, fight)


@rule
def move_on(dice: Dice, fight: Skirmish) -> None:
    state, a, b = fight.state, fight.state.troops[A], fight.state.troops[B]
    if state.phase == Phase.INITIATIVE:
        state.side = state.first = first_to_act(dice, fight)
        signal(dice, Happening.GOES_FIRST, state.first, 0, 0)
    elif state.phase == Phase.ACTED:
        state.side, state.action.unit = 1 - state.action.side, NOBODY
    else:
        return
    both_stand = a.standing != 0 and b.standing != 0
    if both_stand and a.snap_fire | b.snap_fire:
        state.phase = Phase.ACTIVATING
        state.side = state.side if state.troops[state.side].snap_fire else 1 - state.side
        return
    if both_stand and state.victory.by_objective:
        score_objective(dice, state.victory, holds_ground(fight, a), holds_ground(fight, b))
    state.is_over = not (both_stand and has_next_turn(state.victory, state.turn))
    if not state.is_over:
        begin_turn(dice, fight)


@rule
def occasion(fight: Skirmish) -> int:
    """A model's own action and shot have the same number whenever in the turn they come."""
    state, action, number = fight.state, fight.state.action, 0
    if action.unit != NOBODY:
        repeats = 0 if state.phase == Phase.ACTING else action.interruptions
        number = (repeats * 2 + action.is_supplementary) * 128 + active_model(fight).who + 1
    return (number * 128 + state.turn) * 8 + state.phase


@rule
def remains(fight: Skirmish, number: int) -> Remains:
    side, troops, left, full = fight.sides[number], fight.state.troops[number], 0, 0
    for model in side.models[: side.count]:
        left, full = left + troops.wounds[model.index], full + model.wounds
    return Remains(size_of(troops.standing), left, full)


@rule
def census(dice: Dice, fight: Skirmish) -> None:
    for side in fight.sides:
        for model in side.models[: side.count]:
            if is_alive(fight, model):
                signal(dice, Happening.REMAINS, model.who, on_objective(fight, model), 0)
    for number in (A, B):
        tell_standing(dice, number, remains(fight, number), turns_held(fight.state.victory, number))
