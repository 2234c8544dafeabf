"""Prices for a roster that is too long for each unit to have thousands of fights.

Every batch is one regression, as in mixed armies, whose results are drawn towards a smooth function of the stats.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self
from zlib import crc32

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole, per_block
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.mixed import UNEVEN, Matched, MixedArmies
from warodds.balance.fighting.pairings import Pairings
from warodds.balance.fighting.round_robin import round_robin_pairings
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error, widened
from warodds.balance.options import share_of_fights
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.regression import Regression
from warodds.balance.prices.shrinkage import Terms, shrunk
from warodds.balance.prices.solver import (
    JITTER,
    LEAST_SLOPE,
    LONGEST_STEP,
    MOST_TRIES,
    SHORT_STEP,
    Search,
    Solution,
    is_short,
)
from warodds.balance.prices.terms import terms_of
from warodds.battles.setup import BattleSetup
from warodds.rosters.units import Unit

WARM_UP = (1 / 48, 1 / 48, 1 / 48, 1 / 24, 1 / 12)
"""Batches, as shares of the usual last one."""
FEWEST_FIGHTS = 10
LEAD_UP = 8
SUSPECTS = 8
PATTERNS = 8191
LONG_STEP = 0.15
FOLLOW_UP = 2
"""The fights around a kind that took a long step, as a multiple of its share of the batch."""
SLOPE_DOUBT = 0.3
"""There is one slope for all kinds, so a step may be out by this share of the likely distance to the truth."""
UNMEASURED = 0.5
"""A standard error that only a kind which hardly took the field can have."""


@dataclass(frozen=True, kw_only=True)
class LongSearch(MixedSearch):
    """With a `base`, it is the differences from those log prices that are smooth."""

    terms: Terms
    mixed: bool
    base: Real | float = 0.0

    @classmethod
    def of(cls, runner: FightRunner, field: Field, *, mixed: bool) -> Self:
        start, terms = Search.start(field), terms_of(runner.setup, field.entrants.units)
        return cls(field, start.log_prices, start.slopes, start.fates, terms=terms, mixed=mixed)

    def reordered(self, field: Field, places: Whole) -> Self:
        return replace(super().reordered(field, places), terms=self.terms.of(places))

    def warmed_up(self, runner: FightRunner, steps: int, draws: Draws) -> Self:
        """By at least so many batches of `WARM_UP`, and by more of them while the typical step is long."""
        search, usual = self, share_of_fights(len(self.field), runner.effort)
        for step, share in enumerate(WARM_UP):
            before, search = search, search._stepped(runner, share * usual, draws.then(step))
            search = search._without_outliers(runner, before.log_prices)
            if step + 1 >= steps and (search.log_prices - before.log_prices).std() < SHORT_STEP:
                break
        return search

    def challenged(self, runner: FightRunner, challengers: Challengers, fights: float, draws: Draws) -> Real:
        return (MixedSearch if self.mixed else Search).challenged(self, runner, challengers, fights, draws)

    def solve(self, runner: FightRunner, fights: float, draws: Draws) -> Solution:
        """A very large batch is led up to by a smaller one."""
        search = self
        if fights > 2 * share_of_fights(len(self.field), runner.effort):
            search = search._stepped(runner, fights / LEAD_UP, draws.then("lead-up"))
        search, solution = search._batch(runner, fights, draws)
        return search._followed_up(runner, solution, fights, draws.then("again"))

    def played(
        self, runner: FightRunner, log_prices: Real, fights: float, draws: Draws, jitter: float = JITTER
    ) -> Iterator[Matched]:
        """There are `fights` for each kind. One side or the other has `jitter` more in log points."""
        if self.mixed:
            return MixedArmies(runner, self.field, log_prices).play(fights, draws, jitter)
        return _pure_armies(runner, self.field, log_prices, fights, draws, jitter)

    @property
    def _suspects(self) -> Whole:
        """Only the cheapest and the dearest can be hopeless or unbeatable."""
        playing = self.field.fighters.playing
        ranked = playing[np.argsort(self.log_prices[playing], kind="stable")]
        return np.union1d(ranked[:SUSPECTS], ranked[-SUSPECTS:])

    def _followed_up(self, runner: FightRunner, solution: Solution, fights: float, draws: Draws) -> Solution:
        """A long step is only a guess. So the few kinds that took one fight on, while the rest keep their prices."""
        longest = np.maximum(LONG_STEP, 3 * np.median(standard_error(solution.blocks.T)))
        search, far = self, np.abs(solution.log_prices - self.log_prices) > longest
        for attempt in map(draws.then, range(MOST_TRIES)):
            if not far.any():
                break
            search = search.towards(runner, solution, 1)
            focused = replace(search, field=replace(self.field, focus=tuple(np.flatnonzero(far))))
            batch = focused.played(runner, search.log_prices, FOLLOW_UP * fights * far.mean(), attempt)
            blocks = search.log_prices + Regression(len(self.field), batch).lone_steps(self.slope)
            borrowed = None if solution.borrowed is None else solution.borrowed * ~far
            solution = replace(solution, blocks=np.where(far, blocks, solution.blocks), borrowed=borrowed)
            far &= ~is_short((blocks - search.log_prices).T)
        return replace(solution, settled=solution.settled & ~far)

    def _stepped(self, runner: FightRunner, fights: float, draws: Draws) -> Self:
        search, solution = self._batch(runner, max(fights, FEWEST_FIGHTS), draws)
        return search.towards(runner, solution, 1)

    def towards(self, runner: FightRunner, solution: Solution, share: float | Real) -> Self:
        """A long step is scaled as a whole, since clipping it kind by kind would bend the function."""
        step = share * (solution.log_prices - self.log_prices)
        return self._moved(runner, np.clip(step * LONGEST_STEP / max(step.std(), LONGEST_STEP), -1, 1))

    def _batch(self, runner: FightRunner, fights: float, draws: Draws) -> tuple[Self, Solution]:
        """The search with its slope measured afresh, and where the batch leads."""
        playing, blocks = self.field.playing, np.tile(self.log_prices, (BLOCKS, 1))
        settled, borrowed = np.ones(len(self.field), bool), np.zeros(len(self.field))
        if not len(playing):
            return self, Solution(blocks, settled, 0, borrowed=borrowed)
        sums = Regression(len(self.field), self.played(runner, self.log_prices, fights, draws))
        sums = sums.holding(self.field.hidden_directions(self.log_prices)) if self.mixed else sums
        slope = max(sums.slope, LEAST_SLOPE / 2)
        steps, noise = sums.steps_and_noise(slope, playing)
        start = (self.log_prices - self.base)[playing]
        found = shrunk(start + steps - start.mean(), noise, self.terms.of(playing))
        steps = found.blocks + start.mean() - start
        distance = np.sqrt(steps.mean(axis=0) ** 2 + standard_error(steps.T) ** 2 + found.doubt**2)
        doubt = np.hypot(found.doubt, SLOPE_DOUBT * distance)
        blocks[:, playing] += widened(steps, doubt, own_noise(runner.setup, self.field.entrants.units)[:, playing])
        settled[playing], borrowed[playing] = noise < UNMEASURED**2, found.borrowed
        return replace(self, slope=slope), Solution(blocks, settled, sums.by_tie_break, borrowed=borrowed)

    def _gaps_to_median(self, log_prices: Real) -> Real:
        """Among so many, every kind's median opponent is much the same."""
        gaps, playing = np.zeros(len(self.field)), self.field.playing
        gaps[playing] = log_prices[playing] - (np.median(log_prices[playing]) if len(playing) else 0)
        return gaps


