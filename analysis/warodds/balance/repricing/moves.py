"""Which prices really moved between two saves. Both rolled the same dice, as in `diff`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.changes import SMALLEST_CHANGE
from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import reach, resampled, standard_error
from warodds.balance.prices.pricing import Pricing
from warodds.balance.repricing.edits import Match
from warodds.balance.repricing.reuse import HeldPricing, doctrines_kept
from warodds.balance.tuning.upgrades import Upgrades
from warodds.rosters.units import Unit

NEAR_TIE = 0.05
"""The most that a choice between nearly tied doctrines is taken to move a price."""


class Move(NamedTuple):
    """A change of log price, and whether it is more than noise."""

    gain: float
    is_real: bool


class Moves(NamedTuple):
    """Each of `units` is beside the unaltered ones, whose median gives the move of the `scale`."""

    units: dict[Unit, Move]
    scale: Move


def unit_moves(old: Pricing, new: Pricing, matches: Sequence[Match]) -> Moves:
    both = [each for each in matches if _is_priced(old, each.old) and _is_priced(new, each.new)]
    if not both:
        return Moves({}, Move(0, False))
    gains = _log_points(new, [each.new for each in both]) - _log_points(old, [each.old for each in both])
    unaltered = [not each.is_altered for each in both]
    scale = np.median(gains[:, unaltered if any(unaltered) else slice(None)], axis=1)
    moves = {each.unit: _move(own - scale, len(both)) for each, own in zip(both, gains.T, strict=True)}
    return Moves(moves, _move(scale, 1))


def confirmed_moves(old: Pricing, new: Pricing, matches: Sequence[Match]) -> Moves:
    """A fresh search may settle a near tie between doctrines the other way, which is no doing of the edit's.

    So a small move must also be there when the unaltered units play as they did.
    """
    moves = unit_moves(old, new, matches)
    unaltered = (each for each in matches if not each.is_altered and _is_priced(old, each.old))
    origins = {new.kind_of[each.unit]: old.kind_of[each.old] for each in unaltered if each.old}
    doctrines = doctrines_kept(old, origins, new.field, new.runner)
    if (doctrines == new.field.cast.doctrines).all() or not any(
        map(_is_in_doubt, [*moves.units.values(), moves.scale])
    ):
        return moves
    held = unit_moves(old, HeldPricing(new, doctrines), matches)
    units = {unit: _confirmed(move, held.units[unit]) for unit, move in moves.units.items()}
    return Moves(units, _confirmed(moves.scale, held.scale))


def option_moves(old: Upgrades, new: Upgrades, matches: Sequence[Match]) -> dict[Unit, Move]:
    """Of what each adds, as a share of its unit's price."""
    both = [each for each in matches if each.old in old.gains and each.new in new.gains]
    gains = {each.unit: new.gains[each.unit] - old.gains[each.old] for each in both if each.old}
    return {unit: _judged(each.mean(), float(standard_error(each)), len(both)) for unit, each in gains.items()}


def _is_priced(pricing: Pricing, unit: Unit | None) -> bool:
    return unit in pricing.kind_of and not pricing.reasons[unit]


def _log_points(pricing: Pricing, units: Sequence[Unit | None]) -> Real:
    """The estimate in the first row, and resamples of it in the others."""
    blocks = pricing.solution.blocks
    samples = pricing.scale.log_points(np.vstack([blocks.mean(axis=0), resampled(blocks)]))
    return samples[:, [pricing.kind_of[unit] for unit in units if unit]]


def _move(samples: Real, comparisons: int) -> Move:
    return _judged(samples[0], samples[1:].std(), comparisons)


def _judged(gain: float, error: float, comparisons: int) -> Move:
    return Move(float(gain), bool(abs(gain) > max(reach(comparisons) * error, SMALLEST_CHANGE)))


def _is_in_doubt(move: Move) -> bool:
    return move.is_real and abs(move.gain) < NEAR_TIE


def _confirmed(move: Move, held: Move) -> Move:
    return move._replace(is_real=held.is_real and held.gain * move.gain > 0) if _is_in_doubt(move) else move
