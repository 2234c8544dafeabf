"""A sweep's measure laid out as rows, columns and panels, for tables and charts alike."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from warodds.language import localised, say
from warodds.publish.words import input_name, value_text
from warodds.questions import numbers
from warodds.questions.inputs import Plain
from warodds.questions.measures import Mean, Measure
from warodds.questions.results import Estimate
from warodds.questions.sweeps import Sweep

LEFT_OUT = "-"

Place = tuple[Plain, ...]


@dataclass(frozen=True)
class Grid:
    """The first swept input makes the rows, the second the columns, and the rest the panels."""

    sweep: Sweep
    measure: Measure
    panel_titles: tuple[str, ...] = ()

    @property
    def is_mean(self) -> bool:
        return isinstance(self.measure, Mean)

    @cached_property
    def estimates(self) -> dict[Place, Estimate]:
        return {tuple(cell.place.values()): cell.odds.stated(self.measure) for cell in self.sweep.cells}

    @cached_property
    def axes(self) -> dict[str, list[Plain]]:
        """Each swept input's values, less those for which every cell was left out."""
        used = [set(values) for values in zip(*self.estimates, strict=True)]
        axes = zip(self.sweep.axes.items(), used, strict=True)
        return {name: [value for value in values if value in kept] for (name, values), kept in axes}

    @cached_property
    def panels(self) -> list[dict[str, Plain]]:
        names = list(self.axes)[2:]
        filled = {place[2:] for place in self.estimates}
        places = product(*(self.axes[name] for name in names))
        return [dict(zip(names, place, strict=True)) for place in places if place in filled]

    @cached_property
    def decimals(self) -> int:
        if self.is_mean:
            return numbers.supported_decimals(self.estimates.values(), scale=1, exact=2)
        return numbers.supported_decimals(self.estimates.values())

    def panel_title(self, panel: dict[str, Plain]) -> str:
        if self.panel_titles:
            return self.panel_titles[self.panels.index(panel)]
        declared = self.sweep.question.inputs.declared
        return ", ".join(
            f"{input_name(name)}{':' * isinstance(value, bool)} {value_text(value, declared[name])}"
            for name, value in panel.items()
        )

    def labels(self, name: str) -> list[str]:
        return [value_text(value, self.sweep.question.inputs.declared[name]) for value in self.axes[name]]

    @property
    def has_gaps(self) -> bool:
        rows_and_columns = prod(len(values) for values in list(self.axes.values())[:2])
        return len(self.estimates) < rows_and_columns * len(self.panels)

    def cells(self, panel: dict[str, Plain]) -> list[list[Estimate | None]]:
        rows, columns, *_ = self.axes.values()
        return [[self.estimates.get((row, column, *panel.values())) for column in columns] for row in rows]

    def text(self, estimate: Estimate | None, most_decimals: int = numbers.MOST_DECIMALS) -> str:
        if estimate is None:
            return LEFT_OUT
        written = numbers.average if self.is_mean else numbers.percent
        return written(estimate, min(self.decimals, most_decimals))

    def interval_text(self, estimate: Estimate) -> str:
        return (numbers.average_interval if self.is_mean else numbers.percent_interval)(estimate, self.decimals)

    def margin_line(self) -> str:
        margin = max(estimate.margin for estimate in self.estimates.values())
        if not margin:
            return ""
        if self.is_mean:
            return say("Each 95% interval reaches at most {margin} either way.", margin=localised(f"{margin:.2g}"))
        return margin_in_points(margin)


def margin_in_points(margin: float) -> str:
    widest = localised(f"{margin * 100:.2g}")
    return say("Each 95% interval reaches at most {margin} percentage points either way.", margin=widest)
