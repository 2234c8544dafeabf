"""Which files a report wrote, so that the next one replaces or removes those and no others."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from warodds.errors import OutputError
from warodds.files import write_together, write_whole

NAME = ".warodds-report.json"


def refuse_foreign_files(folder: Path, names: Iterable[str]) -> None:
    ours = _listed(folder)
    for name in names:
        if name not in ours and ((folder / name).exists() or (folder / name).is_symlink()):
            raise OutputError(f"{folder / name} is not from a warodds report. Move it, or choose another folder.")


def replace_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, then remove any of the last report's that are not wanted now and that nobody has changed."""
    refuse_foreign_files(folder, files)
    earlier, now = _listed(folder), {name: _digest(content) for name, content in files.items()}
    # The list moves in first and names both reports' files, so a run that is cut short disowns none of them.
    write_together({folder / NAME: json.dumps(earlier | now).encode()} | {folder / n: c for n, c in files.items()})
    for path in [path for parent in {(folder / name).parent for name in files} for path in parent.iterdir()]:
        name = path.relative_to(folder).as_posix()
        with suppress(OSError):
            if name in earlier and name not in now and _digest(path.read_bytes()) == earlier[name]:
                path.unlink()
    write_whole(folder / NAME, json.dumps(now).encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _listed(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / NAME).read_bytes()))
    return {}
