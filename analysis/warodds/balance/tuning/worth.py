"""What a changed unit is worth: the price at which it scores one half against the field as it stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.uncertainty import reach, standard_error
from warodds.balance.options import Opponents
from warodds.balance.prices.doctrines import confirmed_in_company, rank_doctrines
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.preparation import unit_race
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import Scale
from warodds.balance.prices.solver import (
    LEAST_SLOPE,
    LONGEST_STEP,
    MOST_TRIES,
    SHORT_STEP,
    Fate,
    Search,
    damped_log_odds,
    is_short,
    next_gains,
    widest_gap,
)
from warodds.battles.doctrines import Course
from warodds.battles.inputs import BEST
from warodds.rosters.units import Unit

APPROACH_FIGHTS, MOST_APPROACHES = 128, 16
NEAR = 0.08
"""A score this close to one half is left to Newton's method."""
LEAD_UP, FIRST_PART = 1 / 12, 1 / 4
"""As shares of the last batch. That has two parts, and the price moves between them."""
FAR, SLOPE_DOUBT = 0.4, 0.5
"""A unit whose log price is `FAR` from its kind's may have another slope, by about `SLOPE_DOUBT` of it."""
SLOPES = 1 / 8
"""The fights that measure it, as a share of the usual trials."""
SLOPE_FIGHTS = 1500
RETHINK = Course((128, 128, 128, 256, 256, 512, 512, 1024), head_start=0.03, last_margin=1)
"""A changed unit takes another doctrine only if that is clearly better, so that a near tie adds no noise."""
MOST_RACES = 2
ANOTHER_UNIT = 0.6
"""In log price."""

Scores = Callable[[Challengers, float, Draws], Real]
"""Gives each challenger's score in each block of so many fights."""


class Worths(NamedTuple):
    """Each challenger's log price by each block. They are NaN unless its fate is to be priced."""

    blocks: Real
    fates: Whole


def entered(pricing: Pricing, units: Sequence[Unit], kinds: Whole, guess: Real | float = 0.0) -> Challengers:
    """Each with the doctrines of the kind that it replaces, and its price times `exp(guess)`."""
    return Challengers(
        Entrants(tuple(units), pricing.field.entrants.doctrines[kinds]), kinds, pricing.search.log_prices[kinds] + guess
    )


def worth(pricing: Pricing, challengers: Challengers, fights: float, draws: Draws, *, joining: bool = False) -> Worths:
    """Damped steps, and then Newton steps until the last is short. All share their dice, so that they compare.

    Each takes its kind's place or, if it is `joining` the roster as an option does, may meet that kind too.
    """
    search = _joined(pricing) if joining else pricing.search
    scores, limits = partial(search.challenged, pricing.runner), _limits(pricing, search)
    challengers = _approached(scores, challengers, limits, search.first_gain, draws.then("approach"))
    log_price, slopes = challengers.log_price, pricing.search.own_slopes[challengers.kind]
    blocks, fates = np.full((len(slopes), BLOCKS), np.nan), np.full(len(slopes), Fate.UNSETTLED)

    def measure_slopes(rows: Whole) -> None:
        slope_fights = SLOPES * pricing.runner.usual_trials
        slopes[rows] = _own_slopes(
            scores, challengers.only(rows), slopes[rows], search.jitter, slope_fights, draws.then("slopes")
        )

    def step(rows: Whole, share: float) -> Real:
        if not len(rows):
            return np.zeros((0, BLOCKS))
        steps = (scores(challengers.only(rows), fights * share, draws.then(share)) - 0.5) / slopes[rows, None]
        blocks[rows] = log_price[rows, None] + steps
        log_price[rows] = np.clip(log_price[rows] + np.clip(steps.mean(axis=1), -LONGEST_STEP, LONGEST_STEP), *limits)
        return np.asarray(steps)

    rows = np.arange(len(slopes))
    measure_slopes(rows[np.abs(log_price - pricing.search.log_prices[challengers.kind]) > FAR])
    step(rows, LEAD_UP)
    for _ in range(MOST_TRIES):
        steps = step(rows, FIRST_PART)
        is_near = is_short(steps)
        near, first = rows[is_near], blocks[rows[is_near]]
        steps[is_near] = step(near, 1 - FIRST_PART)
        blocks[near] += FIRST_PART * (first - blocks[near])
        centre = blocks[rows].mean(axis=1)
        margin, is_at_limit = np.maximum(3 * standard_error(steps) - SHORT_STEP, 0), np.isin(log_price[rows], limits)
        cases = {
            Fate.HOPELESS: is_at_limit & (centre + margin < limits[0]),
            Fate.UNBEATABLE: is_at_limit & (centre - margin > limits[1]),
            Fate.FLAT: slopes[rows] <= LEAST_SLOPE,
            Fate.PRICED: is_near & is_short(steps),
        }
        fates[rows] = np.select([*cases.values()], [*cases], Fate.UNSETTLED)
        if not len(rows := rows[fates[rows] == Fate.UNSETTLED]):
            break
        measure_slopes(rows)
    return Worths(np.where(fates[:, None] == Fate.PRICED, blocks, np.nan), fates)


