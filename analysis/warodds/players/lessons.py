"""What a learner takes from its fights: the gradient of REINFORCE (Williams, 1992).

Each line-up is fought twice with the same dice. The choices of the better fight become likelier, and those of the worse
less likely. That cancels the luck of the line-up, and much of that of the dice.
"""

from typing import Annotated

from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, among, lane, lanes, put_lanes, sum_of, where
from warodds.engine.records import Record, Single
from warodds.players.choices import CONTEXTS, WIDTHS, Choices
from warodds.players.picking import WEIGHTS, Scales, weights_at


class Lesson(Record):
    """One side's. `trace` is how the weights would make the first fight's choices likelier, and the second's less."""

    first_reward: float
    trace: Annotated[list[Single], WEIGHTS]
    gradient: Annotated[list[Single], WEIGHTS]


@rule
def remember(lesson: Lesson, scales: Scales, choices: Choices, chosen: int, is_second: bool) -> None:
    """The scores must be the chances with which it was drawn."""
    for number in range(choices.count):
        group = choices.groups[number]
        surprise = where(among((number == chosen // WIDE) << chosen % WIDE), 1.0, 0.0) - lanes(group.scores, 0)
        for first in range(0, WIDTHS[group.verb], WIDE):
            put_lanes(scales.weights, first, 0.0)
        for feature in range(WIDTHS[group.verb]):
            scales.weights[feature] = sum_of(
                where(among(group.legal), surprise * lanes(group.features, feature * WIDE), 0.0)
            )
        for first in range(0, WIDTHS[group.verb], WIDE):
            pull = lanes(scales.weights, first) * (-1.0 if is_second else 1.0)
            for context in range(CONTEXTS):
                place = weights_at(group.verb, context) + first
                put_lanes(lesson.trace, place, lanes(lesson.trace, place) + pull * lane(choices.context, context))


@rule
def learn(lesson: Lesson, reward: float, is_second: bool) -> None:
    """As a fight ends."""
    for first in range(0, WEIGHTS if is_second else 0, WIDE):
        gain = lanes(lesson.trace, first) * (lesson.first_reward - reward)
        put_lanes(lesson.gradient, first, lanes(lesson.gradient, first) + gain)
        put_lanes(lesson.trace, first, 0.0)
    lesson.first_reward = reward
