"""What the base rules and the Polish account let a side do when it must decide, and doing it."""

from typing import Annotated, NamedTuple

from warodds.battles.teams import MOST_UNITS
from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.firefight.board import distance
from warodds.games.nations_at_war.rules.firefight.fire import can_fire_on, fire_on
from warodds.games.nations_at_war.rules.firefight.moving import (
    MOST_STEPS,
    can_follow,
    extended,
    go_on,
    set_off,
    tell_move,
)
from warodds.games.nations_at_war.rules.firefight.pieces import alone, hex_of, may_take_a_weapon, take_weapon, who
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Action, Choice, Decision, Firefight
from warodds.games.nations_at_war.rules.firefight.support import (
    call_mission,
    end_sortie,
    fly_in,
    make_for,
    still_spotting,
)
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons
from warodds.rules import Dice, Record, note, rule

MOST_CHOICES = 2 * (2 * SIDES * MOST_STEPS + 2 * MOST_UNITS + SIDES + 2)


class Choices(Record):
    count: int
    listed: Annotated[list[Choice], MOST_CHOICES]


class Order(NamedTuple):
    """A `Choice` that is not yet written down."""

    action: Action
    unit: int
    other: int
    where: int


@rule
def is_legal(fight: Firefight, choice: Choice) -> bool:
    """Who is in command and has yet to act, to call a mission or to fire is in the set `able`."""
    state, action, decision, movers = fight.state, choice.action, fight.state.decision, fight.state.activation.movers
    if not (0 <= choice.unit < MOST_UNITS and 0 <= choice.other <= ABSENT and state.able >> choice.unit & 1):
        return False
    own, enemies, is_on_map = (
        state.sides[state.side],
        state.sides[1 - state.side],
        0 <= choice.where < fight.board.count,
    )
    piece, friend = own.pieces[choice.unit], own.pieces[choice.other]
    if decision == Decision.WEAPON_LOST:
        return action == Action.REMOVE
    if decision == Decision.SORTIE or decision == Decision.STRAY:
        is_aimed = action == Action.AIM and is_on_map
        return is_aimed and (decision == Decision.SORTIE or distance(fight.board, state.sortie.hex, choice.where) == 1)
    if action == Action.PASS or decision == Decision.FLAK:
        return action == Action.PASS or action == Action.FIRE
    if decision == Decision.MISSIONS:
        is_called = action == Action.CALL and (own.barrages | own.smoke) >> choice.other & 1 == 1 and is_on_map
        return is_called and sees(fight, hex_of(fight, piece), fight.board.hexes[choice.where])
    if action == Action.FIRE:
        is_target = (movers if decision == Decision.OPPORTUNITY_FIRE else enemies.standing) >> choice.other & 1 == 1
        is_moving = decision == Decision.FIRE_ON_THE_MOVE
        return is_target and can_fire_on(fight, piece, enemies.pieces[choice.other], is_moving)
    if action == Action.ARM:
        is_pooled = fight.support_weapons == SupportWeapons.POOLED and own.weapons >> choice.other & 1 == 1
        return is_pooled and may_take_a_weapon(piece)
    partner = state.stacks[piece.hex] & state.able & ~alone(piece) & 1 << choice.other
    if action != Action.MOVE or decision != Decision.ORDERS or not (partner or choice.other == ABSENT):
        return False
    is_open = can_follow(fight, piece, alone(piece) | partner, choice.where)
    return is_open and (partner == 0 or can_follow(fight, friend, alone(piece) | partner, choice.where))


@rule
def write_down(choice: Choice, order: Order) -> None:
    choice.action, choice.unit, choice.other, choice.where = order


@rule
def offer(fight: Firefight, choices: Choices, order: Order) -> bool:
    """Lists it, if it is legal and new."""
    write_down(choices.listed[choices.count], order)
    is_allowed, is_new = is_legal(fight, choices.listed[choices.count]), True
    action, unit, other, where = order
    for each in choices.listed[: choices.count if is_allowed else 0]:
        is_new &= not (each.action == action and each.unit == unit and each.other == other and each.where == where)
    choices.count += is_allowed and is_new
    return is_allowed


