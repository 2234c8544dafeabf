"""The table of one of the explorer's topics.

A topic has a cell for each combination of its inputs' values, with the last input changing fastest. A cell is the place
of an answer or, counting down from -1, of the reason why it cannot arise. An answer is the headline's figure and
fraction, then the place of each outcome's distribution, and then a line for each input that the topic states.
"""

import warnings
from collections.abc import Mapping, Sequence
from enum import Enum
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warodds.engine.faults import OutOfReachError
from warodds.errors import RuleWarning
from warodds.game import Game
from warodds.language import say
from warodds.publish.captions import rulings_line
from warodds.publish.explorer.spellings import input_spellings
from warodds.publish.words import input_title, outcome_title, outcome_value_text, value_text
from warodds.questions import numbers
from warodds.questions.inputs import Input, Plain
from warodds.questions.measures import Mean
from warodds.questions.outcomes import Event, Outcome
from warodds.questions.results import ExactOdds
from warodds.rosters.by_name import FromRoster
from warodds.views.explorer import Topic

MOST_CELLS = 100_000
FIGURES = 8

Distributions = dict[tuple[float, ...], int]
"""The place of each, which all topics share."""


def topic_table(game: Game, topic: Topic, distributions: Distributions) -> dict[str, Any] | None:
    question = game.question(topic.question)
    declared = question.inputs.declared
    try:
        axes, cells = question.tabulate({**topic.fixed, **_affordable(topic, declared)})
    except OutOfReachError as error:
        warnings.warn(f"the explorer leaves out {topic.key}: {error}", RuleWarning, stacklevel=1)
        return None
    distinct = dict.fromkeys(cells)
    solved = [each for each in distinct if not isinstance(each, str)]
    if not solved:
        return None
    outcomes = [each for each in question.outcomes if any(len(odds.marginal(each)) > 1 for odds in solved)]
    measure, answers = question.measure(), dict[tuple[object, ...], int]()

    def place(odds: ExactOdds) -> int:
        """Situations that roll differently often come to the same odds, which are stored once."""
        headline = odds.estimate(measure)
        places = (distributions.setdefault(_distribution(odds, each), len(distributions)) for each in outcomes)
        answer = (_stored_figure(headline.value), numbers.short_fraction(headline), *places)
        stated = [_setting(declared[name], odds.inputs[name]) for name in topic.stated]
        return answers.setdefault((*answer, *stated), len(answers))

    reasons = {reason: -1 - at for at, reason in enumerate(each for each in distinct if isinstance(each, str))}
    codes = {each: reasons[each] if isinstance(each, str) else place(each) for each in distinct}
    table = np.reshape([codes[cell] for cell in cells], list(map(len, axes.values())))
    table, names = _without_idle_inputs(table, list(axes), topic.idle)
    inputs, numbered = [_input(declared[name], axes[name], topic) for name in names], table.ravel().tolist()
    _start_where_there_is_an_answer(inputs, numbered)
    return {
        "key": topic.key,
        "question": question.name,
        "title": topic.title,
        "headline": say(question.headline.title),
        "isMean": isinstance(measure, Mean),
        "note": rulings_line(solved[0].rulings, declared, question.house_rules),
        "inputs": inputs,
        "held": f"{_held_line([declared[name] for name in topic.axes if name not in axes])} {topic.remark}".strip(),
        "narrowed": names.index(topic.narrowed) if topic.narrowed else None,
        "fixed": _fixed(topic, declared),
        "outcomes": list(map(_outcome, outcomes)),
        "cells": numbered,
        "answers": list(answers),
        "reasons": list(reasons),
    }


def _without_idle_inputs(
    table: NDArray[np.int_], names: list[str], idle: Sequence[str]
) -> tuple[NDArray[np.int_], list[str]]:
    """A tick that the rule never reads would only mislead. Where one of its values cannot arise, the other stands."""
    for name in (each for each in idle if each in names):
        no, yes = np.moveaxis(table, names.index(name), 0)
        if (no == yes)[(no >= 0) & (yes >= 0)].all():
            table, names = np.where((no < 0) & (yes >= 0), yes, no), [each for each in names if each != name]
    return table, names


def _setting(declared: Input[Any], value: Plain) -> str:
    return f"{input_title(declared)} \N{EN DASH} {value_text(value, declared)}"


def _fixed(topic: Topic, declared: Mapping[str, Input[Any]]) -> list[dict[str, object]]:
    """A link may state these too, as a command would have to."""
    given = ((each, topic.fixed.get(name)) for name, each in declared.items())
    return [
        input_spellings(each, [each.plain(each.read(value))])
        for each, value in given
        if isinstance(value, Plain | Enum) and each.sweepable and not isinstance(each, FromRoster)
    ]


def _start_where_there_is_an_answer(inputs: Sequence[dict[str, Any]], cells: Sequence[int]) -> None:
    """The first unit of a roster may have no attack."""
    answered = np.argwhere(np.reshape(cells, [len(each["values"]) for each in inputs]) >= 0)
    nearest = answered[(answered != [each["start"] for each in inputs]).sum(axis=1).argmin()]
    for each, start in zip(inputs, nearest.tolist(), strict=True):
        each["start"] = start


def _affordable(topic: Topic, declared: Mapping[str, Input[Any]]) -> dict[str, Any]:
    """With a large roster, the last inputs keep their defaults."""
    axes = dict(topic.axes)
    sizes = {name: len([*declared[name].every()] if values == "all" else values) for name, values in axes.items()}
    while prod(sizes[name] for name in axes) > MOST_CELLS and declared[next(reversed(axes))].default is not None:
        axes.popitem()
    return axes


def _held_line(held: Sequence[Input[Any]]) -> str:
    defaults = [_setting(each, each.plain(each.default)) for each in held]
    return say("By default: {inputs}.", inputs=", ".join(defaults)) if held else ""


def _input(declared: Input[Any], values: list[Plain], topic: Topic) -> dict[str, Any]:
    start = topic.start.get(declared.name, None if declared.default is None else declared.plain(declared.default))
    return {
        **input_spellings(declared, values),
        "role": topic.roles.get(declared.name, declared.name),
        "title": input_title(declared),
        "labels": [value_text(value, declared) for value in values],
        "start": values.index(start) if start in values else 0,
    }


def _outcome(outcome: Outcome) -> dict[str, Any]:
    labels = None if outcome.numeric else [outcome_value_text(outcome, code) for code in outcome.codes(None)]
    shape = {"isEvent": isinstance(outcome, Event), "isOrdered": outcome.ordered, "labels": labels}
    return {"name": outcome.name, "title": outcome_title(outcome), **shape}


def _distribution(odds: ExactOdds, outcome: Outcome) -> tuple[float, ...]:
    """The chance of each code from 0."""
    weights = odds.marginal(outcome)
    last = max(code for code, weight in weights.items() if weight)
    return tuple(_stored(weights.get(code, 0), odds.total) for code in range(last + 1))


def _stored_figure(value: Fraction | float) -> float:
    """An average may be above 1."""
    return _stored(*value.as_integer_ratio()) if 0 <= value <= 1 else float(f"{float(value):.{FIGURES}g}")


def _stored(weight: int, total: int) -> float:
    """Only certainty is stored as 0 or 1."""
    return weight // total if weight in (0, total) else min(float(f"{weight / total:.{FIGURES}g}"), 1 - 10**-FIGURES)
