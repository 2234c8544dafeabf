"""Comma-separated text."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from warodds.errors import RosterError


class Row(NamedTuple):
    """`number` counts from 1, as a spreadsheet shows it."""

    number: int
    cells: list[str]


def read_rows(path: Path) -> list[Row]:
    """The rows that are not blank, with each cell trimmed."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
        rows = list(csv.reader(io.StringIO(text, newline=""), strict=True))
    except OSError as error:
        raise RosterError(f"{path}: cannot be read: {error.strerror}.") from error
    except (ValueError, csv.Error) as error:
        raise RosterError(f"{path}: not a CSV file in UTF-8. Save it as 'CSV UTF-8'.") from error
    trimmed = (Row(number, [cell.strip() for cell in cells]) for number, cells in enumerate(rows, start=1))
    return [row for row in trimmed if any(row.cells)]
