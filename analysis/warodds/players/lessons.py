"""What a learner takes from its fights: the gradient of REINFORCE (Williams, 1992), and how its choices varied.

A fight is judged as each round ends. A choice is credited with the change in that round, and with a little less of
each later one.
"""

from typing import Annotated

from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, Lanes, among, lane, lanes, put_lanes, sum_of, where
from warodds.engine.records import Record, Single
from warodds.players.choices import CONTEXTS, MOST_FEATURES, Choices, Verb, width_of
from warodds.players.picking import WEIGHTS, Scales, weights_at

FADING = 0.85


class Lesson(Record):
    """One side's. `trace` is how the weights would make its choices in this fight likelier.

    `features` and `contexts` have, for each verb, sums of the products of two. They show which ones go together.
    """

    standing: float
    trace: Annotated[list[Single], WEIGHTS]
    gradient: Annotated[list[Single], WEIGHTS]
    features: Annotated[list[Single], len(Verb) * MOST_FEATURES * MOST_FEATURES]
    contexts: Annotated[list[Single], len(Verb) * WIDE * WIDE]


@rule
def remember(lesson: Lesson, pulls: Scales, choices: Choices, chosen: int, with_products: bool) -> None:
    """The scores must be the chances with which it was drawn."""
    for number in range(choices.count):
        group, width = choices.groups[number], width_of(choices, choices.groups[number].verb)
        surprise = where(among((number == chosen // WIDE) << chosen % WIDE), 1.0, 0.0) - lanes(group.scores, 0)
        for first in range(0, width, WIDE):
            put_lanes(pulls.weights, first, 0.0)
        for feature in range(width):
            pull = surprise * lanes(group.features, feature * WIDE)
            pulls.weights[feature] = sum_of(where(among(group.legal), pull, 0.0))
        for first in range(0, width, WIDE):
            pull = lanes(pulls.weights, first)
            for context in range(CONTEXTS):
                add_to(lesson.trace, weights_at(group.verb, context) + first, pull * lane(choices.context, context))
            for feature in range(width if with_products else 0):
                place = (group.verb * MOST_FEATURES + feature) * MOST_FEATURES + first
                add_to(lesson.features, place, pull * lane(pulls.weights, feature))
        for context in range(CONTEXTS if with_products else 0):
            size = sum_of(surprise * surprise) * lane(choices.context, context)
            add_to(lesson.contexts, (group.verb * WIDE + context) * WIDE, lanes(choices.context, 0) * size)


@rule
def add_to(values: list[Single], first: int, amounts: Lanes) -> None:
    put_lanes(values, first, lanes(values, first) + amounts)


@rule
def learn(lesson: Lesson, standing: float, is_over: bool) -> None:
    """`standing` is how well the fight now looks for this side, from -1 to 1."""
    for first in range(0, WEIGHTS, WIDE):
        add_to(lesson.gradient, first, lanes(lesson.trace, first) * (standing - lesson.standing))
        put_lanes(lesson.trace, first, lanes(lesson.trace, first) * (0.0 if is_over else FADING))
    lesson.standing = 0.0 if is_over else standing
