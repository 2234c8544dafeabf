"""A chart's body between its title and its footer: on a figure of a given size, or on axes that a caller has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from warodds.errors import InputError, quoted, unknown_name
from warodds.publish.charts.style import (
    FONT_POINTS,
    FOOTER_POINTS,
    POINTS_PER_INCH,
    THEMES,
    TITLE_POINTS,
    Style,
    text_height,
    wrapped,
)
from warodds.version import __version__

MARGIN = 0.12
USUAL_WIDTH = 5.0
INCHES = {"mm": 1 / 25.4, "cm": 1 / 2.54, "in": 1.0, "pt": 1 / POINTS_PER_INCH}
LENGTH = re.compile(r"\s*(\d{1,5}(?:[.,]\d+)?)\s*(mm|cm|in|pt)\s*", re.IGNORECASE)
LONGEST_SIDE = 200
COMFORTABLE, LEGIBLE, SMALLEST = 0.8, 5 / FOOTER_POINTS, 4 / FOOTER_POINTS
"""Scales of type. The footer's is the smallest, and is never under 4 points."""
THEME_SPELLINGS = {"greyscale": "print", "grayscale": "print"}

Size = tuple[float, float]


class Body(Protocol):
    """Sizes are in inches with type at its usual size. `note` goes in the footer."""

    @property
    def note(self) -> str: ...

    @property
    def inches(self) -> Size: ...

    @property
    def least_inches(self) -> Size: ...

    def draw(self, ax: Axes, style: Style) -> None: ...


class Chart(NamedTuple):
    """`layouts` are ways to draw one body, best first. One with a note leaves something out, and is a last resort."""

    title: str
    layouts: Sequence[Body]
    footer: Sequence[str]

    def footer_text(self, body: Body, inches: float) -> str:
        if not self.footer:
            return ""
        *lines, last = self.footer
        lines.append(" ".join(filter(None, [last, body.note, f"warodds {__version__}"])))
        return "\n".join(wrapped(line, inches, FOOTER_POINTS) for line in lines)

    def title_text(self, inches: float) -> str:
        return wrapped(self.title, inches, TITLE_POINTS, "bold")


@dataclass(frozen=True)
class Look:
    """A side that is None follows from the content."""

    theme: str = "screen"
    width: float | None = None
    height: float | None = None


def read_look(theme: object = None, width: object = None, height: object = None) -> Look:
    name = THEME_SPELLINGS.get(str(theme), str(theme or "screen"))
    if name not in THEMES:
        raise InputError(unknown_name("theme: the theme", theme, THEMES))
    return Look(name, _read_length("width", width), _read_length("height", height))


def _read_length(name: str, raw: object) -> float | None:
    if raw is None:
        return None
    match = LENGTH.fullmatch(raw) if isinstance(raw, str) else None
    inches = float(match[1].replace(",", ".")) * INCHES[match[2].lower()] if match else 0
    if not 0 < inches <= LONGEST_SIDE:
        raise InputError(f"{name}: {quoted(raw)} is not allowed. Give a length with mm, cm, in or pt, as in 85mm.")
    return inches


class _Fit(NamedTuple):
    """`size` is the figure's, before it is multiplied by `scale`."""

    body: Body
    scale: float
    size: Size


def figure_of(chart: Chart, look: Look, new_figure: Callable[..., Figure] = Figure) -> Figure:
    body, scale, (width, height) = _best_fit(chart, look)
    style = Style(THEMES[look.theme], scale)
    title, footer = chart.title_text(width - 2 * MARGIN), chart.footer_text(body, width - 2 * MARGIN)
    above, below = _frame_heights(title, footer)
    # Outside the style, or leaving that would undo what pyplot sets up for a notebook with its first figure.
    figure = new_figure(figsize=(width * scale, height * scale), dpi=100, facecolor=style.theme.paper, layout="none")
    with style.in_force():
        corner = MARGIN / width
        figure.text(corner, 1 - MARGIN / height, title, size=TITLE_POINTS * scale, weight="bold", va="top")
        figure.text(corner, MARGIN / height, footer, size=FOOTER_POINTS * scale, color=style.theme.muted, va="bottom")
        ax = figure.add_axes((0.3, (below + 0.2) / height, 0.5, (height - above - below - 0.3) / height))
        body.draw(ax, style)
        _fit_axes(ax, Bbox([[corner, (below + 0.05) / height], [1 - corner, 1 - (above + 0.05) / height]]))
    return figure


