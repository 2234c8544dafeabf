"""A shot in its order: the choice of target, any evading of a template, and then the dice."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.skirmish.gunfire import drop_template, evade, fire_direct, may_choose_target
from warodds.games.urban_war.rules.skirmish.models import (
    aim_at,
    in_melee,
    primary_target,
)
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import in_sight, inches, models_within, place
from warodds.games.urban_war.tactics.aiming import is_safe_shot, preferred_target
from warodds.games.urban_war.tactics.doctrines import escape_from, wants_to_evade
from warodds.rules import Dice, note, rule


@rule
def shoot(dice: Dice, fight: Skirmish, model: Model, moved: bool) -> None:
    """Any target but the primary one takes a passed test. On a failure, it is the primary target or nothing."""
    enemies, primary = fight.sides[1 - model.side], primary_target(fight, model)
    target = preferred_target(fight, model, primary, moved)
    wants_another = primary != NOBODY and target not in (NOBODY, primary)
    if wants_another and not may_choose_target(dice, fight, model, enemies.models[target], enemies.models[primary]):
        target = primary if is_safe_shot(fight, model, enemies.models[primary]) else NOBODY
    if target != NOBODY:
        fire_at(dice, fight, model, enemies.models[target], moved)


@rule
def fire_at(dice: Dice, fight: Skirmish, model: Model, target: Model, moved: bool) -> None:
    note(
        dice,
        "{:name} shoots at {:name}, {:.1f} inches away.",
        (model.who, target.who, inches(place(model), place(target))),
    )
    model.out_of_patience = False
    if model.template > 0:
        fire_template(dice, fight, model, target, moved)
    else:
        fire_direct(dice, fight, model, target, moved)


@rule
def fire_template(dice: Dice, fight: Skirmish, shooter: Model, target: Model, moved: bool) -> None:
    """The template lies where the target stood. Models may try to evade, and then each hit strikes all who remain."""
    centre = place(target)
    aim = aim_at(shooter, target, moved, not in_sight(fight, place(shooter), centre))
    for number in (target.side, shooter.side):
        side = fight.sides[number]
        under = models_within(side, centre, shooter.template)
        while under:
            model, under = side.models[first_of(under)], rest_of(under)
            if model.order != Order.SPENT and not in_melee(model) and wants_to_evade(fight, model):
                evade(dice, fight, model, escape_from(fight, model, centre, shooter))
    drop_template(dice, fight, shooter, aim, centre)
