"""A formula, with the evidence for it."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from warodds.balance.formulas.model import Model
from warodds.balance.formulas.traits import Scope, Trait
from warodds.balance.formulas.yardstick import DISTANCES, FIGURES
from warodds.balance.results import Basis
from warodds.display import Displayed
from warodds.errors import PriceWarning, listed
from warodds.game import RosterSource
from warodds.rosters.reading import AS_IT_IS, Lent, ReadOptions, roster_for
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

NOT_FOR_SUPPORT = "It cannot form an army alone, and the formula is only for units that can."
NO_VALUE = "The formula has no value for such stats."


class Reads(IntEnum):
    ODDS = 0
    STATS = 1


class Rule(NamedTuple):
    """All that pricing a unit needs. `units` were last priced. `tables` are the roster's weapons and rules."""

    model: Model
    scope: Scope
    units: Sequence[Unit]
    tables: Mapping[str, Lent]

    @property
    def asked_for(self) -> list[Trait]:
        """What a reader gives of a unit. A formula of stats takes every number, so that its range can be checked."""
        used, is_of_stats = {*self.model.traits}, not self.scope.yardstick
        return [each for each in self.scope.traits.values() if each in used or (is_of_stats and not each.is_mark)]

    def priced(self) -> pd.DataFrame:
        """With each unit's figures, if the formula reads the odds. One that deals no such damage has 0."""
        table = self.scope.table(self.units)
        units = pd.DataFrame(map(self._row, self.units, self.model.points(table)))
        figures = table.reindex(columns=FIGURES if self.scope.yardstick else [])
        figures = figures.fillna(dict.fromkeys(DISTANCES.values(), 0)).rename(columns=key_of)
        return units.astype({"points": float, "formula_points": float}).join(figures)

    def _row(self, unit: Unit, points: float) -> dict[str, Any]:
        reason = NOT_FOR_SUPPORT if unit.is_support else unit.why_it_cannot_fight() or NO_VALUE * int(np.isnan(points))
        return {
            **{"name": unit.name, "points": unit.points, "formula_points": np.nan if reason else points},
            "caveat": reason or " ".join(self._doubts(unit)) or None,
        }

    def _doubts(self, unit: Unit) -> Iterator[str]:
        if outside := list(self.scope.outside(unit)):
            yield f"The formula was not tested here: {listed(outside, 'and')}."
        unknown = self.scope.unknown(unit)
        if self.scope.yardstick and (played := [name for name in unknown if name not in unit.listing.unplayed]):
            yield f"The formula was not tested on {listed(played, 'or')}, which counts only through its figures."
            unknown = list(unit.listing.unplayed)
        if unknown:
            yield f"Its price leaves out {listed(unknown, 'and')}, which the formula does not cover."


def key_of(figure: str) -> str:
    """Its column in a table of units."""
    return figure.replace(" ", "_")


@dataclass(frozen=True, eq=False)
class Formula(Displayed):
    """`units` has the formula's points for the roster, or for the one it was `applied_to`. `own_units` is the roster.

    An `error` is a share of the fought price, and is above 0 where the formula is too dear. `held_out` is on the
    `neighbours` that were used neither to fit the formula nor to choose among the `forms`. `meanings` explains the
    terms that are not plain stats. If it `reads` the odds, they are measured against the `typical_units`.
    """

    basis: Basis
    formula: str
    form: str
    step: float
    reads: str
    meanings: dict[str, str]
    typical_units: dict[str, str]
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
        lent = AS_IT_IS if isinstance(roster, Roster) else ReadOptions.among(self.rule.tables)
        other = roster_for(type(self.rule.units[0]), roster, lent)
        rule = self.rule._replace(units=[*other.units, *other.options])
        units = rule.priced()
        for row in units.dropna(subset="caveat").to_dict("records"):
            warnings.warn(f"{row['name']}: {row['caveat']}", PriceWarning, stacklevel=2)
        return replace(self, units=units, rule=rule, applied_to=str(other))
