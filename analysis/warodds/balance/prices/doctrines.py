"""Each unit's best doctrine in each scenario, against the field."""

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Cast
from warodds.balance.fighting.runner import FightRunner
from warodds.battles.doctrines import Course, Flags, Ranking, race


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
