"""95% intervals from the scatter of a batch's blocks."""

from functools import cache

import numpy as np
from scipy.special import stdtrit

from warodds.balance.fighting.draws import BLOCKS, Real

RESAMPLES = 2000


def standard_error(blocks: Real) -> Real:
    """Of the mean over the last axis."""
    return np.asarray(blocks.std(axis=-1, ddof=1) / np.sqrt(BLOCKS))


def widened(blocks: Real, doubt: Real, noise: Real) -> Real:
    """Blocks with the same means, and enough of `noise` in them to add `doubt` to each column's standard error."""
    scatter, noise = blocks - blocks.mean(axis=0), noise - noise.mean(axis=0)
    noise -= scatter * (noise * scatter).sum(axis=0) / np.maximum((scatter**2).sum(axis=0), 1e-18)  # none may cancel
    return np.asarray(blocks + noise * doubt / standard_error(noise.T))


def reach(comparisons: int = 1) -> float:
    """The standard errors either way that hold this many figures at once, 19 times in 20."""
    return float(stdtrit(BLOCKS - 1, 1 - 0.025 / max(comparisons, 1)))


def resampled(blocks: Real) -> Real:
    """What other runs might have given for the mean over the first axis: a multiplier bootstrap.

    The multipliers are always the same, so the resamples of two paired runs are paired too.
    """
    mean = blocks.mean(axis=0)
    return np.asarray(mean + _multipliers() @ (blocks - mean))


@cache
def _multipliers() -> Real:
    return np.asarray(np.random.default_rng(0).standard_normal((RESAMPLES, BLOCKS)) / np.sqrt(BLOCKS * (BLOCKS - 1)))


def score_columns(blocks: Real, name: str, prefix: str = "", least: float = 0) -> dict[str, float]:
    """A score or a difference of scores, with its interval."""
    mean, margin = blocks.mean(), reach() * standard_error(blocks)
    return {name: mean, f"{prefix}low": max(mean - margin, least), f"{prefix}high": min(mean + margin, 1)}
