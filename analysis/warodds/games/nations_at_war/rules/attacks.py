"""What every attack shares: dice that hit, and dice that cancel hits. Range bands are from the base rules."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.swaps import as_printed
from warodds.engine.working import total
from warodds.rules import D6, Dice, clamp, named, note, rule, successes

SOFT_SAVE = 5
MOST_UNDER_HOUSE_RULES = 4
"""Net hits for each die."""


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
def hit_need(to_hit: int, band: Band, moving: bool) -> int:
    """The number that each die of direct fire or flak needs. Each point above 6 costs a die. From the base rules."""
    modifiers = ToHitModifiers(
        reduced_range=-1 if band == Band.REDUCED else 0,
        extended_range=1 if band == Band.EXTENDED else 0,
        moving=1 if moving else 0,
    )
    return named("printed", to_hit) + total(modifiers)


@rule
def modified(attack: Attack, band: Band, moving: bool) -> Attack:
    """Assumed: the number to hit never passes 6, and each point above it costs a die."""
    number = hit_need(attack.to_hit, band, moving)
    lost_dice = min(max(number - D6, 0), attack.firepower)
    return Attack(attack.firepower - named("for a number above 6", lost_dice), clamp(number, 1, D6))


@rule
def save_need(save: int, armoured: bool) -> int:
    """The number that each defence die needs: 5, or the printed save of armour that counts. From the base rules."""
    return save if armoured else SOFT_SAVE


@rule
def net_hits(dice: Dice, hits: int, defence_dice: int, need: int, improved: bool) -> int:
    """What is left of one or more hits after the defence roll. From the Polish account; `improved` is a base rule."""
    saves = successes(dice, "defence", defence_dice, D6, need)
    note(dice, "The improved position cancels a hit.", when=improved and hits > saves)
    return max(hits - saves - improved, 0)


@rule
def net_of(dice: Dice, hits: int, defence: Defence) -> int:
    return max(net_hits(dice, hits, defence.dice, defence.save, defence.improved), 0) if hits > 0 else 0


@rule
def open_defence(pool: int, improved: bool) -> Defence:
    """One in which no armour counts."""
    return Defence(pool, save_need(SOFT_SAVE, False), improved)


def most_net_hits(hits: int) -> int:
    return hits if as_printed() else MOST_UNDER_HOUSE_RULES * hits
