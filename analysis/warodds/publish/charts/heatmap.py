"""A matrix as a heatmap, or as small multiples where it has several panels."""

from math import ceil, radians, sin
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import FigureBase
from matplotlib.ticker import PercentFormatter

from warodds.errors import InputError
from warodds.publish.charts.matrices import Matrix, Panel, Shows
from warodds.publish.charts.style import CELL_POINTS, COLOUR_MAP, MUTED, TWO_SIDED_MAP, ink_on, text_inches

CELL_HEIGHT = 0.3
CELL_PADDING = 0.12
LEAST_PANEL = (2.6, 1.3)
ROW_OF_PANELS = 11.0
LONGEST_SLANTED = 1.4
LETTERS_PER_INCH = 13
MOST_CELLS = 20_000
MOST_SIDE = 150
MOST_PANELS = 60


class Heatmaps:
    """Sized from the text that it holds, so that every cell's value stays readable."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix
        self._rows, self._columns = rows, columns = matrix.rows, matrix.columns
        self._check_size()
        texts = {text for panel in matrix.panels for line in panel.texts for text in line}
        cell_width = max(text_inches(text, CELL_POINTS) for text in texts) + CELL_PADDING
        widest_column = max(map(text_inches, self._columns))
        self._slanted = (widest_column + CELL_PADDING) * len(columns) > 6 and widest_column > cell_width
        cell_width = cell_width if self._slanted else max(cell_width, widest_column + CELL_PADDING)
        self._width = max(cell_width * len(columns), LEAST_PANEL[0])
        self._height = max(CELL_HEIGHT * len(rows), LEAST_PANEL[1])
        self._angle = 90 if widest_column > LONGEST_SLANTED else 45
        self._below = widest_column * sin(radians(self._angle)) if self._slanted else 0.15
        self._beside = max(map(text_inches, self._rows))
        self._down = ceil(len(matrix.panels) / max(int(ROW_OF_PANELS // self._width), 1))
        self._across = ceil(len(matrix.panels) / self._down)

    @property
    def inches(self) -> tuple[float, float]:
        heading = 0.35 if self._matrix.panels[0].title else 0
        width = self._across * (self._width + 0.15) + self._beside + 1.4
        return width, self._down * (self._height + self._below + heading + 0.45)

    def draw(self, figure: FigureBase) -> None:
        matrix = self._matrix
        highest = np.nanmax([panel.values for panel in matrix.panels])
        scale = Normalize(
            0, (highest or 1) if matrix.shows == Shows.MEAN else 1
        )  # one scale for all chances, so charts compare
        panels = [figure.add_subplot(self._down, self._across, index + 1) for index in range(len(matrix.panels))]
        for index, (ax, panel) in enumerate(zip(panels, matrix.panels, strict=True)):
            self._draw_cells(ax, panel, scale)
            self._label(ax, panel, first_in_row=index % self._across == 0)
        shape: dict[str, Any] = {
            "aspect": self._height / 0.14,
            "shrink": 1 / self._down,
            "fraction": 0.5 / self.inches[0],
        }
        bar = figure.colorbar(panels[0].collections[0], ax=panels, pad=0.12 / self.inches[0], **shape)
        bar.set_label(matrix.shows.value)
        bar.outline.set_visible(False)
        if matrix.shows != Shows.MEAN:
            bar.ax.yaxis.set_major_formatter(PercentFormatter(1))

    def _check_size(self) -> None:
        panels, side = len(self._matrix.panels), max(len(self._rows), len(self._columns))
        if panels > MOST_PANELS or side > MOST_SIDE or panels * len(self._rows) * len(self._columns) > MOST_CELLS:
            raise InputError(
                f"{panels} panels of {len(self._rows)} by {len(self._columns)} cells are too many to draw. "
                f"The limits are {MOST_PANELS} panels, {MOST_SIDE} rows or columns and {MOST_CELLS:,} cells."
            )

    def _draw_cells(self, ax: Axes, panel: Panel, scale: Normalize) -> None:
        values, colours = panel.values, TWO_SIDED_MAP if self._matrix.shows == Shows.SCORE else COLOUR_MAP
        edges = np.arange(len(self._columns) + 1) - 0.5, np.arange(len(self._rows) + 1) - 0.5
        ax.pcolormesh(*edges, np.ma.masked_invalid(values), cmap=colours, norm=scale, edgecolors="white", lw=0.5)
        ax.invert_yaxis()
        for row, line in enumerate(panel.texts):
            for column, text in enumerate(line):
                ink = MUTED if np.isnan(values[row, column]) else ink_on(colours(scale(values[row, column])))
                ax.text(column, row, text, ha="center", va="center", color=ink, size=CELL_POINTS, in_layout=False)

    def _label(self, ax: Axes, panel: Panel, *, first_in_row: bool) -> None:
        slant: dict[str, Any] = (
            {"rotation": self._angle, "ha": "right", "va": "center", "rotation_mode": "anchor"} if self._slanted else {}
        )
        ax.set_xticks(range(len(self._columns)), self._columns, **slant)
        ax.set_xlabel(_wrapped(self._matrix.column_title, self._width))
        ax.set_yticks(range(len(self._rows)) if first_in_row else [], self._rows if first_in_row else [])
        if first_in_row:
            ax.set_ylabel(_wrapped(self._matrix.row_title, self._height))
        if panel.title:
            ax.set_title(_wrapped(panel.title, self._width))
        ax.tick_params(length=0)
        ax.tick_params(axis="x", pad=6 if self._slanted else 3.5)
        ax.spines[:].set_visible(False)


def _wrapped(text: str, inches: float) -> str:
    """At the commas of a list, so that a name stays with its value."""
    if ", " in text and len(text) > inches * LETTERS_PER_INCH > max(map(len, text.split(", "))):
        glued = ", ".join(part.replace(" ", "\0") for part in text.split(", "))
        return _filled(glued, inches).replace("\0", " ")
    return _filled(text, inches)


def _filled(text: str, inches: float) -> str:
    return fill(text, int(inches * LETTERS_PER_INCH), break_on_hyphens=False, break_long_words=False)
