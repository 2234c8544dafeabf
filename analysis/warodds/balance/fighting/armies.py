"""Mixed armies within a roster's own limits, drawn at random around one kind of unit, for a game with no `Army`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.balance.fighting.draws import Real, Whole, picked
from warodds.balance.fighting.quotas import ANY, faction_among
from warodds.battles.teams import standing
from warodds.rosters.army import faction_key
from warodds.rosters.units import Unit

KINDS = 4
CORE, TROOPS = 0, 1
"""An army has its core, the troops that take up what is left of its budget, and up to two more kinds."""
LOTS = 3 * KINDS
MEDIAN_UNITS = (4, 12)
UNLIMITED = np.iinfo(np.int32).max


class Change(NamedTuple):
    """For each army, the price of a changed model of its core, and the most that it may have.

    Where it `is_another_kind`, the unchanged unit may be among the army's other kinds, unless that is limited.
    """

    price: Real
    most: Whole
    is_another_kind: NDArray[np.bool_]


@dataclass(frozen=True)
class Muster:
    """Each array has a row for each army, and a column for each of its kinds. One that is absent has no models.

    An army has `room` for so many models in all.
    """

    kind: Whole
    price: Real
    least: Whole
    most: Whole
    weight: Real
    rounding: Real
    room: Whole

    @property
    def cheapest(self) -> Real:
        return np.asarray((self.least * self.price).sum(axis=1))

    @cached_property
    def dearest(self) -> Real:
        """What it costs once its kinds are at their limits, or have filled its room."""
        return np.asarray((self._grown_to(self.room, self._stages.sum(axis=1)) * self.price).sum(axis=1))

    def bought(self, budget: Real) -> Whole:
        """Kinds share the budget by their weights, within their limits. Counts are rounded at random, so none gains."""
        budget = np.minimum(budget, self.dearest)
        counts = np.floor(self._grown_to(budget, (self._stages * self.price.T).sum(axis=1)) + self.rounding)
        counts[:, TROOPS] = 0
        left = (budget - (counts * self.price).sum(axis=1)) / self.price[:, TROOPS]
        counts[:, TROOPS] = np.floor(left + self.rounding[:, TROOPS])
        models = np.asarray(np.clip(counts, self.least, self.most), np.int64)
        while len(crowded := np.flatnonzero(models.sum(axis=1) > self.room)):
            models[crowded, (models - self.least)[crowded].argmax(axis=1)] -= 1
        return models

    @cached_property
    def _stages(self) -> Real:
        """The models by stage, kind and army, as the budget grows. At each stage a kind starts or stops growing."""
        by_army = self.weight / self.price, self.least, self.most
        wanted, least, most = (np.ascontiguousarray(each.T, float) for each in by_army)  # long rows are quicker
        budgets = np.sort(np.concatenate([least / wanted, most / wanted]), axis=0)
        return np.asarray(np.minimum(np.maximum(budgets[:, None] * wanted, least), most))

    def _grown_to(self, target: Real | Whole, totals: Real) -> Real:
        """The models, in fractions, at which a total that is given for each stage reaches the target."""
        stage, armies = (totals[1:-1] < target).sum(axis=0), np.arange(len(target))
        low, high = totals[stage, armies], totals[stage + 1, armies]
        before, after = self._stages[stage, :, armies], self._stages[stage + 1, :, armies]
        part = np.clip((target - low) / np.maximum(high - low, 1e-12), 0, 1)
        return np.asarray(before + part[:, None] * (after - before))

    def bought_with(self, change: Change, unchanged_price: Real, budget: Real) -> Whole:
        """The first models of the core are the changed ones, and any past their limit are as they were."""
        all_changed = self._with_core(change.price, 0).bought(budget)
        if not (is_past := all_changed[:, CORE] > change.most).any():
            return all_changed
        most = np.where(is_past, change.most, 0)
        some_changed = self._with_core(unchanged_price, most).bought(budget - most * (change.price - unchanged_price))
        return np.where(is_past[:, None], some_changed, all_changed)

    def _with_core(self, core_price: Real, at_least: Whole | int) -> "Muster":
        price, least = self.price.copy(), self.least.copy()
        price[:, CORE], least[:, CORE] = core_price, np.maximum(least[:, CORE], at_least)
        return replace(self, price=price, least=least)


class ArmyLists:
    """What each faction may field of the `units` that are `on_offer`. An army has one leader at most.

    Support joins any faction if it names none, or one that has no army.
    """

    def __init__(
        self, units: Sequence[Unit], on_offer: Whole, prices: Real, *, blocks: bool, most: Whole | None = None
    ) -> None:
        """`most` stands in for the units' own limits."""
        self._prices, self._kinds = prices, 1 if blocks else KINDS
        self._leads = np.array([unit.is_leader for unit in units])
        self._least = np.array([unit.listing.limits.least for unit in units])
        limits = np.array([unit.listing.limits.most or unit.usual_most or UNLIMITED for unit in units])
        self._most = np.maximum(np.where(self._leads, 1, limits if most is None else most), self._least)
        fighters = on_offer[[not units[kind].is_support for kind in on_offer]]
        names = sorted({faction_key(units[kind]) for kind in fighters})
        self.faction, self._factions = np.array([faction_among(names, unit) for unit in units]), len(names)
        self._stocks = _Pools([on_offer[np.isin(self.faction[on_offer], (each, ANY))] for each in range(len(names))])
        armies = [fighters[self.faction[fighters] == each] for each in range(len(names))]
        self._troops = _Pools([each[self._most[each] == self._most[each].max()] for each in armies])
        self._median = np.median(prices[fighters])

    def budget(self, lot: Real) -> Real:
        return np.asarray(self._median * (MEDIAN_UNITS[0] + lot * (MEDIAN_UNITS[1] - MEDIAN_UNITS[0])))

    def around(
        self,
        core: Whole,
        budget: Real,
        most_models: Whole,
        lots: Real,
        rival: Whole | int = ANY,
        change: Change | None = None,
    ) -> Muster:
        """Kinds past the first two join only if their fewest models fit the budget.

        A core that may join any faction takes one other than `rival`. With a `change`, the core's price is the average
        of its fewest models.
        """
        picks, weights, rounding = lots.reshape(3, KINDS, -1).transpose(0, 2, 1)
        joined = (rival + 1 + picked(picks[:, CORE], self._factions - np.not_equal(rival, ANY))) % self._factions
        faction = np.where(self.faction[core] == ANY, joined, self.faction[core])
        others = (self._stocks.pick(faction, picks[:, place]) for place in (2, 3))
        kind = np.stack([core, self._troops.pick(faction, picks[:, TROOPS]), *others]).T  # long columns are quicker
        price, least = self._prices[kind], np.minimum(self._least[kind], most_models[:, None])
        taken = kind.copy()
        if change:
            taken[change.is_another_kind & (self._most[core] == UNLIMITED), CORE] = ANY
            price[:, CORE] += (change.price - price[:, CORE]) * np.minimum(change.most / least[:, CORE], 1)
        for place in range(1, KINDS):
            earlier, own = np.where(least[:, :place] > 0, taken[:, :place], ANY), kind[:, place, None]
            clashes = ((earlier == own) | ((earlier >= 0) & self._leads[earlier] & self._leads[own])).any(axis=1)
            fits = (place == TROOPS) | ((least * price)[:, : place + 1].sum(axis=1) <= budget)
            least[:, place] *= (
                fits & ~clashes & (least[:, : place + 1].sum(axis=1) <= most_models) & (place < self._kinds)
            )
        spare = most_models - least.sum(axis=1)
        most = np.minimum(self._most[kind], least + spare[:, None]) * (least > 0)
        return Muster(kind, price, least, most, 0.05 - np.log1p(-weights), rounding, most_models)


