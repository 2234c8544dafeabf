"""Search: the most promising choices are each played out to the end several times, and the best is taken."""

from collections.abc import Callable
from typing import Annotated, Any

from warodds.engine.dice import rule
from warodds.engine.lookups import lot_for
from warodds.engine.records import Record

MOST_CANDIDATES = 16

Rounds = tuple[tuple[int, int], ...]
"""For each round, how many of the best candidates are still in, and the rollouts that each of them gets."""


class Candidates(Record):
    """The numbers of some choices, with the one that looks best first, and the total of each one's rollouts."""

    count: int
    choices: Annotated[list[int], MOST_CANDIDATES]
    totals: Annotated[list[float], MOST_CANDIDATES]


def searcher(
    rollout: Callable[[Any, int, int], float], rounds: Rounds, head_start: float
) -> Callable[[Any, Candidates, int], int]:
    """`rollout(fight, choice, luck)` plays on from a copy, and gives how well the side that is choosing did.

    The first candidate's total has a `head_start`, so that luck seldom overturns it.
    """

    @rule
    def searched_choice(fight: Any, candidates: Candidates, luck: int) -> int:
        """`luck` must not be that of the fight's own dice, or search would see the future."""
        candidates.totals[0], played = head_start, 0
        for most, rollouts in rounds:
            count = min(most, candidates.count) if candidates.count > 1 else 0
            for place in range(count):
                for number in range(played, played + rollouts):
                    candidates.totals[place] += rollout(fight, candidates.choices[place], lot_for(luck, number))
            put_best_first(candidates, count)
            played += rollouts
        return candidates.choices[0]

    return searched_choice


@rule
def add_candidate(candidates: Candidates, choice: int) -> None:
    candidates.choices[candidates.count], candidates.totals[candidates.count] = choice, 0.0
    candidates.count += 1


@rule
def put_best_first(candidates: Candidates, count: int) -> None:
    choices, totals = candidates.choices, candidates.totals
    for end in range(1, count):
        for place in range(end, 0, -1):
            if totals[place] > totals[place - 1]:
                totals[place], totals[place - 1] = totals[place - 1], totals[place]
                choices[place], choices[place - 1] = choices[place - 1], choices[place]
