"""From a section's plan to its data and pictures."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from warodds.engine.faults import OutOfReachError
from warodds.engine.helpers import Helpers
from warodds.engine.workers import Progress
from warodds.errors import ForbiddenError
from warodds.game import Game
from warodds.publish.captions import house_rules_column
from warodds.publish.charts.odds import odds_chart
from warodds.publish.grids import Grid
from warodds.publish.matrices import grid_matrix
from warodds.publish.report.agreement import paired
from warodds.publish.report.pictures import Picture, picture_of
from warodds.publish.report.shares import Part
from warodds.questions.inputs import Input, Plain
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling
from warodds.questions.sweeps import Sweep
from warodds.views.report import Section, SweepPlan


@dataclass
class SectionResult:
    """`checked_cells` are exact, and were simulated too. `simulated_cells` have no exact answer."""

    game: Game
    section: Section
    charts: list[Picture] = field(default_factory=list)
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    pairs: list[pd.DataFrame] = field(default_factory=list)
    rulings: list[tuple[Input[object], Plain]] = field(default_factory=list)
    checked_cells: int = 0
    simulated_cells: int = 0

    @property
    def findings(self) -> list[str]:
        return self.section.findings(self.frames)


def run_section(
    game: Game, section: Section, sampling: Sampling, parts: Sequence[Part], helpers: Helpers
) -> SectionResult:
    """`parts` has one for each sweep."""
    result = SectionResult(game, section)
    for plan, part in zip(section.sweeps, parts, strict=True):
        # It may be that no cell can arise: nobody has a gun, say, or one that reaches this far.
        with part.running() as report, suppress(ForbiddenError):
            _add_sweep(result, plan, *_answers(game.question(plan.question), plan, sampling, report), helpers)
    return result


def _answers(question: Question, plan: SweepPlan, sampling: Sampling, report: Progress) -> tuple[Sweep, Sweep | None]:
    """The answer to draw, and any simulation that checks it. A designer's rule may have no exact answer to draw."""

    def simulated() -> Sweep:
        return question.answer(plan.inputs, sampling, progress=lambda done, total: report(total + 2 * done, 4 * total))

    try:
        exact = question.answer(plan.inputs, progress=lambda done, planned: report(done, 4 * planned))
    except OutOfReachError:
        return simulated(), None
    return exact, simulated() if plan.is_simulated else None


def _add_sweep(result: SectionResult, plan: SweepPlan, shown: Sweep, check: Sweep | None, helpers: Helpers) -> None:
    question, is_exact = shown.question, shown.provenance()["method"] == "exact"
    result.simulated_cells += 0 if is_exact else len(shown.cells)
    if check:
        result.checked_cells += len(check.cells)
        result.pairs.append(paired(check.to_frame(), shown.to_frame()))
    declared = question.inputs.declared
    result.rulings += [(declared[name], value) for cell in shown.cells for name, value in cell.odds.rulings.items()]
    for view in plan.charts:
        grid = Grid(shown, question.measure(view.show), plan.panel_titles)
        frame = shown.summary(grid.measure)
        if is_exact:
            frame["exact"] = pd.Series([each.value for each in grid.estimates.values()], dtype=object)
        result.frames[view.key] = frame
        chart = partial(odds_chart, grid, title=view.title)
        stem, rows = result.section.stem_of(view), _csv_rows(grid, frame, check)
        result.charts.append(picture_of(stem, view, rows, chart, helpers, grid_matrix(grid)))


def _csv_rows(grid: Grid, frame: pd.DataFrame, check: Sweep | None) -> list[dict[str, object]]:
    """The chart's figures, then those of the check, then the settings. Only a simulation has trials and a seed."""
    table = frame.rename(columns={"value": "mean" if grid.is_mean else "probability"})
    if "exact" in table:
        table["exact"] = frame["value"]
    if check:
        checked = check.summary(grid.measure)
        table = table.assign(simulated=checked["value"], simulated_low=checked["low"], simulated_high=checked["high"])
    run = (check or grid.sweep).provenance()
    settings = grid.sweep.rulings | {"trials": run["trials"], "seed": run["seed"]}
    settings |= house_rules_column(grid.sweep.question.house_rules)
    return [{str(name): value for name, value in row.items()} | settings for row in table.to_dict("records")]
