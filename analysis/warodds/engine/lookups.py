"""A rule whose odds were worked out beforehand, so that a fight draws its result in one go and need not compile it."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

from warodds.engine.records import Record, fields_of
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import FRACTION_BITS, FRACTION_MASK, GAMMA, Stream, mix
from warodds.errors import RuleError

LOTS = 1 << FRACTION_BITS
PATIENCE = 50
"""A narration tries this many times the rolls that a result takes on average."""


class Tables(Record):
    """Whole numbers that lie outside a fight's record, since there may be any amount of them. `entry` reads one.

    A record that has any calls this field `tables`.
    """

    address: int
    length: int


def attach(fight: Any, words: Any, long_way: Callable[..., int] | None = None) -> None:
    """`words` is an array of 64-bit numbers. `long_way` is for `look_up`, in a fight that is narrated."""
    vars(fight.tables.set(address=words.ctypes.data, length=len(words))).update(words=words, long_way=long_way)


def attached_to(fight: Any) -> Any:
    return vars(fight.tables)["words"] if fields_of(type(fight)).get("tables") is Tables else None


def entry(tables: Tables, place: int) -> int:
    return int(vars(tables)["words"][place])


def luck_of(dice: Any) -> int:
    """A number below `LOTS`, from which `lot_for` makes others. No narration shows it, and scripted dice give 0."""
    return int(dice.source.lot()) if isinstance(dice.source, Stream) else 0


def lot_for(luck: int, event: int) -> int:
    """An event keeps its lot whatever else happens, so two fights with one luck stay alike after they part."""
    return mix(luck + event * GAMMA) & int(FRACTION_MASK)


def dice_from(luck: int) -> Any:
    """Other dice than the fight's own, which no narration shows. They last only until their caller returns."""
    return RolledDice(Stream(luck, 0), record=False)


def as_entries(weights: Mapping[int, int]) -> list[int]:
    """Each result, followed by the lots below which it or an earlier one is drawn."""
    total, running = sum(weights.values()), accumulate(weights.values())
    return [word for result, so_far in zip(weights, running, strict=True) for word in (result, so_far * LOTS // total)]


def place_of_lot(tables: Tables, first: int, lot: int) -> int:
    while lot >= entry(tables, first + 1):
        first += 2
    return first


def look_up(dice: Any, tables: Tables, first: int, lot: int, details: tuple[object, ...]) -> int:
    """What `long_way(dice, *details)` gives, by the entries from `first`.

    Scripted dice go the long way. A narration shows dice that give the result drawn, each as often as they would fall.
    """
    long_way = vars(tables)["long_way"]
    if not isinstance(dice.source, Stream):
        return int(long_way(dice, *details))
    place = place_of_lot(tables, first, lot)
    result, lots = entry(tables, place), entry(tables, place + 1) - (place > first) * entry(tables, place - 1)
    if not dice.is_recording:
        return result
    for attempt in range(PATIENCE * LOTS // lots):
        told = RolledDice(Stream(lot, attempt))
        if long_way(told, *details) == result:
            dice.events += told.events
            return result
    raise RuleError(
        f"the attack rule no longer gives {result}, as it did a moment ago. It must depend on its arguments alone."
    )