def newton_step(pricing: Pricing, challengers: Challengers, fights: float, draws: Draws) -> Real:
    """From the price at which each joins the roster to its worth, by block. It is right only if it is short."""
    scores = _joined(pricing).challenged(pricing.runner, challengers, fights, draws)
    return np.asarray((scores - 0.5) / pricing.search.own_slopes[challengers.kind, None])


def _joined(pricing: Pricing) -> Search:
    search = pricing.search
    is_met = pricing.options.field == Opponents.ALL
    return replace(search, field=search.field.with_mirror_matches()) if is_met else search


def even_in_pure_armies(pricing: Pricing, challengers: Challengers, draws: Draws) -> Challengers:
    """At about the prices that make their fights close, since in a walkover all doctrines score alike."""
    search, log_price = pricing.preparation.search, challengers.log_price.copy()
    rows = np.flatnonzero(np.isin(challengers.kind, search.field.fighters.playing))
    scores = partial(challenge, pricing.runner, search.field, search.log_prices)
    log_price[rows] = _approached(
        scores, challengers.only(rows), _limits(pricing, search), search.first_gain, draws
    ).log_price
    return challengers._replace(log_price=log_price)


def rethought(pricing: Pricing, challengers: Challengers, draws: Draws) -> Challengers:
    """A new doctrine moves the price at which fights are close, so those that took one race again."""
    doctrines, racing = challengers.entrants.doctrines.copy(), challengers
    rows = np.arange(len(doctrines) if pricing.options.tactics == BEST and len(pricing.setup.doctrines) > 1 else 0)
    for attempt in map(draws.then, range(MOST_RACES)):
        if not len(rows):
            break
        racing = even_in_pure_armies(pricing, racing, attempt.then("even"))
        doctrines[rows] = best = _raced(pricing, racing, attempt)
        changed = np.flatnonzero((best != racing.entrants.doctrines).any(axis=1))
        rows, racing = rows[changed], racing.following(best).only(changed)
    return challengers.following(doctrines)


def points_gained(pricing: Pricing, kind: int, gains: Real) -> tuple[float, float, float]:
    """From each block's gain in log price, the points and their interval, with the doubt in the kind's own price."""
    fair, high, margin = pricing.prices.fair[kind], pricing.prices.high[kind], reach() * standard_error(gains)
    points, least, most = fair * np.expm1(gains.mean() + np.array([0, -margin, margin]))
    doubt = points * (high / fair - 1)
    return (
        float(points),
        float(points - np.hypot(points - least, doubt)),
        float(points + np.hypot(most - points, doubt)),
    )


def repriced(pricing: Pricing, unit: Unit, changed: Challengers, draws: Draws) -> tuple[float, float, float] | None:
    """The fair points and interval of `changed`, once it has replaced `unit` and every price has settled again.

    The other units keep their present scale. There are none if it cannot be priced.
    """
    kind, last = pricing.kind_of[unit], len(pricing.field)
    if pricing.is_long:
        return _worth_in_points(pricing, kind, changed, draws)
    meets = np.pad(pricing.field.meets, (0, 1))
    meets[last] = meets[:, last] = meets[kind]
    meets[last, kind] = meets[kind, last] = pricing.options.field == Opponents.ALL
    support = (*pricing.field.support, *([last] if kind in pricing.field.support else []))
    entrants, quotas = pricing.field.entrants.joined(changed.entrants), pricing.field.quotas
    field = replace(
        pricing.field, entrants=entrants, meets=meets, support=support, quotas=quotas and quotas.over(entrants.units)
    )
    has_twin = (pricing.kinds == kind).sum() > 1
    search = type(pricing.search).start(field if has_twin else field.without(np.array([kind])))
    search = replace(search, log_prices=np.append(pricing.search.log_prices, changed.log_price))
    search = search.ready(pricing.runner, SLOPE_FIGHTS * pricing.runner.effort, draws.then("slopes"))
    others = search.field.playing[search.field.playing != last]
    if search.fates[last] != Fate.PRICED:
        return None
    solution = search.solve(pricing.runner, pricing.options.trials, draws)
    scale = pricing.scale if pricing.anchor else Scale("median", others, pricing.prices.fair[others])
    fair, low, high = scale.prices(solution.blocks)
    return (float(fair[last]), float(low[last]), float(high[last])) if solution.settled[last] else None


