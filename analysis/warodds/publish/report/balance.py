"""The report's section on one roster's prices."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from warodds.balance import Balance
from warodds.engine.helpers import Helpers
from warodds.game import Game
from warodds.language import say
from warodds.publish.balance import definitions, sentences, tables
from warodds.publish.balance.charts import matchup_chart, matchup_matrix, price_chart
from warodds.publish.balance.findings import chief_findings, other_findings
from warodds.publish.balance.printouts import balance_printout
from warodds.publish.balance.surprises import score_notes
from warodds.publish.balance.verdicts import most_worth_doing, to_act_on, verdict_line
from warodds.publish.blocks import Table
from warodds.publish.charts.frame import Chart
from warodds.publish.matrices import Matrix
from warodds.publish.report.anchors import UnitLinks
from warodds.publish.report.bars import Bars, price_bars
from warodds.publish.report.competition import Topic, topics
from warodds.publish.report.layout import Listing
from warodds.publish.report.pictures import Picture, picture_of
from warodds.publish.report.plan import MATCHUPS, PRICES
from warodds.publish.report.pricing import Findings
from warodds.publish.report.rulings import InForce
from warodds.publish.report.units import UnitEntry, fair_price, unit_entries
from warodds.questions.results import Estimate
from warodds.rosters.roster import Roster
from warodds.views.report import ChartPlan, Priced, Section, roster_title

FIRST_THINGS = 3
UNIT_COLUMNS = {"lopsided": 2, "cycles": 3, "dominated": 2, "commanders": 2, "teams": 1, "stat_values": 1}


@dataclass(frozen=True)
class BalanceSection:
    """It opens with its `bars` and `first_things`, and says how many `more` there are.

    `other_sections` are the keys of those on the same roster, which take their worths from `priced`.
    """

    key: str
    game: Game
    roster: str
    provenance: str
    other_sections: list[str]
    links: UnitLinks
    priced: Priced
    headline: str
    bars: Bars | None
    first_title: str
    first_things: list[str]
    more: str
    method: str
    findings: list[str]
    charts: dict[str, Picture]
    prices: list[Listing]
    listings: list[Listing]
    topics: list[Topic]
    units: list[UnitEntry]
    basis: list[str]
    rulings: list[InForce]

    @property
    def every_chart(self) -> list[Picture]:
        return [*self.charts.values(), *(topic.chart for topic in self.topics if topic.chart)]


def priced_of(game: Game, roster: Roster[Any], result: Balance) -> Priced:
    def prices(table: pd.DataFrame) -> dict[str, Estimate]:
        return {row["name"]: fair_price(row) for row in sentences.records(table.dropna(subset="fair_points"))}

    variants = {
        str(varies): {str(name): prices(rows) for name, rows in group.groupby("variant", sort=False)}
        for varies, group in result.variants.groupby("varies")
    }
    return Priced(roster, prices(result.units), variants, game.question)


def worth_listings(section: Section, priced: Priced) -> list[Listing]:
    return [Listing(Table(*each[:4]), 1, tuple(each.notes)) for each in section.on_prices(priced)]


def balance_section(game: Game, roster: Roster[Any], found: Findings, key: str, helpers: Helpers) -> BalanceSection:
    result, title = found.balance, roster_title(roster)
    basis, findings = result.basis, other_findings(result, with_lists=not found.lists)
    if to_do := to_act_on(result):
        heading, rows = say("Most worth doing"), most_worth_doing(to_do, FIRST_THINGS)
        first, more = [verdict_line(row, basis.tolerance) for row in rows], len(to_do) - len(rows)
    else:
        heading, first = say("Most worth knowing"), chief_findings(result)[:FIRST_THINGS]
        more = len(findings := [line for line in findings if line not in first])
    return BalanceSection(
        key=key,
        game=game,
        roster=title,
        provenance=say(basis.provenance),
        other_sections=[section.key for section in game.views.roster_sections(roster, key)],
        links=UnitLinks(key, result.units["name"]),
        priced=priced_of(game, roster, result),
        headline=sentences.headline(result),
        bars=price_bars(result),
        first_title=heading,
        first_things=first,
        more=say("More of these: {count}.", count=more) if more else "",
        method=sentences.trials_line(basis),
        findings=findings,
        charts=_charts(result, key, title, helpers),
        prices=list(_prices(result)),
        listings=list(_listings(result, with_lists=not found.lists)),
        topics=list(topics(found.lists, found.review, key, title)),
        units=unit_entries(result),
        basis=[*sentences.assumption_lines(replace(basis, provenance="")), *_not_played(result)],
        rulings=[(game.battle_rules.settings[name], value) for name, value in basis.rulings.items()],
    )


def _not_played(result: Balance) -> Iterator[str]:
    if result.basis.is_long and result.matchups.empty:
        yield say("In so long a roster, matchups are not played, and lists are sought in the strongest factions only.")


def _charts(result: Balance, key: str, roster: str, helpers: Helpers) -> dict[str, Picture]:
    def picture(view: ChartPlan, chart: Callable[[], Chart], by: Helpers, matrix: Matrix | None = None) -> Picture:
        return picture_of(f"{key}-{view.key}", view, balance_printout(result, view.show).records, chart, by, matrix)

    charts, title = {}, say("Fair points: {roster}", roster=roster)
    if result.units["fair_points"].notna().any():  # a helper would have to import numba for it
        charts[PRICES] = picture(ChartPlan(PRICES, "units", title), partial(price_chart, result, title), Helpers(0))
    if len(result.matchups):
        reading = f"{tables.matchup_reading(result)} {tables.matchup_margin(result)}"
        view = ChartPlan(MATCHUPS, "matchups", tables.matchup_title(result), reading)
        charts[MATCHUPS] = picture(view, partial(matchup_chart, result), helpers, matchup_matrix(result))
    return charts


def _prices(result: Balance) -> Iterator[Listing]:
    """Of the units and then of any options, each from the greatest bargain to the worst."""
    result = replace(
        result, **{name: getattr(result, name).sort_values("gap", kind="stable") for name in ("units", "options")}
    )
    table, notes = tables.units(result), (*definitions.of_prices(result), *sentences.price_notes(result))
    yield Listing(table._replace(title=table.title or say("Fair points")), 1, (*notes, *score_notes(result)))
    if len(result.options):
        yield Listing(tables.options(result), 1, tuple(definitions.of_table(result, "options")))


def _listings(result: Balance, *, with_lists: bool) -> Iterator[Listing]:
    """The evidence for the findings. The matchups and options are shown elsewhere, as the strong lists may be."""
    if len(result.variants):
        yield Listing(tables.variants(result), 1, tuple(definitions.size_lines(result)))
    for name, table, left_off in tables.overview(result):
        notes = (*definitions.of_table(result, name), *([tables.left_off_line(left_off)] if left_off else []))
        if name not in ("matchups", "options") and (name != "teams" or with_lists):
            yield Listing(table, UNIT_COLUMNS.get(name, 0), notes)
