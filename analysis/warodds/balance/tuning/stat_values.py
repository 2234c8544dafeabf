"""What one more of each stat is worth, in points."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warodds.balance.fighting.uncertainty import reach, standard_error
from warodds.balance.prices.pricing import Pricing
from warodds.balance.tuning.worth import entered, rethought, warmed_up, worth
from warodds.rosters.units import Unit

Row = dict[str, Any]


def stat_values(pricing: Pricing) -> list[Row]:
    by_kind = {kind: list(_values(pricing, kind)) for kind in pricing.field.playing}
    return [{"unit": unit.name} | row for unit in pricing.priced for row in by_kind[pricing.kind_of[unit]]]


def _values(pricing: Pricing, kind: int) -> Iterator[Row]:
    """The unchanged unit goes through the same steps on the same dice, so a stat with no effect is worth exactly 0."""
    unit, draws = pricing.field.cast.units[kind], pricing.draws("stat values")
    changes = list(_changes(unit))
    challengers = entered(pricing, [unit, *(changed for _, changed in changes)], np.full(len(changes) + 1, kind))
    challengers = rethought(pricing, warmed_up(pricing, challengers, 2, draws), draws)
    unchanged, *others = worth(pricing, challengers, pricing.options.trials, draws)
    for (row, _), blocks in zip(changes, others, strict=True):
        gain, margin = (blocks - unchanged).mean(), reach() * standard_error(blocks - unchanged)
        points = pricing.prices.fair[kind] * np.expm1([gain, gain - margin, gain + margin])
        yield row | dict(zip(("points", "low", "high"), points.tolist(), strict=True))


def _changes(unit: Unit) -> Iterator[tuple[Row, Unit]]:
    """A stat that cannot go up by one goes down by one."""
    for stat in unit.stats:
        value = unit.stat(stat.column)
        for change in (1, -1) if value is not None else ():
            if changed := unit.with_stats({stat.column: value + change}):
                yield {"stat": stat.column, "value": value, "change": change}, changed
                break
