"""How far to trust a price: the roster priced in each scenario, at other sizes, and under other play or rulings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from warodds.balance.fighting.field import Doctrines, Field
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.fighting.uncertainty import reach
from warodds.balance.options import FEWEST_TRIALS
from warodds.balance.prices.gaps import verdict
from warodds.balance.prices.long_rosters import LongSearch
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import FairPoints, Scale
from warodds.balance.prices.sizes import ArmySize, mean_size, resized
from warodds.balance.prices.solver import Batch, Fate
from warodds.balance.prices.variant_search import LongVariantSearch, VariantSearch
from warodds.battles.inputs import BEST, Skill
from warodds.battles.setup import BattleSetup
from warodds.players.player import Tactics
from warodds.questions.inputs import label_of
from warodds.rosters.units import Unit

MORE_BATCHES = 3
LUCK = (-2, -1, -0.5, 0, 0.5, 1, 1.3)
"""How far more fights might move an estimate, in standard errors. They pass the last of these one time in ten."""
LONG_ROSTER_SHARE = 1 / 10
"""Of the trials. Few will do, since only the differences from the main prices are sought, and they are smooth too."""
SIZES = {"smaller": 1 / 2, "larger": 2}
LEAST_RESIZING = 1.15
"""Where limits keep armies within this ratio of their usual points, there is no variant of that size."""
OFF_THE_SCALE = {Fate.HOPELESS: 0, Fate.UNBEATABLE: np.inf}


class Plan(NamedTuple):
    """`varies` is `scenario`, `size`, `tactics`, `player`, `skill` or a ruling. Only one of the second has a `size`."""

    varies: str
    name: str
    field: Field
    runner: FightRunner
    size: ArmySize | None = None


class Variant:
    """A price is 0 or infinite if it never breaks even. Where the tactics were made worse, that leaves it with none."""

    def __init__(self, pricing: Pricing, plan: Plan) -> None:
        self._pricing, self.varies, self.name, self.size = pricing, plan.varies, plan.name, plan.size
        self._start = start = pricing.search.among(plan.field)
        draws = pricing.draws(f"variant {plan.varies} {plan.name}")
        fights = variant_trials(pricing.setup, pricing.trials, is_long=pricing.is_long)
        fights = max(fights / max(plan.field.size_factor, 1), min(fights, FEWEST_TRIALS))  # each is longer, and surer
        self._found: VariantSearch | LongVariantSearch = (
            LongVariantSearch(plan.runner, start, fights, draws)
            if isinstance(start, LongSearch)
            else VariantSearch(plan.runner, start, _shared_batches(pricing, plan), fights, draws)
        )
        self.prices = self._prices()

    def fight_on(self) -> None:
        """Another batch, which narrows the intervals."""
        cast(VariantSearch, self._found).fight_on()
        self.prices = self._prices()

    def differs(self, unit: Unit) -> bool:
        """Whether its whole interval gives another verdict, or it has no price though it may take the field."""
        kind = self._pricing.kind_of[unit]
        if np.isnan(self.prices.fair[kind]):
            return bool(self._start.fates[kind] == Fate.PRICED)
        return self._gives_another_verdict(unit, self.prices.low[kind], self.prices.high[kind])

    def luck_needed(self, unit: Unit, batches: int) -> float:
        """For so many more to prove the other verdict that its best guess gives. It is infinite if that is unlikely."""
        kind = self._pricing.kind_of[unit]
        fair, high = self.prices.fair[kind], self.prices.high[kind]
        if not (0 < fair < np.inf and self._gives_another_verdict(unit, fair, fair)):
            return np.inf
        margin, narrowing = np.log(high / fair), cast(VariantSearch, self._found).narrowing(batches)[kind]
        away = np.sign(fair - self._pricing.prices.fair[kind]) * margin / reach() * np.sqrt(1 - narrowing**2)
        intervals = {luck: fair * np.exp(luck * away + np.array([-1, 1]) * margin * narrowing) for luck in LUCK}
        return next((luck for luck, ends in intervals.items() if self._gives_another_verdict(unit, *ends)), np.inf)

    def _gives_another_verdict(self, unit: Unit, low: float, high: float) -> bool:
        pricing, points = self._pricing, judged_points(self._pricing, unit)
        prices, tolerance = (low, high, np.clip(points, low, high)), pricing.tolerance_for(unit)
        return main_verdict(pricing, unit) not in {verdict(points, each, each, each, tolerance) for each in prices}

    def _prices(self) -> FairPoints:
        search, solution = self._found.search, self._found.solution
        extremes = {} if self.varies == "tactics" else OFF_THE_SCALE
        off_the_scale = np.array([extremes.get(fate, np.nan) for fate in search.fates])
        prices = _scale(self._pricing, search.field).prices(solution.blocks)
        is_priced = (search.fates == Fate.PRICED) & solution.settled
        return FairPoints(*(np.where(is_priced, each, off_the_scale) for each in prices))


def price_variants(pricing: Pricing) -> list[Variant]:
    """While a unit is not shown to be situational, the variant that is likeliest to show it fights on.

    In a long roster there would always be such a unit, so each has one batch.
    """
    variants = [Variant(pricing, plan) for plan in _plans(pricing)] if pricing.priced else []
    for batches in range(MORE_BATCHES if variants and not pricing.is_long else 0, 0, -1):
        resting = list(variants)
        for unit in (each for each in pricing.priced if not is_situational(pricing, each, variants)):
            luck = {each: each.luck_needed(unit, batches) for each in variants}
            if luck[likeliest := min(luck, key=luck.__getitem__)] < np.inf and likeliest in resting:
                resting.remove(likeliest)
                likeliest.fight_on()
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
    return not pricing.played_whole(unit) or any(variant.differs(unit) for variant in variants)


def _plans(pricing: Pricing) -> Iterator[Plan]:
    field, setup, runner = pricing.field, pricing.setup, pricing.runner
    for number, name in enumerate(setup.scenarios if len(setup.scenarios) > 1 else []):
        yield Plan("scenario", name, replace(field, scenarios=np.array([number])), runner)
    yield from _other_sizes(pricing)
    held = replace(field, doctrines_are=Doctrines.GIVEN)
    if len(setup.doctrines) > 1:
        natural = np.array([[setup.options(unit)[0]] * len(setup.scenarios) for unit in field.entrants.units])
        yield Plan("tactics", "by-profile", held.following(natural), runner)
    if len(setup.doctrines) > 1 and pricing.options.tactics == BEST:
        yield Plan("tactics", "second-best", held.following(pricing.preparation.second_best), runner)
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


def _other_sizes(pricing: Pricing) -> Iterator[Plan]:
    usual = mean_size(pricing, pricing.field)
    for name, factor in SIZES.items():
        field = resized(pricing.field, factor)
        size = mean_size(pricing, field) if field else None
        if field and size and usual and abs(np.log(size.points / usual.points)) > np.log(LEAST_RESIZING):
            yield Plan("size", name, field, pricing.runner, size)


def _shared_batches(pricing: Pricing, plan: Plan) -> list[Batch]:
    """A scenario has had its part of the fights that gave the main prices."""
    if plan.varies != "scenario":
        return []
    share, scenario = 1 / len(pricing.field.scenarios), int(plan.field.scenarios[0])
    return [Batch(at, share * fights, sums.in_scenario(scenario)) for at, fights, sums in pricing.solution.batches]


def _scale(pricing: Pricing, field: Field) -> Scale:
    """To the main prices, since the cheapest unit of a roster with no points may swing most of all."""
    if pricing.anchor and pricing.kind_of[pricing.anchor] in field.playing:
        return pricing.scale
    return Scale("median", field.playing, pricing.prices.fair[field.playing])
