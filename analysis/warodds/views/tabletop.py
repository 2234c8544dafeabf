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
    width: float
    depth: float
    across: str
    up: str
    features: Sequence[Feature]
