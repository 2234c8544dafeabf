"""A printout as an xlsx workbook: its tables as people read them, and its records at full precision."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from warodds.errors import OutputError
from warodds.language import localised, say
from warodds.publish.blocks import Block, Printout, Table
from warodds.sheets.xlsx_new import BOLD, LONGEST_TEXT, PLAIN, CellStyle, Entry, Page, workbook_of

MOST_ROWS = 1_048_575
MOST_COLUMNS = 16_384

Content = tuple[str | float | None, CellStyle, bool]
"""A value, its style, and whether its column widens to fit it."""


def as_workbook(printout: Printout) -> bytes:
    records = list(printout.records)
    if len(records) > MOST_ROWS:
        raise OutputError(f"{len(records):,} rows are too many for a spreadsheet. Sweep fewer cells, or use CSV.")
    if any(isinstance(block, Table) and len(block.header) > MOST_COLUMNS for block in printout.blocks):
        raise OutputError(f"a spreadsheet has only {MOST_COLUMNS:,} columns. Sweep fewer cells, or use CSV.")
    data = Page(say("Data"), _placed(_record_rows(records)), frozen="A2")
    return workbook_of([page_of(say("Tables"), printout.blocks), data])


def page_of(name: str, blocks: Sequence[Block]) -> Page:
    return Page(name, _placed(_block_rows(blocks)))


def _placed(rows: Iterable[Sequence[Content]]) -> Iterator[Entry]:
    return (Entry(row, column, *cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells))


def _block_rows(blocks: Sequence[Block]) -> Iterator[Sequence[Content]]:
    for block in blocks:
        if isinstance(block, Table):
            yield from _table_rows(block)
        else:
            yield from ([(line, CellStyle(bold=block.strong), False)] for line in block.lines)
        yield []


def _table_rows(table: Table) -> Iterator[Sequence[Content]]:
    if table.title:
        yield [(table.title, BOLD, False)]
    left = table.text_columns
    yield [(text, CellStyle(True, "right" * (column >= left)), True) for column, text in enumerate(table.header)]
    for row in table.rows:
        yield [*((text, PLAIN, True) for text in row[:left]), *map(_figure, row[left:])]


def _figure(text: str) -> Content:
    """`40.0%` becomes 0.4, shown as it was. A bound such as `<0.1%` stays text."""
    figure = re.fullmatch(rf"([+-]?\d+)(?:{re.escape(localised('.'))}(\d+))?(%?)", text)
    if not figure:
        return text, CellStyle(align="right"), True
    whole, decimals, percent = figure.groups("")
    shown = "0" + f".{'0' * len(decimals)}" * bool(decimals) + percent
    return float(f"{whole}.{decimals}e{-2 if percent else 0}"), CellStyle(align="right", num_format=shown), True


def _record_rows(records: Sequence[Mapping[str, object]]) -> Iterator[Sequence[Content]]:
    columns = list({key: None for record in records for key in record})
    yield [(column, BOLD, True) for column in columns]
    for record in records:
        yield [(_stored(record.get(column)), PLAIN, True) for column in columns]


def _stored(value: object) -> str | float | None:
    """A long seed would lose digits as a number. A fraction too long for a cell is left out, not cut."""
    if value is None or (isinstance(value, int | float) and abs(value) < 1e15):
        return value
    return text if len(text := str(value)) <= LONGEST_TEXT else None
