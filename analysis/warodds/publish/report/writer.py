"""Planning the report and writing its files."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any

from warodds.balance import Balance
from warodds.engine.workers import Progress
from warodds.errors import InputError
from warodds.files import check_folder
from warodds.game import Game
from warodds.publish.explorer.page import explorer_page
from warodds.publish.report.anchors import free_key
from warodds.publish.report.balance import balance_section, price_roster
from warodds.publish.report.manifest import refuse_foreign_files, replace_files
from warodds.publish.report.page import CHART_FOLDER, EXPLORER, report_page
from warodds.publish.report.pipeline import expected_seconds, run_section
from warodds.publish.report.shares import Shares
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling
from warodds.rosters.roster import Roster
from warodds.views.report import Section

PAGE = "index.html"
MOST_UNITS = 150
SECONDS_A_UNIT = 1


def write_report(
    rosters: Sequence[Roster[Any]],
    games: Mapping[str, Game],
    folder: Path,
    sampling: Sampling,
    progress: Progress | None,
) -> Path:
    """Nothing is written until all is computed, and the page goes last."""
    check_folder(folder / CHART_FOLDER)
    refuse_foreign_files(folder, [PAGE, EXPLORER])
    for roster in rosters:
        if len(roster) > MOST_UNITS:
            raise InputError(
                f"{roster}: it has {len(roster)} units, and a report takes {MOST_UNITS}. Split it by faction."
            )
    keys = _keys(rosters, games)
    sections = _plan(rosters, games, keys)
    shares = Shares(progress)
    with _balancing(rosters, games, sampling, shares) as futures:
        parts = [
            [shares.part(expected_seconds(game, plan, sampling)) for plan in each.sweeps] for game, each in sections
        ]
        results = [run_section(*section, sampling, own) for section, own in zip(sections, parts, strict=True)]
        explorer = explorer_page(dict(zip(keys, rosters, strict=True)), games)
        balances = [
            balance_section(games[roster.game], roster, future.result(), key)
            for roster, key, future in zip(rosters, keys, futures, strict=True)
        ]
    pages = {
        EXPLORER: explorer,
        PAGE: report_page(
            [games[each] for each in dict.fromkeys(roster.game for roster in rosters)], balances, results, sampling
        ),
    }
    charts = [chart for each in balances for chart in each.charts] + [c for each in results for c in each.charts]
    files = {
        f"{CHART_FOLDER}/{chart.stem}.{suffix}": content for chart in charts for suffix, content in chart.files.items()
    }
    replace_files(folder, files | {name: text.encode(errors="replace") for name, text in pages.items()})
    return folder / PAGE


def questions_shown(game: Game, roster: Roster[Any]) -> list[Question]:
    sections = [*game.views.dice_tests(), *game.views.roster_sections(roster, "")]
    names = [plan.question for each in sections for plan in each.sweeps] + [
        each.question for each in game.views.topics(roster)
    ]
    return [game.battle, *map(game.question, names)]


@contextmanager
def _balancing(
    rosters: Sequence[Roster[Any]], games: Mapping[str, Game], sampling: Sampling, shares: Shares
) -> Iterator[list["Future[Balance]"]]:
    """Fights release the GIL and drawing does not, so the rosters are priced while the other charts are drawn."""
    planner, fighters = ThreadPoolExecutor(1), ThreadPoolExecutor(sampling.workers)
    try:
        yield [
            planner.submit(
                copy_context().run,
                price_roster,
                games[roster.game],
                roster,
                sampling,
                fighters,
                shares.part(len(roster) * SECONDS_A_UNIT),
            )
            for roster in rosters
        ]
    finally:
        for pool in (planner, fighters):
            pool.shutdown(wait=False, cancel_futures=True)


def _plan(rosters: Sequence[Roster[Any]], games: Mapping[str, Game], keys: Sequence[str]) -> list[tuple[Game, Section]]:
    """For each game that has a roster, its dice tests and then its rosters."""
    sections: list[tuple[Game, Section]] = []
    for game in games.values():
        own = [(roster, key) for roster, key in zip(rosters, keys, strict=True) if roster.game == game.name]
        of_rosters = [section for each in own for section in game.views.roster_sections(*each)]
        sections += [(game, section) for section in [*game.views.dice_tests(), *of_rosters] if own]
    return sections


def _keys(rosters: Sequence[Roster[Any]], games: Mapping[str, Game]) -> list[str]:
    keys: list[str] = []
    for roster in rosters:
        taken = {f"{key}{part}" for key in keys for part in ("", "-balance", "-support")} | {
            name for name, game in games.items() if game.views.dice_tests()
        }
        keys.append(free_key(roster.name, taken, "roster"))
    return keys
