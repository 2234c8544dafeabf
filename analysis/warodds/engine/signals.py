"""How a fight tells a listener what happens. A signal is four numbers, and costs one test where nobody listens."""

from typing import Any

END_OF_TRIAL = -1
"""The kind of the signal that follows each trial's own."""


def is_heard(dice: Any) -> bool:
    """Whether anybody listens. Nobody does to the dice of a rollout."""
    return getattr(dice, "signals", None) is not None


def signal(dice: Any, kind: int, who: int, first: float, second: float) -> None:
    if is_heard(dice):
        dice.signals.append((kind, who, first, second))
