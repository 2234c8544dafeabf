"""Making teams from one faction's stock."""

from collections.abc import Sequence

import numpy as np

from warodds.balance.teams.market import Market, Team

FIRST_MIXES = 40


class Recruiter:
    def __init__(self, market: Market, stock: Sequence[int], generator: np.random.Generator) -> None:
        self._market, self._stock, self._generator = market, stock, generator
        self.troops = [row for row in stock if row not in market.demoted and market.fights[row]]

    def first_generation(self) -> list[Team]:
        pure = [self.filled(self._market.addition([], row), [row]) for row in self._stock]
        picks = (self._generator.permutation(self._stock)[: 2 + number % 2].tolist() for number in range(FIRST_MIXES))
        return list(filter(self._can_fight, dict.fromkeys([*pure, *(self.filled([], pick) for pick in picks)])))

    def changed(self, team: Team) -> Team:
        changed = self.with_added(team, int(self._generator.choice(self._stock)))
        return changed if self._can_fight(changed) else team

    def _can_fight(self, team: Team) -> bool:
        return bool(self._market.fights[list(team)].any())

    def with_added(self, team: Team, row: int) -> Team:
        """Others leave at random to make room, and what is then left is spent on more of the same."""
        kept = self._generator.permutation(team).tolist()
        while not self._market.allows(grown := kept + self._market.addition(kept, row)):
            kept.pop()
        return self.filled(grown, list(team))

    def filled(self, team: list[int], from_rows: list[int]) -> Team:
        """Any change that is left buys whatever else fits, short of a leader."""
        market = self._market
        for rows in (dict.fromkeys(from_rows), self.troops):
            while fitting := [grown for row in rows if market.allows(grown := team + market.addition(team, row))]:
                team = fitting[self._generator.integers(len(fitting))]
        return tuple(sorted(team))
