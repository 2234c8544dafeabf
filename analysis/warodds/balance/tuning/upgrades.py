"""An army list's options: what each adds to the price of its unit."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.fighting.uncertainty import standard_error
from warodds.balance.options import Options, is_long
from warodds.balance.prices.doctrines import tried_in_company
from warodds.balance.prices.gaps import gap
from warodds.balance.prices.legality import why_no_army_has
from warodds.balance.prices.mixed import MORE_BATCHES, MixedSearch
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.pricing import UNPLAYED, Pricing
from warodds.balance.prices.solver import Fate, is_short
from warodds.balance.results import UNJUDGED
from warodds.balance.tuning.many_options import Likeness
from warodds.balance.tuning.worth import entered, newton_step, points_gained, rethought, worth
from warodds.battles.inputs import BEST
from warodds.language import all_of, localised, phrase, say
from warodds.rosters.listing import Option
from warodds.rosters.lists.options import only_adds
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

MIXED_TRIALS = 2
"""An option is a small part of a mixed army, so it takes this many times the fights of a unit."""
WIDEST = 1.75
"""An option whose interval is this many times the median one calls for more fights, as a unit's may."""
HALF_A_POINT = 0.5
MISPLAYED = phrase("It only adds, so it is priced at 0. The fights gave {points}, which shows a fault in the tactics.")
NOT_FOUGHT = phrase("In a long list, an option is priced only if it and its unit are wholly played.")

Row = dict[str, Any]


class Found(NamedTuple):
    """How an option played, and what it adds to its unit's log price, by block. It `borrowed` from a function."""

    doctrines: Whole
    gains: Real
    fate: int
    borrowed: float = np.nan


def option_fights(options: Options, count: int) -> int:
    """For each of so many, in the last batch."""
    return options.trials_among(count) * (MIXED_TRIALS if options.mixed and not is_long(count) else 1)


def why_not_fought(unit: Unit, roster: Roster[Any]) -> str | None:
    """A long list spends no fights on an option whose price could not be vouched for."""
    is_spared = unit.listing.option and unit.listing.unplayed and is_long(max(len(roster), len(roster.options)))
    return unit.why_it_cannot_fight() or (say(NOT_FOUGHT) if is_spared else None)


class Upgrades:
    """`priced` has those that can be, as units. `kinds` and `doctrines` follow it."""

    def __init__(self, pricing: Pricing) -> None:
        self._pricing = pricing
        self.reasons = {
            each: why_not_fought(each, pricing.roster)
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
        pricing = self._pricing
        changed = entered(pricing, options, np.array([pricing.kind_of[each.base_unit] for each in options]))
        changed = changed.following(self._doctrines(changed))
        fights = option_fights(pricing.options, len(options))
        if not is_long(len(options)):
            return list(map(Found, changed.entrants.doctrines, *self._narrowed(changed, fights)))
        likeness = Likeness(pricing, options)
        guessed = changed._replace(log_price=changed.log_price + likeness.guess)
        plain, places = self._plain_units(changed)
        both = newton_step(pricing, plain.joined(guessed), fights, pricing.draws("many options"))
        steps = both[len(plain.kind) :] - both[places]
        gains, fates = likeness.guess[:, None] + steps, np.full(len(options), Fate.PRICED)
        is_far = ~is_short(steps)
        if len(far := np.flatnonzero(is_far)):
            gains[far], fates[far] = self._searched(guessed.only(far), fights)
        gains, borrowed = likeness.drawn_in(gains, np.where(is_far, 0, steps.mean(axis=1)))
        return list(map(Found, changed.entrants.doctrines, gains, fates, borrowed))

    def _narrowed(self, options: Challengers, fights: float) -> tuple[Real, Whole]:
        """A few options are far less sure than the rest, and `check` would often flag them by chance. They fight on."""
        gains, fates = self._searched(options, fights)
        errors = np.where(fates == Fate.PRICED, standard_error(gains), 0)
        if len(wide := np.flatnonzero(errors > WIDEST * np.median(errors))):
            more, later = self._searched(options.only(wide), MORE_BATCHES * fights, "narrower options")
            pooled = np.average([gains[wide], more], axis=0, weights=[1, MORE_BATCHES])
            gains[wide] = np.where(later[:, None] == Fate.PRICED, pooled, gains[wide])
        return gains, fates

    def _searched(self, options: Challengers, fights: float, batch: str = "options") -> tuple[Real, Whole]:
        """Each one's gain and fate. Its unit fights beside it, unchanged."""
        pricing, (plain, places) = self._pricing, self._plain_units(options)
        blocks, fates = worth(pricing, plain.joined(options), fights, pricing.draws(batch), joining=True)
        own = slice(len(plain.kind), None)
        return blocks[own] - blocks[places], np.where(fates[places] == Fate.PRICED, fates[own], Fate.UNSETTLED)

    def _plain_units(self, options: Challengers) -> tuple[Challengers, Whole]:
        """Each once, and the place of each option's among them."""
        kinds, places = np.unique(options.kind, return_inverse=True)
        return entered(self._pricing, [self._pricing.field.entrants.units[kind] for kind in kinds], kinds), places

    def _doctrines(self, options: Challengers) -> Whole:
        """They are chosen as the units' are, whatever the seed."""
        pricing, search = self._pricing, self._pricing.preparation.search
        chosen = rethought(pricing, options._replace(log_price=search.log_prices[options.kind]), stage("options"))
        doctrines = chosen.entrants.doctrines.copy()
        if isinstance(search, MixedSearch) and pricing.options.mixed and pricing.options.tactics == BEST:
            new = np.flatnonzero(
                [not pricing.setup.options_in_company(each.base_unit) for each in options.entrants.units]
            )
            doctrines[new] = tried_in_company(pricing.runner, search, chosen.only(new), stage("company"))
        return doctrines

    def _row(self, unit: Unit, option: Option) -> Row:
        unplayed = self._pricing.unplayed(unit)
        row = {"unit": unit.base_unit.name, "option": option.name, "points": option.points, "borderline": False}
        row["not_played"] = ", ".join(unplayed) or None
        if reason := self.reasons[unit]:
            return row | {"verdict": "unpriced", "reason": reason} | self._bounds(unit)
        fair, low, high = self.points(unit)
        row |= {"fair_points": fair, "low": low, "high": high, "borrowed": self.found[unit].borrowed}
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
