"""Flak and air strikes, from the Polish account."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.nations_at_war.rules.artillery import strike_hex
from warodds.games.nations_at_war.rules.attacks import (
    Attack,
    Band,
    Defence,
    modified,
    net_of,
    open_defence,
    save_need,
)
from warodds.games.nations_at_war.rules.damage import Damage, Stack, Strength
from warodds.games.nations_at_war.rules.direct_fire import BonusDice
from warodds.games.nations_at_war.rules.terrain import Terrain, terrain_dice
from warodds.rules import D6, Dice, named, note, passes, roll, rule, successes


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


class AirInSmoke(IntEnum):
    UNHINDERED = 0
    BLOCKED = 1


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


@rule
def flak_at(gun: Attack, band: Band, armour: int, save: int) -> Flak:
    printed = Attack(named("firepower", gun.firepower), gun.to_hit)
    return Flak(
        modified(printed, band, moving=False), Defence(named("armour", armour), save_need(save, True), improved=False)
    )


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
    """The Polish account has a damaged aircraft attack, and the base rules have it abort."""
    if after_flak == FlakFate.DAMAGED:
        return damaged_aircraft == DamagedAircraft.PRESSES_ON
    return after_flak == FlakFate.UNHARMED


@rule
def air_defence(terrain: Terrain, extra_dice: int, concealed: bool, improved: bool) -> Defence:
    """As against a barrage, but concealment counts and a hard unit does not."""
    pool = BonusDice(terrain_dice(terrain, False), extra_dice, concealed=1 if concealed else 0)
    return open_defence(total(pool), improved)


@rule
def accuracy_of_strike(dice: Dice, when: bool) -> Accuracy:
    """Where a stray attack lands is assumed: see the ruling `stray_hex`."""
    face = roll(dice, "accuracy", D6, when=when)
    note(dice, "The attack strays to a neighbouring hex.", when=face == 1)
    if face == 1:
        return Accuracy.STRAYS
    return Accuracy.ONE_DIE_FEWER if face == 2 else Accuracy.ON_TARGET


@rule
def run_in(dice: Dice, flak: Flak, damaged_aircraft: DamagedAircraft) -> tuple[FlakFate, bool, Accuracy]:
    """A sortie up to the bombs: what the flak did, whether the aircraft attacks, and how accurately."""
    _, after_flak = take_flak(dice, flak)
    attacked = presses_attack(after_flak, damaged_aircraft)
    return after_flak, attacked, accuracy_of_strike(dice, when=attacked)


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
