"""Sharing trials among threads. Kernels release the GIL, and the main thread only waits, so Ctrl-C is heard at once."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from threading import Lock
from time import perf_counter
from typing import TypeVar

from warodds.engine.outcomes import Joint
from warodds.engine.sampling import Progress
from warodds.engine.situation import Situation

FIRST_BLOCK = 1 << 8
LARGEST_BLOCK = 1 << 23
BLOCK_SECONDS = 0.05
REPORT_SECONDS = 0.1

Result = TypeVar("Result")
RunBlock = Callable[[Situation, int, int], Joint]


class _Queue:
    """Hands out each situation's trials in blocks, and gathers their counts."""

    def __init__(self, situations: Sequence[Situation], trials: range, workers: int) -> None:
        self._situations, self._trials, self._workers = situations, trials, workers
        self._lock = Lock()
        self._handed_out = 0
        self.planned = len(situations) * len(trials)
        self.done = 0
        self.joints: list[Joint] = [Counter() for _ in situations]
        self.stopped = False

    def work(self, run: RunBlock) -> None:
        size = FIRST_BLOCK
        while block := self._take(size):
            cell, first, count = block
            started = perf_counter()
            joint = run(self._situations[cell], first, count)
            # Blocks follow the clock, which keeps them short whatever a trial costs. Counts do not depend on them.
            affordable = int(count * BLOCK_SECONDS / max(perf_counter() - started, 1e-6))
            size = max(1, min(affordable, size * 256, LARGEST_BLOCK))
            with self._lock:
                self.joints[cell].update(joint)
                self.done += count

    def _take(self, size: int) -> tuple[int, int, int] | None:
        with self._lock:
            left = self.planned - self._handed_out
            if self.stopped or not left:
                return None
            cell, offset = divmod(self._handed_out, len(self._trials))
            fair_share = max(left // self._workers, size // 16, 1)  # so that the workers finish together
            count = min(size, fair_share, len(self._trials) - offset)
            self._handed_out += count
            return cell, self._trials[offset], count


def share_out(
    run: RunBlock, situations: Sequence[Situation], trials: range, workers: int, progress: Progress | None
) -> list[Joint]:
    """The counts of `trials` for each situation."""
    queue = _Queue(situations, trials, workers)
    try:
        jobs = [partial(queue.work, run)] * workers
        run_jobs(jobs, workers, lambda _: progress(queue.done, queue.planned) if progress else None)
    finally:
        queue.stopped = True
    return queue.joints


def run_jobs(jobs: Sequence[Callable[[], Result]], workers: int, report: Callable[[int], object]) -> list[Result]:
    """Each job's result. While it waits, it calls `report` with the number finished."""
    pool = ThreadPoolExecutor(workers, thread_name_prefix="warodds")
    try:
        futures = [pool.submit(job) for job in jobs]
        running = set(futures)
        while running:
            ended, running = wait(running, REPORT_SECONDS, FIRST_EXCEPTION)
            for future in ended:
                future.result()
            report(len(futures) - len(running))
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
