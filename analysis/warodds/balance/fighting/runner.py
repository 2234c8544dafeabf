"""Playing pairings as seeded jobs on any executor. How they are cut up and shared out never changes a number."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from math import ceil
from operator import call
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Draws, Real, Whole
from warodds.balance.fighting.pairings import Entrants, Pairings
from warodds.battles.setup import BattleSetup, Lineups
from warodds.battles.victory import SCORE_OF_A, Ending
from warodds.engine.workers import Progress

SMALLEST_JOB, SEARCHING_JOB = 32, 4
JOBS_FOR_A_WORKER = 3
WINNER, BY_TIE_BREAK = (Ending._fields.index(name) for name in ("winner", "by_tie_break"))


class Scored(NamedTuple):
    """The pairings at some places in a batch. `score` is the first side's: its wins, and half of the draws.

    `of_a` is side A's in each of the two fights: first when that is the first side, and then when it is the second.
    """

    place: Whole
    pairings: Pairings
    score: Real
    by_tie_break: Real
    of_a: Real


class Meter:
    """Reports the fights played against a plan, which is only rough and so grows as it is neared."""

    def __init__(self, progress: Progress, planned: float) -> None:
        self._progress, self._planned, self._done = progress, planned, 0

    def add(self, fights: int) -> None:
        self._done += fights
        self._progress(self._done, ceil(max(self._planned, self._done * 1.05)))


@dataclass(frozen=True)
class FightRunner:
    """`effort` multiplies the fights that a search usually asks for.

    Where a player `is_searching`, a fight takes a thousand times as long, so jobs are small. If the
    `first_goes_without`, the first side of each pairing lacks what the setup withholds.
    """

    setup: BattleSetup
    executor: Executor
    workers: int
    count: Callable[[int], None] = lambda fights: None
    effort: float = 1
    is_searching: bool = False
    first_goes_without: bool = False

    @property
    def usual_trials(self) -> float:
        return self.effort * self.setup.rules.pricing_trials

    def play(
        self, entrants: Entrants, total: int, draws: Draws, pairings_at: Callable[[Whole], Pairings]
    ) -> Iterator[Scored]:
        """Pairings 0 to `total`, in order. Only a few jobs exist at a time, so memory does not grow with `total`."""
        window = JOBS_FOR_A_WORKER * self.workers
        size = min(max(-(-total // window), SMALLEST_JOB), self.setup.rules.fights_in_a_job // 2)
        size = SEARCHING_JOB if self.is_searching else size
        running: deque[tuple[Whole, Pairings, Future[Any]]] = deque()
        try:
            for first in range(0, total, size):
                index = np.arange(first, min(first + size, total))
                pairings = pairings_at(index)
                lineups = _both_ways(entrants, pairings)
                if self.first_goes_without:
                    lineups = lineups._replace(goes_without=np.eye(2, dtype=np.int64).repeat(len(index), axis=0))
                job = self.setup.job(entrants.units, lineups, draws.dice)
                running.append((index, pairings, self.executor.submit(call, job)))
                if len(running) >= window:
                    yield self._played(*running.popleft())
            while running:
                yield self._played(*running.popleft())
        finally:
            for _, _, future in running:
                future.cancel()

    def _played(self, index: Whole, pairings: Pairings, future: "Future[Any]") -> Scored:
        endings = future.result().reshape(2, len(index), -1)
        self.count(2 * len(index))
        as_a, as_b = of_a = np.take(SCORE_OF_A, endings[..., WINNER])
        return Scored(index, pairings, (as_a + 1 - as_b) / 2, endings[..., BY_TIE_BREAK].mean(axis=0), of_a)


def _both_ways(entrants: Entrants, pairings: Pairings) -> Lineups:
    unit, count = (np.concatenate([each, each[:, ::-1]]) for each in (pairings.unit, pairings.models))
    scenario, trial = np.tile(pairings.scenario, 2), np.concatenate([2 * pairings.number, 2 * pairings.number + 1])
    return Lineups(scenario, trial, unit, entrants.doctrines[unit, scenario[:, None, None]], count)
