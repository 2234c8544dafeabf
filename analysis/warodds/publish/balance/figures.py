"""Prices, scores and changes as people read them."""

from collections.abc import Mapping
from math import isnan
from typing import Any

from warodds.language import localised
from warodds.questions import numbers
from warodds.questions.results import Estimate

BLANK = "-"


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, float) and isnan(value))


def text_or(value: Any, otherwise: str) -> str:
    return otherwise if is_blank(value) else str(value)


def text_or_blank(value: Any) -> str:
    return text_or(value, BLANK)


def own_points(points: float) -> str:
    return BLANK if is_blank(points) else localised(f"{points:.10g}")


def points(value: float, like: float | None = None) -> str:
    return BLANK if is_blank(value) else numbers.points(value, like)


def units(mean: float) -> str:
    """The size of an army."""
    return localised(f"{mean:.{int(mean < 3)}f}")


def option_points(value: float, row: Mapping[str, Any]) -> str:
    """To the precision of its interval, since an option may be worth next to nothing."""
    return points(value, 100 * (row["high"] - row["low"]) / 3 or None)


def point_range(low: float, high: float, like: float | None = None) -> str:
    return BLANK if is_blank(low) else numbers.span(points(low, like), points(high, like))


def range_ends(row: Mapping[str, Any]) -> dict[str, str]:
    """The `low` and `high` of a unit's price over its variants."""
    return {end: points(row[f"range_{end}"], row["fair_points"]) for end in ("low", "high")}


def tolerance(share: float) -> str:
    return localised(f"{share * 100:g}%")


def score(value: float) -> str:
    return BLANK if is_blank(value) else numbers.share(value)


def portion(value: float) -> str:
    """Unlike a score, it may be all or nothing."""
    return localised(f"{value:.0%}") if value in (0, 1) else score(value)


def score_range(low: float, high: float) -> str:
    """With a decimal where rounding outwards would make a lead seem to reach 50%."""
    if is_blank(low):
        return BLANK
    decimals = int(0.5 < low < 0.51 or 0.49 < high < 0.5)
    return numbers.percent_interval(Estimate((low + high) / 2, float(low), float(high)), decimals)


def change(share: float | None, decimals: int = 0) -> str:
    """A signed percentage."""
    if share is None or is_blank(share):
        return BLANK
    return localised(f"{share:+.{decimals}%}" if round(share * 100, decimals) else f"{0:.{decimals}%}")


def change_range(low: float, high: float, decimals: int = 0) -> str:
    return BLANK if is_blank(low) else numbers.span(change(low, decimals), change(high, decimals))
