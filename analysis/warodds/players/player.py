"""Who plays a side."""

from enum import IntEnum
from typing import Any, NamedTuple

from warodds.questions.inputs import label_of


class Tactics(IntEnum):
    SCRIPT = 0
    RANDOM = 1
    LEARNED = 2
    SEARCH = 3


class Measured(NamedTuple):
    """A share of some fights, with its 95% interval."""

    share: float
    low: float
    high: float


class Checks(NamedTuple):
    """How a learner did, between equal armies that it was not trained on. Scores count a draw as half.

    A fight stalls if it is to the death, and reaches the turn limit.
    """

    against_script: Measured
    stalls: Measured
    script_stalls: Measured
    with_extra_unit: Measured

    @property
    def beats_script(self) -> bool:
        return self.against_script.low > 0.5

    @property
    def fights_it_out(self) -> bool:
        return self.stalls.share <= self.script_stalls.high

    @property
    def gains_from_extra_unit(self) -> bool:
        return self.with_extra_unit.low > 0.55

    @property
    def are_passed(self) -> bool:
        return self.beats_script and self.fights_it_out and self.gains_from_extra_unit

    def plain(self) -> dict[str, Any]:
        """As JSON has them."""
        passes = {name: getattr(self, name) for name in ("beats_script", "fights_it_out", "gains_from_extra_unit")}
        return {name: each._asdict() for name, each in self._asdict().items()} | passes


class Player(NamedTuple):
    """`learned` has the weights that training gave, and `checks` how they did. Both are kept even if the script plays.

    Search plays out its fights as the learner would if that passed its checks, and else as the script.
    """

    tactics: Tactics
    learned: bytes = b""
    checks: Checks | None = None

    @property
    def name(self) -> str:
        return label_of(self.tactics)

    @property
    def uses_learning(self) -> bool:
        is_trusted = self.checks is not None and self.checks.are_passed
        return self.tactics == Tactics.LEARNED or (self.tactics == Tactics.SEARCH and is_trusted)


def in_place_of_doctrines(tactics: object) -> Player:
    """`random` or `search`. Any other tactics are doctrines, for which the script stands."""
    return Player({"random": Tactics.RANDOM, "search": Tactics.SEARCH}.get(str(tactics), Tactics.SCRIPT))
