"""Sentences computed from the data. Each is one whole template, so that a translation can reorder it freely."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from warodds.language import all_of, say
from warodds.questions import numbers
from warodds.questions.results import Estimate

if TYPE_CHECKING:
    import pandas as pd


def average(cells: "pd.DataFrame") -> Estimate:
    """Exact if the cells are. Averaging their intervals' ends is cautious, however the cells are correlated."""
    if "exact" not in cells:
        return Estimate(*map(float, cells[["value", "low", "high"]].mean()))
    value = sum(cells["exact"]) / len(cells)
    return Estimate(value, float(value), float(value))


def averages(cells: "pd.DataFrame", by: str) -> dict[Any, Estimate]:
    return {key: average(group) for key, group in cells.groupby(by, sort=False)}


def average_chance(cells: "pd.DataFrame") -> str:
    return numbers.percent(average(cells), 0)


def leaders(template: str, cells: "pd.DataFrame", by: str, *, lowest: bool = False) -> list[str]:
    """Names the units with the best average, with any that the trials cannot tell from them, unless that is all."""
    by_unit = averages(cells, by)
    best = (min if lowest else max)(by_unit.values(), key=attrgetter("value"))
    level = [name for name, each in by_unit.items() if not differ([each, best])]
    if len(level) == len(by_unit):
        return []
    return [say(template, units=all_of(level), chance=average_chance(cells[cells[by].isin(level)]))]


def differ(estimates: Iterable[Estimate]) -> bool:
    """Whether the intervals of the lowest and the highest are clear of each other."""
    in_order = sorted(estimates)
    return in_order[-1].low > in_order[0].high
