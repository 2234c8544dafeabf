"""A printout as JSON, CSV or Markdown."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warodds.publish.blocks import Block, Table
from warodds.sheets.delimited import escaped

JSON_FORMAT = 1
CSV_FILE_ENCODING = "utf-8-sig"
"""Without the byte-order mark, Excel misreads UTF-8. Standard output has none, as it is for programs."""
MARKDOWN_MARKS = re.compile(r"[\\`*\[\]|$~&#]|<(?![\d=])|^>|(?<![^\W_])_|_(?![^\W_])")


def as_json(document: Mapping[str, Any]) -> str:
    return (
        json.dumps(
            {"format": JSON_FORMAT, **document},
            indent=2,
            default=lambda value: list(value) if isinstance(value, Iterator) else str(value),
        )
        + "\n"
    )


def as_csv(records: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    headings = {key: key for record in records for key in record}
    writer = csv.DictWriter(text, list(headings), lineterminator="\n")
    writer.writerows({key: _csv_cell(value) for key, value in record.items()} for record in (headings, *records))
    return text.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return escaped(value) if isinstance(value, str) else value


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown_block, blocks)) + "\n"


def _markdown_block(block: Block) -> str:
    if not isinstance(block, Table):
        mark = "**" if block.strong else ""
        return "  \n".join(f"{mark}{_escaped(line)}{mark}" for line in block.lines)
    rule = ["---" if column < block.text_columns else "--:" for column in range(len(block.header))]
    rows = [[*map(_escaped, block.header)], rule, *([*map(_escaped, row)] for row in block.rows)]
    title = f"{_escaped(block.title)}\n\n" if block.title else ""
    return title + "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    return MARKDOWN_MARKS.sub(lambda mark: "\\" + mark[0], " ".join(text.split()))
