"""Flak, air strikes and the chit cup."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine import D6, Dice, named, note, passes, roll, rule, successes, total
from warodds.games.nations_at_war.artillery import strike_hex
from warodds.games.nations_at_war.attacks import SOFT_SAVE, Attack, Defence, net_of
from warodds.games.nations_at_war.damage import Damage, Stack, Strength
from warodds.games.nations_at_war.direct_fire import BonusDice
from warodds.games.nations_at_war.terrain import Terrain, terrain_dice

MOST_END_TURNS = 4


class FlakFate(IntEnum):
    UNHARMED = 0
    DAMAGED = 1
    SENT_HOME = 2
    SHOT_DOWN = 3


class SortieFate(IntEnum):
    RETURNS = 0
    SPENT = 1
    SENT_HOME = 2
    SHOT_DOWN = 3


class DamagedAircraft(IntEnum):
    PRESSES_ON = 0
    ABORTS = 1


class StrayHex(IntEnum):
    EMPTY = 0
    OCCUPIED = 1


class Accuracy(IntEnum):
    STRAYS = 1
    ONE_DIE_FEWER = 2
    ON_TARGET = 3


class Flak(NamedTuple):
    gun: Attack
    armour: Defence


class Cup(NamedTuple):
    """The chits that share the cup with an aircraft's."""

    end_turns: int
    formations: int


@rule
def take_flak(dice: Dice, flak: Flak) -> tuple[int, FlakFate]:
    hits = successes(dice, "flak", flak.gun.firepower, D6, flak.gun.to_hit)
    net_hits = net_of(dice, hits, flak.armour)
    stays = passes(dice, "the aircraft stays in the game", D6, 4, when=net_hits == 1)
    if net_hits == 0:
        return net_hits, FlakFate.UNHARMED
    if net_hits == 1:
        return net_hits, FlakFate.DAMAGED if stays else FlakFate.SENT_HOME
    return net_hits, FlakFate.SHOT_DOWN


@rule
def presses_attack(after_flak: FlakFate, damaged_aircraft: DamagedAircraft) -> bool:
    if after_flak == FlakFate.DAMAGED:
        return damaged_aircraft == DamagedAircraft.PRESSES_ON
    return after_flak == FlakFate.UNHARMED


@rule
def air_defence(terrain: Terrain, extra_dice: int, concealed: bool, improved: bool) -> Defence:
    """As against a barrage, but concealment counts and a hard unit does not."""
    pool = BonusDice(terrain_dice(terrain, False), extra_dice, concealed=1 if concealed else 0)
    return Defence(total(pool), SOFT_SAVE, improved)


@rule
def accuracy_of_strike(dice: Dice, when: bool) -> Accuracy:
    face = roll(dice, "accuracy", D6, when=when)
    note(dice, "The attack strays to a neighbouring hex.", when=face == 1)
    if face == 1:
        return Accuracy.STRAYS
    return Accuracy.ONE_DIE_FEWER if face == 2 else Accuracy.ON_TARGET


@rule
def bomb_hex(
    dice: Dice, bombs: Attack, accuracy: Accuracy, defence: Defence, stack: Stack, when: bool
) -> tuple[Damage, Strength, Strength]:
    pool = named("firepower", bombs.firepower) - named("for accuracy", accuracy == Accuracy.ONE_DIE_FEWER)
    return strike_hex(dice, Attack(pool, bombs.to_hit), defence, stack, when=when)


@rule
def fate_of_aircraft(dice: Dice, after_flak: FlakFate, attacked: bool, hits: int) -> SortieFate:
    """An aircraft that attacked has ammunition left on a roll above its hits, before any was cancelled."""
    has_ammunition = passes(dice, "ammunition left", D6, 1 + named("hits", hits), when=attacked)
    if after_flak == FlakFate.SHOT_DOWN:
        return SortieFate.SHOT_DOWN
    if after_flak == FlakFate.SENT_HOME:
        return SortieFate.SENT_HOME
    return SortieFate.SPENT if attacked and not has_ammunition else SortieFate.RETURNS


@rule
def chit_is_drawn(dice: Dice, cup: Cup) -> bool:
    """The turn ends at the last End Turn or formation chit, so one of each must follow the aircraft's."""
    others = cup.end_turns + cup.formations
    place = roll(dice, "place of the aircraft's chit in the draw", others + 1)
    later, later_end_turns = others + 1 - place, 0
    for chit in range(MOST_END_TURNS):  # each End Turn chit takes one of the free places, at random
        free, free_and_later = others - chit, later - later_end_turns
        need = free - free_and_later + 1
        later_end_turns += passes(dice, "an End Turn chit comes later", free, need, when=chit < cup.end_turns)
    drawn = later_end_turns > 0 and (cup.formations == 0 or later > later_end_turns)
    note(dice, "The turn ends with the aircraft's chit still in the cup.", when=not drawn)
    return drawn
