"""When a unit tests its morale, and what comes of that."""

from table_referee.steps import TESTS
from warodds.battles.trail import Mark


def settle_melee(field, unit, target, lead):
    """`unit` dealt `lead` more wounds than it took."""
    if field.rules.morale.bonus:
        own, other = (sum(each.profile.fear * each.models for each in side.members) for side in (unit, target))
        field.seen["fear decides"] += (lead > 0) != (lead + own - other > 0)
        lead += own - other
    if not lead:
        field.expect("a melee is lost by the one that dealt fewer wounds", "is a tie")
        field.seen["tie"] += 1
        return
    loser = target if lead > 0 else unit
    field.expect("a melee is lost by the one that dealt fewer wounds", "loses the melee", loser.who, abs(lead))
    take_test(field, loser, may_rout=field.rules.morale.routs)


def after_shooting(field, wounded):
    """One that is shaken would only fail, and stay so."""
    for unit in field.standing() if field.rules.morale else ():
        if unit in wounded and unit.is_halved and not unit.is_shaken:
            take_test(field, unit, may_rout=False)
            field.seen["tests when shot"] += 1


def take_test(field, unit, may_rout):
    if unit.is_shaken:
        field.expect("a shaken unit fails every test", "is shaken already", unit.who)
        field.seen["fails when shaken"] += 1
    elif is_passed(field, unit):
        field.expect("a test follows the dice", "stands firm", unit.who)
        field.seen["stands firm"] += 1
        return
    if may_rout and unit.is_halved:
        field.expect("a halved unit that fails in melee routs", "is at half strength", unit.who)
        field.take_off(unit, "a unit that routs is removed")
        field.seen["routs"] += 1
    elif not unit.is_shaken:
        field.expect("a unit that fails is shaken", "is shaken", unit.who)
        field.expect("a unit that fails is shaken", Mark.SHAKEN, unit.who, 1)
        unit.is_shaken = True
        field.seen["shaken"] += 1


def is_passed(field, unit):
    step = field.take(*TESTS)
    field.require(step and step.values[-1] == unit.who, "a unit tests when it must")
    living = [each for each in unit.members[::-1] if each.health]
    tester = max(living, key=lambda each: field.table.chance_of_morale(each.profile))
    field.require(step.values[0] == tester.who, "a hero tests, unless its squad is likelier to pass")
    field.seen["squad tests for its hero" if tester is unit else "hero tests"] += bool(unit.hero)
    return field.table.passes_morale(tester.profile, step.faces)
