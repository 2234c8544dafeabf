"""TOML files."""

import re
import tomllib
import warnings
from pathlib import Path
from typing import Any

from warodds.errors import FileError, RosterWarning
from warodds.sheets import limits
from warodds.sheets.books import read_content
from warodds.sheets.encodings import REMEDY, decode

KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
TOO_DEEP = re.compile(f"(?:{KEY_PART}){{{limits.MOST_KEY_PARTS}}}")
"""The parser's time and memory grow with the square of a dotted key's length."""


def read_settings(path: Path) -> dict[str, Any]:
    decoded = decode(read_content(path, limits.LARGEST_SETTINGS), None)
    if decoded.note:
        warnings.warn(f"{path}: {decoded.note.replace(REMEDY, 'save it as UTF-8')}", RosterWarning, stacklevel=2)
    text = re.sub(r"\r\n?", "\n", decoded.text).replace("\N{NO-BREAK SPACE}", " ")
    if deep := TOO_DEEP.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise FileError(f"line {line} has a key of over {limits.MOST_KEY_PARTS} dotted parts, which is the limit.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"it is not valid TOML: {error}. Text needs straight quotes, and decimals a point.") from error
    except (ValueError, RecursionError) as error:
        raise FileError("it is not a TOML file that can be read. Save it as plain text in UTF-8.") from error
