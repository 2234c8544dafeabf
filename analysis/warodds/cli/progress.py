"""Long work says how long is left: as a bar on a terminal, and in a line now and then anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from time import monotonic
from typing import TYPE_CHECKING

from warodds.cli.printing import complain
from warodds.engine.workers import Progress
from warodds.publish.pace import Pace

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

QUIET_SECONDS = 0.5
LONG_SECONDS = 15
SECONDS_BETWEEN_LINES = 60
UNITS = (("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """The bar appears once the work has proved slow, and pulses while nothing can be counted."""
    if not sys.stderr.isatty():
        forecast = Forecast(description)
        with _after(LONG_SECONDS / 2, forecast.explain_silence):
            yield forecast
        return
    bars: list[Bar] = []
    pace = Pace()

    def show() -> None:
        from rich.console import Console
        from rich.progress import BarColumn, TaskProgressColumn, TextColumn
        from rich.progress import Progress as Bar

        columns = (
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[left]}"),
        )
        bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task(description, total=None, left="")
        bar.start()
        bars.append(bar)

    def report(done: int, planned: int) -> None:
        left = pace.seconds_left(monotonic(), done, planned)
        for bar in bars:
            bar.tasks[0].total = planned if 0 < done < planned else None
            bar.update(bar.task_ids[0], completed=done, left="" if left is None else time_to_go(left))

    try:
        with _after(QUIET_SECONDS, show):
            yield report
    finally:
        for bar in bars:
            bar.stop()


@contextmanager
def _after(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    timer = Timer(seconds, action)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


class Forecast:
    """Lines for a log: ever more seldom, but at once if the last one was far out."""

    def __init__(self, description: str, clock: Callable[[], float] = monotonic) -> None:
        self._description, self._clock, self._pace = description, clock, Pace()
        self._has_begun, self._promised_end = False, 0.0
        self._next_line, self._pause = 0.0, float(SECONDS_BETWEEN_LINES)

    def __call__(self, done: int, planned: int) -> None:
        now, self._has_begun = self._clock(), self._has_begun or done > 0
        left = self._pace.seconds_left(now, done, planned)
        if left is None:
            return
        is_due = now >= self._next_line and left > LONG_SECONDS
        if is_due or is_far_out(self._promised_end - now, left):
            complain(f"{self._description}: {time_to_go(left)}.")
            self._next_line, self._promised_end = now + self._pause, now + left
            self._pause *= 1.5 if is_due else 1  # so that a log of days stays short

    def explain_silence(self) -> None:
        if not self._has_begun and "numba" in sys.modules:
            complain(f"{self._description}: getting ready. The first time, compiling and training take up to a minute.")


def is_far_out(promised: float, left: float) -> bool:
    return max(promised, left) > 2 * max(min(promised, left), LONG_SECONDS)


def time_to_go(seconds: float) -> str:
    seconds = max(seconds, 2)
    name, size = next(unit for unit in UNITS if seconds >= 2 * unit[1])
    return f"about {float(f'{seconds / size:.2g}'):,.0f} {name} to go"
