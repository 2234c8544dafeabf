"""Armies that keep to a game's `Army`, drawn at random around one kind of unit.

Counts are always kept. Points are kept on average: the last model is bought with the chance that the change pays for,
since under a hard limit a unit at 334 points would be worth far less than one at 333.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real, Whole, picked
from warodds.balance.fighting.quotas import ANY, Quotas

CORE, REST = 0, 1
"""The first kind is the core. Where that is an option, the second may be the plain models that are past its limit."""
FEWEST_KINDS = 4
CORE_SHARES, OTHER_SHARES = (0.3, 1.0), (0.3, 0.9)
"""The least and the most that a kind takes of the points that are still unspent."""
NEAR = 0.06
"""An army is drawn again if it is likely to miss its budget by more than this share, and by over half a cheap model."""
FAR = 0.12
"""In log points. Two armies that miss their budgets so differently are matched again."""
TRIES = 6
NO_LIMIT, NO_PRICE = 1e6, 1e-12
STRIDES = np.array([number for number in range(5000, 5600) if all(number % factor for factor in range(2, 75))])
"""Primes, so that steps of that length round any faction's units meet none twice."""
FACTION, START, STRIDE, ROUNDING, RESTRAINT, SHARES = range(6)
"""What each of an army's lots decides. There is a share for each kind."""


class Drawn(NamedTuple):
    """`kind` and `models` have a row for each army. `spent` is what each costs on average over its rounding."""

    kind: Whole
    models: Whole
    spent: Real
    faction: Whole


