"""What differs between two studies that rolled the same dice, apart from noise."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.special import stdtrit

from warodds.balance.bouts import Cast
from warodds.balance.draws import Real
from warodds.balance.matchups import bouts_for_a_pair, play_pairs
from warodds.balance.referee import Played
from warodds.balance.study import Study
from warodds.balance.uncertainty import reach, resampled
from warodds.games.fights.arena import Arena
from warodds.games.rosters.roster import Roster
from warodds.games.rosters.units import Unit

Row = dict[str, Any]
Pair = tuple[Unit, Unit]

SMALLEST_CHANGE = 0.01
"""Paired trials can show a change of a fraction of a percent, which no designer would act on."""


def inherited_doctrines(old: Study, roster: Roster[Any], arena: Arena[Any]) -> dict[bytes, list[int]]:
    """By profile. Where no fight can differ, the new study chooses as the old one did, and repeats it to the digit."""
    profiles = {arena.identity(unit) for unit in roster if not arena.obstacle(unit)}
    if arena.fingerprint == old.arena.fingerprint and profiles == set(map(arena.identity, old.kind_of)):
        return {}
    return dict(zip(map(arena.identity, old.priced), old.cast.doctrines.tolist(), strict=True))


def priced_in_both(old: Study, new: Study) -> list[Pair]:
    pairs = ((unit, new.roster.find(unit.name)) for unit in old.priced)
    return [(unit, later) for unit, later in pairs if later and not new.reasons[later]]


def price_changes(old: Study, new: Study) -> list[Row]:
    """New prices are put on the old scale, by the median of the units whose stats are unchanged."""
    pairs = priced_in_both(old, new)
    before, after = ([study.kind_of[pair[side]] for pair in pairs] for side, study in enumerate((old, new)))
    untouched = [old.arena.identity(unit) == new.arena.identity(later) for unit, later in pairs]
    new_points, changes = new.prices.fair, {}
    if pairs:
        blocks = new.solution.blocks[:, after] - old.solution.blocks[:, before]
        samples = np.vstack([blocks.mean(axis=0), resampled(blocks)])
        shifts = np.median(samples[:, untouched if any(untouched) else slice(None)], axis=1, keepdims=True)
        gains, errors = (samples - shifts)[0], (samples - shifts)[1:].std(axis=0)
        new_points = new_points * old.prices.fair[before[0]] * np.exp(gains[0]) / new_points[after[0]]
        changes = {
            unit: _change(gain, error, len(pairs)) for (unit, _), gain, error in zip(pairs, gains, errors, strict=True)
        }
    added = [(None, unit) for unit in new.roster if unit.name not in old.roster]
    everyone: list[tuple[Any, Any]] = [*((unit, new.roster.find(unit.name)) for unit in old.roster), *added]
    return [
        {"name": (unit or later).name, "edit": _edit(unit, later), "reason": new.reasons.get(later)}
        | {"changed": bool(unit and later and bool(old.reasons[unit]) != bool(new.reasons[later]))}
        | {"old_fair_points": _fair(old, unit, old.prices.fair), "new_fair_points": _fair(new, later, new_points)}
        | changes.get(unit, {})
        for unit, later in everyone
    ]


def _change(gain: float, error: float, comparisons: int) -> Row:
    change, low, high = np.expm1([gain, gain - reach() * error, gain + reach() * error]).tolist()
    changed = abs(gain) > reach(comparisons) * error and abs(change) >= SMALLEST_CHANGE
    return {"change": change, "low": low, "high": high, "changed": bool(changed)}


def _fair(study: Study, unit: Unit | None, points: Real) -> float | None:
    return None if unit is None or study.reasons[unit] else float(points[study.kind_of[unit]])


def _edit(unit: Unit | None, later: Unit | None) -> str | None:
    if unit is None or later is None:
        return "added" if later else "removed"
    before, after = unit.columns(), later.columns()
    edits = (f"{name} {_text(before[name])} to {_text(after[name])}" for name in before if before[name] != after[name])
    return ", ".join(edits) or None


def _text(value: object) -> str:
    return "blank" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def matchup_changes(old: Study, new: Study) -> Iterator[Row]:
    """Each at its roster's own points. A unit with none keeps its old fair price, or the edit would be priced away."""
    pairs = priced_in_both(old, new)
    bouts = bouts_for_a_pair(old.options.trials, len(pairs))
    before, after, squares = np.zeros((3, len(pairs), len(pairs)))
    for was, now in zip(*(_play(study, old, pairs, side, bouts) for side, study in enumerate((old, new))), strict=True):
        place = tuple(was.bouts.unit[..., 0].T)
        for totals, amounts in ((before, was.score), (after, now.score), (squares, (now.score - was.score) ** 2)):
            np.add.at(totals, place, amounts / bouts)
    errors = np.sqrt(np.maximum(squares - (after - before) ** 2, 0) / (bouts - 1))
    one, every = (stdtrit(bouts - 1, 1 - 0.025 / max(count, 1)) for count in (1, len(pairs) * (len(pairs) - 1) / 2))
    for a, b in zip(*np.triu_indices(len(pairs), 1), strict=True):
        change, error = after[a, b] - before[a, b], errors[a, b]
        yield {
            **{"a": pairs[a][0].name, "b": pairs[b][0].name, "old_score": before[a, b], "new_score": after[a, b]},
            **{"change": change, "low": change - one * error, "high": change + one * error},
            "changed": bool(abs(change) > every * error and abs(change) >= SMALLEST_CHANGE),
        }


def _play(study: Study, old: Study, pairs: list[Pair], side: int, bouts: int) -> Iterator[Played]:
    units = tuple(pair[side] for pair in pairs)
    fallbacks = (old.prices.fair[old.kind_of[unit]] for unit, _ in pairs)
    points = [fair if unit.points is None else unit.points for unit, fair in zip(units, fallbacks, strict=True)]
    cast = Cast(units, study.field.cast.doctrines[[study.kind_of[unit] for unit in units]])
    return play_pairs(study.referee, cast, np.maximum(points, 1e-9), bouts, study.draws("matchups"))
