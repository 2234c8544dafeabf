"""An Excel table takes in a column that is added beside it, or a row below it, as it does when a person types one."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from openpyxl.worksheet.cell_range import CellRange

from warodds.sheets.cells import Edits
from warodds.sheets.xlsx_parts import Parts, escaped, parsed, serialised


def widened_tables(parts: Parts, sheet_part: str, edits: Edits) -> Iterator[tuple[str, bytes]]:
    for name in parts.related(sheet_part, "/table").values():
        table, joined = parsed(parts[name]), False
        while isinstance(heading := edits.get(_beside_headings(table)), str) and _can_take(table, heading):
            _add_column(table, heading)
            joined = True
        while _has_row_below(table, edits):
            _expand(table, down=1)
            joined = True
        if joined:
            yield name, serialised(table)


def _beside_headings(table: Any) -> tuple[int, int]:
    extent = CellRange(table.get("ref"))
    return extent.min_row, extent.max_col


def _can_take(table: Any, heading: str) -> bool:
    """A table that a query fills lists its columns elsewhere too, and Excel calls a mismatch damage."""
    names = {column.get("name").casefold() for column in table.find("{*}tableColumns")}
    is_typed = table.get("tableType", "worksheet") == "worksheet"
    return is_typed and table.get("headerRowCount") != "0" and heading.casefold() not in names


def _has_row_below(table: Any, edits: Edits) -> bool:
    """One that ends in totals takes none."""
    extent = CellRange(table.get("ref"))
    can_grow = table.get("tableType", "worksheet") == "worksheet" and table.get("totalsRowCount", "0") == "0"
    return can_grow and edits.get((extent.max_row + 1, extent.min_col - 1)) is not None


def _expand(table: Any, **by: int) -> None:
    for ranged in (table, *table.iter("{*}autoFilter", "{*}sortState")):
        extent = CellRange(ranged.get("ref"))
        extent.expand(**by)
        ranged.set("ref", extent.coord)


def _add_column(table: Any, heading: str) -> None:
    _expand(table, right=1)
    columns = table.find("{*}tableColumns")
    number = max(int(column.get("id")) for column in columns) + 1
    etree.SubElement(columns, columns[0].tag, id=str(number), name=escaped(heading))
    columns.set("count", str(len(columns)))
