"""The smallest changes of stats that make a unit worth a price."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.prices.pricing import Pricing
from warodds.balance.tuning.worth import entered, repriced, rethought, worth
from warodds.errors import InputError, listed, unknown_name
from warodds.rosters.headings import column_named
from warodds.rosters.names import name_key
from warodds.rosters.units import Unit
from warodds.rosters.weapon_stats import tunable_stats, with_tuned_stats

MOST_STEPS = 12
MOST_SUGGESTIONS = 5
FOR_VARIETY = 3
"""A suggestion may have so many more steps than the shortest."""
BEAM, TRIED, RETRIES = 4, 12, 3
SEARCH_FIGHTS = 1500
LEAST_EFFECT = 0.005

Step = tuple[str, int]
Edit = tuple[Step, ...]
"""Steps in order of column. Each adds an amount to a stat, and may be there several times."""
Row = dict[str, Any]


def locked_stats(unit: Unit, lock: str | Iterable[str]) -> list[str]:
    """A stat of its weapons also answers to its column, to the weapon's name, and to `weapons`."""
    answers = {stat.column: {stat.column} for stat in unit.stats}
    for name, (_, _, column, weapon) in tunable_stats(unit).items():
        if weapon:
            answers[name] = set(map(name_key, [name, column, weapon, f"{weapon} {column}", "weapons"]))
    locked = set()
    for name in (each.strip() for part in ([lock] if isinstance(lock, str) else lock) for each in str(part).split(",")):
        keys = {column_named(name, type(unit)), name_key(name)}
        if not (found := {stat for stat, own in answers.items() if own & keys}):
            raise InputError(unknown_name("lock: the stat", name, answers))
        locked |= found
    return [stat for stat in answers if stat in locked]


