"""Choosing a target under the rules, and firing at it, directly or with a template."""

from warodds.engine import Dice, note, rule
from warodds.games.fights.victory import NOBODY
from warodds.games.urban_war.command import passes_command, target_selection_modifier
from warodds.games.urban_war.melee import Health
from warodds.games.urban_war.movement import Action
from warodds.games.urban_war.shooting import Cover, Target, harm_from_hits, shots_that_hit
from warodds.games.urban_war.skirmish.aiming import is_safe_shot, preferred_target
from warodds.games.urban_war.skirmish.casualties import fall, suffer
from warodds.games.urban_war.skirmish.models import aim_at, allowance, in_melee, is_alive, nerve_of, primary_target
from warodds.games.urban_war.skirmish.moving import spend_order, walk
from warodds.games.urban_war.skirmish.state import Model, Order, Side, Skirmish
from warodds.games.urban_war.skirmish.table import Point, cover_against, in_sight, inches, place, within
from warodds.games.urban_war.skirmish.tactics import escape_from, wants_to_evade


@rule
def shoot(dice: Dice, fight: Skirmish, model: Model, moved: bool) -> None:
    """Any target but the primary one takes a passed test. On a failure, it is the primary target or nothing."""
    enemies, primary = fight.sides[1 - model.side], primary_target(fight, model)
    target = preferred_target(fight, model, primary, moved)
    if primary != NOBODY and target not in (NOBODY, primary):
        note(dice, "{:name} would rather shoot at {:name}.", (model.who, enemies.models[target].who))
        covered = cover_against(fight, place(model), place(enemies.models[primary])) != Cover.NONE
        modifier = target_selection_modifier(covered)
        if not passes_command(dice, "target selection", nerve_of(fight, model), modifier, fight.edges):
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
        return
    hits = shots_that_hit(dice, aim_at(model, target, moved, False), model.shots, fight.edges)
    if hits > 0:
        take_hits(dice, fight, model, target, hits)
        if not is_alive(target):
            fall(dice, fight, target)


@rule
def take_hits(dice: Dice, fight: Skirmish, shooter: Model, model: Model, hits: int) -> None:
    target = Target(
        model.toughness,
        model.wounds,
        model.wounds - model.wounds_left,
        cover_against(fight, place(shooter), place(model)),
        nerve_of(fight, model),
        can_be_shocked=not model.shocked,
        can_panic=not model.panicked and not in_melee(model),
    )
    harm = harm_from_hits(dice, hits, shooter.damage, target, fight.shock_on, fight.edges)
    suffer(
        dice, model, Health(model.wounds_left - harm.wounds, model.shocked or harm.shock, model.panicked or harm.panic)
    )


@rule
def fire_template(dice: Dice, fight: Skirmish, shooter: Model, target: Model, moved: bool) -> None:
    """The template lies where the target stood. Models may try to evade, and then each hit strikes all who remain."""
    centre = place(target)
    aim = aim_at(shooter, target, moved, not in_sight(fight, place(shooter), centre))
    for number in (target.side, shooter.side):
        side = fight.sides[number]
        for model in side.models[: side.count]:
            may_evade = model.order != Order.SPENT and not in_melee(model)
            if may_evade and within(place(model), centre, shooter.template) and wants_to_evade(fight, model):
                evade(dice, fight, model, escape_from(fight, model, centre, shooter))
    note(dice, "The template comes down.")
    hits = shots_that_hit(dice, aim, shooter.shots, fight.edges)
    if hits > 0:
        enemies, friends = fight.sides[target.side], fight.sides[shooter.side]
        dead_enemies = strike_all_under(dice, fight, shooter, centre, hits, enemies)
        dead_friends = strike_all_under(dice, fight, shooter, centre, hits, friends)
        remove_dead(dice, fight, enemies, dead_enemies)
        remove_dead(dice, fight, friends, dead_friends)


@rule
def strike_all_under(dice: Dice, fight: Skirmish, shooter: Model, centre: Point, hits: int, side: Side) -> int:
    """Gives a bit for each model killed. They fall together, so that none tests its morale before its own death."""
    dead = 0
    for model in side.models[: side.count]:
        if is_alive(model) and within(place(model), centre, shooter.template):
            note(dice, "{:name} is under the template.", (model.who,))
            take_hits(dice, fight, shooter, model, hits)
            dead |= (0 if is_alive(model) else 1) << model.index
    return dead


@rule
def remove_dead(dice: Dice, fight: Skirmish, side: Side, dead: int) -> None:
    for model in side.models[: side.count]:
        if dead >> model.index & 1:
            fall(dice, fight, model)


@rule
def evade(dice: Dice, fight: Skirmish, model: Model, goal: Point) -> None:
    spend_order(dice, fight, model)
    note(dice, "{:name} spends its order to evade.", (model.who,))
    if passes_command(dice, "evade test", nerve_of(fight, model), 0, fight.edges):
        covered = walk(dice, fight, model, goal, allowance(model, Action.EVADE))
        note(dice, "{:name} dives {:.1f} inches.", (model.who, covered))
