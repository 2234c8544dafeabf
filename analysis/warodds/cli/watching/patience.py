"""Reading files that may be half written, locked or broken, until they are sound."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from warodds.cli.watching.screen import Screen
from warodds.errors import InputError, RuleError
from warodds.workspace.saves import Saves

Read = TypeVar("Read")

PROBLEMS = (InputError, RuleError)
GRACE_SECONDS = 0.5
"""A save that is still under way looks like a broken file, so a problem is shown only if nothing follows this soon."""
RETRY_SECONDS = 1


def once_sound(
    read: Callable[[], Read],
    files: Callable[[], Sequence[Path]],
    saves: Saves,
    screen: Screen,
    fatal: tuple[type[Exception], ...] = (),
) -> Read:
    shown = None
    while True:
        try:
            return followed(read, files, saves)
        except fatal:
            raise
        except PROBLEMS as problem:
            if saves.wait(GRACE_SECONDS):
                shown = None
                continue
            if str(problem) != shown:
                screen.show_problem(problem)
            # A file does not change when a lock on it is lifted.
            is_saved = saves.wait(RETRY_SECONDS if _is_of_access(problem) else None)
            shown = None if is_saved else str(problem)


def followed(read: Callable[[], Read], files: Callable[[], Sequence[Path]], saves: Saves) -> Read:
    """Watching starts before reading, so that no save falls between the two. Reading may lead to more files."""
    saves.follow(before := list(files()))
    try:
        return read()
    finally:
        if list(files()) != before:
            saves.follow(files())


def _is_of_access(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, OSError) or _is_of_access(error.__cause__))
