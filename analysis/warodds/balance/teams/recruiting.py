"""Making teams from one faction's stock."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from warodds.balance.teams.market import Market, Team
from warodds.rosters.army import ROUNDING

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
        for count in range(len(kept), -1, -1):
            grown = kept[:count] + self._market.addition(kept[:count], row)
            if self._market.allows(grown) and (filled := self.filled(grown, list(team))):
                return filled
        return team

    def filled(self, team: list[int], from_rows: list[int]) -> Team:
        """Any change that is left buys whatever else fits, short of a leader. It is empty if it cannot be legal."""
        market = self._market
        if (legal := market.made_legal(team, self._stock, from_rows, self._generator)) is None:
            return ()
        for rows in (dict.fromkeys(from_rows), self.troops):
            while fitting := list(self._with_one_more(legal, rows)):
                legal = fitting[self._generator.integers(len(fitting))]
        return tuple(sorted(legal))

    def _with_one_more(self, team: list[int], rows: Iterable[int]) -> Iterator[list[int]]:
        market = self._market
        left = market.budget * ROUNDING - market.cost(team)
        grown = (team + market.addition(team, row) for row in rows if market.points[row] <= left)
        return filter(market.allows, grown)
