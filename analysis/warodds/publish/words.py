"""A question's inputs, outcomes and values in the language in force. In English they read as they are typed."""

import re
from collections.abc import Mapping
from typing import Any

from warodds.language import localised, say, term
from warodds.questions.inputs import Input, Plain, sentence_case
from warodds.questions.outcomes import Event, Outcome


def value_text(value: object, declared: Input[Any] | None = None) -> str:
    """Only a value of a closed list is translated, so a unit may be called `full`."""
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, float):
        return localised(str(value))
    if context := choice_context(declared):
        return "+".join(term(context, part) for part in str(value).split("+"))
    return str(value)


def choice_context(declared: object) -> str | None:
    """The name of the enumeration that an input or outcome takes its values from."""
    members = getattr(declared, "members", {}).values()
    return next((type(each).__name__ for each in members if not isinstance(each, str)), None)


def outcome_value_text(outcome: Outcome, code: int) -> str:
    if isinstance(outcome, Event):
        return value_text(bool(code))
    context = choice_context(outcome)
    return term(context, str(outcome.value_of(code))) if context else str(code)


def input_name(name: str) -> str:
    return term("input", name)


def ruling_name(name: str) -> str:
    """As words, for a label."""
    return input_name(name).replace("_", " ")


def reading_text(value: object, ruling: Input[Any]) -> str:
    """As words, for a label."""
    return re.sub(r"(?<=[a-z])-(?=[a-z])", " ", value_text(value, ruling))


def outcome_name(outcome: Outcome) -> str:
    return term("outcome", outcome.name)


def settings_text(settings: Mapping[str, Plain], declared: Mapping[str, Input[Any]]) -> str:
    """`sh 5, band medium, moved`."""
    return ", ".join(
        input_name(name) if value is True else f"{input_name(name)} {value_text(value, declared.get(name))}"
        for name, value in settings.items()
    )


def input_title(declared: Input[Any]) -> str:
    if declared.is_ruling:
        return say("Ruling {name}", name=input_name(declared.name))
    return say(declared.title)


def outcome_title(outcome: Outcome) -> str:
    return sentence_case(say(outcome.meaning))
