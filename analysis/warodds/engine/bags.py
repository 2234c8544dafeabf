"""Cards or chits, drawn without replacement. A bag is a tuple or NamedTuple of how many it holds of each kind."""

from typing import Any, NamedTuple

from warodds.engine.dice import Dice, note, roll, rule
from warodds.engine.faults import BadRollError
from warodds.engine.tracing.values import rebuilt


class Drawn(NamedTuple):
    """`kind` is a place in the bag, from 0, and `bag` is what is left."""

    kind: int
    bag: Any


@rule
def draw(dice: Dice, label: str, bag: tuple[int, ...], when: bool = True) -> Drawn:
    """One card or chit, each as likely as any other."""
    held = sum(bag)
    if when and (held == 0 or min(bag) < 0):
        raise BadRollError(f"the draw {label!r} needs a bag with something in it, and no count below 0.")
    place, kind, before, left = roll(dice, label, held, when), 0, 0, []
    for count in bag:
        is_drawn = (before < place) & (place <= before + count)
        before += count
        kind += place > before
        left.append(max(count - is_drawn, 0))
    kind = min(kind, len(bag) - 1)
    note(dice, "That is {}, with {} left to draw.", (_names(type(bag), len(bag))[kind], held - 1), when=when)
    return Drawn(kind, rebuilt(bag, left))


def draw_hand(dice: Dice, label: str, bag: tuple[int, ...], count: int, when: bool = True) -> Any:
    """How many of each kind there are among `count` that are drawn, in the shape of the bag."""
    if when and count < 0:
        raise BadRollError(f"the draw {label!r} asks for fewer than none.")
    left = bag
    for _ in range(count if when else 0):
        left = draw(dice, label, left).bag
    return rebuilt(bag, [max(before - after, 0) for before, after in zip(bag, left, strict=True)])


def _names(kind: type, size: int) -> tuple[str, ...]:
    return tuple(name.replace("_", " ") for name in getattr(kind, "_fields", ())) or tuple(
        f"kind {n}" for n in range(size)
    )
