"""What an audit gives back."""

from dataclasses import dataclass

import pandas as pd

from warodds.balance.results import Basis
from warodds.display import Displayed

SCENARIO_COLUMNS = ["scenario", "score", "low", "high", "fights"]
FIGURES = ("gain", "low", "high", "gain_points", "points_low", "points_high")
UNIT_COLUMNS = ["name", "faction", "fair_points", *FIGURES, "clear", "reason"]


@dataclass(frozen=True, eq=False)
class Audit(Displayed):
    """`score` is that of search against the usual play, in `fights` at fair points. `basis` is that of the prices.

    `worth` is the share of an army's points that would gain it as much. In `units`, `gain` is the score that search
    adds to an army of that unit, and `gain_points` is what that is worth on one. A unit is `clear` if it gains more or
    less than the typical one, beyond chance.
    """

    basis: Basis
    score: float
    low: float
    high: float
    worth: float
    fights: int
    scenarios: pd.DataFrame
    units: pd.DataFrame
