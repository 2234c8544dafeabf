"""TOML files."""

import re
import tomllib
from pathlib import Path
from typing import Any

from warodds.errors import FileError
from warodds.sheets import limits
from warodds.sheets.books import read_content
from warodds.sheets.encodings import decode


def read_settings(path: Path) -> dict[str, Any]:
    content = read_content(path, limits.LARGEST_SETTINGS)
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", decode(content, None).text).replace("\N{NO-BREAK SPACE}", " "))
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"it is not valid TOML: {error}. Text needs straight quotes, and decimals a point.") from error
    except (ValueError, RecursionError) as error:
        raise FileError("it is not a TOML file that can be read. Save it as plain text in UTF-8.") from error
