"""Fitting one form. Terms are added for as long as the evidence calls for it, and then taken out one at a time."""

from collections.abc import Iterator, Sequence
from copy import copy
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
from warodds.balance.formulas.yardstick import DISTANCES, RANGE, STAYING

MOST_TERMS = 48
UNITS_FOR_A_TERM = 4
BARS = (1, 3, 10)
"""The squared standard errors that a term needs. Low bars come first, since some terms help only together."""
FEWEST_HOLDERS = 3
USUAL_MISS = 0.05
"""Misses much over this are damped, so that a few freaks do not bend the formula for all the rest."""
PULL = 0.03
"""Each number is drawn gently to where it starts, or one threat could shrink to nothing and its factors run wild."""
ROUNDING_MAY_COST = 0.15
"""All the numbers together may add this share to the squared misses by being rounder. Most add much less."""
EXPONENT_STEPS = (0.5, 0.1, 0.05)
ROUND_STEPS = (1, 0.5, 0.1, 0.05, 0.01)
"""For any other number, in units of its first figure."""
ALWAYS_PRICED = (STAYING, RANGE)
"""Few units may shoot, so the error would hardly show a formula that gives range away."""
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
    """A term that a form may have: in one of its parts, or `ADDED`. Its coefficient keeps to `sign`, if any.

    One that `is_kept` is in the form at any length.
    """

    place: int
    term: Term
    sign: int
    is_kept: bool = False


def fit(form: Model, traits: Sequence[Trait], evidence: Evidence, length: float = np.inf) -> Model:
    """`form` has the parts, and any terms that are given. The result is no longer than `length`, with round numbers."""
    models = []
    for search in _searches(form, traits, evidence):
        while search.model().length > length and search.terms:
            search = search.shortened()
        search.round_off()
        models.append(search.model())
    return min(models, key=lambda model: _mean_error(model, evidence))


def fits_by_length(form: Model, traits: Sequence[Trait], evidence: Evidence) -> dict[int, Model]:
    """From the shortest to the longest that the evidence supports. Their numbers are not rounded."""
    models = []
    for search in _searches(form, traits, evidence):
        models.append(search.model())
        while search.terms:
            models.append((search := search.shortened()).model())
    return {each.length: each for each in sorted(models, key=lambda each: (each.length, -_mean_error(each, evidence)))}


def _searches(form: Model, traits: Sequence[Trait], evidence: Evidence) -> Iterator["_Search"]:
    """A search can stall with all its terms in the main part, so a second one starts with the threats alone."""
    slots = list(_slots(form, traits, evidence))
    for threats_first in (False, True) if form.threats and not form.is_from_damage else (False,):
        search = _Search(form, slots, evidence)
        if threats_first:
            search.settle(BARS[0], without_main=True)
        for bar in BARS:
            search.settle(bar)
        yield search


def _mean_error(model: Model, evidence: Evidence) -> float:
    return float(np.average(errors_of(model, evidence), weights=evidence.weights))


def errors_of(model: Model, evidence: Evidence) -> Real:
    return np.asarray(np.abs(model.points(evidence.table) / evidence.points - 1))


def _slots(form: Model, traits: Sequence[Trait], evidence: Evidence) -> Iterator[Slot]:
    """All the terms of a trait go one way, so that no better stat makes a unit cheaper.

    In any form, a special rule may have a flat cost. One for friends has no other, since its bearer hardly matters.
    """
    for trait, way in zip(traits, _ways(traits, evidence), strict=True):
        shapes = {
            Shape.HELD: (trait.may_lack or trait.threshold is not None) and not trait.is_from_odds,
            Shape.STEPS: trait.high > trait.low and (form.is_sum or not trait.is_from_odds),
            Shape.POWER: trait.high > trait.low > 0 and not form.is_sum,
            Shape.STEPS_OVER: trait.high > trait.typical > trait.low,
        }
        places = [ADDED] * (form.is_sum or trait.is_mark)
        places += [] if form.is_sum or trait.is_for_friends else _parts_for(trait, form, evidence)
        for place, shape in product(places, filter(shapes.get, shapes)):
            is_free = shape == Shape.HELD and trait.high > trait.low
            yield Slot(
                place, Term(trait, shape), 0 if is_free else way, form.is_from_damage and trait.name in ALWAYS_PRICED
            )


