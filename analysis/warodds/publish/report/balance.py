"""The report's section on one roster's prices."""

from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

import pandas as pd

from warodds.balance import Balance, balance
from warodds.balance.options import FEWEST_TRIALS
from warodds.engine.workers import Progress
from warodds.game import Game
from warodds.language import say
from warodds.publish.balance import definitions, sentences, tables
from warodds.publish.balance.charts import matchup_chart, price_chart
from warodds.publish.balance.findings import other_findings
from warodds.publish.balance.printouts import balance_printout
from warodds.publish.balance.surprises import score_notes
from warodds.publish.balance.verdicts import what_to_do
from warodds.publish.blocks import Table
from warodds.publish.report.pipeline import Picture, picture_of
from warodds.questions.results import Estimate
from warodds.questions.sampling import Sampling
from warodds.rosters.roster import Roster
from warodds.views.report import ChartPlan, Priced


@dataclass(frozen=True)
class BalanceSection:
    """`tables` has each with the number of rows that it leaves off, and what its words mean."""

    key: str
    title: str
    headline: str
    verdicts: list[str]
    findings: list[str]
    charts: list[Picture]
    prices: Table
    definitions: list[str]
    score_notes: list[str]
    notes: list[str]
    tables: list[tuple[Table, int, list[str]]]
    details: list[Table]
    basis: list[str]


def price_roster(game: Game, roster: Roster[Any], sampling: Sampling, executor: Any, progress: Progress) -> Balance:
    """A report's trials are meant for single rolls, so they only ever lower those of the prices."""
    trials = max(min(sampling.trials or 0, game.battle_rules.pricing_trials), FEWEST_TRIALS)
    options: dict[str, Any] = {"trials": trials, "seed": sampling.seed, "workers": sampling.workers}
    return balance(roster, game=game, executor=executor, progress=progress, **options)


def _priced(game: Game, roster: Roster[Any], result: Balance) -> Priced:
    def prices(table: pd.DataFrame) -> dict[str, Estimate]:
        rows = (row for row in sentences.records(table) if 0 < row["fair_points"] < inf)
        return {row["name"]: Estimate(row["fair_points"], row["low"], row["high"]) for row in rows}

    variants = {
        str(varies): {str(name): prices(rows) for name, rows in group.groupby("variant", sort=False)}
        for varies, group in result.variants.groupby("varies")
    }
    return Priced(roster, prices(result.units), variants, game.question)


def findings(game: Game, roster: Roster[Any], result: Balance) -> list[str]:
    return [*other_findings(result), *game.views.on_prices(_priced(game, roster, result))]


def balance_section(game: Game, roster: Roster[Any], result: Balance, key: str) -> BalanceSection:
    spread = say("The interval covers the dice alone. The wide bar shows how much scenario and tactics matter.")
    prices = ChartPlan("prices", "units", say("Fair points"), spread if len(result.variants) else "")
    matchups = ChartPlan("matchups", "matchups", tables.matchup_title(result), tables.matchup_reading(result))
    drawings = [(prices, price_chart), (matchups, matchup_chart)] if len(result.matchups) else []
    return BalanceSection(
        key=f"{key}-balance",
        title=say("Balance: {roster}", roster=roster.name),
        headline=sentences.headline(result),
        verdicts=what_to_do(result),
        findings=findings(game, roster, result),
        charts=[
            picture_of(f"{key}-{view.key}", view, balance_printout(result, view.show).records, partial(draw, result))
            for view, draw in drawings
        ],
        prices=tables.units(result),
        definitions=definitions.of_prices(result),
        score_notes=score_notes(result),
        notes=sentences.price_notes(result),
        tables=[
            (table, left_off, definitions.of_table(result, name))
            for name, table, left_off in tables.overview(result)
            if name != "matchups"
        ],
        details=[tables.variants(result), tables.doctrines(result)] if len(result.variants) else [],
        basis=sentences.basis_lines(result.basis),
    )
