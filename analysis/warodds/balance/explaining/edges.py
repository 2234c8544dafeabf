"""What going first is worth, and what side A's place is."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy.special import ndtri

from warodds.balance.explaining.fights import Fought
from warodds.balance.fighting.draws import Real
from warodds.battles.victory import A, B

Row = dict[str, Any]
Halves = tuple[Real, Real]
"""Each team's scores in the fights in which it had some advantage."""

UNKNOWN: Row = {"score": None, "low": None, "high": None, "clear": False}


def going_first(usual: Fought, swapped: Fought | None) -> Halves:
    """The fights with places swapped count only if one side always goes first, and so cannot be told from its place."""
    first = usual.tally.first
    halves = usual.scores[first == A], 1 - usual.scores[first == B]
    if all(map(len, halves)) or not swapped:
        return halves
    again = swapped.tally.first
    return np.append(halves[A], 1 - swapped.scores[again == B]), np.append(halves[B], swapped.scores[again == A])


def in_place_a(usual: Fought, swapped: Fought | None) -> Halves:
    return usual.scores, swapped.scores if swapped else np.empty(0)


def edge(matchups: Iterable[Sequence[Real]], comparisons: int = 1) -> Row:
    """The mean score with the advantage. Each team in each matchup counts alike, so the stronger one adds no bias.

    It is `clear` if chance could not explain its distance from 50%, among so many comparisons.
    """
    samples = [each for halves in matchups if all(map(len, halves)) for each in halves]
    if not samples:
        return dict(UNKNOWN)
    score = float(np.mean([each.mean() for each in samples]))
    cautious = (np.append(each, [0, 1]) for each in samples)  # a few fights that all went one way prove little
    error = float(np.sqrt(sum(each.var(ddof=1) / len(each) for each in cautious))) / len(samples)
    low, high = np.clip(score + ndtri(0.975) * error * np.array([-1, 1]), 0, 1).tolist()
    return {
        "score": score,
        "low": low,
        "high": high,
        "clear": bool(abs(score - 0.5) > ndtri(1 - 0.025 / comparisons) * error),
    }
