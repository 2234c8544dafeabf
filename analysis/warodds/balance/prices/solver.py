"""Finding the prices at which every kind scores one half against the field. Prices are logarithms, on any scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.round_robin import Duels, Standings, newton_matrix, own_slopes, play_round_robin
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.extremes import extremes, may_be_beaten, with_better_doctrines

WARM_UP_FIGHTS, FEWEST_WARM_UP_FIGHTS = 300, 128
GAIN, LEAST_GAIN, MOST_GAIN = 0.2, 0.04, 0.6
JITTER, STRAIGHT = 0.15, 0.25
"""Slopes are measured this far either way in log price, or less where the score would move by more than `STRAIGHT`."""
SHORT_STEP, LONGEST_STEP = 0.08, 0.5
SMALLEST_BATCH = 5000
"""A smaller one would add little to the fights that measured the slopes."""
MOST_TRIES = 6
LEAST_SLOPE = 0.03
SECOND_CHANCE = Draws(0, "second chance")
"""Always the same dice, so a kind that has taken its best doctrine on them finds no better one."""


class Fate(IntEnum):
    PRICED = 0
    HOPELESS = 1
    UNBEATABLE = 2
    FLAT = 3
    ALONE = 4
    UNSETTLED = 5


class Steps(NamedTuple):
    """The change of log prices that each block asks for, and the share of fights that the tie-break decided."""

    blocks: Real
    by_tie_break: float
    duels: Duels | None = None


class Batch(NamedTuple):
    """So many fights for each kind, at some prices. `sums` are its `Standings`, or in mixed armies its `Regression`."""

    log_prices: Real
    fights: float
    sums: Any


@dataclass(frozen=True)
class Solution:
    """`blocks` has the log prices by each block of the last batch alone, so earlier steps cannot narrow an interval.

    `duels` are that batch's, if it was fought in armies of one kind, corrected for the step that it led to. In a long
    roster, `borrowed` is the weight of the smooth function in each price. In a short one, `batches` are those
    that `blocks` come from.
    """

    blocks: Real
    settled: NDArray[np.bool_]
    by_tie_break: float
    duels: Duels | None = None
    borrowed: Real | None = None
    batches: tuple[Batch, ...] = ()

    @property
    def log_prices(self) -> Real:
        return np.asarray(self.blocks.mean(axis=0))


@dataclass(frozen=True)
class Search:
    """Prices on their way, in armies of one kind. Each method that gives a search gives a better one."""

    field: Field
    log_prices: Real
    slopes: Real
    fates: Whole
    slope_share: ClassVar[float] = 1
    """Of the fights that are asked for to measure slopes, those that it needs."""

    @classmethod
    def start(cls, field: Field) -> Self:
        """From equal prices, so that a roster's own points cannot sway the fair ones."""
        fates = np.where(field.opponents, Fate.PRICED, Fate.ALONE)
        return cls(field, np.zeros(len(field)), np.zeros(field.meets.shape), fates)

    def reordered(self, field: Field, places: Whole) -> Self:
        """For a field of the same kinds, each of which has that place in this one."""
        pairs = np.ix_(places, places)
        field = replace(field.following(self.field.entrants.doctrines[places]), meets=self.field.meets[pairs])
        return replace(
            self, field=field, log_prices=self.log_prices[places], slopes=self.slopes[pairs], fates=self.fates[places]
        )

    def among(self, field: Field) -> Self:
        """For a field of the same kinds, in which some may have no opponent left."""
        is_alone = (self.fates == Fate.PRICED) & (field.opponents == 0)
        return replace(self, field=field, fates=np.where(is_alone, Fate.ALONE, self.fates))

    def warmed_up(self, runner: FightRunner, steps: int, draws: Draws) -> Self:
        """Damped steps, which need no slopes and are safe far from the answer."""
        search, gains, last = self, np.full(len(self.field), self.first_gain), np.zeros(len(self.field))
        for step in range(steps):
            field = search.field.fighters
            standings = play_round_robin(runner, field, search.log_prices, warm_up_fights(runner), draws.then(step))
            log_odds = damped_log_odds(standings.scores(field))
            gains, last = next_gains(gains, last, log_odds), log_odds
            search = search._moved(runner, gains * log_odds)._without_outliers(runner, search.log_prices)
        return search

    def settled(self, runner: FightRunner, slope_fights: float, draws: Draws) -> Self:
        """One batch gives the slopes and a Newton step. Slopes hold only nearby, so a long step starts it again.

        So does a slope that proves too steep for the span over which it was measured.
        """
        search = self
        for attempt in map(draws.then, range(MOST_TRIES)):
            jitter = search.jitter
            search, solution = search._surveyed(runner, slope_fights * self.slope_share, attempt)
            if not solution.settled.all():
                search = search.after_long_step(runner, solution, attempt.then("warm-up"))
                continue
            search = search.towards(runner, solution, 1)
            if search.jitter > jitter * 2 / 3:
                break
        return search

    def screened(self, runner: FightRunner, draws: Draws) -> Self:
        """Without the hopeless and the unbeatable, unless other doctrines would make them less so."""
        search, cleared, chances = self, np.empty(0, np.int64), len(self.field)
        while len(suspects := np.setdiff1d(search._suspects, cleared)):
            hopeless, unbeatable = extremes(runner, search.field.fighters, suspects, draws)
            if not len(hopeless) + len(unbeatable):
                break
            if chances and (better := search._with_better_doctrines(runner, hopeless)) is not search:
                search, chances = better, chances - 1
            elif len(beatable := may_be_beaten(runner, search.field.fighters, unbeatable, SECOND_CHANCE)):
                cleared = np.union1d(cleared, beatable)
            else:
                search = search._without(hopeless, Fate.HOPELESS)._without(unbeatable, Fate.UNBEATABLE)
        return search

    def without_flat(self, runner: FightRunner, draws: Draws) -> Self:
        """A score that no price changes may be one that has become certain, with the doctrines that are now played."""
        playing = self.field.playing
        flat = playing[self.own_slopes[playing] < LEAST_SLOPE]
        screened = self.screened(runner, draws) if len(flat) else self
        return self._without(flat, Fate.FLAT) if screened.plays_like(self) else screened

    def ready(self, runner: FightRunner, slope_fights: float, draws: Draws) -> Self:
        """Settled, and settled again if an extreme kind drops out or changes its doctrine, since it bent the rest."""
        search = self
        for _ in range(MOST_TRIES):
            settled = search.settled(runner, slope_fights, draws)
            search = settled.without_flat(runner, draws.then("flat"))
            if search.plays_like(settled) or (search.fates[search.fates != settled.fates] == Fate.FLAT).any():
                break
        return search

    @property
    def own_slopes(self) -> Real:
        return own_slopes(self.field, self.slopes)

    @property
    def jitter(self) -> float:
        return min(JITTER, STRAIGHT / self._usual_slope)

    @property
    def first_gain(self) -> float:
        """Of a damped step. Large armies have steep slopes, where the usual one would overshoot ever further."""
        return min(GAIN, 0.3 / self._usual_slope)

    def challenged(self, runner: FightRunner, challengers: Challengers, fights: float, draws: Draws) -> Real:
        """Each challenger's score in each block."""
        return challenge(runner, self.field, self.log_prices, challengers, fights, draws)

    def has_field_of(self, other: "Search") -> bool:
        return bool((self.fates == other.fates).all())

    def plays_like(self, other: "Search") -> bool:
        doctrines = self.field.entrants.doctrines
        return self.has_field_of(other) and np.array_equal(doctrines, other.field.entrants.doctrines)

    def solve(self, runner: FightRunner, fights: float, draws: Draws) -> Solution:
        """Newton steps on fresh batches, which grow fourfold up to `fights`."""
        search = self
        for power in range(int(np.log(fights / SMALLEST_BATCH) / np.log(4)), 0, -1):
            search = search.towards(runner, search._newton_step(runner, fights / 4**power, draws.then(power)), 1)
        return search._last_step(runner, fights, draws)

    def fought(self, runner: FightRunner, fights: float, draws: Draws, jitter: float = 0.0) -> Batch:
        """With `jitter`, the batch measures slopes too."""
        standings = play_round_robin(runner, self.field.fighters, self.log_prices, fights, draws, jitter)
        return Batch(self.log_prices, fights, standings)

    def with_slopes_of(self, batches: Sequence[Batch]) -> Self:
        slopes, fights = [each.sums.slopes for each in batches], [each.fights for each in batches]
        return replace(self, slopes=np.average(slopes, axis=0, weights=fights))

    def solution_of(self, batch: Batch) -> Solution:
        """A Newton step from the prices at which it was fought."""
        found, steps, playing = self._steps(batch.sums), np.zeros((BLOCKS, len(self.field))), self.field.playing
        if len(playing):
            steps[:, playing] = found.blocks[:, playing] - found.blocks[:, playing].mean(axis=1, keepdims=True)
        if self.field.support and len(fighters := self.field.fighters.playing):
            steps[:, playing] -= steps[:, fighters].mean()  # or one long step of support would seem everyone's
        return Solution(batch.log_prices + steps, is_short(steps.T), found.by_tie_break, found.duels, batches=(batch,))

    def towards(self, runner: FightRunner, solution: Solution, share: float | Real) -> Self:
        step = share * (solution.log_prices - self.log_prices)
        return self._moved(runner, np.clip(step, -LONGEST_STEP, LONGEST_STEP))

    def after_long_step(self, runner: FightRunner, solution: Solution, draws: Draws) -> Self:
        return self.towards(runner, solution, 0.5).warmed_up(runner, 3, draws)

    @property
    def _usual_slope(self) -> float:
        playing = self.field.playing
        return max(float(np.median(self.own_slopes[playing])) if len(playing) else 0, LEAST_SLOPE)

    @property
    def _suspects(self) -> Whole:
        """The kinds that might be hopeless or unbeatable."""
        return self.field.fighters.playing

    def _last_step(self, runner: FightRunner, fights: float, draws: Draws) -> Solution:
        """A long step is only a guess, so the batch is fought again from where it led, with fresh slopes."""
        search, solution = self, self._newton_step(runner, fights, draws)
        for attempt in (draws.then(f"again {number}") for number in range(1, MOST_TRIES)):
            if solution.settled.all():
                break
            search = search.towards(runner, solution, 1)
            search, solution = search._surveyed(runner, fights * self.slope_share / 2, attempt.then("slopes"))
            search = search.towards(runner, solution, 1)
            solution = search._newton_step(runner, fights, attempt)
        return solution

    def _surveyed(self, runner: FightRunner, fights: float, draws: Draws) -> tuple[Self, Solution]:
        """With fresh slopes, and where the batch that measured them leads."""
        batch = self.fought(runner, fights, draws, self.jitter)
        search = self.with_slopes_of([batch])
        return search, search.solution_of(batch)

    def _steps(self, sums: Any) -> Steps:
        standings: Standings = sums
        blocks = standings.surplus @ newton_matrix(self.field.fighters, self.slopes)
        step = blocks.mean(axis=0)
        score = np.clip(standings.duels.score - self.slopes * (step[:, None] - step), 0, 1)
        return Steps(blocks, standings.by_tie_break, standings.duels._replace(score=score))

    def _newton_step(self, runner: FightRunner, fights: float, draws: Draws) -> Solution:
        return self.solution_of(self.fought(runner, fights, draws))

    def _moved(self, runner: FightRunner, step: Real) -> Self:
        """No price may stray so far from its median opponent's that the two could not meet at equal points."""
        log_prices = self.log_prices + step
        gaps = self._gaps_to_median(log_prices)
        return replace(self, log_prices=log_prices - gaps + np.clip(gaps, -widest_gap(runner), widest_gap(runner)))

    def _gaps_to_median(self, log_prices: Real) -> Real:
        gaps = np.zeros(len(self.field))
        for kind in self.field.playing:
            gaps[kind] = log_prices[kind] - np.median(log_prices[self.field.meets[kind]])
        return gaps

    def _without_outliers(self, runner: FightRunner, before: Real) -> Self:
        """Those at the limit twice running. The hopeless go first, since beside them anyone looks unbeatable."""
        gaps = np.array([self._gaps_to_median(self.log_prices), self._gaps_to_median(before)])
        limit = max(widest_gap(runner) - SHORT_STEP, 0)
        hopeless, unbeatable = (np.flatnonzero(each.all(axis=0)) for each in (gaps < -limit, gaps > limit))
        if len(hopeless):
            better = self._with_better_doctrines(runner, hopeless)
            return self._without(hopeless, Fate.HOPELESS) if better is self else better
        unbeatable = np.setdiff1d(unbeatable, may_be_beaten(runner, self.field.fighters, unbeatable, SECOND_CHANCE))
        return self._without(unbeatable, Fate.UNBEATABLE) if len(unbeatable) else self

    def _with_better_doctrines(self, runner: FightRunner, hopeless: Whole) -> Self:
        field = with_better_doctrines(runner, self.field, np.setdiff1d(hopeless, self.field.support), SECOND_CHANCE)
        return self if field is self.field else replace(self, field=field)

    def _without(self, kinds: Whole, fate: Fate) -> Self:
        fates = self.fates.copy()
        fates[kinds] = fate
        return replace(self, fates=fates).among(self.field.without(kinds))


def is_short(steps: Real, slack: float = 1) -> NDArray[np.bool_]:
    """Whether a Newton step, given by block along the last axis, is too short for a wrong slope to matter."""
    return np.asarray(np.abs(steps.mean(axis=-1)) <= slack * SHORT_STEP + 3 * standard_error(steps))


def warm_up_fights(runner: FightRunner) -> float:
    return max(WARM_UP_FIGHTS * min(runner.effort, 1), FEWEST_WARM_UP_FIGHTS)


def damped_log_odds(scores: Real) -> Real:
    scores = np.clip(scores, 0.02, 0.98)
    return np.asarray(np.log(scores / (1 - scores)))


def next_gains(gains: Real, last: Real, log_odds: Real) -> Real:
    """A price that overshoots takes shorter steps, and one that keeps going takes longer ones."""
    return np.asarray(
        np.clip(gains * np.select([last * log_odds < 0, last != 0], [0.6, 1.3], 1), LEAST_GAIN, MOST_GAIN)
    )


def widest_gap(runner: FightRunner) -> float:
    return float(np.log(runner.setup.most_units.max()))
