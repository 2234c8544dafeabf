"""Picking a choice. The script and the learner both score each by a weighted sum of its forecast."""

from typing import Annotated

from warodds.engine.dice import rule
from warodds.engine.lanes import (
    WIDE,
    among,
    bits,
    everywhere,
    first_of,
    greater,
    greatest_of,
    lane,
    lanes,
    put_lanes,
    rest_of,
    sum_of,
    where,
)
from warodds.engine.lookups import LOTS
from warodds.engine.records import Record, Single
from warodds.players.choices import CONTEXTS, MOST_FEATURES, Choices, Verb, width_of
from warodds.players.player import Tactics
from warodds.players.search import Candidates, add_candidate

SHAPE = (len(Verb), CONTEXTS, MOST_FEATURES)
WEIGHTS = len(Verb) * CONTEXTS * MOST_FEATURES
NEVER = -1e30


class Seat(Record):
    """One side's player. While it `learns`, it tries choices at random, the better ones more often."""

    tactics: Tactics
    learns: bool
    weights: Annotated[list[Single], WEIGHTS]


class Scales(Record):
    """The weights of one verb's features, in the present context."""

    weights: Annotated[list[Single], MOST_FEATURES]


@rule
def weights_at(verb: int, context: int) -> int:
    return (verb * CONTEXTS + context) * MOST_FEATURES


@rule
def rate(seat: Seat, scales: Scales, choices: Choices) -> None:
    for number in range(choices.count):
        group, total, width = choices.groups[number], everywhere(0.0), width_of(choices, choices.groups[number].verb)
        if number == 0 or group.verb != choices.groups[number - 1].verb:
            for first in range(0, width, WIDE):
                weights = everywhere(0.0)
                for context in range(CONTEXTS):
                    own = lanes(seat.weights, weights_at(group.verb, context) + first)
                    weights = weights + own * lane(choices.context, context)
                put_lanes(scales.weights, first, weights)
        for feature in range(width):
            total = total + lanes(group.features, feature * WIDE) * lane(scales.weights, feature)
        put_lanes(group.scores, 0, where(among(group.legal), total, NEVER))


@rule
def top_score(choices: Choices) -> float:
    top = everywhere(NEVER)
    for number in range(choices.count):
        top = greater(top, lanes(choices.groups[number].scores, 0))
    return greatest_of(top)


@rule
def best_choice(choices: Choices) -> int:
    """Of those that tie, the first."""
    top, best = top_score(choices), first_of(choices.groups[0].legal)
    for number in range(choices.count - 1, -1, -1):
        found = bits(lanes(choices.groups[number].scores, 0) >= top)
        best = number * WIDE + first_of(found) if found else best
    return best


@rule
def take_best(choices: Choices, candidates: Candidates, most: int) -> None:
    """The choices must be rated. Those that are taken lose their scores."""
    candidates.count = 0
    while candidates.count < most and top_score(choices) > NEVER / 2:
        best = best_choice(choices)
        choices.groups[best // WIDE].scores[best % WIDE] = NEVER
        add_candidate(candidates, best)


@rule
def any_choice(choices: Choices, lot: int) -> int:
    for number in range(choices.count):
        put_lanes(choices.groups[number].scores, 0, where(among(choices.groups[number].legal), 0.0, NEVER))
    return drawn_choice(choices, lot)


@rule
def drawn_choice(choices: Choices, lot: int) -> int:
    """Each point of score makes a choice about e times as likely. The scores are replaced by the chances."""
    top, total = top_score(choices), 0.0
    for number in range(choices.count):
        group = choices.groups[number]
        odds = greater(1.0 + (lanes(group.scores, 0) - top) / 32.0, 0.25)
        for _ in range(5):
            odds = odds * odds
        put_lanes(group.scores, 0, where(among(group.legal), odds, 0.0))
        total += sum_of(lanes(group.scores, 0))
    left, chosen = lot / LOTS, 0
    for number in range(choices.count):
        group, legal = choices.groups[number], choices.groups[number].legal
        put_lanes(group.scores, 0, lanes(group.scores, 0) / total)
        while legal and left >= 0:
            chosen, left, legal = (
                number * WIDE + first_of(legal),
                left - lane(group.scores, first_of(legal)),
                rest_of(legal),
            )
    return chosen
