"""The hex map of a narrated fight, for its picture."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple


class Sign(Enum):
    """How a hex's terrain, or something that is added to it, is drawn."""

    OPEN = auto()
    FURROWS = auto()
    STONES = auto()
    TREES = auto()
    HOUSES = auto()
    WATER = auto()
    HILL = auto()
    ROAD = auto()
    BRIDGE = auto()
    EARTHWORKS = auto()
    OBJECTIVE = auto()


class MapHex(NamedTuple):
    """`label` is what the narration calls it."""

    label: str
    signs: frozenset[Sign]


class HexMap(NamedTuple):
    """Every second row lies half a hex to the right. `names` has the game's word for each sign that it uses.

    A fight's marks are in axial coordinates: the second is the row, and the first is the column less half of that.
    """

    rows: Sequence[Sequence[MapHex]]
    names: Mapping[Sign, str]
