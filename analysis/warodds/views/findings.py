"""Sentences computed from the data. Each is one whole template, so that a translation can reorder it freely."""

from typing import TYPE_CHECKING

from warodds.language import all_of, say
from warodds.questions import numbers
from warodds.questions.results import Estimate

if TYPE_CHECKING:
    import pandas as pd

FIGURES = ["value", "low", "high"]


def average_chance(cells: "pd.DataFrame") -> str:
    """The average of some cells. Averaging their intervals' ends is cautious, however the cells are correlated."""
    return numbers.percent(Estimate(*map(float, cells[FIGURES].mean())), 0)


def leaders(template: str, cells: "pd.DataFrame", by: str, *, lowest: bool = False) -> list[str]:
    """Names the units with the best average, with any that the trials cannot tell from them, unless that is all."""
    averages = cells.groupby(by, sort=False)[FIGURES].mean()
    best = averages.sort_values("value", ascending=lowest).iloc[0]
    level = averages[(averages["high"] >= best["low"]) & (averages["low"] <= best["high"])]
    if len(level) == len(averages):
        return []
    return [say(template, units=all_of(level.index), chance=average_chance(level))]
