"""Colours and type. Lightness alone carries a heatmap's value, so it reads with any colour vision, and in grey."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

COLOUR_MAP = mpl.colormaps["YlGnBu"].with_extremes(bad="#e6e6e6")
TWO_SIDED_MAP = mpl.colormaps["PuOr"].with_extremes(bad="#e6e6e6")
INK = "#1a1a1a"
MUTED = "#555555"
BAR = "#5fb6d0"
FONT_POINTS = 9
CELL_POINTS = 8.5
TITLE_POINTS = 13
FOOTER_POINTS = 8
POINTS_PER_INCH = 72

SETTINGS: Any = {
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.size": FONT_POINTS,
    "text.parse_math": False,  # a unit may be called $x_1$
    "text.color": INK,
    "axes.titlesize": FONT_POINTS + 1,
    "axes.labelsize": FONT_POINTS + 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "warodds",
}


def chart_style() -> AbstractContextManager[None]:
    """Matplotlib's defaults and then ours, so that a user's own settings cannot change a chart."""
    defaults = {name: value for name, value in mpl.rcParamsDefault.items() if name != "backend"}
    return mpl.rc_context(defaults | SETTINGS)


def ink_on(background: Any) -> str:
    """Black or white, whichever has the higher WCAG contrast."""
    red_green_blue = np.asarray(background[:3])
    linear = np.where(red_green_blue <= 0.04045, red_green_blue / 12.92, ((red_green_blue + 0.055) / 1.055) ** 2.4)
    return "black" if linear @ [0.2126, 0.7152, 0.0722] > 0.179 else "white"


def text_inches(text: str, points: float = FONT_POINTS) -> float:
    font = FontProperties(family=["DejaVu Sans"], size=points)
    widths = (TextToPath().get_text_width_height_descent(line, font, ismath=False)[0] for line in text.split("\n"))
    return float(max(widths)) / POINTS_PER_INCH
