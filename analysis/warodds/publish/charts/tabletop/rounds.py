"""A fight round by round: a panel for each, with its moves, attacks, losses, objectives and score."""

from collections.abc import Sequence
from math import atan2, ceil, cos, degrees, dist, radians, sin
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.transforms import offset_copy

from warodds.battles.trail import Marked, roll_call, side_of
from warodds.battles.victory import NOBODY, A, B
from warodds.publish.charts.frame import Size
from warodds.publish.charts.panels import Panels
from warodds.publish.charts.style import (
    POINTS_PER_INCH,
    THEMES,
    Style,
    Theme,
    ink_on,
    text_height,
    text_inches,
    wrapped,
)
from warodds.publish.charts.tabletop.course import ZONES, Attack, Point, Stage, stages_of, with_ends_as_taken
from warodds.publish.charts.tabletop.ground import draw_table, ground_key, looks_of, shape_of, tint
from warodds.views.tabletop import Feature, Ground, Tabletop

PANEL_INCHES = (4.8, 8.0)
"""Of its longer side, which grows until the smallest base is `BASE_POINTS` across."""
BASE_POINTS = 13
LEAST_BASE = 0.25
NUMBER_POINTS = (4.5, 10)
TAG_POINTS = (25, 6)
"""Half the width and height of an objective's label."""
WIDEST_ROW = 16.5
TICKS_INCHES = 0.35
KEY_INCHES = (0.65, 0.19)
"""The width of a sample with its gaps, and the height of a line."""
FILLS = (1.0, 0.55)
"""B's bases are paler than A's, so that the sides differ in grey too."""
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "weight": "bold", "in_layout": False}
TRAIL: dict[str, Any] = {"lw": 3.5, "alpha": 0.22, "solid_capstyle": "round", "solid_joinstyle": "round"}


