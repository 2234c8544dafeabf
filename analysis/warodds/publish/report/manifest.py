"""Which charts a report wrote, so that the next one can clear away those, and nothing else."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from warodds.files import write_whole

NAME = ".written.json"


def replace_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, and remove any of the last report's that are no longer wanted and that nobody has changed."""
    earlier = _earlier(folder)
    for name, content in files.items():
        write_whole(folder / name, content)
    for path in folder.iterdir():
        with suppress(OSError):
            if path.name not in files and path.name in earlier and _digest(path.read_bytes()) == earlier[path.name]:
                path.unlink()
    write_whole(folder / NAME, json.dumps({name: _digest(content) for name, content in files.items()}).encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _earlier(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / NAME).read_bytes()))
    return {}
