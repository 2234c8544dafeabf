"""What the explorer can be asked: for each question, the inputs that a player may set and their values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

ALL = "all"


class Topic(NamedTuple):
    """`axes` has the inputs that matter most first. `start` is where it opens, for inputs that have no default."""

    key: str
    title: str
    question: str
    axes: Mapping[str, Any]
    start: Mapping[str, object] = {}
    fixed: Mapping[str, object] = {}
