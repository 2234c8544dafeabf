"""A question as the form on the page holds it, and its answer."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from warodds.battles.pooling import ScenariosInput
from warodds.battles.scenarios import ScenarioInput
from warodds.battles.teams import TeamInput
from warodds.engine.workers import Progress
from warodds.errors import WaroddsError
from warodds.questions.grid import read_grid
from warodds.questions.inputs import Bounded, Choice, Input, YesNo
from warodds.questions.outcomes import Category, Event
from warodds.questions.question import Question
from warodds.questions.sweeps import Sweep
from warodds.rosters.by_name import RosterFile, RosterOption, TableFile, UnitName
from warodds.workbench.bench import Subject
from warodds.workbench.fights import scenario_choices

Typed = str | tuple[str, ...]

MOST_UNITS, LONGEST_AXIS = 30, 12
NEAR = ("4", "1")


@dataclass(frozen=True)
class Asked:
    """`values` has what was typed or picked for each input. The `axes` are swept, and come first in it."""

    question: str
    values: Mapping[str, Typed] = field(default_factory=dict)
    axes: tuple[str, str] = ("", "")
    show: str = ""
    given: str = ""
    trials: str = ""

    @property
    def key(self) -> tuple[Any, ...]:
        return self.question, frozenset(self.values.items()), self.axes, self.show, self.given, self.trials


def form_inputs(question: Question) -> dict[str, Input[Any]]:
    """All but those that name the roster's files."""
    files = RosterFile, RosterOption, TableFile
    return {name: each for name, each in question.inputs.declared.items() if not isinstance(each, files)}


def options_of(declared: Input[Any], subject: Subject, given: Mapping[str, Any]) -> list[str] | None:
    """What may be picked for it, or None if it is typed. `given` has the command line's keywords."""
    if isinstance(declared, ScenarioInput | ScenariosInput):
        return scenario_choices(declared, given)
    if isinstance(declared, UnitName):
        return [unit.name for unit in (*subject.roster, *subject.roster.options)]
    return (
        ["yes", "no"]
        if isinstance(declared, YesNo)
        else list(declared.members)
        if isinstance(declared, Choice)
        else None
    )


def whole_axis(declared: Input[Any], options: list[str] | None) -> Typed:
    """What an input is swept over, until the user says otherwise."""
    if options is not None:
        return tuple(options[:MOST_UNITS])
    if isinstance(declared, Bounded):
        lowest = max(declared.lowest, 1) if declared.highest - declared.lowest > LONGEST_AXIS else declared.lowest
        return f"{lowest}..{min(declared.highest, lowest + LONGEST_AXIS - 1)}"
    return "all"


def measures(question: Question) -> list[str]:
    """Those that are offered. Any other that `--show` takes can be typed."""

    def every() -> Iterator[str]:
        yield question.headline.measure
        for each in question.outcomes:
            if isinstance(each, Category):
                yield from (f"{each.name}={label}" for label in each.members)
            else:
                yield from [each.name, f"{each.name}>=1"][: 1 if isinstance(each, Event) else 2]

    return list(dict.fromkeys(every()))


def first_asked(question: Question, subject: Subject) -> Asked:
    """With units from the roster wherever some will do, so that there is an answer at once."""
    inputs = form_inputs(question)
    rulings = {
        name: str(subject.keywords[name])
        for name in inputs
        if name in subject.game.battle_rules.settings and name in subject.keywords
    }
    values: dict[str, Typed] = {}
    for guess in _guesses(inputs, subject):
        values = {**guess, **rulings}
        with suppress(WaroddsError):
            chosen = question.inputs(read_grid(question.inputs, _with_roster(question, subject, values)).fixed)
            if question.has_exact_form:
                question.situation(chosen)
            return Asked(question.name, values)
    return Asked(question.name, values)


def _guesses(inputs: Mapping[str, Input[Any]], subject: Subject) -> Iterator[dict[str, Typed]]:
    names = subject.roster.names[:MOST_UNITS]
    sides = [name for name in ("attacker", "defender", "a", "b") if isinstance(inputs.get(name), UnitName | TeamInput)]
    required = {name: value for name, each in inputs.items() if each.required and (value := _middling(each))}
    counted = "3 " if "a" in sides else ""
    for rest in ({}, *({"distance": each} for each in NEAR if "distance" in inputs), required):
        pairs = (pair for shift in range(1, len(names) + 1) for pair in zip(names, names[shift:] + names, strict=False))
        for units in pairs if len(sides) > 1 else zip(names) if sides else [()]:
            yield {**{side: counted + unit for side, unit in zip(sides, units, strict=False)}, **rest}
    yield dict(required)


def _middling(declared: Input[Any]) -> str | None:
    if isinstance(declared, Bounded):
        return str(declared.lowest + min(declared.highest - declared.lowest, 8) // 2)
    return next(iter(declared.members)) if isinstance(declared, Choice) else None


def answer(subject: Subject, asked: Asked, given: Mapping[str, Any], progress: Progress) -> Sweep:
    question, inputs = subject.game.question(asked.question), {}
    for name, declared in form_inputs(question).items():
        if typed := asked.values.get(name):
            options = options_of(declared, subject, given)
            for each in [typed] if isinstance(typed, str) else typed:
                if options is not None and each not in options:
                    raise declared.refusal(each)
            inputs[name] = typed if isinstance(typed, str) else list(typed)
    question.measure(asked.show or None)
    is_rolled = bool(asked.trials) or not question.has_exact_form
    seed, workers = (subject.keywords.get(name) if is_rolled else None for name in ("seed", "workers"))
    sampling = question.sampling(asked.trials or None, None, seed, workers)
    ordered = {name: inputs[name] for name in (*asked.axes, *inputs) if name in inputs}
    conditions = [each.strip() for each in asked.given.split(";") if each.strip()]
    return question.answer(_with_roster(question, subject, ordered), sampling, conditions, progress)


def _with_roster(question: Question, subject: Subject, values: Mapping[str, object]) -> dict[str, object]:
    takes_one = isinstance(question.inputs.declared.get("roster"), RosterFile)
    return {**({"roster": subject.roster} if takes_one else {}), **values}
