"""Results go to standard output; progress and warnings go to standard error."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any

from warodds.engine.sampling import Progress
from warodds.errors import OutputError, PriceWarning, RosterWarning

QUIET_SECONDS = 0.5
MISSING_LETTERS = "the font lacks some letters of a name. PNG and PDF show boxes for them; SVG keeps the text."


class ClosedPipeError(Exception):
    """The reader has seen enough, as `head` does."""


def emit(content: str | bytes) -> None:
    try:
        if isinstance(content, bytes):
            sys.stdout.buffer.write(content)
        else:
            sys.stdout.write(content)
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):  # or Python would try again, noisily, as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise ClosedPipeError from error
        raise OutputError(f"cannot write the result: {error.strerror}.") from error


def warn(message: str) -> None:
    complain(f"Note: {message}")


def complain(text: str) -> None:
    """A cell may hold control codes, which must not reach a terminal."""
    with suppress(OSError):
        print("".join(each if each.isprintable() or each == "\n" else " " for each in text), file=sys.stderr)


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Each on one line, and once. Matplotlib would warn again for every letter that its font lacks."""
    shown = set()

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        text = MISSING_LETTERS if "missing from font" in str(message) else str(message)
        if text not in shown:
            shown.add(text)
            warn(text)

    with warnings.catch_warnings():
        warnings.simplefilter("always", RosterWarning)
        warnings.simplefilter("always", PriceWarning)
        warnings.showwarning = show
        yield


@contextmanager
def progress_bar(description: str) -> Iterator[Progress | None]:
    """A bar on a terminal, shown once the work has proved slow. It pulses while nothing can be counted."""
    if not sys.stderr.isatty():
        yield None
        return
    bars: list[Any] = []

    def show() -> None:
        from rich.console import Console
        from rich.progress import Progress as Bar

        bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task(description, total=None)
        bar.start()
        bars.append(bar)

    def report(done: int, planned: int) -> None:
        for bar in bars:
            bar.tasks[0].total = planned if 0 < done < planned else None
            bar.update(bar.task_ids[0], completed=done)

    timer = Timer(QUIET_SECONDS, show)
    timer.start()
    try:
        yield report
    finally:
        timer.cancel()
        timer.join()
        for bar in bars:
            bar.stop()
