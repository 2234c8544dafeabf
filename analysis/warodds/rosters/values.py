"""One cell as a value of its column, or what to do about it."""

from contextlib import suppress
from typing import Any

from warodds.errors import InputError, closest
from warodds.questions.inputs import Bounded, Choice, Input, Length, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.sheets import notation
from warodds.rosters.sheets.cells import Cell, CellKind, number_text
from warodds.rosters.units import Spelling, Text

REMEDIES = {
    CellKind.DATE: "The spreadsheet turned this into a date. Format the column as text or number, and type it again.",
    CellKind.ERROR: "Its formula gave an error. Mend the formula, or type the value.",
    CellKind.UNSAVED_FORMULA: "The formula has no saved value. Save the file from a spreadsheet, or type the value.",
}
LEAST_GROUPED = 1000


class CellError(Exception):
    """Its message is the remedy."""


def read_cell(cell: Cell, column: Input[Any], spelling: Spelling, decimal_mark: str) -> Any:
    """None stands for a cell that says there is nothing."""
    if cell.kind in REMEDIES:
        raise CellError(REMEDIES[cell.kind])
    if isinstance(column, Text):
        return None if notation.is_dash(cell.text) else cell.shown or cell.text
    if cell.text.startswith("="):
        raise CellError(REMEDIES[CellKind.UNSAVED_FORMULA])
    if notation.is_nothing(cell.text):  # for a stat that can be 0, such as CAL, that is what a dash means
        return 0 if column.required and isinstance(column, Bounded) and column.lowest <= 0 else None
    if isinstance(column, Bounded):
        return _number(cell, column, spelling, decimal_mark)
    if isinstance(column, YesNo) and (answer := notation.yes_or_no(cell.text)) is not None:
        return answer
    if isinstance(column, Choice):
        return _choice(cell, column, spelling)
    if isinstance(column, Keywords):
        return _keywords(cell, column)
    with suppress(InputError):
        return column.read(cell.text)
    raise CellError(f"Give {column.allowed}.")


def _number(cell: Cell, column: Bounded[Any], spelling: Spelling, decimal_mark: str) -> Any:
    may_be_grouped = cell.kind is CellKind.TEXT and column.highest >= LEAST_GROUPED
    try:
        number = notation.typed_number(cell.text, spelling.units, decimal_mark if may_be_grouped else None)
    except notation.AmbiguousNumberError:
        raise CellError(
            "This may be thousands or a fraction. Leave out the mark, or use one or two decimals."
        ) from None
    if number is None and notation.looks_like_date(cell.text):
        raise CellError(REMEDIES[CellKind.DATE])
    try:
        return column.read(number if number is None else float(number_text(number)))
    except InputError:
        blank = "" if column.required or isinstance(column, Length) else ", or leave it blank for none"
        raise CellError(f"Give {column.allowed}{blank}.") from None


def _choice(cell: Cell, column: Choice[Any], spelling: Spelling) -> Any:
    meanings = {notation.words(label): label for label in column.members}
    meanings |= {word.strip(): label for label, others in spelling.values.items() for word in others.split(",")}
    word = notation.words(cell.text)
    if word not in meanings:
        guess = closest(word, meanings)
        raise CellError(f"Give {column.allowed}." + (f" Did you mean {meanings[guess]!r}?" if guess else ""))
    return column.read(meanings[word])


def _keywords(cell: Cell, column: Keywords[Any]) -> Any:
    try:
        return column.read(cell.text)
    except InputError as error:
        raise CellError(" ".join(str(error).removeprefix(f"{column.name}: ").splitlines())) from None
