"""A result may replace an earlier result. It replaces a designer's own table, workbook or rules only with --force."""

import io
import os
import re
import zipfile
from collections.abc import Collection
from pathlib import Path

import click

from warodds.errors import OutputError
from warodds.files import check_output, note_input

FORCE = "warodds.force"
SEAL = b"A result of warodds, as it was written."
"""A workbook's zip comment. A spreadsheet drops it on saving, so an edited result counts as the designer's."""

RESULT_COLUMNS = ({"outcome", "probability"}, {"outcome", "mean"}, {"trials", "seed"}, {"game", "kind", "summary"})
OWN_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".toml", ".py")
MARKUP_ENDINGS = (".json", ".md", ".tex", ".svg", ".png", ".pdf")
HEADING_ROW = re.compile(r'\t|(?:[A-Za-z]"?[,;|]"?[A-Za-z][^,;|\n]*?){3}')
"""A roster may have any other ending too, or none. A printed table has no tab, and a space after each comma."""
LONGEST_HEAD = 65_536


def force_option() -> click.Option:
    def remember(context: click.Context, parameter: click.Parameter, given: bool) -> None:
        context.meta[FORCE] = given

    text = "Replace FILE even if it is a roster, a workbook or other work of yours."
    return click.Option(["--force"], is_flag=True, expose_value=False, callback=remember, help=text)


def check_result_file(path: Path) -> None:
    context = click.get_current_context()
    check_output(path)
    if Path(os.path.realpath(path)).exists() and not context.meta.get(FORCE) and _is_own_work(path):
        for value in context.params.values():  # --force is no remedy for a file that is about to be read
            for word in (each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, str)):
                note_input(Path(word))
        raise OutputError(
            f"{path} exists already, and is not an earlier result. Choose another name, or give --force to replace it."
        )


def are_of_a_result(columns: Collection[str]) -> bool:
    """Those of `roster` are not: what it writes can be a list to work on."""
    return any(each.issubset(columns) for each in RESULT_COLUMNS)


def sealed(workbook: bytes) -> bytes:
    content = io.BytesIO(workbook)
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = SEAL
    return content.getvalue()


def _is_own_work(path: Path) -> bool:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                return archive.comment != SEAL
        with path.open("rb") as file:
            head = file.read(LONGEST_HEAD).replace(b"\0", b"").decode("utf-8-sig", "replace")  # UTF-16 is half zeros
    except (OSError, zipfile.BadZipFile):
        return True
    if not head.strip() or are_of_a_result(head.splitlines()[0].split(",")):
        return False
    ending = path.suffix.lower()
    return ending in OWN_ENDINGS or (ending not in MARKUP_ENDINGS and bool(HEADING_ROW.search(head)))
