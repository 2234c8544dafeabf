"""Reading OpenDocument spreadsheets."""

import html
import io
import re
from typing import Any

from odfdo import Document

from warodds.rosters.sheets import limits
from warodds.rosters.sheets.cells import Book, Cell, CellKind, Sheet, number_text, tidy

# Rows and cells are taken as they are stored. A blank one may be repeated a million times, and is never expanded.
ROWS = "descendant::table:table-row"
CELLS = "table:table-cell|table:covered-table-cell"
HIDDEN_STYLES = (
    "//style:style[style:table-properties/@table:display='false'"
    " or number(translate(style:table-row-properties/@style:row-height, 'cimnptx', '')) = 0]"
)
CLOSED_GROUPS = "ancestor::table:table-row-group[@table:display='false']"


def read_ods(content: bytes) -> Book:
    document = Document(io.BytesIO(content))
    hidden = {style.get_attribute_string("style:name") for style in document.body.get_elements(HIDDEN_STYLES)}
    sheets: list[Sheet] = []
    for table in document.body.get_elements("table:table"):
        name, style = table.get_attribute_string("table:name"), table.get_attribute_string("table:style-name")
        sheets.append(sheet := Sheet(name or "", hidden=style in hidden))
        with sheet.forgiving():
            _read_sheet(table, sheet, hidden)
        limits.check_book(sum(sheet.size for sheet in sheets))
    return Book("ods", sheets)


def _times(element: Any, attribute: str) -> int:
    return max(int(element.get_attribute_string(f"table:number-{attribute}") or 1), 1)


def _read_sheet(table: Any, sheet: Sheet, hidden_styles: set[str | None]) -> None:
    number, merges = 1, []
    for row in table.get_elements(ROWS):
        column, height = 0, _times(row, "rows-repeated")
        for stored in row.get_elements(CELLS):
            cell, width = _cell(stored), _times(stored, "columns-repeated")
            for offset in range(height * width if cell.text else 0):
                sheet.put(number + offset // width, column + offset % width, cell)
            if cell.text and (spanned := _times(stored, "rows-spanned")) > 1:
                merges.append((number, number + spanned - 1, column))
            column += width
        if number in sheet.rows and _is_hidden(row, hidden_styles):
            sheet.hidden_rows.update(range(number, number + height))
        number += height
    for merge in merges:
        sheet.merge_down(*merge)


def _is_hidden(row: Any, hidden_styles: set[str | None]) -> bool:
    """Hidden by hand, by a filter or in a closed group, or of no height."""
    is_folded = row.get_attribute_string("table:visibility") in ("collapse", "filter")
    return is_folded or row.get_attribute_string("table:style-name") in hidden_styles or bool(row.xpath(CLOSED_GROUPS))


def _text(paragraph: Any) -> str:
    """odfdo would give a link as Markdown."""
    if not paragraph.children:
        return str(paragraph.text)
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<text:(s|tab|line-break)\b", " <", paragraph.serialize())))


def _cell(stored: Any) -> Cell:
    attributes = stored.attributes
    kind, formula = attributes.get("office:value-type"), attributes.get("table:formula")
    shown = tidy(" ".join(_text(paragraph) for paragraph in stored.get_elements("text:p")))
    if attributes.get("calcext:value-type") == "error":
        return Cell(shown or "#N/A", CellKind.ERROR, formula=True)
    if formula and kind is None and not stored.children:
        return Cell(formula.removeprefix("of:"), CellKind.UNSAVED_FORMULA, formula=True)
    if kind in ("date", "time"):
        return Cell(attributes.get(f"office:{kind}-value", shown), CellKind.DATE)
    if kind == "percentage":
        return Cell(f"{number_text(float(attributes['office:value']) * 100)}%")
    if kind in ("float", "currency") and not shown.endswith(("cm", "mm")):
        return Cell(number_text(float(attributes["office:value"])), CellKind.NUMBER, shown, bool(formula))
    if kind == "boolean":
        return Cell(attributes["office:boolean-value"], formula=bool(formula))
    return Cell(shown or tidy(attributes.get("office:string-value", "")), formula=bool(formula))
