"""Names along the foot of a chart: upright if they fit, and else slanted or on end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import radians, sin
from typing import Any

from matplotlib.axes import Axes

from warodds.publish.charts.style import Style, text_inches

PADDING = 0.1
WIDEST_UPRIGHT_ROW = 6
LONGEST_SLANTED = 1.4
LINE = 0.16


@dataclass(frozen=True)
class ColumnLabels:
    """`room` is the width that each column has anyway, and `overhang` what there is to the left of the first."""

    texts: Sequence[str]
    room: float
    overhang: float
    widest_row: float = WIDEST_UPRIGHT_ROW

    @cached_property
    def _widest(self) -> float:
        return max(map(text_inches, self.texts))

    @cached_property
    def angle(self) -> int:
        if self._widest + PADDING <= max(self.room, self.widest_row / len(self.texts)):
            return 0
        reach = max(text_inches(text) * 0.71 - (index + 0.5) * self.room for index, text in enumerate(self.texts))
        return 45 if self._widest <= LONGEST_SLANTED and reach <= self.overhang and self.room >= 0.25 else 90

    @property
    def column_width(self) -> float:
        return max(self.room, LINE if self.angle else self._widest + PADDING)

    @property
    def height(self) -> float:
        return self._widest * sin(radians(self.angle)) + 0.17 if self.angle else 0.22

    def put_on(self, ax: Axes, style: Style) -> None:
        slant: dict[str, Any] = {"rotation": self.angle, "ha": "right", "va": "center", "rotation_mode": "anchor"}
        ax.set_xticks(range(len(self.texts)), self.texts, **(slant if self.angle else {}))
        ax.tick_params(axis="x", pad=(6 if self.angle else 3.5) * style.scale)
