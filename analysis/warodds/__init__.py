"""Exact and Monte Carlo odds for tabletop wargames.

>>> from warodds import urban_war as uw
>>> uw.shot.exact(sh=5, dam=4, t=4, cover="solid").probability("killed")
Fraction(3, 20)
"""

from warodds import nations_at_war, urban_war
from warodds.errors import (
    CellsLeftOutWarning,
    ForbiddenError,
    InputError,
    OutputError,
    RosterError,
    RuleError,
    WaroddsError,
)
from warodds.games.catalogue import read_roster
from warodds.version import __version__

__all__ = [
    "CellsLeftOutWarning",
    "ForbiddenError",
    "InputError",
    "OutputError",
    "RosterError",
    "RuleError",
    "WaroddsError",
    "__version__",
    "nations_at_war",
    "read_roster",
    "urban_war",
]
