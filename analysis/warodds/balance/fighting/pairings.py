"""A pairing is one line-up played twice, with the sides swapped."""

from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Lots, Real, Whole, picked
from warodds.rosters.units import Unit

FEWEST_MODELS, MOST_MODELS = 2, 8


class Entrants(NamedTuple):
    """Units, and the doctrine that each follows in each scenario."""

    units: tuple[Unit, ...]
    doctrines: Whole

    def only(self, rows: Whole) -> "Entrants":
        return Entrants(tuple(self.units[row] for row in rows), self.doctrines[rows])

    def joined(self, other: "Entrants") -> "Entrants":
        return Entrants(self.units + other.units, np.concatenate([self.doctrines, other.doctrines]))


class Pairings(NamedTuple):
    """`unit` and `models` are indexed by pairing, side and kind of unit. Those with one `number` share dice."""

    number: Whole
    scenario: Whole
    unit: Whole
    models: Whole


def equal_points(
    log_ratio: Real, most: Whole, lots: Lots, affordable: Real | None = None, size_factor: float = 1
) -> tuple[Whole, Whole]:
    """How many of each unit, where the first costs `exp(log_ratio)` times as much as the second.

    The dearer unit has as many models as are `affordable`, or else 2 to 8 times the `size_factor`, and fewer where the
    other would pass `most`. The cheaper side is rounded at random, so that on average neither gains by it.
    """
    ratio = np.minimum(np.exp(np.abs(log_ratio)), most)
    top = np.minimum(MOST_MODELS * size_factor + 1, most / ratio)
    bottom = np.clip(top - 1, 1, FEWEST_MODELS * size_factor)
    dearer = np.asarray(bottom + lots.size * (top - bottom), np.int64)
    if affordable is not None:
        dearer = np.asarray(np.clip(affordable + lots.size, 1, most / ratio), np.int64)
    cheaper = np.minimum(np.asarray(dearer * ratio + lots.rounding, np.int64), most)
    return np.where(log_ratio > 0, dearer, cheaper), np.where(log_ratio > 0, cheaper, dearer)


def affordable(budget: float | None, one: Real, other: Real) -> Real | None:
    """How many of the dearer of two units a budget buys, from their log prices."""
    return budget / np.exp(np.maximum(one, other)) if budget else None


def scenario_of(lots: Lots, among: Whole) -> Whole:
    return among[picked(lots.scenario, len(among))]


def pure_pairings(number: Whole, scenario: Whole, units: tuple[Whole, Whole], counts: tuple[Whole, Whole]) -> Pairings:
    """Pairings with one kind of unit on each side."""
    return Pairings(number, scenario, np.stack(units, axis=1)[..., None], np.stack(counts, axis=1)[..., None])
