"""Rough prices in a few fights, from the last prices, slopes and doctrines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import widened
from warodds.balance.prices.doctrines import rank_doctrines
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.preparation import HEAD_START, Preparation, stage
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.solver import (
    GAIN,
    LEAST_SLOPE,
    Fate,
    Search,
    Solution,
    damped_log_odds,
    next_gains,
    widest_gap,
)
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.edits import Match
from warodds.balance.repricing.reuse import doctrines_kept
from warodds.battles.doctrines import Course

TRIALS, STEP, APPROACH, SLOPES = 1 / 8, 1 / 24, 1 / 48, 1 / 5
ROUNDS = (1 / 96, 1 / 96, 1 / 48)
"""All as shares of the game's usual trials."""
MOST_STEPS = 6
NEAR = 0.4
"""In log odds of a score."""
FAR = 0.6
"""In log price."""
DOCTRINE_DOUBT, ALTERED_DOUBT = 0.01, 0.02
"""Standard errors of a log price, for the doctrines that a full search would choose otherwise."""
SLOPE_DOUBT = 0.25
"""The slopes are old ones, so the last step may be out by this share of itself."""


def rough_trials(draft: Draft) -> int:
    return min(round(TRIALS * draft.options.usual_trials), draft.options.trials)


class RoughPricing(Pricing):
    """Only altered units search for their doctrines. Its intervals cover that short cut, as well as the dice."""

    def __init__(
        self, draft: Draft, runner: FightRunner, last: Pricing, matches: Sequence[Match], same_rules: bool
    ) -> None:
        self._last, self._matches, self._same_rules = last, matches, same_rules
        self._usual_trials = runner.usual_trials
        super().__init__(draft.roster, draft.options, runner)

    def _prepared(self, field: Field, fixed: Mapping[int, Sequence[int]]) -> Preparation:
        known = [each for each in self._matches if each.new in self.kind_of and each.old in self._last.kind_of]
        origins = {self.kind_of[each.unit]: self._last.kind_of[each.old] for each in known if each.old}
        unaltered = [self.kind_of[each.unit] for each in known if not each.is_altered]
        priced = {kind: origin for kind, origin in origins.items() if self._last.search.fates[origin] == Fate.PRICED}
        doctrines = doctrines_kept(self._last, priced, field, self.runner)
        field = field.following(np.array([fixed.get(kind, row) for kind, row in enumerate(doctrines)], np.int64))
        left_out = {kind: origins[kind] for kind in unaltered if kind not in priced and self._same_rules}
        start = search = self._at_last_prices(self._screened(field, left_out), priced)
        self._altered = np.setdiff1d(search.field.playing, [kind for kind in unaltered if kind in priced])
        fighters = np.intersect1d(self._altered, search.field.fighters.playing)
        search = self._rethought(self._approached(search, fighters, priced), np.setdiff1d(fighters, list(fixed)))
        search = self._settled(search, start)
        return Preparation(search, search.field.entrants.doctrines)

    def _solved(self, search: Search) -> Solution:
        solution = search.solve(self.runner, self.options.trials, self.draws("rough prices"))
        is_in_doubt = np.isin(np.arange(len(search.field)), self._altered) | (not self._same_rules)
        step = solution.log_prices - search.log_prices
        doubt = np.hypot(np.where(is_in_doubt, ALTERED_DOUBT, DOCTRINE_DOUBT), SLOPE_DOUBT * step)
        noise = stage("doubt").generator.standard_normal(solution.blocks.shape)
        return replace(solution, blocks=widened(solution.blocks, doubt, noise))

    def _screened(self, field: Field, left_out: Mapping[int, int]) -> Search:
        """A kind that had no price, and is as it was, still has none."""
        kinds = np.array(list(left_out), np.int64)
        search = Search.start(field.without(kinds))
        search.fates[kinds] = self._last.search.fates[list(left_out.values())]
        return search.screened(self.runner, stage("extremes"))

    def _at_last_prices(self, start: Search, origins: Mapping[int, int]) -> Search:
        """A new kind is taken for a typical one."""
        last, kinds, earlier = self._last.search, list(origins), list(origins.values())
        slope = max(float(np.median(last.own_slopes[last.field.playing])), LEAST_SLOPE)
        log_prices = np.full(len(start.field), np.median(last.log_prices[last.field.playing]))
        log_prices[kinds] = last.log_prices[earlier]
        slopes, met = np.full(start.slopes.shape, slope), np.ix_(earlier, earlier)
        slopes[np.ix_(kinds, kinds)] = np.where(last.field.fighters.meets[met], last.slopes[met], slope)
        if self.options.mixed:
            return MixedSearch(start.field, log_prices, slopes, start.fates, slope)
        return Search(start.field, log_prices, slopes, start.fates)

    def _approached(self, search: Search, kinds: Whole, origins: Mapping[int, int]) -> Search:
        """Damped steps for these kinds alone. A price in mixed armies is a better start than such steps would give."""
        if self.options.mixed and not search.field.fixed_counts:
            kinds = np.setdiff1d(kinds, list(origins))
        if not len(kinds):
            return search
        log_prices, middle = search.log_prices.copy(), np.median(search.log_prices[search.field.playing])
        gains, last, furthest = np.full(len(kinds), GAIN), np.zeros(len(kinds)), widest_gap(self.runner)
        for step in range(MOST_STEPS):
            entered, draws = _entered(search.field, log_prices, kinds), stage("approach").then(step)
            scores = challenge(self.runner, search.field, log_prices, entered, APPROACH * self._usual_trials, draws)
            log_odds = damped_log_odds(scores.mean(axis=1))
            gains, last = next_gains(gains, last, log_odds), log_odds
            log_prices[kinds] = np.clip(log_prices[kinds] + gains * log_odds, middle - furthest, middle + furthest)
            if np.abs(log_odds).max() < NEAR:
                break
        return replace(search, log_prices=log_prices)

    def _rethought(self, search: Search, kinds: Whole) -> Search:
        """The race is in armies of one kind, so it cannot judge a doctrine that needs company."""
        field, doctrines = search.field, search.field.entrants.doctrines.copy()
        kinds = kinds[
            [np.isin(doctrines[kind], self.setup.options(field.entrants.units[kind])).all() for kind in kinds]
        ]
        if len(kinds):
            course = Course([share * self.setup.rules.pricing_trials for share in ROUNDS], HEAD_START)
            entered = _entered(field, search.log_prices, kinds)
            doctrines[kinds] = rank_doctrines(
                self.runner, field, search.log_prices, entered, course, stage("race")
            ).best
        return replace(search, field=field.following(doctrines))

    def _settled(self, search: Search, start: Search) -> Search:
        """A Newton step for all. The old slopes hold only near the old prices, so a long way off they are measured."""
        solution = search.solve(self.runner, STEP * self._usual_trials, stage("step"))
        if solution.settled.all() and np.abs(solution.log_prices - start.log_prices).max(initial=0) < FAR:
            return replace(search, log_prices=solution.log_prices)
        return search.ready(self.runner, SLOPES * self._usual_trials, stage("slopes"))


def _entered(field: Field, log_prices: Real, kinds: Whole) -> Challengers:
    return Challengers(field.entrants, np.arange(len(field)), log_prices).only(kinds)
