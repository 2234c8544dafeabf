"""What a roster's balance shows besides its verdicts."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from warodds.balance import Balance
from warodds.balance.fighting.uncertainty import reach
from warodds.balance.results import UNJUDGED
from warodds.language import phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.factions import faction_findings
from warodds.publish.balance.sentences import name_of, records, some
from warodds.questions import numbers

STRONGEST = {
    "pure": phrase(
        "The strongest list found at {budget} points is {team}, which scores {score} against armies of one kind."
    ),
    "mixed": phrase(
        "The strongest list found at {budget} points is {team}, which scores {score} against mixed armies."
    ),
}
BY_SIZE = phrase(
    "The price of {name} depends on the size of the armies: {small} in armies of {few} units, and {large} in "
    "armies of {many}."
)
EXTRA_IS_WORTH = phrase(
    "It is worth {points} points ({span}) to an army of {army}, and adds {score} percentage points to its score "
    "({score_span})."
)
EXTRA_ADDS = phrase("It adds {score} percentage points to the army's score ({score_span}).")
EXTRA_COSTS = phrase("The army is worse for it, by {score} percentage points of score ({score_span}).")
EXTRA_IN_DOUBT = phrase("What it adds to the army's score is within the noise: {score_span} percentage points.")


def other_findings(result: Balance, *, with_lists: bool = True) -> list[str]:
    return [line for kind in _kinds(with_lists) for line in kind(result)]


def chief_findings(result: Balance) -> list[str]:
    """The first of each kind, but for the strongest list."""
    return [line for kind in _kinds(False) for line in islice(kind(result), 1)]


def _kinds(with_lists: bool) -> list[Callable[[Balance], Iterator[str]]]:
    return [_extremes, _sizes, _free_extras, faction_findings, _patterns, *[_teams] * with_lists]


def _extremes(result: Balance) -> Iterator[str]:
    priced = result.units.dropna(subset="fair_points").sort_values("fair_points", kind="stable")
    if len(priced) > 1 and priced["points"].isna().all():
        first, *_, last = records(priced)
        ends = {"low": figures.points(first["fair_points"]), "high": figures.points(last["fair_points"])}
        names = {"cheapest": first["name"], "dearest": last["name"]}
        yield say("Fair points run from {low} for {cheapest} to {high} for {dearest}.", **ends, **names)
        widest = min(records(priced), key=lambda row: row["range_low"] / row["range_high"])
        if widest["trust"] == "situational":
            sentence = phrase(
                "The price of {name} depends most on scenario, army size and tactics: between {low} and {high}."
            )
            yield say(sentence, name=widest["name"], **figures.range_ends(widest))
    if len(unpriced := result.units[result.units["verdict"] == "unpriced"]):
        yield say("Left unpriced: {names}.", names=some(unpriced["name"]))


def _sizes(result: Balance) -> Iterator[str]:
    """Those whose price moves by over the tolerance, and by more than chance explains among all, the surest first."""
    rows = result.variants[result.variants["varies"] == "size"]
    ends = [each.set_index("name") for _, each in rows.groupby("mean_points")]
    if len(ends) == 1:  # limits left no room for the other size
        ends.append(result.units.set_index("name").loc[ends[0].index].assign(mean_units=result.basis.mean_units))
    if not ends:
        return
    small, large = sorted(ends, key=lambda each: each["mean_units"].iloc[0])
    with np.errstate(divide="ignore", invalid="ignore"):
        move = np.abs(np.log(large["fair_points"] / small["fair_points"]))
        noise = np.hypot(*(np.log(each["high"] / each["fair_points"]) for each in ends)) * reach(len(move)) / reach()
    names = (
        (move - noise)[(move > noise) & (move > np.log1p(result.basis.tolerance))].sort_values(ascending=False).index
    )
    for name in names[:1]:
        few, many = (figures.units(each["mean_units"][name]) for each in (small, large))
        cheap, dear = (figures.points(each["fair_points"][name]) for each in (small, large))
        others = say("Size also moves the prices of {names}.", names=some(names[1:])) if len(names) > 1 else ""
        yield f"{say(BY_SIZE, name=name, small=cheap, few=few, large=dear, many=many)} {others}".strip()


def _free_extras(result: Balance) -> Iterator[str]:
    for row in records(result.free_extras):
        sign = -1 if row["clear"] and row["score_adds"] < 0 else 1
        score, *ends = (sign * 100 * row[name] for name in ("score_adds", "score_low", "score_high"))
        gain = {"score": figures.points(score, 10), "score_span": figures.point_range(min(ends), max(ends), 10)}
        if not row["clear"] or sign < 0 or figures.is_blank(row["fair_points"]):
            worth = say(EXTRA_IN_DOUBT if not row["clear"] else EXTRA_COSTS if sign < 0 else EXTRA_ADDS, **gain)
        else:
            points, *span = (figures.option_points(row[name], row) for name in ("fair_points", "low", "high"))
            army = figures.points(row["army_points"])
            worth = say(EXTRA_IS_WORTH, points=points, span=numbers.span(*span), army=army, **gain)
        yield f"{row['rule']} {worth}"


def _patterns(result: Balance) -> Iterator[str]:
    for row in records(result.lopsided[:1]):
        counts = {"lopsided": len(result.lopsided), "all": len(result.fair_matchups) // 2}
        worst = phrase("The worst is {a} against {b}, at {score}.")
        if (result.lopsided["high"][1:] >= row["low"]).any():
            worst = phrase("One of the worst is {a} against {b}, at {score}.")
        example = say(worst, a=row["a"], b=row["b"], score=figures.score(row["score"]))
        yield say("Lopsided even at fair points: {lopsided} of {all} matchups.", **counts) + f" {example}"
    for row in records(result.cycles[:1]):
        yield say("A counter cycle: {a} beats {b}, which beats {c}, which beats {a}.", **row)
    if len(result.dominated):
        names = some(result.dominated["unit"].unique())
        yield say("Dominated by a unit that is no dearer and no worse: {names}.", names=names)


def _teams(result: Balance) -> Iterator[str]:
    budget = figures.own_points(result.budget or 0)
    for row in records(result.teams[:1]):
        if row["low"] <= 0.5:
            yield say("No list found at {budget} points scores over 50% by more than its noise.", budget=budget)
            continue
        score = f"{figures.score(row['score'])} ({figures.score_range(row['low'], row['high'])})"
        strongest = say(STRONGEST[result.basis.armies], budget=budget, team=row["team"], score=score)
        rivals = (result.teams["high"][1:] >= row["low"]).any()
        units = [*records(result.units), *records(result.options)]
        unplayed = [
            each["not_played"] for each in units if each["verdict"] == UNJUDGED and name_of(each) in row["units"]
        ]
        caveat = say("Not played: {names}.", names=some(dict.fromkeys(unplayed))) if unplayed else ""
        yield " ".join(filter(None, [strongest, say("The next is within its noise.") * bool(rivals), caveat]))
