"""What `why` gives back."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from warodds.balance.fighting.draws import Real
from warodds.battles.tally import Cells
from warodds.display import Displayed
from warodds.questions.results import SimulatedOdds
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Tabletop

COLUMNS = {
    "units": "side name faction count points damage_dealt damage_taken friendly_fire survival on_objective activations"
    " idle",
    "damage": "side name target_side target damage",
    "weapons": "side name weapon attacks damage used",
    "rules": "side name rule times",
    "rounds": "round decided over a_ahead b_ahead a_left b_left a_score b_score",
    "endings": "ending share a b draw rounds",
    "scenarios": "scenario score low high first_player first_low first_high first_clear side_a side_low side_high"
    " side_clear length decided_by_half comebacks by_tie_break",
}
MAY_BE_BLANK = (
    "points friendly_fire on_objective activations idle times first_player first_low first_high"
    " side_a side_low side_high"
)


class Places(NamedTuple):
    """In one scenario: by side, `STOOD` or `FELL`, and cell, how many units did so in an average fight."""

    ground: Tabletop | HexMap | None
    cells: Cells
    counts: Real


@dataclass(frozen=True, eq=False, repr=False)
class Why(Displayed):
    """`score` is side A's. `first_player` and `side_a` have the `score`, `low`, `high` and `clear` of those edges.

    A review of the scenarios has no teams `a` and `b`, and no tables of units: each of its `armies` fought itself.
    `odds` has the outcomes of each matchup, as `simulate` gives them, and `places` where units go and fall.
    """

    a: str | None
    b: str | None
    armies: list[str]
    score: float
    low: float
    high: float
    first_player: dict[str, Any]
    side_a: dict[str, Any]
    length: float
    decided_by_half: float
    comebacks: float
    units: pd.DataFrame
    damage: pd.DataFrame
    weapons: pd.DataFrame
    rules: pd.DataFrame
    rounds: pd.DataFrame
    endings: pd.DataFrame
    scenarios: pd.DataFrame
    odds: list[SimulatedOdds]
    places: dict[str, Places]

    @property
    def is_review(self) -> bool:
        return self.a is None

    @property
    def trials(self) -> int:
        return sum(each.trials for each in self.odds)

    def __repr__(self) -> str:
        what = f"a review of {len(self.scenarios)} scenarios" if self.is_review else f"{self.a} against {self.b}"
        return f"<Why {what}: side A scores {self.score:.1%}>"
