"""Moves of every sort."""

import re
from itertools import pairwise
from math import ceil, dist

from table_referee.geometry import CLEARANCE, EITHER_WAY, HAIR, SLOWS, STOPS_MOVES, clearance, cuts, from_segment

VEILED_CHARGE, MOST_CHARGES = 2, 4
STEP_BACK = 0.1
"""A charger that steps back ends no further than this beyond contact."""
LEEWAY = 0.03
"""A charge that must go round something may fall short of touching by this much."""


def move(field, unit, extra):
    """Any but a charge, in its activation. It gives the sort."""
    step, allowed = field.take(field.next.kind), unit.least("move") + extra
    if step.kind == "disengages":
        field.require(field.contacts(unit, HAIR), "only an engaged unit disengages")
        allowed = allowed if field.rules.disengage is None or not allowed else field.rules.disengage
    else:
        field.require(not field.contacts(unit, -HAIR), "an engaged unit can only disengage")
        field.require((step.kind == "moves") != bool(field.orders), "a unit has orders only in a game with them")
    if step.kind == "rushes":
        field.require(field.orders.rush and unit.least("rush"), "only a unit with a rush does so")
        allowed = unit.least("rush") + extra
    length = travel(field, unit, step, allowed, flies=unit.least("flies") and step.kind != "disengages")
    if step.kind == "disengages":
        field.require(not field.contacts(unit, -HAIR), "disengaging ends away from every enemy")
    field.require(not (field.orders and field.contacts(unit, -HAIR)), "only a charge ends in contact")
    field.require(("into contact" in step.words) in field.is_engaged(unit), "a move into contact is told as one")
    field.seen["extra move"] += bool(extra) and length > allowed - extra + HAIR
    return {"disengages": "disengage", "rushes": "rush"}.get(step.kind, "move")


def charge(field, unit, extra):
    """It gives the target, and the distances from which the charge may be said to have begun."""
    step = field.take("charges")
    target, enemies = field.units[step.values[1]], field.standing(1 - unit.side)
    field.require(field.orders and unit.least("charge"), "only a unit with a charge does so")
    field.require(not field.contacts(unit, -HAIR), "an engaged unit can only disengage")
    field.require(target in enemies, "a target is a standing enemy")
    allowed = {each: unit.least("charge") + extra - VEILED_CHARGE * each.profile.veiled for each in enemies}
    gap = unit.gap(target)
    field.require(gap <= allowed[target] + HAIR, "a charge is long enough to touch")
    nearer = [each for each in enemies if unit.gap(each) < min(gap, allowed[each]) - HAIR]
    field.require(len(nearer) < MOST_CHARGES, "a charge is at one of the four nearest")
    begun = run_ups(unit, target, unit.at)
    field.require(step.values[2] in begun, "a charge is told from where it began")
    travel(field, unit, step, allowed[target], unit.least("flies"), target)
    beyond = unit.gap(target) - field.rules.engagement
    if field.melee.lasts:
        field.require(beyond <= HAIR, "a charge ends in contact")
    else:
        field.require(beyond <= STEP_BACK and not field.contacts(unit, -HAIR), "a charger steps just out of contact")
    field.seen.update({"steps back": not field.melee.lasts, "charges the veiled": target.profile.veiled})
    return target, begun


def run_ups(unit, target, start):
    return {max(ceil(unit.gap(target, start) + margin), 1) for margin in EITHER_WAY}


def scout(field, unit):
    travel(field, unit, field.take("scouts"), unit.least("scouts") if field.rules.scouts else 0, flies=True)
    field.require(not field.contacts(unit, -HAIR), "a scout keeps out of contact")
    field.seen["scouts"] += 1


def follow_up(field, unit):
    step = field.take("follows up")
    field.require(not field.contacts(unit, -HAIR), "only a free unit follows up")
    can_move = unit.least("move") or unit.least("charge") or (field.orders and field.orders.rush and unit.least("rush"))
    travel(field, unit, step, field.melee.follow_up if can_move else 0, unit.least("flies"))
    field.require(not field.contacts(unit, -HAIR), "only a charge ends in contact")
    field.seen["follows up"] += 1


def travel(field, unit, step, allowed, flies, target=None):
    """It gives the length. That of a charge includes the rest of the way to its `target`."""
    field.require({step.values[0], *(who for who, *_ in step.path)} == {unit.who}, "every move is told")
    legs = list(pairwise([unit.at, *(each[1:] for each in step.path)]))
    length = sum(dist(*leg) for leg in legs)
    counted = length + (unit.gap(target, legs[-1][1]) - LEEWAY if target and legs else 0)
    field.require(counted <= allowed + HAIR, "a move is no longer than allowed")
    others = [each for each in field.standing() if each is not unit]
    strides = all(each.profile.strides or each.profile.flies for each in unit.members) and (
        unit.profile.strides or unit.hero
    )
    for start, unit.at in legs:
        meets_base = any(from_segment(o.at, start, unit.at) < o.radius + unit.radius - HAIR for o in others)
        meets_terrain = any(clearance(a, start, unit.at) < CLEARANCE - HAIR for a in field.pieces(STOPS_MOVES))
        is_rough = any(cuts(area, start, unit.at, -HAIR) for area in field.pieces(SLOWS)) and not flies
        is_short = counted <= (field.rules.difficult or allowed / 2) + HAIR
        field.require(flies or not meets_base, "only a flier passes through a base")
        field.require(flies or not meets_terrain, "only a flier passes through terrain that blocks")
        field.require(strides or not is_rough or is_short, "difficult ground halves a move, or caps it")
        field.stays_on_table(unit)
        field.seen.update({"flight": meets_base or meets_terrain, "strides": is_rough and not is_short})
        field.seen["capped" if field.rules.difficult else "slowed"] += is_rough and not strides
    field.stands_legally(unit)
    stated = [float(each) for each in re.findall(r"\d+\.\d", step.words)]
    errors = (abs(own - true) for own, true in zip(stated, unit.at if target else (length, *unit.at), strict=True))
    field.require(max(errors) <= 0.05 + HAIR, "the words agree with the trail")
    field.seen["detour"] += len(legs) > 1
    return length
