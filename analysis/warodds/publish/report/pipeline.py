"""From a section's plan to its data and pictures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from warodds.engine import Input, Steps
from warodds.engine.inputs import Plain
from warodds.engine.sampling import Progress, Sampling
from warodds.errors import ForbiddenError, InputError
from warodds.publish.charts.files import chart_bytes
from warodds.publish.charts.frame import Chart, Look, figure_of
from warodds.publish.charts.odds import odds_chart
from warodds.publish.formats import as_csv
from warodds.publish.grids import Grid
from warodds.publish.report.agreement import paired
from warodds.publish.report.plan import Section, Study, View


@dataclass(frozen=True)
class Picture:
    """`files` holds the content for each suffix. Where there is no picture, `problem` says why."""

    view: View
    stem: str
    files: dict[str, bytes]
    problem: str = ""


@dataclass
class SectionResult:
    section: Section
    charts: list[Picture] = field(default_factory=list)
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    pairs: list[pd.DataFrame] = field(default_factory=list)
    rulings: list[tuple[str, Input[object], Plain]] = field(default_factory=list)
    cells: int = 0

    @property
    def findings(self) -> list[str]:
        return self.section.findings(self.frames)


def expected_seconds(study: Study, sampling: Sampling) -> float:
    rolls = (sampling.trials or 0) * (10 if isinstance(study.question.procedure, Steps) else 1)
    return len(study.views) + study.question.cell_count(study.inputs) * (0.002 + rolls / 3e8)


def run_section(section: Section, sampling: Sampling, progress: Sequence[Progress]) -> SectionResult:
    """`progress` has one for each study."""
    result = SectionResult(section)
    for study, report in zip(section.studies, progress, strict=True):
        with suppress(ForbiddenError):  # no cell can arise: nobody has a gun, say, or one that reaches this far
            _add_study(result, study, sampling, report)
        report(1, 1)
    return result


def _add_study(result: SectionResult, study: Study, sampling: Sampling, report: Progress) -> None:
    question = study.question
    simulated = question.answer(study.inputs, sampling, progress=lambda done, planned: report(done, 2 * planned))
    exact = question.answer(study.inputs, progress=lambda done, planned: report(2 * planned + done, 4 * planned))
    result.cells += len(simulated.cells)
    result.pairs.append(paired(simulated.to_frame(), exact.to_frame()))
    result.rulings += [
        (question.game, question.inputs.declared[name], value)
        for cell in simulated.cells
        for name, value in cell.odds.rulings.items()
    ]
    for view in study.views:
        grid = Grid(simulated, question.measure(view.show), study.panel_titles)
        frame = simulated.summary(grid.measure).assign(exact=exact.summary(grid.measure)["value"])
        result.frames[view.key] = frame
        result.charts.append(_picture(f"{result.section.key}-{view.key}", view, grid, frame))


def _picture(stem: str, view: View, grid: Grid, frame: pd.DataFrame) -> Picture:
    settings = frame.attrs["rulings"] | {name: frame.attrs[name] for name in ("trials", "seed")}
    table = frame.rename(columns={"value": "mean" if grid.is_mean else "probability"}).assign(**settings)
    records = [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]
    return picture_of(stem, view, records, partial(odds_chart, grid, title=view.title))


def picture_of(stem: str, view: View, records: Iterable[Mapping[str, Any]], chart: Callable[[], Chart]) -> Picture:
    files = {"csv": as_csv(list(records)).encode()}
    try:
        figure = figure_of(chart(), Look())
    except InputError as error:
        return Picture(view, stem, files, str(error))
    return Picture(view, stem, {suffix: chart_bytes(figure, suffix) for suffix in ("svg", "png")} | files)
