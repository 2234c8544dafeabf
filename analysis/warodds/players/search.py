"""Search: the most promising choices are each played out to the end several times, and the best is taken."""

from collections.abc import Callable
from typing import Annotated, Any

from warodds.engine.dice import Dice, rule
from warodds.engine.lanes import WIDE, lane
from warodds.engine.lookups import lot_for
from warodds.engine.records import Record
from warodds.players.choices import Choices
from warodds.players.picking import NEVER, best_choice

CANDIDATES = 4
ROLLOUTS = (4, 8)
"""First for every candidate, and then for the best two."""
HEAD_START = 0.03
"""For each rollout of the choice that looked best, so that luck seldom overturns it."""


class Trials(Record):
    choices: Annotated[list[int], CANDIDATES]
    totals: Annotated[list[float], CANDIDATES]


def searcher(rollout: Callable[[Dice, Any, int, int], float]) -> Callable[[Dice, Any, Choices, Trials, int], int]:
    """`rollout(dice, fight, choice, luck)` plays on from a copy, and gives the margin of the side that is choosing."""

    @rule
    def searched_choice(dice: Dice, fight: Any, choices: Choices, trials: Trials, luck: int) -> int:
        """The choices must be rated. `luck` must not be that of the fight's own dice, or it would see the future."""
        count, played = take_candidates(choices, trials), 0
        for rollouts in ROLLOUTS:
            for place in range(count):
                total = HEAD_START * rollouts * (place == 0 and played == 0)
                for number in range(played, played + rollouts):
                    total += rollout(dice, fight, trials.choices[place], lot_for(luck, number))
                trials.totals[place] += total
            put_best_first(trials, count)
            count, played = 2, played + rollouts
        return trials.choices[0]

    return searched_choice


@rule
def take_candidates(choices: Choices, trials: Trials) -> int:
    for place in range(CANDIDATES):
        best = best_choice(choices)
        scores = choices.groups[best // WIDE].scores
        if lane(scores, best % WIDE) < NEVER / 2:
            return place
        trials.choices[place], trials.totals[place], scores[best % WIDE] = best, 0.0, NEVER
    return CANDIDATES


@rule
def put_best_first(trials: Trials, count: int) -> None:
    for end in range(1, count):
        for place in range(end, 0, -1):
            if trials.totals[place] > trials.totals[place - 1]:
                trials.totals[place], trials.totals[place - 1] = trials.totals[place - 1], trials.totals[place]
                trials.choices[place], trials.choices[place - 1] = trials.choices[place - 1], trials.choices[place]
