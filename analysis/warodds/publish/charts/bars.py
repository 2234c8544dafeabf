"""Bars: a sweep over one input, or the distribution of one outcome."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from warodds.errors import InputError
from warodds.language import say
from warodds.publish.answers import shown_codes
from warodds.publish.charts.frame import Size
from warodds.publish.charts.style import LABEL_POINTS, Style, text_height, text_inches, tick_numbers, wrapped
from warodds.publish.grids import Grid
from warodds.publish.words import input_title, outcome_name, outcome_value_text
from warodds.questions import numbers
from warodds.questions.inputs import sentence_case
from warodds.questions.measures import Condition
from warodds.questions.outcomes import STEPS, Outcome
from warodds.questions.results import Estimate, Odds

BAR_HEIGHT, LEAST_BAR_HEIGHT = 0.28, 0.17
WIDTH, LEAST_WIDTH = 5.0, 1.9
LEAST_HEIGHT = 1.25
MOST_BARS = 300
RARE = 0.001


@dataclass(frozen=True)
class Bars:
    axis_title: str
    labels: list[str]
    estimates: list[Estimate]
    texts: list[str]
    is_mean: bool = False
    note: str = ""

    def __post_init__(self) -> None:
        if len(self.labels) > MOST_BARS:
            raise InputError(f"{len(self.labels):,} bars are too many to draw. The limit is {MOST_BARS}.")

    @property
    def inches(self) -> Size:
        return self._size(WIDTH, BAR_HEIGHT)

    @property
    def least_inches(self) -> Size:
        return self._size(LEAST_WIDTH, LEAST_BAR_HEIGHT)

    def draw(self, ax: Axes, style: Style) -> None:
        places = range(len(self.labels))
        ax.barh(places, [float(estimate.value) for estimate in self.estimates], color=style.theme.bar, height=0.7)
        for place, estimate, text in zip(places, self.estimates, self.texts, strict=True):
            if not estimate.exact:
                ends = [estimate.low, estimate.high]
                ax.plot(ends, [place, place], color=style.theme.ink, marker="|", lw=1, clip_on=False)
            looks: dict[str, Any] = {"textcoords": "offset points", "va": "center", "annotation_clip": False}
            ax.annotate(text, (estimate.high, place), (4 * style.scale, 0), **looks)
        ax.set(xlim=(0, max(estimate.high for estimate in self.estimates) or 1), ylim=(len(places) - 0.4, -0.6))
        ax.set_yticks(places, self.labels)
        ax.tick_params(axis="y", length=0)
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        ax.xaxis.set_major_formatter(tick_numbers(percent=not self.is_mean))
        ax.set_xlabel(self._titles()[0], size=LABEL_POINTS * style.scale)
        ax.set_ylabel(self._titles()[1], size=LABEL_POINTS * style.scale)

    def _titles(self) -> tuple[str, str]:
        figure, height = figure_title(self.is_mean, self.estimates), LEAST_BAR_HEIGHT * len(self.labels)
        return wrapped(figure, 2.6, LABEL_POINTS), wrapped(self.axis_title, max(height, LEAST_HEIGHT), LABEL_POINTS)

    def _size(self, width: float, bar_height: float) -> Size:
        below, left = (text_height(title, LABEL_POINTS) for title in self._titles())
        words = max(map(text_inches, self.labels)) + max(map(text_inches, self.texts))
        return width + left + words + 0.25, max(bar_height * len(self.labels), LEAST_HEIGHT) + below + 0.35


def figure_title(is_mean: bool, estimates: Iterable[Estimate]) -> str:
    if all(estimate.exact for estimate in estimates):
        return say("Average") if is_mean else say("Chance")
    return say("Average, with its 95% interval") if is_mean else say("Chance, with its 95% interval")


def sweep_bars(grid: Grid) -> Bars:
    (name,) = grid.axes
    estimates = list(grid.estimates.values())
    title = input_title(grid.sweep.question.inputs.declared[name])
    return Bars(title, grid.labels(name), estimates, [grid.text(estimate, 2) for estimate in estimates], grid.is_mean)


def distribution_bars(odds: Odds[Any], outcome: Outcome, *, at_least: bool) -> Bars:
    """A long tail of empty bars becomes one. At least the lowest value is certain, so that view leaves it out."""
    if outcome is STEPS:
        raise InputError("show: only the average of steps is known, so it has no distribution. Sweep an input.")
    codes = shown_codes(odds, outcome)
    tails = [odds.stated(Condition(outcome, ">=", (code,))) for code in codes]
    rare = next((index for index, tail in enumerate(tails) if tail.high < RARE), len(codes))
    folded = outcome.numeric and len(codes) - rare > 2
    kept = range(int(at_least and len(codes) > 1), rare + 1 if folded else len(codes))
    labels, chances = [], []
    for index in kept:
        value, is_tail = outcome_value_text(outcome, codes[index]), at_least or (folded and index == rare)
        chances.append(tails[index] if is_tail else odds.stated(Condition(outcome, "=", (codes[index],))))
        labels.append(say("{value} or more", value=value) if is_tail else value)
    decimals = min(numbers.supported_decimals(chances), 2)
    return Bars(
        sentence_case(outcome_name(outcome).replace("_", " ")),
        labels,
        chances,
        [numbers.percent(chance, decimals) for chance in chances],
    )
