"""A report's charts as files. Helpers draw them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from warodds.engine.helpers import Helpers, PendingResult
from warodds.errors import InputError
from warodds.language import in_language, language
from warodds.publish.charts.files import chart_bytes
from warodds.publish.charts.frame import Chart, Look, figure_of
from warodds.publish.formats import CSV_FILE_ENCODING, as_csv
from warodds.publish.matrices import Matrix
from warodds.publish.report.plan import PICTURE_KINDS
from warodds.views.report import ChartPlan


class Drawing(NamedTuple):
    files: dict[str, bytes]
    problem: str = ""


@dataclass(frozen=True)
class Picture:
    """`files` holds the content for each suffix. Where there is no picture, `problem` says why.

    The page draws a heatmap itself, from its `matrix`.
    """

    view: ChartPlan
    stem: str
    csv: bytes
    drawing: PendingResult[Drawing]
    matrix: Matrix | None = None

    @property
    def files(self) -> dict[str, bytes]:
        return self.drawing.result.files | {"csv": self.csv}

    @property
    def problem(self) -> str:
        return self.drawing.result.problem


def picture_of(
    stem: str,
    view: ChartPlan,
    records: Iterable[Mapping[str, Any]],
    chart: Callable[[], Chart],
    helpers: Helpers,
    matrix: Matrix | None = None,
) -> Picture:
    try:
        drawing = helpers.send(partial(_drawn, chart(), language()))
    except InputError as error:
        drawing = PendingResult(partial(Drawing, {}, str(error)))
    return Picture(view, stem, as_csv(list(records)).encode(CSV_FILE_ENCODING, "replace"), drawing, matrix)


def _drawn(chart: Chart, language_code: str) -> Drawing:
    with in_language(language_code):
        figure = figure_of(chart, Look())
        return Drawing({suffix: chart_bytes(figure, suffix) for suffix in PICTURE_KINDS})
