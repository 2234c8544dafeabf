"""How closely simulation agreed with the exact answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betainc

FALSE_ALARM_RATE = 0.001


@dataclass(frozen=True)
class Agreement:
    """`adjusted_chance` bounds how often fair dice would stray as far as the worst comparison did, anywhere."""

    comparisons: int
    largest_gap: float
    share_inside: float
    adjusted_chance: float

    @property
    def holds(self) -> bool:
        return self.adjusted_chance >= FALSE_ALARM_RATE


def paired(simulated: pd.DataFrame, exact: pd.DataFrame) -> pd.DataFrame:
    """Each simulated chance beside the exact one, from the tidy frames of the same sweep."""
    keys = [column for column in exact if column != "probability"]
    pairs = simulated.merge(exact.rename(columns={"probability": "exact"}), on=keys, validate="one_to_one")
    return pairs[["count", "low", "high", "exact"]].assign(trials=simulated.attrs["trials"])


def agreement_of(pairs: Sequence[pd.DataFrame]) -> Agreement:
    """An exact binomial test of each chance, with Bonferroni's correction, which holds however they are correlated.

    Cells share their dice, so equal cells count once. So do impossible or certain outcomes, unless they went wrong.
    """
    rows = pd.concat(pairs).drop_duplicates()
    rows = rows[rows["exact"].between(0, 1, inclusive="neither") | (rows["count"] != rows["exact"] * rows["trials"])]
    if rows.empty:
        return Agreement(0, 0.0, 1.0, 1.0)
    count, trials, exact = rows["count"], rows["trials"], rows["exact"]
    tails = np.minimum(_at_least(count, trials, exact), _at_least(trials - count, trials, 1 - exact))
    return Agreement(
        comparisons=len(rows),
        largest_gap=float((count / trials - exact).abs().max()),
        share_inside=float(exact.between(rows["low"], rows["high"]).mean()),
        adjusted_chance=min(float(2 * tails.min() * len(rows)), 1.0),
    )


def _at_least(count: "pd.Series[int]", trials: "pd.Series[int]", chance: "pd.Series[float]") -> NDArray[np.float64]:
    """A binomial tail. `scipy.stats` has one too, but takes half a second to import."""
    return np.where(count > 0, betainc(np.maximum(count, 1), trials - count + 1, chance), 1)
