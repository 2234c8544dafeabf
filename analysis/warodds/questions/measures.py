"""One number to read off a distribution: the chance of a condition, or a mean."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from warodds.engine.procedures import Steps
from warodds.errors import InputError, quoted, unknown_name
from warodds.questions.outcomes import STEPS, Event, Outcome

COMPARISON = re.compile(r"\s*([\w-]+)\s*(?:(>=|<=|==?|>|<)(.+))?", re.DOTALL)


class Condition(NamedTuple):
    """`outcome` is one of `codes` (`=`), or compares so with the only code."""

    outcome: Outcome
    relation: str
    codes: tuple[int, ...]

    def holds(self, code: int) -> bool:
        if self.relation == "=":
            return code in self.codes
        bound = self.codes[0]
        return {">=": code >= bound, "<=": code <= bound, ">": code > bound, "<": code < bound}[self.relation]

    def __str__(self) -> str:
        values = ",".join(str(self.outcome.value_of(code)) for code in self.codes)
        return f"{self.outcome.name}{self.relation}{values}"


class Mean(NamedTuple):
    outcome: Outcome


Measure = Condition | Mean
Given = str | Iterable[str] | Mapping[str, object] | None


def find_outcome(outcomes: Sequence[Outcome], name: object) -> Outcome:
    by_name = {outcome.name: outcome for outcome in outcomes}
    key = str(name).replace("-", "_")
    if key not in by_name:
        raise InputError(unknown_name("the outcome", name, by_name))
    return by_name[key]


def condition_on(outcome: Outcome, relation: str, value: object) -> Condition:
    """With `=`, `value` may be several. An event needs no value: it means that the event happened."""
    if value is None:
        if not isinstance(outcome, Event):
            example = 1 if outcome.numeric else outcome.value_of(outcome.codes(None)[0])
            raise InputError(f"{outcome.name} is not a yes/no outcome: name a value, as in {outcome.name}={example}.")
        value = 1
    if relation != "=":
        if not outcome.ordered:
            raise InputError(f"the values of {outcome.name} have no order: ask for one of them.")
        return Condition(outcome, relation, (outcome.code_of(value),))
    values = value.split(",") if isinstance(value, str) else value if isinstance(value, Iterable) else [value]
    return Condition(outcome, relation, tuple(outcome.code_of(each) for each in values))


def mean_of(outcome: Outcome) -> Mean:
    if not outcome.numeric:
        raise InputError(f"{outcome.name} is not a number, so it has no mean: ask for the chance of one of its values.")
    return Mean(outcome)


def _parts(outcomes: Sequence[Outcome], text: object) -> tuple[Outcome, str, str | None]:
    match = COMPARISON.fullmatch(text) if isinstance(text, str) else None
    if not match:
        raise InputError(f"{quoted(text)} is not understood. Give OUTCOME, OUTCOME=VALUE or OUTCOME>=VALUE.")
    return find_outcome(outcomes, match[1]), (match[2] or "=").replace("==", "="), match[3]


def mean_steps(outcomes: Sequence[Outcome], procedure: object, name: object) -> Mean | None:
    """What `steps` means, unless the question has an outcome of that name."""
    asked = str(name).strip() == STEPS.name and all(outcome.name != STEPS.name for outcome in outcomes)
    return Mean(STEPS) if asked and isinstance(procedure, Steps) else None


def read_measure(outcomes: Sequence[Outcome], text: str, *, whole_outcome: bool = False) -> Measure:
    """`killed`, `fate=spent`, `fate=sent-home,shot-down` or `hits>=2` is a chance; a count alone is its mean."""
    outcome, relation, value = _parts(outcomes, text)
    if value is None and outcome.numeric and not isinstance(outcome, Event):
        return Mean(outcome)
    if value is None and whole_outcome and not outcome.numeric:
        return Condition(outcome, "=", tuple(outcome.codes(None)))
    return condition_on(outcome, relation, value)


def read_conditions(outcomes: Sequence[Outcome], given: Given) -> tuple[Condition, ...]:
    if given is None:
        return ()
    if isinstance(given, Mapping):
        values = {find_outcome(outcomes, name): value for name, value in given.items()}
        return tuple(condition_on(outcome, "=", value) for outcome, value in values.items() if value is not None)
    texts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(condition_on(*_parts(outcomes, text)) for text in texts)
