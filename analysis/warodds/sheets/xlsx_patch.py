"""Changing cells of an Excel workbook inside its XML.

Saving through openpyxl would drop every formula's saved value, and whatever else it does not understand.
"""

import io
import posixpath
import re
import zipfile
from typing import Any

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from warodds.errors import OutputError
from warodds.sheets.cells import Edits, Sheet, Value, column_letter, number_text

WORKBOOK = "xl/workbook.xml"
RELATIONS = "xl/_rels/workbook.xml.rels"
CALCULATION_CHAIN = "xl/calcChain.xml"
CONTENT_TYPES = "[Content_Types].xml"
BEFORE_CALCULATION_SETTINGS = ("sheets", "functionGroups", "externalReferences", "definedNames")


def _parsed(xml: bytes) -> Any:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))


def _serialised(root: Any) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def _sibling_tag(element: Any, name: str) -> str:
    return f"{{{etree.QName(element).namespace}}}{name}"


def sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The file inside the archive that holds each sheet."""
    targets = {each.get("Id"): each.get("Target") for each in _parsed(archive.read(RELATIONS))}
    parts = {}
    for sheet in _parsed(archive.read(WORKBOOK)).iterfind("{*}sheets/{*}sheet"):
        relation = next(value for name, value in sheet.items() if name.endswith("}id"))
        parts[sheet.get("name")] = posixpath.normpath(posixpath.join("/xl", targets[relation])).lstrip("/")
    return parts


def patched_xlsx(content: bytes, sheet: Sheet, edits: Edits) -> bytes:
    if not edits:
        return content
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(result, "w") as copy:
        changed = _changed_parts(archive, sheet, edits)
        for part in archive.infolist():
            data = changed[part.filename] if part.filename in changed else archive.read(part)
            if data is not None:
                copy.writestr(part, data)
    return result.getvalue()


def _changed_parts(archive: zipfile.ZipFile, sheet: Sheet, edits: Edits) -> dict[str, bytes | None]:
    parts = sheet_parts(archive)
    root = _parsed(archive.read(parts[sheet.name]))
    formulas = len(root.findall(".//{*}f"))
    _edit_cells(root, edits)
    changed: dict[str, bytes | None] = {parts[sheet.name]: _serialised(root)}
    if any(re.search(rb"<(?:\w+:)?f[\s/>]", archive.read(part)) for part in parts.values()):
        changed[WORKBOOK] = _recalculating(archive.read(WORKBOOK))
    if len(root.findall(".//{*}f")) < formulas and CALCULATION_CHAIN in archive.namelist():
        # Excel calls a file damaged if this list names a cell with no formula, and rebuilds the list if it is absent.
        changed |= {name: _without_chain(archive.read(name)) for name in (RELATIONS, CONTENT_TYPES)}
        changed[CALCULATION_CHAIN] = None
    return changed


def _edit_cells(root: Any, edits: Edits) -> None:
    rows, number = {}, 0
    for row in root.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        rows[number] = row
    merges = [CellRange(each.get("ref")) for each in root.iterfind("{*}mergeCells/{*}mergeCell")]
    for (number, column), value in edits.items():
        cell = _cell_at(rows[number], number, column)
        if any(cell.get("r") in merged for merged in merges):
            raise OutputError(f"the cell {cell.get('r')} is merged with others. Unmerge it, and try again.")
        _release_formula(root, cell)
        _set_value(cell, value)
    _widen(root, max(column for _, column in edits))


def _cell_at(row: Any, number: int, column: int) -> Any:
    """A cell that is not there yet is made."""
    index, before = -1, None
    for cell in row.iterfind("{*}c"):
        index = coordinate_to_tuple(cell.get("r"))[1] - 1 if cell.get("r") else index + 1
        cell.set("r", f"{column_letter(index)}{number}")
        if index == column:
            return cell
        before = cell if index < column else before
    cell = etree.Element(_sibling_tag(row, "c"), r=f"{column_letter(column)}{number}")
    row.insert(0 if before is None else row.index(before) + 1, cell)
    row.attrib.pop("spans", None)
    return cell


def _release_formula(root: Any, cell: Any) -> None:
    """Other cells may borrow this one's formula, and each then needs its own."""
    formula = cell.find("{*}f")
    if formula is None:
        return
    if formula.get("t") in ("array", "dataTable") and ":" in formula.get("ref", ""):
        raise OutputError(
            f"the cell {cell.get('r')} has a formula that fills {formula.get('ref')}. Replace it by values."
        )
    if formula.get("t") == "shared" and formula.text:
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
        etree.SubElement(etree.SubElement(cell, _sibling_tag(cell, "is")), _sibling_tag(cell, "t")).text = value
    elif value is not None:
        etree.SubElement(cell, _sibling_tag(cell, "v")).text = number_text(value)


def _widen(root: Any, column: int) -> None:
    """Some readers stop at the size that a sheet declares."""
    for dimension in root.iterfind("{*}dimension"):
        first, _, last = dimension.get("ref").partition(":")
        last_row, last_column = coordinate_to_tuple(last or first)
        if column >= last_column:
            dimension.set("ref", f"{first}:{column_letter(column)}{last_row}")


def _recalculating(workbook: bytes) -> bytes:
    """Saved values stay, so a total is out of date until the spreadsheet works it out again. Ask it to."""
    root = _parsed(workbook)
    settings = root.find("{*}calcPr")
    if settings is None:
        settings = etree.Element(_sibling_tag(root, "calcPr"))
        [each for each in root if each.tag in {_sibling_tag(root, n) for n in BEFORE_CALCULATION_SETTINGS}][-1].addnext(
            settings
        )
    if settings.get("fullCalcOnLoad") in ("1", "true"):
        return workbook
    settings.set("fullCalcOnLoad", "1")
    return _serialised(root)


def _without_chain(listing: bytes) -> bytes:
    root = _parsed(listing)
    root[:] = [
        each for each in root if not (each.get("Target") or each.get("PartName") or "").endswith("calcChain.xml")
    ]
    return _serialised(root)
