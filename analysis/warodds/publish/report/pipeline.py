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
from warodds.publish.report.agreement import paired
from warodds.publish.report.pictures import Picture, picture_of
from warodds.publish.report.shares import Part
from warodds.questions.inputs import Input, Plain
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling
from warodds.questions.sweeps import Sweep
from warodds.views.report import ChartPlan, Section, SweepPlan


@dataclass
class SectionResult:
    game: Game
    section: Section
    charts: list[Picture] = field(default_factory=list)
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    pairs: list[pd.DataFrame] = field(default_factory=list)
    rulings: list[tuple[Input[object], Plain]] = field(default_factory=list)
    cells: int = 0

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
    """The answer to draw, and the exact one, which a designer's rule may not have."""
    exact = None
    with suppress(OutOfReachError):
        exact = question.answer(plan.inputs, progress=lambda done, planned: report(done, 4 * planned))
    if exact and not plan.is_simulated:
        return exact, exact
    return question.answer(
        plan.inputs, sampling, progress=lambda done, total: report(total + 2 * done, 4 * total)
    ), exact


def _add_sweep(result: SectionResult, plan: SweepPlan, shown: Sweep, exact: Sweep | None, helpers: Helpers) -> None:
    question = shown.question
    result.cells += len(shown.cells) if shown.provenance()["trials"] else 0
    result.pairs += [paired(shown.to_frame(), exact.to_frame())] if exact and exact is not shown else []
    declared = question.inputs.declared
    result.rulings += [(declared[name], value) for cell in shown.cells for name, value in cell.odds.rulings.items()]
    for view in plan.charts:
        grid = Grid(shown, question.measure(view.show), plan.panel_titles)
        frame = shown.summary(grid.measure)
        result.frames[view.key] = frame = frame.assign(exact=exact.summary(grid.measure)["value"]) if exact else frame
        result.charts.append(_picture(f"{result.section.key}-{view.key}", view, grid, frame, helpers))


def _picture(stem: str, view: ChartPlan, grid: Grid, frame: pd.DataFrame, helpers: Helpers) -> Picture:
    settings = frame.attrs["rulings"] | {name: frame.attrs[name] for name in ("trials", "seed")}
    settings |= house_rules_column(grid.sweep.question.house_rules)
    table = frame.rename(columns={"value": "mean" if grid.is_mean else "probability"}).assign(**settings)
    records = [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]
    return picture_of(stem, view, records, partial(odds_chart, grid, title=view.title), helpers)
