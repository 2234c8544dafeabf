"""What a player sees: the legal choices, and a forecast of each.

A forecast never holds a game's own stats or points. It speaks of shares of health, of chances, and of a unit's *worth*,
which follows from the odds of its attacks and averages 1. Whatever takes a unit out of the fight, such as a rout,
counts as removing it, and whatever costs it an activation as denying it. Losses in a squad are a share of its health.
"""

from enum import IntEnum
from typing import Annotated

from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, Lanes, as_in_first, first_of, put_lanes, size_of
from warodds.engine.records import Record, Single

MOST_FEATURES = 2 * WIDE
MOST_GROUPS = 20


class Verb(IntEnum):
    ACTIVATE = 0
    MOVE = 1
    ATTACK = 2


class Activating(IntEnum):
    """The forecast for a unit that might go next."""

    STRIKES = 0  # the worth that it can take where it stands
    STRIKES_AFTER_MOVING = 1
    DENIES = 2  # how surely it can remove an enemy that has yet to act, times that enemy's worth
    DANGER = 3  # the share of its health that enemies who have yet to act could take
    STRIKE_AT_RISK = 4  # what it can take, times its danger
    WORTH = 5
    HEALTH = 6
    IS_ENGAGED = 7
    IS_ON_OBJECTIVE = 8
    REMOTENESS = 9  # how far it is from being able to attack
    CONTROL = 10  # what it is worth on the objective where it is
    CONTROL_IN_REACH = 11  # and on the best other that it could reach
    CONTROL_AT_RISK = 12  # the first, times its danger


class Moving(IntEnum):
    """The forecast for a place. From `STRIKES_LATER` on, each is the change from where the unit stands."""

    STAYS = 0
    STRIKES = 1  # the worth that it can take from there, in this activation
    REMOVES = 2  # how surely that removes an enemy, times its worth
    DENIES = 3  # the same, for an enemy that has yet to act
    STRIKES_LATER = 4
    STRIKES_AFTER_MOVING = 5
    DANGER = 6  # the share of its health that enemies who have yet to act could take
    DANGER_NEXT_ROUND = 7
    WORST_DANGER = 8  # from any one enemy
    IS_ENGAGED = 9
    PINS = 10  # the worth of free enemies that it engages
    EXCHANGE = 11  # with those that it engages: the worth that it takes, less what it loses
    CAN_STRIKE = 12
    REMOTENESS = 13  # the root of the moves that it would take to reach the nearest enemy, unless it can strike well
    SUPPORT = 14  # the worth of friends nearby
    CONTROL = 15  # objectives gained, if nobody else moves
    LIKELY_CONTROL = 16  # allowing for those who have yet to act
    LASTING_CONTROL = 17  # allowing for all who could come next round
    PULL = 18  # nearness to an objective that needs it
    CONTROL_IN_REACH = 19  # with the actions that it has left
    CONTROL_AT_RISK = 20  # its likely control, times its danger
    WEIGHT_OF_CONTROL = 21  # as if objectives went by worth, and not by numbers
    LOOSENS_CONTROL = 22  # the share of an enemy that it can take, times what that is worth on an objective
    GANGS_UP = 23  # the worth that it can take from an enemy that a friend has engaged
    PINS_READY = 24  # the worth of those that it engages, and that have yet to act


class Attacking(IntEnum):
    ATTACKS = 0
    TAKES = 1  # the share of the target's remaining health, times its worth
    WEARS_DOWN = 2  # the share of its full health, likewise
    KILLS = 3  # the chance
    REMOVES = 4  # that chance, times its worth
    DENIES = 5  # the same, if it has yet to act
    REMOVES_IN_THE_END = 6  # with all the attacks that are left in this activation
    RELIEF = 7  # the share taken, times the danger from the target
    LOOSENS_CONTROL = 8  # the share taken, times what the target's presence is worth on an objective
    GAINS_CONTROL = 9  # the chance to kill, likewise


class Context(IntEnum):
    """What is so for all the choices. It would cancel in comparing them, so it changes the features' weights."""

    ALWAYS = 0
    ACTS_AGAIN = 1
    TIME_LEFT = 2
    IS_LAST_ROUND = 3
    LEAD = 4
    ACTIVATIONS_AHEAD = 5
    OUTSHOOTS = 6  # its side, at long range
    WORTH = 7  # of the unit that acts, as are the rest
    IS_HURT = 8
    IS_ENGAGED = 9
    RANGE = 10  # beside its speed
    IS_NEEDED = 11  # on the objective where it is
    FEROCITY = 12  # its damage, beside its staying power


WIDTHS = (len(Activating), len(Moving), len(Attacking))
"""For each verb."""
CONTEXTS = len(Context)


class Group(Record):
    """Up to sixteen choices with one verb, of which the set `legal` are open. `first` and `means` are for the rules."""

    verb: int
    legal: int
    first: int
    means: int
    scores: Annotated[list[Single], WIDE]
    features: Annotated[list[Single], MOST_FEATURES * WIDE]


class Choices(Record):
    """A choice is known by its group's place times sixteen, plus its lane."""

    count: int
    context: Annotated[list[Single], WIDE]
    groups: Annotated[list[Group], MOST_GROUPS]


@rule
def offer(choices: Choices, verb: Verb, legal: int, first: int, means: int) -> None:
    group = choices.groups[choices.count]
    group.verb, group.legal, group.first, group.means = verb.value, legal, first, means
    choices.count += legal != 0


@rule
def foresee(group: Group, feature: IntEnum, values: Lanes) -> None:
    put_lanes(group.features, feature.value * WIDE, values)


@rule
def foresee_change(group: Group, feature: Moving, values: Lanes) -> None:
    """From the first choice, which is to stay."""
    foresee(group, feature, values - as_in_first(values))


@rule
def only_choice(choices: Choices) -> int:
    """Or -1 if there are several."""
    return first_of(choices.groups[0].legal) if choices.count == 1 and size_of(choices.groups[0].legal) == 1 else -1
