"""The findings on a roster, and what they rest on."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from warodds.balance import Balance, Basis, Prices
from warodds.game import known_game
from warodds.language import all_of, counted, localised, phrase, say, term
from warodds.publish.balance import figures
from warodds.publish.captions import house_rules_line, rulings_line
from warodds.publish.words import settings_text
from warodds.questions import numbers

Row = dict[str, Any]

MOST_NAMED, MOST_OPTIONS_NAMED = 6, 3
VERDICTS = {
    "under-costed": phrase("{name} is under-costed: it costs {own} and is worth {fair}."),
    "over-costed": phrase("{name} is over-costed: it costs {own} and is worth {fair}."),
}
OPTION_VERDICTS = {
    "under-costed": phrase("The option {option} of {unit} is under-costed: it costs {own} and is worth {fair}."),
    "over-costed": phrase("The option {option} of {unit} is over-costed: it costs {own} and is worth {fair}."),
}
UNBEATABLE = phrase("{name} is unbeatable: it costs {own} and is worth over {floor}.")
UNBEATABLE_AT_ANY_PRICE = phrase("{name} is unbeatable, so no price can be shown to be fair.")
FIELDS = {
    "all": phrase("The field is every other unit, with duplicates counted once."),
    "enemies": phrase("The field is the units of other factions, with duplicates counted once."),
}
STRONGEST = {
    "pure": phrase(
        "The strongest team found at {budget} points is {team}, which scores {score} against armies of one kind."
    ),
    "mixed": phrase(
        "The strongest team found at {budget} points is {team}, which scores {score} against mixed armies."
    ),
}
FAIR = {
    "pure": phrase("Armies are of one kind, and at its fair points a unit scores 50% against the field."),
    "mixed": phrase(
        "Armies are mixed, within their faction and its limits. "
        "At its fair points, spending more of a budget on a unit neither helps nor hurts."
    ),
}
SKILLS = {"veteran": phrase("Both sides play as veterans."), "novice": phrase("Both sides play as novices."), None: ""}
SCALES = {
    "median": phrase("Prices are scaled by their median ratio to the roster's own points."),
    "anchor": phrase("Prices are scaled to {anchor}, which therefore has no interval."),
    "cheapest": phrase("Prices are scaled so that the cheapest unit costs 20, which therefore has no interval."),
}
CHEAPEST_TROOPS = phrase(
    "Prices are scaled so that the cheapest unit, leaving aside any attachments, costs 20, "
    "which therefore has no interval."
)


def some(names: Iterable[str]) -> str:
    """A list that stays readable in a large roster."""
    every = list(names)
    if len(every) <= MOST_NAMED + 1:
        return all_of(every)
    return all_of([*every[:MOST_NAMED], say("{count} more", count=len(every) - MOST_NAMED)])


def headline(prices: Prices) -> str:
    verdicts = pd.concat([prices.units["verdict"], prices.options["verdict"]])
    tolerance = localised(f"{prices.basis.tolerance * 100:g}%")
    judged, flagged = (verdicts == "fair").sum() + len(prices.flagged), len(prices.flagged)
    if (verdicts == "unpriced").all() and not flagged:
        return say("No unit can be priced.")
    if not judged:
        return say("The roster gives no points, so these prices are from scratch.")
    if not flagged:
        return say("No priced unit is out by more than {tolerance}.", tolerance=tolerance)
    counts = {"flagged": flagged, "judged": judged}
    if len(prices.options):
        sentence = phrase("Mispriced by more than {tolerance}: {flagged} of {judged} units and options.")
        return say(sentence, tolerance=tolerance, **counts)
    return say("Mispriced by more than {tolerance}: {flagged} of {judged} units.", tolerance=tolerance, **counts)


def findings(result: Balance) -> list[str]:
    return [headline(result), *_verdicts(result), *_extremes(result), *_patterns(result), *_teams(result)]


def _verdicts(result: Balance) -> Iterator[str]:
    priced = (row for row in records(result.flagged) if row["verdict"] in VERDICTS)
    priced = (row for row in priced if row["name"] in set(result.units["name"]))
    for row in sorted(priced, key=lambda row: -abs(row["points"] / row["fair_points"] - 1))[:MOST_NAMED]:
        worth = {"own": figures.own_points(row["points"]), "fair": figures.points(row["fair_points"])}
        yield f"{say(VERDICTS[row['verdict']], name=row['name'], **worth)} {_trust(result.basis, row)}".strip()
    options = (row for row in records(result.options) if row["verdict"] in VERDICTS)
    for row in sorted(options, key=lambda row: -abs(row["points"] - row["fair_points"]))[:MOST_OPTIONS_NAMED]:
        worth = {"own": figures.own_points(row["points"]), "fair": figures.option_points(row["fair_points"], row)}
        sentence = say(OPTION_VERDICTS[row["verdict"]], option=row["option"], unit=row["unit"], **worth)
        yield f"{sentence} {figures.text_or(row['caveat'], '')}".strip()
    for row in records(result.flagged.dropna(subset="worth_over")):
        worth = {"own": figures.own_points(row["points"]), "floor": figures.points(row["worth_over"])}
        sentence = UNBEATABLE if row["points"] < row["worth_over"] else UNBEATABLE_AT_ANY_PRICE
        yield say(sentence, name=row["name"], **worth)


def _trust(basis: Basis, row: Row) -> str:
    if not figures.is_blank(row["not_played"]):
        return say("That leaves out {names}, which was not played.", names=row["not_played"])
    if figures.is_blank(row["trust"]):
        return ""
    if row["trust"] != "robust":
        return say("That is situational: it is worth between {low} and {high}.", **_range(row))
    if len(basis.scenarios) == 1:
        return say("That holds with other tactics too.")
    if not has_doctrines(basis):
        return say("That holds in every scenario.")
    return say("That holds in every scenario and with other tactics.")


def _range(row: Row) -> dict[str, str]:
    return {end: figures.points(row[f"range_{end}"], row["fair_points"]) for end in ("low", "high")}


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
            yield say(sentence, name=widest["name"], **_range(widest))
    if len(unpriced := result.units[result.units["verdict"] == "unpriced"]):
        yield say("Left unpriced: {names}.", names=some(unpriced["name"]))


def _patterns(result: Balance) -> Iterator[str]:
    for row in records(result.lopsided[:1]):
        counts = {"lopsided": len(result.lopsided), "all": len(result.fair_matchups) // 2}
        worst = say(
            "The worst is {a} against {b}, at {score}.", a=row["a"], b=row["b"], score=figures.score(row["score"])
        )
        yield say("Lopsided even at fair points: {lopsided} of {all} matchups.", **counts) + f" {worst}"
    for row in records(result.cycles[:1]):
        yield say("The strongest counter cycle: {a} beats {b}, which beats {c}, which beats {a}.", **row)
    if len(result.dominated):
        names = some(result.dominated["unit"].unique())
        yield say("Dominated by a unit that is no dearer and no worse: {names}.", names=names)


def _teams(result: Balance) -> Iterator[str]:
    for row in records(result.teams[:1]):
        yield say(
            STRONGEST[result.basis.armies],
            budget=figures.own_points(result.budget or 0),
            team=row["team"],
            score=figures.score(row["score"]),
        )


def unit_notes(units: Any) -> list[str]:
    """Units with the same reason or caveat share a line."""
    notes = units["reason"].astype(object).where(units["reason"].notna(), units["caveat"]).dropna()
    return [f"{all_of(units['name'][notes.index[notes == note]])}: {note}" for note in notes.unique()]


def price_notes(result: Prices) -> list[str]:
    """On the units, and then on the options."""
    options = result.options.assign(name=[f"{row['unit']} with {row['option']}" for row in records(result.options)])
    return [*unit_notes(result.units), *unit_notes(options)]


def basis_lines(basis: Basis) -> list[str]:
    meaning = say("A score is wins plus half of draws, at equal points and with sides swapped.")
    columns = all_of(basis.unplayed_columns)
    tactics = say("Every unit plays {doctrine} where it can.", doctrine=term("Doctrine", basis.tactics))
    if basis.tactics == "best":
        tactics = say("Each unit plays its best doctrine for each scenario.")
    scale = CHEAPEST_TROOPS if (basis.scale, basis.armies) == ("cheapest", "mixed") else SCALES[basis.scale]
    lines = [
        [meaning, say(FAIR[basis.armies]), say(FIELDS[basis.field]), say(scale, anchor=basis.anchor)],
        [
            say("Scenarios: {names}.", names=all_of(basis.scenarios)),
            tactics if has_doctrines(basis) else "",
            say(SKILLS[basis.skill]),
            say("The tie-break decided {share} of fights.", share=numbers.share(basis.by_tie_break)),
        ],
        [basis.assumed, basis.left_out, say(basis.provenance)],
        [say("Columns that hold numbers and are not played: {names}.", names=columns) if columns else ""],
    ]
    return [*(" ".join(filter(None, sentences)) for sentences in lines if any(sentences)), method_line(basis)]


def method_line(basis: Basis) -> str:
    run = say("Simulated: {trials} fights a unit, seed {seed}.", trials=counted(basis.trials), seed=basis.seed)
    declared = known_game(basis.game).battle_rules.settings
    return f"{rulings_line(basis.rulings, declared, house_rules_in(basis))} {run}".strip()


def house_rules_in(basis: Basis) -> list[tuple[str, str]]:
    return [(each["step"], each["name"]) for each in basis.house_rules]


def has_doctrines(basis: Basis) -> bool:
    return len(known_game(basis.game).battle_rules.playbook.doctrines) > 1


def changed_rulings(old: Basis, new: Basis) -> list[str]:
    changed = {name: value for name, value in new.rulings.items() if old.rulings.get(name) != value}
    lines = [f"The new roster is played with {settings_text(changed, {})}."] if changed else []
    has_any = old.house_rules or new.house_rules
    return [*lines, f"New prices: {house_rules_line(house_rules_in(new)) or 'no house rules.'}"] if has_any else lines


def records(table: Any) -> Iterator[Row]:
    yield from table.to_dict("records")
