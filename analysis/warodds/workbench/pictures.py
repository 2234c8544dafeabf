"""Where the bars of the page's own pictures lie, in percent of their room. Their figures come from `balance`."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite, log
from typing import Any, NamedTuple

from matplotlib.ticker import MaxNLocator

from warodds.balance import Basis
from warodds.balance.prices.gaps import gap
from warodds.balance.repricing.details import price_range
from warodds.balance.repricing.results import Worth
from warodds.language import localised, say
from warodds.publish.balance import figures
from warodds.publish.balance.tables import variant_heading
from warodds.publish.balance.watching import worth_text
from warodds.questions.inputs import sentence_case

Row = Mapping[str, Any]

MOST_NAMED = 60
MOST_MATCHUPS = 24
LEAST_REACH, FURTHEST = 1.35, 4
"""The price chart reaches at least this far either way, as a ratio, and at most that far."""
GAPS = (-0.75, -0.5, -0.25, 0.25, 0.5, 1, 2)
LOOKS = {"under-costed": "cheap", "over-costed": "dear", "fair": "fair"}


class Bar(NamedTuple):
    """It runs from its picture's `base` to `place`. `span` is a line over it, and `look` a class of the style sheet."""

    name: str
    text: str
    place: float
    span: tuple[float, float] | None = None
    look: str = ""


class Picture(NamedTuple):
    title: str
    bars: Sequence[Bar]
    base: float
    band: tuple[float, float] | None = None
    ticks: Sequence[tuple[str, float]] = ()

    @property
    def has_names(self) -> bool:
        return len(self.bars) <= MOST_NAMED


def price_picture(
    worths: Mapping[str, Worth], variants: Mapping[str, list[dict[str, Any]]], tolerance: float, *, is_rough: bool
) -> Picture:
    """Each unit's gap, from the greatest bargain to the worst. A roster that gives no points has its fair ones."""
    fair = {name: each.fair_points for name, each in worths.items() if each.fair_points}
    ranges = {name: price_range(each, variants[name]) for name, each in fair.items() if variants.get(name)}
    own = {name: points for name in fair if (points := worths[name].points) and not worths[name].not_played}
    if not own:
        return _worth_picture(worths, fair, ranges)
    widest = max(abs(log(own[name] / fair[name])) for name in own)
    reach = min(max(1.25 * widest, log(LEAST_REACH)), log(FURTHEST))

    def place(points: float, worth: float) -> float:
        ratio = min(max(points / max(worth, 1e-9), 1 / FURTHEST), FURTHEST)
        return _within(50 - 50 * log(ratio) / reach)

    def bar(name: str) -> Bar:
        text = say(
            "{name}: {points} points, worth {worth} ({gap})",
            name=name,
            points=figures.own_points(own[name]),
            worth=worth_text(worths[name]),
            gap=figures.change(gap(own[name], fair[name])),
        )
        span = (place(own[name], ranges[name][0]), place(own[name], ranges[name][1])) if name in ranges else None
        return Bar(
            name, text, place(own[name], fair[name]), span, "" if is_rough else LOOKS.get(worths[name].verdict, "")
        )

    marked = [each for each in GAPS if 0.3 * reach < abs(log(1 + each)) < reach]
    ends = [min(marked, default=0), 0, max(marked, default=0)]
    return Picture(
        say("Points against worth"),
        [bar(name) for name in sorted(own, key=lambda name: own[name] / fair[name])],
        50,
        (place(1 + tolerance, 1), place(1 - tolerance, 1)),
        [(figures.change(each) if each else say("fair"), place(1 + each, 1)) for each in dict.fromkeys(ends)],
    )


def _worth_picture(
    worths: Mapping[str, Worth], fair: Mapping[str, float], ranges: Mapping[str, tuple[float, float]]
) -> Picture:
    ticks = list(
        map(
            float,
            MaxNLocator(4).tick_values(0, max([*fair.values(), *(high for _, high in ranges.values())], default=1)),
        )
    )
    top = ticks[-1]

    def place(points: float) -> float:
        return _within(100 - 100 * points / top)

    bars = [
        Bar(
            name,
            say("{name}: worth {worth}.", name=name, worth=worth_text(worths[name])),
            place(fair[name]),
            (place(ranges[name][1]), place(ranges[name][0])) if name in ranges else None,
        )
        for name in sorted(fair, key=fair.__getitem__)
    ]
    return Picture(say("Fair points"), bars, 100, None, [(localised(f"{each:g}"), place(each)) for each in ticks])


def matchup_picture(rows: Iterable[Row]) -> Picture:
    """Best first. Of many, only the best and the worst."""
    ranked = sorted(rows, key=lambda row: -row["score"])
    shown = ranked if len(ranked) <= MOST_MATCHUPS else ranked[: MOST_MATCHUPS // 2] + ranked[-MOST_MATCHUPS // 2 :]
    bars = [
        Bar(
            row["b"],
            figures.score(row["score"]),
            100 * row["score"],
            (100 * row["low"], 100 * row["high"]),
            "ahead" if row["low"] > 0.5 else "behind" if row["high"] < 0.5 else "",
        )
        for row in shown
    ]
    return Picture("", bars, 50)


def variant_picture(basis: Basis, worth: Worth, rows: Sequence[Row]) -> Picture:
    """The band has the worths at which its own points would be fair."""
    whole = {"fair_points": worth.fair_points, "low": worth.low, "high": worth.high}
    named = [(say("All together"), whole), *((_variant_name(basis, row), row) for row in rows)]
    top = 1.1 * max(worth.points or 0, *(row["high"] for _, row in named if isfinite(row["high"])))

    def place(points: float) -> float:
        return 0 if figures.is_blank(points) else _within(100 * points / top)

    bars = [
        Bar(
            name,
            figures.points(row["fair_points"], worth.fair_points),
            place(row["fair_points"]),
            (place(row["low"]), place(row["high"])),
            "whole" if row is whole else "part",
        )
        for name, row in named
    ]
    band = (worth.points / (1 + basis.tolerance), worth.points / (1 - basis.tolerance)) if worth.points else None
    return Picture("", bars, 0, band and (place(band[0]), place(band[1])))


def _variant_name(basis: Basis, row: Row) -> str:
    name = variant_heading(basis, dict(row))
    if row["varies"] == "scenario":
        return say("Scenario: {name}", name=name)
    return say("Tactics: {name}", name=name) if row["varies"] in ("tactics", "player", "skill") else sentence_case(name)


def _within(percent: float) -> float:
    return round(min(max(percent, 0), 100), 2)
