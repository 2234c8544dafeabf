"""Writing new Excel workbooks."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

import xlsxwriter

from warodds.sheets.cells import CellKind, Sheet

LONGEST_TEXT = 32_767
LONGEST_NAME = 31
WIDEST_COLUMN = 90
CREATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same content gives the same bytes


class CellStyle(NamedTuple):
    bold: bool = False
    align: str = ""
    num_format: str = "General"


PLAIN, BOLD = CellStyle(), CellStyle(bold=True)


class Calculated(NamedTuple):
    """A formula of ours, with the value that it has now."""

    formula: str
    value: str | float


class Entry(NamedTuple):
    """A cell to write. Rows and columns count from 0. One that `widens` makes its column fit it."""

    row: int
    column: int
    value: str | float | bool | Calculated | None
    style: CellStyle = PLAIN
    widens: bool = True


class Page(NamedTuple):
    """A sheet to write. `frozen` is the first cell that scrolls, and `widths` are the least of some columns."""

    name: str
    entries: Iterable[Entry]
    frozen: str = ""
    hidden: bool = False
    widths: Mapping[int, int] = {}


def workbook_of(pages: Sequence[Page]) -> bytes:
    """It is made in memory, so it needs no room in the temporary folder."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as workbook:
        workbook.set_properties({"created": CREATED})
        formats = cache(lambda style: workbook.add_format(style._asdict()))
        shown = next((page for page in pages if not page.hidden), pages[0])
        for page in pages:
            worksheet = workbook.add_worksheet(_free_name(page.name, [each.name for each in workbook.worksheets()]))
            _fill(worksheet, page, formats)
            if page is shown:
                worksheet.activate()
            elif page.hidden:
                worksheet.hide()
    return content.getvalue()


def new_xlsx(sheets: Sequence[Sheet], *, headed: bool = False) -> bytes:
    """Values only. With `headed`, each sheet's first row is bold and stays in view."""

    def entries(sheet: Sheet) -> Iterable[Entry]:
        for number, row in sheet.rows.items():
            for column, cell in row.items():
                value = float(cell.text) if cell.kind is CellKind.NUMBER else cell.typed
                yield Entry(number - 1, column, value, BOLD if headed and number == 1 else PLAIN)

    return workbook_of([Page(sheet.name, entries(sheet), "B2" * headed, sheet.hidden) for sheet in sheets])


def allowed_name(name: str) -> str:
    return re.sub(r"[\\*?:/\[\]]", " ", name)[:LONGEST_NAME].strip("'") or "Roster"


def _free_name(wanted: str, taken: Sequence[str]) -> str:
    name, number = allowed_name(wanted), 1
    while name.lower() in map(str.lower, taken):
        number += 1
        name = f"{allowed_name(wanted)[: LONGEST_NAME - 5]} {number}"
    return name


def _fill(worksheet: xlsxwriter.worksheet.Worksheet, page: Page, formats: Callable[[CellStyle], object]) -> None:
    widths = dict(page.widths)
    for row, column, value, style, widens in page.entries:
        if isinstance(value, Calculated):
            worksheet.write_formula(row, column, value.formula, formats(style), value.value)
        elif not isinstance(value, str):
            worksheet.write(row, column, value, formats(style))
        elif value.startswith("<r>"):  # XlsxWriter would take it for markup
            worksheet.write_rich_string(row, column, "<", "r", value[2:LONGEST_TEXT], formats(style))
        else:  # `write` would make a formula of a name such as =1+1
            worksheet.write_string(row, column, value[:LONGEST_TEXT], formats(style))
        if widens:
            widths[column] = max(widths.get(column, 8), len(str(value)) + 3)
    for column, width in widths.items():
        worksheet.set_column(column, column, min(width, WIDEST_COLUMN))
    if page.frozen:
        worksheet.freeze_panes(page.frozen)
