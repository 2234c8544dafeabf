"""95% intervals for simulated results."""

from collections.abc import Mapping
from math import sqrt

TAIL = 0.025


def chance_interval(count: float, trials: int) -> tuple[float, float]:
    """Clopper and Pearson's interval: it covers at least 95% for every chance, however near 0 or 1."""
    from scipy.special import betaincinv

    low = betaincinv(count, trials - count + 1, TAIL) if count else 0.0
    high = betaincinv(count + 1, trials - count, 1 - TAIL) if count < trials else 1.0
    return float(low), float(high)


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
