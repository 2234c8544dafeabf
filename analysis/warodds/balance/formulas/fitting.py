"""Fitting one form. Terms are added and dropped one at a time, for as long as the evidence calls for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import floor, log10
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy  # it loads `optimize` on first use, which spares the other tools a fifth of a second

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.formulas.model import Model, Shape, Term
from warodds.balance.formulas.traits import Trait

MOST_TERMS = 48
UNITS_FOR_A_TERM = 4
BARS = (1, 3, 10)
"""The squared standard errors that a term needs. Low bars come first, since some terms help only together."""
FEWEST_HOLDERS = 3
USUAL_MISS = 0.05
"""Misses much over this are damped, so that a few freaks do not bend the formula for all the rest."""
PULL = 0.03
"""Each number is drawn gently to where it starts, or one threat could shrink to nothing and its factors run wild."""
ADDED = -1
NEXT_TO_NOTHING = 1e-9


class Evidence(NamedTuple):
    """Units by their traits, with their fought points and how far to trust each."""

    table: pd.DataFrame
    points: Real
    weights: Real

    def only(self, rows: Whole) -> "Evidence":
        return Evidence(self.table.iloc[rows], self.points[rows], self.weights[rows])


class Slot(NamedTuple):
    """A term that a form may have: in one of its parts, or `ADDED`. Its coefficient keeps to `sign`, if any."""

    place: int
    term: Term
    sign: int


def fit(form: Model, traits: Sequence[Trait], evidence: Evidence) -> Model:
    """`form` has the parts, with no terms. What comes back has numbers that are rounded for people.

    A search can stall with all its terms in the main part, so a second one starts with the threats alone.
    """
    slots, models = list(_slots(form, traits, evidence)), []
    for threats_first in (False, True) if form.threats else (False,):
        search = _Search(form, slots, evidence)
        if threats_first:
            search.settle(BARS[0], without_main=True)
        for bar in BARS:
            search.settle(bar)
        search.round_off()
        models.append(search.model())
    return min(models, key=lambda model: np.average(errors_of(model, evidence), weights=evidence.weights))


def errors_of(model: Model, evidence: Evidence) -> Real:
    return np.asarray(np.abs(model.points(evidence.table) / evidence.points - 1))


def _slots(form: Model, traits: Sequence[Trait], evidence: Evidence) -> Iterator[Slot]:
    """All the terms of a trait go one way, so that no better stat makes a unit cheaper.

    In any form, a special rule may have a flat cost. One for friends has no other, since its bearer hardly matters.
    """
    for trait, way in zip(traits, _ways(traits, evidence), strict=True):
        shapes = {
            Shape.HELD: trait.may_lack or trait.threshold is not None,
            Shape.STEPS: trait.high > trait.low,
            Shape.POWER: trait.high > trait.low > 0 and not form.is_sum,
            Shape.STEPS_OVER: trait.high > trait.typical > trait.low,
        }
        places = [ADDED] * (form.is_sum or trait.is_mark)
        places += range(0 if form.is_sum or trait.is_for_friends else len(form.parts))
        places = [len(form.threats)] if _comes_with_the_gate(trait, form, evidence) else places
        for place, shape in product(places, filter(shapes.get, shapes)):
            is_free = shape == Shape.HELD and trait.high > trait.low
            yield Slot(place, Term(trait, shape), 0 if is_free else way)


def _comes_with_the_gate(trait: Trait, form: Model, evidence: Evidence) -> bool:
    """A weapon's numbers stay in its own threat, so that carrying it never makes a unit cheaper."""
    if trait.is_mark or not (form.threats and form.threats[-1].needs):
        return False
    return bool((Term(trait, Shape.HELD).measure(evidence.table) <= form.threats[-1].applies(evidence.table)).all())


