"""Rounds and activations."""

from math import sqrt

from table_referee.attacks import attack, parties
from table_referee.deployment import arrive, set_up
from table_referee.geometry import HAIR
from table_referee.morale import after_shooting
from table_referee.moves import charge, follow_up, move, run_ups
from table_referee.scoring import control, ending, score
from table_referee.steps import DICE, END
from warodds.battles.trail import Mark

MOVING = ("moves", "disengages", "advances", "rushes")
ATTACKING = ("attacks", "strikes first", Mark.ATTACKS)
ORDERS = (["attack"], ["move"], ["move", "attack"], ["rush"], ["charge"], ["disengage"])
ONCE = "only a standing unit is activated, and once in a round"


def follow(field):
    set_up(field)
    last_round = field.victory.get("turn_limit", field.rules.rounds * (1 if field.scoring else 3))
    first = {"a": 0, "b": 1}.get(field.scenario.get("initiative"))
    for number in range(1, last_round + 1):
        field.expect(f"round {number} must be played", Mark.ROUND, number)
        for unit in field.units.values():
            unit.is_ready, unit.is_fatigued, unit.has_just_arrived = unit in field.standing(), False, False
        if number > 1:
            arrive(field)
        opener, finisher = play_round(field, first)
        if field.rules.turns == "whole-side":
            first = opener if first is None else first
        elif field.rules.next_round == "first-to-finish":
            first = finisher
            field.seen["first to finish"] += number < last_round and not field.is_over
        if field.scoring:
            control(field)
            if number == last_round or field.scoring.get("when") != "at-the-end":
                score(field)
        elif field.is_over:
            break
    field.require(field.next.kind == END, "nothing happens after the end")
    ending(field, number)


def play_round(field, first):
    """It gives the side that went first, and the one that first ran out of activations, if both sides had any."""

    def can_act():
        return {each.side for each in field.standing() if each.is_ready}

    if not can_act():
        return None, None
    has_both, finisher = len(can_act()) == 2, None
    side = opener = field.expect("a round says who goes first", "goes first").values[0]
    field.require(
        side in can_act() and (first in (None, side) or not has_both), "the one with the initiative goes first"
    )
    while not field.is_over and can_act():
        side = side if side in can_act() else 1 - side
        unit = actor(field, is_starting=True)
        field.require(unit, "every unit is activated in each round")
        field.require(unit.is_ready, ONCE)
        field.require(unit.side == side, "the sides take their turns in order")
        unit.is_ready = False
        activation(field, unit)
        finisher = next(
            (each for each in (finisher, side, 1 - side) if each is not None and each not in can_act()), None
        )
        side = 1 - side if field.rules.turns == "alternating" else side
    field.require(actor(field, is_starting=True) is None, ONCE)
    return (opener, finisher) if has_both else (None, None)


def actor(field, is_starting=False):
    """The unit whose action is told next, or None."""
    step = field.next
    if is_starting:
        step = field.ahead(lambda each: each.kind != DICE)
        if step.kind in (Mark.NUMBERS, "may move", "stays idle"):
            return field.units[step.values[0]]
    if step.kind in (*MOVING, "charges", "waits"):
        return field.units[step.values[0]]
    if step.kind == "strikes first":
        return parties(field)[0]
    return field.unit_of(step.values[0]) if step.kind in ATTACKING else None


def activation(field, unit):
    if field.rules.models and not field.contacts(unit, -HAIR if field.next.kind is Mark.NUMBERS else HAIR):
        shrunk = min(unit.radius, unit.base / 2 * sqrt(unit.models))
        field.seen["closes ranks"] += shrunk < unit.radius
        unit.radius = shrunk
        field.shows_numbers(unit)
    wounded = set()
    if unit.is_shaken:
        field.expect("a shaken unit spends its activation idle", "stays idle", unit.who)
        field.expect("a shaken unit spends its activation idle", Mark.SHAKEN, unit.who, 0)
        unit.is_shaken = False
        field.seen["recovers"] += 1
    else:
        act(field, unit, extra_move(field, unit), wounded)
    if not field.is_over:
        after_shooting(field, wounded)
        for squad in field.standing():
            if not squad.health:
                release_hero(field, squad)


def extra_move(field, unit):
    """With a hero, it is the lesser of the two."""
    step = field.take(DICE)
    faces, bounds = step.faces if step else [], [each.profile.bounds for each in unit.members]
    field.require(len(faces) == sum(bounds) * bounds[0] * bool(field.rules.extra_move), "an extra move is rolled")
    inches = min(faces) + 1 if faces and all(bounds) else 0
    if inches:
        field.expect("an extra move follows the dice", "may move", unit.who, inches)
    return inches


def act(field, unit, extra, wounded):
    done, start, most = [], None, getattr(field.rules.activation, "count", None)
    while not field.is_over and actor(field) is unit:
        field.require("wait" not in done, "waiting ends an activation")
        field.require(unit.all_health and not unit.is_shaken, "a unit that falls or is shaken does no more")
        has_moved, kind = bool({"move", "rush", "disengage"} & set(done)), field.next.kind
        if kind == "waits":
            field.take(kind)
            done.append("wait")
        elif kind in MOVING:
            start = unit.at
            done.append(move(field, unit, 0 if has_moved else extra))
        elif kind == "charges":
            target, begun = charge(field, unit, extra)
            attack(field, unit, target, True, begun, is_charge=True)
            after_melee(field, unit, target)
            done.append("charge")
        else:
            target = parties(field)[1]
            is_charging = done[-1:] == ["move"] and field.contacts(unit, HAIR) and target.at
            health = target.all_health
            if attack(field, unit, target, has_moved, run_ups(unit, target, start) if is_charging else {0}):
                after_melee(field, unit, target)
            elif target.all_health < health:
                wounded.add(target)
            done.append("attack")
        actions = [each for each in done if each != "wait"]
        if most:
            field.require(len(actions) <= most, "a unit has only so many actions")
        elif field.orders:
            field.require(not actions or actions in ORDERS, "a unit takes one order")
        else:
            field.require(len(actions) < 2 or actions == ["move", "attack"], "a unit moves, and then attacks")
    field.require(done, "an activation is told")
    field.seen.update(done)


def after_melee(field, unit, target):
    if field.next.kind == "follows up" and not field.is_over:
        left = [each for each in (unit, target) if each.all_health]
        field.require(len(left) == 1, "a unit follows up only once its enemy is removed")
        follow_up(field, left[0])
        field.seen["target follows up"] += left[0] is target


def release_hero(field, squad):
    """It has the squad's footprint until it next activates."""
    hero, squad.hero, rule = squad.hero, None, "a hero takes the place of its fallen squad"
    for name in ("is_ready", "is_shaken", "is_fatigued", "has_just_arrived", "radius"):
        setattr(hero, name, getattr(squad, name))
    field.take_off(squad, rule)
    field.set_down(hero, field.expect(rule, "is all that is left", hero.who, squad.who))
    field.require(hero.at == squad.at, rule)
    field.expect(rule, Mark.SHAKEN, hero.who, hero.is_shaken)
    field.seen["hero is left"] += 1
