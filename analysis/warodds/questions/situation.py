"""A question with every input settled: one cell of a sweep."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from warodds.engine.resolution import Resolution
from warodds.questions.inputs import Inputs, Plain
from warodds.questions.outcomes import Outcome

Tactics = dict[str, dict[str, str]]
"""Each choice that was made for a player: for each side, what each of its units does."""


class RuleInForce(NamedTuple):
    """A house rule as a result names it: the step that it replaces, and its function's name."""

    step: str
    name: str


class JudgedTeam(NamedTuple):
    """A team that was typed. `breaks` has the rules for a legal one that it does not keep."""

    side: str
    team: str
    points: float | None
    breaks: tuple[str, ...]


Judge = Callable[[Any], list[JudgedTeam]]


@dataclass(frozen=True, eq=False)
class Situation(Resolution):
    outcomes: tuple[Outcome, ...]
    game: str
    question: str
    values: Inputs
    tactics: Tactics = field(default_factory=dict)
    house_rules: tuple[RuleInForce, ...] = ()
    judge: Judge | None = None
    checks: Mapping[str, Any] | None = None
    """How the learner did in its checks, where one was trained."""
    by_scenario: Mapping[str, "Situation"] = field(default_factory=dict)
    """Where it is fought in several."""

    @property
    def parts(self) -> list["Situation"]:
        """What is played: itself, or each of its scenarios."""
        return list(self.by_scenario.values()) or [self]

    @property
    def teams(self) -> list[JudgedTeam]:
        """In the language in force."""
        return self.judge(self.values) if self.judge else []

    @property
    def inputs(self) -> dict[str, Plain]:
        return self._plain_values(rulings=False)

    @property
    def rulings(self) -> dict[str, Plain]:
        return self._plain_values(rulings=True)

    @property
    def stated_roster(self) -> dict[str, str]:
        """As a key and its value, if units were looked up in one. Two rosters may have units of the same names."""
        name_in_use = getattr(self.values.declared.get("roster"), "name_in_use", None)
        name = name_in_use(self.values.given) if name_in_use else None
        return {"roster": name} if name else {}

    @property
    def not_played(self) -> list[str]:
        """What the units and teams that were named have, and this answer leaves out."""
        return [each for value in self.values.given.values() for each in getattr(value, "not_played", ())]

    @cached_property
    def _all_plain_values(self) -> dict[str, Plain]:
        return self.values.plain_values()

    def _plain_values(self, *, rulings: bool) -> dict[str, Plain]:
        declared = self.values.declared
        return {name: value for name, value in self._all_plain_values.items() if declared[name].is_ruling == rulings}


def teams_in(situations: Iterable[Situation]) -> dict[str, list[dict[str, Any]]]:
    """For JSON, in a battle."""
    teams = dict.fromkeys(each for situation in situations for each in situation.teams)
    records = [each._asdict() | {"breaks": list(each.breaks), "legal": not each.breaks} for each in teams]
    return {"teams": records} if records else {}


def as_records(house_rules: Iterable[RuleInForce]) -> list[dict[str, str]]:
    return [each._asdict() for each in house_rules]


def shared_roster(situations: Iterable[Situation]) -> dict[str, str]:
    """The `stated_roster` of them all, or nothing if they differ."""
    first, *others = (each.stated_roster for each in situations)
    return first if all(each == first for each in others) else {}
