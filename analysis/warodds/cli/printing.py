"""Results go to standard output; warnings go to standard error."""

import errno
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from warodds.errors import OutputError, PriceWarning, RosterWarning, RuleWarning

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
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise ClosedPipeError from error
        raise OutputError(f"cannot write the result: {error.strerror}.") from error


def warn(message: str) -> None:
    complain(f"Note: {message}")


def complain(text: str) -> None:
    with suppress(OSError):
        print(printable(text), file=sys.stderr)


def printable(text: str) -> str:
    """A cell may hold control codes, which must not reach a terminal."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)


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
        warnings.simplefilter("always", RuleWarning)
        warnings.showwarning = show
        yield
