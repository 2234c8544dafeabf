"""The explorer's tables, and the page that holds them.

A topic has a cell for each combination of its inputs' values, with the last input changing fastest. A cell is the place
of an answer, or -1. An answer is the headline's chance and fraction, then the place of each outcome's distribution.
"""

import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np

from warodds.engine.faults import OutOfReachError
from warodds.errors import RuleWarning
from warodds.game import Game
from warodds.language import phrase, say
from warodds.publish.captions import rulings_line
from warodds.publish.pages import templates
from warodds.publish.profiles import profile_lines
from warodds.publish.words import input_title, outcome_title, outcome_value_text, value_text
from warodds.questions import numbers
from warodds.questions.inputs import Input, Plain, YesNo
from warodds.questions.outcomes import Event, Outcome
from warodds.questions.results import ExactOdds
from warodds.rosters.roster import Roster
from warodds.version import __version__
from warodds.views.explorer import Topic

MOST_CELLS = 100_000
FIGURES = 8
NO_ANSWER = -1
WITH_RULES = phrase("A model uses its deadliest weapon, at the far end of the band. Rules for friends are left out.")


def explorer_page(rosters: Mapping[str, Roster[Any]], games: Mapping[str, Game]) -> str:
    """Each roster comes with the key by which an address names it."""
    distributions: dict[tuple[float, ...], int] = {}
    entries = [_game(games[roster.game], key, roster, distributions) for key, roster in rosters.items()]
    tables = {"games": [each for each in entries if each["topics"]], "distributions": list(distributions)}
    return templates().get_template("explorer.html").render(tables=tables, version=__version__)


def _game(game: Game, key: str, roster: Roster[Any], distributions: dict[tuple[float, ...], int]) -> dict[str, Any]:
    topics = (_topic(game, topic, distributions) for topic in game.views.topics(roster) if all(topic.axes.values()))
    title = f"{game.title}: {roster.name}"
    listed = (unit for unit in (*roster, *roster.options) if unit.listing.figures or unit.listing.unplayed)
    profiles = [[unit.name, profile_lines(game, unit)] for unit in listed]
    remarks = [say(roster.provenance), say(WITH_RULES) if profiles else ""]
    note = " ".join(filter(None, remarks))
    return {"key": key, "title": title, "note": note, "profiles": profiles, "topics": list(filter(None, topics))}


def _topic(game: Game, topic: Topic, distributions: dict[tuple[float, ...], int]) -> dict[str, Any] | None:
    question = game.question(topic.question)
    declared = question.inputs.declared
    try:
        axes, cells = question.tabulate({**topic.fixed, **_affordable(topic, declared)})
    except OutOfReachError as error:
        warnings.warn(f"the explorer leaves out {topic.key}: {error}", RuleWarning, stacklevel=1)
        return None
    answers = {odds: place for place, odds in enumerate(dict.fromkeys(filter(None, cells)))}
    if not answers:
        return None
    outcomes = [each for each in question.outcomes if any(len(odds.marginal(each)) > 1 for odds in answers)]

    inputs = [_input(declared[name], values, topic.start.get(name)) for name, values in axes.items()]
    _start_where_there_is_an_answer(inputs, cells)

    def answer(odds: ExactOdds) -> list[Any]:
        headline = odds.estimate(question.measure())
        places = (distributions.setdefault(_distribution(odds, each), len(distributions)) for each in outcomes)
        return [_stored(Fraction(headline.value)), numbers.short_fraction(headline), *places]

    return {
        "key": topic.key,
        "title": topic.title,
        "headline": say(question.headline.title),
        "note": rulings_line(next(iter(answers)).rulings, declared, question.house_rules),
        "inputs": inputs,
        "outcomes": list(map(_outcome, outcomes)),
        "cells": [NO_ANSWER if odds is None else answers[odds] for odds in cells],
        "answers": list(map(answer, answers)),
    }


def _start_where_there_is_an_answer(inputs: Sequence[dict[str, Any]], cells: Sequence[ExactOdds | None]) -> None:
    """The first unit of a roster may have no attack."""
    answered = np.argwhere(np.reshape([odds is not None for odds in cells], [len(each["values"]) for each in inputs]))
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


def _input(declared: Input[Any], values: Sequence[Plain], start: object) -> dict[str, Any]:
    start = declared.plain(declared.default) if start is None and declared.default is not None else start
    return {
        "name": declared.name,
        "title": input_title(declared),
        "isYesNo": isinstance(declared, YesNo),
        "values": [("yes" if value else "no") if isinstance(value, bool) else str(value) for value in values],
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
    return tuple(_stored(Fraction(weights.get(code, 0), odds.total)) for code in range(last + 1))


def _stored(chance: Fraction) -> float:
    """Only certainty is stored as 0 or 1."""
    return int(chance) if chance in (0, 1) else min(float(f"{float(chance):.{FIGURES}g}"), 1 - 10**-FIGURES)
