"""Where everything lies in the attack tables. `attack_odds.py` reads them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.battles.attack_odds import BLOCK_SIZES, HEADER_WORDS
from warodds.battles.attacks import LONGEST_CHARGE, AttackSituation
from warodds.engine.lookups import LOTS

Whole = NDArray[np.int64]


class Shelf:
    """Lists of whole numbers. Each is kept once, and has a number."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._new: list[bytes] = []
        self._words, self._bounds = np.empty(0, np.int64), np.zeros(1, np.int64)

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, words: Whole) -> int:
        if (key := words.astype(np.int64, copy=False).tobytes()) not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self._new.append(key)
        return self._numbers[key]

    def gathered(self, numbers: Whole) -> tuple[Whole, Whole]:
        """Those lists end to end, and where each starts."""
        self._settle()
        lengths = self._bounds[numbers + 1] - self._bounds[numbers]
        starts = lengths.cumsum() - lengths
        return self._words[np.repeat(self._bounds[numbers] - starts, lengths) + np.arange(lengths.sum())], starts

    def at(self, numbers: Whole, places: Whole | int) -> Whole:
        self._settle()
        return np.asarray(self._words[self._bounds[numbers] + places])

    def _settle(self) -> None:
        if self._new:
            self._bounds = np.append(self._bounds, self._bounds[-1] + np.cumsum(list(map(len, self._new))) // 8)
            self._words, self._new = np.append(self._words, np.frombuffer(b"".join(self._new), np.int64)), []


class Axes(NamedTuple):
    """The parts of a situation that can make a difference. `distances` and `charges` are where each band begins.

    A table has the charges first, and then each band of distance, as far as its weapon reaches.
    """

    distances: Sequence[int]
    charges: Sequence[int]
    cover: bool
    moved: bool
    fatigued: bool
    by_models: bool
    contact: int

    def band(self, distance: int) -> int:
        return bisect_right(self.distances, distance) - 1

    @property
    def step(self) -> int:
        return 1 << (self.cover + self.moved + self.fatigued)

    @property
    def charge_step(self) -> int:
        return self.step * (self.band(self.contact) + 1)

    @property
    def before_distances(self) -> int:
        return len(self.charges) * self.charge_step

    def situations(self, first: int, last: int) -> list[AttackSituation]:
        """A table's, for a weapon that reaches those bands. One that cannot arise is the nearest that can."""
        charges = product(self.charges, range(self.band(self.contact) + 1))
        flags = list(product(*((False, True)[: 1 + each] for each in (self.cover, self.moved, self.fatigued))))
        situations: list[AttackSituation] = []
        for gap, band in (*charges, *product([0], range(last + 1))):
            distance = self.distances[min(max(band, first), last)]
            charging = gap > 0 and distance <= self.contact
            situations += (
                AttackSituation(distance, cover, moved or charging, charging, 1, 1, 0, fatigued, gap * charging)
                for cover, moved, fatigued in flags
            )
        return situations

    def header(self, kinds: int, maps: int, furthest: int) -> tuple[list[int], list[int]]:
        """And the maps that it points to, which will be at `maps`."""
        bands = list(map(self.band, range(furthest + 1))) if len(self.distances) > 1 else []
        gaps = range(LONGEST_CHARGE + 1) if self.charges else ()
        charges = [
            max(bisect_right(self.charges, gap) - 1, 0) * self.charge_step - self.before_distances for gap in gaps
        ]
        steps = self.cover << (self.moved + self.fatigued), self.moved << self.fatigued, self.fatigued
        places = kinds, maps, (maps + len(bands)) * bool(charges)
        return [self.step * bool(bands), *steps, self.by_models, self.contact, *places], bands + charges


class Store:
    """Tables hold the numbers of blocks, and blocks those of distributions. Unless `by_models`, there are no blocks."""

    def __init__(self, axes: Axes, distributions: Shelf) -> None:
        self.axes, self.tables, self.blocks, self.distributions = axes, Shelf(), Shelf(), distributions
        self._everything = np.empty(0, np.int64), np.empty(0, np.int64)

    def block(self, numbers: Whole) -> int:
        """`numbers` is by count, targets and hurt. Each of those stops where more would change nothing."""
        for _ in range(BLOCK_SIZES):
            size = len(numbers)
            if size > 1:
                differs = np.flatnonzero((numbers != numbers[-1]).any(axis=(1, 2)))
                size = differs[-1] + 2 if len(differs) else 1
            numbers = numbers[:size].transpose(1, 2, 0)
        return self.blocks.number(np.append(numbers.shape, numbers))

    def body(self, tables: Whole) -> tuple[Whole, Whole]:
        """The words that follow the header, and the place of each of those tables.

        A job that needs many gets them all, as they were laid out for the last such job.
        """
        used, which = _distinct(tables, len(self.tables))
        if 2 * len(used) <= len(self.tables):
            words, places = self._laid_out(used)
            return words, places[which]
        if len(self._everything[1]) < len(self.tables):
            self._everything = self._laid_out(np.arange(len(self.tables)))
        return self._everything[0], self._everything[1][tables]

    def mean_damage(
        self, tables: Whole, bands: Whole, counts: Whole, targets: Whole, healths: Whole
    ) -> NDArray[np.float64]:
        """For each case, standing, in the open and against the unhurt, as `odds_of` and `prospect` give it."""
        numbers = self.tables.at(tables, self.axes.before_distances + bands * self.axes.step)
        if self.axes.by_models:
            sizes = [self.blocks.at(numbers, place) for place in range(BLOCK_SIZES)]
            along = (np.minimum(counts, sizes[0]) - 1) * sizes[1] + np.minimum(targets, sizes[1]) - 1
            numbers = self.blocks.at(numbers, BLOCK_SIZES + along * sizes[2])
        distinct, which = np.unique(healths * len(self.distributions) + numbers, return_inverse=True)
        healths, numbers = np.divmod(distinct, len(self.distributions))
        words, starts = self.distributions.gathered(numbers)
        lots, starts = np.diff(words[1::2], prepend=0), starts // 2
        lots[starts] = words[1::2][starts]
        damage = np.minimum(words[::2], np.repeat(healths, np.diff(starts, append=len(lots))))
        return np.asarray(np.add.reduceat(damage * (lots / LOTS), starts)[which])

    def _laid_out(self, used: Whole) -> tuple[Whole, Whole]:
        words, starts = self.tables.gathered(used)
        pointers = np.arange(len(words))
        for shelf in (self.blocks, self.distributions)[not self.axes.by_models :]:
            numbers, which = _distinct(words[pointers], len(shelf))
            more, firsts = shelf.gathered(numbers)
            words[pointers] = HEADER_WORDS + len(words) + firsts[which]
            if shelf is self.blocks:
                pointers = len(words) + np.delete(
                    np.arange(len(more)), (firsts[:, None] + np.arange(BLOCK_SIZES)).ravel()
                )
            words = np.append(words, more)
        return words, HEADER_WORDS + starts + self.axes.before_distances


def _distinct(numbers: Whole, limit: int) -> tuple[Whole, Whole]:
    """As `np.unique` with its inverse, but with no sorting."""
    is_used = np.zeros(limit, bool)
    is_used[numbers] = True
    return np.flatnonzero(is_used), (is_used.cumsum() - 1)[numbers]
