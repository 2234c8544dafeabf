"""Range bands. The reference sheet names them; that each includes its end is assumed."""

from enum import IntEnum

from warodds.rules import rule

BAND_INCHES = 12
LONGEST_RANGE = 48


class Band(IntEnum):
    """Each member's value is the number of bands beyond short."""

    SHORT = 0
    MEDIUM = 1
    LONG = 2
    EXTREME = 3


@rule
def band_at(inches: float) -> Band:
    if inches <= BAND_INCHES:
        return Band.SHORT
    if inches <= 2 * BAND_INCHES:
        return Band.MEDIUM
    return Band.LONG if inches <= 3 * BAND_INCHES else Band.EXTREME
