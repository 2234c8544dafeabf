"""Changing cells of an Excel workbook inside its XML.

Saving through openpyxl would drop every formula's saved value, and whatever else it does not understand.
"""

import io
import zipfile
from collections.abc import Mapping
from typing import Any

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from warodds.errors import OutputError
from warodds.sheets.addresses import Address
from warodds.sheets.cells import Edits, Sheet, Value, column_letter, number_text
from warodds.sheets.xlsx_formulas import Formulas
from warodds.sheets.xlsx_parts import (
    CONTENT_TYPES,
    Parts,
    addressed_rows,
    column_of,
    escaped,
    parsed,
    relations_of,
    serialised,
)
from warodds.sheets.xlsx_tables import widened_tables

BEFORE_CALCULATION_SETTINGS = ("sheets", "functionGroups", "externalReferences", "definedNames")


def patched_xlsx(content: bytes, sheet: Sheet, edits: Edits) -> bytes:
    if not edits:
        return content
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(result, "w") as copy:
        parts = Parts(archive)
        changed = _changed_parts(parts, sheet.name, edits)
        for name, entry in parts.entries.items():
            data = changed[name] if name in changed else parts[name]
            if data is not None:
                copy.writestr(entry, data)
    return result.getvalue()


def _changed_parts(parts: Parts, sheet: str, edits: Edits) -> dict[str, bytes | None]:
    sheet_part, workbook, found = parts.sheets[sheet], str(parts.workbook), Formulas(parts)
    outdated = found.depending_on(Address(sheet, *place) for place in edits)
    roots = {name: parsed(parts[parts.sheets[name]]) for name in {sheet, *(each.sheet for each in outdated)}}
    root = roots[sheet]
    formulas = len(root.findall(".//{*}f"))
    _edit_cells(root, edits)
    for name, each in roots.items():
        _forget_values(each, name, outdated)
    changed: dict[str, bytes | None] = {parts.sheets[name]: serialised(each) for name, each in roots.items()}
    changed |= widened_tables(parts, sheet_part, edits)
    if found.cells:
        changed[workbook] = _recalculating(parts[workbook])
    for name in parts.entries.keys() & parts.related(workbook, "/pivotCacheDefinition").values():
        (pivot := parsed(parts[name])).set("refreshOnLoad", "1")
        changed[name] = serialised(pivot)
    chains = parts.related(workbook, "calcChain").values()
    if len(root.findall(".//{*}f")) < formulas and chains:
        # Excel calls a file damaged if this list names a cell with no formula, and rebuilds the list if it is absent.
        changed |= {name: _without_chain(parts[name]) for name in (relations_of(workbook), CONTENT_TYPES)}
        changed |= dict.fromkeys(chains)
    return changed


def _sibling_tag(element: Any, name: str) -> str:
    return f"{{{etree.QName(element).namespace}}}{name}"


def _edit_cells(root: Any, edits: Edits) -> None:
    rows = addressed_rows(root)
    merges = [CellRange(each.get("ref")) for each in root.iterfind("{*}mergeCells/{*}mergeCell")]
    for (number, column), value in edits.items():
        if number not in rows:
            rows[number] = _new_row(root, rows, number)
        cell = _cell_at(rows[number], number, column)
        address = cell.get("r")
        if any(address in merged for merged in merges):
            raise OutputError(f"the cell {address} is merged with others. Unmerge it, and try again.")
        _release_formula(root, cell)
        _set_value(cell, value)
    _widen(root, *map(max, zip(*edits, strict=True)))


def _new_row(root: Any, rows: Mapping[int, Any], number: int) -> Any:
    row = etree.Element(_sibling_tag(root, "row"), r=str(number))
    if before := max((each for each in rows if each < number), default=0):
        rows[before].addnext(row)
    else:
        root.find("{*}sheetData").insert(0, row)
    return row


def _cell_at(row: Any, number: int, column: int) -> Any:
    """A cell that is not there yet is made."""
    before = None
    for cell in row.iterfind("{*}c"):
        if column_of(cell) == column:
            return cell
        before = cell if column_of(cell) < column else before
    cell = etree.Element(_sibling_tag(row, "c"), r=f"{column_letter(column)}{number}")
    row.insert(0 if before is None else row.index(before) + 1, cell)
    row.attrib.pop("spans", None)
    return cell


def _release_formula(root: Any, cell: Any) -> None:
    """Other cells may borrow this one's formula, and each then needs its own."""
    formula = cell.find("{*}f")
    if formula is not None and formula.get("t") == "shared" and formula.text:
        translator, group = Translator(f"={formula.text}", cell.get("r")), formula.get("si")
        for other in root.iterfind(".//{*}f"):
            if other is not formula and other.get("t") == "shared" and other.get("si") == group:
                other.attrib.clear()
                other.text = translator.translate_formula(other.getparent().get("r"))[1:]


def _set_value(cell: Any, value: Value) -> None:
    del cell[:]
    for name in ("t", "cm", "vm"):
        cell.attrib.pop(name, None)
    if isinstance(value, str):
        cell.set("t", "inlineStr")
        inline = etree.SubElement(cell, _sibling_tag(cell, "is"))
        etree.SubElement(inline, _sibling_tag(cell, "t")).text = escaped(value)
    elif value is not None:
        etree.SubElement(cell, _sibling_tag(cell, "v")).text = number_text(value)


def _forget_values(root: Any, sheet: str, outdated: set[Address]) -> None:
    """Any spreadsheet works out a formula that has no saved value. Not all of them check one that has."""
    for number, row in addressed_rows(root).items():
        for cell in (cell for cell in row.iterfind("{*}c") if (sheet, number, column_of(cell)) in outdated):
            cell[:] = cell.findall("{*}f")
            for name in ("t", "vm"):
                cell.attrib.pop(name, None)


def _widen(root: Any, row: int, column: int) -> None:
    """Some readers stop at the size that a sheet declares."""
    for dimension in root.iterfind("{*}dimension"):
        first, _, last = dimension.get("ref").partition(":")
        last_row, last_column = coordinate_to_tuple(last or first)
        if column >= last_column or row > last_row:
            dimension.set("ref", f"{first}:{column_letter(max(column, last_column - 1))}{max(row, last_row)}")


def _recalculating(workbook: bytes) -> bytes:
    """Ask Excel to work everything out as it opens the file."""
    root = parsed(workbook)
    settings = root.find("{*}calcPr")
    if settings is None:
        settings = etree.Element(_sibling_tag(root, "calcPr"))
        [each for each in root if each.tag in {_sibling_tag(root, n) for n in BEFORE_CALCULATION_SETTINGS}][-1].addnext(
            settings
        )
    if settings.get("fullCalcOnLoad") in ("1", "true"):
        return workbook
    settings.set("fullCalcOnLoad", "1")
    return serialised(root)


def _without_chain(listing: bytes) -> bytes:
    root = parsed(listing)
    root[:] = [each for each in root if "calcChain" not in (each.get("Type") or each.get("ContentType") or "")]
    return serialised(root)
