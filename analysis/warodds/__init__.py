"""Exact and Monte Carlo odds for tabletop wargames.

>>> from warodds import urban_war as uw
>>> uw.shot.exact(sh=5, dam=4, t=4, cover="solid").probability("killed")
Fraction(3, 20)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from warodds.display import display_with
from warodds.errors import (
    CellsLeftOutWarning,
    ForbiddenError,
    InputError,
    OutputError,
    PriceWarning,
    RosterError,
    RosterWarning,
    RuleError,
    RuleWarning,
    ScenarioError,
    WaroddsError,
)
from warodds.version import __version__

if TYPE_CHECKING:
    from warodds import balance, nations_at_war, plot, rules, urban_war
    from warodds.game import read_roster

__all__ = [
    "CellsLeftOutWarning",
    "ForbiddenError",
    "InputError",
    "OutputError",
    "PriceWarning",
    "RosterError",
    "RosterWarning",
    "RuleError",
    "RuleWarning",
    "ScenarioError",
    "WaroddsError",
    "__version__",
    "balance",
    "nations_at_war",
    "plot",
    "read_roster",
    "rules",
    "urban_war",
]


def __getattr__(name: str) -> Any:
    """The games load on first use."""
    if name == "read_roster":
        return import_module("warodds.game").read_roster
    if name in __all__:
        return import_module(f"warodds.{name}")
    raise AttributeError(f"module 'warodds' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _as_html(result: object) -> str:
    from warodds.publish.notebook import html_of  # only once Jupyter asks, since it is slow to load

    return html_of(result)


display_with(_as_html)
