"""Which files a report wrote, so that the next one replaces or removes those and no others, unless they were edited."""

import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from warodds.errors import OutputError
from warodds.files import check_output, write_together, write_whole

NAME = ".warodds-report.json"
EDITED, FOREIGN = "has been edited since it was written", "is not from a warodds report"
MOST_NAMED = 10

Digests = Mapping[str, object]
"""By a file's name, the digest of what was written to it. While it is being replaced, the old one comes too."""


def check_room(folder: Path, names: Collection[str], *, force: bool = False) -> None:
    """Refuse to write these files over anybody's work. Not even `force` lets an input be replaced or removed."""
    earlier = _listed(folder)
    for path in (*(folder / name for name in (*names, NAME)), *_unwanted(folder, earlier, names)):
        check_output(path)
    in_the_way = [
        f"{folder / name} {EDITED if name in earlier else FOREIGN}."
        for name in names
        if not force and os.path.lexists(folder / name) and not _is_unchanged(folder, name, earlier)
    ]
    if in_the_way:
        more = [f"(And {len(in_the_way) - MOST_NAMED} more.)"] * (len(in_the_way) > MOST_NAMED)
        them = "it" if len(in_the_way) == 1 else "them"
        remedy = f"Move {them}, choose another folder, or give --force to replace {them}."
        raise OutputError("\n".join([*in_the_way[:MOST_NAMED], *more, remedy]))


def replace_files(folder: Path, files: Mapping[str, bytes], *, force: bool = False) -> None:
    """Write `files`, then remove any of the last report's that are not wanted now and that nobody has changed."""
    check_room(folder, files, force=force)
    earlier, now = _listed(folder), {name: _digest(content) for name, content in files.items()}
    # The list moves in first and knows both reports' files, so a run that is cut short disowns none of them.
    both = earlier | {name: f"{earlier.get(name, '')} {digest}" for name, digest in now.items()}
    write_together({folder / NAME: json.dumps(both).encode()} | {folder / n: c for n, c in files.items()})
    for path in _unwanted(folder, earlier, now):
        with suppress(OSError):
            path.unlink()
    write_whole(folder / NAME, json.dumps(now).encode())


def _unwanted(folder: Path, earlier: Digests, wanted: Collection[str]) -> list[Path]:
    """It goes by what is in the folder, so that the list cannot name a file elsewhere."""
    present = {path.relative_to(folder).as_posix() for pattern in ("*", "*/*") for path in folder.glob(pattern)}
    return [folder / name for name in present.difference(wanted) if _is_unchanged(folder, name, earlier)]


def _is_unchanged(folder: Path, name: str, earlier: Digests) -> bool:
    with suppress(OSError):
        return name in earlier and _digest((folder / name).read_bytes()) in str(earlier[name]).split()
    return False


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _listed(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / NAME).read_bytes()))
    return {}
