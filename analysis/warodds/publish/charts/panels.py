"""Small multiples: equal panels in rows, inside one pair of axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from warodds.publish.charts.frame import Size
from warodds.publish.charts.style import PANEL_POINTS, Style, text_height, wrapped

WIDEST_ROW = 11.0


@dataclass(frozen=True)
class Panels:
    """`below` is the height of the labels under a panel, and `gap` the width between two, in inches."""

    titles: Sequence[str]
    across: int
    panel: Size
    below: float
    gap: float = 0.15

    @property
    def down(self) -> int:
        return ceil(len(self.titles) / self.across)

    @property
    def headings(self) -> list[str]:
        return [wrapped(title, self.panel[0], PANEL_POINTS) for title in self.titles]

    @property
    def above(self) -> float:
        return max(text_height(heading, PANEL_POINTS) for heading in self.headings) + 0.15 if any(self.titles) else 0

    @property
    def inches(self) -> Size:
        width, height = self.panel
        return self.across * (width + self.gap) - self.gap, self.down * (self.above + height + self.below)

    def axes(self, host: Axes, style: Style) -> list[Axes]:
        """One untitled panel is the host itself."""
        if not any(self.titles):
            return [host]
        host.set_axis_off()
        panels = [host.inset_axes((0, 0, 1, 1)) for _ in self.titles]
        margins = self.gap * style.scale, self.above * style.scale, self.below * style.scale
        for index, (ax, heading) in enumerate(zip(panels, self.headings, strict=True)):
            ax.set_axes_locator(_PanelPlace(host, divmod(index, self.across), (self.down, self.across), margins))
            ax.set_title(heading, y=1)
        return panels


@dataclass(frozen=True)
class _PanelPlace:
    """Panels stretch with the host, and the margins for their labels do not."""

    host: Axes
    place: tuple[int, int]
    shape: tuple[int, int]
    margins: tuple[float, float, float]

    def __call__(self, ax: Any, renderer: Any) -> Bbox:
        figure: Any = self.host.get_figure()
        (row, column), (down, across), box = self.place, self.shape, self.host.bbox
        gap, above, below = (inches * figure.dpi for inches in self.margins)
        width, height = (box.width + gap) / across, box.height / down
        corner = box.x0 + column * width, box.y1 - (row + 1) * height + below
        place = Bbox.from_bounds(*corner, max(width - gap, 1), max(height - above - below, 1))
        return place.transformed(figure.transSubfigure.inverted())


def choices_across(panels: int, width: float) -> list[int]:
    """How many panels a row might hold: first as many as suit a screen, evenly shared, and then the alternatives."""
    usual = ceil(panels / ceil(panels / max(int(WIDEST_ROW // width), 1)))
    return list(dict.fromkeys([usual, *(ceil(panels / down) for down in range(1, panels + 1))]))


def beside(host: Axes, style: Style, gap: float, width: float, tallest: float) -> Axes:
    """Narrow axes to the right of the host, for a colour bar."""

    def place(ax: Any, renderer: Any) -> Bbox:
        figure: Any = host.get_figure()
        box, dots = host.bbox, figure.dpi * style.scale
        height = min(box.height, tallest * dots)
        bounds = box.x1 + gap * dots, (box.y0 + box.y1 - height) / 2, width * dots, height
        return Bbox.from_bounds(*bounds).transformed(figure.transSubfigure.inverted())

    ax = host.inset_axes((1, 0, 0.05, 1))
    ax.set_axes_locator(place)
    return ax
