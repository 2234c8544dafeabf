"""The whole field against itself at equal points. The fights grow with the units, and not with the pairs."""

from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole, per_block, picked
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Pairings, affordable, equal_points, pure_pairings, scenario_of
from warodds.balance.fighting.runner import FightRunner

FLATTEST = 0.02
"""A direction in which scores respond less than this to log prices is given this slope, to keep steps finite."""


class Duels(NamedTuple):
    """For each pair of kinds, the first one's score and the fights that it rests on."""

    score: Real
    fights: Real


class Standings(NamedTuple):
    """`surplus[block, kind]` estimates the sum, over its opponents, of a kind's score above one half.

    `slopes` has for each pair the score lost for each unit of log price, if those were measured.
    `by_scenario` has the surplus that each scenario's fights alone give.
    """

    surplus: Real
    by_tie_break: float
    slopes: Real
    duels: Duels
    by_scenario: Real

    def in_scenario(self, scenario: int) -> "Standings":
        return self._replace(surplus=self.by_scenario[scenario])

    def scores(self, field: Field) -> Real:
        return np.asarray(0.5 + self.surplus.mean(axis=0) / np.maximum(field.opponents, 1))


def play_round_robin(
    runner: FightRunner, field: Field, log_prices: Real, fights: float, draws: Draws, jitter: float = 0.0
) -> Standings:
    """Each kind takes part in about `fights`. For slopes, every pairing is played cheaper and dearer by `jitter`."""
    leans = np.array([-jitter, jitter] if jitter else [0.0])
    size = per_block(fights * len(field.playing) / 2 / len(leans))
    surplus, by_tie_break = np.zeros((len(runner.setup.scenarios), BLOCKS, len(field))), 0.0
    lost, lead, met = np.zeros((3, len(field), len(field)))
    if not len(field.pairs):
        return Standings(surplus[0], by_tie_break, lost, Duels(lead, met), surplus)

    def pairings_at(index: Whole) -> Pairings:
        number, lean = np.divmod(index, len(leans))
        return round_robin_pairings(runner, field, log_prices, draws, number, size, leans[lean])

    total = BLOCKS * size * len(leans)
    for played in runner.play(field.entrants, total, draws, pairings_at):
        (number, lean), (first, second) = np.divmod(played.place, len(leans)), played.pairings.unit[..., 0].T
        np.add.at(surplus, (played.pairings.scenario, number // size, first), played.score - 0.5)
        np.add.at(surplus, (played.pairings.scenario, number // size, second), 0.5 - played.score)
        for sums, values in ((lost, -leans[lean] * played.score), (lead, played.score - 0.5), (met, 1)):
            np.add.at(sums, (first, second), values)
        by_tie_break += played.by_tie_break.sum()
    a_pair, met = total / len(field.pairs), met + met.T
    slopes = (lost + lost.T) / (a_pair * jitter**2) if jitter else lost
    duels, surplus = Duels(0.5 + (lead - lead.T) / np.maximum(met, 1), 2 * met), surplus * BLOCKS / a_pair
    return Standings(surplus.sum(axis=0), by_tie_break / total, slopes, duels, surplus * len(field.scenarios))


def own_slopes(field: Field, slopes: Real) -> Real:
    """How fast each kind's score against the field falls with its own log price."""
    return np.asarray((slopes * field.meets).sum(axis=1) / np.maximum(field.opponents, 1))


def newton_matrix(field: Field, slopes: Real) -> Real:
    """It turns a surplus into the change of log prices that would remove it. Only the ratios of prices are fixed."""
    slopes = slopes * field.meets
    scale = 1 / np.sqrt(np.maximum(field.opponents, 1))
    laplacian = (np.diag(slopes.sum(axis=1)) - slopes) * scale * scale[:, None]
    values, vectors = np.linalg.eigh(laplacian)
    return np.asarray((vectors / np.maximum(values, FLATTEST)) @ vectors.T * scale * scale[:, None])


def round_robin_pairings(
    runner: FightRunner, field: Field, log_prices: Real, draws: Draws, number: Whole, size: int, lean: Real
) -> Pairings:
    lots = draws.lots(number, size)
    first, second = field.pairs[picked(lots.opponent, len(field.pairs))].T
    scenario = scenario_of(lots, field.scenarios)
    one, other, most = log_prices[first], log_prices[second], runner.setup.most_units[scenario]
    bought = affordable(field.budget(log_prices), one, other)
    counts = equal_points(one - other + lean, most, lots, bought, field.size_factor)
    return pure_pairings(number, scenario, (first, second), counts)
