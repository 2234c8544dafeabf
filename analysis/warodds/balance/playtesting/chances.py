"""The model's chances in given matchups, by fighting them."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import cache, partial
from operator import call
from typing import Any, NamedTuple

import numpy as np
from scipy.special import logit

from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.runner import JOBS_FOR_A_WORKER, WINNER, FightRunner
from warodds.balance.playtesting.matchups import Matchup, Staging
from warodds.battles.engagement import Engagement, lay_out
from warodds.battles.victory import Winner
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.jobs import FightJob
from warodds.engine.workers import run_jobs
from warodds.questions.question import REHEARSED_FIGHTS

FIGHTS_FOR_A_REPEAT = 100
"""Games of one matchup share its simulation noise. So many fights for each keep that to 1% of their own variance."""


class Chances(NamedTuple):
    """That A wins, that B wins, and of a draw."""

    a: float
    b: float
    draw: float
    fights: int

    @property
    def score(self) -> float:
        return self.a + self.draw / 2

    @property
    def log_odds(self) -> float:
        """Half a win for each side keeps it finite."""
        return float(logit((self.score * self.fights + 0.5) / (self.fights + 1)))


class Fights:
    """A matchup's dice hang on the seed and on itself alone, so neither other rows nor their order change it."""

    def __init__(self, staging: Staging, runner: FightRunner, draws: Draws) -> None:
        self.staging, self._runner, self._draws = staging, runner, draws
        self._kernel: Callable[[type], FightKernel] = cache(partial(FightKernel, staging.rules.fight))
        self.rehearsed: dict[Matchup, Engagement] = {}

    def in_full(self, matchups: Sequence[Matchup], trials: int) -> dict[Matchup, Chances]:
        """As `odds` would fight each. One that is listed many times gets more fights."""
        fights: Counter[Matchup] = Counter()
        for matchup, repeats in Counter(matchups).items():
            parts = self.staging.in_each_scenario(matchup)
            for part in parts:
                fights[part] = max(fights[part], -(-max(trials, FIGHTS_FOR_A_REPEAT * repeats) // len(parts)))
        self._rehearse([each for each in fights if each not in self.rehearsed])
        fought = self.as_planned({each: self.rehearsed[each] for each in fights}, fights)
        return {each: _pooled([fought[part] for part in self.staging.in_each_scenario(each)]) for each in matchups}

    def as_planned(
        self, planned: Mapping[Matchup, Engagement], fights: Mapping[Matchup, int]
    ) -> dict[Matchup, Chances]:
        wins = {matchup: np.zeros(len(Winner), np.int64) for matchup in planned}
        jobs = ((each, job) for each in planned for job in self._jobs(each, planned[each], fights[each]))
        for matchup, endings in self._played(jobs):
            wins[matchup] += np.bincount(endings[:, WINNER], minlength=len(Winner))
            self._runner.count(len(endings))
        return {each: Chances._make([*(wins[each] / fights[each]).tolist(), fights[each]]) for each in planned}

    def _rehearse(self, matchups: Sequence[Matchup]) -> None:
        counted = 0

        def report(done: int) -> None:
            nonlocal counted
            self._runner.count((done - counted) * REHEARSED_FIGHTS)
            counted = done

        jobs = [partial(self.staging.rehearsed, each) for each in matchups]
        self.rehearsed.update(zip(matchups, run_jobs(jobs, self._runner.workers, report), strict=True))

    def _jobs(self, matchup: Matchup, engagement: Engagement, fights: int) -> Iterator[FightJob]:
        rules = self.staging.rules
        record, dice = lay_out(rules, engagement), self._draws.then(matchup).dice
        for first in range(0, fights, rules.fights_in_a_job):
            trials = range(first, min(first + rules.fights_in_a_job, fights))
            yield FightJob(self._kernel(type(record)), rules.ending_bounds, Batch.unedited(record, trials, dice))

    def _played(self, jobs: Iterator[tuple[Matchup, FightJob]]) -> Iterator[tuple[Matchup, Any]]:
        """Only a few jobs exist at a time, since each holds a whole record."""
        running: deque[tuple[Matchup, Future[Any]]] = deque()
        try:
            for matchup, job in jobs:
                running.append((matchup, self._runner.executor.submit(call, job)))
                if len(running) >= JOBS_FOR_A_WORKER * self._runner.workers:
                    oldest, future = running.popleft()
                    yield oldest, future.result()
            yield from ((matchup, future.result()) for matchup, future in running)
        finally:
            for _, future in running:
                future.cancel()


def _pooled(parts: Sequence[Chances]) -> Chances:
    a, b, draw, _ = np.mean(parts, axis=0).tolist()
    return Chances(a, b, draw, sum(each.fights for each in parts))
