"""How far a report has got. Its parts differ in size, and run side by side."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from warodds.engine.workers import Progress
from warodds.publish.pace import Pace

MOST_CORES = 6
"""More gain little, since much of the work is Python's."""
MOST_BY_THE_CLOCK = 0.9


class Standing(NamedTuple):
    doing: list[str]
    share: float
    seconds_left: float | None


@dataclass
class Part:
    """`seconds` are what it is expected to take on one core. Until it counts its work, it is judged by the clock."""

    doing: str
    seconds: float
    clock: Callable[[], float]
    on_progress: Callable[[], None] = lambda: None
    started: float | None = None
    counted: float | None = None

    @contextmanager
    def running(self) -> Iterator[Progress]:
        def count(done: int, planned: int) -> None:
            self.counted = max(min(done / planned, 0.99), self.counted or 0)
            self.on_progress()

        self.on_progress()
        self.started = self.clock()
        yield count
        self.counted = 1

    @property
    def seconds_done(self) -> float:
        if self.counted is not None:
            return self.counted * self.seconds
        return 0 if self.started is None else min(self.clock() - self.started, MOST_BY_THE_CLOCK * self.seconds)


class Shares:
    """Until the pace is known, the time left is the expected one, if that `was_measured` on work like this.

    Each part calls `on_progress` as it goes. To abandon the report, raise from that.
    """

    def __init__(self, workers: int, clock: Callable[[], float] = monotonic, *, was_measured: bool = True) -> None:
        self._cores, self._clock, self._pace = min(workers, MOST_CORES), clock, Pace()
        self._goes_as_expected = was_measured
        self._parts: list[Part] = []
        self.on_progress: Callable[[], None] = lambda: None

    def part(self, doing: str, seconds: float) -> Part:
        self._parts.append(part := Part(doing, seconds, self._clock, lambda: self.on_progress()))
        return part

    def standing(self) -> Standing:
        parts = list(self._parts)
        done, planned = sum(each.seconds_done for each in parts), sum(each.seconds for each in parts)
        counted = sum(each.seconds * (each.counted or 0) for each in parts)  # the clock says nothing of the pace
        left = self._pace.seconds_left(self._clock(), counted, counted + planned - done)
        self._goes_as_expected &= left is None
        if self._goes_as_expected and any(each.started is not None and each.counted is None for each in parts):
            self._pace = Pace()  # work that is not counted, such as compiling, slows the rest only while it lasts
        doing = dict.fromkeys(each.doing for each in parts if each.started is not None and each.counted != 1)
        return Standing(list(doing), done / planned, (planned - done) / self._cores if self._goes_as_expected else left)
