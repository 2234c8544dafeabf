"""95% intervals for simulated results."""

from collections.abc import Mapping
from math import exp, sqrt

TAIL = 0.025
LEAST_LOG = -750  # of a float


def chance_interval(count: float, trials: int) -> tuple[float, float]:
    """Clopper and Pearson's interval: it covers at least 95% for every chance, however near 0 or 1."""
    low = _beta_quantile(count, trials - count + 1, TAIL) if count else 0.0
    high = _beta_quantile(count + 1, trials - count, 1 - TAIL) if count < trials else 1.0
    return low, high


def _beta_quantile(a: float, b: float, share: float) -> float:
    """scipy's own inverse is quick, but far out for a few counts, such as 1,000. So its answer is checked."""
    from scipy.special import betainc, betaincinv

    if a > b:  # floats are dense near 0, and not near 1
        return 1 - _beta_quantile(b, a, 1 - share)
    quick = float(betaincinv(a, b, share))
    if abs(float(betainc(a, b, quick)) - share) < 1e-7:
        return quick
    from scipy.optimize import brentq

    return exp(brentq(lambda log_chance: betainc(a, b, exp(log_chance)) - share, LEAST_LOG, 0, xtol=1e-14))


def mean_interval(counts: Mapping[int, int]) -> tuple[float, float]:
    """Student's interval, kept within the possible values. `counts` lists every one, seen or not."""
    from scipy.special import stdtrit

    trials, lowest, highest = sum(counts.values()), min(counts), max(counts)
    mean = sum(value * count for value, count in counts.items()) / trials
    squares = sum((value - mean) ** 2 * count for value, count in counts.items())
    if squares:
        margin = float(stdtrit(trials - 1, 1 - TAIL)) * sqrt(squares / (trials - 1) / trials)
    else:  # every trial agreed, which bounds how often another value can turn up but does not rule it out
        margin = chance_interval(0, trials)[1] * (highest - lowest)
    return max(mean - margin, lowest), min(mean + margin, highest)
