"""The table itself, in any theme."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import Ellipse, Patch, Rectangle

from warodds.publish.charts.style import THEMES, Theme
from warodds.views.tabletop import Feature, Ground, Tabletop

GREEN, SAND, BROWN, LEAF = "#009e73", "#b8952e", "#9c6b46", "#5a9e3a"


def tint(theme: Theme, colour: str, share: float) -> str:
    """That much of a colour on the theme's paper."""
    mixed = share * np.array(to_rgb(colour)) + (1 - share) * np.array(to_rgb(theme.paper))
    return to_hex(tuple([mixed.mean()] * 3 if theme is THEMES["print"] else mixed))


def looks_of(ground: Ground, theme: Theme) -> dict[str, Any]:
    """Each differs in more than its colour. Zones and objectives lie under the terrain."""
    looks: dict[Ground, tuple[str, float, float, dict[str, Any]]] = {
        Ground.ZONE_A: (theme.lines[0], 0.08, 0.5, {"linestyle": ":", "zorder": 0.6}),
        Ground.ZONE_B: (theme.lines[1], 0.08, 0.5, {"linestyle": ":", "zorder": 0.6}),
        Ground.OBJECTIVE: (GREEN, 0.11, 1, {"linestyle": "--", "zorder": 0.7}),
        Ground.DIFFICULT: (BROWN, 0.12, 0.45, {"hatch": "...", "zorder": 0.8}),
        Ground.WOODS: (LEAF, 0.22, 0.5, {"hatch": "oo", "zorder": 0.8}),
        Ground.LIGHT_COVER: (SAND, 0.35, 1, {"hatch": "////"}),
        Ground.HEAVY_COVER: (theme.ink, 0.74, 0.74, {}),
        Ground.BUILDING: (theme.ink, 0.19, 0.51, {}),
    }
    colour, fill, edge, rest = looks[ground]
    return {"facecolor": tint(theme, colour, fill), "edgecolor": tint(theme, colour, edge), **rest}


def shape_of(feature: Feature, **looks: Any) -> Patch:
    _, _, x, y, width, depth, is_round = feature
    shape, origin = (Ellipse, (x, y)) if is_round else (Rectangle, (x - width / 2, y - depth / 2))
    return shape(origin, width, depth, **looks)


def draw_table(ax: Axes, table: Tabletop, theme: Theme) -> None:
    ax.set(xlim=(0, table.width), ylim=(0, table.depth), aspect="equal")
    ax.spines[:].set_visible(True)
    for feature in table.features:
        ax.add_patch(shape_of(feature, **looks_of(feature.ground, theme)))


def ground_key(table: Tabletop, theme: Theme) -> list[Patch]:
    kinds = dict.fromkeys(each[:2] for each in table.features)
    return [Patch(label=label, **looks_of(ground, theme)) for label, ground in kinds]
