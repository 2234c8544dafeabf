"""Which cells of an Excel workbook are worked out from which. No formula is evaluated."""

import io
import re
import zipfile
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, Self

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from warodds.sheets import limits
from warodds.sheets.addresses import Address
from warodds.sheets.xlsx_parts import FORMULA, Parts, addressed_rows, parsed, unescaped

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
CELLS = re.compile(r"[a-z]{1,3}\d+(:[a-z]{1,3}\d+)?|[a-z]{1,3}:[a-z]{1,3}|\d+:\d+")
OTHER_WORKBOOK = re.compile(r"'?\[\d+\]")
TABLE_COLUMN = re.compile(r"\[((?:'.|[^][#'])+)\]")
ROAMING = ("indirect", "offset")
"""What these read is not written in the formula."""


class Area(NamedTuple):
    sheet: str
    rows: range
    columns: range

    @classmethod
    def of(cls, sheet: str, reference: str) -> Self:
        left, top, right, bottom = range_boundaries(reference)
        rows, columns = sorted((top or 1, bottom or LAST_ROW)), sorted((left or 1, right or LAST_COLUMN))
        return cls(sheet, range(rows[0], rows[1] + 1), range(columns[0] - 1, columns[1]))

    def cells(self) -> list[Address]:
        limits.check_book(len(self.rows) * len(self.columns))
        return [Address(self.sheet, *place) for place in product(self.rows, self.columns)]

    def has_any(self, rows_by_column: Mapping[tuple[str, int], Sequence[int]]) -> bool:
        """Each column's rows are in order."""
        return any(
            bisect_left(rows, self.rows.start) < bisect_left(rows, self.rows.stop)
            for (sheet, column), rows in rows_by_column.items()
            if sheet == self.sheet and column in self.columns
        )


class _UnclearError(Exception):
    """The formula may read any cell."""


class Formulas:
    """`cells` are all that hold a formula, or that one fills. `arrays` are the cells of each that fills several."""

    def __init__(self, parts: Parts) -> None:
        self._sheets = {name.casefold(): name for name in parts.sheets}
        self._names, self._tables = _defined_names(parts), dict(_tables(parts))
        self._texts: dict[Address, str | None] = {}
        self._filled: dict[Address, list[Address]] = {}
        for sheet, part in parts.sheets.items():
            if FORMULA.search(xml := parts[part]):
                self._read_sheet(sheet, parsed(xml))
        self.cells = {cell for filled in self._filled.values() for cell in filled}
        self.arrays = [filled for filled in self._filled.values() if len(filled) > 1]

    @classmethod
    def in_file(cls, content: bytes) -> Self:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return cls(Parts(archive))

    def depending_on(self, changed: Iterable[Address]) -> set[Address]:
        """However indirectly. Where it cannot be told what a formula reads, that one is among them."""
        of_cells, of_areas, unclear = self._readers()
        reached = set(edited := list(changed))
        waiting, formulas = list(reached), unclear if reached else []
        while waiting or formulas:
            fresh: dict[tuple[str, int], list[int]] = defaultdict(list)
            while waiting or formulas:
                if formulas:
                    waiting += (new := [cell for cell in self._filled[formulas.pop()] if cell not in reached])
                    reached.update(new)
                else:
                    cell = waiting.pop()
                    fresh[cell.sheet, cell.column].append(cell.row)
                    formulas += of_cells.pop(cell, ())
            fresh = {column: sorted(rows) for column, rows in fresh.items()}
            formulas = [each for area in list(of_areas) if area.has_any(fresh) for each in of_areas.pop(area)]
        return reached.difference(edited)

    def _read_sheet(self, sheet: str, root: Any) -> None:
        addressed_rows(root)
        formulas = root.findall("{*}sheetData/{*}row/{*}c/{*}f")
        masters = {each.get("si"): each for each in formulas if each.get("t") == "shared" and each.text}
        for formula in formulas:
            row, column = coordinate_to_tuple(formula.getparent().get("r"))
            address, is_shared = Address(sheet, row, column - 1), formula.get("t") == "shared"
            fills = None if is_shared else formula.get("ref")
            self._filled[address] = Area.of(sheet, fills).cells() if fills else [address]
            self._texts[address] = formula.text or (_borrowed(formula, masters) if is_shared else None)

    def _readers(self) -> tuple[dict[Address, list[Address]], dict[Area, list[Address]], list[Address]]:
        """The formulas that read each single cell, those that read each larger area, and those that are unclear."""
        of_cells, of_areas, unclear = defaultdict(list), defaultdict(list), []
        for address, text in self._texts.items():
            try:
                for area in self._areas_in(text, address, set()):
                    if len(area.rows) == len(area.columns) == 1:
                        of_cells[area.cells()[0]].append(address)
                    else:
                        of_areas[area].append(address)
            except (_UnclearError, TokenizerError, IndexError, ValueError, RecursionError):
                unclear.append(address)
        return of_cells, of_areas, unclear

    def _areas_in(self, text: str | None, home: Address, names_met: set[str]) -> Iterator[Area]:
        if text is None:
            raise _UnclearError
        for token in Tokenizer(f"={text}").items:
            word = token.value.casefold().removesuffix("(")
            if token.type == Token.FUNC and (word in ROAMING or ":" in word):
                raise _UnclearError
            if token.subtype == Token.RANGE or (token.type == Token.FUNC and word in self._names):
                yield from self._areas_named(word, home, names_met)

    def _areas_named(self, word: str, home: Address, names_met: set[str]) -> Iterator[Area]:
        if word.startswith("_xlpm.") or OTHER_WORKBOOK.match(word):  # the first is a variable of LET or LAMBDA
            return
        if (table := word.partition("[")[0]) in self._tables:
            yield self._tables[table].area_named(word, home)
            return
        sheet, _, reference = word.rpartition("!")
        sheet = sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
        if reference in self._names:
            texts = [] if reference in names_met else self._names[reference]
            names_met.add(reference)
            yield from (area for text in texts for area in self._areas_in(text, home, names_met))
        elif CELLS.fullmatch(plain := reference.replace("$", "")) and (not sheet or sheet in self._sheets):
            yield Area.of(self._sheets.get(sheet, home.sheet), plain.upper())
        else:
            raise _UnclearError


