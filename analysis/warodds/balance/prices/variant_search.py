"""Finding a variant's prices, from the main ones."""

from dataclasses import replace

import numpy as np

from warodds.balance.fighting.draws import Draws, Real
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.long_rosters import LongSearch
from warodds.balance.prices.pooling import Pooled, pooled
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.solver import LEAST_SLOPE, MOST_TRIES, Batch, Search, Solution, is_short, warm_up_fights

NEAR = 3
"""After a step that is longer than so many short ones, another small batch comes before the large one."""
SLOPES = 1 / 12
"""The fewest fights of its own that give a variant its slopes, as a share of the game's usual trials."""
USUAL_SLOPES = 300
"""How the main search's slopes differ from pair to pair counts for so many fights of a variant's own."""
WIDEST = 1.4
"""No interval may be more times as wide as it would be after a plain batch."""


class VariantSearch:
    """Every batch measures slopes, and all are pooled. So are any of the main batch's fights that it `shares`.

    It is done once its intervals are on average as narrow as one plain batch of so many `fights` would make them.
    """

    def __init__(self, runner: FightRunner, start: Search, shares: list[Batch], fights: float, draws: Draws) -> None:
        self._runner, self.search, self._fights, self._draws, self._played = runner, start, fights, draws, 0
        self._shared, self._own, self._usual_slopes = shares, list[Batch](), start.slopes
        if shares:
            self.search = start.towards(runner, start.solution_of(shares[-1]), 1)
        for _ in range(MOST_TRIES):
            self._find_prices()
            before = self.search
            self._go_on_with(before.without_flat(runner, stage("extremes")))
            if self.search.plays_like(before):
                break

    def fight_on(self) -> None:
        self._fight(self._fights)

    @property
    def solution(self) -> Solution:
        return replace(self._last, blocks=self._pooled.blocks)

    def narrowing(self, batches: int) -> Real:
        """What so many more would leave of each kind's interval."""
        return np.asarray((1 + batches * self._fights / self._pooled.fights) ** -0.5)

    def _find_prices(self) -> None:
        for _ in range(MOST_TRIES):
            start = self.search
            self._fight(warm_up_fights(self._runner))
            if is_short((self._last.blocks - start.log_prices).T, NEAR).all():
                break
            self._after_long_step(start)
        for _ in range(MOST_TRIES):
            if (lacking := self._lacking()) <= 0 and self._last.settled.all():
                break
            self._fight(max(lacking, warm_up_fights(self._runner) / (2 if self._last.settled.all() else 1)))
            if self._last.settled.all():
                break

    def _lacking(self) -> float:
        """The fights that the next batch needs."""
        if not (self._own and len(fights := self._pooled.fights[self.search.field.playing])):
            return self._fights
        for_slopes = SLOPES * self.search.slope_share * self._runner.usual_trials - sum(
            each.fights for each in self._own
        )
        more = np.linspace(0, self._fights, 33)
        widths = np.sqrt(self._fights / (fights + more[:, None]))
        return float(max(more[np.argmax((widths.mean(axis=1) <= 1) & (widths.max(axis=1) <= WIDEST))], for_slopes))

    def _fight(self, fights: float) -> None:
        self._own.append(self.search.fought(self._runner, fights, self._fresh_draws(), self.search.jitter))
        search = self._with_slopes(self.search)
        self._last = search.solution_of(self._own[-1])
        self._pooled: Pooled = pooled(search, self._shared + self._own)
        self.search = search.towards(self._runner, self.solution, 1)

    def _after_long_step(self, start: Search) -> None:
        self._go_on_with(self._with_slopes(start).after_long_step(self._runner, self._last, self._fresh_draws()))

    def _with_slopes(self, search: Search) -> Search:
        search, meets = search.with_slopes_of(self._own), search.field.fighters.meets
        usual = self._usual_slopes * search.slopes[meets].sum() / max(self._usual_slopes[meets].sum(), LEAST_SLOPE)
        share = USUAL_SLOPES / (USUAL_SLOPES + sum(each.fights for each in self._own))
        return replace(search, slopes=search.slopes + share * (usual - search.slopes))

    def _go_on_with(self, search: Search) -> None:
        """The fights so far say nothing of a field with other kinds or doctrines."""
        if not search.plays_like(self.search):
            self._shared, self._own = [], []
        self.search = search

    def _fresh_draws(self) -> Draws:
        self._played += 1
        return self._draws.then(self._played)


class LongVariantSearch:
    """One batch, whose differences from the main prices are drawn towards a smooth function."""

    def __init__(self, runner: FightRunner, start: LongSearch, fights: float, draws: Draws) -> None:
        search = replace(start, base=start.log_prices).warmed_up(runner, 1, stage("variant"))
        self.search = search.without_flat(runner, stage("variant slopes"))
        if self.search.has_field_of(start) and not self.search.plays_like(start):
            self.search = self.search.warmed_up(runner, 1, stage("variant again"))
        self.solution = self.search.solve(runner, fights, draws.then(0))
