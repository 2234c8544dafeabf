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
