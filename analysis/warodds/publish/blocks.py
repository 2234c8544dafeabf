"""What a command prints, apart from the format that it is printed in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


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
