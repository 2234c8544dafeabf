"""What a fight signals to those who count what happens in it. No rule reads any of this."""

from enum import IntEnum

from warodds.battles.victory import Remains, Victory
from warodds.engine.dice import Dice, rule
from warodds.engine.signals import signal


class Happening(IntEnum):
    """Each has up to three numbers. Units go by their numbers in a narration."""

    TURNED = 0
    """Side A deploys at the far end of a symmetric table: 0, and the table's width and depth."""
    GOES_FIRST = 1
    """A side. Only a fight's first such signal counts."""
    ACTS = 2
    """A unit is activated."""
    STANDS = 3
    """A unit, x and y."""
    FALLS = 4
    ATTACKS = 5
    """A unit; its weapon's place among its own; and 1 if it shares the credit with the attacker before it."""
    HURT = 6
    """A unit, and the damage that the last attack did to it."""
    RULES_APPLY = 7
    """A unit, a code for its special rules that `rules_applied.py` reads, and any other unit that they bear on."""
    LOST = 8
    """A unit that never stands on the ground, such as an aircraft."""
    REMAINS = 9
    """As a round ends: a unit that is left, and 1 if it is on an objective."""
    STANDING = 10
    """After those, for A and then for B: the side, the share of its strength that is left, and its score."""


@rule
def tell_standing(dice: Dice, side: int, remains: Remains, score: int) -> None:
    signal(dice, Happening.STANDING, side, remains.strength / max(remains.full_strength, 1), score)


@rule
def turns_held(victory: Victory, side: int) -> int:
    """It stands for a score, where holding an objective wins."""
    return victory.held_for if victory.holder == side else 0
