"""What a heatmap or a printed grid shows, apart from where it came from."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from warodds.language import phrase
from warodds.publish.grids import Grid
from warodds.publish.words import input_title


class Shows(Enum):
    CHANCE = phrase("Chance")
    MEAN = phrase("Average")
    SCORE = phrase("Score")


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

    declared, (rows, columns, *_) = grid.sweep.question.inputs.declared, grid.axes
    return Matrix(
        Shows.MEAN if grid.is_mean else Shows.CHANCE,
        input_title(declared[rows]),
        grid.labels(rows),
        input_title(declared[columns]),
        grid.labels(columns),
        list(map(panel, grid.panels)),
    )