def ranks_of(units: Sequence[Unit], kinds: Sequence[int]) -> Whole:
    """The order in which they act in a team. Of two that stand alike, that of the earlier kind is first."""
    keys = [(standing(unit), kind) for unit, kind in zip(units, kinds, strict=True)]
    ranks = {key: rank for rank, key in enumerate(sorted(keys))}
    return np.array([ranks[key] for key in keys], np.int64)


def in_order(ranks: Whole, unit: Whole, models: Whole) -> tuple[Whole, Whole]:
    """Along the last axis."""
    order = np.argsort(ranks[unit], axis=-1, kind="stable")
    return np.take_along_axis(unit, order, axis=-1), np.take_along_axis(models, order, axis=-1)


def common_budget(budget: Real, one: Muster, other: Muster) -> Real:
    """The nearest that both can spend, where there is such a one."""
    return np.maximum(
        np.minimum(budget, np.minimum(one.dearest, other.dearest)), np.maximum(one.cheapest, other.cheapest)
    )


class _Pools:
    def __init__(self, pools: Sequence[Whole]) -> None:
        self._sizes, self._everyone = np.array(list(map(len, pools))), np.concatenate(pools)
        self._starts = self._sizes.cumsum() - self._sizes

    def pick(self, pool: Whole, lot: Real) -> Whole:
        return np.asarray(self._everyone[self._starts[pool] + picked(lot, self._sizes[pool])])
