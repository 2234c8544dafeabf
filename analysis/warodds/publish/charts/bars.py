"""Bars: a sweep over one input, or the distribution of one outcome."""

from dataclasses import dataclass
from typing import Any

from matplotlib.figure import FigureBase
from matplotlib.ticker import PercentFormatter

from warodds.engine.measures import Condition
from warodds.engine.outcomes import Event, Outcome
from warodds.engine.results import Estimate, Odds
from warodds.engine.sweeps import Sweep
from warodds.errors import InputError
from warodds.publish import numbers
from warodds.publish.answers import shown_codes
from warodds.publish.captions import input_title, value_text
from warodds.publish.charts.style import BAR, INK, text_inches
from warodds.publish.grids import Grid

BAR_HEIGHT = 0.28
MOST_BARS = 300
RARE = 0.001


@dataclass(frozen=True)
class Bars:
    axis_title: str
    labels: list[str]
    estimates: list[Estimate]
    texts: list[str]
    is_mean: bool = False

    @property
    def inches(self) -> tuple[float, float]:
        if len(self.labels) > MOST_BARS:
            raise InputError(f"{len(self.labels):,} bars are too many to draw. The limit is {MOST_BARS}.")
        height = max(BAR_HEIGHT * len(self.labels), text_inches(self.axis_title) * 1.1, 1.2)
        return 5.8 + max(map(text_inches, self.labels)), height + 0.6

    def draw(self, figure: FigureBase) -> None:
        ax = figure.add_subplot()
        places = range(len(self.labels))
        ax.barh(places, [float(estimate.value) for estimate in self.estimates], color=BAR, height=0.7)
        for place, estimate, text in zip(places, self.estimates, self.texts, strict=True):
            if not estimate.exact:
                ax.plot([estimate.low, estimate.high], [place, place], color=INK, marker="|", lw=1)
            ax.annotate(text, (estimate.high, place), (4, 0), textcoords="offset points", va="center")
        highest = max(estimate.high for estimate in self.estimates) or 1
        ax.set(xlim=(0, highest * 1.15), ylim=(len(places) - 0.4, -0.6), ylabel=self.axis_title)
        ax.set_yticks(places, self.labels)
        ax.tick_params(axis="y", length=0)
        interval = "" if self.estimates[0].exact else ", with its 95% interval"
        ax.set_xlabel(("Average" if self.is_mean else "Chance") + interval)
        if not self.is_mean:
            ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(highest * 1.15, 1.001)])
            ax.xaxis.set_major_formatter(PercentFormatter(1))


def sweep_bars(grid: Grid) -> Bars:
    (name,) = grid.axes
    estimates = list(grid.estimates.values())
    labels = [value_text(value) for (value,) in grid.estimates]
    title = input_title(grid.sweep.question.inputs.declared[name])
    return Bars(title, labels, estimates, [grid.text(estimate, 2) for estimate in estimates], grid.is_mean)


def distribution_bars(sweep: Sweep, outcome: Outcome) -> Bars:
    odds = sweep.cells[0].odds
    codes = shown_codes(odds, outcome)
    chances = [odds.estimate(Condition(outcome, "=", (code,))) for code in codes]
    rare = next((index for index, code in enumerate(codes) if _at_least(odds, outcome, code).high < RARE), len(codes))
    folded = outcome.numeric and len(codes) - rare > 2
    if folded:  # a long tail of empty bars becomes one
        codes, chances = codes[: rare + 1], [*chances[:rare], _at_least(odds, outcome, codes[rare])]
    decimals = min(numbers.supported_decimals(chances), 2)
    labels = [value_text(bool(code) if isinstance(outcome, Event) else outcome.value_of(code)) for code in codes]
    labels[-1] += " or more" if folded else ""
    return Bars(outcome.name, labels, chances, [numbers.percent(chance, decimals) for chance in chances])


def _at_least(odds: Odds[Any], outcome: Outcome, code: int) -> Estimate:
    return odds.estimate(Condition(outcome, ">=", (code,)))
