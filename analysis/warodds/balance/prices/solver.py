"""Finding the prices at which every kind scores one half against the field. Prices are logarithms, on any scale."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.round_robin import Duels, Standings, newton_matrix, own_slopes, play_round_robin
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.extremes import extremes

WARM_UP_FIGHTS, FEWEST_WARM_UP_FIGHTS = 300, 128
GAIN, LEAST_GAIN, MOST_GAIN = 0.2, 0.08, 0.6
SHORT_STEP, LONGEST_STEP = 0.08, 0.5
SMALLEST_BATCH = 5000
"""A smaller one would add little to the fights that measured the slopes."""
MOST_TRIES = 6
LEAST_SLOPE = 0.03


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


@dataclass(frozen=True)
class Solution:
    """`blocks` has the log prices by each block of the last batch alone, so earlier steps cannot narrow an interval.

    `duels` are that batch's, if it was fought in armies of one kind, corrected for the step that it led to. In a long
    roster, `borrowed` is the weight of the smooth function in each price.
    """

    blocks: Real
    settled: NDArray[np.bool_]
    by_tie_break: float
    duels: Duels | None = None
    borrowed: Real | None = None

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

    def warmed_up(self, runner: FightRunner, steps: int, draws: Draws) -> Self:
        """Damped steps, which need no slopes and are safe far from the answer."""
        search, gains, last = self, np.full(len(self.field), GAIN), np.zeros(len(self.field))
        for step in range(steps):
            field = search.field.fighters
            standings = play_round_robin(runner, field, search.log_prices, warm_up_fights(runner), draws.then(step))
            log_odds = damped_log_odds(standings.scores(field))
            gains, last = next_gains(gains, last, log_odds), log_odds
            search = search._moved(runner, gains * log_odds)._without_outliers(runner, search.log_prices)
        return search

    def settled(self, runner: FightRunner, slope_fights: float, draws: Draws) -> Self:
        """One batch gives the slopes and a Newton step. Slopes hold only nearby, so a long step starts it again."""
        search = self
        for attempt in map(draws.then, range(MOST_TRIES)):
            search, steps = search._surveyed(runner, slope_fights, attempt)
            solution = search._solution(steps)
            if solution.settled.all():
                return search._towards(runner, solution, 1)
            search = search._after_long_step(runner, solution, attempt.then("warm-up"))
        return search

    def screened(self, runner: FightRunner, draws: Draws) -> Self:
        """Without the hopeless and the unbeatable."""
        search = self
        while len(search.field.playing):
            hopeless, unbeatable = extremes(runner, search.field.fighters, search._suspects, draws)
            if not len(hopeless) + len(unbeatable):
                break
            search = search._without(hopeless, Fate.HOPELESS)._without(unbeatable, Fate.UNBEATABLE)
        return search

    def without_flat(self, runner: FightRunner, draws: Draws) -> Self:
        """A score that no price changes may be one that has become certain, with the doctrines that are now played."""
        playing = self.field.playing
        flat = playing[self.own_slopes[playing] < LEAST_SLOPE]
        screened = self.screened(runner, draws) if len(flat) else self
        return self._without(flat, Fate.FLAT) if screened.has_field_of(self) else screened

    def ready(self, runner: FightRunner, slope_fights: float, draws: Draws) -> Self:
        """Settled, and settled again if an extreme kind drops out, since it bent every other price."""
        settled = self.settled(runner, slope_fights, draws)
        kept = settled.without_flat(runner, draws.then("flat"))
        extreme = np.isin(kept.fates[kept.fates != settled.fates], (Fate.HOPELESS, Fate.UNBEATABLE))
        return kept.ready(runner, slope_fights, draws) if extreme.any() else kept

    @property
    def own_slopes(self) -> Real:
        return own_slopes(self.field, self.slopes)

    def challenged(self, runner: FightRunner, challengers: Challengers, fights: float, draws: Draws) -> Real:
        """Each challenger's score in each block."""
        return challenge(runner, self.field, self.log_prices, challengers, fights, draws)

    def has_field_of(self, other: "Search") -> bool:
        return bool((self.fates == other.fates).all())

    def solve(self, runner: FightRunner, fights: float, draws: Draws) -> Solution:
        """Newton steps on fresh batches, which grow fourfold up to `fights`."""
        search = self
        for power in range(int(np.log(fights / SMALLEST_BATCH) / np.log(4)), 0, -1):
            search = search._towards(runner, search._newton_step(runner, fights / 4**power, draws.then(power)), 1)
        return search._last_step(runner, fights, draws)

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
            search, steps = search._towards(runner, solution, 1)._surveyed(runner, fights / 2, attempt.then("slopes"))
            search = search._towards(runner, search._solution(steps), 1)
            solution = search._newton_step(runner, fights, attempt)
        return solution

    def _after_long_step(self, runner: FightRunner, solution: Solution, draws: Draws) -> Self:
        return self._towards(runner, solution, 0.5).warmed_up(runner, 3, draws)

    def _surveyed(self, runner: FightRunner, fights: float, draws: Draws) -> tuple[Self, Steps]:
        """With fresh slopes."""
        standings = play_round_robin(runner, self.field.fighters, self.log_prices, fights, draws, with_slopes=True)
        search = replace(self, slopes=standings.slopes)
        return search, search._steps_from(standings)

    def _steps(self, runner: FightRunner, fights: float, draws: Draws) -> Steps:
        return self._steps_from(play_round_robin(runner, self.field.fighters, self.log_prices, fights, draws))

    def _steps_from(self, standings: Standings) -> Steps:
        blocks = standings.surplus @ newton_matrix(self.field.fighters, self.slopes)
        step = blocks.mean(axis=0)
        score = np.clip(standings.duels.score - self.slopes * (step[:, None] - step), 0, 1)
        return Steps(blocks, standings.by_tie_break, standings.duels._replace(score=score))

    def _newton_step(self, runner: FightRunner, fights: float, draws: Draws) -> Solution:
        return self._solution(self._steps(runner, fights, draws))

    def _solution(self, found: Steps) -> Solution:
        steps, playing = np.zeros((BLOCKS, len(self.field))), self.field.playing
        if len(playing):
            steps[:, playing] = found.blocks[:, playing] - found.blocks[:, playing].mean(axis=1, keepdims=True)
        return Solution(self.log_prices + steps, is_short(steps.T), found.by_tie_break, found.duels)

    def _towards(self, runner: FightRunner, solution: Solution, share: float) -> Self:
        step = share * (solution.log_prices - self.log_prices)
        return self._moved(runner, np.clip(step, -LONGEST_STEP, LONGEST_STEP))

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
        for fate, beyond in ((Fate.HOPELESS, gaps < -limit), (Fate.UNBEATABLE, gaps > limit)):
            if len(kinds := np.flatnonzero(beyond.all(axis=0))):
                return self._without(kinds, fate)
        return self

    def _without(self, kinds: Whole, fate: Fate) -> Self:
        field, fates = self.field.without(kinds), self.fates.copy()
        fates[kinds] = fate
        fates[(fates == Fate.PRICED) & (field.opponents == 0)] = Fate.ALONE
        return replace(self, field=field, fates=fates)


def is_short(steps: Real) -> NDArray[np.bool_]:
    """Whether a Newton step, given by block along the last axis, is too short for a wrong slope to matter."""
    return np.asarray(np.abs(steps.mean(axis=-1)) <= SHORT_STEP + 3 * standard_error(steps))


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
