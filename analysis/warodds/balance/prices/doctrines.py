"""Each unit's best doctrine in each scenario, against the field."""

from dataclasses import replace

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Cast
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.mixed import MixedSearch
from warodds.battles.doctrines import Course, Flags, Ranking, race

COMPANY_TRIALS = 1 / 6


def rank_doctrines(
    runner: FightRunner, field: Field, log_prices: Real, contenders: Challengers, course: Course, draws: Draws
) -> Ranking:
    """For each contender and scenario."""
    held = contenders.cast.doctrines[..., None] == np.arange(len(runner.setup.doctrines))
    playable, totals, fought = held.copy(), np.zeros((*held.shape, BLOCKS)), np.zeros((*held.shape, 1))
    for row, unit in enumerate(contenders.cast.units):
        playable[row, field.scenarios[:, None], runner.setup.options(unit)] = True

    def standings(running: Flags, fights: float, heat: int) -> Real:
        entries = _entries(contenders, *np.argwhere(running).T)
        totals[running] += challenge(runner, field, log_prices, entries, fights, draws.then(heat)) * fights
        fought[running] += fights
        return totals / np.maximum(fought, 1)

    return race(playable, held, course, standings)


def _entries(contenders: Challengers, row: Whole, scenario: Whole, doctrine: Whole) -> Challengers:
    cast, kind, log_price, _ = contenders.only(row)
    doctrines = np.broadcast_to(doctrine[:, None], cast.doctrines.shape)
    return Challengers(Cast(cast.units, doctrines), kind, log_price, scenario)


def tried_in_company(runner: FightRunner, search: MixedSearch, contenders: Challengers, draws: Draws) -> Whole:
    """Their doctrines, with one that needs friends of another kind wherever that does better in mixed armies."""
    setup, doctrines = runner.setup, contenders.cast.doctrines.copy()
    tried = [(row, each) for row, unit in enumerate(contenders.cast.units) for each in setup.options_in_company(unit)]
    if not tried:
        return doctrines
    rows, doctrine = np.array(tried).T
    entries = contenders.only(rows).joined(_entries(contenders, rows, rows, doctrine))
    for scenario in search.field.scenarios:
        there = replace(search, field=replace(search.field, scenarios=np.array([scenario])))
        scores = there.challenged(runner, entries, COMPANY_TRIALS * setup.rules.pricing_trials, draws)
        held, scored = scores.mean(axis=1).reshape(2, -1)
        for place in (each for each in np.argsort(scored) if scored[each] > held[each]):
            doctrines[rows[place], scenario] = doctrine[place]
    return doctrines
