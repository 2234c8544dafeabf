"""A pricing as rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from warodds.balance.prices.gaps import gap, is_borderline, verdict
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import FairPoints
from warodds.balance.prices.sizes import ArmySize, mean_size
from warodds.balance.prices.variants import Variant, is_situational
from warodds.balance.results import UNJUDGED, Basis
from warodds.language import say
from warodds.players.player import Player
from warodds.questions.inputs import label_of
from warodds.questions.situation import as_records
from warodds.rosters.units import Unit

Row = dict[str, Any]


def basis_of(pricing: Pricing) -> Basis:
    options, setup, borrowed = pricing.options, pricing.setup, pricing.solution.borrowed
    doctrines = {
        unit.name: {scenario: setup.doctrines[each] for scenario, each in zip(setup.scenarios, row, strict=True)}
        for unit, row in zip(*pricing.entrants, strict=True)
    }
    return Basis(
        game=options.game.name,
        roster=str(pricing.roster),
        provenance=pricing.roster.provenance,
        scenarios=setup.scenarios,
        field=label_of(options.field),
        scale=pricing.scale.name,
        anchor=options.anchor,
        tolerance=options.tolerance,
        tactics=setup.play.tactics,
        players={scenario: _described(player) for scenario, player in setup.players.items()},
        doctrines=doctrines,
        rulings=setup.settings,
        by_tie_break=float(pricing.solution.by_tie_break),
        assumed=say(setup.rules.assumed),
        left_out=say(setup.rules.left_out),
        trials=pricing.trials,
        seed=options.seed,
        house_rules=as_records(each.in_force for each in options.game.house_rules),
        armies="mixed" if options.mixed else "pure",
        army=options.army.plain() if options.army else None,
        army_points=options.army_points,
        **_size_columns(mean_size(pricing, pricing.field)),
        effort=options.effort,
        skill=None if setup.skill is None else label_of(setup.skill),
        unplayed_columns=list(pricing.roster.unplayed_columns),
        borrowed=None if borrowed is None else float(np.median(borrowed[pricing.kinds]) if pricing.priced else 0),
        namesakes={
            unit.name: {"name": unit.bare_name, "faction": unit.faction}
            for unit in pricing.roster
            if unit.name != unit.bare_name
        },
    )


def _size_columns(size: ArmySize | None) -> Row:
    """To three figures, since they come from a sample."""
    return {f"mean_{name}": float(f"{value:.3g}") for name, value in size._asdict().items()} if size else {}


def _described(player: Player) -> Row:
    return {"player": player.name, "checks": player.checks and player.checks.plain()}


def price_rows(pricing: Pricing) -> dict[Unit, Row]:
    rows = {}
    for unit in pricing.roster:
        rows[unit] = {"name": unit.name, "faction": unit.faction, "points": unit.points, "borderline": False}
        rows[unit]["not_played"] = ", ".join(pricing.unplayed(unit)) or None
        if reason := pricing.reasons[unit]:
            rows[unit] |= {"verdict": "unpriced", "reason": reason} | pricing.bounds_for(pricing.fate_of(unit))
            continue
        figures = _figures(pricing.prices, pricing.kind_of[unit])
        judged = figures | {"tolerance": pricing.tolerance_for(unit)}
        rows[unit] |= figures | {"verdict": UNJUDGED, "caveat": pricing.caveat(unit)}
        if pricing.solution.borrowed is not None:
            rows[unit]["borrowed"] = pricing.solution.borrowed[pricing.kind_of[unit]]
        if not pricing.unplayed(unit):
            rows[unit] |= {
                "gap": gap(unit.points, figures["fair_points"]),
                "verdict": verdict(unit.points, **judged),
                "borderline": is_borderline(unit.points, **judged),
            }
    return rows


def trust_columns(pricing: Pricing, unit: Unit, variants: Sequence[Variant]) -> Row:
    """A price from scratch is judged as if it were the unit's points.

    Where nothing can be varied, not even the size of the armies, nothing is known of that.
    """
    kind = pricing.kind_of[unit]
    fair = [prices.fair[kind] for prices in (pricing.prices, *(variant.prices for variant in variants))]
    trust = None if not variants else "situational" if is_situational(pricing, unit, variants) else "robust"
    return {"trust": trust, "range_low": float(np.nanmin(fair)), "range_high": float(np.nanmax(fair))}


def variant_rows(pricing: Pricing, variants: Sequence[Variant]) -> Iterator[Row]:
    for unit in pricing.priced:
        for each in variants:
            names = {"name": unit.name, "varies": each.varies, "variant": each.name}
            yield names | _figures(each.prices, pricing.kind_of[unit]) | _size_columns(each.size)


def _figures(prices: FairPoints, kind: int) -> dict[str, float]:
    return {name: float(each[kind]) for name, each in zip(("fair_points", "low", "high"), prices, strict=True)}
