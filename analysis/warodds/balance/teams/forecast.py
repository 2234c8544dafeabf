"""How a team is likely to score, from the fights of teams that are like it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.special import logit

from warodds.balance.fighting.draws import Real
from warodds.balance.teams.market import Market
from warodds.balance.teams.shop import Team

# Spreads of the prior, in log odds.
LEVEL, FAIR_WORTH, OWN_WORTH, COMPANY, NUMBERS, QUIRK = 2.0, 5.0, 0.5, 0.3, 0.25, 0.03
ALIKE_IN_SHARES, ALIKE_IN_NUMBERS = 0.6, 2.0
SUREST = 0.02


class Traits(NamedTuple):
    """For each team: each unit's share of the budget, the log of its fair points over that, and how many fight."""

    shares: Real
    worth: Real
    fighters: Real


class Forecast:
    """A Gaussian process. `scores` are the teams' own, in so many `fights`."""

    def __init__(self, market: Market, teams: Sequence[Team], scores: Real, fights: Real) -> None:
        self._market, chances = market, np.clip((scores * fights + 1) / (fights + 2), SUREST, 1 - SUREST)
        self._known, noise = self._traits(teams), QUIRK**2 + 1 / (fights * chances * (1 - chances))
        self._factor = cholesky(_covariance(self._known, self._known) + np.diag(noise), lower=True)
        self._weights = cho_solve((self._factor, True), logit(chances))

    def ranked(self, teams: Sequence[Team], hope: float) -> list[Team]:
        """Best first, with `hope` standard errors added to each."""
        traits = self._traits(teams)
        shared = _covariance(traits, self._known)
        explained = (solve_triangular(self._factor, shared.T, lower=True) ** 2).sum(axis=0)
        errors = np.sqrt(np.maximum(_covariance(traits, traits).diagonal() - explained, 0))
        return [teams[place] for place in np.argsort(-shared @ self._weights - hope * errors, kind="stable")]

    def _traits(self, teams: Sequence[Team]) -> Traits:
        market = self._market
        counts = np.array([np.bincount(team, minlength=len(market.points)) for team in teams], float)
        worth = np.log(np.maximum(counts @ market.fair / market.budget, SUREST))
        return Traits(counts * market.points / market.budget, worth, counts @ market.fights)


def _covariance(ones: Traits, others: Traits) -> Real:
    """Two teams score alike as far as they have the same worth, the same units, and as many of them."""
    used = ones.shares.any(axis=0) | others.shares.any(axis=0)
    own, other = ones.shares[:, used], others.shares[:, used]
    apart = own.sum(axis=1)[:, None] + other.sum(axis=1) - 2 * np.sqrt(own) @ np.sqrt(other).T  # squared, of the roots
    company = np.exp(-apart / 2 / ALIKE_IN_SHARES**2)
    numbers = np.exp(-((ones.fighters[:, None] - others.fighters) ** 2) / 2 / ALIKE_IN_NUMBERS**2)
    worth = FAIR_WORTH**2 * np.outer(ones.worth, others.worth) + OWN_WORTH**2 * own @ other.T
    return np.asarray(LEVEL**2 + worth + COMPANY**2 * company + NUMBERS**2 * numbers)
