"""Prices in mixed armies: those at which spending more of a budget on a unit neither helps nor hurts.

A score rises with the log of the ratio of the points spent, by some slope. A kind that is too cheap adds to that, in
proportion to its share of the points. So a regression on the difference in shares gives each kind's error.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Draws, Real
from warodds.balance.fighting.mixed import MixedArmies
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.regression import Regression, RegressionByScenario
from warodds.balance.prices.solver import LEAST_SLOPE, Batch, Search, Solution, Steps, warm_up_fights

WIDEST = 3
"""An interval this many times as wide as the median one calls for more fights."""
MORE_BATCHES = 3
LIKELY_STEP = 0.5
"""On the way to the last batch, a step whose standard error is this large is halved."""
NEXT_TO_FREE = np.log(1 / 40)
"""Beside the median unit."""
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
        return Batch(log_prices, fights, RegressionByScenario(len(field), played, len(runner.setup.scenarios)))

    def with_slopes_of(self, batches: Sequence[Batch]) -> Self:
        slope = float(np.average([each.sums.slope for each in batches], weights=[each.fights for each in batches]))
        return replace(self, slope=max(slope, LEAST_SLOPE / 2)) if len(self.field.playing) else self

    def solution_of(self, batch: Batch) -> Solution:
        """Support that is worth nothing would step down without end. It has settled once it is next to free."""
        solution, support, fighters = super().solution_of(batch), list(self.field.support), self.field.fighters.playing
        if not (support and len(fighters)):
            return solution
        found, settled = solution.log_prices, solution.settled.copy()
        settled[support] |= found[support] < np.minimum(
            np.median(found[fighters]) + NEXT_TO_FREE, batch.log_prices[support]
        )
        return replace(solution, settled=settled)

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
