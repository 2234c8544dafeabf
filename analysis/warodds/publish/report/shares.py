"""One measure of progress for a report, whose parts differ in size and run side by side."""

from threading import Lock

from warodds.engine.workers import Progress


class Shares:
    def __init__(self, progress: Progress | None) -> None:
        self._progress, self._lock = progress, Lock()
        self._done = self._planned = 0

    def part(self, seconds: float) -> Progress:
        """The progress of a part that takes roughly this long. Only the ratios between parts matter."""
        size, counted = round(seconds * 1000), 0
        self._planned += size

        def report(done: int, planned: int) -> None:
            nonlocal counted
            with self._lock:
                more = max(size * done // planned - counted, 0)
                counted, self._done = counted + more, self._done + more
                if self._progress:
                    self._progress(self._done, self._planned)

        return report