class LegalArmies:
    """Any unit of `quotas` may be a core, but only those `on_offer` join it, and none that is over `dearest`."""

    def __init__(self, quotas: Quotas, on_offer: Whole, prices: Real, budget: float) -> None:
        """`budget` is the usual one. It sets how many kinds an army may have, and what its dearest unit may cost."""
        self._quotas, self._prices = quotas, prices
        self.faction, self._stocks = quotas.stocks(on_offer)
        self._dearest = budget * (quotas.army.unit_share or np.inf)
        self._cheapest = np.array([prices[stock].min() for stock in self._stocks])
        pools = [self._pool(stock, counted) for stock in self._stocks for counted in quotas.counted]
        self._sizes, self._everyone = np.array(list(map(len, pools))), np.concatenate(pools)
        self._starts = self._sizes.cumsum() - self._sizes
        self._has_rest = bool((quotas.most_own < quotas.most).any())
        self._smallest: dict[tuple[int, int], list[int] | None] = {}
        self.width = 1 if quotas.blocks else self._kinds_needed(budget) + self._has_rest

    def can_field(self, core: int) -> bool:
        return any(self._smallest_army(core, faction) for faction in self._factions_of(core))

    def pairs(self, cores: Whole, budgets: Real, lots: Real, rivals: Whole) -> tuple[Whole, Whole]:
        """The kinds and their models, by pairing, side and kind. `budgets` has a row for each side.

        Where one army cannot come near its budget, the other's is changed to match. `rivals` gives for each unit the
        faction that its opponent may not join. A core that costs more than one unit may fights in the smallest game
        that allows it, so both budgets grow.
        """
        budgets = budgets * np.maximum(self._prices[cores].max(axis=1) / self._dearest, 1)
        one = self.around(cores[:, 0], budgets[0], lots[::2], rivals[cores[:, 1]])
        rival = np.where(rivals.max() == ANY, ANY, one.faction)
        sides = one, self.around(cores[:, 1], budgets[1], lots[1::2], rival)
        misses = np.log([each.spent for each in sides] / budgets)
        for side, other in ((0, 1), (1, 0)):
            is_worse = np.abs(misses).argmax(axis=0) == other
            if len(rows := np.flatnonzero(is_worse & (np.abs(misses[other] - misses[side]) > FAR))):
                budget, faction = budgets[side, rows] * np.exp(misses[other, rows]), sides[side].faction[rows]
                again = self._drawn(cores[rows, side], faction, budget, lots[side::2, rows])
                sides[side].kind[rows], sides[side].models[rows] = again.kind, again.models
        return np.stack([each.kind for each in sides], axis=1), np.stack([each.models for each in sides], axis=1)

    def around(self, core: Whole, budget: Real, lots: Real, rival: Whole | int = ANY) -> Drawn:
        """A core that may join any faction takes one other than `rival`."""
        faction, factions = self.faction[core], len(self._stocks)
        if (faction == ANY).any():
            joined = (rival + 1 + picked(lots[FACTION], factions - np.not_equal(rival, ANY))) % factions
            faction = np.where(faction == ANY, joined, faction)
        return self._drawn(core, faction, budget, lots)

    def _drawn(self, core: Whole, faction: Whole, budget: Real, lots: Real) -> Drawn:
        """The best of a few tries. Which is best does not hang on how it was rounded, so none gains by that."""
        kind, models = np.zeros((2, self.width, len(core)), np.int64)
        spent, miss, rows = np.zeros(len(core)), np.full(len(core), np.inf), np.arange(len(core))
        near = np.maximum(NEAR * budget, self._cheapest[faction] / 2)
        for attempt in range(TRIES + 1):
            is_last = attempt == TRIES
            if not len(rows := rows[np.isinf(miss[rows]) if is_last else miss[rows] > near[rows]]):
                break
            own_lots = _more_lots(lots[:, rows], SHARES + self.width, attempt)
            if is_last:
                draft, faction[rows] = self._sure_start(core[rows], faction[rows], budget[rows])
            else:
                draft = self._random_start(core[rows], faction[rows], budget[rows], own_lots)
            draft.fill(own_lots[SHARES:], self._has_rest)
            own_spent, own_miss = draft.round_off(own_lots[ROUNDING])
            better = np.flatnonzero(own_miss < miss[rows])
            kind[:, rows[better]], models[:, rows[better]] = draft.kind[:, better], draft.models[:, better]
            spent[rows[better]], miss[rows[better]] = own_spent[better], own_miss[better]
        return Drawn(kind.T, models.T, spent, faction)

    def _random_start(self, core: Whole, faction: Whole, budget: Real, lots: Real) -> "_Draft":
        """The fewest models of the core. Each other kind is picked to help a quota that is short, while any is."""
        quotas, draft = self._quotas, _Draft(self._quotas, self._prices, self.width, budget)
        spare = np.outer(quotas.high - quotas.low + 1, lots[RESTRAINT])[1:]
        draft.high_for_others[1:] = quotas.low[1:, None] + np.floor(spare)  # or most would have all the heroes they may
        draft.enlist(CORE, core, quotas.most_own[core])
        draft.add(CORE, np.minimum(draft.least[CORE], draft.most[CORE]))
        families, first = [quotas.family[core]], min(REST + self._has_rest, self.width)
        if first > REST:
            draft.enlist(REST, families[CORE], quotas.most[core] - quotas.most_own[core])
            draft.add(REST, draft.least[CORE] - draft.models[CORE])
            draft.least[REST] = 1
        stride = STRIDES[picked(lots[STRIDE], len(STRIDES))]
        for place in range(first, self.width):
            wanted, short = np.zeros(len(core), np.int64), np.zeros(len(core))
            for quota in np.flatnonzero(quotas.low[1:]) + 1:
                lacking = quotas.low[quota] - draft.held[quota]
                wanted, short = np.where(lacking > 0, quota, wanted), np.where(lacking > 0, lacking, short)
            pool = faction * len(quotas.low) + wanted
            size = self._sizes[pool]
            kind = self._everyone[self._starts[pool] + (picked(lots[START], size) + place * stride) % size]
            is_new = (np.array(families) != kind).all(axis=0) & (self._prices[kind] <= self._dearest)
            families.append(kind)
            draft.enlist(place, kind, quotas.most[kind] * is_new)
            if short.any():
                draft.buy(place, np.maximum(short, draft.least[place]) * (short > 0))
        return draft

    def _sure_start(self, core: Whole, faction: Whole, budget: Real) -> tuple["_Draft", Whole]:
        """The cheapest legal army around each core, for when chance has found none."""
        quotas, draft = self._quotas, _Draft(self._quotas, self._prices, self.width, budget)
        cases, case = np.unique([core, faction], axis=1, return_inverse=True)
        kind, models, most = np.zeros((3, self.width, cases.shape[1]), np.int64)
        for number, (own, usual) in enumerate(cases.T.tolist()):
            armies = ((each, self._smallest_army(own, each)) for each in (usual, *self._factions_of(own)))
            cases[1, number], army = next((each, army) for each, army in armies if army)
            kind[:, number], families = own, [quotas.family[row] for row in dict.fromkeys(army)]
            for place, row in enumerate(dict.fromkeys(army)):
                is_shared = families.count(quotas.family[row]) > 1
                kind[place, number], models[place, number] = row, army.count(row)
                most[place, number] = army.count(row) if is_shared else quotas.most_own[row]
        for place in range(self.width):
            draft.enlist(place, kind[place, case], most[place, case])
            draft.add(place, models[place, case])
        return draft, cases[1, case]

    def _smallest_army(self, core: int, faction: int) -> list[int] | None:
        if (core, faction) not in self._smallest:
            stock = self._stocks[faction]
            prices = np.where(self._prices > self._dearest, self._prices + self._prices.sum(), self._prices)
            self._smallest[core, faction] = self._quotas.completed([core], stock, prices)
        return self._smallest[core, faction]

    def _factions_of(self, core: int) -> Iterator[int]:
        return iter(range(len(self._stocks)) if self.faction[core] == ANY else [int(self.faction[core])])

    def _pool(self, stock: Whole, counted: Whole) -> Whole:
        """Those that count towards a quota and are not too dear, or else the nearest to that."""
        counting = stock[counted[stock] > 0]
        return next(each for each in (counting[self._prices[counting] <= self._dearest], counting, stock) if len(each))

    def _kinds_needed(self, budget: float) -> int:
        """Enough for the least that the quotas ask, and to spend the budget where few copies are allowed."""
        quotas = self._quotas
        most = np.where(quotas.counted, quotas.high[:, None], quotas.most).min(axis=0)
        spends = np.minimum(np.minimum(most, quotas.most) * self._prices, budget)
        to_spend = max(min(ceil(1.5 * budget / spends[stock].mean()), len(stock)) for stock in self._stocks)
        units = quotas.low[0] * (2 if np.median(quotas.most) < quotas.low[0] else 1)  # some will find their quota full
        to_meet = min(max(1 + quotas.low[1:].sum(), units), max(map(len, self._stocks)) + 1)
        return int(max(FEWEST_KINDS, min(to_spend, quotas.high[0]), to_meet))


