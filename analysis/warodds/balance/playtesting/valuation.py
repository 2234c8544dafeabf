"""What the model takes each unit to be worth, which is what turns an effect into points."""

from collections.abc import Collection
from enum import IntEnum
from typing import Any

import numpy as np

from warodds.balance.fighting.draws import Whole
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import FROM_SCRATCH
from warodds.balance.tuning.upgrades import Upgrades
from warodds.battles.inputs import BEST
from warodds.battles.teams import Team
from warodds.rosters.units import Unit

LEAST_SHARE = 0.05
"""Of its unit's worth, which no option can take it below."""


class Valuation:
    """`fair` has the priced units and, if any was `fielded`, the options with their units."""

    def __init__(self, pricing: Pricing, fielded: Collection[Unit]) -> None:
        self._pricing = pricing
        self.fair: dict[Unit, float] = dict(zip(pricing.priced, pricing.fair_points.tolist(), strict=True))
        self.typical = float(np.median(pricing.fair_points[pricing.fighters])) if self.fair else FROM_SCRATCH
        self._doctrines: dict[Unit, Whole] = dict(zip(*pricing.entrants, strict=True))
        if any(unit.listing.option for unit in fielded):
            upgrades = Upgrades(pricing)
            self._doctrines.update(zip(upgrades.priced, upgrades.doctrines, strict=True))
            for unit in upgrades.priced:
                base = self.fair[unit.base_unit]
                self.fair[unit] = max(base + upgrades.points(unit)[0], LEAST_SHARE * base)

    def worth(self, unit: Unit) -> float:
        """One with no fair points is taken at its own, or else at those of a typical unit."""
        return self.fair.get(unit) or listed_points(unit) or self.typical

    def of_team(self, team: Team[Any]) -> float:
        return sum(count * self.worth(unit) for unit, count in team.entries)

    def doctrine(self, unit: Unit, scenario: str | None) -> IntEnum:
        """The one that it was priced with, which will do for a rough look at a matchup."""
        setup, tactics = self._pricing.setup, self._pricing.options.tactics
        if unit in self._doctrines:
            chosen = self._doctrines[unit][setup.scenarios.index(scenario) if scenario in setup.scenarios else 0]
        else:
            chosen = setup.options(unit, None if tactics == BEST else setup.doctrines.index(tactics))[0]
        return setup.rules.playbook.doctrines[int(chosen)]


def listed_points(unit: Unit) -> float | None:
    """With an option, those of the whole model."""
    option = unit.listing.option
    if not option:
        return unit.points
    return (
        None
        if option.points is None or unit.base_unit.points is None
        else max(unit.base_unit.points + option.points, 0)
    )
