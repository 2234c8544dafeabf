"""The regression of mixed armies' scores on the difference in each kind's share of the points."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self

import numpy as np
import scipy

from warodds.balance.fighting.draws import BLOCKS, Real, Whole
from warodds.balance.fighting.mixed import Matched
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.solver import LONGEST_STEP, Steps

FLATTEST = 0.01
WEAK_PRIOR = 0.1
"""It holds a kind that never took the field where it is, about as firmly as one fight would."""
ENOUGH_PAIRINGS = 50
"""For each kind in each scenario, to fit the scenarios apart."""


class Regression:
    """Sums over a batch. Those of the scores and of the log ratios stay apart, since the slope may not be known yet."""

    def __init__(self, kinds: int, batch: Iterable[Matched]) -> None:
        self._pulls, self._moments = np.zeros((2, BLOCKS, kinds)), np.zeros((kinds, kinds))
        for matched, kind, lead in self._counted(batch):
            _add_pulls(self._pulls, matched, matched.block[:, None], kind, lead)
            _add_at(self._moments, kind[:, :, None], kind[:, None], lead[:, :, None] * lead[:, None])

    def _counted(self, batch: Iterable[Matched]) -> Iterator[tuple[Matched, Whole, Real]]:
        """Each part of it, with the kinds of both sides and their signed shares. At its end the slope is known."""
        rise = run = by_tie_break = count = 0.0
        for matched in batch:
            width = 2 * matched.kind.shape[-1]
            yield matched, matched.kind.reshape(-1, width), (matched.share * [[1], [-1]]).reshape(-1, width)
            rise = _added(rise, matched.surplus * matched.log_ratio)
            run = _added(run, matched.log_ratio**2)
            by_tie_break, count = by_tie_break + matched.by_tie_break.sum(), count + len(matched.block)
        self.slope, self.by_tie_break = rise / max(run, 1e-9), by_tie_break / max(count, 1)

    def holding(self, directions: Real) -> Self:
        """No step may go along these. The fights say next to nothing of them, so prices would drift without end."""
        if not directions.any():
            return self
        basis = scipy.linalg.orth(directions.T)
        firmness, moments = np.diag(self._moments).mean(), self._moments - self._moments @ basis @ basis.T
        moments = moments - basis @ (basis.T @ moments) + firmness * basis @ basis.T
        return self._with(self._pulls - self._pulls @ basis @ basis.T, moments)

    def _with(self, pulls: Real, moments: Real) -> Self:
        other = copy(self)
        other._pulls, other._moments = pulls, moments
        return other

    def steps(self, slope: float) -> Steps:
        """For a small part of an army, a coefficient of 4 means five times its price, and not e to the fourth."""
        blocks = BLOCKS * (self._pulls[0] - slope * self._pulls[1]) @ _inverse(self._moments) / slope
        beyond = np.maximum(blocks.mean(axis=0) - LONGEST_STEP, 0)
        return Steps(blocks - beyond + np.log1p(beyond), self.by_tie_break)

    def lone_steps(self, slope: float) -> Real:
        """Each kind's step by block, if every other price is right."""
        pulls = BLOCKS * (self._pulls[0] - slope * self._pulls[1])
        return np.asarray(pulls / (np.diag(self._moments) + WEAK_PRIOR) / slope)

    def steps_and_noise(self, slope: float, kinds: Whole) -> tuple[Real, Real]:
        """For many kinds with few fights each: their steps by block, and the variance of each one's mean.

        The blocks give only the level of the noise, since for one kind their scatter is itself too noisy to weigh by.
        """
        moments = self._moments[np.ix_(kinds, kinds)] + WEAK_PRIOR * np.eye(len(kinds))
        weights = np.diag(moments)
        moments += np.outer(weights, weights / weights.sum())  # which fixes the scale
        root = scipy.linalg.lapack.dtrtri(scipy.linalg.cholesky(moments, lower=True), lower=True)[0]
        steps = BLOCKS * (self._pulls[0] - slope * self._pulls[1])[:, kinds] @ root.T @ root / slope
        shape = (root**2).sum(axis=0)
        return steps, max(float(np.mean(standard_error(steps.T) ** 2 / shape)), 1e-9) * shape


