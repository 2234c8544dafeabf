"""One cell as a value of its column, or what to do about it."""

from contextlib import suppress
from typing import Any, NamedTuple

from warodds.errors import InputError, closest
from warodds.questions.amounts import Amount
from warodds.questions.inputs import Bounded, Choice, Input, Length, OptionalNumber, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.spellings import NONE, RULERS, Spelling
from warodds.rosters.units import Text
from warodds.sheets import notation
from warodds.sheets.cells import Cell, CellKind, number_text
from warodds.sheets.footnotes import without_marks

REMEDIES = {
    CellKind.DATE: "The spreadsheet turned this into a date. Format the column as text or number, and type it again.",
    CellKind.ERROR: "Its formula gave an error. Mend the formula, or type the value.",
    CellKind.UNSAVED_FORMULA: "The formula has no saved value. Save the file from a spreadsheet, or type the value.",
}
LEAST_GROUPED = 1000
MARK_LEFT_OUT = "left out a footnote mark"


class CellError(Exception):
    """Its message is the remedy."""


class CellValue(NamedTuple):
    """A `value` of None says that there is nothing.

    `remark` tells how the cell was taken, where that is not plain: `left out a footnote mark`. It `is_doubtful` if the
    column has no value that means what the cell says. `measure` is a length or a currency that the game does not fix.
    """

    value: Any
    remark: str = ""
    is_doubtful: bool = False
    measure: str = ""


class Measures:
    """A game that names no length or currency goes by the first in a table."""

    def __init__(self) -> None:
        self._firsts: dict[str, tuple[str, int]] = {}

    def clash(self, number: int, column: str, measure: str) -> str:
        """The remedy, if row `number` has another."""
        for scope in (column, "any length")[: 1 + (measure in RULERS)]:
            first, row = self._firsts.setdefault(scope, (measure, number))
            if first != measure:
                return f"This is in {measure}, and row {row} has {first}. Convert one of them."
        return ""


def read_cell(cell: Cell, column: Input[Any], spelling: Spelling, decimal_mark: str) -> CellValue:
    if cell.kind in REMEDIES:
        raise CellError(REMEDIES[cell.kind])
    if isinstance(column, Text):
        return CellValue(None if notation.is_dash(cell.text) else cell.shown or cell.text)
    if cell.text.startswith("="):
        raise CellError(REMEDIES[CellKind.UNSAVED_FORMULA])
    if isinstance(column, Keywords):  # where `Tough[2]` has a number, and not a footnote
        cell = cell._replace(text=cell.text.replace("[", "(").replace("]", ")"))
    if (unmarked := without_marks(cell.text)) != cell.text:
        read = read_cell(cell._replace(text=unmarked), column, spelling, decimal_mark)
        return read._replace(remark=" and ".join(filter(None, [MARK_LEFT_OUT, read.remark])))
    if isinstance(column, Choice):
        return _choice(cell, column, spelling)
    if notation.is_nothing(cell.text):
        return _nothing(column, spelling)
    if isinstance(column, Bounded):
        return _number(cell, column, spelling, decimal_mark)
    if isinstance(column, YesNo) and (answer := notation.yes_or_no(cell.text)) is not None:
        return CellValue(answer)
    if isinstance(column, Keywords):
        return CellValue(_keywords(cell, column))
    with suppress(InputError):
        return CellValue(column.read(cell.text))
    raise CellError(f"Give {column.allowed}.")


def _nothing(column: Input[Any], spelling: Spelling) -> CellValue:
    """A dash is none, and so is unlike a blank, which is the default."""
    if isinstance(column, Amount):
        return CellValue(column.read(0))
    if not isinstance(column, Bounded):
        return CellValue(column.default)
    if (stated := spelling.meanings.get(NONE, NONE)) != NONE:
        return CellValue(int(stated))
    if column.lowest <= 0 and (column.required or column.default is not None):
        return CellValue(0)
    if column.default is None or isinstance(column, OptionalNumber):
        return CellValue(None)
    return _default(column, is_like_none=column.default == column.highest)  # such as a save of 7


