"""A pandas DataFrame as a sheet, numbered as `to_csv` would lay it out: the column names are row 1."""

from datetime import date, time, timedelta
from numbers import Real
from typing import Any

import pandas as pd

from warodds.sheets import limits
from warodds.sheets.cells import Book, Cell, CellKind, Sheet, number_text, text_cell


def read_frame(frame: pd.DataFrame) -> Book:
    limits.check_sheet("", len(frame), frame.size)
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    sheet = Sheet()
    headings = [label[-1] if isinstance(label, tuple) else label for label in frame.columns]
    for number, values in enumerate([headings, *frame.itertuples(index=False, name=None)], start=1):
        for column, value in enumerate(values):
            sheet.put(number, column, _cell(value))
    return Book("frame", [sheet], decimal_mark=".")


def _cell(value: Any) -> Cell:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return Cell("")
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), CellKind.DATE)
    if isinstance(value, Real) and not isinstance(value, bool):
        return Cell(number_text(float(value)), CellKind.NUMBER)
    return text_cell(str(value))
