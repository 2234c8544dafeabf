"""Choosing a target, firing, and evading. The reference sheet gives the tests; templates are assumed."""

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.places import nearest_of, those_within
from warodds.battles.ground.routes import length_of
from warodds.battles.happenings import Happening
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.signals import signal
from warodds.games.urban_war.rules.command import passes_command, target_selection_modifier
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.shooting import Cover, Target, harm_from_hits, shots_that_hit
from warodds.games.urban_war.rules.skirmish.attacks import (
    LineOfFire,
    aim_at,
    impact_on,
    line_of_fire,
    scene_of,
    shots_at,
)
from warodds.games.urban_war.rules.skirmish.casualties import suffer
from warodds.games.urban_war.rules.skirmish.models import (
    active_model,
    allowance,
    enemy_of,
    gap_between,
    health_of,
    in_melee,
    nerve_of,
    opposing,
    own,
    place,
    seen_among,
)
from warodds.games.urban_war.rules.skirmish.moving import follow, plan_move, spend_order
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.skirmish.tweaks import tell_rules, tweak_for
from warodds.games.urban_war.rules.special import Check
from warodds.rules import Dice, note, rule


@rule
def targets_from(fight: Skirmish, model: Model, spot: Point) -> tuple[int, int]:
    """The set that it could aim at, and the primary one: the nearest that it sees. None may aim into a melee."""
    enemies = opposing(fight, model)
    in_range = those_within(enemies, spot, float(model.range)) & ~enemies.engaged if model.guns else 0
    seen = seen_among(fight, enemies, in_range, spot)
    return in_range if model.has_indirect else seen, nearest_of(enemies, seen, spot)


@rule
def line_in_hand(fight: Skirmish, shooter: Model, spot: Point) -> LineOfFire:
    """Of a shot in this activation. It is the active model's, or else from overwatch."""
    action = fight.state.action
    is_active = shooter.side == action.side
    return line_of_fire(fight, place(fight, shooter), spot, is_active and action.route.legs > 0, not is_active)


@rule
def shoot(dice: Dice, fight: Skirmish, model: Model, target: Model, gun: int) -> bool:
    """Any target but the primary one takes a passed test. Gives False if it must choose again, from that one alone."""
    shot = fight.state.shot
    if shot.primary != NOBODY and shot.primary != target.index:
        note(dice, "{:name} would rather shoot at {:name}.", (model.who, target.who))
        primary = enemy_of(fight, model, shot.primary)
        modifier = target_selection_modifier(line_in_hand(fight, model, place(fight, primary)).cover != Cover.NONE)
        scene = scene_of(target, line_in_hand(fight, model, place(fight, target)), gun)
        tweak = tweak_for(dice, fight, model, target, Check.TARGET_SELECTION, scene)
        if not passes_command(dice, "target selection", nerve_of(fight, model), modifier, tweak, fight.edges):
            shot.targets, fight.state.action.interruptions = primary.bit, fight.state.action.interruptions + 1
            return False
    fire(dice, fight, model, target, gun)
    return True


@rule
def fire(dice: Dice, fight: Skirmish, model: Model, target: Model, gun: int) -> None:
    """The reference sheet lets models evade only indirect fire. The template stays where the target stood."""
    shot, arm, centre = fight.state.shot, model.arms[gun], place(fight, target)
    told = (model.who, target.who, gap_between(place(fight, model), centre), arm.label)
    note(dice, "{:name} shoots at {:name}, {:.1f} inches away.", told, when=arm.label == 0)
    note(dice, "{:name} shoots at {:name}, {:.1f} inches away, with {:label}.", told, when=arm.label != 0)
    shot.is_fired, shot.side, shot.unit, shot.target, shot.gun = True, model.side, model.index, target.index, gun
    shot.x, shot.y = centre
    for side in range(2 if arm.indirect and arm.template > 0 else 0):
        troops = fight.state.troops[side]
        under = those_within(troops, centre, arm.template) & ~troops.engaged
        while under:
            other, under = fight.sides[side].models[first_of(under)], rest_of(under)
            has_action = (troops.snap_fire | troops.overwatch) & other.bit != 0 or may_do_more(fight, other)
            if has_action and other.who != model.who and other.who != active_model(fight).who:
                troops.undecided |= other.bit


@rule
def may_do_more(fight: Skirmish, model: Model) -> bool:
    """Whether it could take a supplementary action."""
    troops = own(fight, model)
    return troops.spare_actions[model.index] > 0 and troops.standing & ~troops.shocked & model.bit != 0


