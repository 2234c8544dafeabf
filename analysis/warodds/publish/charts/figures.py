"""A whole figure: title, body and footer, and its bytes."""

import io
from collections.abc import Callable
from pathlib import Path
from textwrap import fill

from matplotlib.figure import Figure, FigureBase

from warodds.engine.measures import Measure
from warodds.engine.sweeps import Sweep
from warodds.errors import InputError, listed, quoted
from warodds.publish.answers import also_stated_lines
from warodds.publish.captions import footer_lines, given_text, measure_title, sentence_case, settings_text
from warodds.publish.charts.bars import Bars, distribution_bars, sweep_bars
from warodds.publish.charts.heatmap import Heatmaps
from warodds.publish.charts.matrices import grid_matrix
from warodds.publish.charts.style import FOOTER_POINTS, MUTED, POINTS_PER_INCH, TITLE_POINTS, chart_style, text_inches
from warodds.publish.grids import Grid
from warodds.version import __version__

MARGIN = 0.14
LEAST_WIDTH = 5.0
LINE_SPACING = 1.35
PNG_DOTS_PER_INCH = 150
LONGEST_PNG_SIDE = 8000

# Leaving out dates makes the same chart the same bytes.
FORMATS: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None},
}


def draw_chart(grid: Grid, title: str | None = None) -> Figure:
    """A distribution for one situation, bars for one swept input, and heatmaps for more."""
    sweep, measure = grid.sweep, grid.measure
    with chart_style():
        body: Bars | Heatmaps
        if not sweep.axes:
            body = distribution_bars(sweep, measure.outcome)
        else:
            body = sweep_bars(grid) if len(sweep.axes) == 1 else Heatmaps(grid_matrix(grid))
        return framed_figure(body.inches, title or _title(sweep, measure), _footer(grid), body.draw)


def framed_figure(
    inches: tuple[float, float], title: str, footer: list[str], draw: Callable[[FigureBase], None]
) -> Figure:
    """`draw` fills a body of this size, under the title and over the footer."""
    with chart_style():
        figure = _framed(inches, title, [*footer[:-1], f"{footer[-1]} warodds {__version__}"])
        draw(figure)
        _settle_layout(figure)
    return figure


def chart_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise InputError(f"output: {quoted(str(path))} is not allowed. Give a name that ends in {listed(FORMATS)}.")
    return suffix


def chart_bytes(figure: Figure, file_format: str) -> bytes:
    content = io.BytesIO()
    dots = min(PNG_DOTS_PER_INCH, LONGEST_PNG_SIDE / max(figure.get_size_inches()))
    with chart_style():
        figure.savefig(content, format=file_format, dpi=dots, metadata=FORMATS[file_format])
    return content.getvalue()


def _title(sweep: Sweep, measure: Measure) -> str:
    subject = measure_title(sweep.question, measure) if sweep.axes else sentence_case(measure.outcome.meaning)
    typed, in_force = sweep.cells[0].odds.situation.values.given, sweep.inputs | sweep.rulings
    chosen = settings_text({name: in_force[name] for name in typed if name in in_force and name != "roster"})
    return subject + given_text(sweep) + (f": {chosen}" if chosen else "")


def _footer(grid: Grid) -> list[str]:
    *lines, method = footer_lines(grid.sweep)
    notes = [method, grid.margin_line() if len(grid.axes) > 1 else ""]
    if grid.has_gaps:
        notes.append("A dash marks what cannot arise, such as a target out of range.")
    if grid.axes != grid.sweep.axes:
        notes.append("Rows and columns in which nothing can arise are left out.")
    return [*also_stated_lines(grid), *lines, " ".join(filter(None, notes))]


def _framed(body_inches: tuple[float, float], title: str, footer: list[str]) -> Figure:
    """An empty figure with its title and footer in place, and its layout confined to the space between them."""
    width = max(body_inches[0], LEAST_WIDTH)
    title = _fitted(title, TITLE_POINTS * 1.12, width)  # bold type is wider
    footer_text = "\n".join(_fitted(line, FOOTER_POINTS, width) for line in footer)
    above, below = _height(title, TITLE_POINTS) + MARGIN, _height(footer_text, FOOTER_POINTS) + MARGIN
    height = body_inches[1] + above + below
    figure = Figure(figsize=(width, height))
    figure.set_layout_engine(
        "constrained", rect=(0, below / height, 1, body_inches[1] / height), w_pad=0.08, h_pad=0.07
    )
    figure.text(MARGIN / width, 1 - MARGIN / height, title, size=TITLE_POINTS, weight="bold", va="top")
    figure.text(MARGIN / width, MARGIN / height * 0.7, footer_text, size=FOOTER_POINTS, color=MUTED, va="bottom")
    return figure


def _fitted(text: str, points: float, width: float) -> str:
    letters = len(text)
    while letters > 10 and text_inches(fill(text, letters), points) > width - 2 * MARGIN:
        letters = int(letters * 0.92)
    return fill(text, letters)


def _height(text: str, points: float) -> float:
    return (text.count("\n") + 1) * points * LINE_SPACING / POINTS_PER_INCH


def _settle_layout(figure: Figure) -> None:
    """Lay out once, so that every format gets the same picture and saving does not draw it twice."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)
