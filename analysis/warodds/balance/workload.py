"""How many fights a tool will take, roughly: enough to refuse too many, and to say how long is left."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.field import gather_field
from warodds.balance.matchups.free_extras import fights_each_way
from warodds.balance.matchups.scores import pairings_for_a_pair
from warodds.balance.matchups.standings import TRIALS_SHARE, standings
from warodds.balance.options import Opponents, Options, is_long
from warodds.balance.prices.long_rosters import WARM_UP
from warodds.balance.prices.mixed import MORE_BATCHES
from warodds.balance.prices.pricing import PURE_TRIALS, Pricing
from warodds.balance.prices.variants import variant_trials
from warodds.balance.teams.competition import FOR_BALANCE, FOR_LISTS, Depths, fights_in_a_competition
from warodds.balance.teams.market import LONGEST_STOCK
from warodds.balance.teams.replies import thoroughness
from warodds.balance.teams.synergy import fights_for_pairs
from warodds.balance.tuning.upgrades import option_fights, why_not_fought
from warodds.battles.inputs import BEST
from warodds.errors import InputError, PriceWarning
from warodds.questions.effort import EFFORTS
from warodds.questions.sampling import check_fights
from warodds.rosters.army import faction_key
from warodds.rosters.roster import Roster
from warodds.rosters.weapon_stats import tunable_stats

MOST_UNITS = MOST_OPTIONS = 2000
MOST_UNITS_IN_MATCHUPS = 1000
FACTIONS_SEARCHED = 3
"""For teams, in a long roster."""
A_CURB, A_PICK = 250_000, 2500

# Fights that do not depend on the trials, as counted on the bundled rosters.
SEARCH, RACE_SHARE, VARIANT, STAT, TUNING = 3500, 0.03, 200, 4000, 200_000
LONG_RACE = 1 / 4
SEARCHED_IN_A_SECOND, LONGEST_SEARCH_HOURS = 5, 12


@dataclass(frozen=True)
class Workload:
    roster: Roster[Any]
    options: Options

    @property
    def is_long(self) -> bool:
        return is_long(self._kinds)

    def prices(self) -> float:
        setup, trials = self.options.setup, self.trials
        check_fights(self._kinds * trials)
        race = RACE_SHARE * self._searching(setup.rules.pricing_trials) * len(setup.scenarios) * len(setup.doctrines)
        race *= len(setup.doctrines) > 1
        is_narrowed = any(unit.listing.limits.most and not unit.is_support for unit in self.roster)
        per_trial = 1 + MORE_BATCHES * is_narrowed if self.options.mixed else PURE_TRIALS / 2
        each = self._searching(SEARCH) + race * (self.options.tactics == BEST) + trials * per_trial
        if self.is_long:
            each = trials * (1 + sum(WARM_UP)) + race * (self.options.tactics == BEST) * LONG_RACE
        if self.options.is_searching:  # the usual players find the rough prices
            each = trials * (1 if self.is_long else per_trial)
        options = sum(not why_not_fought(unit, self.roster) for unit in self.roster.options)
        batches = 3 / 2 if is_long(options) else 2
        return self._kinds * each + options * (race / 2 + batches * option_fights(self.options, options))

    def scored_prices(self, *, every_matchup: bool = False) -> float:
        if self.is_long and not every_matchup:
            return self.prices() + self._kinds * self.trials * TRIALS_SHARE
        self._check_units(MOST_UNITS_IN_MATCHUPS, "matchups")
        units = len(self.roster)
        return units * (units - 1) * pairings_for_a_pair(self.trials, units) + self.prices()

    def balance(self, *, stat_values: bool, every_matchup: bool, every_faction: bool) -> float:
        setup, trials = self.options.setup, self.options.trials
        listed, factions = self.scored_prices(every_matchup=every_matchup), self._factions(every_faction)
        if not self.is_long:
            listed += (self.options.mixed and any(unit.points for unit in self.roster)) * self._kinds * trials / 2
        teams = self._competition(FOR_BALANCE, factions) + 3 * factions * trials
        stats = sum(len(tunable_stats(unit)) for unit in self.roster if stat_values) * (
            self._searching(STAT) + self.options.trials
        )
        extras = 2 * fights_each_way(self.options) * len(setup.rules.free_extras)
        return listed + self.variants() + teams + stats + extras

    def variants(self) -> float:
        setup = self.options.setup
        variant = variant_trials(setup, self.trials, is_long=self.is_long)
        if self.is_long:
            variant += self.trials * WARM_UP[0]
        else:
            variant = self._searching(VARIANT) + variant * (1 if self.options.mixed else 1 / 2)
        return (len(setup.scenarios) + 5) * self._kinds * variant

    def lists(self, *, every_faction: bool = False) -> float:
        factions = self._factions(every_faction)
        scored = 4 * (factions + 2) * self.options.trials
        return (
            self.prices()
            + self._competition(FOR_LISTS, factions)
            + self.picks(FOR_LISTS.replies, every_faction=every_faction)
            + scored
        )

    def picks(self, depth: float, *, every_faction: bool) -> float:
        """With the pairs."""
        depth, factions = depth * thoroughness(self.options), self._factions(every_faction)
        return factions * self._stock * A_PICK * depth + fights_for_pairs(depth, factions * self._stock**2 // 2)

    def rebalancing(self, *, lists: bool) -> float:
        return self.scored_prices() + lists * self._factions(False) * A_CURB * thoroughness(self.options)

    def _competition(self, depths: Depths, factions: int) -> float:
        return fights_in_a_competition(depths.times(thoroughness(self.options)), factions, self._stock)

    def _factions(self, every_faction: bool) -> int:
        factions = len({faction_key(unit) for unit in self.roster if not unit.is_support})
        return min(factions, FACTIONS_SEARCHED) if self.is_long and not every_faction else factions

    @property
    def _stock(self) -> int:
        return min((len(self.roster) + len(self.roster.options)) // max(self._factions(True), 1), LONGEST_STOCK)

    def tuning(self) -> float:
        confirmed = 3 if self.is_long else self._kinds
        return self.prices() + self._searching(TUNING) + 5 * confirmed * self.options.trials

    @property
    def trials(self) -> int:
        return self.options.trials_among(self._kinds)

    def _searching(self, usual: float) -> float:
        """A quick search cannot shrink its smallest batches."""
        return usual * max(EFFORTS[self.options.effort], 1 / 2)

    @cached_property
    def _kinds(self) -> int:
        self._check_units(MOST_UNITS, "prices")
        options = self.options
        able = [unit for unit in self.roster if not (unit.why_it_cannot_fight() or unit.is_support > options.mixed)]
        how = {"enemies_only": options.field == Opponents.ENEMIES, "mixed": options.mixed}
        return len(gather_field(options.setup, able, army=options.army_in_force, **how)[0])

    def _check_units(self, most: int, what: str) -> None:
        if len(self.roster.options) > MOST_OPTIONS:
            raise InputError(
                f"{self.roster}: it has {len(self.roster.options):,} options, and the limit is {MOST_OPTIONS:,}."
            )
        if len(self.roster) > most:
            raise InputError(
                f"{self.roster}: it has {len(self.roster):,} units, and the limit for {what} is {most:,}. "
                "Split it by faction."
            )


def strongest_factions(pricing: Pricing, points: Real) -> list[str] | None:
    """The keys of those that a long roster is searched in. A short one is searched in all."""
    return list(standings(pricing, points, "standings"))[:FACTIONS_SEARCHED] or None


def check_search(options: Options, fights: float) -> None:
    """The slowest player gets an estimate of its time, or a refusal."""
    remedy = "Use check, on a short roster and with fewer trials, or a cluster."
    if options.is_searching and (estimate := check_searched_fights("tactics", fights, options.workers, remedy)):
        warnings.warn(estimate, PriceWarning, stacklevel=5)


def check_searched_fights(name: str, fights: float, workers: int, remedy: str) -> str | None:
    """Too many are refused, as the fault of the option of that name. Over a minute's worth get an estimate."""
    minutes = fights / SEARCHED_IN_A_SECOND / 60 / workers
    time = (
        f"{minutes:.0f} minutes"
        if minutes < 120
        else f"{minutes / 60:.0f} hours"
        if minutes < 2880
        else f"{minutes / 1440:,.0f} days"
    )
    estimate = f"{name}: search plays about {SEARCHED_IN_A_SECOND} fights a second on a core, so this"
    if minutes > LONGEST_SEARCH_HOURS * 60:
        raise InputError(f"{estimate} would take about {time}, and the limit is {LONGEST_SEARCH_HOURS} hours. {remedy}")
    return f"{estimate} will take about {time}." if minutes >= 1 else None
