"""Long work, on threads of its own, so that the page goes on answering."""

import re
import traceback
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextvars import copy_context
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import Any, Generic, TypeVar

from warodds.engine.workers import Progress
from warodds.errors import WaroddsError
from warodds.publish.pace import Pace
from warodds.questions.inputs import sentence_case
from warodds.workspace.rules_files import placing_faults

MOST_KEPT = 24

Key = tuple[Hashable, ...]
Result = TypeVar("Result")


class CancelledError(Exception):
    """It is raised from a `Progress`, which is how a tool is made to stop."""


class Tracker:
    """A `Progress` that remembers how far the work has got. `share` is None until some of it can be counted."""

    def __init__(self, title: str) -> None:
        self.title, self.is_cancelled, self._pace = title, False, Pace()
        self.share: float | None = None
        self.seconds_left: float | None = None

    def __call__(self, done: int, planned: int) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.share = done / planned if 0 < done <= planned else None
        self.seconds_left = self._pace.seconds_left(monotonic(), done, planned)

    def cancel(self) -> None:
        """The page stops waiting at once. The work stops when it next reports."""
        self.is_cancelled = True


class Job(Generic[Result]):
    """`edition` is that of the roster that it was given."""

    def __init__(self, title: str, edition: int, work: Callable[[Progress], Result], rules: Sequence[Path]) -> None:
        self.tracker, self.edition, self.problem, self._has_ended = Tracker(title), edition, "", False
        self.result: Result | None = None
        Thread(target=copy_context().run, args=(self._run, work, rules), daemon=True).start()

    @property
    def is_running(self) -> bool:
        return not (self._has_ended or self.tracker.is_cancelled)

    def _run(self, work: Callable[[Progress], Result], rules: Sequence[Path]) -> None:
        try:
            with placing_faults(rules):
                result = work(self.tracker)
            self.result = None if self.tracker.is_cancelled else result
        except CancelledError:
            pass
        except Exception as error:
            self.problem = problem_text(error)
        self._has_ended = True


class Jobs:
    """The latest few, and the latest of each kind, by what was asked. So a reload or a second tab finds them."""

    def __init__(self, rules: Sequence[Path]) -> None:
        self._rules, self._jobs = rules, OrderedDict[Key, Job[Any]]()

    def get(self, key: Key) -> Job[Any] | None:
        if key in self._jobs:
            self._jobs.move_to_end(key)
        return self._jobs.get(key)

    def start(
        self, key: Key, title: str, edition: int, work: Callable[[Progress], Any], *, alone: bool = False
    ) -> None:
        """A key begins with the kind of job. One that runs `alone` stops any other of its kind."""
        for other, job in list(self._jobs.items()):
            if other == key or (alone and other[0] == key[0] and job.is_running):
                self._jobs.pop(other).tracker.cancel()
        self._jobs[key] = Job(title, edition, work, self._rules)
        latest = {each[0]: each for each in self._jobs}.values()
        ended = [each for each, job in self._jobs.items() if not job.is_running and each not in latest]
        for each in ended[: max(len(self._jobs) - MOST_KEPT, 0)]:
            del self._jobs[each]

    def cancel_all(self) -> None:
        for job in self._jobs.values():
            job.tracker.cancel()


def as_sentence(message: str) -> str:
    """With a capital, unless it starts with the name of a file."""
    return message if re.match(r"\S*[./\\]\w", message) else sentence_case(message)


def problem_text(error: Exception) -> str:
    """A fault of warodds itself also goes to the terminal, whole."""
    if isinstance(error, WaroddsError):
        return str(error)
    traceback.print_exception(error)
    return f"{type(error).__name__}: {error}"
