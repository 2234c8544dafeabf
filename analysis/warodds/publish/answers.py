"""An answer laid out for a player: the headline first, then the distributions or the sweep's grid."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warodds.language import say
from warodds.publish import scenarios
from warodds.publish.blocks import Block, Paragraph, Printout, Table
from warodds.publish.captions import choices_text, footer_lines, house_rules_column, sweep_title
from warodds.publish.grids import Grid
from warodds.publish.words import input_name, outcome_name, outcome_title, outcome_value_text
from warodds.questions import numbers
from warodds.questions.measures import Condition, Mean, Measure
from warodds.questions.outcomes import STEPS, Event, Outcome
from warodds.questions.results import Estimate, Odds
from warodds.questions.sweeps import Sweep, SweepCell


def answer_printout(sweep: Sweep, show: str | None = None) -> Printout:
    """With `show`, the data formats hold only that outcome."""
    measure = sweep.question.measure(show)

    def rows(odds: Odds[Any]) -> Iterator[dict[str, Any]]:
        if measure.outcome is STEPS:
            return iter([_mean_row(odds.estimate(measure))])
        return (row for row in odds.rows() if show is None or row["outcome"] == measure.outcome.name)

    def records(cell: SweepCell) -> Iterator[dict[str, Any]]:
        in_each, tactics = scenarios.columns_by_row(cell.odds, rows), tactics_columns(cell)
        return (cell.place | row | settings | tactics | in_each(row) for row in rows(cell.odds))

    provenance = sweep.provenance()
    settings = provenance["rulings"] | {
        name: provenance[name] for name in ("trials", "seed") if provenance[name] is not None
    }
    settings |= house_rules_column(sweep.question.house_rules) | sweep.stated_roster
    settings |= {"given": " and ".join(provenance["given"])} if sweep.conditions else {}
    return Printout(
        _sweep_blocks(Grid(sweep, measure)) if sweep.axes else _single_blocks(sweep, measure),
        provenance
        | sweep.scenario_records(lambda odds: sweep.headline_of(odds) | {"rows": rows(odds)})
        | {"rows": ({"inputs": cell.place, **row} for cell in sweep.cells for row in rows(cell.odds))},
        (record for cell in sweep.cells for record in records(cell)),
    )


def _mean_row(steps: Estimate) -> dict[str, Any]:
    precision = {"fraction": steps.value} if steps.exact else {"low": steps.low, "high": steps.high}
    return {"outcome": STEPS.name, "mean": float(steps.value), **precision}


def tactics_columns(cell: SweepCell) -> dict[str, str]:
    played = {"": cell.odds} | {f"_in_{name}": own for name, own in cell.odds.by_scenario.items()}
    return {
        f"tactics_of_{side}{where}": choices_text(choices)
        for where, odds in played.items()
        for side, choices in odds.tactics.items()
    }


def _single_blocks(sweep: Sweep, measure: Measure) -> list[Block]:
    also = (sweep.question.measure(each.measure) for each in sweep.question.also_stated)
    stated = [measure, *(each for each in also if each != measure)]
    tables = distribution_tables(sweep.cells[0].odds, [each.outcome for each in stated])
    headlines = [f"{sweep_title(sweep, each)}: {_headline_figures(Grid(sweep, each))}" for each in stated]
    in_each = scenarios.tables(sweep.cells[0].odds, sweep_title(sweep, measure), *stated)
    return [Paragraph(headlines, strong=True), *in_each, *tables, Paragraph(footer_lines(sweep))]


def distribution_tables(odds: Odds[Any], stated: Sequence[Outcome] = ()) -> list[Table]:
    """The events, unless they have all been `stated`, and then each other outcome that varies."""
    events = [outcome for outcome in odds.situation.outcomes if isinstance(outcome, Event)]
    varying = [outcome for outcome in odds.situation.outcomes if len(odds.marginal(outcome)) > 1]
    tables = [_outcome_table(odds, outcome) for outcome in varying if outcome not in events]
    return tables if set(events) <= set(stated) else [_events_table(odds, events), *tables]


def _headline_figures(grid: Grid) -> str:
    estimate = grid.estimates[()]
    details = [] if grid.is_mean else [numbers.one_in(estimate)]
    if not estimate.exact:
        details.append(say("95% interval {span}", span=grid.interval_text(estimate)))
    elif fraction := numbers.short_fraction(estimate):
        details.append(say("exactly {fraction}", fraction=fraction))
    return grid.text(estimate) + (f" ({'; '.join(details)})" if details else "")


def _chance_header(odds: Odds[Any]) -> list[str]:
    return [say("chance"), say("odds"), *([] if odds.method == "exact" else [say("95% interval")])]


def _chance_cells(odds: Odds[Any], chance: Estimate, decimals: int) -> list[str]:
    interval = [] if odds.method == "exact" else [numbers.percent_interval(chance, decimals)]
    return [numbers.percent(chance, decimals), numbers.one_in(chance), *interval]


def _events_table(odds: Odds[Any], events: list[Event]) -> Table:
    chances = {event: odds.stated(Condition(event, "=", (1,))) for event in events}
    decimals = numbers.supported_decimals(chances.values())
    rows = [
        [outcome_name(event), say(event.meaning), *_chance_cells(odds, chance, decimals)]
        for event, chance in chances.items()
    ]
    return Table("", [say("event"), "", *_chance_header(odds)], rows, text_columns=2)


def _outcome_table(odds: Odds[Any], outcome: Outcome) -> Table:
    chances = {code: odds.stated(Condition(outcome, "=", (code,))) for code in shown_codes(odds, outcome)}
    decimals = numbers.supported_decimals(chances.values())
    header = [outcome_name(outcome), *_chance_header(odds)]
    rows = [
        [outcome_value_text(outcome, code), *_chance_cells(odds, chance, decimals)] for code, chance in chances.items()
    ]
    if outcome.ordered:
        header.append(say("at least"))
        lowest = min(odds.marginal(outcome))  # certain by definition, even in a simulation
        for row, code in zip(rows, chances, strict=True):
            tail = Condition(outcome, ">=", (code,))
            row.append("100%" if code == lowest else numbers.percent(odds.stated(tail), decimals))
    mean = say("average {mean}", mean=numbers.average(odds.stated(Mean(outcome)))) if outcome.numeric else ""
    return Table(outcome_title(outcome) + (f" ({mean})" if mean else ""), header, rows)


def shown_codes(odds: Odds[Any], outcome: Outcome) -> list[int]:
    """An exact answer drops what cannot happen. A simulation cannot know that, so it drops only a long empty tail."""
    weights = odds.marginal(outcome)
    possible = [code for code, weight in weights.items() if weight]
    if odds.method == "exact":
        return possible
    return [code for code in weights if not outcome.numeric or code <= possible[-1] + 1]


def _sweep_blocks(grid: Grid) -> list[Block]:
    tables = [_list_table(grid)] if len(grid.axes) == 1 else [_grid_table(grid, panel) for panel in grid.panels]
    margin = [line] if len(grid.axes) > 1 and (line := grid.margin_line()) else []
    if in_each := scenarios.grids(grid):
        tables += _scenario_tables(grid, in_each)
        margin.append(scenarios.margin_line(in_each.values()))
    title = Paragraph([sweep_title(grid.sweep, grid.measure)], strong=True)
    return [title, *tables, Paragraph([*also_stated_lines(grid), *footer_lines(grid.sweep), *margin])]


def _scenario_tables(grid: Grid, in_each: Mapping[str, Grid]) -> list[Table]:
    """A column for each scenario where one input is swept, and else a grid for each."""
    if len(grid.axes) > 1:
        grids = ((name, _grid_table(own, panel)) for name, own in in_each.items() for panel in own.panels)
        return [
            table._replace(title=", ".join(filter(None, [say("In {scenario}", scenario=name), table.title])))
            for name, table in grids
        ]
    ((name, values),) = grid.axes.items()
    rows = [
        [label, *(own.text(own.estimates.get((value,))) for own in in_each.values())]
        for value, label in zip(values, grid.labels(name), strict=True)
    ]
    return [Table(say("By scenario"), [input_name(name), *in_each], rows)]


def also_stated_lines(grid: Grid) -> Iterator[str]:
    """The span over all cells of the figures that a question always states, such as the share of tie-breaks."""
    for headline in grid.sweep.question.also_stated:
        other = Grid(grid.sweep, grid.sweep.question.measure(headline.measure))
        if other.measure != grid.measure:
            low, high = (other.text(end(other.estimates.values())) for end in (min, max))
            yield f"{say(headline.title)}: {low if low == high else numbers.span(low, high)}."


def _list_table(grid: Grid) -> Table:
    odds = grid.sweep.cells[0].odds
    if not grid.is_mean:
        header = _chance_header(odds)
        figures = [_chance_cells(odds, chance, grid.decimals) for chance in grid.estimates.values()]
    else:
        header = [say("average")] if odds.method == "exact" else [say("average"), say("95% interval")]
        figures = [[grid.text(mean), grid.interval_text(mean)][: len(header)] for mean in grid.estimates.values()]
    (name,) = grid.axes
    rows = [[label, *cells] for label, cells in zip(grid.labels(name), figures, strict=True)]
    return Table("", [input_name(name), *header], rows)


def _grid_table(grid: Grid, panel: dict[str, Any]) -> Table:
    rows, columns, *_ = grid.axes
    cells = [[row, *map(grid.text, line)] for row, line in zip(grid.labels(rows), grid.cells(panel), strict=True)]
    return Table(
        grid.panel_title(panel), [f"{input_name(rows)} \\ {input_name(columns)}", *grid.labels(columns)], cells
    )
