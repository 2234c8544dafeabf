"""Lines and filled shapes, which are drawn alike on the map and in its legend."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import tau
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from warodds.publish.charts.hexes.grid import Line


class Pen(NamedTuple):
    """`width` is in points. With a `fill`, each line is closed."""

    colour: str = "none"
    width: float = 0.0
    fill: str = "none"
    dashes: tuple[float, ...] = ()
    opacity: float | None = None


class Shape(NamedTuple):
    lines: Sequence[Line]
    pen: Pen

    def at(self, centres: Iterable[complex], size: float = 1.0) -> "Shape":
        return self._replace(lines=[moved(line, centre, size) for centre in centres for line in self.lines])


def moved(line: Line, centre: complex, size: float = 1.0) -> Line:
    return [centre + size * point for point in line]


def oblong(width: float, height: float) -> Line:
    return [complex(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def star(points: int, outer: float, inner: float) -> Line:
    return [-1j * rect(inner if step % 2 else outer, tau * step / (2 * points)) for step in range(2 * points)]


def circle(radius: float) -> Line:
    return star(8, radius, radius)


def paint(ax: Axes, shapes: Iterable[Shape]) -> None:
    """Each lies over those before it."""
    for lines, pen in (shape for shape in shapes if shape.lines):
        is_closed = pen.fill != "none"
        outlines = ([(point.real, point.imag) for point in line + line[:is_closed]] for line in lines)
        path = Path.make_compound_path(*(Path(points, closed=is_closed) for points in outlines))
        patch = PathPatch(path, fc=pen.fill, ec=pen.colour, lw=pen.width, alpha=pen.opacity, fill=is_closed)
        patch.set(linestyle=(0, pen.dashes) if pen.dashes else "-", capstyle="round", joinstyle="round")
        patch.set(in_layout=False, snap=False)
        ax.add_artist(patch)  # `add_patch` would walk every point, to widen limits that are fixed


def write(
    ax: Axes, text: str, at: complex, points: float, colour: str, *, bold: bool = False, align: str = "center"
) -> None:
    """It lies over what has been painted, and under what is painted next."""
    words = ax.text(at.real, at.imag, text, size=points, color=colour, weight="bold" if bold else "normal")
    words.set(ha=align, va="center_baseline", zorder=PathPatch.zorder, in_layout=False)
