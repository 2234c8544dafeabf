"""Noticing that one of some files was saved."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event, Thread
from typing import Self

from watchfiles import Change, watch

from warodds.errors import WaroddsError

Changes = Iterator[set[tuple[Change, str]]]

STEP_MILLISECONDS = 20
QUIET_SECONDS = 0.1
"""One save is several events. It is taken to be over after this long without one."""
WAKE_SECONDS = 0.25
"""On Windows, Ctrl+C does not end a wait."""


class Saves:
    """It watches the files' folders, since a save by rename makes a new file. Other names there are ignored."""

    def __init__(self) -> None:
        self._saved, self._stop, self._listener = Event(), Event(), Thread()
        self._usual_hook, self._is_interrupted = sys.unraisablehook, False

    def __enter__(self) -> Self:
        sys.unraisablehook = self._keep_ctrl_c
        return self

    def __exit__(self, *details: object) -> None:
        sys.unraisablehook = self._usual_hook
        self._stop_listening()

    @property
    def is_pending(self) -> bool:
        return self._saved.is_set() or self._is_interrupted

    def follow(self, files: Iterable[Path]) -> None:
        """From now on, these files as they now stand: a link may have a new target, or a folder be a new one."""
        stop = Event()
        changes = _changes_to({place for file in files for place in _places(file)}, stop)
        try:
            if next(changes, None):  # nothing is watched until the first answer is asked for
                self._saved.set()
        except (OSError, RuntimeError) as error:
            raise WaroddsError(f"cannot watch for saves: {error}.") from error
        self._stop_listening()  # only now, so that there is no gap
        self._stop, self._listener = stop, Thread(target=self._listen, args=(changes,), daemon=True)
        self._listener.start()

    def wait(self, seconds: float | None = None) -> bool:
        """Until a save is over, or none has begun in that time. It says whether there was one."""
        while not (self._is_interrupted or self._saved.wait(seconds or WAKE_SECONDS)):
            if seconds:
                return False
        if self._is_interrupted:
            raise KeyboardInterrupt
        while self._saved.wait(0):
            self._saved.clear()
            self._saved.wait(QUIET_SECONDS)
        return True

    def _keep_ctrl_c(self, dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops a Ctrl+C that lands in a finaliser, as when old prices are freed. A watch would then go on."""
        if dropped.exc_type is KeyboardInterrupt:
            self._is_interrupted = True
        else:
            self._usual_hook(dropped)

    def _listen(self, changes: Changes) -> None:
        try:
            for _ in filter(None, changes):
                self._saved.set()
        except (OSError, RuntimeError):  # reading the files again starts another listener, or says why it cannot
            self._saved.set()

    def _stop_listening(self) -> None:
        self._stop.set()
        if self._listener.is_alive():
            self._listener.join()


def _changes_to(places: set[Path], stop: Event) -> Changes:
    """It gives an empty set every so often."""
    folders = {place.parent for place in places if place.parent.is_dir()}
    names, gone = {str(each).casefold() for each in places}, {(Change.deleted, str(each)) for each in folders}
    if folders:
        yield from watch(
            *folders,
            watch_filter=lambda change, path: path.casefold() in names or (change, path) in gone,
            debounce=STEP_MILLISECONDS,
            step=STEP_MILLISECONDS,
            rust_timeout=STEP_MILLISECONDS,
            yield_on_timeout=True,
            stop_event=stop,
            recursive=False,
        )


def _places(file: Path) -> set[Path]:
    """An editor may write through a link, or put a file in its place."""
    return {Path(os.path.realpath(file.parent)) / file.name, Path(os.path.realpath(file))}
