"""How far to trust a price: the same roster priced in each scenario alone, and under other tactics."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.field import Field
from warodds.balance.options import FEWEST_TRIALS
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import FairPoints, Scale
from warodds.balance.prices.solver import Fate
from warodds.battles.inputs import BEST

SHARE_OF_TRIALS = 1 / 6
OFF_THE_SCALE = {Fate.HOPELESS: 0, Fate.UNBEATABLE: np.inf}


class Variant(NamedTuple):
    """`varies` is `scenario` or `tactics`. A price is 0 or infinite where the unit never breaks even."""

    varies: str
    name: str
    prices: FairPoints


def price_variants(pricing: Pricing) -> list[Variant]:
    return [
        Variant(varies, name, _prices(pricing, field, name))
        for varies, name, field in _fields(pricing)
        if pricing.priced
    ]


def _fields(pricing: Pricing) -> Iterator[tuple[str, str, Field]]:
    field, setup = pricing.field, pricing.setup
    for number, name in enumerate(setup.scenarios if len(setup.scenarios) > 1 else []):
        yield "scenario", name, replace(field, scenarios=np.array([number]))
    if len(setup.doctrines) == 1:
        return
    natural = np.array([[setup.options(unit)[0]] * len(setup.scenarios) for unit in field.cast.units])
    yield "tactics", "by-profile", field.following(natural)
    if pricing.options.tactics == BEST:
        yield "tactics", "second-best", field.following(pricing.preparation.second_best)


def _prices(pricing: Pricing, field: Field, name: str) -> FairPoints:
    runner, draws = pricing.runner, pricing.draws(f"variant {name}")
    search = replace(pricing.search, field=field).warmed_up(runner, 3, draws.then("warm-up"))
    search = search.ready(runner, 1000, draws.then("slopes"))
    solution = search.solve(runner, max(pricing.options.trials * SHARE_OF_TRIALS, FEWEST_TRIALS), draws)
    off_the_scale = np.array([OFF_THE_SCALE.get(fate, np.nan) for fate in search.fates])
    prices = _scale(pricing, search.field).prices(solution.blocks)
    return FairPoints(*(np.where(search.fates == Fate.PRICED, each, off_the_scale) for each in prices))


def _scale(pricing: Pricing, field: Field) -> Scale:
    """To the main prices, since the cheapest unit of a roster with no points may swing most of all."""
    if pricing.anchor and pricing.kind_of[pricing.anchor] in field.playing:
        return pricing.scale
    return Scale("median", field.playing, pricing.prices.fair[field.playing])
