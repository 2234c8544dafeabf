"""Prices in mixed armies: those at which spending more of a budget on a unit neither helps nor hurts.

A score rises with the log of the ratio of the points spent, by some slope. A kind that is too cheap adds to that, in
proportion to its share of the points. So a regression on the difference in shares gives each kind's error.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import scipy

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.mixed import Matched, MixedArmies
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.solver import LEAST_SLOPE, Batch, Search, Solution, Steps, warm_up_fights

FLATTEST = 0.01
WEAK_PRIOR = 0.1
"""It holds a kind that never took the field where it is, about as firmly as one fight would."""
WIDEST = 3
"""An interval this many times as wide as the median one calls for more fights."""
MORE_BATCHES = 3
LIKELY_STEP = 0.5
"""On the way to the last batch, a step whose standard error is this large is halved."""
FIRST_GUESS = -1.0
"""The log price of support, which armies of one kind say nothing about, beside that of the median unit."""


@dataclass(frozen=True)
class MixedSearch(Search):
    slope: float = 1.0
    slope_share: ClassVar[float] = 1 / 2
    """There is one slope for all kinds, so it needs fewer fights than a slope for each pair."""

    @classmethod
    def after(cls, search: Search) -> Self:
        log_prices, support = search.log_prices.copy(), list(search.field.support)
        if support:
            log_prices[support] = np.median(log_prices[np.setdiff1d(search.field.playing, support)]) + FIRST_GUESS
        return cls(search.field, log_prices, search.slopes, search.fates, max(search._usual_slope, 1))

    @property
    def own_slopes(self) -> Real:
        return np.full(len(self.field), self.slope)

    def warmed_up(self, runner: FightRunner, steps: int, draws: Draws) -> Self:
        """The regression is safe far from the answer, if it is damped and has a slope from the same fights."""
        search = self
        for step in range(steps):
            search, solution = search._surveyed(runner, warm_up_fights(runner), draws.then(step))
            search = search.towards(runner, solution, 0.7)
        return search

    def narrowed(self, runner: FightRunner, solution: Solution, fights: float, draws: Draws) -> Solution:
        """A cheap kind that is limited to one is a small part of any army, so its price takes more fights."""
        errors = standard_error(solution.blocks.T)[self.field.fighters.playing]
        if not len(errors) or not solution.settled.all() or errors.max() <= WIDEST * np.median(errors):
            return solution
        more = self.towards(runner, solution, 1)._last_step(runner, MORE_BATCHES * fights, draws)
        blocks = np.average([solution.blocks, more.blocks], axis=0, weights=[1, MORE_BATCHES])
        return replace(more, blocks=blocks, batches=solution.batches + more.batches)

    def challenged(self, runner: FightRunner, challengers: Challengers, fights: float, draws: Draws) -> Real:
        return MixedArmies(runner, self.field, self.log_prices).challenge(challengers, self.slope, fights, draws)

    def fought(self, runner: FightRunner, fights: float, draws: Draws, jitter: float = 0.0) -> Batch:
        field, log_prices = self.field, self.log_prices
        played = MixedArmies(runner, field, log_prices).play(fights, draws, jitter) if len(field.playing) else ()
        return Batch(log_prices, fights, Regression(len(field), played, len(runner.setup.scenarios)))

    def with_slopes_of(self, batches: Sequence[Batch]) -> Self:
        slope = float(np.average([each.sums.slope for each in batches], weights=[each.fights for each in batches]))
        return replace(self, slope=max(slope, LEAST_SLOPE / 2)) if len(self.field.playing) else self

    def towards(self, runner: FightRunner, solution: Solution, share: float | Real) -> Self:
        """A kind that is a small part of a large army has noisy steps, and would wander if it took them whole."""
        trust = 1 / (1 + (standard_error(solution.blocks.T) / LIKELY_STEP) ** 2)
        return super().towards(runner, solution, share * trust)

    def after_long_step(self, runner: FightRunner, solution: Solution, draws: Draws) -> Self:
        """Steps on fewer fights would only add noise."""
        return self.towards(runner, solution, 1)

    def _steps(self, sums: Any) -> Steps:
        regression: Regression = sums
        return regression.holding(self.field.hidden_directions(self.log_prices)).steps(self.slope)


class Regression:
    """Sums over a batch. Those of the scores and of the log ratios stay apart, since the slope may not be known yet.

    Given the number of `scenarios`, it also keeps the sums of each.
    """

    def __init__(self, kinds: int, batch: Iterable[Matched], scenarios: int = 1) -> None:
        pulls, moments = np.zeros((2, scenarios, BLOCKS, kinds)), np.zeros((scenarios, kinds, kinds))
        rise = run = by_tie_break = count = 0.0
        for matched in batch:
            width, scenario = 2 * matched.kind.shape[-1], matched.scenario[:, None] * (scenarios > 1)
            kind, lead = matched.kind.reshape(-1, width), (matched.share * [[1], [-1]]).reshape(-1, width)
            for table, values in zip(pulls, (matched.surplus, matched.log_ratio), strict=True):
                _add_at(table, scenario * BLOCKS + matched.block[:, None], kind, lead * values[:, None])
            _add_at(moments, (scenario * kinds + kind)[:, :, None], kind[:, None], lead[:, :, None] * lead[:, None])
            rise = _added(rise, matched.surplus * matched.log_ratio)
            run = _added(run, matched.log_ratio**2)
            by_tie_break, count = by_tie_break + matched.by_tie_break.sum(), count + len(kind)
        self.slope, self.by_tie_break = rise / max(run, 1e-9), by_tie_break / max(count, 1)
        self._pulls, self._moments, self._by_scenario = pulls.sum(axis=1), moments.sum(axis=0), (pulls, moments)

    def in_scenario(self, scenario: int) -> Self:
        pulls, moments = self._by_scenario
        return self._with(pulls[:, scenario], moments[scenario])

    def holding(self, directions: Real) -> Self:
        """No step may go along these. The fights say next to nothing of them, so prices would drift without end."""
        if not directions.any():
            return self
        basis = scipy.linalg.orth(directions.T)
        firmness, moments = np.diag(self._moments).mean(), self._moments - self._moments @ basis @ basis.T
        moments = moments - basis @ (basis.T @ moments) + firmness * basis @ basis.T
        return self._with(self._pulls - self._pulls @ basis @ basis.T, moments)

    def _with(self, pulls: Real, moments: Real) -> Self:
        other = copy(self)
        other._pulls, other._moments = pulls, moments
        return other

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
    np.add.at(table.reshape(-1), (rows * table.shape[-1] + columns).ravel(), values.ravel())


def _inverse(moments: Real) -> Real:
    """Shares add up to one, so only the ratios of prices are fixed, and that direction is left out."""
    scale = 1 / np.sqrt(np.maximum(np.diag(moments), 1e-9))
    values, vectors = np.linalg.eigh(moments * scale * scale[:, None])
    gains = np.where(values > 1e-9, 1 / np.maximum(values, FLATTEST), 0)
    return np.asarray((vectors * gains) @ vectors.T * scale * scale[:, None])
