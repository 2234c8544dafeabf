"""Chances as people read them. Only certainty prints as 0% or 100%, and digits follow the interval."""

from collections.abc import Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import floor, isinf, log10

from warodds.language import localised, say
from warodds.questions.results import Estimate

TENTH = Decimal("0.1")
MOST_DECIMALS = 5
LONGEST_FRACTION = 24


def _decimal(number: Fraction | float) -> Decimal:
    return Decimal(number.numerator) / number.denominator if isinstance(number, Fraction) else Decimal(repr(number))


def _rounded(number: Decimal, decimals: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), rounding)


def _rounded_up(number: Decimal, decimals: int) -> Decimal:
    """Up to `decimals` places, or to its first digit if that comes later."""
    return _rounded(number, max(decimals, -number.adjusted()), ROUND_CEILING)


def supported_decimals(estimates: Iterable[Estimate], *, scale: int = 100, exact: int = 1) -> int:
    """The places whose last digit is about as large as the widest margin. Percentages have a `scale` of 100."""
    margin = max(estimate.margin for estimate in estimates) * scale
    return min(max(floor(0.5 - log10(margin)), 0), MOST_DECIMALS) if margin else exact


def percent(chance: Estimate, decimals: int | None = None) -> str:
    return localised(_percent(chance, decimals))


def _percent(chance: Estimate, decimals: int | None = None) -> str:
    if chance.exact and chance.value in (0, 1):
        return f"{chance.value * 100}%"
    decimals = supported_decimals([chance]) if decimals is None else decimals
    value = _decimal(chance.value) * 100
    nearest_end = min(value, 100 - value)
    if nearest_end >= TENTH and _rounded(nearest_end, decimals) and _rounded(value, decimals) < 100:
        return f"{_rounded(value, decimals)}%"
    if nearest_end >= TENTH and supported_decimals([chance]) > 0:
        return f"{_rounded(value, 1)}%"
    furthest = _decimal(chance.high) * 100 if value < 50 else 100 - _decimal(chance.low) * 100
    bound = max(_rounded_up(furthest, 0), TENTH) if furthest else TENTH
    if bound >= 100:
        return say("unknown")
    return f"<{bound.normalize():f}%" if value < 50 else f">{(100 - bound).normalize():f}%"


def share(observed: float, decimals: int = 0) -> str:
    """A share of simulated results, which is never a certainty."""
    least = Decimal(1).scaleb(-decimals)
    shown = _rounded(_decimal(float(observed)) * 100, decimals)
    return localised(f"<{least}%" if shown < least else f">{100 - least}%" if shown > 100 - least else f"{shown}%")


def percent_interval(chance: Estimate, decimals: int | None = None) -> str:
    """Rounded outwards, so that it never claims more than the trials show."""
    if chance.exact:
        return percent(chance, decimals)
    decimals = supported_decimals([chance]) if decimals is None else decimals
    low, high = _decimal(chance.low) * 100, _decimal(chance.high) * 100
    lowest, highest = _rounded(low, decimals, ROUND_FLOOR), _rounded(high, decimals, ROUND_CEILING)
    if lowest == 0 and highest == 100:
        return say("almost anything")
    if lowest == 0:
        return say("under {chance}", chance=localised(f"{_rounded_up(high, decimals):f}%"))
    if highest == 100:
        return say("over {chance}", chance=localised(f"{100 - _rounded_up(100 - low, decimals):f}%"))
    return span(localised(f"{lowest}%"), localised(f"{highest}%"))


def one_in(chance: Estimate) -> str:
    if chance.value in (0, 1):
        exact, simulated = (say("always"), say("every trial")) if chance.value else (say("never"), say("not seen"))
        return exact if chance.exact else simulated
    if chance.value > 0.995:
        return say("nearly always")
    odds = 1 / _decimal(chance.value)
    if odds >= 10**12:
        return say("1 in {odds}", odds=f"{odds:.0e}")
    digits = 3 if chance.value > 0.9 else 1 if chance.margin > chance.value / 5 and odds > 2 else 2
    return say("1 in {odds}", odds=localised(f"{_rounded(odds, digits - 1 - odds.adjusted()).normalize():,f}"))


def average(mean: Estimate, decimals: int | None = None) -> str:
    return localised(_average(mean, decimals))


def short_average(mean: Estimate) -> str:
    """To one decimal, however small it is."""
    return localised("<0.1") if 0 < mean.value < 0.05 else average(mean, 1)


def span(low: object, high: object) -> str:
    return say("{low} to {high}", low=low, high=high)


def _average(mean: Estimate, decimals: int | None = None) -> str:
    if mean.low == mean.high and mean.value == int(mean.value):
        return str(int(mean.value))
    decimals = supported_decimals([mean], scale=1, exact=2) if decimals is None else decimals
    text = _rounded(_decimal(mean.value), decimals)
    return f"<{_rounded_up(_decimal(mean.high), decimals):f}" if text == 0 < mean.high < 0.5 else str(text)


def average_interval(mean: Estimate, decimals: int | None = None) -> str:
    decimals = supported_decimals([mean], scale=1, exact=2) if decimals is None else decimals
    lowest = _rounded(_decimal(mean.low), decimals, ROUND_FLOOR)
    return span(localised(str(lowest)), localised(str(_rounded(_decimal(mean.high), decimals, ROUND_CEILING))))


def short_fraction(figure: Estimate) -> str:
    """The exact fraction, where there is one that a person could read."""
    fraction = figure.value
    if not isinstance(fraction, Fraction) or fraction.denominator == 1 or fraction.denominator.bit_length() > 64:
        return ""
    return str(fraction) if len(str(fraction)) <= LONGEST_FRACTION else ""


def points(value: float, like: float | None = None) -> str:
    """A price to three figures of `like`, or of itself, since intervals are about 1% wide."""
    if isinf(value):
        return say("no limit")
    size = abs(like or value)
    text = f"{value:.{max(2 - floor(log10(size)), 0) if size else 0}f}"
    return localised(text if float(text) else text.removeprefix("-"))
