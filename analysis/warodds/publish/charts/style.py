"""Themes and type. Lightness alone carries a chance, so a heatmap reads with any colour vision, and in grey."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap
from threading import RLock
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter

from warodds.language import localised

FONT_POINTS = 9
CELL_POINTS = 8.5
LABEL_POINTS = 9.5
PANEL_POINTS = 10
TITLE_POINTS = 13
FOOTER_POINTS = 8
POINTS_PER_INCH = 72
LINE_SPACING = 1.38

_DRAWING = RLock()
"""Matplotlib has one set of settings for all threads."""


@dataclass(frozen=True, eq=False)
class Theme:
    """`one_sided` colours chances and averages, and `two_sided` scores about 50%."""

    paper: str
    ink: str
    muted: str
    faint: str
    bar: str
    one_sided: Colormap
    two_sided: Colormap
    lines: Sequence[str]


def _ramp(*colours: str) -> Colormap:
    return LinearSegmentedColormap.from_list("ramp", colours)


# Line colours are from Okabe and Ito. Each line also has its own marker and dashes.
THEMES = {
    "screen": Theme(
        *("#ffffff", "#1a1a1a", "#555555", "#e6e6e6", "#5fb6d0"),
        *(mpl.colormaps["YlGnBu"], mpl.colormaps["PuOr"]),
        ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#1a1a1a", "#e69f00", "#56b4e9"),
    ),
    "dark": Theme(
        *("#16191d", "#ececec", "#b0b5bb", "#2c3138", "#3f9bbd"),
        *(_ramp("#1d2836", "#1f5f8b", "#2fa7a0", "#c9e88a", "#fdf7c3"), _ramp("#fdb863", "#3a3f47", "#c2b5f0")),
        ("#56b4e9", "#e69f00", "#2fc79b", "#e48fbf", "#ececec", "#f0e442", "#ff7b54"),
    ),
    "print": Theme(
        *("#ffffff", "#000000", "#000000", "#e6e6e6", "#a6a6a6"),
        *(_ramp("#fafafa", "#404040"), _ramp("#fafafa", "#404040")),
        ("#000000", "#707070"),
    ),
}


@dataclass(frozen=True)
class Style:
    """A theme, with all type at `scale` times its usual size."""

    theme: Theme
    scale: float = 1.0

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Matplotlib's defaults and then ours, so that a user's own settings cannot change a chart."""
        defaults = {name: value for name, value in mpl.rcParamsDefault.items() if name != "backend"}
        with _DRAWING, mpl.rc_context(defaults | self._settings()):
            yield

    def _settings(self) -> dict[Any, Any]:
        lengths = {"font.size": FONT_POINTS, "axes.titlesize": PANEL_POINTS, "axes.labelsize": LABEL_POINTS}
        lengths |= {"axes.labelpad": 4, "axes.titlepad": 6, "lines.markersize": 5, "lines.linewidth": 1.4}
        lengths |= {f"{axis}tick.major.{length}": 3.5 for axis in "xy" for length in ("pad", "size")}
        inked = ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color")
        return {
            **{name: points * self.scale for name, points in lengths.items()},
            **dict.fromkeys(inked, self.theme.ink),
            **dict.fromkeys(("figure.facecolor", "axes.facecolor"), self.theme.paper),
            "grid.color": self.theme.faint,
            "font.family": ["DejaVu Sans", "sans-serif"],
            "text.parse_math": False,  # a unit may be called $x_1$
            "text.hinting": "no_hinting",  # so that text is as wide at one resolution as at another
            "axes.axisbelow": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "legend.frameon": False,
            "pdf.fonttype": 42,  # printers refuse Type 3 fonts
            "svg.fonttype": "none",
            "svg.hashsalt": "warodds",
        }


def ink_on(background: Any) -> str:
    """Black or white, whichever has the higher WCAG contrast."""
    red_green_blue = np.asarray(background[:3])
    linear = np.where(red_green_blue <= 0.04045, red_green_blue / 12.92, ((red_green_blue + 0.055) / 1.055) ** 2.4)
    return "black" if linear @ [0.2126, 0.7152, 0.0722] > 0.179 else "white"


@lru_cache(maxsize=4096)
def text_inches(text: str, points: float = FONT_POINTS, weight: str = "normal") -> float:
    font = FontProperties(family=["DejaVu Sans"], size=points, weight=weight)
    widths = (text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in text.split("\n"))
    return float(max(widths)) / POINTS_PER_INCH


def text_height(text: str, points: float = FONT_POINTS) -> float:
    return (text.count("\n") + 1) * points * LINE_SPACING / POINTS_PER_INCH if text else 0.0


def wrapped(text: str, inches: float, points: float = FONT_POINTS, weight: str = "normal") -> str:
    """Lines no wider than `inches`. A word is cut only if it is wider alone."""
    letters = max(min(len(text), int(1.1 * len(text) * inches / max(text_inches(text, points, weight), 0.01))), 1)
    while True:
        lines = "\n".join(wrap(text, letters, break_on_hyphens=False))
        if letters <= 4 or text_inches(lines, points, weight) <= inches:
            return lines
        letters = int(letters * 0.95)


def tick_numbers(*, percent: bool) -> FuncFormatter:
    """Ticks are written as the figure is drawn, by when the language may be another, so its mark is taken now."""
    mark = localised(".")
    return FuncFormatter(lambda value, _: (f"{value * 100:g}%" if percent else f"{value:g}").replace(".", mark))
