"""A narrated fight as a picture: the ground, each unit's path, and where it fell."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import cos, hypot, pi, sin
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse, Patch, Rectangle

from warodds.battles.trail import Mark, trail_of
from warodds.publish.captions import narration_footer
from warodds.publish.charts.frame import Chart, Look, Size, figure_of
from warodds.publish.charts.hexes.picture import HexBattlefield
from warodds.publish.charts.style import Style
from warodds.questions.narration import Narration
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Ground, Tabletop

LONGEST_SIDE = 7.5
LEGEND_WIDTH = 2.0
LABEL_POINTS = 7

# Okabe and Ito's blue and vermilion, and a different shape for each side as well.
SIDES = (("#0072b2", "o"), ("#d55e00", "s"))
GROUNDS: dict[Ground, dict[str, Any]] = {
    Ground.OBJECTIVE: {"facecolor": "#e3f3ea", "edgecolor": "#009e73", "linestyle": "--"},
    Ground.LIGHT_COVER: {"facecolor": "#f0e2b6", "edgecolor": "#9c8646", "hatch": "////"},
    Ground.HEAVY_COVER: {"facecolor": "#555555", "edgecolor": "#555555"},
    Ground.BUILDING: {"facecolor": "#d4d4d4", "edgecolor": "#8a8a8a"},
}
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
class Battlefield:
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
        handles, paths = _draw_table(ax, self.table), paths_of(self.narration)
        for who, path in paths.items():
            _draw_path(ax, _side_of(self.narration, who), path)
        _label_ends(ax, self.narration, paths, self._scale)
        ax.legend(handles=[*_key(style.theme.ink), *handles], loc="upper left", bbox_to_anchor=(1.01, 1))

    @property
    def _scale(self) -> float:
        return LONGEST_SIDE / max(self.table.width, self.table.depth)


def draw_battlefield(narration: Narration, ground: Tabletop | HexMap) -> Figure:
    body = HexBattlefield(narration, ground) if isinstance(ground, HexMap) else Battlefield(narration, ground)
    return figure_of(Chart(_title(narration), [body], narration_footer(narration)), Look())


def _title(narration: Narration) -> str:
    result = narration.outcomes
    verdict = "A draw" if result["winner"] == "draw" else f"Side {str(result['winner']).upper()} wins"
    how = " on the tie-break" if result["by_tie_break"] else ""
    return f"{verdict}{how} in turn {result['turns']}: A has {result['a_left']} left, and B has {result['b_left']}"


def _draw_table(ax: Axes, table: Tabletop) -> list[Patch]:
    ax.set(xlim=(0, table.width), ylim=(0, table.depth), aspect="equal", xlabel=table.across, ylabel=table.up)
    ax.spines[:].set_visible(True)
    for _, ground, x, y, width, depth, is_round in table.features:
        shape, origin = (Ellipse, (x, y)) if is_round else (Rectangle, (x - width / 2, y - depth / 2))
        ax.add_patch(shape(origin, width, depth, **GROUNDS[ground]))
    return [
        Patch(label=label, **GROUNDS[ground]) for label, ground in dict.fromkeys(each[:2] for each in table.features)
    ]


def _side_of(narration: Narration, who: int) -> int:
    return who // (len(narration.names) // 2)


def _draw_path(ax: Axes, side: int, path: Route) -> None:
    colour, shape = SIDES[side]
    ax.plot(*zip(*path.points, strict=True), color=colour, lw=0.9, alpha=0.6, marker=".", ms=3, clip_on=False)
    ax.plot(*path.points[0], color=colour, marker=shape, ms=5, mfc="white", clip_on=False)
    ax.plot(
        *path.points[-1],
        color=colour,
        marker="X" if path.fell else shape,
        ms=8,
        mec="white",
        mew=0.5,
        zorder=3,
        clip_on=False,
    )


def _label_ends(ax: Axes, narration: Narration, paths: dict[int, Route], scale: float) -> None:
    """Each label takes the side of its model that is furthest from other models and from earlier labels."""
    points_per_inch = scale * 72
    taken = [(x * points_per_inch, y * points_per_inch) for x, y in (path.points[-1] for path in paths.values())]
    for (who, path), (x, y) in zip(paths.items(), list(taken), strict=True):
        rooms = [min(max(abs(x + dx - tx) / 1.6, abs(y + dy - ty)) for tx, ty in taken) for dx, dy in LABEL_OFFSETS]
        dx, dy = LABEL_OFFSETS[max(range(len(rooms)), key=lambda index: min(rooms[index], 8))]
        taken.append((x + dx, y + dy))
        tag, colour = narration.names[who].split()[0], SIDES[_side_of(narration, who)][0]
        place: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center", "in_layout": False}
        if hypot(dx, dy) > 15:
            place["arrowprops"] = {"arrowstyle": "-", "color": colour, "lw": 0.4, "shrinkA": 0, "shrinkB": 3}
        ax.annotate(tag, path.points[-1], (dx, dy), color=colour, size=LABEL_POINTS, weight="bold", zorder=4, **place)


def _key(ink: str) -> list[Line2D]:
    sides = [Line2D([], [], color=c, marker=m, label=f"Side {name}") for name, (c, m) in zip("AB", SIDES, strict=True)]
    start = Line2D([], [], color=ink, ls="", marker="o", ms=5, mfc="white", label="Deployed here")
    return [*sides, start, Line2D([], [], color=ink, ls="", marker="X", ms=8, mec="white", label="Killed here")]
