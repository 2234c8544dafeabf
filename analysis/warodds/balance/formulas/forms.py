"""The forms that a formula may take, and the choice among them by their errors on units left out of the fit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.formulas.fitting import Evidence, errors_of, fits_by_length
from warodds.balance.formulas.model import Model, Part, Shape, Term
from warodds.balance.formulas.traits import Trait
from warodds.balance.formulas.yardstick import CLOSE, RANGED

FOLDS = 3
MOST_GATES = 3
FROM_DAMAGE = "staying power times damage"
THREATS = {CLOSE: "in contact", RANGED: "from afar"}
NEAR_FOR_ODDS, NEAR_FOR_STATS = 1.1, 1.03
"""The shortest formula wins whose error is within this ratio of the least.

One of stats needs a calculator whatever is cut, so there a shorter one is worth less.
"""


class Trial(NamedTuple):
    """A form at one length. `errors` are shares of the fought points, each from a fit that did not see that unit."""

    form: Model
    length: int
    errors: Real


def try_forms(traits: Sequence[Trait], evidence: Evidence, tested: Whole, step: float) -> list[Trial]:
    """Every form at every length. Only the rows in `tested` take turns to be left out."""
    everyone, folds, trials = np.arange(len(evidence.points)), np.array_split(tested, FOLDS), []
    left_out = [evidence.only(fold) for fold in folds]
    for form in _forms(traits, evidence, step):
        fits = [fits_by_length(form, traits, evidence.only(np.setdiff1d(everyone, fold))) for fold in folds]
        for length in range(max(map(min, fits)), max(map(max, fits)) + 1):
            models = (each[max(own for own in each if own <= length)] for each in fits)
            trials.append(Trial(form, length, np.concatenate(list(map(errors_of, models, left_out)))))
    return trials


def chosen(trials: Sequence[Trial]) -> Trial:
    near = NEAR_FOR_ODDS if any(each.form.is_from_damage for each in trials) else NEAR_FOR_STATS
    bar = near * min(map(_badness, trials))
    return min((each for each in trials if _badness(each) <= bar), key=lambda each: (each.length, _badness(each)))


def worth_showing(trials: Sequence[Trial]) -> list[Trial]:
    """The one that was chosen, and the best of each kind. The shortest come first."""
    kinds = dict.fromkeys(each.form.form for each in trials)
    best = [min((each for each in trials if each.form.form == kind), key=_badness) for kind in kinds]
    winner = chosen(trials)
    return sorted([winner, *(each for each in best if each is not winner)], key=lambda each: each.length)


def _badness(trial: Trial) -> float:
    """The median alone would overlook a form that is far out for a whole class of units."""
    return float(np.percentile(trial.errors, [50, 70, 90]).mean())


def _forms(traits: Sequence[Trait], evidence: Evidence, step: float) -> Iterator[Model]:
    main = Part("base", 1)
    yield Model("a sum of costs", main, step=step, is_sum=True)
    if damage := [each for each in traits if each.name in THREATS]:
        dealt = tuple(Part(THREATS[each.name], 1, (Term(each, Shape.POWER, 1),), each) for each in damage)
        yield Model(FROM_DAMAGE, main, dealt, step=step)
        yield Model(FROM_DAMAGE, main, (*dealt, Part("being there", 1)), step=step)
        return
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
