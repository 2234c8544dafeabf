"""`rebalance`: writing fair points into a roster, and finding the best list at them."""

import warnings
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from warodds.balance.arguments import check_columns, game_and_roster, given_in, priced
from warodds.balance.matchups.field_scores import field_scores
from warodds.balance.matchups.standings import standings
from warodds.balance.options import PricingKeywords, read_options, read_points
from warodds.balance.prices.gaps import gap
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.summaries import basis_of, price_rows
from warodds.balance.results import Rebalance, frame
from warodds.balance.teams.curbs import Curbing, curbing
from warodds.balance.teams.market import Market
from warodds.balance.teams.replies import thoroughness
from warodds.balance.tuning.upgrades import Upgrades
from warodds.balance.workload import FACTIONS_SEARCHED, Workload
from warodds.errors import InputError, PriceWarning, listed
from warodds.game import RosterSource
from warodds.rosters.units import Unit
from warodds.rosters.writing import check_target

COARSE_ROUNDING = 0.03
MOST_NOTES = 10
MORE_NOTES = "there are {} more such notes. The columns rounding, caveat and reason of the result have them all."
UNPLAYED = "A price is not changed while any of its rules is not played."


def rebalance(
    roster: RosterSource,
    output: str | PathLike[str] | None = None,
    *,
    step: float = 1,
    overwrite: bool = False,
    lists: bool = True,
    **keywords: Unpack[PricingKeywords],
) -> Rebalance:
    """Round the fair points, score them on fresh fights, and write them back. It also finds the best list at them.

    output: where to write the roster, if anywhere.
    step: points are rounded to multiples of this.
    overwrite: whether `output` may exist already.
    lists: whether to search for the best list, which may take several times as long as the rest.

    The other keywords are in `PricingKeywords`.
    """
    given = given_in(keywords)
    (game, roster), step = game_and_roster(keywords.get("game"), roster), read_points("step", step)
    check_columns(roster)
    if output is not None:
        check_target(Path(output), roster.origin, overwrite=overwrite)
    with priced(roster, read_options(game, roster, given), partial(Workload.rebalancing, lists=lists)) as pricing:
        if not pricing.priced:
            raise InputError(f"{roster}: no unit can be priced. {roster.units[0]}: {pricing.reasons[roster.units[0]]}")
        upgrades = Upgrades(pricing)
        new = rounded_points(pricing, upgrades, step)
        points = {
            unit: new.get(unit) or unit.points or _rounded(fair, step)
            for unit, fair in zip(pricing.priced, pricing.fair_points, strict=True)
        }
        rounded = np.array([*points.values()])
        scores = np.full(len(points), np.nan) if pricing.is_long else field_scores(pricing, rounded, "rounded").score
        ranked, options = standings(pricing, rounded, "rounded"), upgrades.rows()
        for unit, row in options.items():
            row |= {"old_points": row["points"], "points": new.get(unit, row["points"])}
        factions = list(ranked)[:FACTIONS_SEARCHED]
        budget, curbs = _curbed(pricing, upgrades, points, options, factions, step) if lists else (None, None)
    rows: dict[Unit, dict[str, Any]] = {
        unit: row | {"old_points": unit.points} for unit, row in price_rows(pricing).items()
    }
    for (unit, now), score in zip(points.items(), scores, strict=True):
        change = {"points": now, "rounding": gap(now, rows[unit]["fair_points"])}
        rows[unit] |= {"score": score} | ({} if unit.listing.unplayed else change)
    edits = {unit.name: {"points": row["points"]} for unit, row in (rows | options).items()}
    written = None if output is None else roster.save(output, edits, overwrite=overwrite)
    doubts = list(_doubts(rows | options))
    if pricing.is_long and len(doubts) > MOST_NOTES:
        doubts[MOST_NOTES:] = [MORE_NOTES.format(len(doubts) - MOST_NOTES)]
    for text in doubts:
        warnings.warn(text, PriceWarning, stacklevel=2)
    return Rebalance(
        basis_of(pricing),
        frame("rebalanced", rows.values()),
        step,
        written,
        options=frame("rebalanced_options", options.values()),
        standings=frame("standings", ranked.values()),
        budget=budget,
        best_list=curbs and curbs.before,
        changes=frame("curbs", curbs.changes if curbs else []),
        best_list_after=curbs.after if curbs and curbs.changes else None,
    )


def rounded_points(pricing: Pricing, upgrades: Upgrades, step: float) -> dict[Unit, float]:
    """The fair points of each unit and option that has any, and was wholly played."""
    points = {unit: _rounded(fair, step) for unit, fair in zip(pricing.priced, pricing.fair_points, strict=True)}
    points |= {
        unit: _in_steps(row["fair_points"], step) for unit, row in upgrades.rows().items() if "fair_points" in row
    }
    return {unit: each for unit, each in points.items() if not unit.listing.unplayed}


def _curbed(
    pricing: Pricing,
    upgrades: Upgrades,
    points: Mapping[Unit, float],
    options: Mapping[Unit, Mapping[str, Any]],
    factions: list[str],
    step: float,
) -> tuple[float | None, Curbing | None]:
    """At the new points, with the budget. There is nothing where no two different armies can spend that."""
    added = {unit: options[unit]["points"] for unit in upgrades.priced if options[unit]["points"] is not None}
    whole = {**points, **{unit: points[unit.base_unit] + each for unit, each in added.items()}}
    try:
        market = Market(pricing, upgrades, pricing.options.budget, whole)
    except InputError:
        return None, None
    stocks = market.factions(factions or None)
    return (market.budget, curbing(market, stocks, step, thoroughness(pricing.options))) if stocks else (None, None)


def _rounded(fair: float, step: float) -> float:
    """Never to nothing."""
    return max(_in_steps(fair, step), float(step))


def _in_steps(fair: float, step: float) -> float:
    exact_step = Decimal(repr(step))
    return float((Decimal(fair) / exact_step).to_integral_value(ROUND_HALF_UP) * exact_step) + 0


def _doubts(rows: Mapping[Unit, Mapping[str, Any]]) -> Iterator[str]:
    """Units that are left as they were for one reason share a note."""
    kept: dict[str, list[Unit]] = {}
    for unit, row in rows.items():
        if row.get("reason") or unit.listing.unplayed:
            kept.setdefault(row.get("reason") or UNPLAYED, []).append(unit)
        elif row.get("caveat"):
            yield f"{unit}: {row['caveat']}"
        if abs(row.get("rounding", 0)) > COARSE_ROUNDING:
            moved = f"{unit} from {row['fair_points']:.3g} to {row['points']:g}, by {abs(row['rounding']):.1%}"
            yield f"rounding moves {moved}. A smaller step would come closer."
    for reason, units in kept.items():
        yield f"{listed(units, 'and')} {'is left as it was' if len(units) == 1 else 'are left as they were'}. {reason}"
