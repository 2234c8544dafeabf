"""An army list's options: what each adds to the price of its unit."""

from typing import Any, cast

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.prices.doctrines import tried_in_company
from warodds.balance.prices.gaps import gap
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.pricing import UNPLAYED, Pricing
from warodds.balance.tuning.worth import entered, points_gained, rethought, warmed_up, worth
from warodds.battles.inputs import BEST
from warodds.language import all_of, localised, phrase, say
from warodds.rosters.listing import Option
from warodds.rosters.lists.options import only_adds
from warodds.rosters.units import Unit

MIXED_TRIALS = 2
"""An option is a small part of a mixed army, so it takes this many times the fights of a unit."""
HALF_A_POINT = 0.5
MISPLAYED = phrase("It only adds, so it is priced at 0. The fights gave {points}, which shows a fault in the tactics.")

Row = dict[str, Any]


class Upgrades:
    """`priced` has those that can be, as units. `gains` has what each adds to its unit's log price, by block."""

    def __init__(self, pricing: Pricing) -> None:
        self._pricing = pricing
        self.reasons = {
            each: each.why_it_cannot_fight() or pricing.reasons[each.base_unit] for each in pricing.roster.options
        }
        self.priced = [each for each, reason in self.reasons.items() if not reason]
        self.kinds = np.array([pricing.kind_of[each.base_unit] for each in self.priced], np.int64)
        self.doctrines = pricing.field.cast.doctrines[self.kinds]
        self.gains: dict[Unit, Real] = dict(zip(self.priced, self._fought() if self.priced else (), strict=True))

    def points(self, unit: Unit) -> tuple[float, float, float]:
        """An option that only adds can lose only through the tactics, and a list must not pay players to take it."""
        fair, low, high = self._fought_points(unit)
        return (max(fair, 0), max(low, 0), max(high, 0)) if only_adds(unit) else (fair, low, high)

    def _fought_points(self, unit: Unit) -> tuple[float, float, float]:
        return points_gained(self._pricing, self._pricing.kind_of[unit.base_unit], self.gains[unit])

    def rows(self) -> dict[Unit, Row]:
        return {unit: self._row(unit, cast(Option, unit.listing.option)) for unit in self.reasons}

    def _fought(self) -> Real:
        """Doctrines are chosen as the units' are, whatever the seed. Each unit fights beside its options, unchanged."""
        pricing, (kinds, places) = self._pricing, np.unique(self.kinds, return_inverse=True)
        units = [*(pricing.field.cast.units[kind] for kind in kinds), *self.priced]
        challengers = entered(pricing, units, np.concatenate([kinds, self.kinds]))
        rough = challengers._replace(log_price=pricing.preparation.search.log_prices[challengers.kind])
        chosen = rethought(pricing, rough.only(np.arange(len(kinds), len(units))), stage("options"))
        self.doctrines, search = chosen.cast.doctrines, pricing.preparation.search
        if isinstance(search, MixedSearch) and pricing.options.tactics == BEST:
            new = np.flatnonzero([not pricing.setup.options_in_company(each.base_unit) for each in self.priced])
            self.doctrines[new] = tried_in_company(pricing.runner, search, chosen.only(new), stage("company"))
        challengers.cast.doctrines[len(kinds) :] = self.doctrines
        share = MIXED_TRIALS if pricing.options.mixed else 1
        draws, fights = pricing.draws("options"), pricing.options.trials * share
        blocks = worth(pricing, warmed_up(pricing, challengers, 2, draws), fights, draws)
        return np.asarray(blocks[len(kinds) :] - blocks[places])

    def _row(self, unit: Unit, option: Option) -> Row:
        row = {"unit": option.base.name, "option": option.name, "points": option.points, "borderline": False}
        if reason := self.reasons[unit]:
            return row | {"verdict": "unpriced", "reason": reason}
        fair, low, high = self.points(unit)
        caveat, (fought, _, at_most) = None, self._fought_points(unit)
        if unit.listing.unplayed:
            caveat = say(UNPLAYED, names=all_of(unit.listing.unplayed))
        elif at_most < high:
            caveat = say(MISPLAYED, points=localised(f"{fought:.2g}"))
        verdict = self._verdict(option, fair, low, high)
        row |= {"fair_points": fair, "low": low, "high": high, "verdict": verdict, "caveat": caveat}
        row["gap"] = gap(option.points, fair) if low > 0 else None  # it would be a share of what may be nothing
        return row | {"borderline": any(self._verdict(option, end, end, end) != verdict for end in (low, high))}

    def _verdict(self, option: Option, fair: float, low: float, high: float) -> str:
        """A tenth of a cheap option is less than a list can print, so there must also be a gap beyond the interval."""
        if option.points is None:
            return "priced"
        pricing, tolerance = self._pricing, self._pricing.options.tolerance
        rounding = HALF_A_POINT * (option.points % 1 == 0)
        slack = max(rounding, tolerance / 4 * pricing.prices.fair[pricing.kind_of[option.base]])
        if option.points < min(fair - tolerance * abs(fair), low - slack):
            return "under-costed"
        return "over-costed" if option.points > max(fair + tolerance * abs(fair), high + slack) else "fair"
