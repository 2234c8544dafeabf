"""A formula, with the evidence for it."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from warodds.balance.formulas.model import Model
from warodds.balance.formulas.traits import Scope
from warodds.balance.results import Basis
from warodds.display import Displayed
from warodds.errors import PriceWarning, listed
from warodds.game import RosterSource
from warodds.rosters.reading import AS_IT_IS, Lent, Reading, roster_for
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

NOT_FOR_SUPPORT = "It cannot form an army alone, and the formula is only for units that can."
NO_VALUE = "The formula has no value for such stats."


class Rule(NamedTuple):
    """All that pricing a unit needs. `units` were last priced. `tables` are the roster's weapons and rules."""

    model: Model
    scope: Scope
    units: Sequence[Unit]
    tables: Mapping[str, Lent]

    def priced(self) -> pd.DataFrame:
        rows = map(self._row, self.units, self.model.points(self.scope.table(self.units)))
        return pd.DataFrame(rows).astype({"points": float, "formula_points": float})

    def _row(self, unit: Unit, points: float) -> dict[str, Any]:
        reason = NOT_FOR_SUPPORT if unit.is_support else unit.why_it_cannot_fight() or NO_VALUE * int(np.isnan(points))
        return {
            **{"name": unit.name, "points": unit.points, "formula_points": np.nan if reason else points},
            "caveat": reason or " ".join(self._doubts(unit)) or None,
        }

    def _doubts(self, unit: Unit) -> Iterator[str]:
        if outside := list(self.scope.outside(unit)):
            yield f"The formula was not tested here: {listed(outside, 'and')}."
        if unknown := self.scope.unknown(unit):
            yield f"Its price leaves out {listed(unknown, 'and')}, which the formula does not cover."


@dataclass(frozen=True, eq=False)
class Formula(Displayed):
    """`units` has the formula's points for the roster, or for the one it was `applied_to`. `own_units` is the roster.

    An `error` is a share of the fought price, and is above 0 where the formula is too dear. `held_out` is on the
    `neighbours` that were used neither to fit the formula nor to choose among the `forms`.
    """

    basis: Basis
    formula: str
    form: str
    step: float
    held_out: dict[str, float]
    units: pd.DataFrame
    own_units: pd.DataFrame
    ranges: pd.DataFrame
    no_effect: list[str]
    not_covered: list[str]
    forms: pd.DataFrame
    neighbours: pd.DataFrame
    never_even: int
    rule: Rule = field(repr=False)
    applied_to: str | None = None

    def apply(self, roster: RosterSource) -> Self:
        """The same formula, with `units` for another roster. A unit that it may misprice gives a `PriceWarning`."""
        lent = AS_IT_IS if isinstance(roster, Roster) else Reading.among(self.rule.tables)
        other = roster_for(type(self.rule.units[0]), roster, lent)
        rule = self.rule._replace(units=[*other.units, *other.options])
        units = rule.priced()
        for row in units.dropna(subset="caveat").to_dict("records"):
            warnings.warn(f"{row['name']}: {row['caveat']}", PriceWarning, stacklevel=2)
        return replace(self, units=units, rule=rule, applied_to=str(other))
