"""What a command prints, apart from the format that it is printed in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

GAP = 2


class Paragraph(NamedTuple):
    lines: Sequence[str]
    strong: bool = False


class Table(NamedTuple):
    """The first `text_columns` are aligned left, and the rest right."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1


Block = Paragraph | Table


class Printout(NamedTuple):
    """One result three ways: `blocks` for people, `document` for JSON, and `records` for CSV.

    Long lists of rows may be generators, so that only the format asked for is paid for.
    """

    blocks: Sequence[Block]
    document: Mapping[str, Any]
    records: Iterable[Mapping[str, Any]]


def paragraphs(*groups: Sequence[str]) -> list[Block]:
    """One for each group that has any lines."""
    return [Paragraph(lines) for lines in groups if lines]


def columns_that_fit(table: Table, width: int, length: Callable[[str], int] = len) -> Iterator[list[int]]:
    """A wide grid is printed in parts, each with the first column, so that no figure is squeezed or cut."""
    widths = [max(map(length, column)) + GAP for column in zip(table.header, *table.rows, strict=True)]
    part = [0]
    for column in range(1, len(widths)):
        if len(part) > 1 and column >= table.text_columns and sum(widths[each] for each in [*part, column]) > width:
            yield part
            part = [0]
        part.append(column)
    yield part
