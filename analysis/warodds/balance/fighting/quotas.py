"""The counts that make an army legal, as arrays over some units, and the search for an army that meets them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.draws import Real, Whole
from warodds.rosters.army import ROUNDING, Army, faction_key
from warodds.rosters.units import Unit

ANY = -1
"""The faction of support that may join any."""
MOST_STEPS = 100
"""Once the search has a legal army, it looks for a cheaper one only until it has seen this many."""


class Quotas:
    """`counted[quota, unit]` says who counts towards each quota, of which an army has from `low` to `high`.

    The first quota is of all units. An army that has a unit has from `least` to `most` of its `family`, which is the
    row of a plain unit and takes in its options and variants. Of one row alone it has `most_own`.
    """

    def __init__(
        self, army: Army, units: Sequence[Unit], most_units: int, *, blocks: bool, family: Whole | None = None
    ) -> None:
        """`most_units` is the most that the battle can field. In `blocks`, an army is of one kind."""
        self.army, self.units, self.blocks, self._most_units = army, units, blocks, most_units
        self.family = np.arange(len(units)) if family is None else family
        self.least = np.array([unit.listing.limits.least for unit in units], np.int64)
        caps = ((most_units, army.most_copies, unit.listing.limits.most or unit.usual_most) for unit in units)
        self.most = np.array([min(filter(None, each)) for each in caps], np.int64)
        options = (unit.listing.option for unit in units)
        self.most_own = np.minimum(self.most, [(each and each.most) or most_units for each in options]).astype(np.int64)
        rows = [([quota.counts(unit) for unit in units], *quota[1:]) for quota in army.quotas]
        self.fights = np.array([not unit.is_support for unit in units], bool)
        if not self.fights.all():
            rows.append((self.fights.tolist(), 1, None))
        named = [any(each[row] for each, _, _ in rows[1 : len(army.quotas)]) for row in range(len(units))]
        if any(leaders := [unit.is_leader and not is_named for unit, is_named in zip(units, named, strict=True)]):
            rows.append((leaders, 0, int(self.least[leaders].max())))
        self.counted = np.array([each for each, _, _ in rows], np.int64).reshape(len(rows), len(units))
        self.low = np.array([low for _, low, _ in rows])
        self.high = np.array([most_units if high is None else min(high, most_units) for _, _, high in rows])

    def over(self, units: Sequence[Unit], family: Whole | None = None) -> "Quotas":
        return Quotas(self.army, units, self._most_units, blocks=self.blocks, family=family)

    def at(self, points: float) -> "Quotas":
        """For a game of that size."""
        return Quotas(self.army.at(points), self.units, self._most_units, blocks=self.blocks, family=self.family)

    def stocks(self, on_offer: Whole) -> tuple[Whole, list[Whole]]:
        """Each unit's faction by number, and what each faction may field of those on offer.

        Support joins any faction if it names none, or one that has no army.
        """
        names = sorted({faction_key(self.units[row]) for row in on_offer[self.fights[on_offer]]})
        faction = np.array([faction_among(names, unit) for unit in self.units], np.int64)
        own = faction[on_offer]
        return faction, [on_offer[(own == each) | (own == ANY)] for each in range(len(names))]

    def fieldable(self, on_offer: Whole) -> NDArray[np.bool_]:
        """For each unit, whether it is on offer and some legal army of such units has it, whatever that costs."""
        found = np.zeros(len(self.units), bool)
        for stock in self.stocks(on_offer)[1]:
            for alike in self._alike(stock, np.zeros(len(found))):
                found[alike] |= self.completed(alike[:1], stock) is not None
        return found

    def can_field(self, row: int, on_offer: Whole) -> bool:
        """Whether some legal army has this unit, with any of those on offer."""
        faction, stocks = self.stocks(on_offer)
        return any(self.completed([row], stock) for each, stock in enumerate(stocks) if faction[row] in (each, ANY))

    def fixed(self, on_offer: Whole) -> Iterator[tuple[int, Whole]]:
        """Each quota that leaves a faction no choice of number, as with its one leader, and that faction's stock."""
        for stock in self.stocks(on_offer)[1]:
            most = np.minimum(self.high, self.counted[:, stock] @ self.most[stock])
            is_fixed = ((most == self.low) & (most > 0))[: len(self.army.quotas)]
            yield from ((quota, stock) for quota in np.flatnonzero(is_fixed).tolist() if len(stock) > 1)

    def has_room_for(self, team: Sequence[int]) -> bool:
        """Whether a team, given by the row of each model, has too many of nothing."""
        families = Counter(self.family[row] for row in team)
        rows = Counter(team).items()
        if any(count > self.most_own[row] or families[self.family[row]] > self.most[row] for row, count in rows):
            return False
        return bool((self.counted[:, team].sum(axis=1) <= self.high).all()) and not (self.blocks and len(rows) > 1)

    def is_met_by(self, team: Sequence[int]) -> bool:
        """Whether it has too few of nothing."""
        has_enough = (self.counted[:, list(team)].sum(axis=1) >= self.low).all()
        return bool(has_enough) and len(self._up_to_their_least(team)) == len(team)

    def completed(self, team: Sequence[int], stock: Whole, prices: Real | None = None) -> list[int] | None:
        """A legal army that begins with this team: the cheapest if there are `prices`, and None if there is none.

        It is a depth-first search, which tries each sort of unit that would help the first quota that is short.
        """
        cost, seen = np.zeros(len(self.units)) if prices is None else prices, set[tuple[int, ...]]()
        rows, waiting = np.union1d(np.array(team, np.int64), stock), [self._up_to_their_least(team)]
        if (self.counted[:, rows] @ self.most_own[rows] < self.low).any():
            return None
        best, to_beat, cheapest, sorts = None, np.inf, cost[rows].min(), self._alike(rows, cost)
        while waiting and not (best and len(seen) > MOST_STEPS):
            grown = waiting.pop()
            if (key := tuple(sorted(grown))) in seen or not self.has_room_for(grown):
                continue
            seen.add(key)
            short, spent = self.low - self.counted[:, grown].sum(axis=1), cost[grown].sum()
            if spent + max(short.max(), 0) * cheapest >= to_beat or short.max() > self.high[0] - len(grown):
                continue
            if short.max() <= 0:
                best, to_beat = grown, spent
            else:
                counted = self.counted[np.flatnonzero(short > 0)[-1]]
                helping = (row for alike in sorts if counted[alike[0]] for row in self._worth_trying(grown, alike))
                waiting += (
                    self._up_to_their_least([*grown, row]) for row in sorted(helping, key=lambda row: -cost[row])
                )
        return best

    def completed_within(
        self, team: Sequence[int], stock: Whole, points: Real, budget: float, dislike: Real
    ) -> list[int] | None:
        """With the units that are least disliked if the budget pays for those, and otherwise with the cheapest."""
        armies = (self.completed(team, stock, each) for each in (dislike, points))
        return next((army for army in armies if army and points[army].sum() <= budget * ROUNDING), None)

    def _worth_trying(self, team: list[int], alike: list[int]) -> Iterator[int]:
        """The cheapest that there is room for. If these come several at a time, that is one held and one new."""
        held, tried = Counter(self.family[row] for row in team), set[bool]()
        for row in alike:
            if self.blocks and team and row not in team:
                continue
            count = held[self.family[row]]
            if count < self.most[row] and team.count(row) < self.most_own[row] and (count > 0) not in tried:
                tried.add(count > 0)
                yield row
                if self.least[row] == 1:
                    return

    def _up_to_their_least(self, team: Sequence[int]) -> list[int]:
        """More of the same where a unit has too few, or else of its plain unit."""
        grown = list(team)
        for row in dict.fromkeys(team):
            for _ in range(self.least[row] - sum(self.family[each] == self.family[row] for each in grown)):
                grown.append(row if grown.count(row) < self.most_own[row] else int(self.family[row]))
        return grown

    def _alike(self, stock: Whole, prices: Real) -> list[list[int]]:
        """The stock in sorts that the counts cannot tell apart, each from its cheapest."""
        sorts: dict[int, list[int]] = {}
        for row in stock[np.argsort(prices[stock], kind="stable")].tolist():
            sorts.setdefault(self._sorts[row], []).append(row)
        return list(sorts.values())

    @cached_property
    def _sorts(self) -> list[int]:
        """Units that come one at a time can stand in for each other, whatever their own most."""
        traits = np.vstack([self.counted, self.least, self.most_own * ((self.least > 1) | self.blocks)]).T
        return list(np.unique(traits, axis=0, return_inverse=True)[1].ravel().tolist())


def faction_among(names: Sequence[str], unit: Unit) -> int:
    name = faction_key(unit)
    return names.index(name) if name in names and (name or not unit.is_support) else ANY
