"""One estimate from batches that were fought at different prices, so that none is wasted.

A Newton step is the less sure the longer it is. So a batch counts in full for the kinds that were near their prices
in it, and hardly at all for those that were far off.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import standard_error, widened
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.solver import Batch, Search

SLOPE_DOUBT, BEND, MOST_DOUBT = 0.1, 0.5, 0.5
"""A step may be out by `SLOPE_DOUBT` of itself and `BEND` of its square, but by `MOST_DOUBT` of itself at most."""
SPILL = 0.7
"""A kind that was far off also bends the steps of those that it met, by this share of the mean doubt."""
LEAST_VARIANCE = 1e-9


class Pooled(NamedTuple):
    """Log prices by block, with the doubt in their steps. One batch of so many `fights` would be as sure of each."""

    blocks: Real
    fights: Real


def pooled(search: Search, batches: Sequence[Batch]) -> Pooled:
    """By the slopes of the `search`. The last batch should be the nearest to the answer."""
    playing, found = search.field.playing, [search.solution_of(each).blocks for each in batches]
    if not len(playing):
        return Pooled(found[-1], np.full(len(search.field), np.inf))

    def apart(log_prices: Real, from_these: Real) -> Real:
        """Only ratios are fixed, and the median is not swayed by one noisy kind."""
        gaps = log_prices - from_these
        return np.asarray(gaps - np.median(gaps[..., playing], axis=-1, keepdims=True))

    centre, fights = found[-1].mean(axis=0), np.array([[each.fights] for each in batches])
    blocks, fought_at = centre + apart(np.array(found), centre), np.array([each.log_prices for each in batches])
    variance = np.maximum(standard_error(blocks[-1].T) ** 2 * fights[-1], LEAST_VARIANCE)  # of one fight
    for _ in range(2):
        steps = np.abs(apart(fought_at, centre))
        doubts = steps * np.minimum(SLOPE_DOUBT + BEND * steps, MOST_DOUBT)
        usual = np.average(doubts[:, playing], axis=1, weights=variance[playing] ** -0.5)  # small parts matter less
        doubts = np.hypot(doubts, SPILL * usual[:, None])
        weights = 1 / (variance / fights + doubts**2)
        weights /= weights.sum(axis=0)
        together = (weights[:, None] * blocks).sum(axis=0)
        centre = together.mean(axis=0)
    doubt, noise = (weights * doubts).sum(axis=0), stage("doubt").generator.standard_normal(together.shape)
    return Pooled(widened(together, doubt, noise), 1 / ((weights**2 / fights).sum(axis=0) + doubt**2 / variance))
