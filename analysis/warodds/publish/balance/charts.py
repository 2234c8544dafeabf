"""The price chart and the matchup heatmap."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure, FigureBase
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from warodds.balance import Balance
from warodds.errors import listed
from warodds.games.catalogue import game_title
from warodds.publish.balance import figures, sentences, tables
from warodds.publish.charts.figures import framed_figure
from warodds.publish.charts.heatmap import Heatmaps
from warodds.publish.charts.matrices import Matrix, Panel, Shows
from warodds.publish.charts.style import BAR, INK, chart_style, text_inches

ROW_HEIGHT = 0.27
WIDEST_RANGE = 8


@dataclass(frozen=True)
class PriceChart:
    """Where every unit has points, prices are drawn as multiples of them, so that the gaps line up."""

    result: Balance

    @property
    def rows(self) -> Any:
        units = self.result.units.dropna(subset="fair_points")
        units = units.assign(unit=units["points"] if self.is_relative else 1.0)
        return units.iloc[np.argsort(-units["fair_points"] / units["unit"], kind="stable")]

    @property
    def is_relative(self) -> bool:
        return bool((self.result.units.dropna(subset="fair_points")["points"] > 0).all())

    @property
    def inches(self) -> tuple[float, float]:
        return 7 + max(map(text_inches, self.rows["name"])), ROW_HEIGHT * len(self.rows) + 1.1

    def draw(self, figure: FigureBase) -> None:
        ax, rows, places = figure.add_subplot(), self.rows, np.arange(len(self.rows))
        fair, low, high = (rows[name] / rows["unit"] for name in ("fair_points", "low", "high"))
        least, most = (rows[name] / rows["unit"] for name in ("range_low", "range_high"))
        least, most = least.clip(lower=fair / WIDEST_RANGE), most.clip(upper=fair * WIDEST_RANGE)
        ax.hlines(places, least, most, BAR, lw=7, label="Over scenarios and tactics")
        ax.errorbar(
            fair, places, xerr=(fair - low, high - fair), fmt="o", ms=3, capsize=4, color=INK, label="95% interval"
        )
        if self.is_relative:
            tolerance = self.result.basis.tolerance
            ax.axvspan(1 / (1 + tolerance), 1 / (1 - tolerance), color="#e6e6e6", zorder=0, label="Tolerance")
            ax.axvline(1, color=INK, lw=0.5)
        elif rows["points"].gt(0).any():
            ax.plot(
                rows["points"].where(rows["points"] > 0), places, "D", ms=5, mfc="none", color=INK, label="Own points"
            )
        self._label(ax, rows)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)

    def _label(self, ax: Any, rows: Any) -> None:
        ax.set(xscale="log", ylim=(len(rows) - 0.4, -0.6))
        low, high = ax.get_xlim()
        steps = (1, 2, 5) if high / low > 8 else (1, 1.25, 1.5, 2, 3, 4, 5, 6, 8)
        ax.xaxis.set(major_locator=LogLocator(subs=steps), minor_locator=NullLocator())
        written = (lambda ratio, _: figures.change(ratio - 1)) if self.is_relative else (lambda value, _: f"{value:g}")
        ax.xaxis.set_major_formatter(FuncFormatter(written))
        ax.set_xlabel("The change of price that would be fair" if self.is_relative else "Fair points")
        ax.set_yticks(range(len(rows)), rows["name"])
        beside = ax.secondary_yaxis("right")
        beside.set_yticks(range(len(rows)), list(map(_prices_text, sentences.records(rows))))
        for axes in (ax, beside):
            axes.tick_params(axis="y", length=0)
            axes.spines[["left", "right"]].set_visible(False)
        ax.grid(axis="y", color="#e6e6e6", lw=0.5)
        ax.set_axisbelow(True)


def _prices_text(row: dict[str, Any]) -> str:
    own = "" if figures.is_blank(row["points"]) else f"{figures.own_points(row['points'])} \N{RIGHTWARDS ARROW} "
    return own + figures.points(row["fair_points"])


def matchup_matrix(result: Balance) -> Matrix:
    names = list(result.matchups["a"].unique())
    values = result.matchups.pivot(index="a", columns="b", values="score").loc[names, names].to_numpy()
    texts = [list(map(figures.score, row)) for row in values]
    return Matrix(Shows.SCORE, "Unit", names, "Against", names, [Panel("", values, texts)])


def draw_prices(result: Balance) -> Figure:
    with chart_style():
        body = PriceChart(result)
        return framed_figure(body.inches, f"Fair points: {result.basis.roster}", _footer(result, ""), body.draw)


def draw_matchups(result: Balance) -> Figure:
    which = "the roster's own" if result.units["points"].notna().any() else "fair"
    margin = f"Each 95% interval reaches at most {tables.matchup_margin(result)} either way."
    with chart_style():
        body = Heatmaps(matchup_matrix(result))
        return framed_figure(body.inches, f"Matchups at {which} points", _footer(result, margin), body.draw)


def _footer(result: Balance, note: str) -> list[str]:
    basis = result.basis
    settings = f"scenarios {listed(basis.scenarios, 'and')}; field {basis.field}; tactics {basis.tactics}"
    return [
        f"{game_title(basis.game)}, {basis.roster}: {settings}. {basis.provenance}".strip(),
        f"{note} {sentences.method_line(basis)}".strip(),
    ]
