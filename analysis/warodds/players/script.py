"""The script: one sensible way to play any game, and the yardstick for a learner.

It hits whatever is worth most, takes and keeps objectives, closes in, and does not walk into danger for nothing.
"""

from enum import IntEnum
from typing import TYPE_CHECKING

from warodds.players.choices import Activating, Attacking, Context, Moving, Verb
from warodds.players.picking import SHAPE
from warodds.players.player import Player

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WEIGHTS: dict[Verb, dict[IntEnum, float]] = {
    Verb.ACTIVATE: {Activating.STRIKES: 4, Activating.STRIKES_AFTER_MOVING: 2},
    Verb.MOVE: {
        Moving.STRIKES: 8,
        Moving.STRIKES_LATER: 1,
        Moving.DANGER: -2,
        Moving.REMOTENESS: -6,
        Moving.CONTROL: 2,
        Moving.LIKELY_CONTROL: 4,
        Moving.PULL: 10,
    },
    Verb.ATTACK: {Attacking.ATTACKS: 2, Attacking.TAKES: 10, Attacking.REMOVES: 4, Attacking.GAINS_CONTROL: 4},
}


def weights_of(player: Player | None = None) -> "NDArray[np.float32]":
    """By verb, context and feature. With no player, the script's."""
    import numpy as np

    if player and player.uses_learning:
        return np.frombuffer(player.learned, np.float32).reshape(SHAPE)
    weights = np.zeros(SHAPE, np.float32)
    for verb, own in WEIGHTS.items():
        weights[verb, Context.ALWAYS, list(own)] = list(own.values())
    return weights
