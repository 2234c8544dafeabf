"""Each scenario's own figures, beside those of a fight that was fought in several."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from warodds.language import localised, say, term
from warodds.publish.blocks import Table
from warodds.publish.captions import measure_title
from warodds.publish.grids import Grid
from warodds.publish.players import PLAYERS
from warodds.publish.words import outcome_name
from warodds.questions import numbers
from warodds.questions.measures import Mean, Measure
from warodds.questions.results import Estimate, Odds

Row = dict[str, Any]


def tables(odds: Odds[Any], title: str, measure: Measure, *others: Measure) -> list[Table]:
    """The `measure` in each scenario with its interval, and the `others` without. Then the tactics, if they differ."""
    if not (in_each := odds.by_scenario):
        return []
    header = [say("scenario"), say("average") if isinstance(measure, Mean) else say("chance"), say("95% interval")]
    columns = [list(in_each), *zip(*_written(measure, in_each.values()), strict=True)]
    for other in others:
        header.append(outcome_name(other.outcome))
        columns.append([figure for figure, _ in _written(other, in_each.values())])
    figures = Table(say("{title}, by scenario", title=title), header, list(zip(*columns, strict=True)))
    return [figures, *_tactics_table(in_each)]


def _written(measure: Measure, answers: Iterable[Odds[Any]]) -> list[tuple[str, str]]:
    estimates = [each.estimate(measure) for each in answers]
    if isinstance(measure, Mean):
        decimals = numbers.supported_decimals(estimates, scale=1)
        return [(numbers.average(each, decimals), numbers.average_interval(each, decimals)) for each in estimates]
    return _percentages(estimates)


def _percentages(estimates: list[Estimate]) -> list[tuple[str, str]]:
    decimals = numbers.supported_decimals(estimates)
    return [(numbers.percent(each, decimals), numbers.percent_interval(each, decimals)) for each in estimates]


def _tactics_table(in_each: Mapping[str, Odds[Any]]) -> Iterator[Table]:
    first, *others = tactics = [each.tactics for each in in_each.values()]
    if any(each != first for each in others):
        rows = [
            [side, unit, *(_choice_text(each[side][unit]) for each in tactics)]
            for side, units in first.items()
            for unit in units
        ]
        yield Table(say("Tactics, by scenario"), [say("side"), say("unit"), *in_each], rows, 2 + len(in_each))


def _choice_text(choice: str) -> str:
    return say(PLAYERS[choice]) if choice in PLAYERS else term("Doctrine", choice)


def figures_text(chances: Mapping[str, Estimate]) -> str:
    """`open 45% (43% to 47%); streets 60% (58% to 62%)`."""
    written = zip(chances, _percentages(list(chances.values())), strict=True)
    return "; ".join(f"{name} {figure} ({interval})" for name, (figure, interval) in written)


def grids(grid: Grid) -> dict[str, Grid]:
    return {name: Grid(sweep, grid.measure) for name, sweep in grid.sweep.by_scenario.items()}


def margin_line(in_each: Iterable[Grid]) -> str:
    widest = max(in_each, key=lambda grid: max(each.margin for each in grid.estimates.values()))
    return say("In one scenario: {margin}", margin=widest.margin_line())


def chart_lines(grid: Grid) -> Iterator[str]:
    """A chart draws the pooled figures. Its footer has each scenario's headline or, for a sweep, how far they stray."""
    sweep = grid.sweep
    if sweep.by_scenario and not sweep.axes:
        headline = sweep.question.measure()
        chances = {name: own.estimate(headline) for name, own in sweep.cells[0].odds.by_scenario.items()}
        yield f"{say('{title}, by scenario', title=measure_title(sweep.question, headline))}: {figures_text(chances)}."
    elif sweep.by_scenario:
        gap, name = max(
            (abs(float(estimate.value) - float(grid.estimates[place].value)), name)
            for name, own in grids(grid).items()
            for place, estimate in own.estimates.items()
        )
        if grid.is_mean:
            yield say("One scenario alone differs by up to {gap}, in {name}.", gap=localised(f"{gap:.2g}"), name=name)
        else:
            points = localised(f"{gap * 100:.0f}")
            yield say("One scenario alone differs by up to {gap} percentage points, in {name}.", gap=points, name=name)


def columns_by_row(odds: Odds[Any], rows: Callable[[Odds[Any]], Iterable[Row]]) -> Callable[[Row], Row]:
    """For CSV: what each scenario has for one of the pooled `rows`, as in `probability_in_open`."""
    columns: dict[tuple[object, object], Row] = {}
    for name, own in odds.by_scenario.items():
        for row in rows(own):
            figures = {f"{figure}_in_{name}": row[figure] for figure in ("probability", "low", "high")}
            columns.setdefault((row["outcome"], row["value"]), {}).update(figures)
    return lambda row: columns.get((row["outcome"], row.get("value")), {})
