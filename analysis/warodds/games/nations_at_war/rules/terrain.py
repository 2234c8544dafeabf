"""What terrain does for the units in it, from the base rules."""

from enum import IntEnum

from warodds.rules import rule


class Terrain(IntEnum):
    CLEAR = 0
    CULTIVATED = 1
    ROUGH = 2
    WOODS = 3
    CITY = 4


@rule
def terrain_dice(terrain: Terrain, hard: bool) -> int:
    """The defence dice that a terrain gives a hard or a soft target. From the base rules."""
    if terrain == Terrain.CITY:
        return 1 if hard else 2
    if terrain == Terrain.ROUGH or terrain == Terrain.WOODS:
        return 1
    if terrain == Terrain.CULTIVATED:
        return 0 if hard else 1
    return 0


@rule
def terrain_cost(terrain: Terrain, hard: bool) -> int:
    """The movement points to enter a terrain. From the base rules."""
    return 2 if hard and terrain != Terrain.CLEAR else 1


@rule
def terrain_conceals(terrain: Terrain, hard: bool) -> bool:
    return terrain != Terrain.CLEAR and not (hard and terrain == Terrain.CULTIVATED)
