"""From a priced roster to its formula: invent neighbours, price them, fit, and test on those that were set aside."""

from collections.abc import Iterator, Mapping, Sequence
from math import floor, log10
from typing import NamedTuple

import numpy as np
import pandas as pd

from warodds.balance.fighting.draws import Real
from warodds.balance.formulas.fights import price_neighbours
from warodds.balance.formulas.fitting import USUAL_MISS, Evidence, errors_of, fit
from warodds.balance.formulas.forms import Trial, chosen, try_forms, worth_showing
from warodds.balance.formulas.neighbours import Neighbour, invent
from warodds.balance.formulas.result import Formula, Reads, Rule
from warodds.balance.formulas.traits import Scope, changes_from, never_seen
from warodds.balance.formulas.wording import formula_text, meanings
from warodds.balance.formulas.yardstick import Yardstick
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.summaries import basis_of
from warodds.balance.tuning.upgrades import Upgrades
from warodds.errors import InputError
from warodds.questions.inputs import label_of
from warodds.rosters.reading import tables_lent_by
from warodds.rosters.units import Unit
from warodds.views.profiles import profile_lines

FEWEST_NEIGHBOURS = 16
HELD_OUT = 1 / 4
OWN_WEIGHT = 3.0
"""A unit of the roster counts as this many neighbours."""
MEDIAN_OF_A_NORMAL = 0.6745


class Sample(NamedTuple):
    """The roster's `fought_points`, and the neighbours that got a price. `noise` is the standard error of its log."""

    fought_points: dict[Unit, float]
    neighbours: list[Neighbour]
    points: Real
    noise: Real
    never_even: int


def priced_neighbours(pricing: Pricing, count: int) -> Sample:
    fought_points = _fair_points(pricing)
    invented = _invented(pricing, [unit for unit in fought_points if not unit.is_support], count)
    fought = price_neighbours(pricing, invented)
    kept = np.flatnonzero(~np.isnan(fought.points))
    _check_enough(pricing, len(kept))
    neighbours = [invented[place] for place in kept]
    return Sample(fought_points, neighbours, fought.points[kept], fought.errors[kept], len(invented) - len(kept))


def derive_formula(pricing: Pricing, sample: Sample, step: float | None, reads: Reads) -> Formula:
    fought_points, neighbours, points, noise, never_even = sample
    own = [unit for unit in fought_points if not unit.is_support]
    fair = np.array([fought_points[unit] for unit in own])

    units = [*own, *(each.unit for each in neighbours)]
    scope = Scope.of(units, own, _yardstick(pricing) if reads == Reads.ODDS else None)
    weights = np.append(np.full(len(own), OWN_WEIGHT), 1 / (1 + (noise / USUAL_MISS) ** 2))
    evidence = Evidence(scope.table(units), np.append(fair, points), weights)
    shuffled = len(own) + pricing.draws("held out").generator.permutation(len(points))
    held, fitted = np.split(shuffled, [round(HELD_OUT * len(points))])
    seen = evidence.only(np.append(np.arange(len(own)), fitted))
    traits = list(scope.traits.values())
    trials = try_forms(traits, seen, np.arange(len(own), len(seen.points)), step or _step_for(fair.min()))
    winner = chosen(trials)
    model = fit(winner.form, traits, seen, winner.length)

    rule = Rule(model, scope, [*pricing.roster.units, *pricing.roster.options], tables_lent_by(pricing.roster))
    own_units = _with_fair_points(rule, pricing, fought_points)
    by_formula = model.points(evidence.table)[len(own) :]
    columns = {"formula_points": by_formula, "fair_points": points, "error": by_formula / points - 1}
    is_held = np.isin(len(own) + np.arange(len(points)), held)
    tested = {"neighbours": len(held), "median_noise": MEDIAN_OF_A_NORMAL * float(np.median(noise[is_held]))}
    return Formula(
        basis=basis_of(pricing),
        formula=formula_text(model),
        form=model.form,
        step=model.step,
        reads=label_of(reads),
        meanings=meanings(model, scope, own[0]),
        typical_units={unit.name: "; ".join(profile_lines(unit)) for unit in scope.yardstick.typical}
        if scope.yardstick
        else {},
        held_out=_summary(errors_of(model, evidence.only(held))) | tested,
        units=own_units,
        own_units=own_units,
        ranges=_ranges(scope),
        no_effect=[name for name, trait in scope.traits.items() if trait.varies and trait not in {*model.traits}],
        not_covered=list(dict.fromkeys(_not_covered(pricing, scope))),
        forms=pd.DataFrame(_form_row(trial, winner) for trial in worth_showing(trials)),
        neighbours=pd.DataFrame(map(_neighbour_row, neighbours)).assign(**columns, held_out=is_held),
        never_even=never_even,
        rule=rule,
    )


