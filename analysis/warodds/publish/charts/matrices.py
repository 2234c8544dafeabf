"""What a heatmap shows, apart from where it came from."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from warodds.publish.captions import input_title, value_text
from warodds.publish.grids import Grid


class Shows(Enum):
    CHANCE = "Chance"
    MEAN = "Average"
    SCORE = "Score"


class Panel(NamedTuple):
    """`values` is an array of rows and columns, with NaN in a cell that has no figure."""

    title: str
    values: Any
    texts: Sequence[Sequence[str]]


class Matrix(NamedTuple):
    shows: Shows
    row_title: str
    rows: Sequence[str]
    column_title: str
    columns: Sequence[str]
    panels: Sequence[Panel]


def grid_matrix(grid: Grid) -> Matrix:
    def panel(place: dict[str, Any]) -> Panel:
        cells = grid.cells(place)
        values = np.array([[np.nan if cell is None else float(cell.value) for cell in row] for row in cells])
        texts = [[grid.text(cell, 2 if grid.is_mean else 0) for cell in row] for row in cells]
        return Panel(grid.panel_title(place) if place else "", values, texts)

    declared = grid.sweep.question.inputs.declared
    (row_name, rows), (column_name, columns), *_ = grid.axes.items()
    return Matrix(
        Shows.MEAN if grid.is_mean else Shows.CHANCE,
        input_title(declared[row_name]),
        list(map(value_text, rows)),
        input_title(declared[column_name]),
        list(map(value_text, columns)),
        list(map(panel, grid.panels)),
    )
