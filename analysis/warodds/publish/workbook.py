"""A printout as an xlsx workbook: its tables as people read them, and its records at full precision."""

import io
import re
from collections.abc import Sequence
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from warodds.errors import OutputError
from warodds.language import localised, say
from warodds.publish.blocks import Block, Printout, Table

MOST_ROWS = 1_048_575
LONGEST_TEXT = 32_767
WIDEST_COLUMN = 60
BOLD, RIGHT = Font(bold=True), Alignment(horizontal="right")


def as_workbook(printout: Printout) -> bytes:
    records = list(printout.records)
    if len(records) > MOST_ROWS:
        raise OutputError(f"{len(records):,} rows are too many for a spreadsheet. Sweep fewer cells, or use CSV.")
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.worksheets[0])
    _write_blocks(_Sheet(workbook.create_sheet(say("Tables"))), printout.blocks)
    data, columns = _Sheet(workbook.create_sheet(say("Data"))), list({key: None for row in records for key in row})
    data.add(columns, bold=True)
    for record in records:
        data.add([record.get(column) for column in columns])
    data.worksheet.freeze_panes = "A2"
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _write_blocks(sheet: "_Sheet", blocks: Sequence[Block]) -> None:
    for block in blocks:
        if isinstance(block, Table):
            _write_table(sheet, block)
        else:
            for line in block.lines:
                sheet.add([line], bold=block.strong, widens=False)
        sheet.add([])


def _write_table(sheet: "_Sheet", table: Table) -> None:
    if table.title:
        sheet.add([table.title], bold=True, widens=False)
    for cell in sheet.add(table.header, bold=True)[table.text_columns :]:
        cell.alignment = RIGHT
    for row in table.rows:
        for cell in sheet.add(row)[table.text_columns :]:
            cell.alignment = RIGHT
            _make_number(cell)


def _make_number(cell: Any) -> None:
    """`40.0%` becomes 0.4, shown as it was. A bound such as `<0.1%` stays text."""
    if figure := re.fullmatch(rf"([+-]?\d+)(?:{re.escape(localised('.'))}(\d+))?(%?)", cell.value or ""):
        whole, decimals, percent = figure.groups("")
        cell.value = float(f"{whole}.{decimals}e{-2 if percent else 0}")
        cell.number_format = "0" + f".{'0' * len(decimals)}" * bool(decimals) + percent


class _Sheet:
    def __init__(self, worksheet: Any) -> None:
        self.worksheet, self._rows = worksheet, 0

    def add(self, values: Sequence[object], *, bold: bool = False, widens: bool = True) -> list[Any]:
        self._rows += 1
        cells = [self.worksheet.cell(self._rows, column) for column in range(1, len(values) + 1)]
        for cell, value in zip(cells, values, strict=True):
            if value is None or isinstance(value, bool | int | float):
                cell.value = value if abs(value or 0) < 1e15 else str(value)  # or a long seed would lose digits
            elif len(text := ILLEGAL_CHARACTERS_RE.sub(" ", str(value))) <= LONGEST_TEXT:
                cell.value = text
                cell.data_type = "s"  # or a name such as =1+1 would become a formula
            if bold:
                cell.font = BOLD
            if widens:
                column = self.worksheet.column_dimensions[get_column_letter(cell.column)]
                column.width = min(max(column.width, len(str(cell.value)) + 2), WIDEST_COLUMN)
        return cells
