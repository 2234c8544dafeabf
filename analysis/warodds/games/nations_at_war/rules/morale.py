"""Rallying a disrupted unit, by the base rules."""

from warodds.rules import D6, Dice, named, rule, total_within

USUAL_MORALE = 7
MORALE = (2, 12)
LEADERSHIP = (0, 3)


@rule
def rallies(dice: Dice, morale: int, leadership: int) -> bool:
    """Whether a disrupted unit rallies. `leadership` is that of an HQ with it. From the base rules; 2d6 is assumed."""
    return total_within(dice, "rally", 2, D6, named("morale", morale) + named("leadership", leadership))