class RegressionByScenario(Regression):
    """For a short roster. It also gives each scenario's regression, and the score of the armies around each kind.

    A kind that is strong in one scenario and weak in another adds noise to one fit of them all, by the luck of where
    it was drawn. The mean of the scenarios' own fits has the same aim, and none of that noise.
    """

    def __init__(self, kinds: int, batch: Iterable[Matched], scenarios: int) -> None:
        pulls, moments = np.zeros((2, scenarios, BLOCKS, kinds)), np.zeros((scenarios, BLOCKS, kinds, kinds))
        pairings, self._around, self._leads = np.zeros(scenarios), np.zeros((kinds, 4)), np.zeros((kinds, kinds))
        for matched, kind, lead in self._counted(batch):
            cell = (matched.scenario * BLOCKS + matched.block)[:, None]
            _add_pulls(pulls, matched, cell, kind, lead)
            _add_at(moments, (cell * kinds + kind)[:, :, None], kind[:, None], lead[:, :, None] * lead[:, None])
            pairings += np.bincount(matched.scenario, minlength=scenarios)
            self._add_cores(matched, kind, lead)
        fought, own_moments = pairings > 0, moments.sum(axis=1)
        self._pulls, self._moments = pulls.sum(axis=1), own_moments.sum(axis=0)
        if fought.any() and pairings[fought].min() >= ENOUGH_PAIRINGS * kinds:
            fits = np.einsum("psk,skl->psl", pulls.sum(axis=2), np.array(list(map(_inverse, own_moments))))
            unfitted = pulls - np.einsum("psk,sbkl->psbl", fits, moments)
            pulls = unfitted + np.einsum("psk,skl->psl", fits, own_moments)[:, :, None] / BLOCKS
            self._pulls = unfitted.sum(axis=1) + (fits[:, fought].mean(axis=1) @ self._moments)[:, None] / BLOCKS
        self._by_scenario = pulls, own_moments

    def in_scenario(self, scenario: int) -> Self:
        pulls, moments = self._by_scenario
        return self._with(pulls[:, scenario], moments[scenario])

    def around(self, slope: float, step: Real) -> Real:
        """For each kind: the pairings around it, and their sums of its share and of the surplus after that step."""
        pairings, share, surplus, log_ratio = self._around.T
        return np.array([pairings, share, surplus - slope * (log_ratio + self._leads @ step)])

    def _add_cores(self, matched: Matched, kind: Whole, lead: Real) -> None:
        sign, core = np.array([1, -1]), matched.core[..., None]
        share = (matched.share * (matched.kind == core)).sum(axis=2)
        parts = np.ones_like(share), share, matched.surplus[:, None] * sign, matched.log_ratio[:, None] * sign
        _add_at(self._around, core, np.arange(len(parts)), np.stack(parts, axis=-1))
        _add_at(self._leads, core, kind[:, None], lead[:, None] * sign[:, None])


def _add_pulls(pulls: Real, matched: Matched, rows: Whole, kind: Whole, lead: Real) -> None:
    for table, values in zip(pulls, (matched.surplus, matched.log_ratio), strict=True):
        _add_at(table, rows, kind, lead * values[:, None])


def _added(total: float, values: Real) -> float:
    """One by one, so that not even the last digit hangs on how the batch was cut into jobs."""
    return float(np.append(total, values).cumsum()[-1])


def _add_at(table: Real, rows: Whole, columns: Whole, values: Real) -> None:
    """NumPy is much quicker at this in one dimension."""
    np.add.at(table.reshape(-1), (rows * table.shape[-1] + columns).ravel(), values.ravel())


def _inverse(moments: Real) -> Real:
    """Shares add up to one, so only the ratios of prices are fixed, and that direction is left out."""
    scale = 1 / np.sqrt(np.maximum(np.diag(moments), 1e-9))
    values, vectors = np.linalg.eigh(moments * scale * scale[:, None])
    gains = np.where(values > 1e-9, 1 / np.maximum(values, FLATTEST), 0)
    return np.asarray((vectors * gains) @ vectors.T * scale * scale[:, None])
