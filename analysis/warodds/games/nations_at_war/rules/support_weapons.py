"""The Polish account's optional rule, by which support weapons wait in a pool, and infantry losses thin it."""

from enum import IntEnum

from warodds.rules import D6, Dice, named, passes, rule


class SupportWeapons(IntEnum):
    ASSIGNED = 0
    POOLED = 1


@rule
def keeps_its_weapons(dice: Dice, earlier_losses: int) -> bool:
    """When infantry is eliminated, a weapon goes if the die, less the earlier such losses, is 1 or lower."""
    return passes(dice, "the weapons are kept", D6, 2 + named("earlier losses", earlier_losses))
