"""Which prices really moved between two saves. Both rolled the same dice, as in `diff`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warodds.balance.changes.players import smallest_change
from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import reach, resampled, standard_error
from warodds.balance.prices.pricing import Pricing
from warodds.balance.repricing.edits import Match
from warodds.balance.repricing.reuse import HeldPricing, PricedDraft, doctrines_kept
from warodds.rosters.units import Unit

NEAR_TIE = 0.05
"""The most that a choice between nearly tied doctrines is taken to move a price."""


class Move(NamedTuple):
    """A change of log price, and whether it is more than noise. It is `by_doctrine` if that may be its only cause."""

    gain: float
    is_real: bool
    by_doctrine: bool = False


class Moves(NamedTuple):
    """Each of `units` is beside the unaltered ones, whose median gives the move of the `scale`."""

    units: dict[Unit, Move]
    scale: Move


def unit_moves(old: Pricing, new: Pricing, matches: Sequence[Match]) -> Moves:
    both = [each for each in matches if _is_priced(old, each.old) and _is_priced(new, each.new)]
    if not both:
        return Moves({}, Move(0, False))
    gains = _log_points(new, [each.new for each in both]) - _log_points(old, [each.old for each in both])
    steady = np.array([not each.is_altered for each in both])
    if new.scale.name != "median" and (pinned := steady & np.isclose(gains[0], 0)).any():
        steady = pinned  # a unit that sets the scale alone has not moved, by definition
    scale = np.median(gains[:, steady if steady.any() else slice(None)], axis=1)
    smallest = smallest_change(old, new)
    moves = {each.unit: _move(own - scale, len(both), smallest) for each, own in zip(both, gains.T, strict=True)}
    return Moves(moves, _move(scale, 1, smallest))


def confirmed_moves(old: Pricing, new: Pricing, matches: Sequence[Match]) -> Moves:
    """A fresh search may settle a near tie between doctrines the other way, which is no doing of the edit's.

    So a small move must also be there when the unaltered units play as they did.
    """
    moves = unit_moves(old, new, matches)
    unaltered = (each for each in matches if not each.is_altered and _is_priced(old, each.old))
    origins = {new.kind_of[each.unit]: old.kind_of[each.old] for each in unaltered if each.old}
    doctrines = doctrines_kept(old, origins, new.field, new.runner)
    switched = (doctrines != new.field.entrants.doctrines).any(axis=1)
    if switched.any() and any(map(_is_in_doubt, [*moves.units.values(), moves.scale])):
        held = unit_moves(old, HeldPricing(new, doctrines), matches)
        units = {unit: _confirmed(move, held.units[unit]) for unit, move in moves.units.items()}
        moves = Moves(units, _confirmed(moves.scale, held.scale))
    units = {unit: _after_a_switch(move) if switched[new.kind_of[unit]] else move for unit, move in moves.units.items()}
    return moves._replace(units=units)


def option_moves(old: PricedDraft, new: PricedDraft, matches: Sequence[Match], units: Moves) -> dict[Unit, Move]:
    """In points, as a share of the unit's old price. A small move that comes with another doctrine is noise."""
    moves, before, after = {}, old.upgrades.gains, new.upgrades.gains
    both = [(each.old, each) for each in matches if each.old and each.old in before and each.new in after]
    for was, match in both:
        shares = np.exp(units.units[match.unit.base_unit].gain) * _added(after[match.unit]) - _added(before[was])
        move = _judged(
            shares.mean(), float(standard_error(shares)), len(both), smallest_change(old.pricing, new.pricing)
        )
        if not match.is_altered and _doctrines(old, was) != _doctrines(new, match.unit):
            move = _after_a_switch(move._replace(is_real=move.is_real and not _is_in_doubt(move)))
        moves[match.unit] = move
    return moves


def _added(gains: Real) -> Real:
    """From each block's gain in log price, the share that an option adds, with the right mean."""
    return np.asarray(np.exp(gains.mean()) * (1 + gains - gains.mean()) - 1)


def _doctrines(priced: PricedDraft, option: Unit) -> list[str]:
    """Its own, and those of its unit."""
    place = priced.upgrades.priced.index(option)
    own, base = priced.upgrades.doctrines[place], priced.pricing.field.entrants.doctrines[priced.upgrades.kinds[place]]
    return [priced.pricing.setup.doctrines[each] for each in (*own, *base)]


def _after_a_switch(move: Move) -> Move:
    return move._replace(by_doctrine=move.is_real and not _is_in_doubt(move))


def _is_priced(pricing: Pricing, unit: Unit | None) -> bool:
    return unit in pricing.kind_of and not pricing.reasons[unit]


def _log_points(pricing: Pricing, units: Sequence[Unit | None]) -> Real:
    """The estimate in the first row, and resamples of it in the others."""
    blocks = pricing.solution.blocks
    samples = pricing.scale.log_points(np.vstack([blocks.mean(axis=0), resampled(blocks)]))
    return samples[:, [pricing.kind_of[unit] for unit in units if unit]]


def _move(samples: Real, comparisons: int, smallest: float) -> Move:
    return _judged(samples[0], samples[1:].std(), comparisons, smallest)


def _judged(gain: float, error: float, comparisons: int, smallest: float) -> Move:
    return Move(float(gain), bool(abs(gain) > max(reach(comparisons) * error, smallest)))


def _is_in_doubt(move: Move) -> bool:
    return move.is_real and abs(move.gain) < NEAR_TIE


def _confirmed(move: Move, held: Move) -> Move:
    return move._replace(is_real=held.is_real and held.gain * move.gain > 0) if _is_in_doubt(move) else move
