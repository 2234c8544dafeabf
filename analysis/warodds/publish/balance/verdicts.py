"""What to do about each price."""

from collections.abc import Callable, Mapping, Sequence
from math import inf, nan
from typing import Any

import pandas as pd

from warodds.balance import Prices
from warodds.balance.prices.gaps import gap, is_borderline
from warodds.balance.results import MISPRICED, UNJUDGED, are_mispriced, are_unchecked
from warodds.language import phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import name_of, records, some
from warodds.questions import numbers

Judged = Mapping[str, Any]

MOST_LINES = 20
ACTIONS = {"under-costed": phrase("Raise it."), "over-costed": phrase("Lower it.")}
BORDERLINE_ACTIONS = {
    "under-costed": phrase("Borderline: consider raising it."),
    "over-costed": phrase("Borderline: consider lowering it."),
}
THE_REST = {
    "under-costed": phrase("Also raise: {names}."),
    "over-costed": phrase("Also lower: {names}."),
    "unpriced": phrase("Also unpriced: {names}."),
    UNJUDGED: phrase("Also not wholly played: {names}."),
    "fair": phrase("Also borderline: {names}."),
}


def verdict_line(row: Judged, tolerance: float) -> str:
    """`Marksman: 45 points, worth 58.1 (56.2 to 60.0). Raise it.`

    row: one of a table of units or options, with any verdict.
    tolerance: that of its prices, as a share of 1.
    """
    if row["verdict"] == "unpriced":
        return _unpriced(row)
    if row["verdict"] == UNJUDGED:
        return _unjudged(row)
    if row["verdict"] == "priced":
        return say("{name}: worth {worth}.", name=name_of(row), worth=_worth(row))
    price = say("{name}: {points}, worth {worth}.", name=name_of(row), points=_points(row), worth=_worth(row))
    borderline = row.get("borderline")
    if figures.is_blank(borderline):
        borderline = is_borderline(row["points"], row["fair_points"], row["low"], row["high"], tolerance)
    if borderline:
        return " ".join([price, _close_call(row), *_caveats(row)])
    return " ".join([price, _action(row, tolerance), *(_caveats(row) or _situations(row))])


def to_act_on(result: Prices) -> list[Judged]:
    """Each unit or option that is mispriced, worst first, then each that is unchecked, and then each close call."""
    fair = dict(zip(result.units["name"], result.units["fair_points"], strict=True))

    def chosen(test: Callable[[pd.DataFrame], Any]) -> list[Judged]:
        rows = (row for table in (result.units, result.options) for row in records(table[test(table)]))
        return sorted(rows, key=lambda row: -_severity(row, fair))

    close_calls = chosen(lambda table: table["borderline"].astype(bool) & ~are_mispriced(table))
    return [*chosen(are_mispriced), *chosen(are_unchecked), *close_calls]


def most_worth_doing(rows: Sequence[Judged], count: int) -> list[Judged]:
    """The first of `to_act_on`, but always with the worst that is too dear and the worst that is too cheap."""
    worst = [next((n for n, row in enumerate(rows) if row["verdict"] == each), 0) for each in MISPRICED]
    places = list(dict.fromkeys([*worst, *range(count)]))[:count]
    return [rows[place] for place in sorted(places) if place < len(rows)]


def what_to_do(result: Prices, most: int | None = MOST_LINES) -> list[str]:
    """A line for each of `to_act_on`. Past `most`, only their names are given."""
    rows = to_act_on(result)
    shown = len(rows) if most is None or len(rows) <= most + 1 else most
    rest = {verdict: [name_of(row) for row in rows[shown:] if row["verdict"] == verdict] for verdict in THE_REST}
    return [
        *(verdict_line(row, result.basis.tolerance) for row in rows[:shown]),
        *(say(THE_REST[verdict], names=some(names)) for verdict, names in rest.items() if names),
    ]


def _severity(row: Judged, fair: Mapping[str, float]) -> float:
    """Half the price is as bad as twice it. An option goes by its whole unit, or a trinket would head the list."""
    if row["verdict"] in ("unpriced", UNJUDGED):
        return inf
    base = fair[row["unit"]] if "option" in row else 0
    lesser = base + min(row["points"], row["fair_points"])
    return float(abs(row["points"] - row["fair_points"]) / lesser) if lesser > 0 else inf


def _points(row: Judged) -> str:
    points = say("1 point") if row["points"] == 1 else say("{count} points", count=figures.own_points(row["points"]))
    return say("{points} extra", points=points) if "option" in row else points


def _worth(row: Judged) -> str:
    """Rounded as in the tables."""

    def text(value: float) -> str:
        return figures.option_points(value, row) if "option" in row else figures.points(value, row["fair_points"])

    fair, low, high = (text(row[name]) for name in ("fair_points", "low", "high"))
    fair = say("{points} extra", points=fair) if "option" in row else fair
    return fair if low == high else f"{fair} ({numbers.span(low, high)})"


def _action(row: Judged, tolerance: float) -> str:
    """A cheap option or attachment can be fair with a gap beyond the tolerance."""
    if row["verdict"] in MISPRICED:
        return say(ACTIONS[row["verdict"]])
    if abs(gap(row["points"], row["fair_points"]) or 0) > tolerance:
        return say("Leave it: so few points do not matter.")
    return say("Leave it.")


def _close_call(row: Judged) -> str:
    if row["verdict"] in MISPRICED:
        return say(BORDERLINE_ACTIONS[row["verdict"]])
    if row["low"] <= row["points"] <= row["high"]:
        return say("Borderline: more trials would tell.")
    is_cheap = row["points"] < row["fair_points"]
    return say("Borderline: it may be too cheap.") if is_cheap else say("Borderline: it may be too dear.")


def _caveats(row: Judged) -> list[str]:
    if "option" in row and not figures.is_blank(row.get("caveat")):
        return [row["caveat"]]
    return [say("It makes its unit worse.")] if row["high"] < 0 else []


def _situations(row: Judged) -> list[str]:
    if row.get("trust") != "situational":
        return []
    return [say("That is situational: it is worth between {low} and {high}.", **figures.range_ends(row))]


def _unjudged(row: Judged) -> str:
    sentence = phrase("{name}: not judged, because the fights leave out {names}. Without that it is worth {worth}.")
    return say(sentence, name=name_of(row), names=row["not_played"], worth=_worth(row))


def _unpriced(row: Judged) -> str:
    name, floor, ceiling = name_of(row), row.get("worth_over", nan), row.get("worth_under", nan)
    if not figures.is_blank(row.get("not_played")):
        return say("{name}: not judged, because the fights leave out {names}.", name=name, names=row["not_played"])
    if not (figures.is_blank(ceiling) or figures.is_blank(row["points"])) and row["points"] > ceiling:
        sentence = phrase("{name}: {points}, worth under {ceiling}. It is hopeless, so strengthen it.")
        return say(sentence, name=name, points=_points(row), ceiling=figures.points(ceiling))
    if figures.is_blank(floor):
        return f"{name}: {figures.text_or(row.get('reason'), say('unpriced'))}"
    if figures.is_blank(row["points"]) or row["points"] >= floor:
        return say("{name}: unbeatable, so no price can be shown to be fair. Weaken it.", name=name)
    sentence = phrase("{name}: {points}, worth over {floor}. It is unbeatable, so weaken it.")
    return say(sentence, name=name, points=_points(row), floor=figures.points(floor))
