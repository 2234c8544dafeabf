"""Reading Excel workbooks."""

import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import partial
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple

from warodds.sheets import limits
from warodds.sheets.cells import Book, Cell, CellKind, Sheet, number_text, text_cell
from warodds.sheets.footnotes import Run, joined
from warodds.sheets.xlsx_parts import FORMULA, Parts, parsed, serialised, unescaped
from warodds.sheets.xlsx_patch import patched_xlsx

MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+):([A-Z]+\d+)")
ROW = re.compile(rb"<(?:\w+:)?row(?=[\s/>])([^>]*)>")
ROW_NUMBER = re.compile(rb"\sr=[\"'](\d+)")
HIDDEN = re.compile(rb"\s(?:hidden=[\"'](?:1|true)|ht=[\"']0(?:\.\d*)?)[\"']")
STYLED_RUN = re.compile(rb"<(?:\w+:)?(?:vertAlign|strike)\b")
UNCALCULATED = re.compile(rb'calcId="124519" fullCalcOnLoad="1"')
METRIC = re.compile(r"\b[cm]m\b")


class PlainParts(Parts):
    """With each text of mixed styles as one run, since openpyxl would run a raised mark into its number."""

    def __getitem__(self, name: str) -> bytes:
        xml = super().__getitem__(name)
        if not (name.lower().endswith(".xml") and STYLED_RUN.search(xml)):
            return xml
        root = parsed(xml)
        for text in root.iter("{*}si", "{*}is"):
            if runs := [run for run in text.iterfind("{*}r") if run.find("{*}t") is not None]:
                runs[0].find("{*}t").text = joined(map(_run, runs))
                for run in runs[1:]:
                    text.remove(run)
        return serialised(root)


def _run(run: Any) -> Run:
    strike = run.find("{*}rPr/{*}strike")
    return Run(
        run.findtext("{*}t"),
        is_raised=run.find("{*}rPr/{*}vertAlign[@val='superscript']") is not None,
        is_struck=strike is not None and strike.get("val") not in ("0", "false"),
        is_lowered=run.find("{*}rPr/{*}vertAlign[@val='subscript']") is not None,
    )


def read_xlsx(content: bytes, parts: Parts) -> Book:
    """openpyxl gives either formulas or their saved values, so a sheet that has formulas is read both ways."""
    plain = parts.for_openpyxl()
    saved, typed = (openpyxl.load_workbook(plain, read_only=True, data_only=only) for only in (True, False))
    sheets: list[Sheet] = []
    for values in saved.worksheets:
        xml = parts[parts.sheets[values.title]]
        sheets.append(sheet := Sheet(values.title, hidden=values.sheet_state != "visible"))
        with sheet.forgiving():
            formulas = _formulas(typed[values.title]) if FORMULA.search(xml) else {}
            _read_sheet(sheet, values, formulas, xml)
            if UNCALCULATED.search(parts[str(parts.workbook)]):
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
            sheet.put(cell.row, cell.column - 1, Cell(formula, CellKind.UNSAVED_FORMULA, formula=True))
    for first, last in MERGED.findall(xml)[: limits.MOST_ROWS]:
        (first_row, column), (last_row, _) = coordinate_to_tuple(first.decode()), coordinate_to_tuple(last.decode())
        sheet.merge_down(first_row, last_row, column - 1)
    sheet.hidden_rows = set(_hidden_rows(xml)) & sheet.rows.keys()


def _hidden_rows(xml: bytes) -> Iterator[int]:
    """Hidden by hand, by a filter or in a closed group, or dragged down to no height."""
    number = 0
    for row in ROW.finditer(xml):
        number = int(stated[1]) if (stated := ROW_NUMBER.search(row[1])) else number + 1
        if HIDDEN.search(row[1]):
            yield number


def _distrust_zeros(sheet: Sheet, formulas: dict[tuple[int, int], str]) -> None:
    """Scripts that cannot calculate, such as XlsxWriter, save 0 for every formula."""
    saved = {place: sheet.rows.get(place[0], {}).get(place[1] - 1) for place in formulas}
    if all(cell and cell.text == "0" for cell in saved.values()):
        for (row, column), formula in formulas.items():
            sheet.rows[row][column - 1] = Cell(formula, CellKind.UNSAVED_FORMULA, formula=True)


def _cell(cell: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e":
        return Cell(str(value), CellKind.ERROR)
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), CellKind.DATE)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return text_cell(unescaped(str(value)))
    text, style = number_text(value), cell.number_format or ""
    if unit := METRIC.search(style.replace("\\", "")):  # 0 "cm", or 0 \c\m
        return Cell(f"{text} {unit[0]}")
    if "%" in style:
        return Cell(f"{number_text(value * 100.0)}%")
    return Cell(text, CellKind.NUMBER, text.zfill(len(style)) if set(style) == {"0"} and len(style) > len(text) else "")
