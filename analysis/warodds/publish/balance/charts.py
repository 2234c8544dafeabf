"""The price chart and the matchup heatmap."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.markers import CARETLEFTBASE, CARETRIGHTBASE
from matplotlib.ticker import FixedLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from warodds.balance import Balance, Basis
from warodds.game import game_title
from warodds.language import all_of, localised, phrase, say, term
from warodds.publish.balance import definitions, figures, sentences, tables
from warodds.publish.charts.frame import Chart, Size
from warodds.publish.charts.heatmap import heatmap_layouts
from warodds.publish.charts.style import LABEL_POINTS, Style, text_inches
from warodds.publish.matrices import Matrix, Panel, Shows
from warodds.questions import numbers

WIDEST_RANGE = 8
"""A range may reach 0 or infinity, so a bar stops at this many times the price, either way."""
CUT_SHORT = phrase("An arrow marks a bar that is cut short. The whole range, in fair points: {ranges}.")
TICK_STEPS = (
    (1, 1.1, 1.25, 1.5, 2, 3, 4, 5, 6, 7, 8, 9),
    (1, 1.25, 1.5, 2, 3, 4, 6, 8),
    (1, 1.5, 2, 3, 5, 7),
    (1, 2, 5),
    (1,),
)
CLOSEST_TICKS = 0.11


@dataclass(frozen=True)
class PriceBars:
    """Where every unit has points, their gaps are drawn, at points over fair points. Else it is the fair points."""

    result: Balance
    note: str = ""

    @cached_property
    def rows(self) -> Any:
        units = tables.most_notable(self.result.units, self.result.basis).dropna(subset="fair_points")
        return units.iloc[
            np.argsort((units["gap"] if self.is_relative else -units["fair_points"]).to_numpy(), kind="stable")
        ]

    @property
    def is_relative(self) -> bool:
        priced = self.result.units.dropna(subset="fair_points")
        return bool((priced["points"] > 0).all() and priced["gap"].notna().any())

    @property
    def _points(self) -> Any:
        """Those that are held against the fair points. A unit that was not wholly played has no gap to draw."""
        return self.rows["points"].where((self.rows["points"] > 0) & self.rows["gap"].notna())

    @property
    def inches(self) -> Size:
        return self._size(5.8, 0.27)

    @property
    def least_inches(self) -> Size:
        return self._size(4, 0.17)

    def draw(self, ax: Axes, style: Style) -> None:
        rows, places, theme = self.rows, np.arange(len(self.rows)), style.theme
        fair, (low, high) = self._placed(rows["fair_points"]), self._span(rows["low"], rows["high"])
        if len(self.result.variants):
            self._draw_ranges(ax, style)
        dots: dict[str, Any] = {
            "fmt": "o",
            "ms": 2.5 * style.scale,
            "capsize": 4 * style.scale,
            "lw": 0.8,
            "capthick": 0.8,
        }
        ax.errorbar(fair, places, xerr=(fair - low, high - fair), color=theme.ink, label=say("95% interval"), **dots)
        if self.is_relative:
            tolerance = self.result.basis.tolerance
            ax.axvspan(1 - tolerance, 1 + tolerance, color=theme.faint, zorder=0, label=say("Tolerance"))
            ax.axvline(1, color=theme.ink, lw=0.5)
        elif self._points.notna().any():
            ax.plot(self._points, places, "D", mfc="none", color=theme.ink, label=say("Own points"))
        self._label_points(ax, style)
        self._label_units(ax)
        under: Any = ax.transAxes + _lowered(ax, 0.5 * style.scale)
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=under, ncols=2, borderaxespad=0)

    def cut_short_line(self) -> str:
        """The whole range of each bar that is cut short."""
        rows = self.rows[np.any([is_cut for _, is_cut in self._range_ends], axis=0)]
        ranges = (f"{row['name']} ({numbers.span(**figures.range_ends(row))})" for row in sentences.records(rows))
        return say(CUT_SHORT, ranges=all_of(ranges)) if len(rows) else ""

    @cached_property
    def _range_ends(self) -> list[tuple[Any, Any]]:
        """The lower ends of the bars in fair points, and then the upper ones, with whether each is cut short."""
        worth, least, most = (self.rows[name] for name in ("fair_points", "range_low", "range_high"))
        floor, ceiling = worth / WIDEST_RANGE, worth * WIDEST_RANGE
        return [(least.clip(lower=floor), least < floor), (most.clip(upper=ceiling), most > ceiling)]

    def _draw_ranges(self, ax: Axes, style: Style) -> None:
        places, colour = np.arange(len(self.rows)), style.theme.bar
        least, most = self._span(*(end for end, _ in self._range_ends))
        ax.hlines(places, least, most, colour, lw=7 * style.scale, label=say("Over scenarios, sizes and tactics"))
        arrows = (CARETRIGHTBASE, CARETLEFTBASE) if self.is_relative else (CARETLEFTBASE, CARETRIGHTBASE)
        for (end, is_cut), arrow in zip(self._range_ends, arrows, strict=True):
            if is_cut.any():
                looks: dict[str, Any] = {"ls": "", "ms": 11 * style.scale, "mew": 0, "color": colour, "clip_on": False}
                ax.plot(self._placed(end)[is_cut], places[is_cut], marker=arrow, **looks)

    def _placed(self, fair_points: Any) -> Any:
        return self._points / fair_points if self.is_relative else fair_points

    def _span(self, low: Any, high: Any) -> Any:
        return np.sort([self._placed(low), self._placed(high)], axis=0)

    def _size(self, width: float, row_height: float) -> Size:
        words = max(map(text_inches, self.rows["name"])) + max(map(text_inches, self._prices()))
        return width + words + 0.2, row_height * len(self.rows) + 1.2

    def _prices(self) -> list[str]:
        def text(row: sentences.Row) -> str:
            fair = figures.points(row["fair_points"])
            if figures.is_blank(row["points"]):
                return fair
            if figures.is_blank(row["gap"]):
                return f"{fair} ({say(row['verdict'])})"
            return say("costs {points}, worth {worth}", points=figures.own_points(row["points"]), worth=fair)

        return list(map(text, sentences.records(self.rows)))

    def _label_points(self, ax: Axes, style: Style) -> None:
        ax.set_xscale("log")
        ticks = round_ticks(*ax.get_xlim())
        ax.xaxis.set(major_locator=FixedLocator(ticks), minor_locator=NullLocator())
        ax.set_xticklabels([figures.change(tick - 1) if self.is_relative else localised(f"{tick:g}") for tick in ticks])
        title = say("Gap: under-costed to the left") if self.is_relative else say("Fair points")
        ax.set_xlabel(title, size=LABEL_POINTS * style.scale)

    def _label_units(self, ax: Axes) -> None:
        ax.set_ylim(len(self.rows) - 0.4, -0.6)
        ax.set_yticks(range(len(self.rows)), self.rows["name"])
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.grid(axis="y", lw=0.5)
        for place, text in enumerate(self._prices()):
            ax.annotate(text, (1, place), (4, 0), ax.get_yaxis_transform(), "offset points", va="center")


def _lowered(ax: Axes, inches: float) -> Any:
    figure: Any = ax.get_figure()
    return ScaledTranslation(0, -inches, figure.dpi_scale_trans)


def round_ticks(low: float, high: float) -> list[float]:
    """The finest round numbers whose labels keep apart on a logarithmic axis."""
    decades = 10.0 ** np.arange(np.floor(np.log10(low)), np.log10(high))
    for steps in TICK_STEPS:
        ticks = [float(tick) for tick in np.outer(decades, steps).flat if low <= tick <= high]
        if np.diff(np.log(ticks)).min(initial=np.inf) >= CLOSEST_TICKS * np.log(high / low):
            break
    return ticks


def price_chart(result: Balance, title: str = "") -> Chart:
    title = title or say("Fair points: {roster}", roster=result.basis.roster)
    note = say(definitions.GAP) if result.units["gap"].notna().any() else ""
    bars = PriceBars(result)
    notes = [*what_is_not_drawn(result, len(bars.rows)), bars.cut_short_line(), note]
    notes.append(sentences.borrowing_line(result.basis))
    return Chart(title, [bars], basis_footer(result.basis, " ".join(filter(None, notes))))


def what_is_not_drawn(result: Balance, drawn: int) -> list[str]:
    left_off = int(result.units["fair_points"].notna().sum()) - drawn
    lines = [_not_drawn_line(result), _not_played_line(result), tables.left_off_line(left_off) if left_off else ""]
    return list(filter(None, lines))


def _not_drawn_line(result: Balance) -> str:
    names = list(result.units["name"][result.units["fair_points"].isna()])
    return say("Not drawn, for want of a fair price: {names}.", names=sentences.some(names)) if names else ""


def _not_played_line(result: Balance) -> str:
    names = [
        f"{row['not_played']} ({row['name']})" for row in sentences.records(result.units.dropna(subset="not_played"))
    ]
    return say("Not played: {names}.", names=sentences.some(names)) if names else ""


def matchup_matrix(result: Balance) -> Matrix:
    names = list(result.matchups["a"].unique())
    values = result.matchups.pivot(index="a", columns="b", values="score").loc[names, names].to_numpy()
    panel = Panel("", values, [list(map(figures.score, row)) for row in values])
    return Matrix(Shows.SCORE, say("Unit"), names, say("Against"), names, [panel])


def matchup_chart(result: Balance) -> Chart:
    matrix = matchup_matrix(result)
    note = f"{tables.matchup_reading(result)} {tables.matchup_margin(result)} {_not_played_line(result)}".strip()
    return Chart(
        tables.matchup_title(result), heatmap_layouts(matrix), basis_footer(result.basis, note, result.matchups)
    )


def basis_footer(basis: Basis, note: str, matchups: pd.DataFrame | None = None) -> list[str]:
    settings = say(
        "scenarios {scenarios}; field {field}; tactics {tactics}",
        scenarios=all_of(basis.scenarios),
        field=say("enemies") if basis.field == "enemies" else say("all"),
        tactics=term("Doctrine", basis.tactics),
    )
    return [
        f"{game_title(basis.game)}, {basis.roster}: {settings}. {say(basis.provenance)}".strip(),
        f"{note} {sentences.method_line(basis, matchups)}".strip(),
    ]
