"""A roster with its fair prices: what every tool starts from."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from warodds.balance.fighting.draws import Draws, Real, Whole
from warodds.balance.fighting.field import Doctrines, Field, gather_field
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.runner import FightRunner, Meter
from warodds.balance.options import Opponents, Options, is_long
from warodds.balance.prices.legality import army_caveats, army_size, check_budget, why_in_no_army
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.preparation import Preparation, prepare
from warodds.balance.prices.scale import FROM_SCRATCH, scale_for
from warodds.balance.prices.solver import Fate, Search, Solution
from warodds.battles.inputs import BEST
from warodds.errors import InputError
from warodds.language import all_of, phrase, say
from warodds.questions.effort import EFFORTS
from warodds.rosters.army import faction_key
from warodds.rosters.listing import Limits
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

PURE_TRIALS = 4 / 3
"""In armies of one kind, two units share each fight, so each can afford this many times the trials."""
NEXT_TO_NOTHING = 1e-9
JUDGED_AS_AT_LEAST = 1 / 3
"""Of the median unit."""
REASONS = {
    Fate.HOPELESS: phrase("Hopeless. Never breaks even, not even at {most} models to one."),
    Fate.UNBEATABLE: phrase("Unbeatable. Never breaks even: one model beats the field even at {most} to one."),
    Fate.FLAT: phrase("No price changes the score."),
    Fate.ALONE: phrase("There is no different unit to be priced against."),
    Fate.UNSETTLED: phrase("The search did not settle on a price. More trials, or a thorough effort, may find one."),
}
NEEDS_AN_ARMY = phrase("It cannot form an army alone, so it has a price only in mixed armies.")
TOO_FAR_APART = phrase("Equal points against {others} would need over {most} models, so the price is rough.")
FAR_FROM_SOME = phrase("Equal points against some units would need over {most} models, so the price is rough.")
UNPLAYED = phrase("Not played: {names}. Its price leaves that out.")
AMONG_ITS_OWN_KIND = phrase("Priced in an army of its own kind, which leaves out what it does for other units.")
PAST_ITS_LIMITS = phrase("Priced in an army of its own kind, whatever its limits.")
TOO_MANY = phrase("Priced with fewer models than its least number, since an army has {most} at most.")


@contextmanager
def running(options: Options, planned_fights: float) -> Iterator[FightRunner]:
    """On the caller's executor, or else on threads, since kernels release the GIL."""
    pool = options.executor or ThreadPoolExecutor(options.workers, thread_name_prefix="warodds")
    try:
        meter = Meter(options.progress, planned_fights)
        yield FightRunner(
            options.setup, pool, options.workers, meter.add, EFFORTS[options.effort], options.is_searching
        )
    finally:
        if pool is not options.executor:
            pool.shutdown(wait=False, cancel_futures=True)


