"""Sharing trials among threads. Kernels release the GIL, and the main thread only waits, so Ctrl-C is heard at once."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from threading import Lock
from time import perf_counter
from typing import Protocol, TypeVar

from warodds.engine.resolution import Joint

FIRST_BLOCK = 2
LARGEST_BLOCK = 1 << 26
BLOCK_SECONDS = 0.05
REPORT_SECONDS = 0.1

Result = TypeVar("Result")


Progress = Callable[[int, int], None]
"""Called now and then with the work done and the work planned."""


class Counting(Protocol):
    """One cell. A block of its trials is cheapest if it starts and ends at a multiple of `grain`."""

    grain: int

    def count(self, seed: int, first: int, count: int) -> Joint: ...


class _Queue:
    """Hands out each cell's trials in blocks, and gathers their counts. A cell is made ready when its turn comes."""

    def __init__(self, cells: Sequence[Callable[[], Counting]], trials: range, workers: int) -> None:
        self._cells, self._trials, self._workers = cells, trials, workers
        self._lock = Lock()
        self._handed_out, self._ready = 0, dict[int, Counting]()
        self.planned = len(cells) * len(trials)
        self.done = 0
        self.joints: list[Joint] = [Counter() for _ in cells]
        self.stopped = False

    def work(self, seed: int) -> None:
        size = FIRST_BLOCK
        while block := self._take(size):
            cell, counting, first, count = block
            started = perf_counter()
            joint = counting.count(seed, first, count)
            # Blocks follow the clock, which keeps them short whatever a trial costs. Counts do not depend on them.
            affordable = int(count * BLOCK_SECONDS / max(perf_counter() - started, 1e-6))
            size = max(1, min(affordable, count * 256, LARGEST_BLOCK))
            with self._lock:
                self.joints[cell].update(joint)
                self.done += count

    def _take(self, size: int) -> tuple[int, Counting, int, int] | None:
        with self._lock:
            left = self.planned - self._handed_out
            if self.stopped or not left:
                return None
            cell, offset = divmod(self._handed_out, len(self._trials))
            if cell not in self._ready:
                self._ready = {cell: self._cells[cell]()}
            first, grain = self._trials[offset], self._ready[cell].grain
            fair_share = max(left // self._workers, size // 16, 1)  # so that the workers finish together
            end = min(-(-(first + min(size, fair_share)) // grain) * grain, self._trials.stop)
            self._handed_out += end - first
            return cell, self._ready[cell], first, end - first


def share_out(
    cells: Sequence[Callable[[], Counting]], trials: range, seed: int, workers: int, progress: Progress | None
) -> list[Joint]:
    """The counts of `trials` for each cell."""
    queue = _Queue(cells, trials, workers)
    try:
        jobs = [partial(queue.work, seed)] * workers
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


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
