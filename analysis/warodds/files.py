"""Writing a file so that a failure leaves the previous one whole."""

import os
from contextlib import suppress
from pathlib import Path

from warodds.errors import OutputError


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path`, then move into place."""
    aside = path.parent / f".warodds-{os.urandom(6).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        aside.write_bytes(content)
        aside.replace(path)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            aside.unlink()


def check_folder(folder: Path) -> None:
    """Refuse a place that cannot be written to before the long work, not after it."""
    existing = next(path for path in (folder, *folder.resolve().parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise OutputError(f"cannot write in {folder}: {existing} is not a folder.")
    if not os.access(existing, os.W_OK):
        raise OutputError(f"cannot write in {folder}: there is no permission to write in {existing}.")
