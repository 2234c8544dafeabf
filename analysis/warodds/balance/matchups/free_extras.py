"""What an army gains from something that comes free with its size, such as another commander."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Real, Whole, per_block
from warodds.balance.fighting.mixed import UNEVEN
from warodds.balance.fighting.pairings import Pairings
from warodds.balance.fighting.uncertainty import reach, resampled, score_columns, standard_error
from warodds.balance.options import Options
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.sizes import SAMPLE, drawn_armies, points_spent
from warodds.balance.prices.solver import JITTER, LEAST_SLOPE
from warodds.battles.battle_rules import FreeExtra
from warodds.language import say

DRAWN = 6
"""Pairings that are drawn for each that is wanted, since few have a side of just the right size."""
MORE_TRIALS = 4
FEWEST_PAIRINGS = 2 * BLOCKS

Row = dict[str, Any]


def free_extra_rows(pricing: Pricing) -> Iterator[Row]:
    """One for each extra, and each count at which it comes in some scenario, if an army can be that large."""
    setup = pricing.setup
    for extra in setup.rules.free_extras if pricing.priced else ():
        counts = np.array([each or 0 for each in setup.counts_for(extra)])
        counts[counts > setup.most_units] = 0
        for count in np.unique(counts[counts > 0]).tolist():
            if armies := _armies_of(pricing, extra, count, np.flatnonzero(counts == count)):
                names = {"name": say(extra.name), "rule": say(extra.rule, count=count), "count": count}
                yield names | _worth(pricing, extra, *armies)


def fights_each_way(options: Options) -> int:
    """The gain is small, and there is only the one to measure, so a run of few trials gives it more."""
    return max(options.trials, min(MORE_TRIALS * options.trials, options.setup.rules.pricing_trials))


def _armies_of(pricing: Pricing, extra: FreeExtra, count: int, scenarios: Whole) -> tuple[Pairings, Whole] | None:
    """Pairings like those behind the prices, whose first side has just so many units, and the block of each."""
    field, draws = replace(pricing.field, scenarios=scenarios), pricing.draws(f"armies for {extra.name} {count}")
    is_counted = np.array([extra.counts(unit) for unit in field.entrants.units])

    def counted(pairings: Pairings) -> Whole:
        return np.asarray((is_counted[pairings.unit] * pairings.models).sum(axis=2))

    usual = drawn_armies(pricing, field, SAMPLE, draws.then("usual"))
    spent = (np.exp(pricing.search.log_prices)[usual.unit] * usual.models).sum()
    budget, size = count * spent / max(counted(usual).sum(), 1), per_block(fights_each_way(pricing.options))
    drawn = drawn_armies(pricing, replace(field, size=lambda log_prices, playing: budget), DRAWN * size, draws, JITTER)
    fits, points = counted(drawn) == count, points_spent(pricing, drawn)
    rows = np.flatnonzero(fits.any(axis=1) & (np.abs(np.log(points[:, 0] / points[:, 1])) < UNEVEN + JITTER))
    if len(rows) < FEWEST_PAIRINGS:
        return None
    rows = np.sort(draws.generator.permutation(rows)[: BLOCKS * size])
    sides = rows[:, None], np.where(fits[rows, :1], [0, 1], [1, 0])
    pairings = Pairings(np.arange(len(rows)), drawn.scenario[rows], drawn.unit[sides], drawn.models[sides])
    return pairings, rows // (DRAWN * size)


def _worth(pricing: Pricing, extra: FreeExtra, pairings: Pairings, block: Whole) -> Row:
    """The first side fights with it and without, on the same dice. How its score follows its points gives the price."""
    runner, draws = replace(pricing.runner, setup=pricing.setup.withholding(extra)), pricing.draws(extra.name)

    def scores(goes_without: bool) -> Real:
        played = replace(runner, first_goes_without=goes_without).play(
            pricing.field.entrants, len(block), draws, lambda index: Pairings._make(each[index] for each in pairings)
        )
        return np.concatenate([each.score for each in played])

    with_it, without, points = scores(False), scores(True), points_spent(pricing, pairings)
    lead, score = np.log(points[:, 0] / points[:, 1]), (with_it + without) / 2
    lead, score = lead - lead.mean(), score - score.mean()
    terms = with_it - without, lead * score, lead**2
    sums = np.array([np.bincount(block, each, BLOCKS) for each in terms]).T * BLOCKS / len(block)
    gain, rise, run = np.vstack([sums.mean(axis=0), resampled(sums)]).T
    row = {"army_points": points[:, 0].mean(), "fights": 4 * len(block)}
    row |= score_columns(sums[:, 0], "score_adds", "score_", least=-1)
    row["clear"] = bool(abs(gain[0]) > reach() * standard_error(sums[:, 0]))
    if rise[0] <= max(LEAST_SLOPE * run[0], reach() * rise[1:].std()):  # points are not shown to decide these fights
        return row
    worth = gain * run / rise
    ends = row["army_points"] * np.expm1(worth[0] + np.array([0, -1, 1]) * reach() * worth[1:].std())
    return row | dict(zip(("fair_points", "low", "high"), ends.tolist(), strict=True))
