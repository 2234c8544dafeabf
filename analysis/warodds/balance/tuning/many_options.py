"""Prices for options that are too many for each to have thousands of fights.

An option is a small part of an army, so its own fights say little. But options are alike: many add a point of the same
stat, or the same rule. So each is drawn towards a smooth function of what it changes, as a long roster's units are.
"""

from collections.abc import Sequence

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import standard_error, widened
from warodds.balance.prices.long_rosters import SLOPE_DOUBT, own_noise
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.shrinkage import Terms, coefficients, shrunk
from warodds.balance.prices.terms import terms_of
from warodds.rosters.units import Unit

FURTHEST_GUESS = 1.0
USUAL_GAIN = 0.2
"""In log price. The function is taken to miss a larger gain than this by more, in proportion."""
LEAST_NOISE = 1e-6


class Likeness:
    """What some options change in the terms of the function. `guess` is the gain in log price that units suggest."""

    def __init__(self, pricing: Pricing, options: Sequence[Unit]) -> None:
        self._noise = own_noise(pricing.setup, options)
        units, kinds = pricing.field.entrants.units, np.unique(pricing.kinds)
        terms = terms_of(pricing.setup, [*units, *options])
        plain = [pricing.kind_of[each.base_unit] for each in options]
        self._changes = terms._replace(values=terms.values[len(units) :] - terms.values[plain])
        blocks = pricing.solution.blocks[:, kinds]
        fitted = coefficients(blocks.mean(axis=0) - blocks.mean(), standard_error(blocks.T) ** 2, terms.of(kinds))
        self.guess: Real = np.clip(self._changes.values @ fitted, -FURTHEST_GUESS, FURTHEST_GUESS)

    def drawn_in(self, gains: Real, steps: Real) -> tuple[Real, Real]:
        """From each option's gain by block, a better one, and the function's weight in it.

        `steps` says how far from that gain each was fought. One that has no price is NaN, and stays so.
        """
        rows = np.flatnonzero(np.isfinite(gains).all(axis=1))
        better, borrowed = gains.copy(), np.full(len(gains), np.nan)
        if not len(rows):
            return better, borrowed
        guess = self.guess[rows]
        size, beyond = np.hypot(1, guess / USUAL_GAIN), gains[rows].T - guess
        noise = np.maximum(standard_error(beyond.T) ** 2, LEAST_NOISE)
        values = np.column_stack([guess, self._changes.values[rows, 1:]])  # in place of the constant, which cancels
        found = shrunk(beyond / size, noise / size**2, Terms(values / size[:, None], self._changes.order))
        blocks = guess + found.blocks * size
        distance = np.abs(blocks.mean(axis=0) - gains[rows].mean(axis=1) + steps[rows])
        doubt = np.hypot(found.doubt * size, SLOPE_DOUBT * distance)
        better[rows], borrowed[rows] = widened(blocks, doubt, self._noise[:, rows]).T, found.borrowed
        return better, borrowed
