"""Shooting, from the reference sheet: the roll to hit, then cover, damage, shock and panic."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.urban_war.rules.bands import Band
from warodds.games.urban_war.rules.command import Nerve, disruption_modifier, keeps_nerve, passes_command
from warodds.games.urban_war.rules.damage import damage_need, wounds_lost
from warodds.games.urban_war.rules.prospects import Prospect, d10_chance, prospect_of
from warodds.games.urban_war.rules.special import LARGE_SIZE, Tweak, passing
from warodds.games.urban_war.rules.targets import Edges, d10_need
from warodds.rules import Dice, named, rule


class Cover(IntEnum):
    NONE = 0
    FRAGILE = 1
    SOLID = 2


class ShockOn(IntEnum):
    ANY_HIT = 0
    UNSAVED_HIT = 1


class Aim(NamedTuple):
    """All that decides the number to hit."""

    shooting: int
    band: Band
    moved: bool
    target_size: int
    speculative: bool
    panicked: bool
    modifier: int
    tweak: Tweak


class Target(NamedTuple):
    """A model under fire. One that is shocked already takes no shock test, and likewise for panic."""

    toughness: int
    wounds: int
    wounds_taken: int
    cover: Cover
    nerve: Nerve
    can_be_shocked: bool
    can_panic: bool


class Impact(NamedTuple):
    """A weapon's strength, and what special rules do to each roll that follows a hit."""

    strength: int
    cover: Tweak
    damage: Tweak
    save: Tweak
    shock: Tweak
    morale: Tweak


class Harm(NamedTuple):
    wounds: int
    killed: bool
    shock: bool
    panic: bool


class ShootingModifiers(NamedTuple):
    large_target: int
    moved: int
    speculative: int
    panicked: int
    modifier: int


@rule
def shooting_need(
    shooting: int,
    band: Band,
    moved: bool,
    target_size: int,
    speculative: bool,
    panicked: bool,
    modifier: int,
    edges: Edges,
) -> int:
    """The number that a shot needs on a d10. From the reference sheet."""
    modifiers = ShootingModifiers(
        large_target=1 if target_size >= LARGE_SIZE else 0,
        moved=-1 - band.value if moved else 0,  # -1 at short range, down to -4 at extreme
        speculative=-1 if speculative else 0,
        panicked=-2 if panicked else 0,
        modifier=modifier,
    )
    return d10_need(10 - named("SH", shooting), total(modifiers), edges)


@rule
def need_to_hit(aim: Aim, edges: Edges) -> int:
    modifier = aim.modifier + aim.tweak.modifier
    return shooting_need(
        aim.shooting, aim.band, aim.moved, aim.target_size, aim.speculative, aim.panicked, modifier, edges
    )


@rule
def cover_need(cover: Cover) -> int:
    """The number that a cover save needs, in fragile or solid cover. From the reference sheet; the d10 is assumed."""
    return named("solid cover", 6) if cover == Cover.SOLID else named("fragile cover", 8)


@rule
def reacts_in_time(dice: Dice, shooter: Nerve, band: Band, tweak: Tweak, edges: Edges) -> bool:
    """From the reference sheet. A disruption shot from overwatch. One test covers all the shots."""
    return passes_command(dice, "disruption test", shooter, disruption_modifier(band), tweak, edges)


@rule
def shots_that_hit(dice: Dice, aim: Aim, shots: int, edges: Edges) -> int:
    return passing(dice, "to hit", shots, need_to_hit(aim, edges), aim.tweak)


@rule
def harm_from_hits(dice: Dice, hits: int, impact: Impact, target: Target, shock_on: ShockOn, edges: Edges) -> Harm:
    """The tests are the reference sheet's. Their order is assumed, and so is one morale test as half the wounds go."""
    in_cover = target.cover != Cover.NONE
    saves = passing(dice, "cover save", hits, cover_save_need(target.cover, impact), impact.cover) if in_cover else 0
    need = damage_need(impact.strength, target.toughness, False, impact.damage.modifier, edges)
    wounds = wounds_lost(dice, hits - saves, need, target.wounds - target.wounds_taken, impact.damage, impact.save)
    lost = target.wounds_taken + wounds
    survives = lost < target.wounds

    struck = (hits - saves if shock_on == ShockOn.UNSAVED_HIT else hits) > 0
    tests_shock = survives and struck and target.can_be_shocked
    shock = tests_shock and not passes_command(dice, "shock test", target.nerve, 0, impact.shock, edges)

    tests_morale = survives and 2 * target.wounds_taken < target.wounds <= 2 * lost and target.can_panic
    panics = tests_morale and not keeps_nerve(dice, target.nerve, 0, impact.morale, edges)
    return Harm(wounds, killed=not survives, shock=shock, panic=panics)


@rule
def cover_save_need(cover: Cover, impact: Impact) -> int:
    """It has no cap."""
    return cover_need(cover) - impact.cover.modifier


@rule
def shot_prospect(aim: Aim, shots: int, impact: Impact, toughness: int, cover: Cover, edges: Edges) -> Prospect:
    unsaved = 1.0 if cover == Cover.NONE else 1.0 - d10_chance(cover_save_need(cover, impact), impact.cover)
    need = damage_need(impact.strength, toughness, False, impact.damage.modifier, edges)
    return prospect_of(
        shots, d10_chance(need_to_hit(aim, edges), aim.tweak) * unsaved, need, impact.damage, impact.save
    )
