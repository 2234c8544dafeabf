"""Opening a file as whatever its content says it is, whatever its name."""

import io
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path

from warodds.errors import FileError
from warodds.files import note_input
from warodds.sheets import limits
from warodds.sheets.cells import Book
from warodds.sheets.delimited import read_delimited
from warodds.sheets.encodings import decode

SAVE_AS = "Save it as xlsx, ods or CSV."
ODS_MANIFEST = "META-INF/manifest.xml"
OTHER_TYPES = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a text document",
    b"SQLite format": "a database",
}


def read_content(path: Path, limit: int) -> bytes:
    """No more than just over `limit` is ever read, even from a device or a pipe."""
    note_input(path)
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"it cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise FileError("it is not a file's name.") from error
    limits.check_size("it", len(content), limit)
    return content


def open_book(content: bytes, is_heading: Callable[[str], bool], encoding: str | None = None) -> Book:
    """`is_heading` knows the names of columns, which is what shows a text file's separator."""
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _open_workbook(content)
    for start, kind in OTHER_TYPES.items():
        if content.startswith(start):
            raise FileError(f"it is {kind}, which warodds cannot read. {SAVE_AS}")
    limits.check_size("as a text file, it", len(content), limits.LARGEST_TEXT)
    return read_delimited(decode(content, encoding), is_heading)


def _open_workbook(content: bytes) -> Book:
    try:
        with warnings.catch_warnings(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            warnings.simplefilter("ignore")  # about styles and extensions that only a writer would lose
            return _read_archive(content, archive)
    except (FileError, MemoryError):
        raise
    except Exception as error:  # the libraries meet a damaged file with every kind of exception
        raise FileError(
            "it is a damaged or incomplete workbook. Open it in a spreadsheet and save it again."
        ) from error


def _read_archive(content: bytes, archive: zipfile.ZipFile) -> Book:
    entries = archive.infolist()
    if len(entries) > limits.MOST_PARTS:
        raise FileError(f"it has over {limits.MOST_PARTS:,} parts. {limits.REMEDY}")
    limits.check_size("unpacked, it", sum(entry.file_size for entry in entries), limits.LARGEST_UNPACKED)
    limits.check_book(0, tags=sum(archive.read(each).count(b"<") for each in entries if each.filename.endswith(".xml")))
    names = set(archive.namelist())
    if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
        if ODS_MANIFEST in names and b"encryption-data" in archive.read(ODS_MANIFEST):
            raise FileError("it is protected by a password. Save a copy that has none.")
        from warodds.sheets.ods import read_ods

        return read_ods(content)
    from warodds.sheets.xlsx import PlainParts, read_xlsx

    if (parts := PlainParts(archive)).workbook:
        return read_xlsx(content, parts)
    raise FileError(f"it is an archive or a document, and not a spreadsheet that warodds reads. {SAVE_AS}")
