"""A rule whose odds were worked out beforehand, so that a fight draws its result in one go and need not compile it."""

from collections.abc import Callable, Mapping
from itertools import accumulate, count
from typing import Any

from warodds.engine.records import Record
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import FRACTION_BITS, Stream

LongWay = Callable[..., int]


def as_entries(weights: Mapping[int, int]) -> list[int]:
    """Each result, followed by the lots below which it or an earlier one is drawn."""
    total, running = sum(weights.values()), accumulate(weights.values())
    return [
        word
        for result, so_far in zip(weights, running, strict=True)
        for word in (result, (so_far << FRACTION_BITS) // total)
    ]


def result_of_lot(table: Any, first: int, lot: int) -> int:
    while lot >= table[first + 1]:
        first += 2
    return int(table[first])


def look_up(dice: Any, fight: Any, table: Any, first: int, details: tuple[int, ...]) -> int:
    """What `long_way(dice, *details)` gives, by the entries from `first`.

    Scripted dice go the long way. A narration shows dice that give the result drawn, each as often as they would fall.
    """
    if not isinstance(dice.source, Stream):
        return int(vars(fight)["long_way"](dice, *details))
    lot = dice.source.lot()
    result = result_of_lot(table, first, lot)
    for attempt in count() if dice.is_recording else ():
        told = RolledDice(Stream(lot, attempt))
        if vars(fight)["long_way"](told, *details) == result:
            dice.events += told.events
            break
    return result


def tell_with(fight: Record, long_way: LongWay) -> None:
    vars(fight)["long_way"] = long_way
