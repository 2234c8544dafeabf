"""How long is left of some work, from the pace that it has settled into.

Work starts slowly: a fight is compiled and compared with plain Python, and a sweep begins with small batches. So
nothing is known until a few stretches have been timed, or while the work is still speeding up.
"""

from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

STRETCH_SECONDS = 3
FEWEST_STRETCHES = 3
SPEEDING_UP = 2
"""The last stretch was more than this many times as quick as any before it."""


class Stretch(NamedTuple):
    work: float
    seconds: float

    @property
    def rate(self) -> float:
        return self.work / self.seconds


class Pace:
    """A stretch ends only when more work is counted, so a pause of any length falls within one."""

    def __init__(self) -> None:
        self._ends: list[tuple[float, float]] = []  # of each stretch: the time, and the work done by then
        self._done, self._rate = 0.0, 0.0

    def seconds_left(self, now: float, done: float, planned: float) -> float | None:
        if done < self._done:  # another stage has begun
            self._ends, self._rate = [], 0
        elif done > self._done and (not self._ends or now - self._ends[-1][0] >= STRETCH_SECONDS):
            self._ends.append((now, done))
            self._rate = self._settled_rate()
        self._done = done
        return (planned - done) / self._rate if self._rate and done < planned else None

    def _settled_rate(self) -> float:
        """Over the later half of the stretches, but for the slowest, which may hold a pause to compile."""
        ends = self._ends[-max(len(self._ends) // 2, FEWEST_STRETCHES + 1) :]
        stretches = [Stretch(after - before, end - start) for (start, before), (end, after) in pairwise(ends)]
        if len(stretches) < FEWEST_STRETCHES or all(stretches[-1].rate > SPEEDING_UP * s.rate for s in stretches[:-1]):
            return 0
        _, *kept = sorted(stretches, key=attrgetter("rate"))
        return sum(each.work for each in kept) / sum(each.seconds for each in kept)
