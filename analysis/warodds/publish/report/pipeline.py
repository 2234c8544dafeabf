"""From a section's plan to its data and pictures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from warodds.engine.faults import OutOfReachError
from warodds.engine.procedures import Steps
from warodds.engine.workers import Progress
from warodds.errors import ForbiddenError, InputError
from warodds.game import Game
from warodds.publish.captions import house_rules_column
from warodds.publish.charts.files import chart_bytes
from warodds.publish.charts.frame import Chart, Look, figure_of
from warodds.publish.charts.odds import odds_chart
from warodds.publish.formats import as_csv
from warodds.publish.grids import Grid
from warodds.publish.report.agreement import paired
from warodds.questions.inputs import Input, Plain
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling
from warodds.questions.sweeps import Sweep
from warodds.views.report import ChartPlan, Section, SweepPlan


@dataclass(frozen=True)
class Picture:
    """`files` holds the content for each suffix. Where there is no picture, `problem` says why."""

    view: ChartPlan
    stem: str
    files: dict[str, bytes]
    problem: str = ""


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


def expected_seconds(game: Game, plan: SweepPlan, sampling: Sampling) -> float:
    question = game.question(plan.question)
    rolls = (sampling.trials or 0) * plan.is_simulated * (10 if isinstance(question.procedure, Steps) else 1)
    return len(plan.charts) + question.cell_count(plan.inputs) * (0.002 + rolls / 3e8)


def run_section(game: Game, section: Section, sampling: Sampling, progress: Sequence[Progress]) -> SectionResult:
    """`progress` has one for each sweep."""
    result = SectionResult(game, section)
    for plan, report in zip(section.sweeps, progress, strict=True):
        with suppress(ForbiddenError):  # no cell can arise: nobody has a gun, say, or one that reaches this far
            _add_sweep(result, plan, sampling, report)
        report(1, 1)
    return result


def _answers(question: Question, plan: SweepPlan, sampling: Sampling, report: Progress) -> tuple[Sweep, Sweep | None]:
    """The answer to draw, and the exact one to check it against. A designer's rule may have no exact answer."""
    exact = None
    with suppress(OutOfReachError):
        exact = question.answer(plan.inputs, progress=lambda done, planned: report(done, 4 * planned))
    if exact and not plan.is_simulated:
        return exact, None
    return question.answer(
        plan.inputs, sampling, progress=lambda done, total: report(total + 2 * done, 4 * total)
    ), exact


def _add_sweep(result: SectionResult, plan: SweepPlan, sampling: Sampling, report: Progress) -> None:
    question = result.game.question(plan.question)
    shown, exact = _answers(question, plan, sampling, report)
    result.cells += len(shown.cells) if shown.provenance()["trials"] else 0
    result.pairs += [paired(shown.to_frame(), exact.to_frame())] if exact else []
    declared = question.inputs.declared
    result.rulings += [(declared[name], value) for cell in shown.cells for name, value in cell.odds.rulings.items()]
    for view in plan.charts:
        grid = Grid(shown, question.measure(view.show), plan.panel_titles)
        frame = shown.summary(grid.measure)
        result.frames[view.key] = frame = frame.assign(exact=exact.summary(grid.measure)["value"]) if exact else frame
        result.charts.append(_picture(f"{result.section.key}-{view.key}", view, grid, frame))


def _picture(stem: str, view: ChartPlan, grid: Grid, frame: pd.DataFrame) -> Picture:
    settings = frame.attrs["rulings"] | {name: frame.attrs[name] for name in ("trials", "seed")}
    settings |= house_rules_column(grid.sweep.question.house_rules)
    table = frame.rename(columns={"value": "mean" if grid.is_mean else "probability"}).assign(**settings)
    records = [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]
    return picture_of(stem, view, records, partial(odds_chart, grid, title=view.title))


def picture_of(stem: str, view: ChartPlan, records: Iterable[Mapping[str, Any]], chart: Callable[[], Chart]) -> Picture:
    files = {"csv": as_csv(list(records)).encode()}
    try:
        figure = figure_of(chart(), Look())
    except InputError as error:
        return Picture(view, stem, files, str(error))
    return Picture(view, stem, {suffix: chart_bytes(figure, suffix) for suffix in ("svg", "png")} | files)
