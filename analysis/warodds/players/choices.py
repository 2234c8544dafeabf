"""What a player sees: the legal choices, and a forecast of each.

A forecast never holds a game's own stats or points. It speaks of shares of health, of chances, and of a unit's *worth*,
which follows from the odds of its attacks and averages 1. Whatever takes a unit out of the fight, such as a rout,
counts as removing it, and whatever costs it an activation as denying it. Losses in a squad are a share of its health.

The last features of each verb are for games with squads, orders, morale and the like. Other games leave them out.
"""

from enum import IntEnum
from typing import Annotated

from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, Lanes, as_in_first, first_of, put_lanes, size_of
from warodds.engine.records import Record, Single

MOST_FEATURES = 3 * WIDE
MOST_GROUPS = 21


class Verb(IntEnum):
    ACTIVATE = 0
    MOVE = 1
    ATTACK = 2
    DEPLOY = 3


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

    IS_SHAKEN = 13
    IS_FATIGUED = 14
    SHOOTS = 15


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

    CLAIMS = 25  # an objective that is not its side's, and that nobody else is on
    CONTESTS = 26  # one that the enemy is on
    GUARDS = 27  # one of its own, to which an enemy could come
    IN_TIME = 28  # nearness to one that needs it, if it can be there by the end
    PULL_OF_UNCLAIMED = 29
    RUSHES = 30  # from here on, they are not changes
    CHARGES = 31
    CHARGE_TAKES = 32  # each of these is as for an attack
    CHARGE_REMOVES = 33
    CHARGE_DENIES = 34
    CHARGE_SHAKES = 35
    CHARGE_TIRES = 36
    CHARGE_GAINS_CONTROL = 37
    CHARGE_LOSES = 38
    CHARGE_BREAKS = 39
    CHARGE_RISKS_CONTROL = 40  # the chance that it breaks, times its likely control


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
    GAINS_CONTROL = 9  # the chance to kill or shake it, likewise

    SHAKES = 10  # the chance, times its worth
    TIRES = 11  # its worth, if it is fresh and would be fatigued
    LOSES = 12  # the share of its own health that is lost to blows in return, times its own worth
    BREAKS = 13  # the chance that it is itself removed or shaken, likewise


class Deploying(IntEnum):
    """The forecast for joining a squad, or for going into reserve. To do neither has none of these."""

    RESERVES = 0
    JOINS = 1
    SQUAD_WORTH = 2
    SHELTER = 3  # the squad's share of their health
    SLOWS = 4  # the share of its pace that either gives up, times its worth
    UNLIKE = 5  # one shoots, and the other does not
    SPOILS_DEPLOYMENT = 6  # either can no longer scout, or go into reserve
    STEADIES = 7  # what the squad gains in its chance to pass a morale test, times its worth
    MISSES = 8  # the share of the fight in which it could neither act nor score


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
    IS_PLACED = 13  # it deploys, scouts, arrives or follows up, outside any activation


WIDTHS = (len(Activating), len(Moving), len(Attacking), len(Deploying))
PLAIN_WIDTHS = (Activating.IS_SHAKEN.value, Moving.CLAIMS.value, Attacking.SHAKES.value, len(Deploying))
"""For each verb: all its features, and those that every game has."""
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
    """A choice is known by its group's place times sixteen, plus its lane. The game `is_plain` or has all features."""

    count: int
    is_plain: bool
    context: Annotated[list[Single], WIDE]
    groups: Annotated[list[Group], MOST_GROUPS]


@rule
def offer(choices: Choices, verb: Verb, legal: int, first: int, means: int) -> None:
    group = choices.groups[choices.count]
    group.verb, group.legal, group.first, group.means = verb.value, legal, first, means
    choices.count += legal != 0


@rule
def width_of(choices: Choices, verb: int) -> int:
    return PLAIN_WIDTHS[verb] if choices.is_plain else WIDTHS[verb]


@rule
def foresee_nothing(choices: Choices, group: Group) -> None:
    for feature in range(width_of(choices, group.verb)):
        put_lanes(group.features, feature * WIDE, 0.0)


@rule
def foresee(group: Group, feature: IntEnum, values: Lanes) -> None:
    put_lanes(group.features, feature.value * WIDE, values)


@rule
def foresee_one(group: Group, feature: IntEnum, number: int, value: float) -> None:
    group.features[feature.value * WIDE + number] = value


@rule
def foresee_change(group: Group, feature: Moving, values: Lanes) -> None:
    """From the first choice, which is to stay."""
    foresee(group, feature, values - as_in_first(values))


@rule
def only_choice(choices: Choices) -> int:
    """Or -1 if there are several."""
    return first_of(choices.groups[0].legal) if choices.count == 1 and size_of(choices.groups[0].legal) == 1 else -1
