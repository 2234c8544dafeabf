"""Text with separators: CSV, TSV and their kin. Reading, and changing single cells with every other byte kept."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from warodds.errors import FileError, OutputError, quoted
from warodds.sheets import limits
from warodds.sheets.cells import Book, Cell, Edits, Sheet, Value, column_letter, number_text, text_cell, tidy
from warodds.sheets.encodings import NOT_TEXT, Text
from warodds.sheets.notation import DASHES, is_dash

SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
ROWS_TO_SAMPLE = 500
NUMBER = re.compile(rf"[+{re.escape(DASHES)}]?(?:\d+(?:[.,]\d+)?|[.,]\d+)")
FORMULA = re.compile(r"'*\s*[=+@-]")
QUOTED_FIRST_WORD = re.compile(r'(?<![^\t])"[^"\t\r\n]+" [^"\t\r\n]+(?=[\t\r\n]|$)')
QUOTING = 'Put the whole cell in quotes, and write a quote inside it as "".'


def escaped(text: str) -> str:
    """A spreadsheet would run a name such as `=1+1` as a formula, unless an apostrophe comes first.

    A name that looks as if it had been escaped gets another, so that any text reads back as it was.
    """
    return f"'{text}" if FORMULA.match(text) and not (NUMBER.fullmatch(text) or is_dash(text)) else text


def _unescaped(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text


def read_delimited(decoded: Text, is_heading: Callable[[str], bool]) -> Book:
    if "\0" in decoded.text:
        raise FileError(NOT_TEXT)
    declared = SEPARATOR_LINE.match(decoded.text)
    preamble, body = (declared[0], decoded.text[declared.end() :]) if declared else ("", decoded.text)
    separator = declared[1] if declared else max(SEPARATORS, key=lambda each: _headings(body, each, is_heading))
    file = DelimitedFile(decoded, preamble, body, separator)
    sheet = Sheet()
    for number, (_, fields) in enumerate(records(body, separator), start=1):
        if any(fields):
            sheet.lengths[number] = len(fields)
        for column, text in enumerate(fields):
            _refuse_swallowed_rows(number, text, separator)
            sheet.put(number, column, text_cell(_unescaped(text)) if text else Cell(""))
    decimal_mark = {",": ".", ";": ","}.get(separator, "")
    return Book("csv", [sheet], file.patched, decimal_mark, (decoded.note,) if decoded.note else ())


def _refuse_swallowed_rows(number: int, text: str, separator: str) -> None:
    """Two stray quotes, such as ditto or inch marks, turn the rows between them into one cell."""
    if "\n" in text or "\r" in text:
        numbers = (sum(part.strip().isdecimal() for part in line.split(separator)) for line in text.splitlines())
        if max(numbers) >= 4:
            raise FileError(f"in row {number}, a quote opens a cell that takes in the rows below. {QUOTING}")


def records(text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    """Each record as it stands in the file, and its fields."""
    taken: list[str] = []
    ends = f"{re.escape(separator)}\r\n"
    # The csv module refuses spaces after a closing quote. Removing them leaves the lines as they were numbered.
    strict_text = re.sub(f'(?<![^{ends}])( *+"(?:[^"]++|"")*+")[ \xa0]*+(?![^{ends}])', r"\1", text)

    def lines() -> Iterator[str]:
        for raw, line in zip(io.StringIO(text, newline=""), io.StringIO(strict_text, newline=""), strict=True):
            taken.append(raw)
            yield QUOTED_FIRST_WORD.sub(lambda cell: _in_quotes(cell[0]), line) if separator == "\t" else line

    number = 1
    try:
        for fields in csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ", strict=True):
            yield "".join(taken), fields
            taken.clear()
            number += 1
    except (csv.Error, ValueError) as error:
        if "limit" in str(error):
            raise FileError(f"in row {number}, a cell is too long, or its quote is not closed. {QUOTING}") from error
        raise FileError(f"in row {number}, a quote is not closed or has text after it. {QUOTING}") from error


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _headings(text: str, separator: str, is_heading: Callable[[str], bool]) -> int:
    """The most column names that any early row has, when it is split this way."""
    most = 0
    with suppress(csv.Error):
        lines = (line for line in io.StringIO(text, newline="") if line.strip(" \r\n" + SEPARATORS))
        for line in islice(lines, ROWS_TO_SAMPLE):
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            most = max(most, sum(is_heading(tidy(field)) for field in fields[:1000] if field))
    return most


@dataclass(frozen=True)
class DelimitedFile:
    decoded: Text
    preamble: str
    body: str
    separator: str

    def patched(self, sheet: Sheet, edits: Edits) -> bytes:
        by_row: dict[int, dict[int, Value]] = {}
        for (row, column), value in edits.items():
            by_row.setdefault(row, {})[column] = value
        comma = self._writes_decimal_commas(sheet)
        lines = (
            self._patched_record(raw, by_row[number], comma) if number in by_row else raw
            for number, raw in enumerate(self._records_up_to(max(by_row, default=0), sheet), start=1)
        )
        try:
            return (self.decoded.mark + self.preamble + "".join(lines)).encode(self.decoded.encoding)
        except UnicodeEncodeError as error:
            letter = quoted(error.object[error.start : error.end])
            raise OutputError(f"{letter} does not exist in {self.decoded.encoding}. Write to an xlsx file.") from error

    def _records_up_to(self, last: int, sheet: Sheet) -> list[str]:
        """Rows that are added have as many fields as the longest, and end as the first does."""
        found = [raw for raw, _ in records(self.body, self.separator)]
        if last <= len(found):
            return found
        ending = found[0][len(found[0].rstrip("\r\n")) :] or "\n"
        found[-1] += "" if found[-1].endswith(("\r", "\n")) else ending
        return found + [self.separator * (max(sheet.lengths.values()) - 1) + ending] * (last - len(found))

    def _writes_decimal_commas(self, sheet: Sheet) -> bool:
        texts = (cell.text for row in sheet.rows.values() for cell in row.values())
        marks = {mark for text in texts if NUMBER.fullmatch(text) for mark in ".," if mark in text}
        return marks == {","} or (self.separator == ";" and marks != {"."})

    def _patched_record(self, raw: str, values: dict[int, Value], comma: bool) -> str:
        line = raw.rstrip("\r\n")
        separator = re.escape(self.separator)
        fields = re.findall(
            f'{separator}( *"(?:[^"]|"")*"[ \xa0]*(?={separator}|$)|[^{separator}]*)', self.separator + line
        )
        fields += [""] * (max(values) + 1 - len(fields))
        for column, value in values.items():
            fields[column] = self._field(fields[column], value, comma)
        return self.separator.join(fields) + raw[len(line) :]

    def _field(self, old: str, value: Value, comma: bool) -> str:
        """A new number takes the place of the old one, so `20 pts` keeps its `pts`."""
        was_quoted = old.lstrip(" ").startswith('"')
        text = "" if value is None else escaped(str(value))
        if isinstance(value, int | float):
            typed = old.strip()[1:-1].replace('""', '"') if was_quoted else old
            number = number_text(value).replace(".", "," if comma else ".")
            number = f"+{number}" if typed.lstrip().startswith("+") and value >= 0 else number
            text = NUMBER.sub(number, typed) if len(NUMBER.findall(typed)) == 1 else number
        if was_quoted or text.lstrip().startswith('"') or any(mark in text for mark in self.separator + "\r\n"):
            return _in_quotes(text)
        return text


def new_delimited(sheet: Sheet, separator: str) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    width = max(max(row) for row in sheet.rows.values()) + 1
    if width * max(sheet.rows) > limits.LARGEST_TEXT:
        far = f"row {max(sheet.rows):,} and column {column_letter(width - 1)}"
        raise OutputError(f"the sheet stretches to {far}, too far for a text file. Write to an xlsx file.")
    for number in range(1, max(sheet.rows) + 1):
        row = sheet.rows.get(number, {})
        writer.writerow(escaped(row[column].typed) if column in row else "" for column in range(width))
    return text.getvalue().encode("utf-8-sig")
