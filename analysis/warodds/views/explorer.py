"""What the explorer can be asked: for each question, the inputs that a player may set and their values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

ALL = "all"


class Topic(NamedTuple):
    """`axes` has the inputs that matter most first. `start` is where it opens, for inputs that have no default.

    Inputs of one name keep their value from topic to topic. So do those of one role: by default that is the name too,
    and `roles` gives any other, as when the aircraft that attacks in a strike is the defender against flak.

    Each answer says what the question took for the inputs that are `stated`. A yes-or-no input that may be `idle` is
    left off if it changes no answer. The input that is `narrowed` offers only the values that the others allow.
    """

    key: str
    title: str
    question: str
    axes: Mapping[str, Any]
    start: Mapping[str, object] = {}
    fixed: Mapping[str, object] = {}
    roles: Mapping[str, str] = {}
    stated: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()
    narrowed: str = ""
    remark: str = ""
