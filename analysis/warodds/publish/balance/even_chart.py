"""Side B's score against the count, about the line of an even fight."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from warodds.balance import EvenFight
from warodds.balance.even_fights.result import NEAR_ENOUGH
from warodds.balance.even_fights.search import EVEN
from warodds.language import say
from warodds.publish.balance import even_fights
from warodds.publish.captions import defaults_line
from warodds.publish.charts.frame import Chart, Size
from warodds.publish.charts.style import LABEL_POINTS, Style, tick_numbers, wrapped
from warodds.questions import numbers


@dataclass(frozen=True)
class ScoreByCount:
    result: EvenFight
    note: str = ""
    inches: Size = (5.8, 3.3)
    least_inches: Size = (3.0, 2.0)

    def draw(self, ax: Axes, style: Style) -> None:
        theme, rows = style.theme, self.result.rows
        ax.axhspan(*NEAR_ENOUGH, color=theme.faint, lw=0, zorder=0)
        ax.axhline(EVEN, color=theme.ink, lw=0.5)
        # Counts that were not fought are gaps in the line.
        every = rows.set_index("count")["score"].reindex(range(rows["count"].min(), rows["count"].max() + 1))
        ax.plot(every.index, every, color=theme.lines[0], clip_on=False)
        reach = np.abs(rows[["low", "high"]].to_numpy().T - rows["score"].to_numpy())
        ax.errorbar(rows["count"], rows["score"], reach, fmt="none", color=theme.ink, lw=0.8, capsize=4 * style.scale)
        ax.plot(rows["count"], rows["score"], "o", color=theme.lines[0], ms=3 * style.scale, clip_on=False)
        self._mark_nearest(ax, style)
        self._label(ax, style)

    def _mark_nearest(self, ax: Axes, style: Style) -> None:
        count, scores = self.result.count, self.result.scores
        point = (count, float(scores[count].value))
        ax.plot(*point, "o", mfc="none", color=style.theme.ink, ms=12 * style.scale, clip_on=False)
        text = numbers.percent(scores[count], numbers.supported_decimals(scores.values()))
        side, offset = ("right", (-7, 11)) if point[1] < 0.15 else ("left", (7, -11))  # clear of a rising line
        shift = (offset[0] * style.scale, offset[1] * style.scale)
        ax.annotate(text, point, shift, textcoords="offset points", ha=side, va="center", weight="bold")

    def _label(self, ax: Axes, style: Style) -> None:
        counts = self.result.scores
        ax.set(xlim=(min(counts) - 0.4, max(counts) + 0.4), ylim=(0, 1), yticks=np.linspace(0, 1, 5))
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        ax.xaxis.set_major_formatter(tick_numbers(percent=False))
        ax.yaxis.set_major_formatter(tick_numbers(percent=True))
        ax.grid(axis="y")
        along = say("Count of {unit} on side B", unit=self.result.vary)
        ax.set_xlabel(wrapped(along, self.least_inches[0], LABEL_POINTS), size=LABEL_POINTS * style.scale)
        ax.set_ylabel(say("Side B's score"), size=LABEL_POINTS * style.scale)


def even_chart(result: EvenFight) -> Chart:
    ringed = say("Bars are 95% intervals. At the ring, side B is {team}.", team=even_fights.teams(result)[result.count])
    *lines, method = even_fights.footer(result)
    footer = [*even_fights.remark_lines(result), ringed, *lines, defaults_line(result.sweep), method]
    return Chart(even_fights.headline(result), [ScoreByCount(result)], list(filter(None, footer)))