class Tuner:
    """A beam search over ever longer edits. The effects of single steps pick what to try, and fights decide."""

    def __init__(self, pricing: Pricing, unit: Unit, points: float, locked: Collection[str]) -> None:
        self._pricing, self._unit, self._points = pricing, unit, points
        self._kind, self._fights = pricing.kind_of[unit], SEARCH_FIGHTS * pricing.runner.effort
        self._gains: dict[Edit, float] = {(): 0.0}
        self._stats, self._refuted = tunable_stats(unit), set[Edit]()
        free = ((name, each.stride) for name, each in self._stats.items() if name not in locked)
        steps = [(name, sign * stride) for name, stride in free for sign in (1, -1)]
        self._steps = [step for step in steps if self._edited((step,))]

    @property
    def already_fits(self) -> bool:
        return self._distance(()) <= self._pricing.options.tolerance

    def suggestions(self) -> list[Row]:
        """Those that fresh fights confirm, shortest first, and no two of which change the same stat.

        If there are none, it gives the nearest that was found.
        """
        if self.already_fits or not self._steps:
            return []
        self._keep_steps_that_matter()
        confirmed: dict[Edit, Row] = {}
        while len(confirmed) < MOST_SUGGESTIONS:
            if not (found := self._shortest(min([MOST_STEPS, *(len(edit) + FOR_VARIETY for edit in confirmed)]))):
                break
            confirmed |= found
            used = {column for edit in confirmed for column, _ in edit}
            self._steps = [step for step in self._steps if step[0] not in used]
        nearest = min(self._gains, key=self._distance)
        rows = confirmed or self._confirm([nearest] if nearest else [])
        return sorted(rows.values(), key=lambda row: (row["steps"], abs(self._points / row["fair_points"] - 1)))

    def _shortest(self, longest: int) -> dict[Edit, Row]:
        """One that is confirmed, of the steps that are left."""
        edits: list[Edit] = [(step,) for step in self._steps]
        while edits:
            near = [edit for edit in edits if self._distance(edit) <= self._pricing.options.tolerance]
            for edit in sorted({*near} - self._refuted, key=lambda each: (self._distance(each), each))[:RETRIES]:
                if (row := self._confirm([edit]).get(edit)) and row["confirmed"]:
                    return {edit: row}
                self._refuted.add(edit)
            edits = self._longer(edits) if len(edits[0]) < longest else []
        return {}

    def _keep_steps_that_matter(self) -> None:
        """A step whose effect cannot be seen would only pad a suggestion, so it is dropped."""
        challengers = self._entered([(), *((step,) for step in self._steps)])
        draws = self._pricing.draws("single steps")
        blocks = worth(self._pricing, challengers, 2 * self._fights, draws).blocks
        gains = blocks[1:] - blocks[0]
        seen = np.abs(gains.mean(axis=1)) > np.maximum(2 * standard_error(gains), LEAST_EFFECT)
        self._gains |= {
            (step,): gain for step, gain, kept in zip(self._steps, gains.mean(axis=1), seen, strict=True) if kept
        }
        self._steps = [step for step in self._steps if (step,) in self._gains]

    def _longer(self, edits: Sequence[Edit]) -> list[Edit]:
        """The likeliest edits that are one step longer, tried out."""
        guesses: dict[Edit, float] = {}
        parents = sorted(edits, key=self._distance)
        for parent in parents if len(edits[0]) == 1 else parents[:BEAM]:
            for column, amount in self._steps:
                edit = tuple(sorted([*parent, (column, amount)]))
                if (column, -amount) not in parent and self._edited(edit):
                    guesses.setdefault(edit, self._gains[parent] + self._gains[((column, amount),)])
        chosen = sorted(guesses, key=lambda edit: abs(self._miss(guesses[edit])))[:TRIED]
        if new := [edit for edit in chosen if edit not in self._gains]:
            self._gains |= {edit: guesses[edit] for edit in new}
            self._measure(new)
        return chosen

    def _measure(self, edits: Sequence[Edit]) -> None:
        """One that has no price keeps its guess."""
        pricing, draws = self._pricing, self._pricing.draws(f"search {len(edits[0])}")
        blocks = worth(pricing, self._entered(edits), self._fights, draws).blocks
        gains = blocks.mean(axis=1) - pricing.search.log_prices[self._kind]
        self._gains |= {edit: gain for edit, gain in zip(edits, gains, strict=True) if not np.isnan(gain)}

    def _confirm(self, edits: Sequence[Edit]) -> dict[Edit, Row]:
        """The whole roster is priced again for each, since a changed unit changes what the others are worth."""
        if not edits:
            return {}
        draws = self._pricing.draws("confirmation")
        challengers = rethought(self._pricing, self._entered(edits), draws)
        rows = {}
        for number, edit in enumerate(edits):
            prices = repriced(self._pricing, self._unit, challengers.only(np.array([number])), draws.then(edit))
            if prices:
                rows[edit] = self._row(edit, *prices)
                self._gains[edit] = np.log(prices[0] / self._pricing.prices.fair[self._kind])
        return rows

    def _row(self, edit: Edit, fair: float, low: float, high: float) -> Row:
        changes = self._values(edit)
        text = self._described(changes)
        row = {"change": text, "steps": len(edit), "fair_points": fair, "low": low, "high": high}
        return row | {"confirmed": abs(self._points / fair - 1) <= self._pricing.options.tolerance, "stats": changes}

    def _described(self, changes: Mapping[str, float]) -> str:
        """A weapon was changed for this unit alone. Where others have it too, that takes a new row in its table."""
        stats = [(self._stats[name], value) for name, value in changes.items()]
        text = ", ".join(f"{each.weapon or ''} {each.column} {each.value} to {value}".strip() for each, value in stats)
        roster = self._pricing.roster
        others = [each for each in (*roster, *roster.options) if each.base_unit is not self._unit]
        weapons = dict.fromkeys(each.weapon for each, _ in stats if each.weapon)
        carried = {each.name for other in others for each in other.listing.weapons}
        shared = [each for each in weapons if each.name in carried]
        return f"{text} (on its own copy of {listed(shared, 'and')}, which other units keep)" if shared else text

    def _miss(self, gain: float) -> float:
        return float(self._points / (self._pricing.prices.fair[self._kind] * np.exp(gain)) - 1)

    def _distance(self, edit: Edit) -> float:
        return abs(self._miss(self._gains[edit]))

    def _values(self, edit: Edit) -> dict[str, float]:
        values = {column: self._stats[column].value for column, _ in edit}
        for column, amount in edit:
            values[column] += amount
        return values

    def _edited(self, edit: Edit) -> Unit | None:
        changed = with_tuned_stats(self._unit, self._values(edit))
        return changed if changed and self._unit.might_become(changed) else None

    def _entered(self, edits: Sequence[Edit]) -> Challengers:
        units, guesses = [unit for unit in map(self._edited, edits) if unit], [self._gains.get(e, 0) for e in edits]
        return entered(self._pricing, units, np.full(len(edits), self._kind), np.array(guesses))
