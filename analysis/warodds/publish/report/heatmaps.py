"""A heatmap as tables, so that its text keeps its size on any screen, and both names stay in view."""

from collections.abc import Iterator, Sequence
from math import ceil, isnan
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_hex

from warodds.publish.charts.style import THEMES, ink_on
from warodds.publish.matrices import Matrix, Shows

SHADES = 20
MOST_COLUMNS = 20
"""Across a sheet of A4. A wider grid comes in equal parts."""
LONGEST_LEVEL_NAME = 8
RAMPS = {"h": THEMES["screen"].one_sided, "s": THEMES["screen"].two_sided}


class ShadedTable(NamedTuple):
    """Each row has its name, and the text and class of each cell. Long names of columns stand `upright`."""

    title: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[tuple[str, str]]]]
    upright: bool


def shaded_tables(matrix: Matrix) -> Iterator[ShadedTable]:
    """On the scale of the chart that can be downloaded."""
    highest = (np.nanmax([panel.values for panel in matrix.panels]) if matrix.shows == Shows.MEAN else 1) or 1
    ramp, count = "s" if matrix.shows == Shows.SCORE else "h", len(matrix.columns)
    longest = max(len(word) for name in matrix.columns for word in name.split() or [""])
    upright = longest > LONGEST_LEVEL_NAME or (count > LONGEST_LEVEL_NAME and longest > 3)

    def shade(value: float) -> str:
        return "" if isnan(value) else f"{ramp}{round(SHADES * max(value / highest, 0))}"

    for panel in matrix.panels:
        for part in np.array_split(np.arange(count), ceil(count / MOST_COLUMNS)):
            lines = zip(matrix.rows, panel.texts, panel.values, strict=True)
            rows = [(name, [(texts[at], shade(values[at])) for at in part]) for name, texts, values in lines]
            yield ShadedTable(panel.title, [matrix.columns[at] for at in part], rows, upright)


def has_gaps(matrix: Matrix) -> bool:
    """That no unit meets itself needs no note."""
    return matrix.shows != Shows.SCORE and bool(np.isnan([panel.values for panel in matrix.panels]).any())


def shades() -> Iterator[tuple[str, str, str]]:
    """Each class, with its paper and its ink."""
    for letter, ramp in RAMPS.items():
        for step in range(SHADES + 1):
            yield f"{letter}{step}", to_hex(colour := ramp(step / SHADES)), ink_on(colour)
