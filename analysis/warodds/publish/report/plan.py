"""What a report is made of, before and after the dice are rolled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from warodds.engine import Question


class View(NamedTuple):
    """One chart of a study. `key` names its files, and its frame for the findings."""

    key: str
    show: str
    title: str
    reading: str = ""
    folded: bool = False


@dataclass(frozen=True)
class Study:
    """One sweep, and the charts drawn from it."""

    question: Question
    inputs: Mapping[str, object]
    views: Sequence[View]
    panel_titles: tuple[str, ...] = ()


Frames = Mapping[str, pd.DataFrame]
"""For each view that was drawn, a row for each cell: the swept inputs, `value`, `low` and `high`."""


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    introduction: str
    studies: Sequence[Study]
    findings: Callable[[Frames], list[str]]
