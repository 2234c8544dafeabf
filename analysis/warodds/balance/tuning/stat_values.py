"""What one more of each stat, and each special rule, is worth in points."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warodds.balance.prices.pricing import Pricing
from warodds.balance.tuning.worth import entered, points_gained, rethought, worth
from warodds.rosters.special.lacking import without_each_rule
from warodds.rosters.units import Unit
from warodds.rosters.weapon_stats import tunable_stats, with_tuned_stats
from warodds.rosters.weapons import weapons_of

Row = dict[str, Any]


def stat_values(pricing: Pricing) -> list[Row]:
    """Twins share their fights, unless their rules have other names or their weapons another order."""
    keys = {
        unit: (
            pricing.kind_of[unit],
            *(each.name for each in unit.listing.rules),
            *(each.figures for each in weapons_of(unit)),
        )
        for unit in pricing.priced
    }
    values = {key: list(_values(pricing, unit)) for key, unit in {key: unit for unit, key in keys.items()}.items()}
    return [{"unit": unit.name} | row for unit, key in keys.items() for row in values[key]]


def _values(pricing: Pricing, unit: Unit) -> Iterator[Row]:
    """The unchanged unit goes through the same steps on the same dice, so a stat with no effect is worth exactly 0."""
    kind, draws, changes = pricing.kind_of[unit], pricing.draws("stat values"), list(_changes(unit))
    units = [pricing.field.entrants.units[kind], *(changed for _, changed in changes)]
    challengers = rethought(pricing, entered(pricing, units, np.full(len(units), kind)), draws)
    unchanged, *others = worth(pricing, challengers, pricing.options.trials, draws).blocks
    for (row, _), blocks in zip(changes, others, strict=True):
        points, low, high = points_gained(pricing, kind, blocks - unchanged)
        figures = (0 - points, 0 - high, 0 - low) if row["is_rule"] else (points, low, high)
        yield row | dict(zip(("points", "low", "high"), figures, strict=True))


def _changes(unit: Unit) -> Iterator[tuple[Row, Unit]]:
    """A stat that cannot go up by one goes down by one. A rule is worth what the unit loses without it."""
    for name, stat in tunable_stats(unit).items():
        for change in (1, -1):
            if changed := with_tuned_stats(unit, {name: stat.value + change}):
                yield {"stat": name, "value": stat.value, "change": change, "is_rule": False}, changed
                break
    for name, without in without_each_rule(unit):
        yield {"stat": name, "value": 0, "change": 1, "is_rule": True}, without
