"""What every attack shares: dice that hit, and dice that cancel hits."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.working import total
from warodds.rules import D6, Dice, clamp, named, note, rule, successes

SOFT_SAVE = 5


class Band(IntEnum):
    REDUCED = 0
    NORMAL = 1
    EXTENDED = 2


class Attack(NamedTuple):
    firepower: int
    to_hit: int


class Defence(NamedTuple):
    dice: int
    save: int
    improved: bool


class ToHitModifiers(NamedTuple):
    reduced_range: int
    extended_range: int
    moving: int


@rule
def in_reach(hexes: int, printed_range: int) -> bool:
    return hexes <= 2 * printed_range


@rule
def band_at(hexes: int, printed_range: int) -> Band:
    if 2 * hexes <= printed_range:
        return Band.REDUCED
    return Band.NORMAL if hexes <= printed_range else Band.EXTENDED


@rule
def modified(attack: Attack, band: Band, moving: bool) -> Attack:
    """The number to hit never passes 6: each point above it costs a die."""
    modifiers = ToHitModifiers(
        reduced_range=-1 if band == Band.REDUCED else 0,
        extended_range=1 if band == Band.EXTENDED else 0,
        moving=1 if moving else 0,
    )
    number = named("printed", attack.to_hit) + total(modifiers)
    lost_dice = min(max(number - D6, 0), attack.firepower)
    return Attack(attack.firepower - named("for a number above 6", lost_dice), clamp(number, 1, D6))


@rule
def net_of(dice: Dice, hits: int, defence: Defence) -> int:
    saves = successes(dice, "defence", defence.dice, D6, defence.save, when=hits > 0)
    note(dice, "The improved position cancels a hit.", when=defence.improved and hits > saves)
    return max(hits - saves - defence.improved, 0)
