"""A topic's inputs, outcomes and rulings in the page's words."""

from collections.abc import Mapping
from typing import Any

from warodds.language import say
from warodds.publish.words import input_title, outcome_title, outcome_value_text, reading_text, value_text
from warodds.questions.inputs import Choice, Input, Plain, sentence_case
from warodds.questions.outcomes import Event, Outcome
from warodds.views.explorer import Topic


def title_of(declared: Input[Any], topic: Topic) -> str:
    return topic.titles.get(declared.name) or input_title(declared)


def label_of(value: Plain, declared: Input[Any], topic: Topic) -> str:
    usual = reading_text(value, declared) if isinstance(declared, Choice) else value_text(value, declared)
    return topic.labels.get(declared.name, {}).get(str(value), usual)


def setting_text(declared: Input[Any], value: Plain, topic: Topic) -> str:
    return f"{title_of(declared, topic)} \N{EN DASH} {label_of(value, declared, topic)}"


def outcome_entry(outcome: Outcome, topic: Topic) -> dict[str, Any]:
    def label(code: int) -> str:
        usual = outcome_value_text(outcome, code).replace("-", " ")
        return topic.labels.get(outcome.name, {}).get(str(outcome.value_of(code)), usual)

    labels = None if outcome.numeric else list(map(label, outcome.codes(None)))
    shape = {"isEvent": isinstance(outcome, Event), "isOrdered": outcome.ordered, "labels": labels}
    return {"name": outcome.name, "title": topic.titles.get(outcome.name) or outcome_title(outcome), **shape}


def ruling_lines(rulings: Mapping[str, Plain], declared: Mapping[str, Input[Any]]) -> list[str]:
    """What each one decides, and the reading that is played."""
    return [
        say(
            "{ruling}. Played as: {reading}.",
            ruling=sentence_case(say(declared[name].meaning)),
            reading=reading_text(value, declared[name]),
        )
        for name, value in rulings.items()
    ]
