"""The price chart as the page draws it: a row for each unit, with places in percent of the chart's width."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from warodds.balance import Balance
from warodds.language import localised, say
from warodds.publish.balance import figures
from warodds.publish.balance.charts import PriceBars, round_ticks, what_is_not_drawn
from warodds.publish.balance.sentences import Row, records

Span = tuple[float, float]

WIDEST = 4
"""A range is cut short at this many times its price, either way."""
MARGIN = 1.08
FEWEST_PERCENT_BETWEEN_TICKS = 28


class Bar(NamedTuple):
    """`spread` is its range over the variants, and `look` its verdict."""

    name: str
    points: str
    fair_points: str
    place: float
    spread: Span | None
    look: str


class Bars(NamedTuple):
    """With a `band` of tolerance, each bar runs from the `base` to its gap. Without, it shows the fair points."""

    rows: Sequence[Bar]
    base: float
    band: Span | None
    ticks: Sequence[tuple[str, float]]
    notes: Sequence[str]


def price_bars(result: Balance) -> Bars | None:
    chart = PriceBars(result)
    rows = [row for row in records(chart.rows) if not (chart.is_relative and figures.is_blank(row["gap"]))]
    if not rows:
        return None
    notes = what_is_not_drawn(result, len(chart.rows))
    return _gaps(rows, result.basis.tolerance, notes) if chart.is_relative else _fair_points(rows, notes)


def _gaps(rows: Sequence[Row], tolerance: float, notes: Sequence[str]) -> Bars:
    """The scale is logarithmic, so half the price is as far out as twice it."""
    ratios: list[float] = [row["points"] / each for row in rows for each in (row["fair_points"], *(_range(row) or ()))]
    low, high = min(*ratios, 1 - tolerance) / MARGIN, max(*ratios, 1 + tolerance) * MARGIN

    def place(ratio: float) -> float:
        return round(100 * log(ratio / low) / log(high / low), 1)

    def spread(row: Row) -> Span | None:
        ends = _range(row)
        return ends and (place(row["points"] / ends[1]), place(row["points"] / ends[0]))

    bars = [_bar(row, place(row["points"] / row["fair_points"]), spread(row)) for row in rows]
    ticks = [(say("fair"), place(1))]
    for ratio in sorted(round_ticks(low, high), key=lambda each: abs(log(each))):
        if all(abs(place(ratio) - other) >= FEWEST_PERCENT_BETWEEN_TICKS for _, other in ticks):
            ticks.append((figures.change(ratio - 1), place(ratio)))
    return Bars(bars, place(1), (place(1 - tolerance), place(1 + tolerance)), ticks, notes)


def _fair_points(rows: Sequence[Row], notes: Sequence[str]) -> Bars:
    top: float = MARGIN * max(each for row in rows for each in (row["fair_points"], *(_range(row) or ())))

    def place(points: float) -> float:
        return round(100 * points / top, 1)

    spreads = (ends and (place(ends[0]), place(ends[1])) for ends in map(_range, rows))
    bars = [_bar(row, place(row["fair_points"]), spread) for row, spread in zip(rows, spreads, strict=True)]
    step = float(f"{top / 3:.1g}")
    return Bars(
        bars, 0, None, [(localised(f"{n * step:g}"), place(n * step)) for n in range(int(top / step) + 1)], notes
    )


def _range(row: Row) -> Span | None:
    if figures.is_blank(row["range_low"]) or row["range_low"] == row["range_high"]:
        return None
    return max(row["range_low"], row["fair_points"] / WIDEST), min(row["range_high"], row["fair_points"] * WIDEST)


def _bar(row: Row, place: float, spread: Span | None) -> Bar:
    return Bar(
        row["name"],
        figures.own_points(row["points"]),
        figures.points(row["fair_points"]),
        place,
        spread,
        row["verdict"],
    )
