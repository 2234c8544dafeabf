"""How fights go, round by round: who leads, when they are as good as over, and how they end."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from warodds.balance.explaining.fights import Fought
from warodds.balance.fighting.draws import Real, Whole
from warodds.battles.victory import A, B, Ending

SURE = 0.9
PRIOR_SPREADS = np.array([3.0, 20.0, 3.0])
"""Of the log odds: at level pegging, for a lead of a whole side's strength, and for a lead of one in the score."""
MOST_STEPS = 25
ENDINGS = ("wipe-out", "objective", "points", "tie-break")

Row = dict[str, Any]


class Courses(NamedTuple):
    """By fight. `standings` is also by round, side, and strength or score; a fight that is over stays as it ended.

    A fight is `decided` after the first round from which its winner's chance stays at 90% or more.
    """

    scores: Real
    lengths: Whole
    standings: NDArray[np.float32]
    decided: Whole
    endings: Whole

    def leads(self, rounds: Whole) -> Real:
        """After a round of each fight, from 0: 1 where A has won, or else leads in the score, or else in strength."""
        standings = self.standings[np.arange(len(self.scores)), rounds]
        strength, score = np.sign(standings[:, A] - standings[:, B]).T
        return np.where(self.lengths <= rounds + 1, 2 * self.scores - 1, np.where(score != 0, score, strength))

    @property
    def comebacks(self) -> float:
        """The share of fights won by the side that was behind at half-time."""
        halfway = self.leads(np.maximum(self.lengths // 2 - 1, 0))
        return float(np.mean((self.lengths > 1) & (halfway * (2 * self.scores - 1) < 0)))

    @property
    def decided_by_half(self) -> float:
        return float(np.mean(self.decided <= self.lengths // 2))


def courses_of(fought: Sequence[Fought], rounds: int) -> Courses:
    """Of fights in one scenario, which are alike enough for a lead to mean the same in all."""
    scores, lengths = (
        np.concatenate([each.scores for each in fought]),
        np.concatenate([each.tally.lengths for each in fought]),
    )
    rows = np.concatenate([*(each.tally.course for each in fought), [[[1, 0], [1, 0]]]], dtype=np.float32)
    places = (lengths.cumsum() - lengths)[:, None] + np.minimum(np.arange(rounds), lengths[:, None] - 1)
    standings = rows[np.where(lengths[:, None] > 0, places, -1)]
    return Courses(
        scores, lengths, standings, _decided(scores, lengths, standings), np.concatenate(list(map(_endings, fought)))
    )


def pooled(parts: Sequence[Courses]) -> Courses:
    return Courses._make(map(np.concatenate, zip(*parts, strict=True)))


def round_rows(courses: Courses) -> Iterator[Row]:
    means = courses.standings.mean(axis=0, dtype=float)
    for place, ((a_left, a_score), (b_left, b_score)) in enumerate(means.tolist()):
        leads = courses.leads(np.full(len(courses.scores), place))
        yield {
            "round": place + 1,
            "decided": float(np.mean(courses.decided <= place + 1)),
            "over": float(np.mean(courses.lengths <= place + 1)),
            **{"a_ahead": float(np.mean(leads > 0)), "b_ahead": float(np.mean(leads < 0))},
            **{"a_left": a_left, "b_left": b_left, "a_score": a_score, "b_score": b_score},
        }


def ending_rows(courses: Courses) -> Iterator[Row]:
    for number in np.argsort(-np.bincount(courses.endings), kind="stable"):
        if (own := courses.endings == number).any():
            results = {
                name: float(np.mean(own & (courses.scores == score)))
                for name, score in (("a", 1), ("b", 0), ("draw", 0.5))
            }
            yield {
                "ending": ENDINGS[number],
                "share": float(own.mean()),
                **results,
                "rounds": courses.lengths[own].mean(),
            }


def _decided(scores: Real, lengths: Whole, standings: NDArray[np.float32]) -> Whole:
    decided, is_sure = lengths.copy(), np.full(len(scores), True)
    for place in reversed(range(standings.shape[1])):
        if len(going := np.flatnonzero(lengths > place + 1)):
            chance = _chance_of_a(standings[going, place, A] - standings[going, place, B], scores[going])
            is_sure[going] &= np.where(scores[going] == 1, chance, (1 - chance) * (scores[going] == 0)) >= SURE
            decided[going[is_sure[going]]] = place + 1
    return decided


def _chance_of_a(leads: NDArray[np.float32], scores: Real) -> Real:
    """A logistic regression of the result on the leads in strength and in score. Fights with equal leads are merged."""
    cases, case, counts = np.unique(leads.copy().view(np.complex64)[:, 0], return_inverse=True, return_counts=True)
    scale = max(float(np.abs(cases.imag).max()) / 10, 1)
    terms, won = np.stack([np.ones(len(cases)), cases.real, cases.imag / scale], 1), np.bincount(case, scores)
    weights = np.zeros(3)
    for _ in range(MOST_STEPS):
        chance = expit(terms @ weights)
        curvature = terms.T * (counts * chance * (1 - chance)) @ terms + np.diag(PRIOR_SPREADS**-2)
        weights += (step := np.linalg.solve(curvature, terms.T @ (won - counts * chance) - weights / PRIOR_SPREADS**2))
        if np.abs(step).max() < 1e-3:
            break
    return np.asarray(expit(terms @ weights)[case])


def _endings(fought: Fought) -> Whole:
    """Places in `ENDINGS`."""
    scores, is_wiped = (
        fought.endings[:, len(Ending._fields) :],
        np.minimum(fought.outcome("a_left"), fought.outcome("b_left")) == 0,
    )
    lead = np.sign(scores[:, A] - scores[:, B]) if scores.size else np.zeros(len(scores))
    is_last = fought.outcome("turns") == fought.bout.engagement.inputs.turn_limit
    on_points = is_last & (lead != 0) & (lead == 2 * fought.scores - 1)
    return np.select([fought.outcome("by_tie_break") == 1, on_points, is_wiped], [3, 2, 0], 1)
