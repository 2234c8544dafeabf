"""What search gained in each scenario, and with each kind of unit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logit, ndtri, stdtrit

from warodds.balance.auditing.fights import Searched
from warodds.balance.fighting.draws import Real

SPREADS = np.linspace(0.0025, 0.3, 120)
"""How far the kinds' true gains may stray from the typical one, as standard deviations. All start as likely."""
LEAST_NOISE = 1e-4
MOST_GAIN = 0.49


class Gain(NamedTuple):
    """In score, with its 95% interval."""

    mean: float
    low: float
    high: float


class KindGains(NamedTuple):
    """By kind: the gain of an army wholly of it, and the standard error of that.

    A kind is `clear` if its gain differs from the median one by more than chance, allowing for how many there are.
    """

    mean: Real
    error: Real
    clear: NDArray[np.bool_]

    def of(self, kind: int) -> Gain:
        mean, margin = float(self.mean[kind]), float(ndtri(0.975) * self.error[kind])
        return _bounded(mean, margin)


def mean_gain(gains: Real) -> Gain:
    """Over some line-ups. With fewer than two, nothing is known."""
    if len(gains) < 2:
        return Gain(np.nan, -0.5, 0.5)
    each = gains.mean(axis=1)
    return _bounded(float(each.mean()), float(stdtrit(len(each) - 1, 0.975) * each.std(ddof=1) / np.sqrt(len(each))))


def kind_gains(searched: Searched, kinds: int) -> KindGains:
    """An army's gain is taken as the mean of its kinds' gains, weighted by their points.

    Few fights bear on each kind, so each is drawn towards the typical gain, as far as the kinds seem to be alike.
    """
    gain, width = searched.gain.ravel(), searched.kind.shape[-1]
    places = np.repeat(np.arange(len(gain)), width), searched.kind.ravel()
    shares = sparse.coo_array((searched.share.ravel(), places), shape=(len(gain), kinds)).tocsr()
    usual, noise = shares.T @ np.full(len(gain), 1 / len(gain)), max(float(gain.var(ddof=1)), LEAST_NOISE)
    moments = (shares.T @ shares).toarray() - len(gain) * np.outer(usual, usual)
    strengths, directions = np.linalg.eigh(moments / noise)
    pulls = directions.T @ (shares.T @ (gain - gain.mean())) / noise
    variances = 1 / (np.maximum(strengths, 0) + 1 / SPREADS[:, None] ** 2)
    evidence = (np.log(variances / SPREADS[:, None] ** 2) + variances * pulls**2).sum(axis=1) / 2
    weights = np.exp(evidence - evidence.max())
    from_typical = directions - usual @ directions
    strays = (variances * pulls) @ from_typical.T
    stray = np.average(strays, axis=0, weights=weights)
    doubt = np.average(variances @ (from_typical**2).T + (strays - stray) ** 2, axis=0, weights=weights)
    reach = ndtri(1 - 0.025 / max(int(np.count_nonzero(usual)), 1))
    clear = np.abs(stray - np.median(stray[usual > 0])) > reach * np.sqrt(doubt)
    return KindGains(gain.mean() + stray, np.sqrt(doubt + noise / len(gain)), clear)


def worth_of(gain: float, slope: float) -> float:
    """The share of an army's points that would gain it as much. `slope` is the score for a unit of log points."""
    return float(np.expm1(logit(0.5 + np.clip(gain, -MOST_GAIN, MOST_GAIN)) / (4 * slope)))


def _bounded(mean: float, margin: float) -> Gain:
    return Gain(*np.clip([mean, mean - margin, mean + margin], -0.5, 0.5).tolist())
