"""Which counts to fight. The score mostly rises with the count, but need not, so each step looks at all seen so far."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from warodds.questions.results import Estimate

EVEN = 0.5
NEIGHBOURS = 2
"""The counts that are shown on each side of the answer."""
SURVEYED = 12
"""How many counts, spread over them all, must fall on one side of even before the search gives up."""

Scores = Mapping[int, Estimate]
Step = Callable[[Sequence[int], Scores], int | None]
"""Given the candidates in order and their scores so far, the next count to fight, or None when it is done."""


def nearest(scores: Scores) -> int:
    """Of equal scores, the most when behind and else the fewest."""
    return min(scores, key=lambda count: (abs(scores[count].value - EVEN), -count if _behind(scores[count]) else count))


def gaps(score: Estimate) -> tuple[float, float]:
    """The least and the most by which a score's interval misses even."""
    return max(score.low - EVEN, EVEN - score.high, 0), max(EVEN - score.low, score.high - EVEN)


def crossing(scores: Scores) -> tuple[int, int] | None:
    """The lowest two counts in a row of those fought that lie on either side of even."""
    pairs = pairwise(sorted(scores))
    return next(((few, many) for few, many in pairs if _behind(scores[few]) != _behind(scores[many])), None)


def scouting(guess: int) -> Step:
    return lambda counts, scores: _first(_closing_in(counts, scores, guess), _surveying(counts, scores))


def confirming(scouted: Scores) -> Step:
    """It closes in again, since a few fights may have put a count on the wrong side."""
    start = _most_promising(scouted)
    return lambda counts, scores: _first(_closing_in(counts, scores, start), _filling_in(counts, scores))


def _most_promising(scores: Scores) -> int:
    """With no crossing, that is the end of the range unless another count is clearly nearer."""
    if pair := crossing(scores):
        return nearest({count: scores[count] for count in pair})
    best = nearest(scores)
    end = max(scores) if _behind(scores[best]) else min(scores)
    return best if gaps(scores[best])[1] < gaps(scores[end])[0] else end


def _closing_in(counts: Sequence[int], scores: Scores, start: int) -> int | None:
    """Steps that double until the score crosses even, and then bisection."""
    if not scores:
        return min(counts, key=lambda count: abs(count - start))
    if pair := crossing(scores):
        between = [count for count in counts if pair[0] < count < pair[1]]
        return between[len(between) // 2] if between else None
    few, many = min(scores), max(scores)
    if _behind(scores[many]):
        beyond = [count for count in counts if count > many]
    else:
        beyond = [count for count in reversed(counts) if count < few]
    return beyond[min(many - few, len(beyond) - 1)] if beyond else None


def _surveying(counts: Sequence[int], scores: Scores) -> int | None:
    spread = (counts[step * (len(counts) - 1) // (SURVEYED - 1)] for step in range(SURVEYED))
    return None if crossing(scores) else next((count for count in spread if count not in scores), None)


def _filling_in(counts: Sequence[int], scores: Scores) -> int | None:
    if not scores:
        return None
    place = counts.index(nearest(scores))
    around = counts[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS + 1]
    return next((count for count in around if count not in scores), None)


def _behind(score: Estimate) -> bool:
    return score.value < EVEN


def _first(*counts: int | None) -> int | None:
    return next((count for count in counts if count is not None), None)
