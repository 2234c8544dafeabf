"""The whole field against itself at equal points. The fights grow with the units, and not with the pairs."""

from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole, per_block, picked
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Pairings, equal_points, pure_pairings, scenario_of
from warodds.balance.fighting.runner import FightRunner

JITTER = np.log(1.15)
FLATTEST = 0.02
"""A direction in which scores respond less than this to log prices is given this slope, to keep steps finite."""


class Standings(NamedTuple):
    """`surplus[block, kind]` estimates the sum, over its opponents, of a kind's score above one half."""

    surplus: Real
    by_tie_break: float

    def scores(self, field: Field) -> Real:
        return np.asarray(0.5 + self.surplus.mean(axis=0) / np.maximum(field.opponents, 1))


def play_round_robin(runner: FightRunner, field: Field, log_prices: Real, fights: float, draws: Draws) -> Standings:
    """Each kind takes part in about `fights`."""
    size = per_block(fights * len(field.playing) / 2)
    surplus, by_tie_break = np.zeros((BLOCKS, len(field))), 0.0

    if not len(field.pairs):
        return Standings(surplus, by_tie_break)

    def pairings_at(index: Whole) -> Pairings:
        return _round_robin_pairings(runner, field, log_prices, draws, index, size, 0.0)

    for played in runner.play(field.cast, BLOCKS * size, draws, pairings_at):
        block, (first, second) = played.place // size, played.pairings.unit[..., 0].T
        np.add.at(surplus, (block, first), played.score - 0.5)
        np.add.at(surplus, (block, second), 0.5 - played.score)
        by_tie_break += played.by_tie_break.sum()
    return Standings(surplus * len(field.pairs) / size, by_tie_break / (BLOCKS * size))


def measure_slopes(runner: FightRunner, field: Field, log_prices: Real, fights: float, draws: Draws) -> Real:
    """For each pair, the score lost for each unit of log price. Every pairing is played 15% cheaper and 15% dearer."""
    size = per_block(fights * len(field.playing) / 4)
    lost = np.zeros((len(field), len(field)))
    if not len(field.pairs):
        return lost

    def sign(index: Whole) -> Whole:
        return index % 2 * 2 - 1

    def pairings_at(index: Whole) -> Pairings:
        return _round_robin_pairings(runner, field, log_prices, draws, index // 2, size, sign(index) * JITTER)

    for played in runner.play(field.cast, 2 * BLOCKS * size, draws, pairings_at):
        np.add.at(lost, tuple(played.pairings.unit[..., 0].T), -sign(played.place) * played.score)
    return np.asarray((lost + lost.T) * len(field.pairs) / (BLOCKS * size * 2 * JITTER))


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


def _round_robin_pairings(
    runner: FightRunner, field: Field, log_prices: Real, draws: Draws, number: Whole, size: int, jitter: Real | float
) -> Pairings:
    lots = draws.lots(number, size)
    first, second = field.pairs[picked(lots.opponent, len(field.pairs))].T
    scenario = scenario_of(lots, field.scenarios)
    counts = equal_points(log_prices[first] - log_prices[second] + jitter, runner.setup.most_units[scenario], lots)
    return pure_pairings(number, scenario, (first, second), counts)
