"""Why a score can seem to contradict its verdict.

A verdict compares a unit's points with its worth. Its score also depends on the points of all the others in its fights.
"""

from collections.abc import Iterator
from math import log1p
from typing import NamedTuple

from warodds.balance import Balance
from warodds.balance.results import UNJUDGED
from warodds.language import all_of, phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import Row, records, some
from warodds.questions import numbers

NEAR_EVEN = 0.05
"""A score within this of one half looks fair."""
OFFSETS = 1 / 4
"""To be given as the reason, the gaps of others must undo this much of a mispriced unit's own."""
LEAST_PULL = 0.01
SMALL_PART = 1 / 4
MOST_CULPRITS, MOST_NOTES = 2, 6
ABOVE, BELOW = 1, -1

SURPRISES = {
    "fair": phrase("{name} is fair, yet scores {score}: {reason}."),
    "priced": phrase("{name} plays at its fair points, yet scores {score}: {reason}."),
    "under-costed": phrase("{name} is under-costed, yet scores {score}: {reason}."),
    "over-costed": phrase("{name} is over-costed, yet scores {score}: {reason}."),
}
OPPONENTS = {
    ABOVE: phrase("its opponents are over-costed, with an average gap of {gap}"),
    BELOW: phrase("its opponents are under-costed, with an average gap of {gap}"),
}
ALLIES = {
    ABOVE: phrase("the rest of its army is under-costed, with an average gap of {gap}"),
    BELOW: phrase("the rest of its army is over-costed, with an average gap of {gap}"),
}
SOME_OPPONENTS = {
    ABOVE: phrase("it gains on over-costed opponents, above all {names}"),
    BELOW: phrase("it loses ground to under-costed opponents, above all {names}"),
}


class Reason(NamedTuple):
    """`template` is the same for all that share a cause."""

    template: str
    values: dict[str, str]


def score_notes(result: Balance, most: int | None = MOST_NOTES) -> list[str]:
    """Of the scores that have the same causes, the most surprising is explained, and the others are named after it."""
    groups: dict[tuple[object, ...], list[tuple[Row, list[Reason]]]] = {}
    for row in sorted(filter(_is_surprising, records(result.units)), key=lambda row: -_surprise(row)):
        reasons = _reasons(result, row)
        causes = frozenset(each.template for each in reasons)
        groups.setdefault((row["verdict"], _direction(row), causes), []).append((row, reasons))
    return [" ".join(_note(group)) for group in groups.values()][:most]


def _note(group: list[tuple[Row, list[Reason]]]) -> Iterator[str]:
    (row, reasons), *others = group
    why = "; ".join(say(each.template, **each.values) for each in reasons)
    yield say(SURPRISES[row["verdict"]], name=row["name"], score=figures.score(row["score"]), reason=why)
    if alike := [f"{other['name']} ({figures.score(other['score'])})" for other, _ in others]:
        yield say("Likewise {names}.", names=some(alike))


def _is_mispriced(row: Row) -> bool:
    return row["verdict"] not in ("fair", "priced")


def _direction(row: Row) -> int:
    """Whether the score is above or below what the verdict suggests."""
    is_above = row["verdict"] == "over-costed" if _is_mispriced(row) else row["score"] > 0.5
    return ABOVE if is_above else BELOW


def _surprise(row: Row) -> float:
    return float(_direction(row) * (row["score"] - 0.5))


def _is_surprising(row: Row) -> bool:
    """As the score is printed."""
    if figures.is_blank(row["score"]) or row["verdict"] == UNJUDGED:
        return False
    return round(_surprise(row), 2) > -NEAR_EVEN if _is_mispriced(row) else round(_surprise(row), 2) >= NEAR_EVEN


def _reasons(result: Balance, row: Row) -> list[Reason]:
    """The strongest first."""
    pulls = _pulls(row)
    least = max(LEAST_PULL, max(pulls.values()) / 2, -pulls["own"] * OFFSETS * _is_mispriced(row))
    gaps = [_gap_of(cause, row) for cause in sorted(pulls, key=lambda cause: -pulls[cause]) if pulls[cause] >= least]
    if not _is_mispriced(row):
        return [_noise(row)] if row["score_low"] <= 0.5 <= row["score_high"] else gaps or [_no_average_gap(result, row)]
    if gaps:
        return [_small_part(row), *gaps] if row["army_share"] < SMALL_PART else gaps
    return [_slight_effect(row)]


def _gap_of(cause: str, row: Row) -> Reason:
    if cause == "own":
        template = phrase("its own gap of {gap} is tolerated, but still tilts its fights")
        return Reason(template, {"gap": figures.change(row["gap"])})
    template = (OPPONENTS if cause == "opponents" else ALLIES)[_direction(row)]
    return Reason(template, {"gap": figures.change(row[f"{cause}_gap"])})


def _pulls(row: Row) -> dict[str, float]:
    """How far each gap tilts its fights towards the surprise, in log points."""
    own, allies, opponents = (
        0 if figures.is_blank(row[name]) else log1p(max(row[name], -0.99))
        for name in ("gap", "allies_gap", "opponents_gap")
    )
    pulls = {"own": -own * row["army_share"], "allies": -allies * (1 - row["army_share"]), "opponents": opponents}
    return {cause: pull * _direction(row) for cause, pull in pulls.items()}


def _noise(row: Row) -> Reason:
    template = phrase("so few fights leave the score anywhere from {interval}")
    ends = (figures.score(row[f"score_{end}"]) for end in ("low", "high"))
    return Reason(template, {"interval": numbers.span(*ends)})


def _small_part(row: Row) -> Reason:
    template = phrase("it takes only {share} of its army's points")
    return Reason(template, {"share": numbers.share(row["army_share"])})


def _slight_effect(row: Row) -> Reason:
    """For a mispriced unit that the gaps of others do not excuse."""
    if (row["score_high"] - row["score_low"]) / 2 > NEAR_EVEN:
        return _noise(row)
    if row["army_share"] < 1:
        return _small_part(row)
    return Reason(phrase("a gap of {gap} moves its score only a little"), {"gap": figures.change(row["gap"])})


def _no_average_gap(result: Balance, row: Row) -> Reason:
    """Gaps that cancel on average need not cancel in scores, so it names the matchups that they moved most."""
    direction, units = _direction(row), result.units.set_index("name")
    own, fair = (
        table[table["a"] == row["name"]].set_index("b")["score"] for table in (result.matchups, result.fair_matchups)
    )
    suspects = units["verdict"] == ("over-costed" if direction == ABOVE else "under-costed")
    if result.basis.field == "enemies":
        suspects &= units["faction"].fillna("").str.casefold() != figures.text_or(row["faction"], "").casefold()
    moved = (direction * (own - fair)).reindex(units.index[suspects]).astype(float)
    names = moved[moved > NEAR_EVEN].nlargest(MOST_CULPRITS).index
    if names.empty:
        return Reason(phrase("no gap explains that, so it may be noise in the prices"), {})
    return Reason(SOME_OPPONENTS[direction], {"names": all_of(names)})
