"""A whole fight in one picture: each unit's path, and where it fell."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import cos, hypot, pi, sin
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from warodds.battles.trail import Mark, side_of, trail_of
from warodds.publish.charts.frame import Size
from warodds.publish.charts.style import Style, Theme
from warodds.publish.charts.tabletop.ground import draw_table, ground_key
from warodds.questions.narration import Narration
from warodds.views.tabletop import Tabletop

LONGEST_SIDE = 7.5
LEGEND_WIDTH = 2.0
LABEL_POINTS = 7

SHAPES = ("o", "s")
"""The sides differ in shape, as well as in colour."""
LABEL_OFFSETS = [
    (1.4 * far * cos(turn * pi / 4), far * sin(turn * pi / 4))
    for far in (10, 20, 30)
    for turn in (2, 6, 0, 4, 1, 3, 5, 7)
]


@dataclass
class Route:
    points: list[tuple[float, float]] = field(default_factory=list)
    fell: bool = False


def paths_of(narration: Narration) -> dict[int, Route]:
    paths: defaultdict[int, Route] = defaultdict(Route)
    for mark, who, x, y in trail_of(narration.events):
        paths[who].points.append((x, y))
        paths[who].fell = mark == Mark.FALLS
    return dict(paths)


@dataclass(frozen=True)
class Paths:
    narration: Narration
    table: Tabletop
    note: str = ""

    @property
    def inches(self) -> Size:
        return self.table.width * self._scale + LEGEND_WIDTH, max(self.table.depth * self._scale, 2.5) + 0.3

    @property
    def least_inches(self) -> Size:
        return self.inches

    def draw(self, ax: Axes, style: Style) -> None:
        theme, paths = style.theme, paths_of(self.narration)
        draw_table(ax, self.table, theme)
        ax.set(xlabel=self.table.across, ylabel=self.table.up)
        for who, path in paths.items():
            _draw_path(ax, side_of(self.narration.names, who), path, theme)
        _label_ends(ax, self.narration, paths, self._scale, theme)
        ax.legend(handles=[*_key(theme), *ground_key(self.table, theme)], loc="upper left", bbox_to_anchor=(1.01, 1))

    @property
    def _scale(self) -> float:
        return LONGEST_SIDE / max(self.table.width, self.table.depth)


def _draw_path(ax: Axes, side: int, path: Route, theme: Theme) -> None:
    colour, shape = theme.lines[side], SHAPES[side]
    ax.plot(*zip(*path.points, strict=True), color=colour, lw=0.9, alpha=0.6, marker=".", ms=3, clip_on=False)
    ax.plot(*path.points[0], color=colour, marker=shape, ms=5, mfc=theme.paper, clip_on=False)
    ax.plot(
        *path.points[-1],
        color=colour,
        marker="X" if path.fell else shape,
        ms=8,
        mec=theme.paper,
        mew=0.5,
        zorder=3,
        clip_on=False,
    )


def _label_ends(ax: Axes, narration: Narration, paths: dict[int, Route], scale: float, theme: Theme) -> None:
    """Each label takes the side of its model that is furthest from other models and from earlier labels."""
    points_per_inch = scale * 72
    taken = [(x * points_per_inch, y * points_per_inch) for x, y in (path.points[-1] for path in paths.values())]
    for (who, path), (x, y) in zip(paths.items(), list(taken), strict=True):
        rooms = [min(max(abs(x + dx - tx) / 1.6, abs(y + dy - ty)) for tx, ty in taken) for dx, dy in LABEL_OFFSETS]
        dx, dy = LABEL_OFFSETS[max(range(len(rooms)), key=lambda index: min(rooms[index], 8))]
        taken.append((x + dx, y + dy))
        tag, colour = narration.names[who].split()[0], theme.lines[side_of(narration.names, who)]
        place: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center", "in_layout": False}
        place["bbox"] = {"boxstyle": "round,pad=0.1", "fc": theme.paper, "lw": 0, "alpha": 0.75}
        if hypot(dx, dy) > 15:
            place["arrowprops"] = {"arrowstyle": "-", "color": colour, "lw": 0.4, "shrinkA": 0, "shrinkB": 3}
        ax.annotate(tag, path.points[-1], (dx, dy), color=colour, size=LABEL_POINTS, weight="bold", zorder=4, **place)


def _key(theme: Theme) -> list[Line2D]:
    ink = theme.ink
    sides = [
        Line2D([], [], color=c, marker=m, label=f"Side {name}")
        for name, c, m in zip("AB", theme.lines, SHAPES, strict=False)
    ]
    start = Line2D([], [], color=ink, ls="", marker="o", ms=5, mfc=theme.paper, label="Deployed here")
    return [*sides, start, Line2D([], [], color=ink, ls="", marker="X", ms=8, mec=theme.paper, label="Killed here")]
