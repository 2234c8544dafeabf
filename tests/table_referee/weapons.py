"""Which weapons a unit has left, which of them it may use, and what their dice do."""

from math import ceil

from table_referee.geometry import HAIR, STOPS_SIGHT, cuts

VEILED_RANGE = 4


def is_for_melee(field, weapon):
    return (weapon.range or 0) <= field.rules.engagement


def count_left(field, unit, weapon):
    """Its models are lined up from the last to fall, and the rarest weapons of each sort are handed out first."""
    size = unit.profile.models
    if weapon.carried >= size:
        return ceil(weapon.carried * unit.models / size)
    alike = (each for each in unit.profile.weapons if is_for_melee(field, each) == is_for_melee(field, weapon))
    in_order = sorted(alike, key=lambda each: each.carried)
    first = min(sum(each.carried for each in in_order[: in_order.index(weapon)]), size - weapon.carried)
    return sum(bearer < unit.models for bearer in range(first, first + weapon.carried))


def objection(field, unit, member, weapon, target, is_melee, margin):
    """The rule that forbids the attack, if any does. With a `margin` of `HAIR`, it has the benefit of any doubt."""
    if not count_left(field, member, weapon):
        return "weapons are lost with their bearers"
    if is_melee:
        has_melee = field.rules.models and any(is_for_melee(field, each) for each in member.profile.weapons)
        if weapon.min_range:
            return "an engaged unit uses no weapon with a least range"
        return has_melee and not is_for_melee(field, weapon) and "in contact, a squad uses its melee weapons"
    gap = unit.gap(target)
    if is_for_melee(field, weapon) or gap > weapon.range - VEILED_RANGE * target.profile.veiled + margin:
        return "a target is within range"
    if weapon.min_range and gap <= weapon.min_range - margin:
        return "a target is beyond the least range"
    if any(cuts(area, unit.at, target.at, -margin) for area in field.pieces(STOPS_SIGHT)):
        return "a target is in sight"
    is_near = gap <= field.rules.into_melee + margin and not weapon.min_range
    return field.contacts(target, -margin) and not is_near and "an enemy in a melee is attacked only from near"


def usable(field, unit, target, is_melee, margin=HAIR):
    """Each with its bearer, in the order of use: the squad's before its hero's, and of each the lumps first."""
    return [
        (member, weapon)
        for member in unit.members
        for weapon in sorted(member.profile.weapons, key=lambda each: not deals_lumps(field, each))
        if not objection(field, unit, member, weapon, target, is_melee, margin)
    ]


def deals_lumps(field, weapon):
    return bool(field.rules.models) and weapon.lumps and weapon.damage != 1


def wounds_from(field, weapon, target, hits):
    """`hits` has the damage of each die. What one model cannot take of a lump is lost."""
    total, each = 0, target.profile.health
    for damage in hits:
        total += min(damage, each - (target.hurt + total) % each) if deals_lumps(field, weapon) else damage
    field.seen["excess lost"] += total < sum(hits)
    return min(total, target.all_health)


def mean_damage(field, weapon, target, situation):
    """To a lone model, die by die."""
    faces, count = field.table.die_by_die(weapon, target.profile, situation)
    chances = {0: 1.0}
    for _ in range(count):
        before, chances = chances, {}
        for so_far, chance in before.items():
            for damage in faces:
                total = min(so_far + damage, target.health)
                chances[total] = chances.get(total, 0) + chance / 6
    return sum(total * chance for total, chance in chances.items())
