"""Which special rules hold for a model's test: its own, those of the other model in the attack, and its friends'.

All of it is assumed.
"""

from warodds.battles.happenings import Happening
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.signals import is_heard, signal
from warodds.games.urban_war.rules.skirmish.models import gap_between, own, place
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.special import PLAIN, Check, Effect, Scene, Tweak, holds, with_effect
from warodds.rosters.special.rows import Who
from warodds.rules import Dice, rule


@rule
def tweak_of(fight: Skirmish, model: Model, other: Model, check: Check, scene: Scene) -> Tweak:
    """`other` is the model itself where there is no attack."""
    side = fight.sides[model.side]
    if (model.own_checks | other.enemy_checks | side.friends_checks) & check.value == 0:
        return PLAIN
    return gathered(fight, model, other, check, scene)


@rule
def tweak_for(dice: Dice, fight: Skirmish, model: Model, other: Model, check: Check, scene: Scene) -> Tweak:
    """For a test that is taken, and not only forecast."""
    tell_rules(dice, fight, model, other, (check,), scene)
    return tweak_of(fight, model, other, check, scene)


@rule
def tell_rules(
    dice: Dice, fight: Skirmish, model: Model, other: Model, checks: tuple[Check, ...], scene: Scene
) -> None:
    if is_heard(dice):
        for check in checks:
            tell_those_that_hold(dice, fight, model, other, check, scene)


@rule
def tell_those_that_hold(dice: Dice, fight: Skirmish, model: Model, other: Model, check: Check, scene: Scene) -> None:
    for bearer, who in ((model, Who.SELF), (other, Who.ENEMY)):
        for row in bearer.effects[: bearer.effect_count if who == Who.SELF or other.who != model.who else 0]:
            if holds(row.effect, who, check, scene):
                signal(dice, Happening.RULES_APPLY, bearer.who, row.effect.label, bearer.who)
    helpers = fight.sides[model.side].helpers & own(fight, model).standing & ~model.bit
    while helpers:
        friend, helpers = fight.sides[model.side].models[first_of(helpers)], rest_of(helpers)
        for row in friend.effects[: friend.effect_count]:
            is_near = reaches(fight, row.effect, friend, model, check, scene)
            if is_near and counts(fight, row.effect, friend, model, check, scene):
                signal(dice, Happening.RULES_APPLY, friend.who, row.effect.label, model.who)


@rule
def gathered(fight: Skirmish, model: Model, other: Model, check: Check, scene: Scene) -> Tweak:
    side = fight.sides[model.side]
    tweak = with_rules_of(PLAIN, model, Who.SELF, check, scene) if model.own_checks & check.value else PLAIN
    if other.enemy_checks & check.value and other.who != model.who:
        tweak = with_rules_of(tweak, other, Who.ENEMY, check, scene)
    helpers = side.helpers & own(fight, model).standing & ~model.bit if side.friends_checks & check.value else 0
    while helpers:
        friend, helpers = side.models[first_of(helpers)], rest_of(helpers)
        for row in friend.effects[: friend.effect_count if friend.friends_checks & check.value else 0]:
            is_near = reaches(fight, row.effect, friend, model, check, scene)
            if is_near and counts(fight, row.effect, friend, model, check, scene):
                tweak = with_effect(tweak, row.effect)
    return tweak


@rule
def with_rules_of(tweak: Tweak, bearer: Model, who: Who, check: Check, scene: Scene) -> Tweak:
    for row in bearer.effects[: bearer.effect_count]:
        if holds(row.effect, who, check, scene):
            tweak = with_effect(tweak, row.effect)
    return tweak


@rule
def reaches(fight: Skirmish, effect: Effect, bearer: Model, model: Model, check: Check, scene: Scene) -> bool:
    gap = gap_between(place(fight, bearer), place(fight, model))
    return holds(effect, Who.FRIENDS, check, scene) and gap <= effect.radius


@rule
def counts(fight: Skirmish, effect: Effect, bearer: Model, model: Model, check: Check, scene: Scene) -> bool:
    """One rule from several bearers counts once: the model's own, or else the strongest. Only modifiers add up."""
    if effect.modifier == 0:
        return True
    for row in model.effects[: model.effect_count]:
        rival = row.effect
        if rival.family == effect.family and rival.modifier != 0 and holds(rival, Who.SELF, check, scene):
            return False
    side = fight.sides[model.side]
    others = side.helpers & own(fight, model).standing & ~model.bit & ~bearer.bit
    while others:
        other, others = side.models[first_of(others)], rest_of(others)
        for row in other.effects[: other.effect_count]:
            rival = row.effect
            is_ahead = (abs(rival.modifier), bearer.index) > (abs(effect.modifier), other.index)
            is_same = rival.family == effect.family and rival.row == effect.row
            if is_same and is_ahead and reaches(fight, rival, other, model, check, scene):
                return False
    return True