class RoundByRound:
    note = ""

    def __init__(self, trail: Sequence[Marked], names: Sequence[str], table: Tabletop) -> None:
        self._names, self._table, self._stages = names, with_ends_as_taken(table, trail, names), stages_of(trail)
        self._objectives = [each for each in table.features if each.ground is Ground.OBJECTIVE]
        longest, smallest = (
            max(table.width, table.depth),
            min((self._base(who, self._stages[0]) for who in self._stages[0].paths), default=1),
        )
        inches = min(max(longest * BASE_POINTS / smallest / POINTS_PER_INCH, PANEL_INCHES[0]), PANEL_INCHES[1])
        self._points = inches / longest * POINTS_PER_INCH
        """On paper, for each inch of the table."""
        panel, count = (table.width * inches / longest, table.depth * inches / longest), len(self._stages)
        across = min(count, 3 if count > 4 and 3 * panel[0] < WIDEST_ROW else 2)
        self._panels = Panels(list(map(_heading, self._stages)), across, panel, TICKS_INCHES, TICKS_INCHES)
        width = self._panels.inches[0]
        self._teams = [wrapped(", ".join(roll_call(names, side)), width - KEY_INCHES[0]) for side in (A, B)]

    @property
    def inches(self) -> Size:
        width, height = self._panels.inches
        return width + TICKS_INCHES, height + self._teams_height + self._key_shape()[1] * KEY_INCHES[1] + 0.15

    @property
    def least_inches(self) -> Size:
        return self.inches

    def draw(self, ax: Axes, style: Style) -> None:
        theme, zones = style.theme, [each for each in self._table.features if each.ground in ZONES]
        terrain = [each for each in self._table.features if each not in (*zones, *self._objectives)]
        for panel, stage in zip(self._panels.axes(ax, style), self._stages, strict=True):
            draw_table(panel, self._table._replace(features=terrain + zones * (stage is self._stages[0])), theme)
            panel.tick_params(labelsize=7, labelcolor=theme.muted)
            panel.locator_params(nbins=7, steps=[1, 2, 5, 10], integer=True)
            if stage is self._stages[0]:
                panel.set_xlabel(self._table.across, size=7, color=theme.muted, labelpad=1)
                panel.set_ylabel(self._table.up, size=7, color=theme.muted, labelpad=1)
            self._draw_objectives(panel, stage, theme)
            self._draw_units(panel, stage, theme)
            for attack, damage in stage.damage.items():
                self._draw_attack(panel, stage, attack, damage > 0, theme)
        teams = [_sample(names, marker="o", **_base_looks(side, theme)) for side, names in enumerate(self._teams)]
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (0, 0), "borderaxespad": 0}
        ax.add_artist(ax.legend(handles=teams, **place)).set_clip_on(False)
        figure: Any = ax.get_figure()
        lower = offset_copy(ax.transAxes, figure, y=-self._teams_height)
        ax.legend(handles=self._key(theme), ncols=self._key_shape()[0], bbox_transform=lower, **place)

    @property
    def _teams_height(self) -> float:
        return sum(map(text_height, self._teams)) + 0.1

    def _base(self, who: int, stage: Stage) -> float:
        bases, number = self._table.bases[side_of(self._names, who)], who % (len(self._names) // 2)
        return max(stage.bases.get(who, bases[number]), LEAST_BASE) if bases else 1.0

    def _draw_objectives(self, ax: Axes, stage: Stage, theme: Theme) -> None:
        for place, objective in enumerate(self._objectives):
            holder = stage.holders.get(place, NOBODY)
            colour = theme.muted if holder == NOBODY else theme.lines[holder]
            looks = looks_of(Ground.OBJECTIVE, theme)
            if holder != NOBODY:
                looks |= {"facecolor": tint(theme, colour, 0.16), "edgecolor": colour, "linestyle": "-"}
            ax.add_patch(shape_of(objective, **looks))
            ax.add_patch(shape_of(objective, **looks | {"fill": False, "zorder": 1.5}))  # its rim, over any terrain
            box = {"boxstyle": "square,pad=0.2", "fc": theme.paper, "ec": colour, "lw": 0.8}
            text = f"#{place + 1}" + ("" if holder == NOBODY else f" held by {'AB'[holder]}")
            ax.text(
                *self._clear_of_units(objective, stage), text, size=6.5, color=colour, bbox=box, zorder=2.7, **CENTRED
            )

    def _clear_of_units(self, objective: Feature, stage: Stage) -> Point:
        """A place on its rim for its label: the first of those that units cover least."""
        half_width, half_height = (points / self._points for points in TAG_POINTS)
        rim = [
            (
                min(max(objective.x + objective.width / 2 * sin(angle), half_width), self._table.width - half_width),
                min(max(objective.y + objective.depth / 2 * cos(angle), half_height), self._table.depth - half_height),
            )
            for angle in map(radians, (0, 180, 45, -45, 135, -135, 90, -90))
        ]

        def overlap(place: Point) -> float:
            return sum(
                max(
                    self._base(who, stage) / 2 - max(abs(x - place[0]) - half_width, abs(y - place[1]) - half_height), 0
                )
                for who, path in stage.paths.items()
                for x, y in (path[0], path[-1])
            )

        return min(rim, key=overlap)

    def _draw_units(self, ax: Axes, stage: Stage, theme: Theme) -> None:
        """An outline shows where a unit stood earlier: at the start, or as it attacked or was attacked."""
        stops = {(who, path[0]) for who, path in stage.paths.items()}
        stops |= {stop for each in stage.damage for stop in ((each.attacker, each.origin), (each.target, each.aim))}
        for who, point in sorted(stops):
            if point != stage.paths[who][-1]:
                colour = tint(theme, theme.lines[side_of(self._names, who)], 0.6)
                ax.add_patch(Circle(point, self._base(who, stage) / 2, fc=theme.paper, ec=colour, lw=0.7, zorder=2.1))
        for who, path in stage.paths.items():
            side, radius, (x, y) = side_of(self._names, who), self._base(who, stage) / 2, path[-1]
            colour, looks = theme.lines[side], _base_looks(side, theme)
            ax.plot(*zip(*path, strict=True), color=colour, **TRAIL)
            size = min(max(1.2 * radius * self._points, NUMBER_POINTS[0]), NUMBER_POINTS[1])
            number = str(who % (len(self._names) // 2) + 1)
            if who in stage.fallen:  # under the living, who may have taken its place
                ax.plot(x, y, marker="x", color=colour, ms=2.1 * radius * self._points, mew=2, zorder=2.3)
                ax.add_patch(Circle((x, y), 0.6 * radius, fc=theme.paper, lw=0, zorder=2.4))
                ax.text(x, y, number, size=0.9 * size, color=colour, zorder=2.5, **CENTRED)
            else:
                ax.add_patch(Circle((x, y), radius, fc=looks["mfc"], ec=colour, lw=0.8, zorder=3))
                ax.text(x, y, number, size=size, color=ink_on(to_rgb(looks["mfc"])), zorder=5, **CENTRED)
                self._draw_state(ax, stage, who, theme)

    def _draw_state(self, ax: Axes, stage: Stage, who: int, theme: Theme) -> None:
        (x, y), radius = stage.paths[who][-1], self._base(who, stage) / 2
        if stage.models.get(who, 1) > 1:
            box = {"boxstyle": "round,pad=0.15", "fc": theme.paper, "ec": theme.muted, "lw": 0.4}
            text = f"\N{MULTIPLICATION SIGN}{stage.models[who]}"
            ax.text(
                x + radius, y - radius, text, size=NUMBER_POINTS[0] + 1, color=theme.ink, bbox=box, zorder=5, **CENTRED
            )
        if who in stage.shaken:
            ax.add_patch(Circle((x, y), radius + 2 / self._points, fill=False, ec=theme.ink, lw=1, ls=":", zorder=3))

    def _draw_attack(self, ax: Axes, stage: Stage, attack: Attack, has_hurt: bool, theme: Theme) -> None:
        """From edge to edge, and a little to its right, so that a reply does not hide it. In contact, only a head."""
        (x, y), (to_x, to_y), length = attack.origin, attack.aim, dist(attack.origin, attack.aim)
        angle, near, far = (
            atan2(to_y - y, to_x - x),
            self._base(attack.attacker, stage) / 2,
            self._base(attack.target, stage) / 2,
        )
        aside, colour = 0.45 * min(near, far), theme.lines[side_of(self._names, attack.attacker)]
        head = min(7, 1.2 * min(near, far) * self._points)

        def at(along: float) -> tuple[float, float]:
            return x + along * cos(angle) + aside * sin(angle), y + along * sin(angle) - aside * cos(angle)

        tip = length - 0.9 * far - 0.15 * head / self._points
        if tip > near:
            ax.plot(
                *zip(at(0.9 * near), at(tip), strict=True),
                color=colour,
                lw=0.9,
                ls="-" if has_hurt else ":",
                zorder=2.6,
            )
        marker, fill = (3, 0, degrees(angle) - 90), colour if has_hurt else theme.paper
        ax.plot(*at(tip), marker=marker, ms=head, mfc=fill, mec=theme.ink if has_hurt else colour, mew=0.5, zorder=4)

    def _key(self, theme: Theme) -> list[Artist]:
        ink, stages = theme.ink, self._stages
        has_squads = any(models > 1 for each in stages for models in each.models.values())
        return [
            _sample("Stood here earlier", marker="o", mfc=theme.paper, mec=theme.muted),
            Line2D([], [], color=ink, label="Moved", **TRAIL),
            _sample("Attacked, and did damage", marker=">", color=ink, ms=6, ls="-", lw=0.9),
            _sample("Attacked, and did none", marker=">", color=ink, mfc=theme.paper, mew=0.5, ms=6, ls=":", lw=0.9),
            _sample("Killed here", marker="x", color=ink, mew=2),
            *[_sample("\N{MULTIPLICATION SIGN}5 is the models left")] * has_squads,
            *[_sample("A dotted ring is shaken")] * any(each.shaken for each in stages),
            *ground_key(self._table, theme),
        ]

    def _key_shape(self) -> tuple[int, int]:
        """Its columns and lines, which are the same in any theme."""
        labels = [str(each.get_label()) for each in self._key(THEMES["screen"])]
        columns = max(int(self._panels.inches[0] // (max(map(text_inches, labels)) + KEY_INCHES[0])), 1)
        return columns, ceil(len(labels) / columns)


def _heading(stage: Stage) -> str:
    first, last = stage.rounds[0], stage.rounds[-1]
    rounds = f"Round {first}" if first == last else f"Rounds {first} to {last}"
    return rounds + (". The score is then {} to A and {} to B".format(*stage.score) if stage.score else "")


def _base_looks(side: int, theme: Theme) -> dict[str, Any]:
    return {"mfc": tint(theme, theme.lines[side], FILLS[side]), "mec": theme.lines[side]}


def _sample(label: str, ls: Any = "", ms: float = 9, **looks: Any) -> Line2D:
    return Line2D([], [], label=label, ls=ls, ms=ms, **looks)
