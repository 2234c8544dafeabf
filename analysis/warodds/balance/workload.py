"""How many fights a tool will take, roughly: enough to refuse too many, and to say how long is left."""

from dataclasses import dataclass
from typing import Any

from warodds.balance.matchups.scores import pairings_for_a_pair
from warodds.balance.options import Options
from warodds.balance.prices.mixed import MORE_BATCHES
from warodds.balance.prices.pricing import PURE_TRIALS
from warodds.balance.tuning.upgrades import MIXED_TRIALS
from warodds.battles.inputs import BEST
from warodds.errors import InputError
from warodds.questions.effort import EFFORTS
from warodds.questions.sampling import check_fights
from warodds.rosters.army import faction_key
from warodds.rosters.roster import Roster

MOST_UNITS = MOST_OPTIONS = 2000
MOST_UNITS_IN_MATCHUPS = 1000

# Fights that do not depend on the trials, as counted on the bundled rosters.
SEARCH, RACE_SHARE, VARIANT, TEAM_SEARCH, STAT, TUNING = 3500, 0.03, 700, 18_000, 4000, 200_000


@dataclass(frozen=True)
class Workload:
    roster: Roster[Any]
    options: Options

    def prices(self) -> float:
        self._check_units(MOST_UNITS, "prices")
        setup = self.options.setup
        check_fights(self._kinds * self.options.trials)
        race = RACE_SHARE * self._searching(setup.rules.pricing_trials) * len(setup.scenarios) * len(setup.doctrines)
        is_narrowed = any(unit.listing.limits.most and not unit.is_support for unit in self.roster)
        per_trial = 1 + MORE_BATCHES * is_narrowed if self.options.mixed else PURE_TRIALS / 2
        upgrades = 2 * (MIXED_TRIALS if self.options.mixed else 1)
        units = self._kinds * (
            self._searching(SEARCH) + race * (self.options.tactics == BEST) + self.options.trials * per_trial
        )
        return units + len(self.roster.options) * (race / 2 + upgrades * self.options.trials)

    def matchups(self) -> float:
        self._check_units(MOST_UNITS_IN_MATCHUPS, "matchups")
        units = len(self.roster)
        return units * (units - 1) * pairings_for_a_pair(self.options.trials, units)

    def scored_prices(self) -> float:
        return self.matchups() + self.prices()

    def balance(self, *, stat_values: bool) -> float:
        setup, trials = self.options.setup, self.options.trials
        listed = self.matchups() + self.prices() + self.options.mixed * self._kinds * trials
        batches = setup.rules.variant_share * (2 if self.options.mixed else 3 / 5)
        variants = (len(setup.scenarios) + 3) * self._kinds * (self._searching(VARIANT) + trials * batches)
        teams = len({faction_key(unit) for unit in self.roster}) * (self._searching(TEAM_SEARCH) + 3 * trials)
        stats = self._kinds * len(self.options.game.unit.stats) * (self._searching(STAT) + trials)
        return listed + variants + teams + stat_values * stats

    def tuning(self) -> float:
        return self.prices() + self._searching(TUNING) + 5 * self._kinds * self.options.trials

    def _searching(self, usual: float) -> float:
        """A quick search cannot shrink its smallest batches."""
        return usual * max(EFFORTS[self.options.effort], 1 / 2)

    @property
    def _kinds(self) -> int:
        setup = self.options.setup
        return len({setup.identity(unit) for unit in self.roster if not unit.why_it_cannot_fight()})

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
