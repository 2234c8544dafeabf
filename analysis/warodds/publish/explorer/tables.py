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
from warodds.publish.captions import house_rules_line, measure_title
from warodds.publish.explorer.accounts import Accounts
from warodds.publish.explorer.commands import command_for
from warodds.publish.explorer.spellings import input_spellings
from warodds.publish.explorer.wording import label_of, outcome_entry, ruling_lines, setting_text, title_of
from warodds.questions import numbers
from warodds.questions.inputs import Input, Plain
from warodds.questions.measures import Mean
from warodds.questions.outcomes import STEPS, Outcome
from warodds.questions.question import Question
from warodds.questions.results import ExactOdds
from warodds.rosters.by_name import FromRoster
from warodds.views.explorer import Topic

MOST_CELLS = 100_000
FIGURES = 8

Distributions = dict[tuple[float, ...], int]
"""The place of each, which all topics share."""


def topic_table(game: Game, topic: Topic, distributions: Distributions) -> dict[str, Any] | None:
    question, accounts = game.question(topic.question), Accounts(topic)
    declared = question.inputs.declared
    try:
        axes, cells = question.tabulate({**topic.fixed, **_affordable(topic, declared)}, seen=accounts.note)
    except OutOfReachError as error:
        warnings.warn(f"the explorer leaves out {topic.key}: {error}", RuleWarning, stacklevel=1)
        return None
    distinct = dict.fromkeys(cells)
    solved = [each for each in distinct if not isinstance(each, str)]
    if not solved:
        return None
    outcomes, answers, codes = _answers(question, topic, solved, distributions)
    reasons = {reason: -1 - at for at, reason in enumerate(each for each in distinct if isinstance(each, str))}
    table = np.reshape(
        [reasons[each] if isinstance(each, str) else codes[each] for each in cells], list(map(len, axes.values()))
    )
    told = np.zeros_like(table)
    told[table >= 0] = accounts.places
    table, told, names = _without_idle_inputs(table, told, list(axes), topic.idle)
    inputs, numbered = [_input(declared[name], axes[name], topic) for name in names], table.ravel().tolist()
    _start_where_there_is_an_answer(inputs, numbered)
    held, fixed = [declared[name] for name in topic.axes if name not in axes], _fixed(topic, declared)
    shown = {*names, *(each["name"] for each in fixed)}
    return {
        "key": topic.key,
        "question": question.name,
        "title": topic.title,
        "headline": topic.headline or say(question.headline.title) or measure_title(question, question.measure()),
        "isMean": isinstance(question.measure(), Mean),
        "usesRoster": "roster" in topic.fixed,
        "rulings": ruling_lines(solved[0].rulings, declared),
        "houseRules": house_rules_line(question.house_rules),
        "command": command_for(game, question, topic.fixed)._asdict(),
        "inputs": inputs,
        "held": f"{_held_line(held, topic)} {topic.remark}".strip(),
        "narrowed": names.index(topic.narrowed) if topic.narrowed else None,
        "fixed": fixed,
        "idle": [name for name in axes if name not in names],
        "elsewhere": [
            word for each in declared.values() if each.name not in shown for word in (each.name, *each.aliases)
        ],
        "outcomes": [outcome_entry(each, topic) for each in outcomes],
        "cells": numbered,
        "answers": answers,
        "reasons": list(reasons),
        **accounts.stored(told.ravel().tolist()),
    }


def _answers(
    question: Question, topic: Topic, solved: Sequence[ExactOdds], distributions: Distributions
) -> tuple[list[Outcome], list[tuple[object, ...]], dict[ExactOdds, int]]:
    """The outcomes that can vary, the answers, and the place among those of each of `solved`.

    Situations that roll differently often come to the same odds, which are worked on and stored once.
    """
    measure, declared, firsts = question.measure(), question.inputs.declared, dict[object, ExactOdds]()

    def likeness(odds: ExactOdds) -> object:
        """An average number of steps cannot be told from the outcomes."""
        stated = (odds.inputs[name] for name in topic.stated)
        return odds if measure.outcome is STEPS else (*map(len, odds.situation.domains), *odds.joint.items(), *stated)

    alike = {odds: firsts.setdefault(likeness(odds), odds) for odds in solved}
    outcomes = [each for each in question.outcomes if any(len(odds.marginal(each)) > 1 for odds in firsts.values())]
    answers = dict[tuple[object, ...], int]()

    def place(odds: ExactOdds) -> int:
        headline = odds.estimate(measure)
        places = (distributions.setdefault(_distribution(odds, each), len(distributions)) for each in outcomes)
        answer = (_stored_figure(headline.value), numbers.short_fraction(headline), *places)
        stated = [setting_text(declared[name], odds.inputs[name], topic) for name in topic.stated]
        return answers.setdefault((*answer, *stated), len(answers))

    places = {odds: place(odds) for odds in firsts.values()}
    return outcomes, list(answers), {odds: places[first] for odds, first in alike.items()}


def _without_idle_inputs(
    table: NDArray[np.int_], told: NDArray[np.int_], names: list[str], idle: Sequence[str]
) -> tuple[NDArray[np.int_], NDArray[np.int_], list[str]]:
    """A tick that the rule never reads would only mislead. Where one of its values cannot arise, the other stands."""
    for name in (each for each in idle if each in names):
        (no, yes), (told_no, told_yes) = (np.moveaxis(each, names.index(name), 0) for each in (table, told))
        if (no == yes)[(no >= 0) & (yes >= 0)].all():
            only_yes, names = (no < 0) & (yes >= 0), [each for each in names if each != name]
            table, told = np.where(only_yes, yes, no), np.where(only_yes, told_yes, told_no)
    return table, told, names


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


def _held_line(held: Sequence[Input[Any]], topic: Topic) -> str:
    defaults = [setting_text(each, each.plain(each.default), topic) for each in held]
    return say("By default: {inputs}.", inputs=", ".join(defaults)) if held else ""


def _input(declared: Input[Any], values: list[Plain], topic: Topic) -> dict[str, Any]:
    start = topic.start.get(declared.name, None if declared.default is None else declared.plain(declared.default))
    return {
        **input_spellings(declared, values),
        "role": topic.roles.get(declared.name, declared.name),
        "title": title_of(declared, topic),
        "labels": [label_of(value, declared, topic) for value in values],
        "start": values.index(start) if start in values else 0,
    }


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