class _Draft:
    """Armies as they are bought. Arrays have a row for each kind or quota, and a column for each army."""

    def __init__(self, quotas: Quotas, prices: Real, width: int, budget: Real) -> None:
        self._quotas, self._prices, self._budget, self.left = quotas, prices, budget, budget.astype(float)
        self.kind = np.zeros((width, len(budget)), np.int64)
        self.price, self.least, self.most, self.models = np.zeros((4, width, len(budget)))
        self.held = np.zeros((len(quotas.low), len(budget)))
        self.high_for_others = self.held + quotas.high[:, None]
        self._counted = np.zeros((width, *self.held.shape))

    def enlist(self, place: int, kind: Whole, most: Whole) -> None:
        self.kind[place], self.price[place], self.most[place] = kind, self._prices[kind], most
        self.least[place], self._counted[place] = self._quotas.least[kind], self._quotas.counted.take(kind, axis=1)

    def add(self, place: int, models: Real | Whole) -> None:
        self.models[place] += models
        self.held += self._counted[place] * models
        self.left -= models * self.price[place]

    def buy(self, place: int, wanted: Real) -> None:
        """As many as there is room for, or none if that would be fewer than the kind's least."""
        models = np.minimum(np.maximum(wanted, 0), self._room(place))
        self.add(place, models * (self.models[place] + models >= self.least[place]))

    def fill(self, lots: Real, has_rest: bool) -> None:
        """Each kind takes a share of what is left, then come any missing units, and then all spend what they can."""
        places, to_keep = range(len(self.kind)), self.left
        cheap = np.sort(self.price, axis=0)[len(places) // 4]
        for place in places:
            if not (has_rest and place == REST):
                least, most = CORE_SHARES if place == CORE else OTHER_SHARES
                to_keep = self.left * (1 - least - lots[place] * (most - least))
            price = self.price[place]
            spare = (self.left - self._missing * cheap) / np.maximum(price - cheap, NO_PRICE)
            self.buy(
                place, np.floor(np.minimum((self.left - to_keep) / price + 0.5, np.minimum(self.left / price, spare)))
            )
        for is_thrifty, place in product((True, False), places):
            if (missing := self._missing).any():
                is_wanted = (missing > 0) & (missing * self.price[place] * is_thrifty <= np.maximum(self.left, 0))
                self.buy(place, np.maximum(missing, self.least[place] - self.models[place]) * is_wanted)
        for place in places:
            self.buy(place, np.floor(self.left / self.price[place]))

    @property
    def _missing(self) -> Real:
        return np.asarray(np.maximum(self._quotas.low[0] - self.held[0], 0))

    def round_off(self, lot: Real) -> tuple[Real, Real]:
        """The change may buy the cheapest addition. This gives the mean cost and the likely miss, if it is legal."""
        models = np.maximum(self.least - self.models, 1)
        has_room = np.array([self._room(place) for place in range(len(self.kind))]) >= models
        steps = np.where(has_room, models * self.price, np.inf)
        step, place, armies = steps.min(axis=0), steps.argmin(axis=0), np.arange(len(lot))
        chance = np.clip(self.left / step, 0, 1)
        step[np.isinf(step)] = 0
        self.models[place, armies] += models[place, armies] * (lot < chance)
        left = self.left - chance * step
        is_legal = ((self.held >= self._quotas.low[:, None]) & (self.held <= self._quotas.high[:, None])).all(axis=0)
        return self._budget - left, np.where(is_legal, np.sqrt(left**2 + chance * (1 - chance) * step**2), np.inf)

    def _room(self, place: int) -> Real:
        high = self._quotas.high[:, None] if place == CORE else self.high_for_others
        in_quotas = (high - self.held + NO_LIMIT * (1 - self._counted[place])).min(axis=0)
        return np.asarray(np.maximum(np.minimum(in_quotas, self.most[place] - self.models[place]), 0))


def _more_lots(lots: Real, count: int, attempt: int) -> Real:
    """Any number of lots for each attempt. The fraction of a whole multiple of a uniform lot is uniform too."""
    again, row = np.divmod(np.arange(count), len(lots))
    multiples = lots[row] * (1 + 37 * again + 1009 * attempt)[:, None]
    return np.asarray(multiples - np.floor(multiples))
