"""What a report shows of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from warodds.questions.question import Question
from warodds.questions.results import Estimate
from warodds.rosters.roster import Roster

if TYPE_CHECKING:
    import pandas as pd


class ChartPlan(NamedTuple):
    """One chart of a sweep. `key` names its files, and its frame for the findings."""

    key: str
    show: str
    title: str
    reading: str = ""
    folded: bool = False


@dataclass(frozen=True)
class SweepPlan:
    """One sweep of the question of that name, and its charts of exact odds. One that `is_simulated` checks them."""

    question: str
    inputs: Mapping[str, object]
    charts: Sequence[ChartPlan]
    panel_titles: tuple[str, ...] = ()
    is_simulated: bool = True


Frames = Mapping[str, "pd.DataFrame"]
"""For each chart that was drawn, a row for each cell: the swept inputs, `value`, `low` and `high`.

Where the odds are known exactly, `exact` has the value as a fraction.
"""


class Priced(NamedTuple):
    """A roster's fair points by name, and those in each variant, by what it varies and its name.

    In a variant, a unit that never breaks even has a price of 0 or infinity.
    """

    roster: Roster[Any]
    fair: Mapping[str, Estimate]
    variants: Mapping[str, Mapping[str, Mapping[str, Estimate]]]
    question: Callable[[str], Question]


class Comparison(NamedTuple):
    """A table of units, whose first `text_columns` hold words. `notes` go under it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    """A page of the report. `label` is its short name in the list of pages.

    One on a roster may open with tables that follow from its prices. Its files begin with `stem`, or else `key`.
    """

    key: str
    title: str
    introduction: str
    sweeps: Sequence[SweepPlan]
    findings: Callable[[Frames], list[str]]
    label: str = ""
    on_prices: Callable[[Priced], Sequence[Comparison]] = lambda priced: ()
    stem: str = ""

    def stem_of(self, chart: ChartPlan) -> str:
        return f"{self.stem or self.key}-{chart.key}"


def roster_title(roster: Roster[Any]) -> str:
    """A bundled roster's name as words. A user's is their own text, and stays as it is."""
    return roster.name.replace("-", " ").title() if roster.provenance else roster.name