def _ways(traits: Sequence[Trait], evidence: Evidence) -> list[int]:
    """Whether more of each trait is dearer or cheaper: as the game says, or else as a plain regression finds."""
    held = [Term(each, Shape.HELD).measure(evidence.table) for each in traits]
    steps = [Term(each, Shape.STEPS).measure(evidence.table) for each in traits]
    columns = np.column_stack([*held, *steps, np.ones(len(evidence.points))])
    for_holding, for_a_step = np.linalg.lstsq(columns, np.log(evidence.points))[0][:-1].reshape(2, -1)
    found = np.where([each.high > each.low for each in traits], for_a_step, for_holding)
    return [each.better or int(np.sign(slope)) for each, slope in zip(traits, found, strict=True)]


class _Search:
    """Its numbers are each part's log constant, and then a coefficient for each slot. Only the free ones are fitted.

    The first threat's constant is never free, since the main one does its work.
    """

    def __init__(self, form: Model, slots: Sequence[Slot], evidence: Evidence) -> None:
        self._form, self._slots, self._evidence = form, slots, evidence
        self._first, ones = len(form.parts), np.ones(len(evidence.points))
        self._places = np.array([*range(self._first), *(slot.place for slot in slots)])
        self._signs = np.array([*[0] * self._first, *(slot.sign for slot in slots)])
        measures = (slot.term.measure(evidence.table) for slot in slots)
        self._measures = np.column_stack([*[ones] * self._first, *measures])
        self._applies = np.array([part.applies(evidence.table) for part in form.threats]).reshape(-1, len(ones))
        self._logs, self._weights = np.log(evidence.points), np.sqrt(evidence.weights)
        self._start = np.append(np.median(self._logs), np.zeros(len(self._places) - 1))
        self._pulls = PULL * np.where(self._places == ADDED, 1 / np.median(evidence.points), 1)
        self._numbers, self._free, self._dropped = self._start.copy(), [0, *range(2, self._first)], set[int]()
        self._refit()

    def settle(self, bar: float, *, without_main: bool = False) -> None:
        """A term that is dropped stays out, so the search ends."""
        self._dropped = {*np.flatnonzero(self._places == 0).tolist()} if without_main else set()
        while self._drop_one(bar) or self._add_one(bar):
            self._refit()

    def round_off(self) -> None:
        """One number at a time, so that those which are left can make up for it. The main constant goes last."""
        for index in sorted(self._free, reverse=True):
            self._numbers[index] = self._rounded(index) * (self._signs[index] * self._numbers[index] >= 0)
            self._free.remove(index)
            if self._free:
                self._refit()

    def model(self) -> Model:
        def terms(place: int) -> tuple[Term, ...]:
            used = (index for index in map(int, np.flatnonzero(self._numbers)) if index >= self._first)
            own = (index for index in used if self._places[index] == place)
            return tuple(self._slots[index - self._first].term._replace(number=self._shown(index)) for index in own)

        parts = enumerate(self._form.parts)
        main, *threats = (part._replace(constant=self._shown(place), factors=terms(place)) for place, part in parts)
        return replace(self._form, main=main, threats=tuple(threats), additions=terms(ADDED))

    @property
    def _terms(self) -> list[int]:
        return [index for index in self._free if index >= self._first]

    def _add_one(self, bar: float) -> bool:
        """The one that would explain most of what is left."""
        misses, slopes = self._misses(self._numbers), self._slopes(self._numbers)
        basis = np.linalg.qr(slopes[:, self._free])[0]
        new = slopes - basis @ (basis.T @ slopes)
        sizes = (new**2).sum(axis=0)
        is_open = (sizes > 1e-3 * (slopes**2).sum(axis=0)) & (np.count_nonzero(slopes, axis=0) >= FEWEST_HOLDERS)
        is_open[[*range(self._first), *self._free, *self._dropped]] = False
        gains = np.where(
            is_open & (self._signs * (misses @ new) <= 0), (misses @ new) ** 2 / np.maximum(sizes, NEXT_TO_NOTHING), 0
        )
        if gains.max() <= bar * self._scatter() or len(self._terms) >= min(MOST_TERMS, len(misses) // UNITS_FOR_A_TERM):
            return False
        self._free.append(int(gains.argmax()))
        return True

    def _drop_one(self, bar: float) -> bool:
        slopes = self._slopes(self._numbers)[:, self._free]
        spreads = dict(zip(self._free, np.diag(np.linalg.pinv(slopes.T @ slopes, hermitian=True)), strict=True))
        worth = self._numbers**2 * np.where(self._signs * self._numbers < 0, -1, 1)
        losses = {each: worth[each] / max(spreads[each], NEXT_TO_NOTHING) for each in self._terms}
        if not losses or min(losses.values()) >= bar * self._scatter():
            return False
        weakest = min(losses, key=losses.__getitem__)
        self._free.remove(weakest)
        self._dropped.add(weakest)
        self._numbers[weakest] = 0
        return True

    def _is_logarithm(self, index: int) -> bool:
        is_exponent = index >= self._first and self._slots[index - self._first].term.shape == Shape.POWER
        return bool(self._places[index] != ADDED) and not is_exponent

    def _shown(self, index: int) -> float:
        number = self._numbers[index]
        return float(f"{np.exp(number) if self._is_logarithm(index) else number:.9g}")

    def _rounded(self, index: int) -> float:
        """An exponent goes to tenths, a multiplier to hundredths, and the rest to two or three figures."""
        number = self._shown(index)
        if self._is_logarithm(index):
            is_fine = index == 0 or (index >= self._first and 1 <= number < 2)
            return float(np.log(_to_figures(number, 3 if is_fine else 2)))
        return _to_figures(number, 2) if self._places[index] == ADDED else round(number, 1)

    def _refit(self) -> None:
        free, numbers, pulls = self._free, self._numbers.copy(), self._pulls[self._free]

        def trying(values: Real) -> Real:
            numbers[free] = values
            return numbers

        def misses(values: Real) -> Real:
            return np.append(self._misses(trying(values)), pulls * (values - self._start[free]))

        def slopes(values: Real) -> Real:
            return np.vstack([self._slopes(trying(values))[:, free], np.diag(pulls)])

        found = scipy.optimize.least_squares(misses, self._numbers[free], slopes, method="lm", ftol=1e-3, max_nfev=30)
        self._numbers = trying(found.x)
        errors = np.log(self._parts(self._numbers)[0]) - self._logs
        self._weights = np.sqrt(self._evidence.weights / np.hypot(1, errors / USUAL_MISS))

    def _scatter(self) -> float:
        misses = self._misses(self._numbers)
        return max(float(misses @ misses) / (len(misses) - len(self._free)), NEXT_TO_NOTHING)

    def _misses(self, numbers: Real) -> Real:
        return np.asarray((np.log(self._parts(numbers)[0]) - self._logs) * self._weights)

    def _slopes(self, numbers: Real) -> Real:
        """Of each unit's miss, by each number."""
        points, scaled, threats = self._parts(numbers)
        by_place = np.vstack([scaled, scaled * threats / (2 * threats.sum(axis=0)), np.ones(len(points))])
        return np.asarray(self._measures * by_place[self._places].T * (self._weights / points)[:, None])

    def _parts(self, numbers: Real) -> tuple[Real, Real, Real]:
        """Each unit's points, the product among them, and its threats."""
        places = np.array([*range(self._first), ADDED])
        sums = (numbers * (self._places == places[:, None])) @ self._measures.T
        parts = np.exp(np.clip(sums[:-1], -50, 50))
        threats = parts[1:] * self._applies
        scaled = parts[0] * np.sqrt(threats.sum(axis=0)) if len(threats) else parts[0]
        return np.maximum(scaled + sums[-1], NEXT_TO_NOTHING), scaled, threats


def _to_figures(number: float, figures: int) -> float:
    return round(number, figures - 1 - floor(log10(abs(number)))) if number else 0
