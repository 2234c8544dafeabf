"""Long work says how long is left: as a bar on a terminal, and in a line now and then anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from threading import Timer
from time import monotonic
from typing import TYPE_CHECKING

from warodds.cli.printing import complain
from warodds.engine.workers import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

QUIET_SECONDS = 0.5
SAMPLE_SECONDS = 2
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
    """The rate is taken from the first work that is counted, so that compiling does not slow it."""

    def __init__(self, description: str, clock: Callable[[], float] = monotonic) -> None:
        self._description, self._clock = description, clock
        self._since, self._done_then, self._done = 0.0, 0, 0
        self._next_line, self._promised_end, self._pause = 0.0, inf, float(SECONDS_BETWEEN_LINES)

    def __call__(self, done: int, planned: int) -> None:
        now = self._clock()
        if done < self._done or not self._done:  # the first work, or that of another stage
            self._since, self._done_then = now, done
        self._done = done
        if done == self._done_then or now - self._since < SAMPLE_SECONDS:
            return
        left = (planned - done) * (now - self._since) / (done - self._done_then)
        is_news = now >= self._next_line or left > 2 * max(self._promised_end - now, LONG_SECONDS)
        if left > LONG_SECONDS and is_news:
            complain(f"{self._description}: about {duration(left)} to go.")
            self._next_line, self._promised_end = now + self._pause, now + left
            self._pause *= 1.5  # so that a log of days stays short

    def explain_silence(self) -> None:
        if not self._done and "numba" in sys.modules:
            complain(f"{self._description}: getting ready. The first time, compiling takes up to half a minute.")


def duration(seconds: float) -> str:
    name, size = next((unit for unit in UNITS if seconds >= 2 * unit[1]), UNITS[-1])
    return f"{float(f'{seconds / size:.2g}'):,.0f} {name}"
