"""Noisy log prices, each drawn towards a smooth function of the stats by as much as the evidence allows.

A true price is the function's, plus the unit's own correction. The function is a ridge regression. How large the
corrections are is learned from the roster, as a mixture of normal distributions from narrow to very wide (empirical
Bayes). So an ordinary unit is drawn in, and one that is clearly unlike its stats is left where the fights put it.
"""

from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.fighting.uncertainty import standard_error

SPREADS = 0.005 * np.sqrt(2) ** np.arange(15)
"""The standard deviations in the mixture, from 0.5% to 64%."""
FIRST_SPREAD = 0.1
IMAGINED_UNITS = 0.3
"""Each part of the mixture has this many units besides its real ones, so that no size of correction is ruled out."""
ROUNDS, MIXTURE_ROUNDS = 6, 40
LEAST_PENALTY, MOST_PENALTY = 1.0, 1e8


class Terms(NamedTuple):
    """What the function is a sum of, with a row for each kind. Columns of one `order` share a penalty."""

    values: Real
    order: Whole

    def of(self, kinds: Whole) -> "Terms":
        return self._replace(values=self.values[kinds])


class Shrunk(NamedTuple):
    """`borrowed` is the function's weight in each price.

    The scatter of `blocks` is the dice's alone. `doubt` is a further standard error, for having been drawn in.
    """

    blocks: Real
    doubt: Real
    borrowed: Real


def shrunk(blocks: Real, noise: Real, terms: Terms) -> Shrunk:
    """`blocks` has each block's log prices, and `noise` the variance of their means."""
    found, scatter = blocks.mean(axis=0), blocks - blocks.mean(axis=0)
    mixture = np.full(len(SPREADS), 1 / len(SPREADS))
    weights, penalties = 1 / (noise + FIRST_SPREAD**2), np.full(terms.order.max() + 1, LEAST_PENALTY)
    for _ in range(ROUNDS):
        ridge = _Ridge(terms, weights, penalties)
        miss, penalties = found - ridge.by_the_others(found), ridge.likelier_penalties(found)
        total = (noise + ridge.variance)[:, None] + SPREADS**2
        mixture, chances = _likelier_mixture(mixture, miss, total)
        weights = (chances / (noise[:, None] + SPREADS**2)).sum(axis=1)
    pulls = noise[:, None] / total
    borrowed = (chances * pulls).sum(axis=1)
    variance = noise * (1 - borrowed) + miss**2 * (chances * (pulls - borrowed[:, None]) ** 2).sum(axis=1)
    # A unit that may or may not be an odd one follows the dice more closely than its weight suggests.
    own = np.minimum(variance / noise, 1)
    smooth_scatter = (1 - own) * ridge.by_the_others(scatter)
    by_dice = own**2 * noise + standard_error(smooth_scatter.T) ** 2
    # The size of the corrections is itself only estimated, and roughly where the noise is the larger.
    variance += borrowed**2 * np.median(1 / weights) / np.sqrt(len(found))
    doubt = np.sqrt(np.maximum(variance - by_dice, 0))
    return Shrunk(found - borrowed * miss + own * scatter + smooth_scatter, doubt, borrowed)


def coefficients(found: Real, noise: Real, terms: Terms) -> Real:
    """Those of the function alone, with which to guess at a unit that has not fought."""
    weights, penalties = 1 / (noise + FIRST_SPREAD**2), np.full(terms.order.max() + 1, LEAST_PENALTY)
    for _ in range(ROUNDS):
        penalties = _Ridge(terms, weights, penalties).likelier_penalties(found)
    return _Ridge(terms, weights, penalties).coefficients(found)


class _Ridge:
    """A weighted ridge regression. A kind is compared with a fit that leaves it out, which has this `variance`."""

    def __init__(self, terms: Terms, weights: Real, penalties: Real) -> None:
        self._terms, self._penalties, values = terms, penalties, terms.values
        self._covariance = np.linalg.inv(values.T * weights @ values + np.diag(penalties[terms.order]))
        spread = values @ self._covariance
        self._to_coefficients = spread * weights[:, None]
        self._leverage = np.minimum((spread * values).sum(axis=1) * weights, 1 - 1e-9)
        self.variance = self._leverage / weights / (1 - self._leverage)

    def coefficients(self, found: Real) -> Real:
        return np.asarray(found @ self._to_coefficients)

    def by_the_others(self, found: Real) -> Real:
        fitted = self.coefficients(found) @ self._terms.values.T
        return np.asarray((fitted - self._leverage * found) / (1 - self._leverage))

    def likelier_penalties(self, found: Real) -> Real:
        """MacKay's step towards those that make the prices most likely."""
        order = self._terms.order
        determined = np.bincount(order, 1 - self._penalties[order] * np.diag(self._covariance))
        squares = np.bincount(order, self.coefficients(found) ** 2)
        return np.asarray(np.clip(determined / np.maximum(squares, 1e-12), LEAST_PENALTY, MOST_PENALTY))


def _likelier_mixture(mixture: Real, miss: Real, variances: Real) -> tuple[Real, Real]:
    """By expectation and maximisation. Also each kind's chance of belonging to each part."""
    logs = -(miss[:, None] ** 2 / variances + np.log(variances)) / 2
    likelihoods = np.exp(logs - logs.max(axis=1, keepdims=True))
    for _ in range(MIXTURE_ROUNDS):
        chances = likelihoods * mixture / (likelihoods @ mixture)[:, None]
        counts = chances.sum(axis=0) + IMAGINED_UNITS
        mixture = counts / counts.sum()
    return mixture, chances
