"""What search tries, besides the choice that the doctrines picked. The rules drop whatever is not legal."""

from warodds.battles.ground.measuring import Point, inches, no_further, towards, within
from warodds.battles.ground.places import nearest_of, those_within
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, last_of, rest_of
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.skirmish.actions import STAND_OFF
from warodds.games.urban_war.rules.skirmish.choices import another, choose, choose_move, choose_only, deciders, is_legal
from warodds.games.urban_war.rules.skirmish.gunfire import line_in_hand, targets_from
from warodds.games.urban_war.rules.skirmish.interrupts import spot_at
from warodds.games.urban_war.rules.skirmish.models import (
    active_model,
    allowance,
    charge_reach,
    enemy_of,
    objective,
    opposing,
    place,
)
from warodds.games.urban_war.rules.skirmish.state import Choices, Deed, Model, Phase, Skirmish
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.games.urban_war.tactics.aiming import deadliest_gun
from warodds.games.urban_war.tactics.positions import cover_behind, nearest_enemy, walls_in_reach
from warodds.players.search import MOST_CANDIDATES
from warodds.rules import rule

A_FEW = 3
NEAR_ENOUGH = 1.0
"""Moves that end this close together are tried once."""


@rule
def suggest(fight: Skirmish, choices: Choices) -> None:
    state, left = fight.state, deciders(fight)
    if state.phase == Phase.ORDERS:
        suggest_orders(fight, choices, left)
    elif state.phase == Phase.ACTIVATING:
        while left and choices.count <= A_FEW:
            choose_only(another(choices), Deed.ACTIVATE, first_of(left))
            keep_if_new(fight, choices)
            left = rest_of(left)
    elif state.phase == Phase.REACTING:
        suggest_reactions(fight, choices, active_model(fight))
    else:
        model = fight.sides[state.side].models[first_of(left)]
        if state.phase != Phase.SHOOTING:
            choose_only(another(choices), Deed.PASS, model.index)
            keep_if_new(fight, choices)
        suggest_attacks(fight, choices, model)
        if state.phase != Phase.SHOOTING:
            suggest_moves(fight, choices, model)


@rule
def keep_if_new(fight: Skirmish, choices: Choices) -> None:
    last = choices.listed[choices.count - 1]
    is_new = choices.count <= MOST_CANDIDATES and is_legal(fight, last)
    for other in choices.listed[: choices.count - 1]:
        is_like = other.deed == last.deed and other.unit == last.unit and other.target == last.target
        is_like &= other.watchers == last.watchers and other.step == last.step
        is_new &= not (is_like and within(Point(other.x, other.y), Point(last.x, last.y), NEAR_ENOUGH))
    choices.count -= not is_new


@rule
def suggest_orders(fight: Skirmish, choices: Choices, free: int) -> None:
    """Overwatch for none, for all, and for those with no target; then the other order for one model at a time."""
    side, idle = fight.sides[fight.state.side], 0
    for model in side.models[: side.count]:
        idle |= 0 if targets_from(fight, model, place(fight, model))[1] != NOBODY else model.bit
    for number in range(-3, side.count):
        watchers = (0, free, idle)[number + 3] if number < 0 else choices.listed[0].watchers ^ 1 << number
        choose_only(another(choices), Deed.ORDER, NOBODY).watchers = watchers & free
        keep_if_new(fight, choices)


@rule
def suggest_reactions(fight: Skirmish, choices: Choices, mover: Model) -> None:
    """Holding fire, and the first or last chance of a few watchers to shoot or to intercept."""
    action, left = fight.state.action, fight.state.action.watchers
    choose_only(another(choices), Deed.PASS, NOBODY)
    keep_if_new(fight, choices)
    while left and choices.count <= A_FEW:
        watcher, left = enemy_of(fight, mover, first_of(left)), rest_of(left)
        openings = action.openings[watcher.index]
        for step in (last_of(openings), first_of(openings) if action.route.legs else last_of(openings)):
            spot = spot_at(action, step)
            gun = deadliest_gun(fight, watcher, mover, spot, line_in_hand(fight, watcher, spot))
            for deed in (Deed.DISRUPT, Deed.INTERCEPT):
                choose(
                    another(choices), deed, watcher.index, NOBODY, gun if deed == Deed.DISRUPT else NO_WEAPON
                ).step = step
                keep_if_new(fight, choices)


@rule
def suggest_attacks(fight: Skirmish, choices: Choices, model: Model) -> None:
    """On the nearest few enemies."""
    enemies, start, shoots = opposing(fight, model), place(fight, model), fight.state.phase == Phase.SHOOTING
    left = fight.state.shot.targets if shoots else those_within(enemies, start, charge_reach(fight, model))
    while left and choices.count <= A_FEW:
        enemy = enemy_of(fight, model, nearest_of(enemies, left, start))
        left, spot = left & ~enemy.bit, place(fight, enemy)
        gun = deadliest_gun(fight, model, enemy, spot, line_in_hand(fight, model, spot)) if shoots else NO_WEAPON
        for deed in (Deed.SHOOT, Deed.CHARGE, Deed.FIGHT):
            choose(another(choices), deed, model.index, enemy.index, gun)
            keep_if_new(fight, choices)


@rule
def suggest_moves(fight: Skirmish, choices: Choices, model: Model) -> None:
    """Standing still; then cover, the enemy, the rear, either flank and the objective, at a walk and at a run."""
    start, threat = place(fight, model), place(fight, nearest_enemy(fight, model))
    choose_move(fight, another(choices), Deed.MOVE, model.index, start)
    keep_if_new(fight, choices)
    for deed in (Deed.MOVE, Deed.RUN, Deed.BREAK_OFF, Deed.EVADE):
        allowed = allowance(fight, model, Action.RUN if deed == Deed.RUN else Action.MOVE)
        back = towards(start, threat, -allowed)
        for number, goal in enumerate(
            (
                nearest_cover(fight, model, threat, allowed),
                back,
                no_further(start, no_further(threat, start, STAND_OFF), allowed),
                no_further(start, objective(fight)[0], allowed) if fight.victory.by_objective else start,
                Point(start.x + back.y - start.y, start.y - back.x + start.x),
                Point(start.x - back.y + start.y, start.y + back.x - start.x),
            )
        ):
            if goal != start and (number < A_FEW or deed == Deed.MOVE or deed == Deed.RUN):
                choose_move(fight, another(choices), deed, model.index, goal)
                keep_if_new(fight, choices)


@rule
def nearest_cover(fight: Skirmish, model: Model, threat: Point, allowed: float) -> Point:
    start = best = place(fight, model)
    walls = walls_in_reach(fight, start, threat, allowed)
    while walls:
        spot, walls = cover_behind(fight, model, first_of(walls), threat), rest_of(walls)
        if spot != start and within(start, spot, allowed):
            best, allowed = spot, inches(start, spot)
    return best
