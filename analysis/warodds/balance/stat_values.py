"""What one more of each stat is worth, in points."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warodds.balance.study import Study
from warodds.balance.uncertainty import reach, standard_error
from warodds.balance.worth import entered, rethought, warmed_up, worth
from warodds.games.rosters.units import Unit

Row = dict[str, Any]


def stat_values(study: Study) -> list[Row]:
    by_kind = {kind: list(_values(study, kind)) for kind in study.field.playing}
    return [{"unit": unit.name} | row for unit in study.priced for row in by_kind[study.kind_of[unit]]]


def _values(study: Study, kind: int) -> Iterator[Row]:
    """The unchanged unit goes through the same steps on the same dice, so a stat with no effect is worth exactly 0."""
    unit, draws = study.field.cast.units[kind], study.draws("stat values")
    changes = list(_changes(study, unit))
    challengers = entered(study, [unit, *(changed for _, changed in changes)], np.full(len(changes) + 1, kind))
    challengers = rethought(study, warmed_up(study, challengers, 2, draws), draws)
    unchanged, *others = worth(study, challengers, study.options.trials, draws)
    for (row, _), blocks in zip(changes, others, strict=True):
        gain, margin = (blocks - unchanged).mean(), reach() * standard_error(blocks - unchanged)
        points = study.prices.fair[kind] * np.expm1([gain, gain - margin, gain + margin])
        yield row | dict(zip(("points", "low", "high"), points.tolist(), strict=True))


def _changes(study: Study, unit: Unit) -> Iterator[tuple[Row, Unit]]:
    """A stat that cannot go up by one goes down by one."""
    for stat in study.arena.stats:
        value = study.arena.value(unit, stat.column)
        for change in (1, -1) if value is not None else ():
            if changed := study.arena.changed(unit, {stat.column: value + change}):
                yield {"stat": stat.column, "value": value, "change": change}, changed
                break
