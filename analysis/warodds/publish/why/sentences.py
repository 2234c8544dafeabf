"""A matchup, or a review of the scenarios, in a few plain sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from warodds.balance import Why
from warodds.language import all_of, counted, localised, phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import Row, records, some
from warodds.publish.captions import method_line, odds_footer, rulings_line

FAIR_WITHIN, MOSTLY, OFTEN, NEARLY_OVER = 0.05, 0.5, 1 / 3, 0.99
SELDOM = 0.05
"""A weapon or a rule that matters less often than this in a fight is named."""
ENDINGS = {
    "wipe-out": phrase("by a wipe-out"),
    "objective": phrase("on the objective"),
    "points": phrase("on points"),
    "tie-break": phrase("on the tie-break"),
}
TIMING = phrase(
    "A fight lasts {rounds} rounds on average. By half-time {decided} are decided, and the side that is behind then "
    "wins {comebacks} of all fights."
)
MAINSTAY = phrase("For side {side}, {name} deals {share} of the damage.")
CHIEF_TARGET = phrase("Its chief target is {target}.")
ONE_KIND = phrase("Side {side} deals {dealt} damage in a fight, and {survival} of it survives.")
EDGES = {
    "first_player": (
        phrase("Going first is an advantage: it scores {score}."),
        phrase("Going first is a drawback: it scores {score}."),
    ),
    "side_a": (
        phrase("Side A's place is the better: it scores {score}."),
        phrase("Side B's place is the better: A's scores {score}."),
    ),
}
UNFAIR_IN = {
    "first_player": phrase("Who goes first counts for too much. The first player scores: {scenarios}."),
    "side_a": phrase("The two places are unequal. Side A's scores: {scenarios}."),
}
NO_FIRST = phrase("This battle does not say who goes first, so any such edge shows only as that of a place.")
MIRRORS = phrase("Each of {count} legal armies, drawn at random, fought its own mirror in each scenario.")


def headline(result: Why) -> str:
    if result.is_review:
        unfair = [row["scenario"] for row in records(result.scenarios) if is_unfair(row)]
        early = [row["scenario"] for row in records(result.scenarios) if row["decided_by_half"] > MOSTLY]
        fairness = (
            say("Unfair: {names}.", names=all_of(unfair)) if unfair else say("No scenario is shown to be unfair.")
        )
        timing = (
            say("Mostly decided by half-time: {names}.", names=all_of(early))
            if early
            else say("None is mostly decided by half-time.")
        )
        return f"{fairness} {timing}"
    if result.low <= 0.5 <= result.high:
        return say("The fight is even: side A scores {score}.", score=_scored(vars(result)))
    own = (
        vars(result)
        if result.score > 0.5
        else {"score": 1 - result.score, "low": 1 - result.high, "high": 1 - result.low}
    )
    side, team = ("A", result.a) if result.score > 0.5 else ("B", result.b)
    return say("Side {side} is ahead: {team} scores {score}.", side=side, team=team, score=_scored(own))


def findings(result: Why) -> list[str]:
    endings = (
        f"{figures.portion(row['share'])} {say(ENDINGS[row['ending']])}"
        for row in records(result.endings)
        if row["share"] >= 0.005
    )
    return [
        *_on_units(result),
        *_on_scenarios(result),
        timing(result),
        say("Fights end: {endings}.", endings=all_of(endings)),
        *_on_edges(result),
    ]


def timing(result: Why) -> str:
    shares = {"decided": figures.score(result.decided_by_half), "comebacks": figures.score(result.comebacks)}
    return say(TIMING, rounds=amount(result.length), **shares)


def is_unfair(row: Row) -> bool:
    edges = (("first_player", "first_clear"), ("side_a", "side_clear"))
    return any(row[clear] and abs(row[score] - 0.5) > FAIR_WITHIN for score, clear in edges)


def footer(result: Why) -> list[str]:
    first = result.odds[0]
    if not result.is_review:
        return odds_footer([first], first.inputs, first.rulings)
    situation, run = first.situation, first.provenance() | {"trials": result.trials}
    rulings = rulings_line(first.rulings, situation.values.declared, situation.house_rules)
    return [*on_mirrors(result), f"{rulings} {method_line(run, several=False)}".strip()]


def on_mirrors(result: Why) -> Iterator[str]:
    yield say(MIRRORS, count=counted(len(result.armies)))
    if unplayed := dict.fromkeys(name for each in result.odds for name in each.situation.not_played):
        yield say("Not played: {names}.", names=some(unplayed))


def usual_rounds(rounds: pd.DataFrame) -> pd.DataFrame:
    """Until nearly all fights are over."""
    return rounds[rounds["over"].shift(fill_value=0) < NEARLY_OVER]


def amount(value: float) -> str:
    return figures.BLANK if figures.is_blank(value) else localised(f"{value:.{1 if value >= 1 or not value else 2}f}")


def _on_units(result: Why) -> Iterator[str]:
    for side in ("a", "b") if result.score >= 0.5 else ("b", "a"):
        own = result.units[result.units["side"] == side]
        if len(own) and own["damage_dealt"].sum():
            yield _mainstay(result, side, max(records(own), key=lambda row: row["damage_dealt"]), len(own) > 1)
    if idle := [
        f"{_named(result, row)} ({figures.score(row['idle'])})" for row in records(result.units) if row["idle"] > OFTEN
    ]:
        yield say("Often with nothing to do: {names}.", names=some(idle))
    unused = [(row, row["weapon"]) for row in records(result.weapons) if row["attacks"] < SELDOM]
    unused += [(row, row["rule"]) for row in records(result.rules) if row["times"] < SELDOM]
    if unused:
        names = (say("{thing} of {unit}", thing=thing, unit=_named(result, row)) for row, thing in unused)
        yield say("Hardly ever matters: {names}.", names=some(names))


def _mainstay(result: Why, side: str, row: Row, is_mixed: bool) -> str:
    dealt = result.damage.query("side == @side and target_side != @side")
    own = dealt[dealt["name"] == row["name"]]
    if is_mixed:
        share = figures.score(row["damage_dealt"] / dealt["damage"].sum())
        told = say(MAINSTAY, side=side.upper(), name=row["name"], share=share)
    else:
        told = say(
            ONE_KIND, side=side.upper(), dealt=amount(row["damage_dealt"]), survival=figures.score(row["survival"])
        )
    return f"{told} {say(CHIEF_TARGET, target=own['target'][own['damage'].idxmax()])}" if len(own) > 1 else told


def _named(result: Why, row: Row) -> str:
    """With its side, if both have it."""
    return f"{row['side'].upper()} {row['name']}" if (result.units["name"] == row["name"]).sum() > 1 else row["name"]


def _on_scenarios(result: Why) -> Iterator[str]:
    worst, *_, best = sorted(2 * list(records(result.scenarios)), key=lambda row: row["score"])
    if not result.is_review and best["low"] - worst["high"] > FAIR_WITHIN:
        ends = {
            name: f"{row['scenario']} ({figures.score(row['score'])})"
            for name, row in (("best", best), ("worst", worst))
        }
        yield say("Side A does best in {best}, and worst in {worst}.", **ends)


def _on_edges(result: Why) -> Iterator[str]:
    """Over all the scenarios, and then in those where it is unfair."""
    rows, is_found = list(records(result.scenarios)) if len(result.scenarios) > 1 else [], False
    for name, prefix in (("first_player", "first_"), ("side_a", "side_")):
        if (whole := getattr(result, name))["clear"]:
            yield _edge(name, whole)
        if unfair := [row for row in rows if row[f"{prefix}clear"] and abs(row[name] - 0.5) > FAIR_WITHIN]:
            yield say(
                UNFAIR_IN[name], scenarios=all_of(f"{row['scenario']} ({figures.score(row[name])})" for row in unfair)
            )
        is_found |= whole["clear"] or bool(unfair)
    if result.first_player["score"] is None:
        yield say(NO_FIRST)
    elif not is_found:
        yield say("Neither going first nor either place is a clear advantage.")


def _edge(name: str, edge: Mapping[str, Any]) -> str:
    return say(EDGES[name][edge["score"] < 0.5], score=_scored(edge))


def _scored(row: Mapping[str, Any]) -> str:
    return f"{figures.score(row['score'])} ({figures.score_range(row['low'], row['high'])})"
