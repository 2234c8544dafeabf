"""From a text file's bytes to its text, in such a way that it can be written back byte for byte."""

import codecs
import re
from typing import NamedTuple

from warodds.errors import FileError, quoted, some_of

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
CODE_PAGES = ("cp1252", "cp1250", "cp1251", "mac-roman", "cp850")
MARKED = ("utf-8-sig", "utf-16", "utf-32")
"""What chardet calls a file that begins with a byte order mark."""
MARK, END_OF_FILE = "\ufeff", b"\x1a"
WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
MOST_WORDS = 20
NOT_TEXT = "it has zero bytes or control codes in it, so it is damaged, or is not text or a spreadsheet. Save it again."
REMEDY = "name its encoding with --encoding, or save it as CSV UTF-8"


class Text(NamedTuple):
    """`(mark + text).encode(encoding)` is the file again."""

    text: str
    encoding: str
    mark: str = ""
    note: str = ""


def decode(content: bytes, stated: str | None) -> Text:
    """A byte order mark wins over the `stated` encoding, which is one for all the files of a list."""
    import chardet  # it is slow to load, and bundled rosters do without it

    found = chardet.detect(
        content.rstrip(END_OF_FILE),
        max_bytes=len(content) + 1,
        include_encodings=(*UNICODE, *CODE_PAGES),
        compat_names=False,
    )["encoding"]
    name = stated if stated and found not in MARKED else found
    if name is None:
        raise FileError(NOT_TEXT)
    encoding = _codec(name, content) if stated or name != "ascii" else "utf-8"
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        raise FileError(f"it is not valid {encoding} text: {REMEDY}.") from error
    note = _note(encoding, text) if encoding in CODE_PAGES and not stated else ""
    return Text(text.removeprefix(MARK), encoding, MARK * text.startswith(MARK), note)


def _codec(encoding: str, content: bytes) -> str:
    """One that neither drops nor adds a mark, and so keeps the order of the bytes."""
    try:
        name = codecs.lookup(encoding).name
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise FileError(f"the encoding {quoted(encoding)} is not known. Give one such as cp1250 or cp1252.") from error
    if name in ("utf-16", "utf-32"):
        return f"{name}-be" if content.startswith(MARK.encode(f"{name}-be")) else f"{name}-le"
    return name.removesuffix("-sig")


def _note(encoding: str, text: str) -> str:
    """Words that show a letter for the first time come first, since any one letter may be the wrong one."""
    words = [word for word in dict.fromkeys(WORD.findall(text)) if not word.isascii()]
    telling = {letter: word for word in reversed(words) for letter in word if not letter.isascii()}.values()
    shown = some_of(map(quoted, sorted(words, key=lambda word: word not in telling)), most=MOST_WORDS)
    return f"read it as {encoding}, which gives {shown}. If that is wrong, {REMEDY}."
