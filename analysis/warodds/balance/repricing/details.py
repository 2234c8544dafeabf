"""What `balance` says of each unit beside its price, found for prices that are known already."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import product
from math import log
from typing import Any

import numpy as np

from warodds.balance.matchups.scores import matchups_of, pairings_for_a_pair, play_matchups
from warodds.balance.prices.pricing import Pricing, running
from warodds.balance.prices.summaries import variant_rows
from warodds.balance.prices.variants import price_variants
from warodds.balance.repricing.reuse import PricedDraft
from warodds.balance.workload import Workload
from warodds.engine.workers import Progress
from warodds.rosters.units import Unit

Row = dict[str, Any]

USUAL_UNITS = 6
SIZE_WEIGHT = 0.05
"""In choosing an example, an army of twice the usual size is as bad as a gap in points of this many times log 2."""
IN_POINTS = ("fair_points", "low", "high", "mean_points")


class Variants:
    """Each price by scenario, size of army and way of playing.

    It is found for a draft that `fought`, and serves any later one that took over those fights.
    """

    def __init__(self, fought: PricedDraft, progress: Progress) -> None:
        draft, self._rows = fought.draft, dict[Hashable, tuple[float, list[Row]]]()
        with _fighting_on(fought, progress, Workload(draft.roster, draft.options).variants()) as pricing:
            by_name: dict[str, list[Row]] = {}
            for row in variant_rows(pricing, price_variants(pricing)):
                by_name.setdefault(row["name"], []).append(row)
        for unit, fair in zip(pricing.priced, pricing.fair_points, strict=True):
            self._rows[draft.profiles[unit]] = fair, by_name.get(unit.name, [])

    def rows(self, priced: PricedDraft) -> dict[str, list[Row]]:
        """By the unit's name, and on that draft's scale of points."""
        found = {}
        for unit, fair in zip(priced.pricing.priced, priced.pricing.fair_points, strict=True):
            was, rows = self._rows[priced.draft.profiles[unit]]
            found[unit.name] = [
                row | {each: row[each] * fair / was for each in IN_POINTS if each in row} for row in rows
            ]
        return found


def price_range(fair_points: float, variants: list[Row]) -> tuple[float, float]:
    prices = [fair_points, *(row["fair_points"] for row in variants)]
    return float(np.nanmin(prices)), float(np.nanmax(prices))


def matchups(priced: PricedDraft, unit: str, progress: Progress) -> list[Row]:
    """At the roster's own points. A short roster plays every pair, as `balance` does, and a long one the unit's."""
    units = len(priced.pricing.fighters)
    fights = (2 if priced.pricing.is_long else units) * (units - 1) * pairings_for_a_pair(priced.pricing.trials, units)
    with _fighting_on(priced, progress, fights) as pricing:
        if pricing.is_long:
            return matchups_of(pricing, pricing.listed_points, pricing.roster[unit])
        return play_matchups(pricing, pricing.listed_points, "matchups").rows()


def example_teams(priced: PricedDraft, name: str, against: str) -> tuple[dict[str, int], dict[str, int]]:
    """Two armies of one kind, of about the usual size, whose own points are as nearly equal as can be.

    A unit that cannot form an army is instead added to one of the opponent's kind.
    """
    pricing, roster = priced.pricing, priced.draft.roster
    points: dict[Unit, float] = dict(zip(pricing.priced, pricing.listed_points, strict=True))
    unit, other = roster[name], roster[against]
    counts = range(1, int(pricing.setup.most_units.min()) + 1)

    def fault(own: int, theirs: int) -> float:
        cost = points[unit] + (own - 1) * points[other] if unit.is_support else own * points[unit]
        return abs(log(cost / theirs / points[other])) + SIZE_WEIGHT * abs(log((own + theirs) / 2 / USUAL_UNITS))

    own, theirs = min(product(counts[unit.is_support :], counts), key=lambda pair: fault(*pair))
    return {name: 1, against: own - 1} if unit.is_support else {name: own}, {against: theirs}


@contextmanager
def _fighting_on(priced: PricedDraft, progress: Progress, fights: float) -> Iterator[Pricing]:
    """Its own runner has stopped."""
    with running(replace(priced.pricing.options, progress=progress), fights) as runner:
        pricing = copy(priced.pricing)
        pricing.runner = runner
        yield pricing
