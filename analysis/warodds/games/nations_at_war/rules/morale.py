"""Rallying a disrupted unit."""

from warodds.rules import D6, Dice, named, rule, total_within

USUAL_MORALE = 7
MORALE = (2, 12)
LEADERSHIP = (0, 3)


@rule
def rallies(dice: Dice, morale: int, leadership: int) -> bool:
    """On 2d6, less the leadership of an HQ in the hex, at or under the unit's morale."""
    return total_within(dice, "rally", 2, D6, named("morale", morale) + named("leadership", leadership))
