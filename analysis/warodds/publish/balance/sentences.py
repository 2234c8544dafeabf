"""The findings of a study, and what they rest on. Each sentence is one whole template."""

from collections.abc import Iterable, Iterator
from typing import Any

from warodds.balance import Balance, Basis, Prices
from warodds.errors import listed
from warodds.publish.balance import figures
from warodds.publish.captions import rulings_line, settings_text

MOST_NAMED = 6


def some(names: Iterable[str]) -> str:
    """A list that stays readable in a large roster."""
    every = list(names)
    shown = every if len(every) <= MOST_NAMED + 1 else [*every[:MOST_NAMED], f"{len(every) - MOST_NAMED} more"]
    return listed(shown, "and")


def headline(prices: Prices) -> str:
    verdicts, tolerance = prices.units["verdict"], f"{prices.basis.tolerance * 100:g}%"
    judged, flagged = verdicts.isin(["under-costed", "fair", "over-costed"]).sum(), len(prices.flagged)
    if (verdicts == "unpriced").all():
        return "No unit can be priced."
    if not judged:
        return "The roster gives no points, so these prices are from scratch."
    if not flagged:
        return f"No unit is mispriced by more than {tolerance}."
    return f"Mispriced by more than {tolerance}: {flagged} of {judged} units."


def findings(result: Balance) -> list[str]:
    return [headline(result), *_verdicts(result), *_extremes(result), *_patterns(result), *_teams(result)]


def _verdicts(result: Balance) -> Iterator[str]:
    for row in sorted(records(result.flagged), key=lambda row: -abs(row["points"] / row["fair_points"] - 1))[
        :MOST_NAMED
    ]:
        worth = {"own": figures.own_points(row["points"]), "fair": figures.points(row["fair_points"])}
        if row["verdict"] == "under-costed":
            sentence = "{name} is under-costed: it costs {own} and is worth {fair}.".format(name=row["name"], **worth)
        else:
            sentence = "{name} is over-costed: it costs {own} and is worth {fair}.".format(name=row["name"], **worth)
        yield f"{sentence} {_trust(row)}"


def _trust(row: dict[str, Any]) -> str:
    if row["trust"] == "robust":
        return "That holds in every scenario and with other tactics."
    span = figures.point_range(row["range_low"], row["range_high"], row["fair_points"])
    return f"That is situational: its worth runs from {span}."


def _extremes(result: Balance) -> Iterator[str]:
    priced = result.units.dropna(subset="fair_points").sort_values("fair_points", kind="stable")
    if len(priced) and priced["points"].isna().all():
        cheapest, *_, dearest = records(priced)
        low, high = figures.points(cheapest["fair_points"]), figures.points(dearest["fair_points"])
        yield f"Fair points run from {low} for {cheapest['name']} to {high} for {dearest['name']}."
        widest = next(records(priced.loc[[(priced["range_low"] / priced["range_high"]).idxmin()]]))
        if widest["trust"] != "robust":
            span = figures.point_range(widest["range_low"], widest["range_high"], widest["fair_points"])
            yield f"The price of {widest['name']} depends most on scenario and tactics: it runs from {span}."
    if len(unpriced := result.units[result.units["verdict"] == "unpriced"]):
        yield f"Left unpriced: {some(unpriced['name'])}."


def _patterns(result: Balance) -> Iterator[str]:
    for row in records(result.lopsided[:1]):
        yield (
            f"Even at fair points, {len(result.lopsided)} of {len(result.fair_matchups) // 2} matchups are lopsided. "
            f"The worst is {row['a']} against {row['b']}, at {figures.score(row['score'])}."
        )
    for row in records(result.cycles[:1]):
        yield "The strongest counter cycle: {a} beats {b}, which beats {c}, which beats {a}.".format(**row)
    if len(result.dominated):
        yield f"Dominated by a unit that is no dearer and no worse: {some(result.dominated['unit'].unique())}."


def _teams(result: Balance) -> Iterator[str]:
    for row in records(result.teams[:1]):
        budget = figures.own_points(result.budget or 0)
        yield (
            f"The strongest team found at {budget} points is {row['team']}, "
            f"which scores {figures.score(row['score'])} against armies of one kind."
        )


def unit_notes(units: Any) -> list[str]:
    """Units with the same reason or caveat share a line."""
    notes = units["reason"].fillna(units["caveat"]).dropna()
    return [f"{listed(units['name'][notes.index[notes == note]], 'and')}: {note}" for note in notes.unique()]


def basis_lines(basis: Basis) -> list[str]:
    fields = {"all": "every other unit, with duplicates counted once", "enemies": "the units of other factions"}
    scales = {
        "median": "Prices are scaled by their median ratio to the roster's own points.",
        "anchor": f"Prices are scaled to {basis.anchor}, which therefore has no interval.",
        "cheapest": "Prices are scaled so that the cheapest unit costs 20, which therefore has no interval.",
    }
    tactics = "Each unit plays its best doctrine for each scenario." if basis.tactics == "best" else ""
    return [
        f"A score is wins plus half of draws, at equal points and with sides swapped. At its fair points a unit scores "
        f"50% against the field, which is {fields[basis.field]}. {scales[basis.scale]}",
        f"Scenarios: {listed(basis.scenarios, 'and')}. {tactics or f'Every unit plays {basis.tactics} where it can.'} "
        f"The tie-break decided {basis.by_tie_break:.0%} of fights.",
        f"{basis.assumed} {basis.left_out} {basis.provenance}".strip(),
        method_line(basis),
    ]


def method_line(basis: Basis) -> str:
    return f"{rulings_line(basis.rulings)} Simulated: {basis.trials:,} fights a unit, seed {basis.seed}.".strip()


def changed_rulings(old: Basis, new: Basis) -> list[str]:
    changed = {name: value for name, value in new.rulings.items() if old.rulings.get(name) != value}
    return [f"The new roster is played with {settings_text(changed)}."] if changed else []


def records(table: Any) -> Iterator[dict[str, Any]]:
    yield from table.to_dict("records")
