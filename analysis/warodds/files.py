"""Writing files so that a full disk, Ctrl-C or a killed process leaves the previous ones whole."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from warodds.errors import OutputError


def write_whole(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move each one in, in order."""
    targets = {path: Path(os.path.realpath(path)) for path in contents}  # through a link, not over it
    asides = {path: target.parent / f".warodds-{os.urandom(6).hex()}.part" for path, target in targets.items()}
    try:
        for path, content in contents.items():
            _write_aside(targets[path], asides[path], content)
        for path, aside in asides.items():
            aside.replace(targets[path])
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}.") from error
    finally:
        for aside in asides.values():
            with suppress(OSError):
                aside.unlink()


def _write_aside(target: Path, aside: Path, content: bytes) -> None:
    if target.exists() and not target.is_file():
        raise OSError("it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    with aside.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        with suppress(OSError):  # some file systems have no permissions
            shutil.copymode(target, aside)


def check_folder(folder: Path) -> None:
    """Refuse a place that cannot be written to before the long work, not after it."""
    existing = next(path for path in (folder, *folder.resolve().parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise OutputError(f"cannot write in {folder}: {existing} is not a folder.")
    if not os.access(existing, os.W_OK):
        raise OutputError(f"cannot write in {folder}: there is no permission to write in {existing}.")
