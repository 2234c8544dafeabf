"""What `playtests` gives back. Every table has its columns even when it has no rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from warodds.balance.playtesting.prediction import Prediction
from warodds.balance.results import Basis
from warodds.display import Displayed

COLUMNS = {
    "units": "name games effect low high verdict settled points fair_points score expected more_games "
    "confounded_with not_played caveat or_its_player faction",
    "log": "row date a b scenario player_a player_b winner chance_a chance_b chance_draw chance_of_result "
    "not_played notes",
    "players": "name games score expected strength low high",
    "next_games": "a b scenario teaches points_a points_b chance_a chance_b chance_draw",
    "unexplained": "name direction rivals",
}
MAY_BE_BLANK = ("points", "fair_points", "more_games", "points_a", "points_b")


def frame(table: str, rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    result = pd.DataFrame(list(rows), columns=COLUMNS[table].split())
    return result.astype({name: float for name in result if name in MAY_BE_BLANK})


@dataclass(frozen=True, eq=False, repr=False)
class Playtests(Displayed):
    """A unit's `effect` is the points that it was worth at the table, less its fair points in the model.

    `as-modelled` means only that no difference was shown. A unit is `settled` if it is flagged, or if an effect of
    the share `detect` would have shown. `more_games` is how many more like the log's would settle half of the others.
    `unexplained` has the differences that are shown, but that cannot be laid on one unit. A unit that is flagged
    `or_its_player` was often fielded by someone unnamed, whose skill may be the cause.
    """

    basis: Basis
    source: str
    games: int
    units: pd.DataFrame
    log: pd.DataFrame
    players: pd.DataFrame
    next_games: pd.DataFrame
    unexplained: pd.DataFrame
    prediction: Prediction | None
    detect: float
    more_games: float
    not_fielded: list[str]
    usual_scenarios: list[str]
    slope: float
    notes: list[str]

    @property
    def flagged(self) -> pd.DataFrame:
        """The units that are stronger or weaker than modelled."""
        return self.units[self.units["verdict"] != "as-modelled"]

    def __repr__(self) -> str:
        return f"<Playtests: {self.games} games, {len(self.flagged)} of {len(self.units)} units flagged>"
