"""Planning the report, filling in its page and writing its files."""

import re
from base64 import b64encode
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from warodds.engine.sampling import Progress, Sampling
from warodds.errors import InputError
from warodds.files import check_folder
from warodds.games.catalogue import GAMES, game_title
from warodds.games.rosters.roster import Roster
from warodds.publish.captions import sentence_case
from warodds.publish.report import nations_at_war, urban_war
from warodds.publish.report.agreement import agreement_of
from warodds.publish.report.manifest import refuse_foreign_files, replace_files
from warodds.publish.report.pipeline import SectionResult, run_section
from warodds.publish.report.plan import Section
from warodds.version import __version__

PAGE = "index.html"
CHART_FOLDER = "charts"
LONGEST_KEY = 40
MOST_UNITS = 150
PLANS = {"urban-war": urban_war, "nations-at-war": nations_at_war}


def write_report(rosters: Sequence[Roster[Any]], folder: Path, sampling: Sampling, progress: Progress | None) -> Path:
    """Nothing is written until all is computed, and the page goes last."""
    check_folder(folder / CHART_FOLDER)
    refuse_foreign_files(folder, [PAGE])
    for roster in rosters:
        if len(roster) > MOST_UNITS:
            raise InputError(
                f"{roster}: it has {len(roster)} units, and a report takes {MOST_UNITS}. Split it by faction."
            )
    sections = _plan(rosters)
    studies, done = sum(len(section.studies) for section in sections), count(1)

    def study_done() -> None:
        if progress:
            progress(next(done), studies)

    results = [run_section(section, sampling, study_done) for section in sections]
    page = _page(results, sampling)
    charts = [chart for result in results for chart in result.charts]
    files = {
        f"{CHART_FOLDER}/{chart.stem}.{suffix}": content for chart in charts for suffix, content in chart.files.items()
    }
    replace_files(folder, files | {PAGE: page.encode(errors="replace")})
    return folder / PAGE


def _plan(rosters: Sequence[Roster[Any]]) -> list[Section]:
    """For each game that has a roster, its tables and then its rosters."""
    sections: list[Section] = []
    for game in GAMES:
        own = [roster for roster in rosters if roster.game == game]
        if own:
            sections.append(PLANS[game].tables_section())
        for roster in own:
            taken = {section.key for section in sections} | GAMES.keys()
            sections.append(PLANS[game].roster_section(roster, _key(roster.name, taken)))
    return sections


def _key(name: str, taken: set[str]) -> str:
    """A name that is safe in a path and an address, and that no other section has."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:LONGEST_KEY] or "roster"
    return next(key for number in count(1) if (key := stem if number == 1 else f"{stem}-{number}") not in taken)


def _page(results: Sequence[SectionResult], sampling: Sampling) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["embedded"] = lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return environment.get_template("report.html").render(
        results=results,
        cells=sum(result.cells for result in results),
        sampling=sampling,
        rulings=_rulings(results),
        agreement=agreement_of([pairs for result in results for pairs in result.pairs]),
        chart_folder=CHART_FOLDER,
        version=__version__,
    )


def _rulings(results: Sequence[SectionResult]) -> list[dict[str, Any]]:
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for game, ruling, value in (each for result in results for each in result.rulings):
        row = {"game": game_title(game), "name": ruling.name, "meaning": sentence_case(ruling.meaning), "used": {}}
        rows.setdefault((game, ruling.name), row)["used"][value] = None
    return list(rows.values())
