"""Firing at a target, directly or with a template. The reference sheet gives the tests; templates are assumed."""

from warodds.battles.ground.measuring import Point
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.command import passes_command, target_selection_modifier
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.shooting import Cover, Target, harm_from_hits, shots_that_hit
from warodds.games.urban_war.rules.skirmish.attacks import (
    LineOfFire,
    Stance,
    aim_at,
    impact_on,
    line_of_fire,
    scene_of,
    shots_at,
)
from warodds.games.urban_war.rules.skirmish.casualties import fall, suffer
from warodds.games.urban_war.rules.skirmish.models import (
    allowance,
    in_melee,
    is_alive,
    nerve_of,
)
from warodds.games.urban_war.rules.skirmish.moving import spend_order, walk
from warodds.games.urban_war.rules.skirmish.state import Model, Side, Skirmish
from warodds.games.urban_war.rules.skirmish.table import cover_against, models_within
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_of
from warodds.games.urban_war.rules.special import Check, Scene
from warodds.rules import Dice, note, rule


@rule
def may_choose_target(dice: Dice, fight: Skirmish, model: Model, wanted: Model, primary: Model, scene: Scene) -> bool:
    """The reference sheet's target selection test."""
    note(dice, "{:name} would rather shoot at {:name}.", (model.who, wanted.who))
    modifier = target_selection_modifier(cover_against(fight, model, primary) != Cover.NONE)
    tweak = tweak_of(fight, model, wanted, Check.TARGET_SELECTION, scene)
    return passes_command(dice, "target selection", nerve_of(fight, model), modifier, tweak, fight.edges)


@rule
def roll_to_hit(dice: Dice, fight: Skirmish, shooter: Model, target: Model, line: LineOfFire, gun: int) -> int:
    scene = scene_of(target, line, gun)
    aim = aim_at(fight, shooter, target, line, scene)
    return shots_that_hit(dice, aim, shots_at(fight, shooter, target, scene), fight.edges)


@rule
def fire_direct(dice: Dice, fight: Skirmish, model: Model, target: Model, line: LineOfFire, gun: int) -> None:
    hits = roll_to_hit(dice, fight, model, target, line, gun)
    if hits > 0:
        take_hits(dice, fight, model, target, line, gun, hits)
        if not is_alive(target):
            fall(dice, fight, target)


@rule
def drop_template(
    dice: Dice, fight: Skirmish, shooter: Model, target: Model, line: LineOfFire, gun: int, centre: Point
) -> None:
    """Assumed: one roll to hit, and each hit strikes every model under the template."""
    note(dice, "The template comes down.")
    hits = roll_to_hit(dice, fight, shooter, target, line, gun)
    if hits > 0:
        enemies, friends = fight.sides[1 - shooter.side], fight.sides[shooter.side]
        dead_enemies = strike_all_under(dice, fight, shooter, line.stance, gun, centre, hits, enemies)
        dead_friends = strike_all_under(dice, fight, shooter, line.stance, gun, centre, hits, friends)
        remove_dead(dice, fight, enemies, dead_enemies)
        remove_dead(dice, fight, friends, dead_friends)


@rule
def take_hits(dice: Dice, fight: Skirmish, shooter: Model, model: Model, line: LineOfFire, gun: int, hits: int) -> None:
    target = Target(
        model.toughness,
        model.wounds,
        model.wounds - model.wounds_left,
        line.cover,
        nerve_of(fight, model),
        can_be_shocked=not model.shocked,
        can_panic=not model.panicked and not in_melee(model),
    )
    impact = impact_on(fight, shooter, model, scene_of(model, line, gun))
    harm = harm_from_hits(dice, hits, impact, target, fight.shock_on, fight.edges)
    suffer(
        dice, model, Health(model.wounds_left - harm.wounds, model.shocked or harm.shock, model.panicked or harm.panic)
    )


@rule
def strike_all_under(
    dice: Dice, fight: Skirmish, shooter: Model, stance: Stance, gun: int, centre: Point, hits: int, side: Side
) -> int:
    """Gives a bit for each model killed. They fall together, so that none tests its morale before its own death."""
    dead, under = 0, models_within(side, centre, shooter.arms[gun].template)
    while under:
        model, under = side.models[first_of(under)], rest_of(under)
        note(dice, "{:name} is under the template.", (model.who,))
        take_hits(dice, fight, shooter, model, line_of_fire(fight, shooter, model, stance), gun, hits)
        dead |= (0 if is_alive(model) else 1) << model.index
    return dead


@rule
def remove_dead(dice: Dice, fight: Skirmish, side: Side, dead: int) -> None:
    while dead:
        fall(dice, fight, side.models[first_of(dead)])
        dead = rest_of(dead)


@rule
def evade(dice: Dice, fight: Skirmish, model: Model, shooter: Model, scene: Scene, goal: Point) -> None:
    spend_order(dice, fight, model)
    note(dice, "{:name} spends its order to evade.", (model.who,))
    tweak = tweak_of(fight, model, shooter, Check.EVADE, scene)
    if passes_command(dice, "evade test", nerve_of(fight, model), 0, tweak, fight.edges):
        covered = walk(dice, fight, model, goal, allowance(model, Action.EVADE))
        note(dice, "{:name} dives {:.1f} inches.", (model.who, covered))