@rule
def list_choices(fight: Firefight, choices: Choices) -> None:
    """The first and last units that are able stand for all, straight paths for all, and the enemy's hexes for all."""
    state, last, choices.count = fight.state, fight.state.able, 0
    own, enemies = state.sides[state.side], state.sides[1 - state.side]
    while rest_of(last):
        last = rest_of(last)
    for unit in (first_of(state.able), first_of(last)):
        for action in (Action.PASS, Action.REMOVE):
            offer(fight, choices, Order(action, unit, ABSENT, 0))
        for other in range(fight.forces[state.side].count if own.weapons else 0):
            offer(fight, choices, Order(Action.ARM, unit, other, 0))
        for enemy in enemies.pieces[: fight.forces[1 - state.side].count]:
            if enemy.sides > 0:
                offer(fight, choices, Order(Action.FIRE, unit, ABSENT if state.sortie.awaits else enemy.index, 0))
                offer(fight, choices, Order(Action.AIM, unit, ABSENT, enemy.hex))
                for missions in (own.barrages, own.smoke):
                    offer(fight, choices, Order(Action.CALL, unit, first_of(missions | 1 << ABSENT), enemy.hex))
        for direction in range(SIDES):
            if state.decision == Decision.STRAY:
                beside = fight.board.hexes[state.sortie.hex].neighbours[direction]
                offer(fight, choices, Order(Action.AIM, unit, ABSENT, beside))
            if state.decision == Decision.ORDERS:
                for partner in (ABSENT, first_of(state.stacks[own.pieces[unit].hex] & ~(1 << unit) | 1 << ABSENT)):
                    path, steps = extended(0, 0, direction), 1
                    while offer(fight, choices, Order(Action.MOVE, unit, partner, path)) and steps < MOST_STEPS:
                        path, steps = extended(path, steps, direction), steps + 1


@rule
def apply(dice: Dice, fight: Firefight, choice: Choice) -> None:
    state, action, decision, move = fight.state, choice.action, fight.state.decision, fight.state.activation
    own, enemies = state.sides[state.side], state.sides[1 - state.side]
    piece, friend = own.pieces[choice.unit], own.pieces[choice.other]
    if action == Action.MOVE:
        set_off(fight, piece, friend, choice.where)
        go_on(dice, fight)
    elif action == Action.ARM:
        take_weapon(dice, fight, piece, choice.other)
    elif decision == Decision.ORDERS or decision == Decision.FIRE_ON_THE_MOVE:
        move.waiting, move.firers = move.waiting & ~alone(piece), move.firers & ~alone(piece)
        if action == Action.FIRE:
            fire_on(dice, fight, piece, enemies.pieces[choice.other], decision == Decision.FIRE_ON_THE_MOVE)
    elif decision == Decision.OPPORTUNITY_FIRE:
        if action == Action.FIRE:
            tell_move(dice, fight)
            note(dice, "That draws opportunity fire.")
            stops = fire_on(dice, fight, piece, enemies.pieces[choice.other], False)  # that it stops is assumed
            move.movers &= ~(int(stops) << choice.other)
        go_on(dice, fight)
    elif action == Action.CALL:
        piece.calls -= 1
        call_mission(dice, fight, piece, friend, fight.board.hexes[choice.where])
        move.spotters, move.waiting = still_spotting(own, move.spotters), move.waiting & own.standing
    elif decision == Decision.MISSIONS:
        move.spotters = 0
    elif decision == Decision.SORTIE:
        if make_for(dice, fight, fight.board.hexes[choice.where]) and not state.sortie.gunners:
            fly_in(dice, fight, enemies.pieces[ABSENT])
    elif decision == Decision.FLAK:
        fly_in(dice, fight, piece if action == Action.FIRE else own.pieces[ABSENT])
    elif decision == Decision.STRAY:
        end_sortie(dice, fight, fight.board.hexes[choice.where])
    else:
        note(dice, "The enemy removes {:name} from the pool.", (who(enemies.pieces[choice.unit]),))
        enemies.weapons, enemies.weapons_forfeit = enemies.weapons & ~(1 << choice.unit), enemies.weapons_forfeit - 1
