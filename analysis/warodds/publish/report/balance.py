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
from warodds.publish.balance import sentences, tables
from warodds.publish.balance.charts import matchup_chart, price_chart
from warodds.publish.balance.printouts import balance_printout
from warodds.publish.blocks import Table
from warodds.publish.report.pipeline import Picture, picture_of
from warodds.questions.sampling import Sampling
from warodds.rosters.roster import Roster
from warodds.views.report import ChartPlan, Priced


@dataclass(frozen=True)
class BalanceSection:
    """`tables` pairs each with the number of rows that it leaves off."""

    key: str
    title: str
    findings: list[str]
    charts: list[Picture]
    prices: Table
    notes: list[str]
    tables: list[tuple[Table, int]]
    details: list[Table]
    basis: list[str]


def price_roster(game: Game, roster: Roster[Any], sampling: Sampling, executor: Any, progress: Progress) -> Balance:
    """A report's trials are meant for single rolls, so they only ever lower those of the prices."""
    trials = max(min(sampling.trials or 0, game.battle_rules.pricing_trials), FEWEST_TRIALS)
    options: dict[str, Any] = {"trials": trials, "seed": sampling.seed, "workers": sampling.workers}
    return balance(roster, game=game, executor=executor, progress=progress, **options)


def _priced(game: Game, roster: Roster[Any], result: Balance) -> Priced:
    def points(table: pd.DataFrame) -> dict[str, float]:
        return {row["name"]: row["fair_points"] for row in sentences.records(table) if 0 < row["fair_points"] < inf}

    variants = {
        str(varies): {str(name): points(rows) for name, rows in group.groupby("variant", sort=False)}
        for varies, group in result.variants.groupby("varies")
    }
    return Priced(roster, points(result.units), variants, game.question)


def findings(game: Game, roster: Roster[Any], result: Balance) -> list[str]:
    return [*sentences.findings(result), *game.views.on_prices(_priced(game, roster, result))]


def balance_section(game: Game, roster: Roster[Any], result: Balance, key: str) -> BalanceSection:
    spread = say("The interval covers the dice alone. The wide bar shows how much scenario and tactics matter.")
    prices = ChartPlan("prices", "units", say("Fair points"), spread if len(result.variants) else "")
    matchups = ChartPlan("matchups", "matchups", tables.matchup_title(result), tables.matchup_reading(result))
    drawings = [(prices, price_chart), (matchups, matchup_chart)] if len(result.matchups) else []
    return BalanceSection(
        key=f"{key}-balance",
        title=say("Balance: {roster}", roster=roster.name),
        findings=findings(game, roster, result),
        charts=[
            picture_of(f"{key}-{view.key}", view, balance_printout(result, view.show).records, partial(draw, result))
            for view, draw in drawings
        ],
        prices=tables.units(result),
        notes=sentences.price_notes(result),
        tables=[(table, left_off) for name, table, left_off in tables.overview(result) if name != "matchups"],
        details=[tables.variants(result), tables.doctrines(result)] if len(result.variants) else [],
        basis=sentences.basis_lines(result.basis),
    )
