"""Lines with interval bands. The first swept input runs along, the second makes the lines, and the rest panels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from warodds.errors import InputError
from warodds.publish.charts.bars import figure_title
from warodds.publish.charts.frame import Size
from warodds.publish.charts.labels import ColumnLabels
from warodds.publish.charts.panels import Panels, choices_across
from warodds.publish.charts.style import LABEL_POINTS, Style, text_height, text_inches, tick_numbers, wrapped
from warodds.publish.grids import Grid
from warodds.publish.words import input_title
from warodds.questions.inputs import Plain

MARKERS = "os^DvPX<>h"
DASHES = ("-", "--", ":", "-.")
LEAST_PANEL, USUAL_PANEL, LONE_PANEL = (1.9, 1.5), (3.2, 2.2), (5.0, 3.0)
MOST_MARKED = 25
MOST_PANELS = 24
MOST_NAMES = 150


def line_layouts(grid: Grid) -> list["Lines"]:
    sizes = [len(values) for values in grid.axes.values()]
    if sizes[1:] and sizes[1] > len(MARKERS):
        raise InputError(f"{sizes[1]} lines cannot be told apart. Sweep {len(MARKERS)} at most, or draw a heatmap.")
    if len(grid.panels) > MOST_PANELS or (sizes[0] > MOST_NAMES and not Lines(grid, 1).is_numeric):
        raise InputError(
            f"that is too much to draw as lines. The limits are {MOST_PANELS} panels and {MOST_NAMES} names."
        )
    return [Lines(grid, across) for across in choices_across(len(grid.panels), USUAL_PANEL[0])]


@dataclass(frozen=True)
class Lines:
    grid: Grid
    across: int
    note: str = ""

    @property
    def is_numeric(self) -> bool:
        return all(type(value) in (int, float) for value in self._along)

    @property
    def inches(self) -> Size:
        return self._size(self._panels(USUAL_PANEL if len(self.grid.panels) > 1 else LONE_PANEL))

    @property
    def least_inches(self) -> Size:
        return self._size(self._panels(LEAST_PANEL))

    def draw(self, ax: Axes, style: Style) -> None:
        panels = self._panels(LEAST_PANEL).axes(ax, style)
        for index, (inset, panel) in enumerate(zip(panels, self.grid.panels, strict=True)):
            lines = [self._draw_line(inset, style, number, panel) for number in range(len(self._series))]
            self._label(inset, style, first_in_row=index % self.across == 0)
        if self._legend:  # labels are given, since matplotlib would skip a name that starts with an underscore
            title, labels = self._legend
            ax.legend(
                lines, labels, title=title, loc="upper left", bbox_to_anchor=(1, 1), handlelength=2.6, alignment="left"
            )

    @property
    def _along(self) -> list[Plain]:
        return next(iter(self.grid.axes.values()))

    @property
    def _series(self) -> list[tuple[Plain, ...]]:
        return [(value,) for value in [*self.grid.axes.values()][1]] if len(self.grid.axes) > 1 else [()]

    @cached_property
    def _legend(self) -> tuple[str, list[str]] | None:
        if len(self.grid.axes) < 2:
            return None
        name = [*self.grid.axes][1]
        labels = self.grid.labels(name)
        return wrapped(self._input_title(name), max(1.1, max(map(text_inches, labels)) + 0.4)), labels

    @cached_property
    def _names(self) -> ColumnLabels | None:
        labels = self.grid.labels(next(iter(self.grid.axes)))
        return None if self.is_numeric else ColumnLabels(labels, LEAST_PANEL[0] / len(labels), 0.1, USUAL_PANEL[0])

    @cached_property
    def _titles(self) -> tuple[str, str]:
        figure = figure_title(self.grid.is_mean, self.grid.estimates.values())
        along = self._input_title(next(iter(self.grid.axes)))
        return wrapped(along, LEAST_PANEL[0], LABEL_POINTS), wrapped(figure, LEAST_PANEL[1], LABEL_POINTS)

    def _input_title(self, name: str) -> str:
        return input_title(self.grid.sweep.question.inputs.declared[name])

    def _panels(self, size: Size) -> Panels:
        width = max(size[0], self._names.column_width * len(self._along) if self._names else 0)
        below = (self._names.height + 0.05 if self._names else 0.27) + text_height(self._titles[0], LABEL_POINTS) + 0.1
        titles = [self.grid.panel_title(panel) if panel else "" for panel in self.grid.panels]
        return Panels(titles, self.across, (width, size[1]), below, gap=0.3)

    def _size(self, panels: Panels) -> Size:
        width, height = panels.inches
        title, labels = self._legend or ("", [""])
        legend = max(text_inches(title), max(map(text_inches, labels)) + 0.45) + 0.25 if self._legend else 0.1
        height = max(height + 0.1, text_height(title) + 0.2 * len(labels) + 0.3)
        return width + legend + text_height(self._titles[1], LABEL_POINTS) + 0.6, height

    def _draw_line(self, ax: Axes, style: Style, number: int, panel: dict[str, Plain]) -> Any:
        cells = [self.grid.estimates.get((value, *self._series[number], *panel.values())) for value in self._along]
        places = np.array(self._along if self.is_numeric else range(len(cells)), float)
        order = np.argsort(places)
        value, low, high = np.array([cell or (np.nan,) * 3 for cell in cells], float)[order].T
        colour = style.theme.lines[number % len(style.theme.lines)]
        if (high > low).any():
            ax.fill_between(places[order], low, high, color=colour, alpha=0.22, lw=0)
        marks: dict[str, Any] = {"marker": MARKERS[number], "mfc": "none", "markevery": -(-len(cells) // MOST_MARKED)}
        dashes = DASHES[number % len(DASHES)]
        return ax.plot(places[order], value, color=colour, ls=dashes, clip_on=False, in_layout=False, **marks)[0]

    def _label(self, ax: Axes, style: Style, *, first_in_row: bool) -> None:
        highest = max(estimate.high for estimate in self.grid.estimates.values()) * 1.05 or 1
        ax.set_ylim(0, highest if self.grid.is_mean else min(highest, 1))
        ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
        ax.yaxis.set_major_formatter(tick_numbers(percent=not self.grid.is_mean))
        ax.tick_params(labelleft=first_in_row)
        ax.grid(axis="y")
        if self._names:
            ax.set_xlim(-0.5, len(self._along) - 0.5)
            self._names.put_on(ax, style)
        else:
            along = np.array(self._along, float)
            ax.set_xlim(along.min() - (margin := 0.04 * np.ptp(along) or 0.5), along.max() + margin)
            ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=bool(np.ptp(along) >= 1)))
            ax.xaxis.set_major_formatter(tick_numbers(percent=False))
        ax.set_xlabel(self._titles[0], size=LABEL_POINTS * style.scale)
        ax.set_ylabel(self._titles[1] if first_in_row else "", size=LABEL_POINTS * style.scale)
