"""A matrix as a heatmap, or as small multiples where it has several panels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import Normalize

from warodds.errors import InputError
from warodds.language import say
from warodds.publish.charts.frame import Size
from warodds.publish.charts.labels import LINE, ColumnLabels
from warodds.publish.charts.panels import Panels, beside, choices_across
from warodds.publish.charts.style import (
    CELL_POINTS,
    LABEL_POINTS,
    Style,
    ink_on,
    text_height,
    text_inches,
    tick_numbers,
    wrapped,
)
from warodds.publish.matrices import Matrix, Panel, Shows

CELL_PADDING = 0.08
ROOMY_CELL = (0.05, 0.3)
"""The width that a cell gains, and the height that it has, where there is room."""
LEAST_PANEL, USUAL_PANEL = (1.7, 1.25), (2.6, 1.3)
COLOUR_BAR = 0.95
MOST_CELLS = 20_000
MOST_SIDE = 150
MOST_PANELS = 60


def heatmap_layouts(matrix: Matrix) -> list["Heatmaps"]:
    _check_size(matrix)
    texts = {text for panel in matrix.panels for line in panel.texts for text in line}
    cell = max(text_inches(text, CELL_POINTS) for text in texts) + CELL_PADDING
    across = choices_across(len(matrix.panels), Heatmaps(matrix, 1, cell).panel_size(roomy=True)[0])
    written = [Heatmaps(matrix, each, cell, widest_row) for widest_row in (6, 0) for each in across]
    note = say("The cells are too small for their figures.")
    return written + [Heatmaps(matrix, each, LINE, 0, note) for each in across]


@dataclass(frozen=True)
class Heatmaps:
    """Sized from the text that it holds. With a `note`, the cells have colour only."""

    matrix: Matrix
    across: int
    cell_width: float
    widest_row: float = 6
    note: str = ""

    @property
    def inches(self) -> Size:
        return self._size(self._panels(roomy=True))

    @property
    def least_inches(self) -> Size:
        return self._size(self._panels(roomy=False))

    def panel_size(self, *, roomy: bool) -> Size:
        wider, height = ROOMY_CELL if roomy and not self.note else (0, LINE if self.note else 0.19)
        least = USUAL_PANEL if roomy else LEAST_PANEL
        width = (self._columns.column_width + wider) * len(self.matrix.columns)
        return max(width, least[0]), max(height * len(self.matrix.rows), least[1])

    def draw(self, ax: Axes, style: Style) -> None:
        matrix = self.matrix
        highest = np.nanmax([panel.values for panel in matrix.panels]) if matrix.shows == Shows.MEAN else 1
        colours = style.theme.two_sided if matrix.shows == Shows.SCORE else style.theme.one_sided
        scale = ScalarMappable(Normalize(0, highest or 1), colours)  # one scale for all chances, so charts compare
        panels = self._panels(roomy=False).axes(ax, style)
        for index, (inset, panel) in enumerate(zip(panels, matrix.panels, strict=True)):
            self._draw_cells(inset, panel, scale, style)
            self._label(inset, style, first_in_row=index % self.across == 0)
        bar = Colorbar(beside(ax, style, 0.12, 0.14, 3), scale, format=tick_numbers(percent=matrix.shows != Shows.MEAN))
        bar.set_label(say(matrix.shows.value))
        bar.outline.set_visible(False)
        if bar.solids:
            bar.solids.set_edgecolor("face")

    @cached_property
    def _columns(self) -> ColumnLabels:
        overhang = max(map(text_inches, self.matrix.rows)) + 0.2 if self.across == 1 else 0.1
        room = max(self.cell_width, LEAST_PANEL[0] / len(self.matrix.columns))
        return ColumnLabels(self.matrix.columns, room, overhang, self.widest_row)

    @cached_property
    def _axis_titles(self) -> tuple[str, str]:
        width, height = self.panel_size(roomy=False)
        return wrapped(self.matrix.column_title, width, LABEL_POINTS), wrapped(
            self.matrix.row_title, height, LABEL_POINTS
        )

    def _panels(self, *, roomy: bool) -> Panels:
        below = self._columns.height + text_height(self._axis_titles[0], LABEL_POINTS) + 0.1
        return Panels([panel.title for panel in self.matrix.panels], self.across, self.panel_size(roomy=roomy), below)

    def _size(self, panels: Panels) -> Size:
        left = max(map(text_inches, self.matrix.rows)) + text_height(self._axis_titles[1], LABEL_POINTS) + 0.15
        return left + panels.inches[0] + COLOUR_BAR, panels.inches[1] + 0.1

    def _draw_cells(self, ax: Axes, panel: Panel, scale: Any, style: Style) -> None:
        edges = np.arange(len(self.matrix.columns) + 1) - 0.5, np.arange(len(self.matrix.rows) + 1) - 0.5
        looks: dict[str, Any] = {"edgecolors": style.theme.paper, "lw": 0.5 * style.scale, "in_layout": False}
        ax.pcolormesh(*edges, np.ma.masked_invalid(panel.values), cmap=scale.cmap, norm=scale.norm, **looks)
        ax.invert_yaxis()
        colours = scale.to_rgba(panel.values)
        looks = {"ha": "center", "va": "center", "size": CELL_POINTS * style.scale, "in_layout": False}
        for row, line in enumerate([] if self.note else panel.texts):
            for column, text in enumerate(line):
                ink = style.theme.muted if np.isnan(panel.values[row, column]) else ink_on(colours[row, column])
                ax.text(column, row, text, color=ink, **looks)

    def _label(self, ax: Axes, style: Style, *, first_in_row: bool) -> None:
        rows = self.matrix.rows if first_in_row else []
        ax.tick_params(length=0)
        self._columns.put_on(ax, style)
        ax.set_yticks(range(len(rows)), rows)
        ax.set_xlabel(self._axis_titles[0], size=LABEL_POINTS * style.scale)
        ax.set_ylabel(self._axis_titles[1] if first_in_row else "", size=LABEL_POINTS * style.scale)
        ax.spines[:].set_visible(False)


def _check_size(matrix: Matrix) -> None:
    panels, rows, columns = len(matrix.panels), len(matrix.rows), len(matrix.columns)
    if panels > MOST_PANELS or max(rows, columns) > MOST_SIDE or panels * rows * columns > MOST_CELLS:
        raise InputError(
            f"{panels} panels of {rows} by {columns} cells are too many to draw. "
            f"The limits are {MOST_PANELS} panels, {MOST_SIDE} rows or columns and {MOST_CELLS:,} cells."
        )
