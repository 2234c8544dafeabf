"""What special rules do to a test or a stat. All of it is assumed: the reference sheet has none.

A fight holds each row of a rule as an `Effect`. Those that hold for a test are folded into a `Tweak`.
"""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.rolls import two_counts
from warodds.engine.working import credited
from warodds.rosters.special.rows import (
    CHARGING,
    IN_MELEE,
    LARGE_TARGET,
    MOVED,
    OVERWATCH,
    SHOOTING,
    TARGET_IN_COVER,
    Who,
)
from warodds.rules import D10, Dice, note, rule, successes


class Check(IntEnum):
    """A test or a stat. Each is one bit, so that a number can hold several."""

    SHOOT = 1 << 0
    MELEE = 1 << 1
    DAMAGE = 1 << 2
    DISRUPTION = 1 << 3
    TARGET_SELECTION = 1 << 4
    INTERCEPT = 1 << 5
    SHOTS = 1 << 6
    BLOWS = 1 << 7
    FS = 1 << 8
    MV = 1 << 9
    COVER = 1 << 10
    WOUND = 1 << 11
    MORALE = 1 << 12
    SHOCK = 1 << 13
    EVADE = 1 << 14
    RALLY = 1 << 15
    BREAK_OFF = 1 << 16


OF_THE_ATTACKER = Check.COVER - 1
"""The checks that belong to the model that attacks. The others belong to its target."""


class Luck(IntEnum):
    """Of several, the highest holds."""

    NONE = 0
    REROLL_ONES = 1
    REROLL = 2
    PASS = 3
    FAIL = 4


LARGE_SIZE = 4
NO_TARGET = -1.0
NO_WEAPON = -1


class Scene(NamedTuple):
    """The attack that a test is part of: the conditions that hold, its distance, and which weapon the attacker uses."""

    holds: int
    inches: float
    weapon: int


ALONE = Scene(0, NO_TARGET, NO_WEAPON)


class Effect(NamedTuple):
    """One row of a rule. `label` stands for `Stealth(2)`, and `family` for `Stealth`.

    It holds beyond `nearest` and within `furthest` inches, given all that it `needs` and nothing that `bars` it.
    `number` is the wounds of a damaging hit, or how many faces of a d10 save a wound.
    """

    label: int
    family: int
    row: int
    who: int
    radius: float
    checks: int
    modifier: int
    luck: int
    number: int
    needs: int
    bars: int
    nearest: float
    furthest: float
    weapon: int


class Tweak(NamedTuple):
    """Each label says which rule it is thanks to."""

    modifier: int
    luck: int
    luck_label: int
    number: int
    number_label: int


PLAIN = Tweak(0, 0, 0, 0, 0)


@rule
def shooting_scene(inches: float, moved: bool, overwatch: bool, size: int, in_cover: bool, weapon: int) -> Scene:
    of_shooter = (MOVED if moved else 0) | (OVERWATCH if overwatch else 0)
    of_target = (LARGE_TARGET if size >= LARGE_SIZE else 0) | (TARGET_IN_COVER if in_cover else 0)
    return Scene(SHOOTING | of_shooter | of_target, inches, weapon)


@rule
def melee_scene(charging: bool, size: int, weapon: int) -> Scene:
    """A model that charges has moved."""
    holds = IN_MELEE | (CHARGING | MOVED if charging else 0) | (LARGE_TARGET if size >= LARGE_SIZE else 0)
    return Scene(holds, 0.0, weapon)


@rule
def intercept_scene(inches: float, size: int) -> Scene:
    return Scene(melee_scene(True, size, NO_WEAPON).holds | OVERWATCH, inches, NO_WEAPON)


@rule
def movement_scene(charging: bool) -> Scene:
    return Scene(CHARGING if charging else 0, NO_TARGET, NO_WEAPON)


@rule
def holds(effect: Effect, who: Who, check: Check, scene: Scene) -> bool:
    if effect.checks & check.value == 0 or effect.who != who.value:
        return False
    bearer_attacks = (check.value & OF_THE_ATTACKER != 0) == (who == Who.SELF)
    has_weapon = effect.weapon == NO_WEAPON or (bearer_attacks and effect.weapon == scene.weapon)
    is_met = scene.holds & (effect.needs | effect.bars) == effect.needs
    return has_weapon and is_met and effect.nearest < scene.inches <= effect.furthest


@rule
def with_effect(tweak: Tweak, effect: Effect) -> Tweak:
    """Modifiers add up. A die is rerolled once at most, `fail` beats `pass`, and only the best save is rolled."""
    is_luckier, is_larger = effect.luck > tweak.luck, effect.number > tweak.number
    return Tweak(
        tweak.modifier + credited(effect.label, effect.modifier),
        max(effect.luck, tweak.luck),
        effect.label if is_luckier else tweak.luck_label,
        max(effect.number, tweak.number),
        effect.label if is_larger else tweak.number_label,
    )


@rule
def is_decided(dice: Dice, label: str, tweak: Tweak) -> bool:
    """Whether a test needs no dice."""
    note(dice, "{}: passes without a roll, by {:label}", (label, tweak.luck_label), when=tweak.luck == Luck.PASS)
    note(dice, "{}: fails without a roll, by {:label}", (label, tweak.luck_label), when=tweak.luck == Luck.FAIL)
    return tweak.luck >= Luck.PASS


@rule
def earns_reroll(dice: Dice, tweak: Tweak, when: bool) -> bool:
    note(dice, "reroll: by {:label}", (tweak.luck_label,), when=when)
    return when


@rule
def passing(dice: Dice, label: str, count: int, need: int, tweak: Tweak) -> int:
    """How many of `count` d10 reach `need`, which has the tweak's modifier in it already."""
    if tweak.luck == Luck.NONE or count == 0:
        return successes(dice, label, count, D10, need)
    if is_decided(dice, label, tweak):
        return count if tweak.luck == Luck.PASS else 0
    kept_from = 2 if tweak.luck == Luck.REROLL_ONES else need
    passed, kept = two_counts(dice, label, count, D10, (need if need >= kept_from else kept_from, kept_from), True)
    return passed + successes(dice, label, count - kept, D10, need, when=earns_reroll(dice, tweak, kept < count))
