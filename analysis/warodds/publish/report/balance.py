"""The report's section on one roster's prices."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Any

import pandas as pd

from warodds.balance import Balance
from warodds.engine.helpers import Helpers
from warodds.game import Game
from warodds.language import say
from warodds.publish.balance import definitions, sentences, tables
from warodds.publish.balance.charts import matchup_chart, price_chart
from warodds.publish.balance.findings import chief_findings, other_findings
from warodds.publish.balance.printouts import balance_printout
from warodds.publish.balance.surprises import score_notes
from warodds.publish.balance.verdicts import what_to_do
from warodds.publish.charts.frame import Chart
from warodds.publish.report import alternatives
from warodds.publish.report.anchors import UnitLinks
from warodds.publish.report.competition import Topic, topics
from warodds.publish.report.layout import Listing
from warodds.publish.report.pictures import Picture, picture_of
from warodds.publish.report.plan import MATCHUPS, PRICES
from warodds.publish.report.pricing import Findings
from warodds.publish.report.rulings import Reading, reading_line
from warodds.publish.report.units import UnitEntry, fair_price, unit_entries
from warodds.questions.results import Estimate
from warodds.rosters.roster import Roster
from warodds.views.report import ChartPlan, Priced, roster_title

SUMMARY_LINES = 3
SUMMARY_CHARACTERS = 620  # what a phone's screen holds besides the headings
UNIT_COLUMNS = {
    "lopsided": 2,
    "cycles": 3,
    "dominated": 2,
    "commanders": 2,
    "free_extras": 0,
    "factions": 0,
    "standings": 0,
}


@dataclass(frozen=True)
class BalanceSection:
    """`other_sections` are the keys of those on the same roster, and `alternatives` describe the charts."""

    key: str
    game: Game
    roster: str
    provenance: str
    other_sections: list[str]
    links: UnitLinks
    headline: str
    summary: list[str]
    method: str
    verdicts: list[str]
    findings: list[str]
    charts: list[Picture]
    alternatives: Mapping[str, str]
    prices: Listing
    score_notes: list[str]
    listings: list[Listing]
    topics: list[Topic]
    units: list[UnitEntry]
    basis: list[str]
    rulings: list[Reading]

    @property
    def every_chart(self) -> list[Picture]:
        return [*self.charts, *(chart for topic in self.topics for chart in topic.charts)]


def _priced(game: Game, roster: Roster[Any], result: Balance) -> Priced:
    def prices(table: pd.DataFrame) -> dict[str, Estimate]:
        return {row["name"]: fair_price(row) for row in sentences.records(table.dropna(subset="fair_points"))}

    variants = {
        str(varies): {str(name): prices(rows) for name, rows in group.groupby("variant", sort=False)}
        for varies, group in result.variants.groupby("varies")
    }
    return Priced(roster, prices(result.units), variants, game.question)


def findings(game: Game, roster: Roster[Any], result: Balance) -> list[str]:
    return [*other_findings(result), *game.views.on_prices(_priced(game, roster, result))]


def balance_section(game: Game, roster: Roster[Any], found: Findings, key: str, helpers: Helpers) -> BalanceSection:
    result = found.balance
    basis, verdicts = result.basis, what_to_do(result)
    rulings: list[Reading] = [(game.battle_rules.settings[name], value) for name, value in basis.rulings.items()]
    return BalanceSection(
        key=f"{key}-balance",
        game=game,
        roster=roster_title(roster),
        provenance=say(basis.provenance),
        other_sections=[section.key for section in game.views.roster_sections(roster, key)],
        links=UnitLinks(key, result.units["name"]),
        headline=sentences.headline(result),
        summary=_one_screen(verdicts, chief_findings(result)),
        method=sentences.trials_line(basis),
        verdicts=verdicts,
        findings=findings(game, roster, result),
        charts=_charts(result, key, roster_title(roster), helpers),
        alternatives=alternatives.of_balance(result),
        prices=Listing(tables.units(result), 1, (*definitions.of_prices(result), *sentences.price_notes(result))),
        score_notes=score_notes(result),
        listings=list(_listings(result)),
        topics=list(topics(found.lists, found.review, key, roster_title(roster))),
        units=unit_entries(result),
        basis=[*sentences.assumption_lines(basis), *_not_played(result), *(reading_line(*each) for each in rulings)],
        rulings=rulings,
    )


def _not_played(result: Balance) -> Iterator[str]:
    if result.basis.is_long and result.matchups.empty:
        yield say("In so long a roster, matchups are not played, and teams are sought in the strongest factions only.")


def _one_screen(verdicts: list[str], others: list[str]) -> list[str]:
    """The worst prices and then the chief findings, as many as fit, and at least one."""
    lines = [*verdicts[:SUMMARY_LINES], *others]
    fitting = sum(length <= SUMMARY_CHARACTERS for length in accumulate(map(len, lines)))
    return lines[: max(fitting, 1)]


def _charts(result: Balance, key: str, roster: str, helpers: Helpers) -> list[Picture]:
    spread = say(
        "The interval covers the dice alone. The wide bar shows how much scenario, army size and tactics matter."
    )
    title = say("Fair points: {roster}", roster=roster)
    prices = ChartPlan(PRICES, "units", title, spread if len(result.variants) else "")
    matchups = ChartPlan(MATCHUPS, "matchups", tables.matchup_title(result), tables.matchup_reading(result))
    if not (len(result.matchups) or (result.basis.is_long and result.units["fair_points"].notna().any())):
        return []

    def picture(view: ChartPlan, chart: Callable[[], Chart], drawn_by: Helpers) -> Picture:
        return picture_of(f"{key}-{view.key}", view, balance_printout(result, view.show).records, chart, drawn_by)

    first = picture(prices, partial(price_chart, result, title), Helpers(0))  # a helper would have to import numba
    return [first, picture(matchups, partial(matchup_chart, result), helpers)] if len(result.matchups) else [first]


def _listings(result: Balance) -> Iterator[Listing]:
    for name, table, left_off in tables.overview(result):
        notes = (*definitions.of_table(result, name), *([tables.left_off_line(left_off)] if left_off else []))
        if name != "matchups":
            yield Listing(table, UNIT_COLUMNS.get(name, 1), notes)
        elif table.rows:
            reading = f"{tables.matchup_reading(result)} {tables.matchup_margin(result)}"
            yield Listing(table._replace(title=say("Every matchup, as a table")), 1, (reading,))
    if len(result.variants):
        yield Listing(tables.variants(result), 1, tuple(definitions.size_lines(result)))
    if len(result.variants) and sentences.has_doctrines(result.basis):
        yield Listing(tables.doctrines(result), 1)
