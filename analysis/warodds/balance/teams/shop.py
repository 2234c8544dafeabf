"""Units at their points, and what makes a team of them legal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.quotas import Quotas
from warodds.balance.prices.pricing import NEXT_TO_NOTHING
from warodds.rosters.army import ROUNDING, Army
from warodds.rosters.units import Unit

TYPICAL_MODELS = 6
A_TRIFLE = 0.03
"""Two teams are as good as one if what differs costs less than this share of the budget."""

Team = tuple[int, ...]
"""The row in a `Shop` of each model, in rising order."""


class Shop:
    """A unit that costs nothing is not on sale. `family` has the row of each one's plain unit.

    With no budget and no `Army`, a team has about six typical units.
    """

    def __init__(
        self, units: Sequence[Unit], points: Real, budget: float | None, army: Army | None, most: int, *, blocks: bool
    ) -> None:
        rows = {unit: row for row, unit in enumerate(units)}
        self.units, self.points, self.most = units, points, most
        self.family = np.array([rows.get(unit.base_unit, row) for unit, row in rows.items()], np.int64)
        self.quotas = Quotas(army or Army(), units, most, blocks=blocks, family=self.family)
        self.fights, on_sale = self.quotas.fights, points > NEXT_TO_NOTHING
        typical = on_sale & self.fights & [not unit.listing.option for unit in units]
        models = float(np.mean(army.usual_units)) if army else TYPICAL_MODELS
        self.budget = (
            budget or (army and army.points) or (usual_budget(points[typical], most, models) if typical.any() else 0)
        )
        self.affordable = self._in_legal_teams(on_sale)

    def at(self, points: Real) -> Self:
        """The same units are still on sale."""
        other = copy(self)
        other.points = points
        return other

    def with_limit(self, row: int, most: int) -> Self:
        """On a plain unit, with its options."""
        other, quotas = copy(self), copy(self.quotas)
        other.quotas, quotas.most = quotas, np.where(self.family == row, np.minimum(quotas.most, most), quotas.most)
        quotas.most_own = np.where(self.counts_as(row), np.minimum(quotas.most_own, most), quotas.most_own)
        return other

    def counts_as(self, row: int) -> NDArray[np.bool_]:
        """The row itself, and any options of it."""
        return np.asarray((self.family == row) | (np.arange(len(self.units)) == row))

    def count(self, team: Team, row: int) -> int:
        return int(self.counts_as(row)[list(team)].sum())

    def cost(self, team: Sequence[int]) -> float:
        return float(self.points[list(team)].sum())

    def distinct(self, teams: Iterable[Team], others: Iterable[Team] = (), by: float = A_TRIFLE) -> Iterator[Team]:
        """Those that differ from each before them, and from the `others`, by over this share of the budget."""
        seen = [self.spending(team) for team in others]
        for team in teams:
            own = self.spending(team)
            if not seen or np.abs(np.array(seen) - own).sum(axis=1).min() > by:
                seen.append(own)
                yield team

    def spending(self, team: Team) -> Real:
        """The share of the budget that goes on each row."""
        return np.bincount(team, minlength=len(self.points)) * self.points / float(self.budget)

    def allows(self, team: Sequence[int]) -> bool:
        """Whether it has too much of nothing. It may still have too few of something, which is for `made_legal`."""
        return self.cost(team) <= self.budget * ROUNDING and self.quotas.has_room_for(list(team))

    def made_legal(
        self, team: list[int], stock: Sequence[int], liked: Sequence[int], generator: np.random.Generator
    ) -> list[int] | None:
        """With whatever it still must have, if the budget allows: `liked` rows, or else any at random."""
        if self.quotas.is_met_by(team):
            return team if self.allows(team) else None
        dislike = np.zeros(len(self.units))
        dislike[list(stock)] = 1 + generator.random(len(stock))
        dislike[list(liked)] /= 2 * self.most
        return self.quotas.completed_within(team, np.array(stock), self.points, self.budget, dislike)

    def addition(self, team: Sequence[int], row: int) -> list[int]:
        """One model, with as many more of its unit as the list then demands."""
        base, least = int(self.family[row]), int(self.quotas.least[row])
        return [row] if least == 1 else [row] + [base] * (least - self.count(tuple(team), base) - 1)

    def army(self, team: Sequence[int]) -> dict[Unit, int]:
        """The commonest first, but support last."""
        counts = sorted(Counter(team).most_common(), key=lambda each: not self.fights[each[0]])
        return {self.units[row]: count for row, count in counts}

    def text(self, team: Team) -> str:
        """As `odds` takes it."""
        return " + ".join(unit.name if count == 1 else f"{count} {unit}" for unit, count in self.army(team).items())

    def _in_legal_teams(self, on_sale: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether the budget pays for some legal team with each."""
        on_sale = on_sale & (self.points <= self.budget * (self.quotas.army.unit_share or 1) * ROUNDING)
        found = np.zeros(len(on_sale), bool)
        for stock in self.quotas.stocks(np.flatnonzero(on_sale))[1]:
            for row in stock.tolist():
                if not found[row] and (team := self.quotas.completed([row], stock, self.points)):
                    found[team] |= self.cost(team) <= self.budget * ROUNDING
        return found & on_sale


def usual_budget(points: Real, most: int, models: float) -> float:
    """That many typical units or, if more, two of the dearest, rounded up to two figures. One kind can spend it."""
    least = max(models * np.median(points), 2 * points.max())
    unit = 10 ** (np.floor(np.log10(least)) - 1)
    return min(float(f"{np.ceil(least / unit - 1e-9) * unit:.2g}"), float(most * np.sort(points)[len(points) // 2]))
