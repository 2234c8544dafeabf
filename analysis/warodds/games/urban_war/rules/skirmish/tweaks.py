"""Which special rules hold for a model's test: its own, those of the other model in the attack, and its friends'.

All of it is assumed.
"""

from warodds.battles.ground.measuring import within
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.skirmish.state import Model, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import place
from warodds.games.urban_war.rules.special import PLAIN, Check, Effect, Scene, Tweak, holds, with_effect
from warodds.rosters.special.rows import Who
from warodds.rules import rule


@rule
def tweak_of(fight: Skirmish, model: Model, other: Model, check: Check, scene: Scene) -> Tweak:
    """`other` is the model itself where there is no attack."""
    side = fight.sides[model.side]
    if (model.own_checks | other.enemy_checks | side.friends_checks) & check.value == 0:
        return PLAIN
    return gathered(side, model, other, check, scene)


@rule
def gathered(side: Side, model: Model, other: Model, check: Check, scene: Scene) -> Tweak:
    tweak = with_rules_of(PLAIN, model, Who.SELF, check, scene) if model.own_checks & check.value else PLAIN
    if other.enemy_checks & check.value and other.who != model.who:
        tweak = with_rules_of(tweak, other, Who.ENEMY, check, scene)
    helpers = side.helpers & ~(1 << model.index) if side.friends_checks & check.value else 0
    while helpers:
        friend, helpers = side.models[first_of(helpers)], rest_of(helpers)
        for borne in friend.effects[: friend.effect_count if friend.friends_checks & check.value else 0]:
            if reaches(borne.effect, friend, model, check, scene) and counts(
                side, borne.effect, friend, model, check, scene
            ):
                tweak = with_effect(tweak, borne.effect)
    return tweak


@rule
def with_rules_of(tweak: Tweak, bearer: Model, who: Who, check: Check, scene: Scene) -> Tweak:
    for borne in bearer.effects[: bearer.effect_count]:
        if holds(borne.effect, who, check, scene):
            tweak = with_effect(tweak, borne.effect)
    return tweak


@rule
def reaches(effect: Effect, bearer: Model, model: Model, check: Check, scene: Scene) -> bool:
    return holds(effect, Who.FRIENDS, check, scene) and within(place(bearer), place(model), effect.radius)


@rule
def counts(side: Side, effect: Effect, bearer: Model, model: Model, check: Check, scene: Scene) -> bool:
    """One rule from several bearers counts once: the model's own, or else the strongest. Only modifiers add up."""
    if effect.modifier == 0:
        return True
    for own in model.effects[: model.effect_count]:
        if (
            own.effect.family == effect.family
            and own.effect.modifier != 0
            and holds(own.effect, Who.SELF, check, scene)
        ):
            return False
    others = side.helpers & ~(1 << model.index) & ~(1 << bearer.index)
    while others:
        other, others = side.models[first_of(others)], rest_of(others)
        for borne in other.effects[: other.effect_count]:
            rival = borne.effect
            is_ahead = (abs(rival.modifier), bearer.index) > (abs(effect.modifier), other.index)
            is_same = rival.family == effect.family and rival.row == effect.row
            if is_same and is_ahead and reaches(rival, other, model, check, scene):
                return False
    return True
