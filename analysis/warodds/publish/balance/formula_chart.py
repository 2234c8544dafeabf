"""The formula's points against the fought ones, about the line where they agree."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, NullLocator

from warodds.balance import Formula
from warodds.language import localised, say
from warodds.publish.balance.charts import basis_footer, round_ticks
from warodds.publish.balance.formula import accuracy
from warodds.publish.charts.frame import Chart, Size
from warodds.publish.charts.style import LABEL_POINTS, Style

BAND = 0.1
MARGIN = 1.15


@dataclass(frozen=True)
class FormulaAgainstFights:
    result: Formula
    note: str = ""
    inches: Size = (5.4, 5.0)
    least_inches: Size = (3.4, 3.2)

    def draw(self, ax: Axes, style: Style) -> None:
        theme, invented, own = style.theme, self.result.neighbours, self.result.own_units.dropna(subset="error")
        points = np.concatenate([each[["fair_points", "formula_points"]].to_numpy() for each in (invented, own)])
        ends = np.array([points.min() / MARGIN, points.max() * MARGIN])
        ax.fill_between(ends, ends * (1 - BAND), ends * (1 + BAND), color=theme.faint, lw=0, label=say("Within 10%"))
        ax.plot(ends, ends, color=theme.ink, lw=0.5)
        marks: list[tuple[Any, str, dict[str, Any]]] = [
            (invented[~invented["held_out"]], say("Invented, in the fit"), {"marker": "+", "color": theme.bar}),
            (invented[invented["held_out"]], say("Invented, held out"), {"marker": "o", "color": theme.lines[0]}),
            (own, say("The roster"), {"marker": "D", "color": theme.ink, "mfc": "none", "ms": 6 * style.scale}),
        ]
        for rows, label, look in marks:
            look = {"ms": 3.2 * style.scale, "mew": 0.8 * style.scale} | look
            ax.plot(rows["fair_points"], rows["formula_points"], ls="", label=label, **look)
        self._label(ax, style, *ends)

    def _label(self, ax: Axes, style: Style, low: float, high: float) -> None:
        ax.set(xscale="log", yscale="log", xlim=(low, high), ylim=(low, high))
        ticks = round_ticks(low, high)
        for axis, title in ((ax.xaxis, say("Points found by fights")), (ax.yaxis, say("Points by the formula"))):
            axis.set(major_locator=FixedLocator(ticks), minor_locator=NullLocator())
            axis.set_ticklabels([localised(f"{tick:g}") for tick in ticks])
            axis.set_label_text(title, size=LABEL_POINTS * style.scale)
        ax.legend(loc="upper left")


def formula_chart(result: Formula) -> Chart:
    title = say("Formula against fights: {roster}", roster=result.basis.roster)
    return Chart(title, [FormulaAgainstFights(result)], [accuracy(result), *basis_footer(result.basis, "")])
