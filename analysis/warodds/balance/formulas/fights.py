"""What the neighbours are worth against the roster. Each price is rough, since the fit averages out their noise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import Draws, Real
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.formulas.neighbours import Neighbour
from warodds.balance.options import Options
from warodds.balance.prices.doctrines import rank_doctrines
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.solver import damped_log_odds, next_gains, widest_gap
from warodds.balance.tuning.worth import entered, worth
from warodds.battles.doctrines import Course
from warodds.battles.inputs import BEST

TRIALS_SHARE = 1 / 8
STEP_FIGHTS, FIRST_GAIN = 64, 0.22
STEPS_BEFORE, STEPS_AFTER = 4, 2
RACE = Course((64, 128), head_start=0.02)
RACE_FIGHTS = 140
"""For each scenario and other doctrine, as counted on the bundled rosters."""
TOGETHER = 20
"""Neighbours that are priced together share their dice, and so some of their luck, which a fit cannot average out."""


class Fought(NamedTuple):
    """`errors` are standard errors of the logarithms. A unit that never breaks even has NaN points."""

    points: Real
    errors: Real


def planned_fights(options: Options, neighbours: int) -> float:
    setup, steps = options.setup, 8 / 3 if options.mixed else 5 / 4
    race = RACE_FIGHTS * len(setup.scenarios) * (len(setup.doctrines) - 1) * (options.tactics == BEST)
    return neighbours * (STEP_FIGHTS * (STEPS_BEFORE + STEPS_AFTER) + race + options.trials * TRIALS_SHARE * steps)


def price_neighbours(pricing: Pricing, neighbours: Sequence[Neighbour]) -> Fought:
    draws, fights = pricing.draws("neighbours"), pricing.options.trials * TRIALS_SHARE
    kinds = np.array([pricing.kind_of[each.parent.base_unit] for each in neighbours])
    challengers = _able(pricing, entered(pricing, [each.unit for each in neighbours], kinds))
    challengers = _nearer(pricing, challengers, STEPS_BEFORE, draws.then("before"))
    if pricing.options.tactics == BEST:
        ranking = rank_doctrines(pricing.runner, pricing.field, pricing.search.log_prices, challengers, RACE, draws)
        challengers = _nearer(pricing, challengers.following(ranking.best), STEPS_AFTER, draws.then("after"))
    groups = np.array_split(np.arange(len(kinds)), -(-len(kinds) // TOGETHER))
    blocks = np.concatenate([worth(pricing, challengers.only(rows), fights, draws.then(rows[0])) for rows in groups])
    log_prices = blocks.mean(axis=1)
    is_near = np.abs(log_prices - np.median(pricing.search.log_prices[pricing.kinds])) < widest_gap(pricing.runner)
    points = pricing.prices.fair[kinds] * np.exp(log_prices - pricing.search.log_prices[kinds])
    return Fought(np.where(is_near, points, np.nan), standard_error(blocks))


def _able(pricing: Pricing, challengers: Challengers) -> Challengers:
    """Each with the nearest to its parent's doctrines that it can follow: it may have lost its gun."""
    setup, tactics = pricing.setup, pricing.options.tactics
    asked = challengers.cast.doctrines.copy()
    if tactics != BEST:
        asked[:] = setup.doctrines.index(tactics)
    pairs = zip(challengers.cast.units, asked, strict=True)
    return challengers.following(np.array([[setup.options(unit, each)[0] for each in row] for unit, row in pairs]))


def _nearer(pricing: Pricing, challengers: Challengers, steps: int, draws: Draws) -> Challengers:
    """Damped steps in armies of one kind, where a few fights say most."""
    gains, last = np.full(len(challengers.kind), FIRST_GAIN), np.zeros(len(challengers.kind))
    field, log_prices = pricing.field, pricing.search.log_prices
    for step in range(steps):
        scores = challenge(pricing.runner, field, log_prices, challengers, STEP_FIGHTS, draws.then(step))
        log_odds = damped_log_odds(scores.mean(axis=1))
        gains, last = next_gains(gains, last, log_odds), log_odds
        challengers = challengers._replace(log_price=challengers.log_price + gains * log_odds)
    return challengers
