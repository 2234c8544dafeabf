"""What a roster's balance shows besides its verdicts."""

from collections.abc import Iterator
from itertools import islice

from warodds.balance import Balance
from warodds.balance.results import UNJUDGED
from warodds.language import phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.factions import faction_findings
from warodds.publish.balance.sentences import name_of, records, some

STRONGEST = {
    "pure": phrase(
        "The strongest team found at {budget} points is {team}, which scores {score} against armies of one kind."
    ),
    "mixed": phrase(
        "The strongest team found at {budget} points is {team}, which scores {score} against mixed armies."
    ),
}


def other_findings(result: Balance) -> list[str]:
    return [*_extremes(result), *faction_findings(result), *_patterns(result), *_teams(result)]


def chief_findings(result: Balance) -> list[str]:
    """The first of each kind."""
    kinds = (_extremes, _teams, _patterns, faction_findings)
    return [line for kind in kinds for line in islice(kind(result), 1)]


def _extremes(result: Balance) -> Iterator[str]:
    priced = result.units.dropna(subset="fair_points").sort_values("fair_points", kind="stable")
    if len(priced) > 1 and priced["points"].isna().all():
        first, *_, last = records(priced)
        ends = {"low": figures.points(first["fair_points"]), "high": figures.points(last["fair_points"])}
        names = {"cheapest": first["name"], "dearest": last["name"]}
        yield say("Fair points run from {low} for {cheapest} to {high} for {dearest}.", **ends, **names)
        widest = min(records(priced), key=lambda row: row["range_low"] / row["range_high"])
        if widest["trust"] == "situational":
            sentence = phrase("The price of {name} depends most on scenario and tactics: between {low} and {high}.")
            yield say(sentence, name=widest["name"], **figures.range_ends(widest))
    if len(unpriced := result.units[result.units["verdict"] == "unpriced"]):
        yield say("Left unpriced: {names}.", names=some(unpriced["name"]))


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
            yield say("No team found at {budget} points scores over 50% by more than its noise.", budget=budget)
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
