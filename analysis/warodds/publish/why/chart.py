"""The lead by round and, for each scenario, where units go and where they fall."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator

from warodds.balance import Why
from warodds.balance.explaining.result import Places
from warodds.balance.fighting.draws import Real
from warodds.battles.tally import FELL, STOOD
from warodds.language import phrase, say
from warodds.publish.charts.frame import Chart, Size
from warodds.publish.charts.hexes.grid import CORNERS, RADIUS, ROW_PITCH, Place
from warodds.publish.charts.hexes.shapes import paint
from warodds.publish.charts.hexes.terrain import terrain_shapes
from warodds.publish.charts.panels import Panels
from warodds.publish.charts.style import FOOTER_POINTS, Style, Theme, tick_numbers
from warodds.publish.charts.tabletop.ground import draw_table
from warodds.publish.why import sentences
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Tabletop

PANEL, FOR_A_MAP = (3.2, 2.7), (3.4, 1.9)
MOST_SCENARIOS = 8
DARKEST, LARGEST_CROSS, RAREST_CROSS = 0.75, 70, 0.06
"""Opacity; area in square points; and the share of the commonest fall that still gets a cross."""
MARKERS = ("x", "+")
KEY = phrase("Shading shows where each side stands as rounds end. Crosses show where its units fall: x for A, + for B.")


@dataclass(frozen=True)
class Fights:
    result: Why
    across: int
    note: str = ""

    @cached_property
    def _panels(self) -> Panels:
        titles = [say("After each round"), *list(self.result.places)[:MOST_SCENARIOS]]
        are_maps = any(isinstance(each.ground, HexMap) for each in self.result.places.values())
        return Panels(titles, min(self.across, len(titles)), FOR_A_MAP if are_maps else PANEL, below=0.45, gap=0.45)

    @property
    def inches(self) -> Size:
        return self._panels.inches

    @property
    def least_inches(self) -> Size:
        return self.inches[0] * 0.7, self.inches[1] * 0.7

    def draw(self, ax: Axes, style: Style) -> None:
        first, *others = self._panels.axes(ax, style)
        _draw_rounds(first, self.result, style)
        for panel, places in zip(others, self.result.places.values(), strict=False):
            _draw_places(panel, places, style)


@dataclass(frozen=True)
class OnePanel:
    """That of some `places`, or else that of the rounds."""

    result: Why
    places: Places | None
    note: str = ""

    @property
    def inches(self) -> Size:
        return FOR_A_MAP if self.places and isinstance(self.places.ground, HexMap) else PANEL

    @property
    def least_inches(self) -> Size:
        return self.inches

    def draw(self, ax: Axes, style: Style) -> None:
        if self.places:
            _draw_places(ax, self.places, style)
        else:
            _draw_rounds(ax, self.result, style)


def why_panels(result: Why) -> dict[str, Chart]:
    """The panels of `why_chart` apart, by their titles, for a page that lays them out itself."""
    panels = [(say("After each round"), None), *list(result.places.items())[:MOST_SCENARIOS]]
    return {title: Chart("", [OnePanel(result, places)], []) for title, places in panels}


def why_chart(result: Why, title: str | None = None, *, brief: bool = False) -> Chart:
    """A `brief` one is for a page that says elsewhere what was fought."""
    left_off = say("Scenarios left off: {count}.", count=len(result.places) - MOST_SCENARIOS)
    footer = [say(KEY)] * bool(result.places) + [left_off] * (len(result.places) > MOST_SCENARIOS)
    layouts = [Fights(result, across) for across in (3, 2, 1)]
    return Chart(title or sentences.headline(result), layouts, footer + sentences.footer(result)[-1 if brief else 0 :])


def _draw_places(ax: Axes, places: Places, style: Style) -> None:
    if isinstance(places.ground, HexMap):
        _draw_map(ax, places, places.ground, style)
    elif places.ground:
        _draw_table(ax, places, places.ground, style)
    else:
        _draw_line(ax, places, style.theme)


def _draw_rounds(ax: Axes, result: Why, style: Style) -> None:
    rounds, theme = sentences.usual_rounds(result.rounds), style.theme
    along = [0, *rounds["round"]]
    ax.fill_between(along, [0, *rounds["decided"]], color=theme.faint, lw=0, label=say("decided"))
    for side, colour, dashes in zip("ab", theme.lines, ("-", "--"), strict=False):
        label = say("{side} ahead", side=side.upper())
        ax.plot(along, [0, *rounds[f"{side}_ahead"]], dashes, color=colour, label=label, clip_on=False)
    ax.set(xlim=(0, along[-1]), ylim=(0, 1), xlabel=say("round"))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.yaxis.set_major_formatter(tick_numbers(percent=True))
    ax.legend(fontsize=FOOTER_POINTS * style.scale, frameon=True, facecolor=theme.paper, framealpha=1, edgecolor="none")


def _shades(counts: Real, colour: str) -> Real:
    """Red, green, blue and opacity. The root keeps the deployment zone from outshining all else."""
    opacity = DARKEST * np.sqrt(counts / max(counts.max(), 1e-12))
    return np.concatenate([np.broadcast_to(to_rgb(colour), (*counts.shape, 3)), opacity[..., None]], axis=-1)


def _draw_falls(ax: Axes, x: Real, y: Real, falls: Real, style: Style) -> None:
    """`falls` is by side, and then as the places are."""
    for side, own in enumerate(falls / max(falls.max(), 1e-12)):
        shown, sizes = own > RAREST_CROSS, own * LARGEST_CROSS * style.scale**2
        ax.scatter(x[shown], y[shown], sizes[shown], style.theme.ink, marker=MARKERS[side], lw=0.7, zorder=9)


def _draw_table(ax: Axes, places: Places, table: Tabletop, style: Style) -> None:
    size, (across, up) = places.cells.size, places.counts.shape[2:]
    for colour, counts in zip(style.theme.lines, places.counts[:, STOOD], strict=False):
        ax.imshow(_shades(counts.T, colour), origin="lower", extent=(0, across * size, 0, up * size), zorder=0.9)
    draw_table(ax, table, style.theme)
    padded = np.pad(places.counts[:, FELL], ((0, 0), (0, across % 2), (0, up % 2)))
    falls = padded.reshape(2, -(-across // 2), 2, -(-up // 2), 2).sum(axis=(2, 4))
    x, y = (np.indices(falls.shape[1:]) * 2 + 1) * size
    _draw_falls(ax, x, y, falls, style)
    ax.set(xticks=[], yticks=[])


def _draw_map(ax: Axes, places: Places, ground: HexMap, style: Style) -> None:
    signs = {Place.at(x, y): each.signs for y, row in enumerate(ground.rows) for x, each in enumerate(row)}
    paint(ax, terrain_shapes(signs, set(signs)))
    centres, (q, r) = np.array([each.centre for each in signs]), np.transpose(list(signs))
    counts, corners = places.counts[:, :, q - int(places.cells.x), r], centres[:, None] + CORNERS
    for colour, own in zip(style.theme.lines, counts[:, STOOD], strict=False):
        hexes = np.stack([corners.real, corners.imag], axis=-1)
        ax.add_collection(PolyCollection(list(hexes), facecolors=_shades(own, colour), lw=0, zorder=8))
    _draw_falls(ax, centres.real, centres.imag, counts[:, FELL], style)
    ax.set(
        xlim=(-0.6, len(ground.rows[0]) + 0.1),
        ylim=((len(ground.rows) - 1) * ROW_PITCH + RADIUS, -RADIUS),
        aspect="equal",
    )
    ax.set_axis_off()


def _draw_line(ax: Axes, places: Places, theme: Theme) -> None:
    counts = places.counts[..., 0]
    first, *_, last = np.flatnonzero(counts.any(axis=(0, 1))).repeat(2)
    along, counts = places.cells.x + np.arange(first, last + 1) + 0.5, counts[..., first : last + 1]
    for side, colour in enumerate(theme.lines[:2]):
        ax.bar(along, counts[side, STOOD] / max(counts[:, STOOD].max(), 1e-12), 1, color=colour, alpha=0.5)
        falls = counts[side, FELL] / max(counts[:, FELL].max(), 1e-12)
        ax.plot(along[falls > RAREST_CROSS], falls[falls > RAREST_CROSS], MARKERS[side], color=theme.ink, clip_on=False)
    ax.set(xlabel=say("From the middle, towards B"), yticks=[])
    ax.spines["left"].set_visible(False)
