"""The mix of some teams that none of them beats, from their scores against each other."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import scipy  # its parts load on first use

from warodds.balance.fighting.draws import Draws, Real
from warodds.balance.teams.market import Market
from warodds.balance.teams.shop import Team


class Payoffs:
    """Each pair is played once, in so many `pairings`, when it is first asked for."""

    def __init__(self, market: Market, pairings: int, draws: Draws) -> None:
        self._market, self._pairings, self._draws = market, pairings, draws
        self._scores: dict[tuple[Team, Team], float] = {}

    def shares(self, teams: Sequence[Team], resamples: int) -> Real:
        """Each team's, in the equilibrium of each of so many tables that the fights might as well have given."""
        pairs = list(combinations(teams, 2))
        places = np.array(list(combinations(range(len(teams)), 2)), np.int64).reshape(-1, 2)
        new = [number for number, pair in enumerate(pairs) if pair not in self._scores]
        played = self._market.head_to_head(teams, places[new], self._pairings, self._draws.then(len(self._scores)))
        self._scores |= {pairs[number]: score for number, score in zip(new, played, strict=True)}
        scores, leads = np.array([self._scores[pair] for pair in pairs]), np.zeros((resamples, len(teams), len(teams)))
        noise = self._draws.generator.normal(size=(resamples, len(pairs)))
        leads[:, places[:, 0], places[:, 1]] = (
            scores - 0.5 + noise * np.sqrt(scores * (1 - scores) / 2 / self._pairings)
        )
        return np.array([equilibrium(each - each.T) for each in leads])


def equilibrium(leads: Real) -> Real:
    """`leads` has each row's score against each column, less a half. No row leads against the resulting shares."""
    count = len(leads)
    found = scipy.optimize.linprog(np.zeros(count), leads, np.zeros(count), np.ones((1, count)), [1.0])
    return np.asarray(found.x, float).clip(0)
