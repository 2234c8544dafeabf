"""Reading Excel workbooks, and writing new ones."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from functools import partial
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils.cell import coordinate_to_tuple

from warodds.sheets import limits
from warodds.sheets.cells import Book, Cell, Kind, Sheet, column_letter, number_text, tidy
from warodds.sheets.xlsx_patch import patched_xlsx, sheet_parts

MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+):([A-Z]+\d+)")
UNCALCULATED = re.compile(rb'calcId="124519" fullCalcOnLoad="1"')
METRIC = re.compile(r"\b[cm]m\b")
ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
WIDEST_COLUMN = 90


def read_xlsx(content: bytes) -> Book:
    """openpyxl gives either formulas or their saved values, so a sheet that has formulas is read both ways."""
    saved, typed = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
    )
    sheets: list[Sheet] = []
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = sheet_parts(archive)
        for values in saved.worksheets:
            xml = archive.read(parts[values.title])
            sheets.append(sheet := Sheet(values.title, hidden=values.sheet_state != "visible"))
            with sheet.forgiving():
                formulas = _formulas(typed[values.title]) if re.search(rb"<(?:\w+:)?f[\s/>]", xml) else {}
                _read_sheet(sheet, values, formulas, xml)
                if UNCALCULATED.search(archive.read("xl/workbook.xml")):
                    _distrust_zeros(sheet, formulas)
            limits.check_book(sum(sheet.size for sheet in sheets))
    return Book("xlsx", sheets, partial(patched_xlsx, content))


def _cells(worksheet: Any) -> Iterator[Any]:
    """Every cell that the file mentions. The size that a sheet declares is often wrong, so it is ignored."""
    worksheet.reset_dimensions()
    visited = 0
    for row in worksheet.iter_rows():
        visited += len(row) + 10
        limits.check_book(0, visited)
        yield from (cell for cell in row if hasattr(cell, "column"))


def _formulas(worksheet: Any) -> dict[tuple[int, int], str]:
    cells = (cell for cell in _cells(worksheet) if cell.data_type == "f")
    return {(cell.row, cell.column): str(getattr(cell.value, "text", cell.value)) for cell in cells}


def _read_sheet(sheet: Sheet, worksheet: Any, formulas: dict[tuple[int, int], str], xml: bytes) -> None:
    for cell in _cells(worksheet):
        formula = formulas.get((cell.row, cell.column))
        if cell.value is not None:
            sheet.put(cell.row, cell.column - 1, _cell(cell)._replace(formula=formula is not None))
        elif formula is not None and cell.data_type != "str":  # a saved empty text is a blank
            sheet.put(cell.row, cell.column - 1, Cell(formula, Kind.UNSAVED_FORMULA, formula=True))
    for first, last in MERGED.findall(xml)[: limits.MOST_ROWS]:
        (first_row, column), (last_row, _) = coordinate_to_tuple(first.decode()), coordinate_to_tuple(last.decode())
        sheet.merge_down(first_row, last_row, column - 1)


def _distrust_zeros(sheet: Sheet, formulas: dict[tuple[int, int], str]) -> None:
    """Scripts that cannot calculate, such as XlsxWriter, save 0 for every formula."""
    saved = {place: sheet.rows.get(place[0], {}).get(place[1] - 1) for place in formulas}
    if all(cell and cell.text == "0" for cell in saved.values()):
        for (row, column), formula in formulas.items():
            sheet.rows[row][column - 1] = Cell(formula, Kind.UNSAVED_FORMULA, formula=True)


def _cell(cell: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e":
        return Cell(str(value), Kind.ERROR)
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), Kind.DATE)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return Cell(tidy(str(value)))
    text, style = number_text(value), cell.number_format or ""
    if unit := METRIC.search(style):
        return Cell(f"{text} {unit[0]}")
    if "%" in style:
        return Cell(f"{number_text(value * 100.0)}%")
    return Cell(text, Kind.NUMBER, text.zfill(len(style)) if set(style) == {"0"} and len(style) > len(text) else "")


def new_xlsx(sheets: Sequence[Sheet], *, headed: bool = False) -> bytes:
    """Values only. With `headed`, each sheet's first row is bold and stays in view."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.worksheets[0])
    for sheet in sheets:
        worksheet = workbook.create_sheet(re.sub(r"[\\*?:/\[\]]", " ", sheet.name)[:31] or "Roster")
        worksheet.sheet_state = "hidden" if sheet.hidden else "visible"
        widths: dict[int, int] = {}
        for number, row in sheet.rows.items():
            for column, cell in row.items():
                _write(worksheet.cell(number, column + 1), cell, bold=headed and number == 1)
                widths[column] = max(widths.get(column, 0), len(cell.text) + 3)
        for column, width in widths.items():
            worksheet.column_dimensions[column_letter(column)].width = min(width, WIDEST_COLUMN)
        worksheet.freeze_panes = "B2" if headed else None
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _write(target: Any, cell: Cell, *, bold: bool) -> None:
    if cell.kind is Kind.NUMBER:
        target.value = float(cell.text)
    else:
        target.value = ILLEGAL_IN_XML.sub(" ", cell.text)
        target.data_type = "s"  # or a name such as =1+1 would become a formula
    if bold:
        target.font = Font(bold=True)
