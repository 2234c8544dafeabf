"""Reading OpenDocument spreadsheets."""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from odfdo import Document

from warodds.sheets import limits
from warodds.sheets.cells import Book, Cell, CellKind, Sheet, number_text, text_cell
from warodds.sheets.footnotes import Run, joined

# Rows and cells are taken as they are stored. A blank one may be repeated a million times, and is never expanded.
ROWS = "descendant::table:table-row"
CELLS = "table:table-cell|table:covered-table-cell"
HIDDEN_STYLES = (
    "//style:style[style:table-properties/@table:display='false'"
    " or number(translate(style:table-row-properties/@style:row-height, 'cimnptx', '')) = 0]"
)
POSITION = "style:text-properties/@style:text-position"
RAISED_STYLES = f"//style:style[starts-with({POSITION}, 'super') or substring-before({POSITION}, '%') > 0]"
LOWERED_STYLES = f"//style:style[starts-with({POSITION}, 'sub') or starts-with({POSITION}, '-')]"
STRUCK_STYLES = "//style:style[style:text-properties/@style:text-line-through-style != 'none']"
WHITE_SPACE = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}
CLOSED_GROUPS = "ancestor::table:table-row-group[@table:display='false']"


class Styles(NamedTuple):
    """The names of those that change what a sheet says."""

    hidden: set[str | None]
    raised: set[str | None]
    struck: set[str | None]
    lowered: set[str | None]


def read_ods(content: bytes) -> Book:
    document = Document(io.BytesIO(content))
    found = map(document.body.get_elements, (HIDDEN_STYLES, RAISED_STYLES, STRUCK_STYLES, LOWERED_STYLES))
    styles = Styles._make({style.get_attribute_string("style:name") for style in each} for each in found)
    sheets: list[Sheet] = []
    for table in document.body.get_elements("table:table"):
        name, style = table.get_attribute_string("table:name"), table.get_attribute_string("table:style-name")
        sheets.append(sheet := Sheet(name or "", hidden=style in styles.hidden))
        with sheet.forgiving():
            _read_sheet(table, sheet, styles)
        limits.check_book(sum(sheet.size for sheet in sheets))
    return Book("ods", sheets)


def _times(element: Any, attribute: str) -> int:
    return max(int(element.get_attribute_string(f"table:number-{attribute}") or 1), 1)


def _read_sheet(table: Any, sheet: Sheet, styles: Styles) -> None:
    number, merges = 1, []
    for row in table.get_elements(ROWS):
        column, height = 0, _times(row, "rows-repeated")
        for stored in row.get_elements(CELLS):
            cell, width = _cell(stored, styles), _times(stored, "columns-repeated")
            for offset in range(height * width if cell.text else 0):
                sheet.put(number + offset // width, column + offset % width, cell)
            if cell.text and (spanned := _times(stored, "rows-spanned")) > 1:
                merges.append((number, number + spanned - 1, column))
            column += width
        if number in sheet.rows and _is_hidden(row, styles.hidden):
            sheet.hidden_rows.update(range(number, number + height))
        number += height
    for merge in merges:
        sheet.merge_down(*merge)


def _is_hidden(row: Any, hidden_styles: set[str | None]) -> bool:
    """Hidden by hand, by a filter or in a closed group, or of no height."""
    is_folded = row.get_attribute_string("table:visibility") in ("collapse", "filter")
    return is_folded or row.get_attribute_string("table:style-name") in hidden_styles or bool(row.xpath(CLOSED_GROUPS))


def _text(paragraph: Any, styles: Styles) -> str:
    return joined(_runs(paragraph, styles, Run(""))) if paragraph.children else str(paragraph.text)


def _runs(element: Any, styles: Styles, around: Run) -> Iterator[Run]:
    """odfdo would give a link as Markdown, and raised digits as plain ones."""
    style = element.get_attribute_string("text:style-name")
    own = Run(
        "",
        is_raised=around.is_raised or style in styles.raised,
        is_struck=around.is_struck or style in styles.struck,
        is_lowered=around.is_lowered or style in styles.lowered,
    )
    yield own._replace(text=WHITE_SPACE.get(element.tag) or re.sub(r"\s+", " ", element.text or ""))
    for child in element.children:
        yield from _runs(child, styles, own)
        yield own._replace(text=re.sub(r"\s+", " ", child.tail or ""))


def _cell(stored: Any, styles: Styles) -> Cell:
    attributes = stored.attributes
    kind, formula = attributes.get("office:value-type"), attributes.get("table:formula")
    typed = text_cell("\n".join(_text(paragraph, styles) for paragraph in stored.get_elements("text:p")))
    shown = typed.text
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
    return (typed if shown else text_cell(attributes.get("office:string-value", "")))._replace(formula=bool(formula))
