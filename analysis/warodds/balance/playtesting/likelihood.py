"""How likely the results are, if some units are not worth what the model says and the players are not equal.

A game's log-odds are the model's, plus the slope times the change in the log ratio of the sides' worth, plus the
difference between the players. Units and players are the factors, numbered in that order.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np
import scipy
from scipy.special import expit

from warodds.balance.fighting.draws import Real, Whole

UNIT_SPREAD = log(2)
"""Before any game, a unit may well be worth half or double. So one that has always won still has a finite effect."""
PLAYER_SPREAD, ANY_STRENGTH = 1.0, 10.0
"""In log-odds: a player is expected to win 27% to 73% of even games against an average one, unless set free."""
INTERPLAY = 0.5
"""How much of its usual effect a unit may gain or lose in some company: more wounds are no help against a cannon."""
GREATEST_UPSET = log(19)
"""No result counts as rarer than 1 in 20, since a blunder or a slip of the pen is not that rare."""
FURTHEST = 20.0
"""In log worth. No effect comes near it, but a search may step that far."""
PRECISION = 1e-3
"""Of a fit, in about its standard errors."""


class Fit(NamedTuple):
    """`deviance` includes the priors' part. `effects` has every factor's: on a unit's log worth, or on log-odds."""

    deviance: float
    effects: Real
    expected: Real


@dataclass(frozen=True, eq=False)
class Evidence:
    """`shares` has each unit's share of a side's worth, by game and side. `seats` is 1 for A's player, -1 for B's."""

    shares: Real
    seats: Real
    log_odds: Real
    scores: Real
    slope: float

    @property
    def units(self) -> int:
        return int(self.shares.shape[-1])

    @cached_property
    def leads(self) -> Real:
        """By game and factor, how a small effect moves side A's log-odds."""
        return np.hstack([self.slope * (self.shares[:, 0] - self.shares[:, 1]), self.seats])

    def fit(self, free: Collection[int], held: Mapping[int, float] = {}) -> Fit:
        """Other units are as modelled. Players always vary, and those that are `free` are hardly shrunk."""
        varied, precision, effects = self._varied(free), self._precision(free), np.zeros(self.leads.shape[1])
        effects[list(held)] = list(held.values())
        scale = np.sqrt((self.leads[:, varied] ** 2).sum(axis=0) / 4 + precision[varied])  # evens out the curvature

        def loss(scaled: Real) -> tuple[float, Real]:
            effects[varied] = scaled / scale
            fit, gradient = self._at(effects, precision)
            return fit.deviance / 2, gradient[varied] / scale

        if len(varied):  # L-BFGS-B would wake BLAS's threads at each step, which takes far longer than the step
            best = scipy.optimize.minimize(loss, np.zeros(len(varied)), jac=True, method="BFGS", tol=PRECISION)
            effects[varied] = best.x / scale
        return self._at(effects, precision)[0]

    def with_interplay(self, unit: int, effects: Mapping[int, float]) -> "Evidence":
        """Allowing that the `effects` of others may be larger or smaller beside this unit, and against it.

        Each such difference is shrunk as a player's strength is, so it is added as one more of those.
        """
        own, columns = self.shares[..., unit], [self.seats]
        for other, size in effects.items():
            moved = INTERPLAY * self.slope * size * self.shares[..., other] / PLAYER_SPREAD
            columns += [((moved * company) @ [1, -1])[:, None] for company in (own, own[:, ::-1])]
        return replace(self, seats=np.hstack(columns)) if effects else self

    def information(self, fit: Fit, factors: Collection[int], free: Collection[int]) -> Real:
        """What the games alone say of some factors, once the players and the `free` ones are allowed for."""
        own = np.array(list(factors), np.int64)
        others = np.setdiff1d(self._varied(free), own)
        weighted = self.leads * np.sqrt(fit.expected * (1 - fit.expected))[:, None]
        shared = weighted[:, others].T @ weighted[:, own]
        theirs = weighted[:, others].T @ weighted[:, others] + np.diag(self._precision(free)[others])
        return np.asarray(weighted[:, own].T @ weighted[:, own] - shared.T @ np.linalg.solve(theirs, shared))

    def _at(self, effects: Real, precision: Real) -> tuple[Fit, Real]:
        """With the gradient of half the deviance."""
        growth, strengths = np.exp(effects[: self.units].clip(-FURTHEST, FURTHEST)), effects[self.units :]
        a, b = self.shares[:, 0] @ growth, self.shares[:, 1] @ growth
        log_odds = self._start + self.slope * np.log(a / b) + self.seats @ strengths
        expected = expit(log_odds)
        excess = expected - self.scores
        of_units = self.slope * growth * ((excess / a) @ self.shares[:, 0] - (excess / b) @ self.shares[:, 1])
        deviance = 2 * (np.logaddexp(0, log_odds) - self.scores * log_odds).sum() + precision @ effects**2
        return Fit(float(deviance), effects, expected), np.append(of_units, excess @ self.seats) + precision * effects

    @cached_property
    def _start(self) -> Real:
        """Only upsets are tempered. If all near-certain games were, a run of walkovers would look like a finding."""
        went_to_form = self.scores == (self.log_odds > 0)
        return np.where(went_to_form, self.log_odds, np.clip(self.log_odds, -GREATEST_UPSET, GREATEST_UPSET))

    def _varied(self, free: Collection[int]) -> Whole:
        return np.array(sorted({*free, *range(self.units, self.leads.shape[1])}), np.int64)

    def _precision(self, free: Collection[int]) -> Real:
        spread = np.full(self.leads.shape[1], PLAYER_SPREAD)
        spread[list(free)] = ANY_STRENGTH
        spread[: self.units] = UNIT_SPREAD
        return np.asarray(spread**-2)