@rule
def spend_supplementary(dice: Dice, fight: Skirmish, model: Model) -> None:
    left = own(fight, model).spare_actions[model.index] - 1
    note(dice, "{:name} takes a supplementary action, leaving {}.", (model.who, left))
    own(fight, model).spare_actions[model.index] = left


@rule
def evade(dice: Dice, fight: Skirmish, model: Model, goal: Point) -> None:
    shot, troops = fight.state.shot, own(fight, model)
    shooter = fight.sides[shot.side].models[shot.unit]
    scene = scene_of(model, line_in_hand(fight, shooter, place(fight, model)), shot.gun)
    if (troops.snap_fire | troops.overwatch) & model.bit:
        spend_order(dice, fight, model)
        note(dice, "{:name} spends its order to evade.", (model.who,))
    else:
        spend_supplementary(dice, fight, model)
    tweak = tweak_for(dice, fight, model, shooter, Check.EVADE, scene)
    if passes_command(dice, "evade test", nerve_of(fight, model), 0, tweak, fight.edges):
        plan_move(fight, model, shot.dive, goal, allowance(fight, model, Action.EVADE))
        follow(dice, fight, model, shot.dive, 0.0, length_of(shot.dive))
        note(dice, "{:name} dives {:.1f} inches.", (model.who, length_of(shot.dive)))


@rule
def land(dice: Dice, fight: Skirmish) -> None:
    """Assumed: a template has one roll to hit, and each hit strikes every model under it."""
    shot, centre = fight.state.shot, Point(fight.state.shot.x, fight.state.shot.y)
    shooter, shot.is_fired = fight.sides[shot.side].models[shot.unit], False
    target, arm, line = (
        enemy_of(fight, shooter, shot.target),
        shooter.arms[shot.gun],
        line_in_hand(fight, shooter, centre),
    )
    note(dice, "The template comes down.", when=arm.template > 0)
    scene = scene_of(target, line, shot.gun)
    signal(dice, Happening.ATTACKS, shooter.who, shot.gun, 0)
    tell_rules(dice, fight, shooter, target, (Check.SHOOT, Check.SHOTS), scene)
    aim, shots = aim_at(fight, shooter, target, line, scene), shots_at(fight, shooter, target, scene)
    hits = shots_that_hit(dice, aim, shots, fight.edges)
    if hits > 0 and arm.template == 0:
        take_hits(dice, fight, shooter, target, line, shot.gun, hits)
    elif hits > 0:
        for side in (1 - shot.side, shot.side):
            under = those_within(fight.state.troops[side], centre, arm.template)
            while under:
                model, under = fight.sides[side].models[first_of(under)], rest_of(under)
                note(dice, "{:name} is under the template.", (model.who,))
                take_hits(
                    dice, fight, shooter, model, line_in_hand(fight, shooter, place(fight, model)), shot.gun, hits
                )
    if hits > 0 and arm.lingering:
        note(dice, "The template lingers until the turn ends.")
        fight.state.action.met[shooter.side] |= shooter.bit  # a mover that it has just hit is not hit again
        markers, own(fight, shooter).markers.guns[shot.unit] = own(fight, shooter).markers, shot.gun
        markers.x[shot.unit], markers.y[shot.unit], markers.standing = shot.x, shot.y, markers.standing | shooter.bit


@rule
def take_hits(dice: Dice, fight: Skirmish, shooter: Model, model: Model, line: LineOfFire, gun: int, hits: int) -> None:
    left, shocked, panicked = health_of(fight, model)
    nerve, can_panic = nerve_of(fight, model), not panicked and not in_melee(fight, model)
    target = Target(model.toughness, model.wounds, model.wounds - left, line.cover, nerve, not shocked, can_panic)
    scene = scene_of(model, line, gun)
    harm = harm_from_hits(dice, hits, impact_on(fight, shooter, model, scene), target, fight.shock_on, fight.edges)
    tell_rules(dice, fight, shooter, model, (Check.DAMAGE,), scene)
    tell_rules(dice, fight, model, shooter, (Check.WOUND, Check.SHOCK, Check.MORALE), scene)
    if line.cover != Cover.NONE:
        tell_rules(dice, fight, model, shooter, (Check.COVER,), scene)
    suffer(dice, fight, model, Health(left - harm.wounds, shocked or harm.shock, panicked or harm.panic))
