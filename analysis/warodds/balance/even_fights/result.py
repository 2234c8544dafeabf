"""What `even` gives back."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import pandas as pd

from warodds.balance.even_fights import search
from warodds.balance.even_fights.fights import score_of_b
from warodds.display import Displayed
from warodds.questions.results import Estimate
from warodds.questions.sweeps import Sweep

NEAR_ENOUGH = (0.45, 0.55)
FIGURES = ("score", "low", "high")

Verdict = Literal["even", "uneven", "ahead", "behind"]


@dataclass(frozen=True, eq=False, repr=False)
class EvenFight(Displayed):
    """Side B's score, which is its wins plus half the draws, for the counts of `vary` around an even fight.

    `fewest` and `most` are the counts that the battle allows, and `b` is side B as it was given.
    """

    vary: str
    b: str | None
    fewest: int
    most: int
    sweep: Sweep

    @cached_property
    def scores(self) -> dict[int, Estimate]:
        return {int(cell.place["count"]): score_of_b(cell.odds) for cell in self.sweep.cells}

    @cached_property
    def by_scenario(self) -> dict[str, dict[int, Estimate]]:
        """The `scores` in each scenario alone, where several were fought."""
        return {name: replace(self, sweep=own).scores for name, own in self.sweep.by_scenario.items()}

    @property
    def count(self) -> int:
        """The one nearest to 50%. See `verdict` for whether that is near."""
        return search.nearest(self.scores)

    @property
    def verdict(self) -> Verdict:
        """`even` from 45% to 55%. Else `uneven` if the score steps over that, or B is always `ahead` or `behind`."""
        score = float(self.scores[self.count].value)
        if NEAR_ENOUGH[0] <= round(score, 2) <= NEAR_ENOUGH[1]:  # as it is printed
            return "even"
        return "uneven" if search.crossing(self.scores) else "behind" if score < search.EVEN else "ahead"

    @property
    def as_near(self) -> list[int]:
        """The other counts in `rows` that may be as near to 50%, for all that the intervals show."""
        best = self.count
        furthest = search.gaps(self.scores[best])[1]
        return [count for count, score in self.scores.items() if count != best and search.gaps(score)[0] <= furthest]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """`count`, `score`, `low` and `high`, with the inputs, trials and seed in `attrs`."""
        rows = [(count, *score) for count, score in self.scores.items()]
        frame = pd.DataFrame(rows, columns=["count", *FIGURES])
        frame.attrs.update(**self.provenance())
        return frame

    def provenance(self) -> dict[str, object]:
        """Everything needed to ask again."""
        shared = {name: value for name, value in self.sweep.inputs.items() if name != "b"}
        stated = {name: value for name, value in self.sweep.provenance().items() if name != "given"}
        stated |= self.sweep.scenario_records(lambda odds: dict(zip(FIGURES, score_of_b(odds), strict=True)))
        return {"vary": self.vary, "score_of": "b"} | stated | {"inputs": shared | ({"b": self.b} if self.b else {})}

    def __repr__(self) -> str:
        score = f"side B scores {self.scores[self.count].value:.1%}"
        return f"<EvenFight {self.verdict}: with {self.count} {self.vary}, {score}>"
