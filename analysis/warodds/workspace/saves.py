"""Noticing that one of some files was saved.

It looks at the files, which are few. Events are not sent by every drive, and the libraries that poll in their place
compare times to the second, so they miss a second save.
"""

import sys
from collections.abc import Iterable
from math import inf
from pathlib import Path
from time import monotonic, sleep
from typing import Self

from warodds.errors import FileError
from warodds.sheets import limits
from warodds.sheets.books import read_content

STEP_SECONDS = 0.1
"""Between two looks. A save is taken to be over once a look finds nothing new."""
COARSEST_SECONDS = 3
"""Some drives keep a file's times only to 2 seconds. For this long after a change, its content is compared too."""


class Saves:
    def __init__(self) -> None:
        self._files: dict[Path, _File] = {}
        self._is_saved, self._last_look = False, -inf
        self._usual_hook, self._is_interrupted = sys.unraisablehook, False

    def __enter__(self) -> Self:
        sys.unraisablehook = self._keep_ctrl_c
        return self

    def __exit__(self, *details: object) -> None:
        sys.unraisablehook = self._usual_hook

    @property
    def is_pending(self) -> bool:
        if monotonic() - self._last_look >= STEP_SECONDS:
            self._is_saved |= self._look()
        return self._is_saved or self._is_interrupted

    def follow(self, files: Iterable[Path]) -> None:
        """From now on, these files. No save is lost for one that was followed already."""
        self._files = {path: self._files.get(path) or _File(path) for path in files}

    def wait(self, seconds: float | None = None) -> bool:
        """Until a save is over, or none has begun in that time. It says whether there was one."""
        end = monotonic() + (seconds or inf)
        while not self.is_pending:
            if monotonic() >= end:
                return False
            sleep(min(STEP_SECONDS, seconds or inf))
        if self._is_interrupted:
            raise KeyboardInterrupt
        while self._is_saved:
            sleep(STEP_SECONDS)
            self._is_saved = self._look()
        return True

    def _look(self) -> bool:
        self._last_look = monotonic()
        return sum(file.has_changed() for file in self._files.values()) > 0

    def _keep_ctrl_c(self, dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops a Ctrl+C that lands in a finaliser, as when old prices are freed. A watch would then go on."""
        if dropped.exc_type is KeyboardInterrupt:
            self._is_interrupted = True
        else:
            self._usual_hook(dropped)


class _File:
    """Whatever has this name now: a save by rename makes a new file, and a link may have a new target."""

    def __init__(self, path: Path) -> None:
        self._path, self._stamp, self._content = path, _stamp_of(path), content_of(path)
        self._changed_at = self._looked_at = monotonic()

    def has_changed(self) -> bool:
        """Since it was last asked."""
        now, stamp = monotonic(), _stamp_of(self._path)
        is_in_doubt, self._looked_at = self._looked_at - self._changed_at < COARSEST_SECONDS, now
        content = content_of(self._path) if is_in_doubt or stamp != self._stamp else self._content
        if (stamp, content) == (self._stamp, self._content):
            return False
        self._stamp, self._content, self._changed_at = stamp, content, now
        return True


def content_of(path: Path) -> bytes | None:
    try:
        return read_content(path, limits.LARGEST_FILE) if path.is_file() else None
    except (OSError, FileError):
        return None


def _stamp_of(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns
