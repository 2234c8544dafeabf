"""Prices in mixed armies: those at which spending more of a budget on a unit neither helps nor hurts.

A score rises with the log of the ratio of the points spent, by some slope. A kind that is too cheap adds to that, in
proportion to its share of the points. So a regression on the difference in shares gives each kind's error.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import scipy

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.mixed import Matched, MixedArmies
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.solver import LEAST_SLOPE, Search, Solution, Steps, warm_up_fights

JITTER = 0.15
SLOPE_SHARE = 1 / 2
"""There is one slope for all kinds, so it needs fewer fights than a slope for each pair."""
FLATTEST = 0.01
WEAK_PRIOR = 0.1
"""It holds a kind that never took the field where it is, about as firmly as one fight would."""
WIDEST = 3
"""An interval this many times as wide as the median one calls for more fights."""
MORE_BATCHES = 3
FIRST_GUESS = -1.0
"""The log price of support, which armies of one kind say nothing about, beside that of the median unit."""


@dataclass(frozen=True)
class MixedSearch(Search):
    slope: float = 1.0

    @classmethod
    def after(cls, search: Search) -> Self:
        log_prices, support = search.log_prices.copy(), list(search.field.support)
        if support:
            log_prices[support] = np.median(log_prices[np.setdiff1d(search.field.playing, support)]) + FIRST_GUESS
        return cls(search.field, log_prices, search.slopes, search.fates)

    @property
    def own_slopes(self) -> Real:
        return np.full(len(self.field), self.slope)

    def warmed_up(self, runner: FightRunner, steps: int, draws: Draws) -> Self:
        """The regression is safe far from the answer, if it is damped."""
        search = self
        for step in range(steps):
            solution = search._newton_step(runner, warm_up_fights(runner), draws.then(step))
            search = search._towards(runner, solution, 0.7)
        return search

    def narrowed(self, runner: FightRunner, solution: Solution, fights: float, draws: Draws) -> Solution:
        """A cheap kind that is limited to one is a small part of any army, so its price takes more fights."""
        errors = standard_error(solution.blocks.T)[self.field.fighters.playing]
        if not len(errors) or not solution.settled.all() or errors.max() <= WIDEST * np.median(errors):
            return solution
        more = self._towards(runner, solution, 1)._last_step(runner, MORE_BATCHES * fights, draws)
        return replace(more, blocks=np.average([solution.blocks, more.blocks], axis=0, weights=[1, MORE_BATCHES]))

    def challenged(self, runner: FightRunner, challengers: Challengers, fights: float, draws: Draws) -> Real:
        return MixedArmies(runner, self.field, self.log_prices).challenge(challengers, self.slope, fights, draws)

    def _after_long_step(self, runner: FightRunner, solution: Solution, draws: Draws) -> Self:
        """Steps on fewer fights would only add noise."""
        return self._towards(runner, solution, 1)

    def _surveyed(self, runner: FightRunner, fights: float, draws: Draws) -> tuple[Self, Steps]:
        sums = self._fought(runner, fights * SLOPE_SHARE, draws, JITTER)
        search = replace(self, slope=max(sums.slope, LEAST_SLOPE / 2)) if len(self.field.playing) else self
        return search, sums.steps(search.slope)

    def _steps(self, runner: FightRunner, fights: float, draws: Draws) -> Steps:
        return self._fought(runner, fights, draws, 0).steps(self.slope)

    def _fought(self, runner: FightRunner, fights: float, draws: Draws, jitter: float) -> "Regression":
        if not len(self.field.playing):
            return Regression(len(self.field), ())
        batch = MixedArmies(runner, self.field, self.log_prices).play(fights, draws, jitter)
        return Regression(len(self.field), batch).holding(self.field.hidden_directions(self.log_prices))


class Regression:
    """Sums over a batch. Those of the scores and of the log ratios stay apart, since the slope may not be known yet."""

    def __init__(self, kinds: int, batch: Iterable[Matched]) -> None:
        self._pulls, self._moments = np.zeros((2, BLOCKS, kinds)), np.zeros((kinds, kinds))
        rise = run = by_tie_break = count = 0.0
        for matched in batch:
            width = 2 * matched.kind.shape[-1]
            kind, lead = matched.kind.reshape(-1, width), (matched.share * [[1], [-1]]).reshape(-1, width)
            for pulls, values in zip(self._pulls, (matched.surplus, matched.log_ratio), strict=True):
                _add_at(pulls, matched.block[:, None], kind, lead * values[:, None])
            _add_at(self._moments, kind[:, :, None], kind[:, None], lead[:, :, None] * lead[:, None])
            rise = _added(rise, matched.surplus * matched.log_ratio)
            run = _added(run, matched.log_ratio**2)
            by_tie_break, count = by_tie_break + matched.by_tie_break.sum(), count + len(kind)
        self.slope, self.by_tie_break = rise / max(run, 1e-9), by_tie_break / max(count, 1)

    def holding(self, directions: Real) -> Self:
        """No step may go along these. The fights say next to nothing of them, so prices would drift without end."""
        if directions.any():
            basis = scipy.linalg.orth(directions.T)
            firmness, moments = np.diag(self._moments).mean(), self._moments - self._moments @ basis @ basis.T
            self._moments = moments - basis @ (basis.T @ moments) + firmness * basis @ basis.T
            self._pulls -= self._pulls @ basis @ basis.T
        return self

    def steps(self, slope: float) -> Steps:
        unexplained = self._pulls[0] - slope * self._pulls[1]
        return Steps(BLOCKS * unexplained @ _inverse(self._moments) / slope, self.by_tie_break)

    def lone_steps(self, slope: float) -> Real:
        """Each kind's step by block, if every other price is right."""
        pulls = BLOCKS * (self._pulls[0] - slope * self._pulls[1])
        return np.asarray(pulls / (np.diag(self._moments) + WEAK_PRIOR) / slope)

    def steps_and_noise(self, slope: float, kinds: Whole) -> tuple[Real, Real]:
        """For many kinds with few fights each: their steps by block, and the variance of each one's mean.

        The blocks give only the level of the noise, since for one kind their scatter is itself too noisy to weigh by.
        """
        moments = self._moments[np.ix_(kinds, kinds)] + WEAK_PRIOR * np.eye(len(kinds))
        weights = np.diag(moments)
        moments += np.outer(weights, weights / weights.sum())  # which fixes the scale
        root = scipy.linalg.lapack.dtrtri(scipy.linalg.cholesky(moments, lower=True), lower=True)[0]
        steps = BLOCKS * (self._pulls[0] - slope * self._pulls[1])[:, kinds] @ root.T @ root / slope
        shape = (root**2).sum(axis=0)
        return steps, max(float(np.mean(standard_error(steps.T) ** 2 / shape)), 1e-9) * shape


def _added(total: float, values: Real) -> float:
    """One by one, so that not even the last digit hangs on how the batch was cut into jobs."""
    return float(np.append(total, values).cumsum()[-1])


def _add_at(table: Real, rows: Whole, columns: Whole, values: Real) -> None:
    """NumPy is much quicker at this in one dimension."""
    np.add.at(table.reshape(-1), (rows * table.shape[1] + columns).ravel(), values.ravel())


def _inverse(moments: Real) -> Real:
    """Shares add up to one, so only the ratios of prices are fixed, and that direction is left out."""
    scale = 1 / np.sqrt(np.maximum(np.diag(moments), 1e-9))
    values, vectors = np.linalg.eigh(moments * scale * scale[:, None])
    gains = np.where(values > 1e-9, 1 / np.maximum(values, FLATTEST), 0)
    return np.asarray((vectors * gains) @ vectors.T * scale * scale[:, None])
