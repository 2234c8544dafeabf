"""What an edit did to matchups, between units and between factions. Both rosters roll the same dice."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np
from scipy.special import stdtrit

from warodds.balance.changes.players import smallest_change
from warodds.balance.changes.prices import priced_in_both
from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.runner import Scored
from warodds.balance.matchups.factions import Faction, factions_of
from warodds.balance.matchups.scores import pairings_for_a_pair, play_pairs
from warodds.balance.prices.pricing import NEXT_TO_NOTHING, Pricing
from warodds.rosters.units import Unit

Row = dict[str, Any]


class Side:
    """One roster's fighters, led by those that the other has too. `fair` has the points of any that list none."""

    def __init__(self, pricing: Pricing, shared: list[Unit], fair: Mapping[str, float]) -> None:
        self._pricing = pricing
        self.units = list(dict.fromkeys([*shared, *(pricing.priced[row] for row in pricing.fighters)]))
        self._kinds = [pricing.kind_of[unit] for unit in self.units]
        points = [fair[unit.name.casefold()] if unit.points is None else unit.points for unit in self.units]
        self._points = np.maximum(points, NEXT_TO_NOTHING)
        self.factions = factions_of(self.units, self._kinds, self._points)
        self.surplus, self.squares = np.zeros((2, len(self.units), len(self.units)))

    def play(self, pairs: Whole, pairings: int, stage: str) -> Iterator[Scored]:
        """Adds each pair's mean score above one half to `surplus`, and its mean square to `squares`."""
        pricing = self._pricing
        entrants = Entrants(tuple(self.units), pricing.field.entrants.doctrines[self._kinds])
        for played in play_pairs(pricing, entrants, self._points, pairs, pairings, pricing.draws(stage)):
            np.add.at(self.surplus, _places(played), (played.score - 0.5) / pairings)
            np.add.at(self.squares, _places(played), (played.score - 0.5) ** 2 / pairings)
            yield played

    def unshared_pairs(self, shared: int) -> Whole:
        """Those across factions that the other roster lacks, since a unit that comes or goes moves its faction."""
        meets = np.zeros_like(self.surplus, bool)
        for a, b in combinations(self.factions.values(), 2):
            meets[np.ix_(a.rows, b.rows)] = meets[np.ix_(b.rows, a.rows)] = True
        meets[:shared, :shared] = False
        return np.argwhere(np.triu(meets))

    def weights(self, a: Faction, b: Faction) -> Real:
        """What each pair's surplus counts for in one faction's against another."""
        weights = np.zeros_like(self.surplus)
        weights[np.ix_(a.rows, b.rows)] = 1 / (len(a.rows) * len(b.rows))
        return np.triu(weights - weights.T)

    @property
    def variance(self) -> Real:
        return self.squares - self.surplus**2


class MatchupChanges:
    """Each at its roster's own points. A unit with none keeps its old fair price, or the edit would be priced away.

    `prices` has the rows of `price_changes`, which give that price, and that of a new unit on the same scale.
    """

    def __init__(self, old: Pricing, new: Pricing, prices: list[Row]) -> None:
        pairs = [pair for pair in priced_in_both(old, new) if not any(unit.is_support for unit in pair)]
        fair = {row["name"].casefold(): row["old_fair_points"] or row["new_fair_points"] for row in prices}
        fair |= {unit.name.casefold(): fair[later.name.casefold()] for unit, later in pairs}
        self._old = Side(old, [unit for unit, _ in pairs], fair)
        self._new = Side(new, [later for _, later in pairs], fair)
        self._shared, self._smallest = len(pairs), smallest_change(old, new)
        self._pairings = pairings_for_a_pair(old.trials, max(len(self._old.units), len(self._new.units)))
        self._covariance = self._play_shared()
        for age, side in (("old", self._old), ("new", self._new)):
            for _ in side.play(side.unshared_pairs(self._shared), self._pairings, f"{age} matchups"):
                pass

    def of_units(self) -> Iterator[Row]:
        old, new, pairs = self._old, self._new, list(combinations(range(self._shared), 2))
        variance = self._in_both(old.variance) + self._in_both(new.variance) - 2 * self._covariance
        reaches = self._reaches(len(pairs))
        for a, b in pairs:
            names = {"a": old.units[a].name, "b": old.units[b].name}
            yield names | self._change(0.5 + old.surplus[a, b], 0.5 + new.surplus[a, b], variance[a, b], reaches)

    def of_factions(self) -> Iterator[Row]:
        """A pair that only one of the rosters has gets that score, and no change."""
        old, new = self._old, self._new
        named, in_both = new.factions | old.factions, len(old.factions.keys() & new.factions.keys())
        reaches = self._reaches(in_both * (in_both - 1) // 2)
        for a, b in combinations(sorted(named), 2):
            sides = {age: side for age, side in (("old", old), ("new", new)) if {a, b} <= side.factions.keys()}
            weights = {age: side.weights(side.factions[a], side.factions[b]) for age, side in sides.items()}
            scores = {f"{age}_score": 0.5 + (weights[age] * side.surplus).sum() for age, side in sides.items()}
            row = {"a": named[a].name, "b": named[b].name, "changed": False} | scores
            if len(sides) == 2:
                row |= self._change(scores["old_score"], scores["new_score"], self._variance(**weights), reaches)
            if sides:
                yield row

    def _play_shared(self) -> Real:
        """Gives the covariance of each pair's old and new scores."""
        pairs, products = np.transpose(np.triu_indices(self._shared, 1)), np.zeros((self._shared, self._shared))
        batches = (side.play(pairs, self._pairings, "matchups") for side in (self._old, self._new))
        for was, now in zip(*batches, strict=True):
            np.add.at(products, _places(was), (was.score - 0.5) * (now.score - 0.5) / self._pairings)
        return products - self._in_both(self._old.surplus) * self._in_both(self._new.surplus)

    def _in_both(self, by_pair: Real) -> Real:
        return by_pair[: self._shared, : self._shared]

    def _variance(self, old: Real, new: Real) -> float:
        """Of the change in a weighted sum over pairs. No two pairs share their dice."""
        apart = (old**2 * self._old.variance).sum() + (new**2 * self._new.variance).sum()
        return float(apart - 2 * (self._in_both(old) * self._in_both(new) * self._covariance).sum())

    def _reaches(self, comparisons: int) -> Real:
        """The standard errors either way that hold one figure, and all of them at once."""
        return np.asarray(stdtrit(self._pairings - 1, 1 - 0.025 / np.array([1, max(comparisons, 1)])))

    def _change(self, old: float, new: float, variance: float, reaches: Real) -> Row:
        change, (one, every) = new - old, reaches * np.sqrt(max(round(variance, 12), 0) / (self._pairings - 1))
        return {
            **{"old_score": old, "new_score": new, "change": change, "low": change - one, "high": change + one},
            "changed": bool(abs(change) > every and abs(change) >= self._smallest),
        }


def _places(played: Scored) -> tuple[Whole, ...]:
    return tuple(played.pairings.unit[..., 0].T)