def _worth_in_points(
    pricing: Pricing, kind: int, changed: Challengers, draws: Draws
) -> tuple[float, float, float] | None:
    """Against the field as it stands, since one unit of a long roster hardly moves the other prices."""
    unchanged = entered(pricing, [pricing.field.entrants.units[kind]], np.array([kind]))
    (before, after), fates = worth(pricing, unchanged.joined(changed), pricing.options.trials, draws)
    if (fates != Fate.PRICED).any():
        return None
    gains, fair, high = after - before, pricing.prices.fair[kind], pricing.prices.high[kind]
    margin = np.hypot(reach() * standard_error(gains), np.log(high / fair))
    points, least, most = (fair * np.exp(gains.mean() + np.array([0, -margin, margin]))).tolist()
    return points, least, most


def _raced(pricing: Pricing, challengers: Challengers, draws: Draws) -> Whole:
    """The race is in armies of one kind. Where armies are mixed, its winner must then do better in those too.

    One that is worth far more or less than its kind is another unit, so it chooses as a unit of the roster does.
    """
    runner, search, held = pricing.runner, pricing.preparation.search, challengers.entrants.doctrines
    ranked = partial(rank_doctrines, runner, pricing.field, search.log_prices, draws=draws.then("race"))
    in_company = map(pricing.setup.options_in_company, challengers.entrants.units)
    plays_alone = [not np.isin(row, each).any() for row, each in zip(held, in_company, strict=True)]
    is_another = (np.abs(challengers.log_price - search.log_prices[challengers.kind]) > ANOTHER_UNIT) & plays_alone
    best, others, alike = held.copy(), np.flatnonzero(is_another), np.flatnonzero(~is_another)
    for row in others:
        best[row] = pricing.setup.options(challengers.entrants.units[row])[0]
    best[others] = ranked(challengers.following(best).only(others), unit_race(runner)).best
    best[alike] = ranked(challengers.only(alike), RETHINK).best
    if isinstance(search, MixedSearch) and pricing.options.mixed:
        best[alike] = confirmed_in_company(runner, search, challengers.only(alike), best[alike], draws.then("company"))
    return best


def _limits(pricing: Pricing, search: Search) -> tuple[float, float]:
    """The log prices beyond which a unit could not meet the median one at equal points."""
    middle, gap = float(np.median(search.log_prices[search.field.playing])), widest_gap(pricing.runner)
    return middle - gap, middle + gap


def _approached(
    scores: Scores, challengers: Challengers, limits: tuple[float, float], gain: float, draws: Draws
) -> Challengers:
    """Damped steps, which are safe far from the answer. Each stops once its score may be near one half."""
    challengers = challengers._replace(log_price=challengers.log_price.copy())
    log_price, rows = challengers.log_price, np.arange(len(challengers.kind))
    gains, last = np.full(len(rows), gain), np.zeros(len(rows))
    for step in range(MOST_APPROACHES):
        if not len(rows):
            break
        blocks = scores(challengers.only(rows), APPROACH_FIGHTS, draws.then(step))
        miss, noise = np.abs(blocks.mean(axis=1) - 0.5), 2 * standard_error(blocks)
        log_odds, before = damped_log_odds(blocks.mean(axis=1)) * (miss > noise), log_price[rows]
        gains[rows], last[rows] = next_gains(gains[rows], last[rows], log_odds), log_odds
        log_price[rows] = np.where(log_odds, np.clip(before + gains[rows] * log_odds, *limits), before)
        rows = rows[(miss > NEAR + noise) & (log_price[rows] != before)]
    return challengers


def _own_slopes(
    scores: Scores, challengers: Challengers, expected: Real, span: float, fights: float, draws: Draws
) -> Real:
    """From the same fights a little cheaper and dearer. The noisier those are, the more is left to what is expected."""
    if not len(expected):
        return expected
    cheaper, dearer = (challengers._replace(log_price=challengers.log_price + by) for by in (-span, span))
    blocks = np.subtract(*np.split(scores(cheaper.joined(dearer), fights, draws), 2)) / (2 * span)
    trust = 1 / (1 + (standard_error(blocks) / (SLOPE_DOUBT * expected)) ** 2)
    return np.asarray(np.maximum(expected + trust * (blocks.mean(axis=1) - expected), LEAST_SLOPE))
