"""Making teams from one faction's stock."""

from collections.abc import Sequence

import numpy as np

from warodds.balance.teams.shop import Shop, Team
from warodds.rosters.army import ROUNDING

WHOLE_KIND, SEVERAL, MOST_ADDED = 0.3, 0.3, 6
"""How often a change replaces every model of one kind, and how often it adds several of one. Otherwise it adds one."""


class Recruiter:
    """Every team that it gives is legal, and cannot pay for more troops. One that cannot be is empty."""

    def __init__(self, shop: Shop, stock: Sequence[int], generator: np.random.Generator) -> None:
        self._shop, self._stock, self._generator = shop, stock, generator
        self.troops = [row for row in stock if shop.fights[row] and not shop.units[row].is_leader]

    def pure(self, row: int) -> Team:
        """With as much of it as is allowed."""
        return self.filled(self._shop.addition([], row), [row])

    def at_random(self) -> Team:
        return self.filled([], self._shuffled(self._stock)[: self._generator.integers(2, 5)])

    def changed(self, team: Team) -> Team:
        row = self._any_of(self._stock)
        if (lot := self._generator.random()) >= WHOLE_KIND:
            several = int(self._generator.integers(2, MOST_ADDED + 1))
            return self.with_added(team, row, several if lot < WHOLE_KIND + SEVERAL else 1)
        gone = self._shop.family[self._any_of(team)]
        return self.filled([each for each in team if self._shop.family[each] != gone], [row], team) or team

    def with_added(self, team: Team, row: int, most: int = 1) -> Team:
        """Others leave at random to make room, and what is then left is spent on more of the same."""
        kept, shop = self._shuffled(team), self._shop
        added = [row] * next((count for count in range(most, 1, -1) if shop.allows([row] * count)), 1)
        for count in range(len(kept), -1, -1):
            grown = kept[:count] + added[1:]
            grown += shop.addition(grown, row)
            if shop.allows(grown) and (filled := self.filled(grown, team)):
                return filled
        return team

    def mended(self, team: Team) -> Team:
        """As near to it as is legal, from this stock."""
        kept: list[int] = []
        for row in self._shuffled([row for row in team if row in self._stock]):
            kept += [row] * self._shop.allows([*kept, row])
        return self.filled(kept, kept) or self.filled([], kept)

    def filled(self, team: list[int], *wishes: Sequence[int]) -> Team:
        """It buys from each of the `wishes` in turn. Any change then buys whatever troops fit."""
        shop = self._shop
        if (legal := shop.made_legal(team, self._stock, wishes[0], self._generator)) is None:
            return ()
        for wished in (*wishes, self.troops):
            rows = list(dict.fromkeys(wished))
            while rows := [row for row in rows if shop.points[row] <= shop.budget * ROUNDING - shop.cost(legal)]:
                row = self._any_of(rows)
                if shop.allows(grown := legal + shop.addition(legal, row)):
                    legal = grown
                else:
                    rows.remove(row)
        return tuple(sorted(legal))

    def _any_of(self, rows: Sequence[int]) -> int:
        return rows[int(self._generator.integers(len(rows)))]

    def _shuffled(self, rows: Sequence[int]) -> list[int]:
        return [rows[place] for place in self._generator.permutation(len(rows))]
