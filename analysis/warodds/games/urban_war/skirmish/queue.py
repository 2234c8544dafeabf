"""The order of activation, for a side that chooses it. Its tactics say how urgent each model is."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import LANES, bits, first_of, lanes, rest_of, size_of
from warodds.games.urban_war.rules.skirmish.state import Order, Side
from warodds.games.urban_war.tactics.sequence import goes_last
from warodds.rules import rule


@rule
def line_up(side: Side) -> None:
    """Once a turn, so that no activation has to look through the whole side."""
    side.waiting = 0
    for model in side.models[: side.count]:
        rank = size_of(ahead_of(side, model.index))
        side.queue[rank] = model.index
        side.waiting |= (1 if model.order == Order.SNAP_FIRE else 0) << rank


@rule
def ahead_of(side: Side, index: int) -> int:
    """The more urgent models, and those as urgent that are listed earlier."""
    more, as_much = 0, 0
    for first in range(0, side.count, LANES):
        more |= bits(side.urgencies[index] < lanes(side.urgencies, first)) << first
        as_much |= bits(side.urgencies[index] <= lanes(side.urgencies, first)) << first
    return (more | as_much & ((1 << index) - 1)) & ((1 << side.count) - 1)


@rule
def most_urgent(side: Side) -> int:
    put_off, waiting = NOBODY, side.waiting
    while waiting:
        rank, waiting = first_of(waiting), rest_of(waiting)
        model = side.models[side.queue[rank]]
        if model.order == Order.SNAP_FIRE and goes_last(model):
            put_off = model.index if put_off == NOBODY else put_off
            continue
        side.waiting &= ~(1 << rank)
        if model.order == Order.SNAP_FIRE:
            return model.index
    return put_off
