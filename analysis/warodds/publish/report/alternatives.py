"""What each chart shows, in words, for a reader who cannot see it."""

from collections.abc import Mapping
from operator import itemgetter

import pandas as pd

from warodds.balance import Balance, Why
from warodds.language import all_of, say
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import Row, records
from warodds.publish.report.pipeline import SectionResult
from warodds.publish.report.plan import MATCHUPS, PRICES
from warodds.publish.report.rulings import meaning_of
from warodds.publish.words import input_title, reading_text, value_text
from warodds.questions import numbers
from warodds.questions.inputs import Input
from warodds.questions.measures import Mean
from warodds.questions.question import Question
from warodds.questions.results import Estimate


def of_section(result: SectionResult) -> Mapping[str, str]:
    """By the key of each chart that was drawn."""
    return {
        view.key: _of_sweep(result.game.question(plan.question), view.show, result.frames[view.key])
        for plan in result.section.sweeps
        for view in plan.charts
        if view.key in result.frames
    }


def of_balance(result: Balance) -> Mapping[str, str]:
    prices = list(records(result.units.dropna(subset="fair_points")))
    scores = [row for row in records(result.matchups.dropna(subset="score")) if row["a"] != row["b"]]
    return {PRICES: _of_prices(prices) if prices else "", MATCHUPS: _of_matchups(scores) if scores else ""}


def of_review(result: Why) -> str:
    ends = _ends(list(records(result.scenarios)), "decided_by_half")
    shares = (f"{figures.score(row['decided_by_half'])} ({row['scenario']})" for row in ends)
    return f"{say('decided by half-time').capitalize()}. {_range(*shares)}"


def _of_prices(rows: list[Row]) -> str:
    return _range(*(f"{figures.points(row['fair_points'])} ({row['name']})" for row in _ends(rows, "fair_points")))


def _of_matchups(rows: list[Row]) -> str:
    pairs = ((row["score"], say("{a} against {b}", a=row["a"], b=row["b"])) for row in _ends(rows, "score"))
    return _range(*(f"{figures.score(score)} ({pair})" for score, pair in pairs))


def _of_sweep(question: Question, show: str, frame: pd.DataFrame) -> str:
    swept = [question.inputs.declared[name] for name in frame.columns[: list(frame).index("value")]]
    written = numbers.average if isinstance(question.measure(show), Mean) else numbers.percent

    def text(row: Row) -> str:
        place = "; ".join(_setting(each, row[each.name]) for each in swept)
        figure = written(Estimate(row["exact" if "exact" in row else "value"], float(row["low"]), float(row["high"])))
        return f"{figure} ({place})" if place else figure

    axes = say("What varies: {inputs}.", inputs=all_of(map(_label, swept))) if swept else ""
    return f"{axes} {_range(*map(text, _ends(list(records(frame)), 'value')))}".strip()


def _label(declared: Input[object]) -> str:
    return meaning_of(declared) if declared.is_ruling else input_title(declared)


def _setting(declared: Input[object], value: object) -> str:
    return f"{_label(declared)}: {(reading_text if declared.is_ruling else value_text)(value, declared)}"


def _ends(rows: list[Row], column: str) -> tuple[Row, Row]:
    return min(rows, key=itemgetter(column)), max(rows, key=itemgetter(column))


def _range(lowest: str, highest: str) -> str:
    return say("Lowest: {lowest}. Highest: {highest}.", lowest=lowest, highest=highest)
