"""A study as rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from warodds.balance.results import Basis
from warodds.balance.scale import Prices, verdict
from warodds.balance.study import Study
from warodds.balance.variants import Variant
from warodds.engine.inputs import label_of
from warodds.games.rosters.units import Unit
from warodds.language import say

Row = dict[str, Any]


def basis_of(study: Study) -> Basis:
    options, arena = study.options, study.arena
    doctrines = {
        unit.name: {scenario: arena.doctrines[each] for scenario, each in zip(arena.scenarios, row, strict=True)}
        for unit, row in zip(*study.cast, strict=True)
    }
    return Basis(
        game=arena.game.name,
        roster=str(study.roster),
        provenance=study.roster.provenance,
        scenarios=arena.scenarios,
        field=label_of(options.field),
        scale=study.scale.name,
        anchor=options.anchor,
        tolerance=options.tolerance,
        tactics=options.tactics,
        doctrines=doctrines,
        rulings=arena.settings,
        by_tie_break=float(study.solution.by_tie_break),
        assumed=say(arena.assumed),
        left_out=say(arena.left_out),
        trials=options.trials,
        seed=options.seed,
    )


def price_rows(study: Study) -> dict[Unit, Row]:
    rows = {}
    for unit in study.roster:
        rows[unit] = {"name": unit.name, "faction": study.arena.faction(unit), "points": unit.points}
        if reason := study.reasons[unit]:
            rows[unit] |= {"verdict": "unpriced", "reason": reason, "worth_over": study.worth_over(unit)}
        else:
            figures = _figures(study.prices, study.kind_of[unit])
            judged = verdict(unit.points, **figures, tolerance=study.options.tolerance)
            rows[unit] |= figures | {"verdict": judged, "caveat": study.caveat(unit)}
    return rows


def trust_columns(study: Study, unit: Unit, variants: Sequence[Variant]) -> Row:
    """A verdict is robust if every variant agrees. A price from scratch is, if every variant would call it fair."""
    kind, tolerance = study.kind_of[unit], study.options.tolerance
    points = study.prices.fair[kind] if unit.points is None else unit.points
    every = [_figures(prices, kind) for prices in (study.prices, *(variant.prices for variant in variants))]
    known = [figures for figures in every if not np.isnan(figures["fair_points"])]
    verdicts = {verdict(points, **figures, tolerance=tolerance) for figures in known}
    fair = [figures["fair_points"] for figures in known]
    robust = len(verdicts) == 1 and len(known) == len(every)
    return {"trust": "robust" if robust else "situational", "range_low": min(fair), "range_high": max(fair)}


def variant_rows(study: Study, variants: Sequence[Variant]) -> Iterator[Row]:
    for unit in study.priced:
        for varies, name, prices in variants:
            yield {"name": unit.name, "varies": varies, "variant": name} | _figures(prices, study.kind_of[unit])


def _figures(prices: Prices, kind: int) -> dict[str, float]:
    return {name: float(each[kind]) for name, each in zip(("fair_points", "low", "high"), prices, strict=True)}
