"""What the explorer can be asked: for each question, the inputs that a player may set and their values."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from warodds.rosters.listing import Equipment

ALL = "all"


class Part(NamedTuple):
    """What the unit that the input `who` names did in one answer: its `weapons`, and each special rule by its name."""

    who: str
    weapons: tuple[str, ...] = ()
    applied: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()


def part_of(who: str, weapons: Iterable[str], rules: Iterable[Equipment], held: Collection[str]) -> Part:
    """`rules` are those of the unit and of the weapons that it used. Those that `held` are named."""
    names = dict.fromkeys(each.name for each in rules)
    applied, others = ([each for each in names if (each in held) == wanted] for wanted in (True, False))
    return Part(who, tuple(filter(None, weapons)), tuple(applied), tuple(others))


class Topic(NamedTuple):
    """`axes` has the inputs that matter most first. `start` is where it opens, for inputs that have no default.

    Inputs of one name keep their value from topic to topic. So do those of one role: by default that is the name too,
    and `roles` gives any other, as when the aircraft that attacks in a strike is the defender against flak.

    Each answer says what the question took for the inputs that are `stated`, and `parts(inputs, prepared)` says what
    its units did. A yes-or-no input that may be `idle` is left off if it changes no answer. The input that is
    `narrowed` offers only the values that the others allow.

    `headline`, and the `titles` and values' `labels` of inputs and outcomes, stand in for the question's own words.
    Those of the headline and the outcomes may have `{attacker}`, for the unit that such an input names.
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
    parts: Callable[[Any, Any], Sequence[Part]] | None = None
    headline: str = ""
    titles: Mapping[str, str] = {}
    labels: Mapping[str, Mapping[str, str]] = {}
