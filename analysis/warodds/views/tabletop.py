"""The ground of a narrated fight, for its picture."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple


class Ground(Enum):
    """How an area is drawn."""

    OBJECTIVE = "objective"
    LIGHT_COVER = "light cover"
    HEAVY_COVER = "heavy cover"
    BUILDING = "building"
    DIFFICULT = "difficult"
    WOODS = "woods"
    ZONE_A = "zone a"
    ZONE_B = "zone b"


class Feature(NamedTuple):
    """A rectangle about (x, y) or, if it `is_round`, the ellipse that fits it."""

    label: str
    ground: Ground
    x: float
    y: float
    width: float
    depth: float
    is_round: bool = False


class Tabletop(NamedTuple):
    """Objectives are numbered in the order of `features`. `bases` has the diameter of each unit of A, and of B."""

    width: float
    depth: float
    across: str
    up: str
    features: Sequence[Feature]
    bases: tuple[Sequence[float], Sequence[float]] = ((), ())
