"""All that a roster's balance says of each unit, in one place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from warodds.balance import Balance
from warodds.language import all_of, say, term
from warodds.publish.balance import figures, tables
from warodds.publish.balance.sentences import Row, has_doctrines, records, some
from warodds.publish.balance.verdicts import verdict_line
from warodds.publish.blocks import Table
from warodds.publish.report.layout import Listing
from warodds.questions.results import Estimate
from warodds.views.findings import differ

MOST_OPPONENTS_NAMED = 3
MOST_TEAMS = 3


@dataclass(frozen=True)
class UnitEntry:
    """`uses` are sentences on where it does best and worst."""

    name: str
    verdict: str
    uses: list[str]
    listings: list[Listing]
    matchups: Listing | None


def unit_entries(result: Balance) -> list[UnitEntry]:
    return [_entry(result, row) for row in records(result.units)]


def fair_price(row: Row) -> Estimate:
    return Estimate(row["fair_points"], row["low"], row["high"])


def _entry(result: Balance, unit: Row) -> UnitEntry:
    name = unit["name"]
    opponents = sorted(_matchups_of(result.matchups, name), key=lambda row: -row["score"])
    scenarios = _rows(result.variants[result.variants["varies"] == "scenario"], "name", name)
    listings = [_options(result, name), _scenarios(result, unit, scenarios), _teams(result, name)]
    caveats = [] if figures.is_blank(unit["caveat"]) else [unit["caveat"]]
    return UnitEntry(
        name=name,
        verdict=verdict_line(unit, result.basis.tolerance).removeprefix(f"{name}: "),
        uses=[
            *_best_opponents(opponents),
            *_best_scenarios(scenarios, unit["fair_points"]),
            *_dominated(result, name),
            *caveats,
        ],
        listings=[each for each in listings if each.table.rows],
        matchups=_matchups(result, name, opponents) if opponents else None,
    )


def _rows(table: pd.DataFrame, column: str, name: str) -> list[Row]:
    return list(records(table[table[column] == name]))


def _matchups_of(table: pd.DataFrame, name: str) -> list[Row]:
    return [row for row in _rows(table, "a", name) if row["b"] != name and not figures.is_blank(row["score"])]


def _best_opponents(best_first: Sequence[Row]) -> Iterator[str]:
    """Only those that it beats, or loses to, by more than the noise."""

    def named(rows: Sequence[Row]) -> str:
        return all_of(f"{row['b']} ({figures.score(row['score'])})" for row in rows[:MOST_OPPONENTS_NAMED])

    if beaten := [row for row in best_first if row["low"] > 0.5]:
        yield say("Best against: {opponents}.", opponents=named(beaten))
    if feared := [row for row in reversed(best_first) if row["high"] < 0.5]:
        yield say("Worst against: {opponents}.", opponents=named(feared))
    if best_first and not beaten and not feared:
        yield say("Every matchup is even, within its noise.")


def _best_scenarios(rows: Sequence[Row], like: float) -> Iterator[str]:
    priced = sorted((row for row in rows if not figures.is_blank(row["fair_points"])), key=lambda r: r["fair_points"])
    if len(priced) < 2:
        return
    if differ(map(fair_price, priced)):
        worst, best = (
            f"{row['variant']} ({figures.points(row['fair_points'], like)})" for row in (priced[0], priced[-1])
        )
        yield say("Best scenario, by fair points: {best}. Worst: {worst}.", best=best, worst=worst)
    else:
        yield say("It is worth the same in every scenario, within the noise.")


def _dominated(result: Balance, name: str) -> Iterator[str]:
    if rows := _rows(result.dominated, "unit", name):
        yield say("Dominated by a unit that is no dearer and no worse: {names}.", names=some(row["by"] for row in rows))


def _options(result: Balance, name: str) -> Listing:
    every = tables.options(result)
    rows = [cells for unit, *cells in every.rows if unit == name]
    return Listing(Table(say("Options"), every.header[1:], rows, every.text_columns - 1))


def _scenarios(result: Balance, unit: Row, variants: Sequence[Row]) -> Listing:
    name = unit["name"]
    played: Mapping[str, str] = result.basis.doctrines.get(name, {}) if has_doctrines(result.basis) else {}
    prices = {row["variant"]: tables.fair_cells(row, say("fair points"), unit["fair_points"]) for row in variants}

    def cells(scenario: str) -> dict[str, str]:
        doctrine = {say("doctrine"): term("Doctrine", played[scenario])} if played else {}
        return {say("scenario"): scenario} | doctrine | prices.get(scenario, {})

    rows = map(cells, result.basis.scenarios if played or prices else [])
    return Listing(tables.table_of(say("By scenario"), rows, 2 if played else 1))


def _teams(result: Balance, name: str) -> Listing:
    own = [row for row in records(result.teams) if name in row["units"]]
    rows = ({say("list"): row["team"]} | tables.score_cells(row, say("score")) for row in own[:MOST_TEAMS])
    return Listing(tables.table_of(say("The strongest lists found that field it"), rows, 1), 1)


def _matchups(result: Balance, name: str, best_first: Sequence[Row]) -> Listing:
    """In a large roster, the middle is left off, or the page would grow with the square of its units."""
    at_fair_points = {row["b"]: row["score"] for row in _matchups_of(result.fair_matchups, name)}
    has_points = result.units["points"].notna().any()

    def cells(row: Row) -> dict[str, str]:
        fair = {say("at fair points"): figures.score(at_fair_points.get(row["b"], float("nan")))} if has_points else {}
        return {say("against"): row["b"]} | tables.score_cells(row, say("score")) | fair

    left_off, half = max(len(best_first) - tables.LARGEST_GRID, 0), tables.LARGEST_GRID // 2
    shown = [*best_first[:half], *best_first[half + left_off :]]
    notes = (tables.left_off_line(left_off),) if left_off else ()
    return Listing(tables.table_of(tables.matchup_title(result), map(cells, shown), 1), 1, notes)
