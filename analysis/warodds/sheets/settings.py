"""TOML files."""

import tomllib
from pathlib import Path
from typing import Any

from warodds.errors import ScenarioError


def read_settings(path: Path) -> dict[str, Any]:
    try:
        content = path.read_bytes()
        is_utf_16 = content[:2] in (b"\xff\xfe", b"\xfe\xff")  # what Windows Notepad calls Unicode
        return tomllib.loads(content.decode("utf-16" if is_utf_16 else "utf-8-sig"))
    except OSError as error:
        raise ScenarioError(f"{path}: cannot be read: {error.strerror}.") from error
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"{path}: not valid TOML: {error}.") from error
    except (ValueError, RecursionError) as error:
        raise ScenarioError(f"{path}: not a TOML file in UTF-8. Save it as UTF-8.") from error
