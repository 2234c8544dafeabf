"""A result in the format that was asked for, on standard output or in a file."""

import io
import sys
from pathlib import Path

import click

from warodds.cli.overwriting import are_of_a_result, check_result_file, sealed
from warodds.cli.printing import emit
from warodds.errors import InputError, listed, quoted
from warodds.files import write_whole
from warodds.publish import formats
from warodds.publish.blocks import Printout
from warodds.publish.latex import as_latex

ENDINGS = {".txt": "table", ".json": "json", ".csv": "csv", ".md": "markdown", ".tex": "latex", ".xlsx": "xlsx"}


class Delivery:
    """Made from the command's flags before its long work, so that a bad choice is refused at once."""

    def __init__(self, *, printed: bool = False, path: Path | None = None) -> None:
        """`printed` is for a command that has put its -o to another use, and `path` for one that takes several."""
        flags = click.get_current_context().params
        self._path: Path | None = None if printed else path or flags.get("destination")
        self._format = flags["format"] or (ENDINGS.get(self._path.suffix.lower()) if self._path else "table")
        if not self._format:
            raise InputError(f"output: {quoted(str(self._path))} names no format. Give --format, or {listed(ENDINGS)}.")
        if self._format == "xlsx" and not self._path and sys.stdout.isatty():
            raise InputError("format: xlsx cannot be shown on a terminal. Send it to a file.")
        if self._path:
            check_result_file(self._path)

    def deliver(self, printout: Printout) -> None:
        self.send(self.content(printout))

    def content(self, printout: Printout) -> str | bytes:
        if self._format == "table":
            from warodds.publish.terminal import as_terminal_text  # the other formats need not wait for rich to load

            return as_terminal_text(printout.blocks, plain=self._path is not None)
        if self._format == "xlsx":
            from warodds.publish.workbook import as_workbook

            records = list(printout.records)
            workbook = as_workbook(printout._replace(records=records))
            return workbook if records and not are_of_a_result(records[0]) else sealed(workbook)
        if self._format in ("markdown", "latex"):
            return (as_latex if self._format == "latex" else formats.as_markdown)(printout.blocks)
        return formats.as_json(printout.document) if self._format == "json" else formats.as_csv(list(printout.records))

    def send(self, content: str | bytes) -> None:
        if self._path:
            encoding = formats.CSV_FILE_ENCODING if self._format == "csv" else "utf-8"
            write_whole(self._path, content if isinstance(content, bytes) else content.encode(encoding, "replace"))
            content = f"{self._path}\n"
        elif self._format != "table" and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # data going to a file must lose no letter
        emit(content)
