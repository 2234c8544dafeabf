"""How many more games a question needs, and which matchups would teach the most."""

from collections.abc import Mapping, Sequence
from math import ceil, inf, log1p
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from warodds.balance.fighting.draws import Real
from warodds.balance.playtesting.chances import Chances
from warodds.balance.playtesting.matchups import Matchup

POWER = 0.8
NEARLY_EVEN = 0.6 * 0.4
"""The variance of a game's result. Whole models seldom make it quite even."""
REPEATS = 5
"""A suggested matchup is taken to be played this often before the next is chosen."""
OPEN_MIND = 0.25
"""How far out any unit's log worth is taken to be, in choosing matchups."""


class Lesson(NamedTuple):
    """A matchup, and the unit that it says most about."""

    matchup: Matchup
    unit: int


def information_needed(detect: float, reach: float) -> float:
    """To flag, four times in five, a unit that is worth this share more than the model says."""
    return float(((reach + ndtri(POWER)) / log1p(detect)) ** 2)


def games_for(information: float, from_each: float) -> float:
    """Rounded up to two figures, which is all that such a forecast has."""
    if information <= 0 or from_each <= 1e-9:
        return 0 if information <= 0 else inf
    games = ceil(information / from_each)
    step = 10 ** max(len(str(games)) - 2, 0)
    return float(ceil(games / step) * step)


def best_lessons(
    known: Real, wanted: Sequence[int], leads: Mapping[Matchup, Real], chances: Mapping[Matchup, Chances], count: int
) -> list[Lesson]:
    """Each in turn takes the most from the variances of the `wanted` units, given the information that is `known`.

    All units are in doubt together, so a matchup that parts two which have always appeared together ranks high.
    """
    covariance, lessons = np.linalg.inv(known + np.eye(len(known)) / OPEN_MIND**2), list[Lesson]()
    left = {each: leads[each] * np.sqrt(REPEATS * _variance(chances[each])) for each in chances}
    while left and wanted and len(lessons) < count:
        pulls = {each: covariance @ row / np.sqrt(1 + row @ covariance @ row) for each, row in left.items()}
        best = max(pulls, key=lambda each: float((pulls[each][wanted] ** 2).sum()))
        learnt = pulls[best][wanted] ** 2 * (left.pop(best)[wanted] != 0)
        if learnt.any():
            lessons.append(Lesson(best, wanted[int(learnt.argmax())]))
            covariance = covariance - np.outer(pulls[best], pulls[best])
    return lessons


def _variance(chances: Chances) -> float:
    return chances.score * (1 - chances.score)
