"""An army list's options: what each adds to the price of its unit."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.prices.doctrines import tried_in_company
from warodds.balance.prices.gaps import gap
from warodds.balance.prices.legality import why_no_army_has
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.pricing import UNPLAYED, Pricing
from warodds.balance.prices.solver import Fate
from warodds.balance.results import UNJUDGED
from warodds.balance.tuning.worth import entered, points_gained, rethought, worth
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


class Found(NamedTuple):
    """How an option played, and what it adds to its unit's log price, by block."""

    doctrines: Whole
    gains: Real
    fate: int


class Upgrades:
    """`priced` has those that can be, as units. `kinds` and `doctrines` follow it."""

    def __init__(self, pricing: Pricing) -> None:
        self._pricing = pricing
        self.reasons = {
            each: each.why_it_cannot_fight()
            or pricing.reasons[each.base_unit]
            or why_no_army_has(each, pricing.kind_of[each.base_unit], pricing.field)
            for each in pricing.roster.options
        }
        able = [each for each, reason in self.reasons.items() if not reason]
        self.found = dict(zip(able, self._fought(able) if able else (), strict=True))
        self.reasons |= {each: pricing.reason_for(found.fate) for each, found in self.found.items()}
        self.priced = [each for each in able if not self.reasons[each]]
        self.gains = {each: self.found[each].gains for each in self.priced}
        self.kinds = np.array([pricing.kind_of[each.base_unit] for each in self.priced], np.int64)
        doctrines = np.array([self.found[each].doctrines for each in self.priced], np.int64)
        self.doctrines = doctrines.reshape(len(self.priced), len(pricing.setup.scenarios))

    def points(self, unit: Unit) -> tuple[float, float, float]:
        """An option that only adds can lose only through the tactics, and a list must not pay players to take it."""
        fair, low, high = self._fought_points(unit)
        return (max(fair, 0), max(low, 0), max(high, 0)) if only_adds(unit) else (fair, low, high)

    def _fought_points(self, unit: Unit) -> tuple[float, float, float]:
        return points_gained(self._pricing, self._pricing.kind_of[unit.base_unit], self.gains[unit])

    def rows(self) -> dict[Unit, Row]:
        return {unit: self._row(unit, cast(Option, unit.listing.option)) for unit in self.reasons}

    def _fought(self, options: Sequence[Unit]) -> list[Found]:
        """Each unit fights beside its options, unchanged."""
        pricing = self._pricing
        own_kinds = np.array([pricing.kind_of[each.base_unit] for each in options])
        kinds, places = np.unique(own_kinds, return_inverse=True)
        changed = entered(pricing, options, own_kinds)
        changed = changed.following(self._doctrines(changed))
        unchanged = entered(pricing, [pricing.field.cast.units[kind] for kind in kinds], kinds)
        trials = pricing.options.trials_among(len(options)) if pricing.is_long else pricing.options.trials
        fights = trials * (MIXED_TRIALS if pricing.options.mixed else 1)
        blocks, fates = worth(pricing, unchanged.joined(changed), fights, pricing.draws("options"), joining=True)
        fates = np.where(fates[places] == Fate.PRICED, fates[len(kinds) :], Fate.UNSETTLED)
        return list(map(Found, changed.cast.doctrines, blocks[len(kinds) :] - blocks[places], fates))

    def _doctrines(self, options: Challengers) -> Whole:
        """They are chosen as the units' are, whatever the seed."""
        pricing, search = self._pricing, self._pricing.preparation.search
        chosen = rethought(pricing, options._replace(log_price=search.log_prices[options.kind]), stage("options"))
        doctrines = chosen.cast.doctrines.copy()
        if isinstance(search, MixedSearch) and pricing.options.mixed and pricing.options.tactics == BEST:
            new = np.flatnonzero([not pricing.setup.options_in_company(each.base_unit) for each in options.cast.units])
            doctrines[new] = tried_in_company(pricing.runner, search, chosen.only(new), stage("company"))
        return doctrines

    def _row(self, unit: Unit, option: Option) -> Row:
        unplayed = self._pricing.unplayed(unit)
        row = {"unit": unit.base_unit.name, "option": option.name, "points": option.points, "borderline": False}
        row["not_played"] = ", ".join(unplayed) or None
        if reason := self.reasons[unit]:
            return row | {"verdict": "unpriced", "reason": reason} | self._bounds(unit)
        fair, low, high = self.points(unit)
        row |= {"fair_points": fair, "low": low, "high": high}
        if unplayed:
            return row | {"verdict": UNJUDGED, "caveat": say(UNPLAYED, names=all_of(unplayed))}
        fought, _, at_most = self._fought_points(unit)
        row["verdict"] = verdict = self._verdict(unit, fair, low, high)
        row["caveat"] = say(MISPLAYED, points=localised(f"{fought:.2g}")) if at_most < high else None
        row["gap"] = gap(option.points, fair) if low > 0 else None  # it would be a share of what may be nothing
        return row | {"borderline": any(self._verdict(unit, end, end, end) != verdict for end in (low, high))}

    def _bounds(self, unit: Unit) -> Row:
        """On the points that it adds."""
        if unit not in self.found:
            return {}
        base = self._pricing.prices.fair[self._pricing.kind_of[unit.base_unit]]
        return {name: whole - base for name, whole in self._pricing.bounds_for(self.found[unit].fate).items()}

    def _verdict(self, unit: Unit, fair: float, low: float, high: float) -> str:
        """A tenth of a cheap option is less than a list can print, so there must also be a gap beyond the interval."""
        if (option := cast(Option, unit.listing.option)).points is None:
            return "priced"
        pricing, tolerance = self._pricing, self._pricing.options.tolerance
        rounding = HALF_A_POINT * (option.points % 1 == 0)
        slack = max(rounding, tolerance / 4 * pricing.prices.fair[pricing.kind_of[unit.base_unit]])
        if option.points < min(fair - tolerance * abs(fair), low - slack):
            return "under-costed"
        return "over-costed" if option.points > max(fair + tolerance * abs(fair), high + slack) else "fair"
