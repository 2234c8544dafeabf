"""The script: one sensible way to play any game, and the yardstick for a learner.

Its weights were tuned on some twenty invented games at once, and then rounded. No published game was among them.
Those that only squad games have were set by hand, with a look at what a learner made of Age of Fantasy.
"""

from enum import IntEnum
from typing import TYPE_CHECKING

from warodds.players.choices import Activating, Attacking, Context, Deploying, Moving, Verb
from warodds.players.picking import SHAPE
from warodds.players.player import Player

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WEIGHTS: dict[Verb, dict[IntEnum, float]] = {
    # First goes a unit that can strike now, above all if it may not live to. Those that could take an objective wait.
    Verb.ACTIVATE: {
        Activating.STRIKES: 8,
        Activating.DENIES: 4,
        Activating.DANGER: 4,
        Activating.STRIKE_AT_RISK: 7,
        Activating.WORTH: -3,
        Activating.HEALTH: -5,
        Activating.CONTROL_IN_REACH: -5,
        Activating.IS_SHAKEN: 5,
    },
    # It moves to strike or to take an objective. Failing that it closes in, with its friends and out of harm's way.
    Verb.MOVE: {
        Moving.STAYS: -1,
        Moving.STRIKES: 13,
        Moving.REMOVES: 6,
        Moving.DENIES: 3,
        Moving.STRIKES_LATER: 1,
        Moving.DANGER: -8,
        Moving.DANGER_NEXT_ROUND: -4,
        Moving.WORST_DANGER: -4,
        Moving.REMOTENESS: -12,
        Moving.SUPPORT: 2,
        Moving.CONTROL: 7,
        Moving.LIKELY_CONTROL: 3,
        Moving.PULL: 18,
        Moving.CONTROL_IN_REACH: 7,
        Moving.CONTROL_AT_RISK: -7,
        Moving.IN_TIME: 4,
        Moving.PULL_OF_UNCLAIMED: 9,
        # It charges as it would move and then attack, less what it expects to lose.
        Moving.CHARGE_TAKES: 16,
        Moving.CHARGE_REMOVES: 9,
        Moving.CHARGE_DENIES: 6,
        Moving.CHARGE_SHAKES: 4,
        Moving.CHARGE_GAINS_CONTROL: 10,
        Moving.CHARGE_LOSES: -6,
        Moving.CHARGE_BREAKS: -14,
        Moving.CHARGE_RISKS_CONTROL: -7,
    },
    # It attacks where it takes the most worth, and likes to finish off an enemy that has yet to act.
    Verb.ATTACK: {
        Attacking.ATTACKS: 1,
        Attacking.TAKES: 16,
        Attacking.WEARS_DOWN: 6,
        Attacking.REMOVES: 7,
        Attacking.DENIES: 9,
        Attacking.REMOVES_IN_THE_END: 6,
        Attacking.RELIEF: 4,
        Attacking.LOOSENS_CONTROL: 3,
        Attacking.GAINS_CONTROL: 5,
        Attacking.SHAKES: 4,
        Attacking.LOSES: -10,
        Attacking.BREAKS: -6,
    },
    # A hero joins a squad that shelters it, and fights as it does. In a long fight, reserves are used.
    Verb.DEPLOY: {
        Deploying.RESERVES: 2,
        Deploying.MISSES: -5,
        Deploying.JOINS: -2,
        Deploying.SHELTER: 4,
        Deploying.SLOWS: -10,
        Deploying.UNLIKE: -4,
        Deploying.SPOILS_DEPLOYMENT: -4,
        Deploying.STEADIES: 6,
    },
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