class Pricing:
    """`priced` lists the units that have a price, in the roster's order. Arrays such as `kinds` follow it.

    `inherited` gives doctrines by profile, for units that must play as they did in another pricing. `trials` are
    the fights for each kind in the last batch.
    """

    def __init__(
        self, roster: Roster[Any], options: Options, runner: FightRunner, inherited: Mapping[bytes, Sequence[int]] = {}
    ) -> None:
        self.roster, self.options, self.runner, self.setup = roster, options, runner, options.setup
        self._misread = roster.unplayed_columns if roster.misread_columns else ()
        able = [unit for unit in roster if not self._why_it_cannot_fight(unit)]
        self._check_field(able)
        self._check_anchor({unit: self._why_it_cannot_fight(unit) for unit in roster})
        enemies_only = options.field == Opponents.ENEMIES
        field, self.kind_of = gather_field(
            self.setup, able, enemies_only=enemies_only, mixed=options.mixed, army=options.army_in_force
        )
        doctrines_are = Doctrines.GUESSED if options.tactics == BEST else Doctrines.GIVEN
        field = replace(field, size=army_size(options, self.kind_of, self.anchor), doctrines_are=doctrines_are)
        if all(unit.points for unit in able):
            check_budget(options, [unit.points or 0 for unit in able])
        self.is_long, self.trials = is_long(len(field)), options.trials_among(len(field))
        self.preparation = self._prepared(field, self._fixed_doctrines(field.entrants, inherited))
        if inherited and len(self.setup.doctrines) > 1 and Fate.UNBEATABLE in self.preparation.search.fates:
            afresh = self._prepared(field, self._fixed_doctrines(field.entrants, {}))  # the rest may have an answer now
            self.preparation = self.preparation if afresh.search.has_field_of(self.preparation.search) else afresh
        self._check_rough_budget(self.preparation.search)
        self.solution = self._solved(self.preparation.search)
        self._fates = np.where(self.solution.settled, self.preparation.search.fates, Fate.UNSETTLED)
        self.reasons = {unit: self._reason(unit) for unit in roster}
        self._check_anchor(self.reasons)
        self.priced: list[Unit] = [unit for unit in roster if not self.reasons[unit]]
        self.kinds: Whole = np.array([self.kind_of[unit] for unit in self.priced], np.int64)
        self.search = replace(self.preparation.search, log_prices=self.solution.log_prices)
        self.field = self.search.field
        self.scale = scale_for(
            {unit: self.kind_of[unit] for unit in self.priced}, self.anchor, mixed=options.mixed, army=options.army
        )
        self.prices = self.scale.prices(self.solution.blocks)

    @property
    def anchor(self) -> Unit | None:
        return None if self.options.anchor is None else self.roster[self.options.anchor]

    @property
    def entrants(self) -> Entrants:
        return Entrants(tuple(self.priced), self.field.entrants.doctrines[self.kinds])

    @property
    def fighters(self) -> Whole:
        """The places in `priced` of the units that can form an army alone."""
        return np.flatnonzero([not unit.is_support for unit in self.priced])

    @property
    def fair_points(self) -> Real:
        return self.prices.fair[self.kinds]

    @property
    def listed_points(self) -> Real:
        """The roster's own points, and the fair ones where it gives none."""
        own = np.array([np.nan if unit.points is None else unit.points for unit in self.priced], float)
        return np.maximum(np.where(np.isnan(own), self.fair_points, own), NEXT_TO_NOTHING)

    def tolerance_for(self, unit: Unit) -> float:
        """Very cheap support is judged as if it cost more, since its gap is too small to matter or to measure."""
        if not unit.is_support:
            return self.options.tolerance
        least = JUDGED_AS_AT_LEAST * np.median(self.fair_points[self.fighters])
        return self.options.tolerance * max(float(least / self.prices.fair[self.kind_of[unit]]), 1)

    def draws(self, stage: str) -> Draws:
        return Draws(self.options.seed, stage)

    def caveat(self, unit: Unit) -> str | None:
        kind, most = self.kind_of[unit], self.setup.most_units.min()
        apart = self.field.meets[kind] & (np.abs(self.search.log_prices - self.search.log_prices[kind]) > np.log(most))
        others = all_of(self.field.entrants.units[other] for other in np.flatnonzero(apart))
        limits, unplayed, is_pure = unit.listing.limits, self.unplayed(unit), not self.options.mixed
        caveats = [
            unplayed and say(UNPLAYED, names=all_of(unplayed)),
            unit.caveat_on_price(),
            is_pure and (unit.is_leader or unit.listing.helps_friends) and say(AMONG_ITS_OWN_KIND),
            is_pure and limits != Limits() and say(PAST_ITS_LIMITS),
            is_pure and others and say(FAR_FROM_SOME if self.is_long else TOO_FAR_APART, others=others, most=most),
            not is_pure and limits.least > most and say(TOO_MANY, most=most),
            *self._army_caveats.get(kind, ()),
        ]
        return " ".join(each for each in caveats if isinstance(each, str) and each) or None

    @cached_property
    def _army_caveats(self) -> dict[int, list[str]]:
        return army_caveats(self.runner, self.search, self.options, self.prices.fair)

    @cached_property
    def fought_budget(self) -> float | None:
        """What its armies could spend, on the search's scale."""
        return self.field.budget(self.search.log_prices)

    def unplayed(self, unit: Unit) -> tuple[str, ...]:
        """Its rules that were not understood or played, and any columns that may be stats under another name."""
        return (*unit.listing.unplayed, *self.setup.rules.unplayed(unit), *self._misread)

    def played_whole(self, unit: Unit) -> bool:
        """Whether all that the list says of it was played."""
        limits = unit.listing.limits
        is_unlimited = limits == Limits() and not self.options.army
        is_legal = limits.least <= self.setup.most_units.min() if self.options.mixed else is_unlimited
        return bool(is_legal) and not self.unplayed(unit)

    def reason_for(self, fate: int) -> str | None:
        return None if fate == Fate.PRICED else say(REASONS[Fate(fate)], most=self.setup.most_units.max())

    def fate_of(self, unit: Unit) -> int | None:
        return int(self._fates[self.kind_of[unit]]) if unit in self.kind_of else None

    def bounds_for(self, fate: int | None) -> dict[str, float]:
        """An unbeatable unit has no price, but it has a floor. Likewise a hopeless one has a ceiling."""
        if fate not in (Fate.UNBEATABLE, Fate.HOPELESS):
            return {}
        others = [unit.points for unit in self.kind_of if unit.points and self.fate_of(unit) != fate]
        points = self.fair_points[self.fighters] if self.priced else others or [FROM_SCRATCH]
        most = int(self.setup.most_units.max())
        return {"worth_over": most * min(points)} if fate == Fate.UNBEATABLE else {"worth_under": max(points) / most}

    def _prepared(self, field: Field, fixed: Mapping[int, Sequence[int]]) -> Preparation:
        """Search is too slow to find the rough prices, and its own are near those of the usual players."""
        runner = self.runner
        if runner.is_searching:
            runner = replace(runner, setup=self.setup.played_by(BEST), is_searching=False)
        return prepare(runner, field, fixed, mixed=self.options.mixed)

    def _solved(self, search: Search) -> Solution:
        trials, draws = self.trials, self.draws("prices")
        if not isinstance(search, MixedSearch):
            return search.solve(self.runner, PURE_TRIALS * trials, draws)
        solution = search.solve(self.runner, trials, draws)
        if self.is_long:
            return solution
        return search.narrowed(self.runner, solution, trials, self.draws("narrower prices"))

    def _why_it_cannot_fight(self, unit: Unit) -> str | None:
        return say(NEEDS_AN_ARMY) if unit.is_support and not self.options.mixed else unit.why_it_cannot_fight()

    def _reason(self, unit: Unit) -> str | None:
        if unit not in self.kind_of:
            return self._why_it_cannot_fight(unit)
        kind = self.kind_of[unit]
        stranded = self._fates[kind] == Fate.ALONE and why_in_no_army(self.preparation.search, kind)
        return stranded or self.reason_for(self._fates[kind])

    def _fixed_doctrines(
        self, entrants: Entrants, inherited: Mapping[bytes, Sequence[int]]
    ) -> dict[int, Sequence[int]]:
        if self.options.tactics != BEST:
            asked, scenarios = self.setup.doctrines.index(self.options.tactics), len(self.setup.scenarios)
            return {kind: self.setup.options(unit, asked) * scenarios for kind, unit in enumerate(entrants.units)}
        profiles = map(self.setup.identity, entrants.units)
        return {kind: inherited[profile] for kind, profile in enumerate(profiles) if profile in inherited}

    def _check_field(self, units: Sequence[Unit]) -> None:
        fighters = (unit for unit in units if not unit.is_support)
        if self.options.field == Opponents.ENEMIES and len({faction_key(unit) for unit in fighters}) < 2:
            raise InputError(f"field: {self.roster} has no two factions, so nobody has enemies. Name them, or use all.")

    def _check_rough_budget(self, search: Search) -> None:
        """Without points to go by, what an army can cost is known only once there are rough prices."""
        budget, field = self.options.budget, search.field
        if budget and not all(unit.points for unit in self.kind_of) and (spent := field.budget(search.log_prices)):
            check_budget(self.options, (np.exp(search.log_prices[field.playing]) * budget / spent).tolist())

    def _check_anchor(self, reasons: Mapping[Unit, str | None]) -> None:
        if self.anchor and self.anchor.listing.option:
            raise InputError(f"anchor: {self.anchor} is an option. Choose a unit.")
        if self.anchor and reasons[self.anchor]:
            raise InputError(f"anchor: {self.anchor} cannot be priced. {reasons[self.anchor]} Choose another.")
        if self.anchor and not self.anchor.points and any(unit.points for unit in self.roster):
            raise InputError(f"anchor: {self.anchor} has no points to set the scale by. Choose a unit that has.")
