"""The armies behind some prices: how large they really are, and fields whose armies are smaller or larger."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Draws, Real
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.mixed import MixedArmies
from warodds.balance.fighting.pairings import Pairings
from warodds.balance.fighting.round_robin import round_robin_pairings
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.pricing import Pricing
from warodds.errors import RuleError

SAMPLE = 32
"""Pairings in each block."""


class ArmySize(NamedTuple):
    """Of a side, on average. `points` are fair ones."""

    units: float
    points: float


def drawn_armies(pricing: Pricing, field: Field, size: int, draws: Draws, jitter: float = 0.0) -> Pairings:
    """A batch with blocks of that size, at the fair prices. One side or the other has `jitter` more in log points."""
    runner, log_prices, number = pricing.runner, pricing.search.log_prices, np.arange(BLOCKS * size)
    if pricing.options.mixed:
        return MixedArmies(runner, field, log_prices).pairings(number, size, draws, jitter)
    return round_robin_pairings(runner, field, log_prices, draws, number, size, np.where(number % 2, jitter, -jitter))


def points_spent(pricing: Pricing, pairings: Pairings) -> Real:
    """By pairing and side."""
    return np.asarray((pricing.prices.fair[pairings.unit] * pairings.models).sum(axis=2))


def mean_size(pricing: Pricing, field: Field) -> ArmySize | None:
    if not len(field.pairs):
        return None
    pairings = drawn_armies(pricing, field, SAMPLE, stage("sizes"))
    return ArmySize(float(pairings.models.sum(axis=2).mean()), float(points_spent(pricing, pairings).mean()))


def resized(field: Field, factor: float) -> Field | None:
    """An `Army` then has the counts of a game of that size. There is none if no such game is legal."""
    field = replace(field, size_factor=factor)
    if not (field.quotas and field.quotas.army.points):
        return field
    try:
        quotas = field.quotas.at(factor * field.quotas.army.points)
    except RuleError:
        return None
    return replace(field, quotas=quotas).without(np.empty(0, np.int64))
