"""The parts of an Excel workbook, found by their relationships, and the way it spells text."""

import io
import posixpath
import re
import zipfile
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple

from warodds.sheets.cells import column_letter

CONTENT_TYPES = "[Content_Types].xml"
USUAL_WORKBOOK, USUAL_STYLES = "xl/workbook.xml", "xl/styles.xml"
FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
CELL_WITH_NO_ADDRESS = re.compile(rb"<(?:\w+:)?c(?=[\s/>])(?![^>]*\sr=)")
ESCAPE = "_x[0-9A-Fa-f]{4}_"
NEEDS_ESCAPING = re.compile(f"(?={ESCAPE})_|[\x00-\x08\x0b-\x1f\ufffe\uffff]")
STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def escaped(text: str) -> str:
    """What XML cannot hold is written as `_x000D_`, and so is the `_` of text that looks like that."""
    return NEEDS_ESCAPING.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescaped(text: str) -> str:
    units = re.sub(ESCAPE, lambda match: chr(int(match[0][2:6], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji takes two escapes


def parsed(xml: bytes) -> Any:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))


def serialised(root: Any) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def addressed_rows(root: Any) -> dict[int, Any]:
    """A row or cell may leave its address out, and then follows the one before. Each cell gets its own."""
    rows, number = {}, 0
    for row in root.iterfind("{*}sheetData/{*}row"):
        number, index = int(row.get("r", number + 1)), -1
        rows[number] = row
        for cell in row.iterfind("{*}c"):
            index = column_of(cell) if cell.get("r") else index + 1
            cell.set("r", f"{column_letter(index)}{number}")
    return rows


def column_of(cell: Any) -> int:
    return coordinate_to_tuple(cell.get("r"))[1] - 1


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Parts:
    """By name, with `/` between folders even where the program that zipped them used backslashes."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.entries = {_path(entry.filename): entry for entry in archive.infolist()}
        self._by_plain_name = {unquote(name).lower(): name for name in self.entries}

    def __getitem__(self, name: str) -> bytes:
        return self._archive.read(self.entries[name])

    @cached_property
    def workbook(self) -> str | None:
        """The main part, if this is a workbook."""
        names = [*self.related("", "officeDocument").values(), USUAL_WORKBOOK]
        main = next((name for name in names if name in self.entries), None)
        is_xml = main is not None and not main.endswith(".bin")
        return main if main and is_xml and etree.QName(parsed(self[main])).localname == "workbook" else None

    @cached_property
    def sheets(self) -> dict[str, str]:
        """The part that holds each sheet."""
        workbook = str(self.workbook)
        targets = self.related(workbook)
        return {
            sheet.get("name"): targets[next(value for name, value in sheet.items() if name.endswith("}id"))]
            for sheet in parsed(self[workbook]).iterfind("{*}sheets/{*}sheet")
        }

    def related(self, part: str, kind: str = "") -> dict[str, str]:
        """The parts that `part` refers to, by id: all of them, or those of one kind."""
        return {key: self._stored_as(target) for key, target in self._targets(part, kind).items()}

    def _stored_as(self, name: str) -> str:
        """Names ignore case, and may be written as in a URL."""
        return name if name in self.entries else self._by_plain_name.get(unquote(name).lower(), name)

    def _targets(self, part: str, kind: str = "") -> dict[str, str]:
        listed = parsed(self[relations_of(part)]) if relations_of(part) in self.entries else []
        return {
            each.get("Id"): _path(each.get("Target"), posixpath.dirname(part))
            for each in listed
            if each.get("Target") and each.get("Type", "").endswith(kind)
        }

    def for_openpyxl(self) -> io.BytesIO:
        """A copy in the one dialect that openpyxl knows: forward slashes, addresses, and not Strict Open XML."""
        copy, strings = io.BytesIO(), self.related(str(self.workbook), "sharedStrings").values()
        expected = self._names_for_openpyxl()
        with zipfile.ZipFile(copy, "w") as archive:
            for name in self.entries.keys() - (set(expected.values()) - expected.keys()):
                data = STRICT.sub(TRANSITIONAL, self[name])
                if name == CONTENT_TYPES or name.endswith(".rels"):
                    data = data.replace(b"\\", b"/")
                elif name in self.sheets.values() and FORMULA.search(data) and CELL_WITH_NO_ADDRESS.search(data):
                    addressed_rows(root := parsed(data))
                    data = serialised(root)
                archive.writestr(expected.get(name, name), _with_escapes_kept(data) if name in strings else data)
        return copy

    def _names_for_openpyxl(self) -> dict[str, str]:
        """It finds strings by the list of types, sheets by their relationships, and styles in one place alone."""
        typed = [_path(each.get("PartName", "")) for each in parsed(self[CONTENT_TYPES]).iterfind("{*}Override")]
        names = {self._stored_as(name): name for name in [*typed, *self._targets(str(self.workbook), "sheet").values()]}
        return names | dict.fromkeys(self.related(str(self.workbook), "/styles").values(), USUAL_STYLES)


def _path(name: str, folder: str = "") -> str:
    return posixpath.normpath(posixpath.join("/", folder, name.replace("\\", "/"))).lstrip("/")


def _with_escapes_kept(strings: bytes) -> bytes:
    """openpyxl deletes every `x005F_` from shared strings, so each is spelt in another way that means the same."""
    respelt = {b"_x005F_": b"_x005f_", b"x005F_": b"_x0078_005F_"}
    return re.sub(f"{ESCAPE}|x005F_".encode(), lambda match: respelt.get(match[0], match[0]), strings)
