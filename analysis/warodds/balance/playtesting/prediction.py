"""How well the model foretold the games: against a coin toss, and against what it expects of itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np
from scipy.special import bdtrc

from warodds.balance.playtesting.chances import Chances
from warodds.battles.victory import SCORE_OF_A, Winner

TAIL = 0.025
TOO_CLOSE = 0.02
"""A game has no favourite if the sides' chances are nearer than this, or than its fights can tell."""


@dataclass(frozen=True)
class Prediction:
    """Of the games that had a favourite and a winner, the model `called` some. If it is right, it should call
    `expected`, and from `low` to `high` 19 times in 20.

    A Brier score is the mean squared gap between side A's expected score and its result, so lower is better.
    """

    decided: int
    called: int
    expected: float
    low: int
    high: int
    verdict: Literal["as-expected", "worse", "better"]
    beats_a_coin: bool
    draws: int
    expected_draws: float
    brier: float
    expected_brier: float
    coin_brier: float


def judge_prediction(chances: Sequence[Chances], winners: Sequence[Winner]) -> Prediction:
    a, b, draw, fights = np.array(chances).T
    won, scores, expected = np.array(winners), np.take(SCORE_OF_A, winners), a + draw / 2
    decided = (won != Winner.DRAW) & (np.abs(a - b) >= np.maximum(TOO_CLOSE, 2 / np.sqrt(fights)))
    favourite = np.maximum(a, b)[decided] / (a + b)[decided]
    called = int(((won == Winner.A) == (a > b))[decided].sum())
    at_most = reduce(np.convolve, ([1 - each, each] for each in favourite), np.ones(1)).cumsum()
    low, high = np.searchsorted(at_most, [TAIL, 1 - TAIL]).tolist()
    return Prediction(
        decided=len(favourite),
        called=called,
        expected=float(favourite.sum()),
        low=low,
        high=high,
        verdict="worse" if called < low else "better" if called > high else "as-expected",
        beats_a_coin=bool(called and bdtrc(called - 1, len(favourite), 0.5) < TAIL),
        draws=int((won == Winner.DRAW).sum()),
        expected_draws=float(draw.sum()),
        brier=float(np.mean((scores - expected) ** 2)),
        expected_brier=float(np.mean(a + draw / 4 - expected**2)),
        coin_brier=float(np.mean((scores - 0.5) ** 2)),
    )
