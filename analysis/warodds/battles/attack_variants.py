"""Rules for friends in the attack tables: a unit under each set of them is another kind.

`attack_odds.py` reads what is laid out here. Each kind has two lists of pairs, each ended by -1: the auras that it
gives, with their reach in thousandths; and the auras that it may come under, with the kind that it then is.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from warodds.battles.attack_odds import END, THOUSANDTHS
from warodds.errors import ForbiddenError, listed
from warodds.rosters.special.friends import MOST_AURAS, Aura, auras_in, under
from warodds.rosters.units import Unit

Numbers = tuple[int, ...]


class Variants:
    """`units` and `kinds` are as for `AttackTables.for_fights`, with any variants after those that were given."""

    def __init__(self, units: Sequence[Unit], kinds: NDArray[np.int64]) -> None:
        self.units, self.kinds, self._auras = list(units), kinds, dict[Aura, int]()
        self._places: dict[tuple[int, Numbers], int] = {(kind, ()): kind for kind in range(len(units))}
        present = np.flatnonzero(np.bincount(kinds.ravel())).tolist()
        self._gifts = {kind: auras for kind in present if (auras := auras_in(units[kind].listing.special))}
        for aura in (aura for auras in self._gifts.values() for aura in auras):
            self._auras.setdefault(aura, len(self._auras))
        if self._gifts:
            variants = cache(self._variants_of)
            sides = [
                [each for kind in dict.fromkeys(side) for each in variants(kind, auras)]
                for side in kinds.reshape(-1, kinds.shape[-1]).tolist()
                for auras in [self._auras_on(side)]
            ]
            width = max(map(len, sides))
            self.kinds = np.array([side + side[:1] * (width - len(side)) for side in sides]).reshape(
                *kinds.shape[:2], -1
            )

    def laid_out(self, start: int) -> list[int]:
        """The places of each kind's two lists, and then the lists. There is nothing if nobody helps its friends."""
        lists: list[list[int]] = [[] for _ in range(2 * len(self.units) * bool(self._gifts))]
        for kind, auras in self._gifts.items():
            lists[2 * kind] = [word for each in auras for word in (self._auras[each], round(each.radius * THOUSANDTHS))]
        for (kind, held), variant in self._places.items():
            for aura in held:
                before = self._places[kind, tuple(each for each in held if each != aura)]
                lists[2 * before + 1] += aura, variant
        places, words = [], list[int]()
        for each in lists:
            places.append(start + len(lists) + len(words))
            words += *each, END
        return places + words

    def _auras_on(self, side: Sequence[int]) -> Numbers:
        auras = dict.fromkeys(aura for kind in side for aura in self._gifts.get(kind, ()))
        if len(auras) > MOST_AURAS:
            names = listed(dict.fromkeys(each.rule.name for each in auras), "and")
            raise ForbiddenError(f"a side may have {MOST_AURAS} rules for friends, and this one has {names}.")
        return tuple(sorted(map(self._auras.__getitem__, auras)))

    def _variants_of(self, kind: int, auras: Numbers) -> list[int]:
        every, sets = list(self._auras), [each for size in range(len(auras) + 1) for each in combinations(auras, size)]
        for held in (each for each in sets if (kind, each) not in self._places):
            self._places[kind, held] = len(self.units)
            self.units.append(under(self.units[kind], tuple(every[each] for each in held)))
        return [self._places[kind, each] for each in sets]
