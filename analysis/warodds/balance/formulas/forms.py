"""The forms that a formula may take, and the choice among them by their errors on units left out of the fit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.formulas.fitting import Evidence, errors_of, fit
from warodds.balance.formulas.model import Model, Part, Shape, Term
from warodds.balance.formulas.traits import Trait

FOLDS = 3
MOST_GATES = 3
SIMPLER_BY = 1.1
"""A simpler form wins if its error is within this ratio of the best."""


class Trial(NamedTuple):
    """`errors` are shares of the fought points, each from a fit that did not see that unit."""

    form: Model
    errors: Real


def try_forms(traits: Sequence[Trait], evidence: Evidence, tested: Whole, step: float) -> list[Trial]:
    """The best of each kind, simplest first. Only the rows in `tested` take turns to be left out."""
    everyone, best = np.arange(len(evidence.points)), dict[str, Trial]()
    for form in _forms(traits, evidence, step):
        errors = [
            errors_of(fit(form, traits, evidence.only(np.setdiff1d(everyone, fold))), evidence.only(fold))
            for fold in np.array_split(tested, FOLDS)
        ]
        trial = Trial(form, np.concatenate(errors))
        best[form.form] = min(best.get(form.form, trial), trial, key=_badness)
    return list(best.values())


def chosen(trials: Sequence[Trial]) -> Model:
    return next(each.form for each in trials if _badness(each) <= SIMPLER_BY * min(map(_badness, trials)))


def _badness(trial: Trial) -> float:
    """The median alone would overlook a form that is far out for a whole class of units."""
    return float(np.percentile(trial.errors, [50, 70, 90]).mean())


def _forms(traits: Sequence[Trait], evidence: Evidence, step: float) -> Iterator[Model]:
    main = Part("base", 1)
    yield Model("a sum of costs", main, step=step, is_sum=True)
    yield Model("a product of factors", main, step=step)
    for needs in (*_gates(traits, evidence), None):
        threats = Part("first threat", 1), Part("second threat", 1, needs=needs)
        yield Model("staying power times threat", main._replace(name="staying power"), threats, step=step)


def _gates(traits: Sequence[Trait], evidence: Evidence) -> list[Trait]:
    """A second threat may need a weapon. That shows as numbers which are lacking together, most of all."""
    groups: dict[bytes, list[Trait]] = {}
    for trait in (each for each in traits if (each.may_lack or each.threshold is not None) and not each.is_mark):
        groups.setdefault(Term(trait, Shape.HELD).measure(evidence.table).tobytes(), []).append(trait)
    return [group[0] for group in sorted(groups.values(), key=len, reverse=True)[:MOST_GATES]]
