"""Barrages and smoke, from the Polish account."""

from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.nations_at_war.rules.attacks import Attack, Defence, net_of, open_defence
from warodds.games.nations_at_war.rules.damage import Damage, Stack, Strength, damage_to_stack
from warodds.games.nations_at_war.rules.terrain import Terrain, terrain_dice
from warodds.rules import D6, Dice, passes, rule, successes

CALLS_FOR_A_SPOTTER = 2
SMOKE_PHASES = 2
"""A smoke marker is flipped in one administration phase and removed in the next."""


class BarrageDice(NamedTuple):
    terrain: int
    extra: int
    hard_unit: int


@rule
def call_need() -> int:
    """The number that calls a barrage or smoke in. From the Polish account."""
    return 2


@rule
def mission_arrives(dice: Dice, on_target: bool = False) -> bool:
    return passes(dice, "call", D6, call_need(), when=not on_target) or on_target


@rule
def barrage_defence(terrain: Terrain, extra_dice: int, holds_hard_unit: bool, improved: bool) -> Defence:
    """The hex rolls once for everyone in it. Armour and concealment do not count."""
    pool = BarrageDice(terrain_dice(terrain, False), extra_dice, hard_unit=1 if holds_hard_unit else 0)
    return open_defence(total(pool), improved)


@rule
def strike_hex(
    dice: Dice, attack: Attack, defence: Defence, stack: Stack, when: bool = True
) -> tuple[Damage, Strength, Strength]:
    """A barrage or an air strike on one hex: the damage, and its two units afterwards."""
    hits = successes(dice, "attack", attack.firepower, D6, attack.to_hit, when=when)
    return damage_to_stack(dice, stack, hits, net_of(dice, hits, defence))
