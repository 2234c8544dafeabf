"""Planning the report, filling in its page and writing its files."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from itertools import count
from pathlib import Path
from typing import Any

from warodds.balance import Balance
from warodds.engine.workers import Progress
from warodds.errors import InputError
from warodds.files import check_folder
from warodds.game import Game
from warodds.language import say
from warodds.publish.captions import house_rules_line
from warodds.publish.explorer.page import explorer_page
from warodds.publish.pages import templates
from warodds.publish.report.agreement import agreement_of
from warodds.publish.report.balance import BalanceSection, balance_section, price_roster
from warodds.publish.report.manifest import refuse_foreign_files, replace_files
from warodds.publish.report.pipeline import SectionResult, expected_seconds, run_section
from warodds.publish.report.shares import Shares
from warodds.publish.words import value_text
from warodds.questions import numbers
from warodds.questions.inputs import sentence_case
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling
from warodds.rosters.roster import Roster
from warodds.version import __version__
from warodds.views.report import Section

PAGE = "index.html"
EXPLORER = "explorer.html"
CHART_FOLDER = "charts"
LONGEST_KEY = 40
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
        PAGE: _page(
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
        keys.append(_key(roster.name, taken))
    return keys


def _key(name: str, taken: set[str]) -> str:
    """A name that is safe in a path and an address, and that no other section has."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:LONGEST_KEY] or "roster"
    return next(key for number in count(1) if (key := stem if number == 1 else f"{stem}-{number}") not in taken)


def _page(
    games: Sequence[Game], balances: Sequence[BalanceSection], results: Sequence[SectionResult], sampling: Sampling
) -> str:
    pairs = [each for result in results for each in result.pairs]
    return (
        templates()
        .get_template("report.html")
        .render(
            embedded=lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}",
            explorer=EXPLORER,
            balances=balances,
            results=results,
            cells=sum(result.cells for result in results),
            sampling=sampling,
            rulings=_rulings(results),
            agreement=agreement_of(pairs) if pairs else None,
            house_rules={game.title: house_rules_line(game.battle.house_rules) for game in games if game.house_rules},
            share=numbers.share,
            chart_folder=CHART_FOLDER,
            version=__version__,
        )
    )


def _rulings(results: Sequence[SectionResult]) -> list[dict[str, Any]]:
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for game, ruling, value in ((result.game.title, *each) for result in results for each in result.rulings):
        row = {"game": game, "name": ruling.name, "meaning": sentence_case(say(ruling.meaning)), "used": {}}
        rows.setdefault((game, ruling.name), row)["used"][value_text(value, ruling)] = None
    return list(rows.values())