def _parts_for(trait: Trait, form: Model, evidence: Evidence) -> list[int]:
    if not form.is_from_damage:
        return [len(form.threats)] if _comes_with_the_gate(trait, form, evidence) else list(range(len(form.parts)))
    threats = {part.needs.name: place for place, part in enumerate(form.parts) if part.needs}
    if trait.name in DISTANCES:
        return [place for name, place in threats.items() if name == DISTANCES[trait.name]]
    return [] if trait.name in threats else [0] if trait.is_from_odds else [0, *threats.values()]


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
        self._given = np.array([part.value(evidence.table) for part in form.threats]).reshape(-1, len(ones))
        self._logs, self._weights = np.log(evidence.points), np.sqrt(evidence.weights)
        self._start = np.append(np.median(self._logs), np.zeros(len(self._places) - 1))
        self._pulls = PULL * np.where(self._places == ADDED, 1 / np.median(evidence.points), 1)
        self._kept = [0, *range(2, self._first), *(i for i, slot in enumerate(slots, self._first) if slot.is_kept)]
        self._numbers, self._free, self._dropped = self._start.copy(), list(self._kept), set[int]()
        self._refit()

    def settle(self, bar: float, *, without_main: bool = False) -> None:
        """A term that is dropped stays out, so the search ends."""
        self._dropped = {*np.flatnonzero(self._places == 0).tolist()} if without_main else set()
        while self._drop_one(bar) or self._add_one(bar):
            self._refit()

    def shortened(self) -> "_Search":
        """With one term fewer. Two terms that were needed together may give way to a third."""
        without = self._without_weakest()
        swapped = without._copy()
        if not (without.terms and swapped._add_one(0)):
            return without
        swapped._refit()
        return min(without, swapped._without_weakest(), key=_Search._loss)

    def round_off(self) -> None:
        """One number at a time, so that those which are left can make up for it.

        One that goes the wrong way is dropped first, and the main constant is rounded last.
        """
        allowed = ROUNDING_MAY_COST * self._scatter() * len(self._logs) / len(self._free)
        for index in sorted(self._free, key=lambda each: (self._signs[each] * self._numbers[each] >= 0, -each)):
            number, leeway = self._numbers[index], np.sqrt(allowed * self._spreads()[index])
            *rounder, finest = self._roundings(index)
            rounded = next((each for each in rounder if abs(each - number) <= leeway), finest)
            self._numbers[index] = rounded * (self._signs[index] * number >= 0)
            self._free.remove(index)
            if self._free:
                self._refit()

    def model(self) -> Model:
        def terms(place: int) -> tuple[Term, ...]:
            used = (index for index in map(int, np.flatnonzero(self._numbers)) if index >= self._first)
            own = (index for index in used if self._places[index] == place)
            return tuple(self._slots[index - self._first].term._replace(number=self._shown(index)) for index in own)

        main, *threats = (
            part._replace(constant=self._shown(place), factors=part.factors + terms(place))
            for place, part in enumerate(self._form.parts)
        )
        return replace(self._form, main=main, threats=tuple(threats), additions=terms(ADDED))

    @property
    def terms(self) -> list[int]:
        """Those that may be dropped."""
        return [index for index in self._free if index not in self._kept]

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
        if gains.max() <= bar * self._scatter() or len(self.terms) >= min(MOST_TERMS, len(misses) // UNITS_FOR_A_TERM):
            return False
        self._free.append(int(gains.argmax()))
        return True

    def _drop_one(self, bar: float) -> bool:
        losses = self._losses()
        if not losses or min(losses.values()) >= bar * self._scatter():
            return False
        weakest = min(losses, key=losses.__getitem__)
        self._free.remove(weakest)
        self._dropped.add(weakest)
        self._numbers[weakest] = 0
        return True

    def _without_weakest(self) -> "_Search":
        other = self._copy()
        other._dropped.clear()
        other._drop_one(np.inf)
        other._refit()
        return other

    def _copy(self) -> "_Search":
        other = copy(self)
        other._numbers, other._free, other._dropped = self._numbers.copy(), list(self._free), set(self._dropped)
        return other

    def _losses(self) -> dict[int, float]:
        """What dropping each term would add to the squared misses. It is below 0 for one that goes the wrong way."""
        worth, spreads = self._numbers**2 * np.where(self._signs * self._numbers < 0, -1, 1), self._spreads()
        return {each: worth[each] / spreads[each] for each in self.terms}

    def _spreads(self) -> dict[int, float]:
        """The variance of each free number, for a scatter of 1."""
        slopes = self._slopes(self._numbers)[:, self._free]
        spreads = np.maximum(np.diag(np.linalg.pinv(slopes.T @ slopes, hermitian=True)), NEXT_TO_NOTHING)
        return dict(zip(self._free, spreads, strict=True))

    def _loss(self) -> float:
        if (self._signs * self._numbers < 0)[self.terms].any():
            return np.inf
        return float(self._evidence.weights @ np.hypot(USUAL_MISS, self._log_errors(self._numbers)))

    def _is_logarithm(self, index: int) -> bool:
        is_exponent = index >= self._first and self._slots[index - self._first].term.shape == Shape.POWER
        return bool(self._places[index] != ADDED) and not is_exponent

    def _shown(self, index: int) -> float:
        number = self._numbers[index]
        return float(f"{np.exp(number) if self._is_logarithm(index) else number:.9g}")

    def _roundings(self, index: int) -> list[float]:
        """The roundest first."""
        number, is_logarithm = self._shown(index), self._is_logarithm(index)
        first_figure = 10.0 ** floor(log10(abs(number) or 1))
        is_exponent = not is_logarithm and self._places[index] != ADDED
        steps = np.array(EXPONENT_STEPS) if is_exponent else first_figure * np.array(ROUND_STEPS)
        rounded = np.round(number / steps) * steps
        return list(np.log(rounded) if is_logarithm else rounded)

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
        self._weights = np.sqrt(self._evidence.weights / np.hypot(1, self._log_errors(self._numbers) / USUAL_MISS))

    def _scatter(self) -> float:
        misses = self._misses(self._numbers)
        return max(float(misses @ misses) / (len(misses) - len(self._free)), NEXT_TO_NOTHING)

    def _misses(self, numbers: Real) -> Real:
        return np.asarray(self._log_errors(numbers) * self._weights)

    def _log_errors(self, numbers: Real) -> Real:
        return np.asarray(np.log(self._parts(numbers)[0]) - self._logs)

    def _slopes(self, numbers: Real) -> Real:
        """Of each unit's miss, by each number."""
        points, scaled, threats = self._parts(numbers)
        by_place = np.vstack(
            [scaled, scaled * threats / (2 * threats.sum(axis=0) + NEXT_TO_NOTHING), np.ones(len(points))]
        )
        return np.asarray(self._measures * by_place[self._places].T * (self._weights / points)[:, None])

    def _parts(self, numbers: Real) -> tuple[Real, Real, Real]:
        """Each unit's points, the product among them, and its threats."""
        places = np.array([*range(self._first), ADDED])
        sums = (numbers * (self._places == places[:, None])) @ self._measures.T
        parts = np.exp(np.clip(sums[:-1], -50, 50))
        threats = parts[1:] * self._given
        scaled = parts[0] * np.sqrt(threats.sum(axis=0)) if len(threats) else parts[0]
        return np.maximum(scaled + sums[-1], NEXT_TO_NOTHING), scaled, threats
