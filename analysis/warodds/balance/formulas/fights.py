"""What the neighbours are worth against the roster. Each price is rough, since the fit averages out their noise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.formulas.neighbours import Neighbour
from warodds.balance.options import Options
from warodds.balance.prices.doctrines import rank_doctrines
from warodds.balance.prices.pricing import Pricing
from warodds.balance.tuning.worth import entered, even_in_pure_armies, worth
from warodds.battles.doctrines import Course
from warodds.battles.inputs import BEST

TRIALS_SHARE = 1 / 8
SEARCH_FIGHTS = 1000
RACE = Course((64, 128), head_start=0.02)
RACE_FIGHTS = 140
"""For each scenario and other doctrine. Both are as counted on the bundled rosters."""
TOGETHER = 20
"""Neighbours that are priced together share their dice, and so some of their luck, which a fit cannot average out."""


class Fought(NamedTuple):
    """`errors` are standard errors of the logarithms. A unit that never breaks even has NaN points."""

    points: Real
    errors: Real


def planned_fights(options: Options, neighbours: int) -> float:
    setup, steps = options.setup, 8 / 3 if options.mixed else 4 / 3
    race = RACE_FIGHTS * len(setup.scenarios) * (len(setup.doctrines) - 1) * (options.tactics == BEST)
    return neighbours * (SEARCH_FIGHTS + race + options.trials * TRIALS_SHARE * steps)


def price_neighbours(pricing: Pricing, neighbours: Sequence[Neighbour]) -> Fought:
    draws, fights = pricing.draws("neighbours"), pricing.options.trials * TRIALS_SHARE
    kinds = np.array([pricing.kind_of[each.parent.base_unit] for each in neighbours])
    challengers = _able(pricing, entered(pricing, [each.unit for each in neighbours], kinds))
    challengers = even_in_pure_armies(pricing, challengers, draws.then("even"))
    if pricing.options.tactics == BEST:
        ranking = rank_doctrines(pricing.runner, pricing.field, pricing.search.log_prices, challengers, RACE, draws)
        challengers = challengers.following(ranking.best)
    groups = np.array_split(np.arange(len(kinds)), -(-len(kinds) // TOGETHER))
    found = (worth(pricing, challengers.only(rows), fights, draws.then(rows[0])) for rows in groups)
    blocks = np.concatenate([each.blocks for each in found])
    points = pricing.prices.fair[kinds] * np.exp(blocks.mean(axis=1) - pricing.search.log_prices[kinds])
    return Fought(points, standard_error(blocks))


def _able(pricing: Pricing, challengers: Challengers) -> Challengers:
    """Each with the nearest to its parent's doctrines that it can follow: it may have lost its gun."""
    setup, tactics = pricing.setup, pricing.options.tactics
    asked = challengers.entrants.doctrines.copy()
    if tactics != BEST:
        asked[:] = setup.doctrines.index(tactics)
    pairs = zip(challengers.entrants.units, asked, strict=True)
    return challengers.following(np.array([[setup.options(unit, each)[0] for each in row] for unit, row in pairs]))
