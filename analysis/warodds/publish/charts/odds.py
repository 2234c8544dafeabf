"""Which chart shows an answer, and its title and footer."""

from collections.abc import Sequence

from warodds.errors import InputError, unknown_name
from warodds.language import say
from warodds.publish import scenarios
from warodds.publish.answers import also_stated_lines
from warodds.publish.captions import defaults_line, footer_lines, measure_title, with_conditions
from warodds.publish.charts.bars import distribution_bars, sweep_bars
from warodds.publish.charts.frame import Body, Chart
from warodds.publish.charts.heatmap import heatmap_layouts
from warodds.publish.charts.lines import line_layouts
from warodds.publish.grids import Grid
from warodds.publish.matrices import grid_matrix
from warodds.publish.words import outcome_title, settings_text
from warodds.questions.measures import Measure
from warodds.questions.sweeps import Sweep
from warodds.rosters.by_name import TableFile

# How many inputs each kind sweeps, and that in words.
KINDS = {
    "distribution": (range(1), "no input"),
    "bars": (range(1, 2), "one input"),
    "heatmap": (range(2, 100), "two inputs, or more for small multiples"),
    "lines": (range(1, 100), "one input or more"),
}


def kind_for(swept: int, kind: str | None, *, at_least: bool = False) -> str:
    """The kind asked for if it suits this many swept inputs, or by default the first that does."""
    kind = kind or next(name for name, (counts, _) in KINDS.items() if swept in counts)
    if kind not in KINDS:
        raise InputError(unknown_name("kind: the chart", kind, KINDS))
    if swept not in KINDS[kind][0]:
        raise InputError(f"kind: a chart of the kind {kind} sweeps {KINDS[kind][1]}, and this sweeps {swept}.")
    if at_least and kind != "distribution":
        raise InputError("at_least is a view of one distribution. In a sweep, show a comparison such as 'hits>=2'.")
    return kind


def odds_chart(grid: Grid, kind: str | None = None, title: str | None = None, *, at_least: bool = False) -> Chart:
    kind = kind_for(len(grid.axes), kind, at_least=at_least)
    title = _title(grid.sweep, grid.measure) if title is None else title
    return Chart(title, _layouts(grid, kind, at_least), _footer(grid, kind))


def _layouts(grid: Grid, kind: str, at_least: bool) -> Sequence[Body]:
    if kind == "distribution":
        outcome = grid.measure.outcome
        if at_least and not outcome.ordered:
            raise InputError(f"at_least: the values of {outcome.name} have no order. Show another outcome.")
        return [distribution_bars(grid.sweep.cells[0].odds, outcome, at_least=at_least)]
    if kind == "bars":
        return [sweep_bars(grid)]
    return line_layouts(grid) if kind == "lines" else heatmap_layouts(grid_matrix(grid))


def _title(sweep: Sweep, measure: Measure) -> str:
    subject = measure_title(sweep.question, measure) if sweep.axes else outcome_title(measure.outcome)
    values, in_force = sweep.cells[0].odds.situation.values, sweep.inputs | sweep.rulings
    files = {name for name, each in values.declared.items() if name == "roster" or isinstance(each, TableFile)}
    typed = {name: in_force[name] for name in values.given if name in in_force and name not in files}
    chosen = settings_text(typed, values.declared)
    return with_conditions(subject, sweep.conditions) + (f": {chosen}" if chosen else "")


def _footer(grid: Grid, kind: str) -> list[str]:
    situation, *lines, method = footer_lines(grid.sweep)
    lines.insert(0, f"{situation} {defaults_line(grid.sweep)}".strip())
    notes = [method, grid.margin_line() if kind == "heatmap" else ""]
    if grid.has_gaps and kind == "heatmap":
        notes.append(say("A dash marks what cannot arise, such as a target out of range."))
    if grid.axes != grid.sweep.axes or (grid.has_gaps and kind == "lines"):
        notes.append(say("What cannot arise is left out."))
    return [*scenarios.chart_lines(grid), *also_stated_lines(grid), *lines, " ".join(filter(None, notes))]
