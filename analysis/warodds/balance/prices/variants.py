"""How far to trust a price: the roster priced in each scenario alone, and under other play or rulings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.field import Field
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.options import FEWEST_TRIALS
from warodds.balance.prices.gaps import verdict
from warodds.balance.prices.long_rosters import LongSearch
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import FairPoints, Scale
from warodds.balance.prices.solver import Fate, Search, Solution
from warodds.battles.inputs import BEST, Skill
from warodds.battles.setup import BattleSetup
from warodds.players.player import Tactics
from warodds.questions.inputs import label_of
from warodds.rosters.units import Unit

MOST_BATCHES = 4
LONG_ROSTER_SHARE = 1 / 10
"""Of the trials. Few will do, since only the differences from the main prices are sought, and they are smooth too."""
SLOPES = 1 / 8
"""As a share of the game's usual trials."""
OFF_THE_SCALE = {Fate.HOPELESS: 0, Fate.UNBEATABLE: np.inf}


class Variant:
    """`varies` is `scenario`, `tactics`, `player`, `skill` or a ruling.

    A price is 0 or infinite if it never breaks even.
    """

    def __init__(self, pricing: Pricing, plan: "Plan") -> None:
        self._pricing, self._runner, self.varies, self.name = pricing, plan.runner, plan.varies, plan.name
        self._search = _prepared(pricing, plan)
        self._batches: list[Solution] = []
        self.fight_on()

    def fight_on(self) -> None:
        """Another batch, which narrows the intervals."""
        pricing, search = self._pricing, self._search
        draws = pricing.draws(f"variant {self.varies} {self.name}").then(len(self._batches))
        fights = variant_trials(pricing.setup, pricing.trials, is_long=pricing.is_long)
        self._batches.append(search.solve(self._runner, fights, draws))
        off_the_scale = np.array([OFF_THE_SCALE.get(fate, np.nan) for fate in search.fates])
        prices = _scale(pricing, search.field).prices(np.mean([each.blocks for each in self._batches], axis=0))
        is_priced = (search.fates == Fate.PRICED) & np.all([each.settled for each in self._batches], axis=0)
        self.prices = FairPoints(*(np.where(is_priced, each, off_the_scale) for each in prices))

    def verdicts(self, unit: Unit) -> set[str | None]:
        """Those that some price within its interval would give. None stands for no price at all."""
        kind = self._pricing.kind_of[unit]
        if np.isnan(self.prices.fair[kind]):
            return {None}
        low, high, points = self.prices.low[kind], self.prices.high[kind], judged_points(self._pricing, unit)
        prices = low, high, np.clip(points, low, high)
        return {verdict(points, each, each, each, self._pricing.tolerance_for(unit)) for each in prices}

    def leans_away(self, unit: Unit) -> bool:
        """Whether its best guess gives another verdict. If not, more fights are most unlikely to prove one."""
        pricing, fair = self._pricing, self.prices.fair[self._pricing.kind_of[unit]]
        own = verdict(judged_points(pricing, unit), fair, fair, fair, pricing.tolerance_for(unit))
        return own != main_verdict(pricing, unit)


class Plan(NamedTuple):
    varies: str
    name: str
    field: Field
    runner: FightRunner


def price_variants(pricing: Pricing) -> list[Variant]:
    """A variant fights on while it points to another verdict for a unit that none has shown to be situational.

    In a long roster there would always be such a unit, so each has one batch.
    """
    variants = [Variant(pricing, plan) for plan in _plans(pricing) if pricing.priced]
    for _ in range(0 if pricing.is_long else MOST_BATCHES - 1):
        open_cases = [unit for unit in pricing.priced if not is_situational(pricing, unit, variants)]
        for variant in (each for each in variants if any(map(each.leans_away, open_cases))):
            variant.fight_on()
    return variants


def variant_trials(setup: BattleSetup, trials: int, *, is_long: bool) -> float:
    return trials * LONG_ROSTER_SHARE if is_long else max(trials * setup.rules.variant_share, FEWEST_TRIALS)


def judged_points(pricing: Pricing, unit: Unit) -> float:
    return float(pricing.prices.fair[pricing.kind_of[unit]]) if unit.points is None else unit.points


def main_verdict(pricing: Pricing, unit: Unit) -> str:
    fair, low, high = (float(each[pricing.kind_of[unit]]) for each in pricing.prices)
    return verdict(judged_points(pricing, unit), fair, low, high, pricing.tolerance_for(unit))


def is_situational(pricing: Pricing, unit: Unit, variants: Sequence[Variant]) -> bool:
    """Whether some variant's whole interval gives another verdict, or some of the unit was not played."""
    main = main_verdict(pricing, unit)
    return not pricing.played_whole(unit) or any(main not in variant.verdicts(unit) for variant in variants)


def _plans(pricing: Pricing) -> Iterator[Plan]:
    field, setup, runner = pricing.field, pricing.setup, pricing.runner
    for number, name in enumerate(setup.scenarios if len(setup.scenarios) > 1 else []):
        yield Plan("scenario", name, replace(field, scenarios=np.array([number])), runner)
    if len(setup.doctrines) > 1:
        natural = np.array([[setup.options(unit)[0]] * len(setup.scenarios) for unit in field.entrants.units])
        yield Plan("tactics", "by-profile", field.following(natural), runner)
    if len(setup.doctrines) > 1 and pricing.options.tactics == BEST:
        yield Plan("tactics", "second-best", field.following(pricing.preparation.second_best), runner)
    playing = {player.tactics for player in setup.players.values()}
    if playing - {Tactics.SCRIPT}:
        yield Plan("player", "script", field, replace(runner, setup=setup.played_by("script"), is_searching=False))
    if Tactics.LEARNED in playing:
        retrained = setup.played_by(setup.play.tactics, training_seed=setup.play.seed + 1)
        yield Plan("player", "retrained", field, replace(runner, setup=retrained))
    for skill in (each for each in Skill if setup.skill not in (None, each)):
        yield Plan("skill", label_of(skill), field, replace(runner, setup=setup.played_with(skill)))
    for ruling in setup.rules.in_doubt(pricing.priced):
        for reading, other in setup.other_readings(ruling).items():
            yield Plan(ruling, reading, field, replace(runner, setup=other))


def _prepared(pricing: Pricing, plan: Plan) -> Search:
    """Like the main search, it finds its rough prices and slopes whatever the seed, so its intervals cover the rest."""
    if isinstance(main := pricing.search, LongSearch):
        start = replace(main, field=plan.field, base=main.log_prices).warmed_up(plan.runner, 1, stage("variant"))
        return start.without_flat(plan.runner, stage("variant slopes"))
    key, known = f"{plan.varies} {plan.name} {plan.field.scenarios}", pricing.preparation.variants
    if key not in known:
        search = replace(pricing.preparation.search, field=plan.field).warmed_up(plan.runner, 1, stage("variant"))
        known[key] = search.ready(plan.runner, SLOPES * plan.runner.usual_trials, stage("variant slopes"))
    return known[key]


def _scale(pricing: Pricing, field: Field) -> Scale:
    """To the main prices, since the cheapest unit of a roster with no points may swing most of all."""
    if pricing.anchor and pricing.kind_of[pricing.anchor] in field.playing:
        return pricing.scale
    return Scale("median", field.playing, pricing.prices.fair[field.playing])
