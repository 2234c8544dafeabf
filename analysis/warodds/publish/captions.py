"""Titles, axis labels and footers, all built from the inputs and rulings in force."""

import re
from collections.abc import Mapping
from typing import Any

from warodds.engine import Event, Input, Question
from warodds.engine.inputs import Inputs, Plain
from warodds.engine.measures import Mean, Measure
from warodds.engine.sweeps import Sweep
from warodds.errors import listed
from warodds.games.catalogue import game_title

RELATIONS = {"=": "is {}", ">=": "is at least {}", "<=": "is at most {}", ">": "is above {}", "<": "is below {}"}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def value_text(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def settings_text(settings: Mapping[str, Plain]) -> str:
    """`sh 5, band medium, moved`."""
    return ", ".join(name if value is True else f"{name} {value_text(value)}" for name, value in settings.items())


def input_title(declared: Input[Any]) -> str:
    """The first clause of an input's meaning."""
    if declared.is_ruling:
        return f"Ruling {declared.name}"
    clause = re.split(r"[:;]|, (?:from|in place|as|which|fewer|more|all|for)\b", declared.meaning)[0]
    return sentence_case(clause.removeprefix("the "))


def measure_title(question: Question, measure: Measure) -> str:
    outcome = measure.outcome
    if _same_measure(measure, question.measure()):
        return question.headline.title
    if isinstance(measure, Mean):
        return f"Average {outcome.meaning.removeprefix('the ')}"
    if isinstance(outcome, Event) and (measure.relation, measure.codes) == ("=", (1,)):
        return f"Chance that {outcome.meaning}"
    values = listed(outcome.value_of(code) for code in measure.codes)
    return f"Chance that {outcome.name} {RELATIONS[measure.relation].format(values)}"


def _same_measure(one: Measure, other: Measure) -> bool:
    return type(one) is type(other) and one == other


def given_text(sweep: Sweep) -> str:
    return f", given {listed(sweep.conditions, 'and')}" if sweep.conditions else ""


def sweep_title(sweep: Sweep, measure: Measure) -> str:
    return measure_title(sweep.question, measure) + given_text(sweep)


def stated_inputs(values: Inputs, inputs: Mapping[str, Plain]) -> dict[str, Plain]:
    """Those of `inputs` that were given, then those that were filled in and differ from their defaults."""

    def stated(name: str, value: Plain) -> bool:
        declared = values.declared[name]
        return name in values.given or declared.default is None or value != declared.plain(declared.default)

    given_first = dict.fromkeys(name for name in [*values.given, *inputs] if name in inputs)
    return {name: inputs[name] for name in given_first if stated(name, inputs[name])}


def situation_line(question: Question, values: Inputs, inputs: Mapping[str, Plain]) -> str:
    stated = settings_text(stated_inputs(values, inputs))
    return f"{game_title(question.game)}, {question.name}" + (f": {stated}." if stated else ".") + _provenance(values)


def _provenance(values: Inputs) -> str:
    """What a reader should know of the bundled units behind an answer."""
    notes = {getattr(value, "provenance", "") for name, value in values.given.items() if name != "roster"}
    return "".join(f" {note}" for note in sorted(notes) if note)


def rulings_line(rulings: Mapping[str, Plain]) -> str:
    return f"Rulings: {settings_text(rulings)}." if rulings else ""


def method_line(provenance: Mapping[str, Any], *, several: bool) -> str:
    if provenance["method"] == "exact":
        return "Exact."
    return f"Simulated: {provenance['trials']:,} trials{' a cell' if several else ''}, seed {provenance['seed']}."


def footer_lines(sweep: Sweep) -> list[str]:
    provenance = sweep.provenance()
    method = method_line(provenance, several=bool(sweep.axes))
    return [
        situation_line(sweep.question, sweep.cells[0].odds.situation.values, provenance["inputs"]),
        f"{rulings_line(provenance['rulings'])} {method}".strip(),
    ]
