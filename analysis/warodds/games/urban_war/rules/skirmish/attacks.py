"""One model's attack on another, in the forms that the dice rules take. Its choice of weapon is assumed."""

from typing import NamedTuple

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.terrain import cover_from, pieces_between
from warodds.games.urban_war.rules.bands import band_at
from warodds.games.urban_war.rules.melee import Blows, Fighter, blow_prospect
from warodds.games.urban_war.rules.prospects import Prospect, deadliness
from warodds.games.urban_war.rules.shooting import Aim, Cover, Impact, shot_prospect
from warodds.games.urban_war.rules.skirmish.models import gap_between, health_of, nerve_of
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_of
from warodds.games.urban_war.rules.special import (
    OF_THE_ATTACKER,
    PLAIN,
    Check,
    Scene,
    Tweak,
    melee_scene,
    shooting_scene,
)
from warodds.rules import rule

OF_A_SHOT = Check.SHOOT | Check.SHOTS | Check.COVER | Check.DAMAGE | Check.WOUND


class LineOfFire(NamedTuple):
    inches: float
    cover: Cover
    is_seen: bool
    moved: bool
    overwatch: bool


@rule
def line_of_fire(fight: Skirmish, start: Point, end: Point, moved: bool, overwatch: bool) -> LineOfFire:
    """Cover is the best on the line, but for any within an inch of the shooter, as on the reference sheet."""
    terrain = fight.ground.terrain
    between = pieces_between(terrain, start, end, 0.0)
    walls = between & cover_from(terrain, start, 0.0) if between & terrain.covers else 0
    cover = Cover.SOLID if walls & terrain.solid else Cover.FRAGILE if walls else Cover.NONE
    return LineOfFire(gap_between(start, end), cover, between & terrain.hides == 0, moved, overwatch)


@rule
def can_fire(model: Model, gun: int, line: LineOfFire) -> bool:
    """Assumed: only an indirect weapon fires speculatively, at what it cannot see, and never from overwatch."""
    arm = model.arms[gun]
    return line.inches <= arm.range and (line.is_seen or (arm.indirect and not line.overwatch))


@rule
def scene_of(target: Model, line: LineOfFire, gun: int) -> Scene:
    return shooting_scene(line.inches, line.moved, line.overwatch, target.size, line.cover != Cover.NONE, gun)


@rule
def aim_at(fight: Skirmish, shooter: Model, target: Model, line: LineOfFire, scene: Scene) -> Aim:
    return tweaked_aim(fight, shooter, target, line, tweak_of(fight, shooter, target, Check.SHOOT, scene))


@rule
def tweaked_aim(fight: Skirmish, shooter: Model, target: Model, line: LineOfFire, tweak: Tweak) -> Aim:
    band, panicked = band_at(line.inches), health_of(fight, shooter).panicked
    return Aim(shooter.shooting, band, line.moved, target.size, not line.is_seen, panicked, 0, tweak)


@rule
def shots_at(fight: Skirmish, shooter: Model, target: Model, scene: Scene) -> int:
    return max(shooter.arms[scene.weapon].shots + tweak_of(fight, shooter, target, Check.SHOTS, scene).modifier, 0)


@rule
def impact_on(fight: Skirmish, shooter: Model, target: Model, scene: Scene) -> Impact:
    return Impact(
        shooter.arms[scene.weapon].strength,
        tweak_of(fight, target, shooter, Check.COVER, scene),
        tweak_of(fight, shooter, target, Check.DAMAGE, scene),
        tweak_of(fight, target, shooter, Check.WOUND, scene),
        tweak_of(fight, target, shooter, Check.SHOCK, scene),
        tweak_of(fight, target, shooter, Check.MORALE, scene),
    )


@rule
def prospect_of_shot(fight: Skirmish, shooter: Model, target: Model, line: LineOfFire, gun: int) -> Prospect:
    """Choosing targets is most of a skirmish's work, so where no special rule could matter it looks for none."""
    if has_rules(fight, shooter, target, OF_A_SHOT):
        return prospect_with_rules(fight, shooter, target, line, gun)
    arm, aim = shooter.arms[gun], tweaked_aim(fight, shooter, target, line, PLAIN)
    impact = Impact(arm.strength, PLAIN, PLAIN, PLAIN, PLAIN, PLAIN)
    return shot_prospect(aim, arm.shots, impact, target.toughness, line.cover, fight.edges)


@rule
def has_rules(fight: Skirmish, one: Model, other: Model, checks: int) -> bool:
    own = one.own_checks | other.enemy_checks | fight.sides[one.side].friends_checks
    others = other.own_checks | one.enemy_checks | fight.sides[other.side].friends_checks
    return ((own & OF_THE_ATTACKER) | (others & ~OF_THE_ATTACKER)) & checks != 0


@rule
def prospect_with_rules(fight: Skirmish, shooter: Model, target: Model, line: LineOfFire, gun: int) -> Prospect:
    scene = scene_of(target, line, gun)
    impact = Impact(
        shooter.arms[gun].strength,
        PLAIN if line.cover == Cover.NONE else tweak_of(fight, target, shooter, Check.COVER, scene),
        tweak_of(fight, shooter, target, Check.DAMAGE, scene),
        tweak_of(fight, target, shooter, Check.WOUND, scene),
        PLAIN,
        PLAIN,
    )
    aim, shots = aim_at(fight, shooter, target, line, scene), shots_at(fight, shooter, target, scene)
    return shot_prospect(aim, shots, impact, target.toughness, line.cover, fight.edges)


@rule
def blows_at(fight: Skirmish, striker: Model, victim: Model, scene: Scene) -> Blows:
    blade = striker.arms[scene.weapon]
    return Blows(
        blade.label,
        max(blade.shots + tweak_of(fight, striker, victim, Check.BLOWS, scene).modifier, 0),
        blade.strength,
        tweak_of(fight, striker, victim, Check.MELEE, scene),
        tweak_of(fight, striker, victim, Check.DAMAGE, scene),
        tweak_of(fight, victim, striker, Check.WOUND, scene),
        tweak_of(fight, victim, striker, Check.MORALE, scene),
    )


@rule
def prospect_of_blows(fight: Skirmish, striker: Model, victim: Model, charging: bool, blade: int) -> Prospect:
    blows = blows_at(fight, striker, victim, melee_scene(charging, victim.size, blade))
    return blow_prospect(blows, striker.assault, victim.assault, victim.toughness, charging, fight.edges)


@rule
def deadliest_blade(fight: Skirmish, striker: Model, victim: Model, charging: bool) -> int:
    chosen, best = striker.guns, -1.0
    for blade in range(striker.guns, striker.weapons if striker.weapons > striker.guns + 1 else 0):
        offered = deadliness(
            prospect_of_blows(fight, striker, victim, charging, blade), health_of(fight, victim).wounds_left
        )
        if offered > best:
            chosen, best = blade, offered
    return chosen


@rule
def fighter_of(fight: Skirmish, model: Model, enemy: Model, charging: bool) -> Fighter:
    scene = melee_scene(charging, enemy.size, deadliest_blade(fight, model, enemy, charging))
    haste, blows = tweak_of(fight, model, enemy, Check.FS, scene).modifier, blows_at(fight, model, enemy, scene)
    return Fighter(model.who, model.assault, model.toughness, model.first_strike, haste, nerve_of(fight, model), blows)
