"""How far to trust a price: the same roster priced in each scenario alone, and under other tactics."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from warodds.balance.field import Field
from warodds.balance.options import FEWEST_TRIALS
from warodds.balance.scale import Prices, Scale
from warodds.balance.solver import Fate
from warodds.balance.study import Study
from warodds.games.fights.battles import BEST

SHARE_OF_TRIALS = 1 / 6
OFF_THE_SCALE = {Fate.HOPELESS: 0, Fate.UNBEATABLE: np.inf}


class Variant(NamedTuple):
    """`varies` is `scenario` or `tactics`. A price is 0 or infinite where the unit never breaks even."""

    varies: str
    name: str
    prices: Prices


def price_variants(study: Study) -> list[Variant]:
    return [
        Variant(varies, name, _prices(study, field, name)) for varies, name, field in _fields(study) if study.priced
    ]


def _fields(study: Study) -> Iterator[tuple[str, str, Field]]:
    field, arena = study.field, study.arena
    for number, name in enumerate(arena.scenarios if len(arena.scenarios) > 1 else []):
        yield "scenario", name, replace(field, scenarios=np.array([number]))
    natural = np.array([[arena.options(unit)[0]] * len(arena.scenarios) for unit in field.cast.units])
    yield "tactics", "by-profile", field.following(natural)
    if study.options.tactics == BEST:
        yield "tactics", "second-best", field.following(study.preparation.second_best)


def _prices(study: Study, field: Field, name: str) -> Prices:
    referee, draws = study.referee, study.draws(f"variant {name}")
    search = replace(study.search, field=field).warmed_up(referee, 3, draws.then("warm-up"))
    search = search.ready(referee, 1000, draws.then("slopes"))
    solution = search.solve(referee, max(study.options.trials * SHARE_OF_TRIALS, FEWEST_TRIALS), draws)
    off_the_scale = np.array([OFF_THE_SCALE.get(fate, np.nan) for fate in search.fates])
    prices = _scale(study, search.field).prices(solution.blocks)
    return Prices(*(np.where(search.fates == Fate.PRICED, each, off_the_scale) for each in prices))


def _scale(study: Study, field: Field) -> Scale:
    """To the main prices, since the cheapest unit of a roster with no points may swing most of all."""
    if study.anchor and study.kind_of[study.anchor] in field.playing:
        return study.scale
    return Scale("median", field.playing, study.prices.fair[field.playing])