def _fair_points(pricing: Pricing) -> dict[Unit, float]:
    """An option's are those of the whole model."""
    fair, upgrades = dict(zip(pricing.priced, map(float, pricing.fair_points), strict=True)), Upgrades(pricing)
    whole = {each: fair[each.base_unit] + upgrades.points(each)[0] for each in upgrades.priced}
    return fair | {each: points for each, points in whole.items() if points > 0}


def _yardstick(pricing: Pricing) -> Yardstick:
    rules, tables = pricing.setup.rules, pricing.setup.tables
    assert rules.attack
    assert tables
    return Yardstick(rules.attack_rule(rules.attack), tables, pricing.priced)


def _invented(pricing: Pricing, own: Sequence[Unit], count: int) -> list[Neighbour]:
    if not own:
        first = pricing.roster.units[0]
        raise InputError(f"{pricing.roster}: no unit can be priced. {first}: {pricing.reasons[first]}")
    invented = invent(own, count, pricing.draws("invention").generator, pricing.setup.identity)
    _check_enough(pricing, len(invented))
    return invented


def _check_enough(pricing: Pricing, neighbours: int) -> None:
    if neighbours < FEWEST_NEIGHBOURS:
        raise InputError(
            f"{pricing.roster}: only {neighbours} other units near these can be priced, and a formula needs "
            f"{FEWEST_NEIGHBOURS}. Add them to the roster, and use rebalance."
        )


def _step_for(cheapest: float) -> float:
    """Whole points, unless that would move the cheapest unit by over 5%."""
    return float(min(10.0 ** floor(log10(cheapest / 10)), 1))


def _summary(errors: Real) -> dict[str, float]:
    median, p90 = np.percentile(errors, [50, 90])
    return {"median_error": float(median), "p90_error": float(p90)}


def _with_fair_points(rule: Rule, pricing: Pricing, fair: Mapping[Unit, float]) -> pd.DataFrame:
    """A unit that the fights could not price has no price by the formula either."""
    units = rule.priced()
    for place, unit in enumerate(rule.units):
        if reason := pricing.reasons[unit.base_unit]:
            units.loc[place, ["formula_points", "caveat"]] = np.nan, reason
        elif unit in pricing.kind_of and not unit.is_support and (caveat := pricing.caveat(unit)):
            units.loc[place, "caveat"] = caveat
    fair_points = np.array([fair.get(unit, np.nan) for unit in rule.units])
    return units.assign(fair_points=fair_points, error=units["formula_points"] / fair_points - 1)


def _ranges(scope: Scope) -> pd.DataFrame:
    numbers = (each for each in scope.traits.values() if not each.is_mark)
    rows = ((each.name, float(each.low), float(each.high), each.may_lack) for each in numbers)
    return pd.DataFrame(rows, columns=["stat", "low", "high", "may_be_blank"])


def _not_covered(pricing: Pricing, scope: Scope) -> Iterator[str]:
    for unit in (*pricing.roster.units, *pricing.roster.options):
        yield from [unit.name] if unit.is_support else scope.unknown(unit)
    yield from (*pricing.roster.unplayed_columns, *never_seen(pricing.options.game.unit, scope))


def _form_row(trial: Trial, winner: Trial) -> dict[str, object]:
    return {"form": trial.form.form, "terms": trial.length, **_summary(trial.errors), "chosen": trial is winner}


def _neighbour_row(neighbour: Neighbour) -> dict[str, str]:
    return {"like": neighbour.parent.name, "changes": ", ".join(changes_from(neighbour.parent, neighbour.unit))}