class _Table(NamedTuple):
    area: Area
    columns: list[str]

    def area_named(self, word: str, home: Address) -> Area:
        """By a structured reference, such as `Units[[#This Row],[attacks]:[wounds]]`."""
        places = [self.columns.index(re.sub("'(.)", r"\1", name)) for name in TABLE_COLUMN.findall(word)]
        columns = self.area.columns[min(places) : max(places) + 1] if places else self.area.columns
        rows = range(home.row, home.row + 1) if "#this row" in word else self.area.rows
        return Area(self.area.sheet, rows, columns)


def _borrowed(formula: Any, masters: Mapping[str, Any]) -> str | None:
    try:
        master = masters[formula.get("si")]
        translator = Translator(f"={master.text}", master.getparent().get("r"))
        return str(translator.translate_formula(formula.getparent().get("r"))[1:])
    except (KeyError, IndexError, TokenizerError, TranslatorError):
        return None


def _defined_names(parts: Parts) -> dict[str, list[str | None]]:
    """Each sheet may give a name a meaning of its own. One with no `$` moves with its user, and counts as unclear."""
    names = defaultdict(list)
    for each in parsed(parts[str(parts.workbook)]).iterfind("{*}definedNames/{*}definedName"):
        moves = re.search(r"[!:](\$?[A-Z]{1,3}\d|[A-Z]{1,3}[$:])", each.text or "")
        names[each.get("name", "").casefold()].append(None if moves else each.text)
    return dict(names)


def _tables(parts: Parts) -> Iterator[tuple[str, _Table]]:
    for sheet, part in parts.sheets.items():
        for table in (parsed(parts[name]) for name in parts.related(part, "/table").values() if name in parts.entries):
            columns = [unescaped(each.get("name")).casefold() for each in table.iterfind(".//{*}tableColumn")]
            yield table.get("displayName", "").casefold(), _Table(Area.of(sheet, table.get("ref")), columns)