def _default(column: Input[Any], *, is_like_none: bool) -> CellValue:
    return CellValue(column.default, f"read none as the default of {column.plain(column.default)}", not is_like_none)


def _number(cell: Cell, column: Bounded[Any], spelling: Spelling, decimal_mark: str) -> CellValue:
    if label := spelling.values and spelling.meanings.get(notation.words(cell.text)):
        return (
            CellValue(None) if label == NONE else CellValue(int(label), f"read {notation.words(cell.text)} as {label}")
        )
    if sum(any(map(str.isdigit, line)) for line in cell.lines) > 1:
        raise CellError("It holds more than one number. Keep one, or give each a row of its own.")
    text = cell.text
    suffix = notation.suffix_of(text)
    how = _how_taken(suffix, spelling)
    may_be_grouped = cell.kind is CellKind.TEXT and column.highest >= LEAST_GROUPED
    try:
        number = notation.typed_number(text, [suffix] if how else (), decimal_mark if may_be_grouped else None)
    except notation.AmbiguousNumberError:
        raise CellError(
            "This may be thousands or a fraction. Leave out the mark, or use one or two decimals."
        ) from None
    if notation.looks_like_date(text) and (number is None or suffix):
        raise CellError(REMEDIES[CellKind.DATE])
    with suppress(InputError):
        if how and number is not None:
            return how._replace(value=column.read(float(number_text(number))))
    blank = "" if column.required or isinstance(column, Length) else ", or leave it blank"
    blank += " for none" if blank and column.default is None else ""
    raise CellError(f"{wrong_measure(suffix.strip('+ '), spelling)}Give {column.allowed}{blank}.")


def _how_taken(suffix: str, spelling: Spelling) -> CellValue | None:
    """All but the value, if this may follow the column's number."""
    if not suffix:
        return CellValue(None)
    unit = suffix.strip("+ ")
    measure = notation.measure_named(unit)
    if suffix not in spelling.units and not (measure and unit in spelling.units):
        is_money = spelling.is_price and notation.is_currency(suffix)
        return CellValue(None, "read the cost as points", measure=suffix.rstrip("s")) if is_money else None
    is_open = measure and len(spelling.measures) > 1
    if unit and unit != suffix:
        return CellValue(None, "read a length with + as just that long", measure=measure if is_open else "")
    if is_open:
        return CellValue(None, f"took {measure} for the measure" * (unit in notation.METRIC), measure=measure)
    return CellValue(None, measure="points" if suffix in notation.POINTS else "")


def wrong_measure(unit: str, spelling: Spelling) -> str:
    """A sentence and a space, if `unit` is a length in which the column is not measured."""
    typed, own = notation.measure_named(unit), spelling.measures
    return f"The game has this in {own[0]}, not {typed}. " if typed and len(own) == 1 and typed not in own else ""


def _choice(cell: Cell, column: Choice[Any], spelling: Spelling) -> CellValue:
    meanings = {notation.words(label): label for label in column.members} | spelling.meanings
    word = notation.words(cell.text)
    if word not in meanings and notation.is_nothing(cell.text):
        if NONE in meanings:
            return CellValue(column.read(meanings[NONE]))
        is_first = column.default is next(iter(column.members.values()))
        return CellValue(None) if column.default is None else _default(column, is_like_none=is_first)
    if word not in meanings:
        guess = closest(word, meanings)
        raise CellError(f"Give {column.allowed}." + (f" Did you mean {meanings[guess]!r}?" if guess else ""))
    return CellValue(column.read(meanings[word]))


def _keywords(cell: Cell, column: Keywords[Any]) -> Any:
    try:
        return column.read(cell.text)
    except InputError as error:
        raise CellError(" ".join(str(error).removeprefix(f"{column.name}: ").splitlines())) from None