def draw_on(ax: Axes, chart: Chart, look: Look) -> None:
    """The title and footer belong to the axes, so a constrained or tight layout makes room for them."""
    figure: Any = ax.get_figure()
    width, height = ax.bbox.size / figure.dpi
    scales = {
        index: min(width / each.least_inches[0], height / each.least_inches[1])
        for index, each in enumerate(chart.layouts)
    }
    index = _preferred(chart.layouts, scales)
    body, scale = chart.layouts[index], min(max(scales[index], SMALLEST), 1)
    style, inches = Style(THEMES[look.theme], scale), width / scale * 0.85
    with style.in_force():
        ax.set_facecolor(style.theme.paper)
        ax.tick_params(labelsize=FONT_POINTS * scale, colors=style.theme.ink, grid_color=style.theme.faint)
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[:].set_color(style.theme.ink)
        body.draw(ax, style)
        title = ax.set_title(chart.title_text(inches), loc="left", size=TITLE_POINTS * scale * 0.9, weight="bold")

        def under_the_axis(renderer: Any) -> Bbox:
            labels = ax.xaxis.get_tightbbox(renderer) if ax.axison else None
            return Bbox([[ax.bbox.x0, (labels or ax.bbox).y0], ax.bbox.max])

        place: dict[str, Any] = {"xycoords": under_the_axis, "textcoords": "offset points", "annotation_clip": False}
        looks: dict[str, Any] = {"size": FOOTER_POINTS * scale, "color": style.theme.muted, "va": "top"}
        ax.annotate(chart.footer_text(body, inches), (0, 0), (0, -6), **place, **looks)
        for text in (title, ax.xaxis.label, ax.yaxis.label, *ax.get_xticklabels(), *ax.get_yticklabels()):
            text.set(parse_math=False, color=style.theme.ink)


def _frame_heights(title: str, footer: str) -> Size:
    return text_height(title, TITLE_POINTS) + MARGIN, text_height(footer, FOOTER_POINTS) + MARGIN


def _fit_axes(ax: Axes, room: Bbox) -> None:
    """Move the axes until they fill `room` with their labels. Labels shift a little as they do, hence the repeats."""
    figure: Any = ax.get_figure()
    renderer = RendererAgg(1, 1, figure.dpi)  # type: ignore[no-untyped-call]
    for attempt in range(6):
        whole: Any = ax.get_tightbbox(renderer)
        shift = room.extents - whole.transformed(figure.transFigure.inverted()).extents
        if attempt and ax.get_aspect() != "auto":  # it cannot fill both ways, so it only gives way
            shift *= shift * [1, 1, -1, -1] > 0
        if (abs(shift) * figure.get_size_inches()[[0, 1, 0, 1]]).max() < 0.02:
            break
        left, bottom, right, top = ax.get_position(original=True).extents + shift
        ax.set_position((left, bottom, max(right - left, 0.05), max(top - bottom, 0.05)))


def _best_fit(chart: Chart, look: Look) -> _Fit:
    if look.width is None and look.height is None:
        return _fit(chart, chart.layouts[0], look)
    fits = [_fit(chart, body, look) for body in chart.layouts]
    best = fits[_preferred(chart.layouts, {index: fit.scale for index, fit in enumerate(fits)})]
    if best.scale < SMALLEST:
        least = min((_least_size(chart, body) for body in chart.layouts), key=max)
        width, height = (side * SMALLEST / INCHES["mm"] + 1 for side in least)
        raise InputError(
            f"at that size the type would be under 4 points. Give at least {width:.0f}mm by {height:.0f}mm, "
            "leave a side out, or draw less."
        )
    return best


def _preferred(layouts: Sequence[Body], scales: dict[int, float]) -> int:
    """The first with comfortable type, or else the one with the largest; and a last resort only to stay legible."""
    whole = {index: scale for index, scale in scales.items() if not layouts[index].note}
    among = whole if max(whole.values(), default=0) >= LEGIBLE else scales
    return max(among, key=lambda index: min(among[index], COMFORTABLE))


def _frame_height(chart: Chart, body: Body, width: float) -> float:
    return sum(_frame_heights(chart.title_text(width - 2 * MARGIN), chart.footer_text(body, width - 2 * MARGIN))) + 0.1


def _least_size(chart: Chart, body: Body) -> Size:
    width = body.least_inches[0] + 2 * MARGIN
    return width, body.least_inches[1] + _frame_height(chart, body, width)


def _fit(chart: Chart, body: Body, look: Look) -> _Fit:
    for scale in _scales(min(look.width / (body.least_inches[0] + 2 * MARGIN), 1) if look.width else 1):
        width = look.width / scale if look.width else max(body.inches[0] + 2 * MARGIN, USUAL_WIDTH)
        frame = _frame_height(chart, body, width)
        if look.height is None or look.height / scale >= body.least_inches[1] + frame:
            return _Fit(body, scale, (width, look.height / scale if look.height else body.inches[1] + frame))
    return _Fit(body, 0, (0, 0))


def _scales(largest: float) -> list[float]:
    smaller = [largest * 0.96**step for step in range(20)]
    return [*(scale for scale in smaller if scale > SMALLEST), SMALLEST] if largest >= SMALLEST else []
