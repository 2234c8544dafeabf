"""What a report is doing and how long is left, from the start: one changing line on a terminal, or else a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import Event, Thread
from time import monotonic

from warodds.cli.printing import complain, printable
from warodds.cli.progress import SECONDS_BETWEEN_LINES, is_far_out, time_to_go
from warodds.publish.report.shares import Standing

SECONDS_BETWEEN_LOOKS = 0.5
STARTING = "starting the report"


@contextmanager
def status_line(standing: Callable[[], Standing]) -> Iterator[None]:
    with _on_a_terminal() if sys.stderr.isatty() else nullcontext(Log()) as show:

        def watch() -> None:
            while not ended.wait(SECONDS_BETWEEN_LOOKS):
                if (now := standing()).doing:
                    show(now)

        ended, watcher = Event(), Thread(target=watch)
        show(standing())
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()


def sentence(now: Standing) -> str:
    doing = ", ".join(now.doing) or STARTING
    left = "" if now.seconds_left is None else f": {time_to_go(now.seconds_left)}"
    return f"{doing[0].upper()}{doing[1:]}{left}."


class Log:
    """A line as each kind of work begins, when the last one's time was far out, and ever more seldom in between."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock, self._told = clock, set[str]()
        self._next_line, self._pause = 0.0, SECONDS_BETWEEN_LINES / 2
        self._promised_end = 0.0

    def __call__(self, now: Standing) -> None:
        is_due = self._clock() >= self._next_line
        is_news = now.seconds_left is not None and is_far_out(self._promised_end - self._clock(), now.seconds_left)
        if is_due or is_news or not self._told.issuperset(now.doing):
            if now.seconds_left is not None:
                self._promised_end = self._clock() + now.seconds_left
            complain(sentence(now))
            self._told.update(now.doing)
            self._next_line, self._pause = self._clock() + self._pause, self._pause * (1.2 if is_due else 1)


@contextmanager
def _on_a_terminal() -> Iterator[Callable[[Standing], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(20), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=False
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda now: bar.update(task, completed=now.share, description=printable(sentence(now)), refresh=True)
