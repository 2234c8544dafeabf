"""Titles, axis labels and footers, all built from the inputs and rulings in force."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from warodds.engine import Event, Input, Question
from warodds.engine.inputs import Inputs, Plain
from warodds.engine.measures import Mean, Measure
from warodds.engine.narration import Narration
from warodds.engine.situation import Tactics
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
    for headline in (question.headline, *question.also_stated):
        if measure == question.measure(headline.measure):
            return headline.title
    if isinstance(measure, Mean):
        return f"Average {outcome.meaning.removeprefix('the ')}"
    if isinstance(outcome, Event) and (measure.relation, measure.codes) == ("=", (1,)):
        return f"Chance that {outcome.meaning}"
    values = listed(outcome.value_of(code) for code in measure.codes)
    return f"Chance that {outcome.name} {RELATIONS[measure.relation].format(values)}"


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
    return (
        f"{game_title(question.game)}, {question.name}" + (f": {stated}." if stated else ".") + _remarks(values, inputs)
    )


def _remarks(values: Inputs, shared: Mapping[str, Plain]) -> str:
    """What a reader should know beside the inputs: what was taken for granted, and where bundled units came from."""
    notes = {getattr(value, "provenance", "") for name, value in values.given.items() if name != "roster"}
    return "".join(f" {note}" for note in [*values.remarks(shared), *sorted(notes)] if note)


def rulings_line(rulings: Mapping[str, Plain]) -> str:
    return f"Rulings: {settings_text(rulings)}." if rulings else ""


def method_line(provenance: Mapping[str, Any], *, several: bool) -> str:
    if provenance["method"] == "exact":
        return "Exact."
    return f"Simulated: {provenance['trials']:,} trials{' a cell' if several else ''}, seed {provenance['seed']}."


def choices_text(choices: Mapping[str, str]) -> str:
    return ", ".join(f"{who} {choice}" for who, choice in choices.items())


def tactics_lines(tactics: Sequence[Tactics]) -> list[str]:
    """Over several cells, each unit is listed with every doctrine that it played."""
    played: dict[str, dict[str, dict[str, None]]] = {}
    for side, choices in (item for each in tactics for item in each.items()):
        for who, choice in choices.items():
            played.setdefault(side, {}).setdefault(who, {})[choice] = None
    merged = {side: {who: "/".join(choices) for who, choices in units.items()} for side, units in played.items()}
    return [f"Tactics of {side}: {choices_text(choices)}." for side, choices in merged.items()]


def matching_text(sweep: Sweep) -> str:
    """A conditional figure rests only on the trials that met the condition."""
    if not sweep.conditions or sweep.cells[0].odds.method == "exact":
        return ""
    fewest = min(cell.odds.total for cell in sweep.cells)
    return f" {'As few as ' if sweep.axes else ''}{fewest:,} of them met the condition."


def footer_lines(sweep: Sweep) -> list[str]:
    provenance = sweep.provenance()
    method = method_line(provenance, several=bool(sweep.axes)) + matching_text(sweep)
    return [
        situation_line(sweep.question, sweep.cells[0].odds.situation.values, provenance["inputs"]),
        *tactics_lines([cell.odds.tactics for cell in sweep.cells]),
        f"{rulings_line(provenance['rulings'])} {method}".strip(),
    ]


def narration_footer(question: Question, narration: Narration) -> list[str]:
    situation = narration.situation
    source = "Dice as given." if narration.seed is None else f"Seed {narration.seed}, trial {narration.trial}."
    return [
        situation_line(question, situation.values, situation.inputs),
        *tactics_lines([situation.tactics]),
        f"{rulings_line(situation.rulings)} {source}".strip(),
    ]
