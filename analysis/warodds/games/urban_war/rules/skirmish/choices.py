"""What a player may choose. Every limit that the reference sheet sets on orders and actions is here."""

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.terrain import on_table
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, last_of, rest_of
from warodds.games.urban_war.rules.skirmish.attacks import can_fire
from warodds.games.urban_war.rules.skirmish.gunfire import line_in_hand
from warodds.games.urban_war.rules.skirmish.interrupts import spot_at
from warodds.games.urban_war.rules.skirmish.models import can_charge, enemy_of, in_melee, opposing, own, place
from warodds.games.urban_war.rules.skirmish.state import Choice, Choices, Deed, Model, Phase, Skirmish
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.rules import rule

COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@rule
def choose(choice: Choice, deed: Deed, unit: int, target: int, gun: int) -> Choice:
    choice.deed, choice.unit, choice.target, choice.gun = deed, unit, target, gun
    choice.watchers, choice.step, choice.x, choice.y = 0, 0, 0.0, 0.0
    return choice


@rule
def choose_only(choice: Choice, deed: Deed, unit: int) -> Choice:
    return choose(choice, deed, unit, NOBODY, NO_WEAPON)


@rule
def choose_move(fight: Skirmish, choice: Choice, deed: Deed, unit: int, goal: Point) -> None:
    choose_only(choice, deed, unit)
    choice.x, choice.y = on_table(fight.ground, goal)


@rule
def another(choices: Choices) -> Choice:
    choices.count += 1
    return choices.listed[choices.count - 1]


@rule
def is_in(index: int, members: int) -> bool:
    return 0 <= index < 63 and members >> index & 1 == 1


@rule
def deciders(fight: Skirmish) -> int:
    """The set of the models that a choice may be for. In the orders phase, those that may take overwatch."""
    state, troops = fight.state, fight.state.troops[fight.state.side]
    if state.phase == Phase.ORDERS:
        return troops.standing & ~troops.engaged
    if state.phase == Phase.ACTIVATING:
        return troops.snap_fire
    if state.phase == Phase.EVADING:
        return 1 << first_of(troops.undecided)
    return state.action.watchers if state.phase == Phase.REACTING else 1 << state.action.unit


@rule
def is_legal(fight: Skirmish, choice: Choice) -> bool:
    state, deed = fight.state, choice.deed
    if state.phase == Phase.ORDERS:
        return deed == Deed.ORDER and choice.watchers & ~deciders(fight) == 0
    if state.phase == Phase.REACTING and deed == Deed.PASS:
        return True
    if not is_in(choice.unit, deciders(fight)):
        return False
    if state.phase == Phase.ACTIVATING:
        return deed == Deed.ACTIVATE
    model = fight.sides[state.side].models[choice.unit]
    if not (0 <= choice.x <= fight.ground.width and 0 <= choice.y <= fight.ground.depth):
        return False
    if state.phase == Phase.ACTING:
        return may_act(fight, model, choice)
    if state.phase == Phase.EVADING or deed == Deed.PASS:
        return deed == Deed.EVADE or deed == Deed.PASS
    if state.phase == Phase.SHOOTING:
        if deed != Deed.SHOOT or not is_in(choice.target, state.shot.targets):
            return False
        spot = place(fight, enemy_of(fight, model, choice.target))
    else:
        if not is_in(choice.step, state.action.openings[choice.unit]):
            return False
        spot = spot_at(state.action, choice.step)
        if deed != Deed.DISRUPT:
            return deed == Deed.INTERCEPT and can_charge(fight, model, spot)
    return 0 <= choice.gun < model.guns and can_fire(model, choice.gun, line_in_hand(fight, model, spot))


@rule
def may_act(fight: Skirmish, model: Model, choice: Choice) -> bool:
    """A model that was shocked may only make a plain move, or fight on. Only a supplementary action can be declined."""
    deed, is_steady = choice.deed, not fight.state.action.was_shocked
    if deed == Deed.PASS:
        return fight.state.action.is_supplementary
    if in_melee(fight, model):
        fights = deed == Deed.FIGHT and is_in(choice.target, own(fight, model).contacts[model.index])
        return fights or (deed == Deed.BREAK_OFF and is_steady)
    if deed == Deed.CHARGE and is_steady and is_in(choice.target, opposing(fight, model).standing):
        return can_charge(fight, model, place(fight, enemy_of(fight, model, choice.target)))
    return deed == Deed.MOVE or (deed == Deed.RUN and is_steady)


@rule
def list_choices(fight: Skirmish, choices: Choices) -> None:
    """Each that might be legal is tried. A spread of orders, goals and steps stands for them all."""
    state, everyone, choices.count = fight.state, deciders(fight), 0
    if state.phase == Phase.ORDERS:
        for count in range(fight.sides[state.side].count + 1):
            for watchers in ((1 << count) - 1, -2 << count):
                choose_only(another(choices), Deed.ORDER, NOBODY).watchers = everyone & watchers
        return
    choose_only(another(choices), Deed.PASS, NOBODY if state.phase == Phase.REACTING else first_of(everyone))
    keep_if_legal(fight, choices)
    while everyone:
        model, everyone = fight.sides[state.side].models[first_of(everyone)], rest_of(everyone)
        if state.phase == Phase.ACTIVATING:
            choose_only(another(choices), Deed.ACTIVATE, model.index)
        elif state.phase != Phase.EVADING:
            list_attacks(fight, choices, model)
        if state.phase == Phase.ACTING or state.phase == Phase.EVADING:
            list_moves(fight, choices, model)


@rule
def keep_if_legal(fight: Skirmish, choices: Choices) -> bool:
    is_kept = is_legal(fight, choices.listed[choices.count - 1])
    choices.count -= not is_kept
    return is_kept


@rule
def list_attacks(fight: Skirmish, choices: Choices, model: Model) -> None:
    """On each enemy, or at a watcher's first opening and its last."""
    reacts, openings = fight.state.phase == Phase.REACTING, fight.state.action.openings[model.index]
    melee = Deed.INTERCEPT if reacts else Deed.FIGHT if in_melee(fight, model) else Deed.CHARGE
    left = 1 << first_of(openings) | 1 << last_of(openings) if reacts else opposing(fight, model).standing
    while left:
        number, left = first_of(left), rest_of(left)
        for gun in range(NO_WEAPON, model.guns):
            deed = melee if gun == NO_WEAPON else Deed.DISRUPT if reacts else Deed.SHOOT
            choose(another(choices), deed, model.index, NOBODY if reacts else number, gun).step = number * reacts
            keep_if_legal(fight, choices)


@rule
def list_moves(fight: Skirmish, choices: Choices, model: Model) -> None:
    """To stay, and to go a little way or all the way in eight directions."""
    start = place(fight, model)
    for deed in (Deed.MOVE, Deed.RUN, Deed.BREAK_OFF, Deed.EVADE):
        choose_move(fight, another(choices), deed, model.index, start)
        if keep_if_legal(fight, choices):
            for across, up in COMPASS:
                for stride in (2, 48):
                    goal = Point(start.x + across * stride, start.y + up * stride)
                    choose_move(fight, another(choices), deed, model.index, goal)
