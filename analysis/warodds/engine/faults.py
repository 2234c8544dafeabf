"""Saying where a rule went wrong."""

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from warodds.errors import RuleError, WaroddsError

MOST_DEPTH = 1000
"""Of rules that call each other."""
FRAMES_A_CALL = 10
PASSED_ON = (
    "a house rule or attack rule seems to have given something other than a whole number, True or False. "
    "Look for a / that should be //, or a branch with no return. It came to light in "
)


class BadRollError(Exception):
    """A primitive was misused. It becomes a `RuleError` that names the rule."""


class OutOfReachError(RuleError):
    """The rule may be sound, but an exact answer would take too much."""


class Place(NamedTuple):
    name: str
    file: str
    line: int

    def __str__(self) -> str:
        return f"the rule {self.name} ({self.file}, line {self.line})"


def located(function: Callable[..., Any]) -> str:
    function = getattr(function, "own_rule", function)
    code = getattr(function, "__wrapped__", function).__code__
    return str(Place(code.co_name, code.co_filename, code.co_firstlineno))


def is_engine(namespace: Mapping[str, Any]) -> bool:
    return str(namespace.get("__name__")).startswith(("warodds.engine", "warodds.questions"))


def blamed(error: Exception, place: Place) -> WaroddsError:
    if isinstance(error, WaroddsError):
        return error
    if isinstance(error, RecursionError):
        return OutOfReachError(f"{place} may call itself for ever. Give it a depth, or use Steps.")
    if isinstance(error, TooManyDiceError):
        return OutOfReachError(f"{place}: {error}")
    where = place if isinstance(error, BadRollError) else f"{place.file}, line {place.line}, in {place.name}"
    what = error if isinstance(error, BadRollError) else f"{type(error).__name__}: {error}"
    is_ours = Path(place.file).is_relative_to(Path(__file__).parents[1])
    return RuleError(f"{PASSED_ON * is_ours}{where}: {what}")


class TooManyDiceError(BadRollError):
    """For an exact answer."""


@contextmanager
def running_a_rule() -> Iterator[None]:
    """Whatever it raises becomes a `RuleError`, with the innermost line that is the rule's own."""
    try:
        with deep_recursion():
            yield
    except (WaroddsError, MemoryError):
        raise
    except Exception as error:
        frames = [
            (frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if _is_a_rules(frame.f_globals)
        ]
        if not frames:
            raise
        frame, line = frames[-1]
        place = Place(frame.f_code.co_name, frame.f_code.co_filename, line)
        raise blamed(error, place) from (None if isinstance(error, RecursionError) else error)


def _is_a_rules(namespace: Mapping[str, Any]) -> bool:
    package = str(namespace.get("__name__")).partition(".")[0]
    return not is_engine(namespace) and package not in sys.stdlib_module_names and package not in ("numpy", "numba")


class _Recursion:
    """Python's limit belongs to the whole process, so it is put back only when the last thread has finished."""

    def __init__(self) -> None:
        self._lock, self._users, self._usual = Lock(), 0, 0

    def __call__(self) -> "_Recursion":
        return self

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(self._usual + MOST_DEPTH * FRAMES_A_CALL)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._usual)


deep_recursion = _Recursion()
