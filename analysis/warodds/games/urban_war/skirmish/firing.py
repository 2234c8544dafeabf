"""A shot in its order: the choice of target, any evading of a template, and then the dice."""

from warodds.battles.ground.measuring import Point
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, Stance, line_of_fire, scene_of
from warodds.games.urban_war.rules.skirmish.gunfire import drop_template, evade, fire_direct, may_choose_target
from warodds.games.urban_war.rules.skirmish.models import in_melee, primary_target
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import models_within, place
from warodds.games.urban_war.rules.special import NO_WEAPON
from warodds.games.urban_war.tactics.aiming import deadliest_gun, preferred_target
from warodds.games.urban_war.tactics.doctrines import escape_from, wants_to_evade
from warodds.rules import Dice, note, rule


@rule
def shoot(dice: Dice, fight: Skirmish, model: Model, stance: Stance) -> None:
    """Any target but the primary one takes a passed test. On a failure, it is the primary target or nothing."""
    enemies, primary = fight.sides[1 - model.side], primary_target(fight, model)
    wanted = preferred_target(fight, model, primary, stance)
    if wanted == NOBODY:
        return
    target = enemies.models[wanted]
    line = line_of_fire(fight, model, target, stance)
    gun = deadliest_gun(fight, model, target, line)
    is_another = primary != NOBODY and wanted != primary
    if is_another and not may_choose_target(
        dice, fight, model, target, enemies.models[primary], scene_of(target, line, gun)
    ):
        target = enemies.models[primary]
        line = line_of_fire(fight, model, target, stance)
        gun = deadliest_gun(fight, model, target, line)
    if gun != NO_WEAPON:
        fire_at(dice, fight, model, target, line, gun)


@rule
def fire_at(dice: Dice, fight: Skirmish, model: Model, target: Model, line: LineOfFire, gun: int) -> None:
    arm, centre = model.arms[gun], place(target)
    told = (model.who, target.who, line.inches, arm.label)
    note(dice, "{:name} shoots at {:name}, {:.1f} inches away.", told, when=arm.label == 0)
    note(dice, "{:name} shoots at {:name}, {:.1f} inches away, with {:label}.", told, when=arm.label != 0)
    model.out_of_patience = False
    if arm.template == 0:
        fire_direct(dice, fight, model, target, line, gun)
        return
    if arm.indirect:
        let_evade(dice, fight, model, line.stance, gun, centre)
    drop_template(dice, fight, model, target, line, gun, centre)


@rule
def let_evade(dice: Dice, fight: Skirmish, shooter: Model, stance: Stance, gun: int, centre: Point) -> None:
    """The reference sheet allows it only against indirect fire. The template stays where the target stood."""
    radius = shooter.arms[gun].template
    for number in (1 - shooter.side, shooter.side):
        side = fight.sides[number]
        under = models_within(side, centre, radius)
        while under:
            model, under = side.models[first_of(under)], rest_of(under)
            if model.order != Order.SPENT and not in_melee(model) and wants_to_evade(fight, model):
                scene = scene_of(model, line_of_fire(fight, shooter, model, stance), gun)
                evade(dice, fight, model, shooter, scene, escape_from(fight, model, centre, radius, shooter))
