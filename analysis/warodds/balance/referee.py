"""Playing bouts as seeded jobs on any executor. How they are cut up and shared out never changes a number."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from math import ceil
from operator import call
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.bouts import Bouts, Cast
from warodds.balance.draws import Draws, Real, Whole
from warodds.engine.sampling import Progress
from warodds.games.fights.arena import Arena, Lineups
from warodds.games.fights.victory import Ending, Winner

SMALLEST_JOB = 32
JOBS_FOR_A_WORKER = 3
SCORE_OF_A = np.array([{Winner.A: 1, Winner.B: 0, Winner.DRAW: 0.5}[winner] for winner in Winner])
WINNER, BY_TIE_BREAK = (Ending._fields.index(name) for name in ("winner", "by_tie_break"))


class Played(NamedTuple):
    """The bouts at some places in a batch. `score` is the first side's: its wins, and half of the draws."""

    place: Whole
    bouts: Bouts
    score: Real
    by_tie_break: Real


class Meter:
    """Reports the fights played against a plan, which is only rough and so grows as it is neared."""

    def __init__(self, progress: Progress, planned: float) -> None:
        self._progress, self._planned, self._done = progress, planned, 0

    def add(self, fights: int) -> None:
        self._done += fights
        self._progress(self._done, ceil(max(self._planned, self._done * 1.05)))


@dataclass(frozen=True)
class Referee:
    arena: Arena[Any]
    executor: Executor
    workers: int
    count: Callable[[int], None] = lambda fights: None

    def play(self, cast: Cast, total: int, draws: Draws, bouts_at: Callable[[Whole], Bouts]) -> Iterator[Played]:
        """Bouts 0 to `total`, in order. Only a few jobs exist at a time, so memory does not grow with `total`."""
        window = JOBS_FOR_A_WORKER * self.workers
        size = min(max(-(-total // window), SMALLEST_JOB), self.arena.fights_in_a_job // 2)
        running: deque[tuple[Whole, Bouts, Future[Any]]] = deque()
        try:
            for first in range(0, total, size):
                index = np.arange(first, min(first + size, total))
                bouts = bouts_at(index)
                job = self.arena.job(cast.units, _both_ways(cast, bouts), draws.dice)
                running.append((index, bouts, self.executor.submit(call, job)))
                if len(running) >= window:
                    yield self._played(*running.popleft())
            while running:
                yield self._played(*running.popleft())
        finally:
            for _, _, future in running:
                future.cancel()

    def _played(self, index: Whole, bouts: Bouts, future: "Future[Any]") -> Played:
        endings = future.result().reshape(2, len(index), -1)
        self.count(2 * len(index))
        as_a, as_b = SCORE_OF_A[endings[..., WINNER]]
        return Played(index, bouts, (as_a + 1 - as_b) / 2, endings[..., BY_TIE_BREAK].mean(axis=0))


def _both_ways(cast: Cast, bouts: Bouts) -> Lineups:
    unit, count = (np.concatenate([each, each[:, ::-1]]) for each in (bouts.unit, bouts.models))
    scenario, trial = np.tile(bouts.scenario, 2), np.concatenate([2 * bouts.number, 2 * bouts.number + 1])
    return Lineups(scenario, trial, unit, cast.doctrines[unit, scenario[:, None, None]], count)