def own_noise(setup: BattleSetup, units: Sequence[Unit]) -> Real:
    """It goes by profile. So in two pricings that are compared, the doubt cancels unless the unit was edited."""
    patterns = np.random.default_rng(0).standard_normal((BLOCKS, PATTERNS))
    return patterns[:, [crc32(setup.identity(unit)) % PATTERNS for unit in units]]


def _pure_armies(
    runner: FightRunner, field: Field, log_prices: Real, fights: float, draws: Draws, jitter: float
) -> Iterator[Matched]:
    """As mixed armies in which one kind has the whole share."""
    size = per_block(fights * len(field.playing))

    def pairings_at(number: Whole) -> Pairings:
        lean = np.where(number % 2, jitter, -jitter)
        return round_robin_pairings(runner, field, log_prices, draws, number, size, lean)

    for played in runner.play(field.entrants, BLOCKS * size, draws, pairings_at):
        (_, scenario, kind, models), block = played.pairings, played.place // size
        log_ratio = np.subtract(*(log_prices[kind] + np.log(models))[..., 0].T)
        shares, surplus = np.ones(kind.shape), played.score - 0.5
        whole = Matched(block, scenario, kind[..., 0], kind, shares, log_ratio, surplus, played.by_tie_break)
        yield Matched._make(each[np.abs(log_ratio) < UNEVEN + jitter] for each in whole)
