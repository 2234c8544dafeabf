"""The commands that are not about one question."""

from pathlib import Path
from typing import Any

import click

from warodds.cli.flags import format_option, sampling_options
from warodds.cli.printing import emit, formatted, one_note_for_missing_letters, progress_bar, warn
from warodds.engine.sampling import read_sampling
from warodds.errors import InputError, listed, quoted, unknown_name
from warodds.games.catalogue import GAMES, read_roster
from warodds.games.rosters import Roster, bundled_roster
from warodds.publish.listings import catalogue_printout, roster_printout


@click.command("list", params=[format_option()])
def list_command(format: str) -> None:
    """The games, their questions, and the bundled rosters and scenarios."""
    emit(formatted(catalogue_printout(), format))


@click.command("roster", params=[format_option()])
@click.argument("file")
def roster_command(file: str, format: str) -> None:
    """Show a roster as it was understood.

    FILE is a CSV file, or the name of a bundled roster.
    """
    emit(formatted(roster_printout(_read(file)), format))


@click.command("scenario")
@click.argument("name")
def scenario_command(name: str) -> None:
    """Print a bundled scenario or fire plan, to copy and change.

    For example: warodds scenario streets > mine.toml
    """
    files = {key: path for game in GAMES.values() for kind in game.scenarios for key, path in kind.bundled().items()}
    if name not in files:
        raise InputError(unknown_name("the scenario", name, files))
    emit(files[name].read_text(encoding="utf-8"))


@click.command("report", params=sampling_options())
@click.argument("rosters", metavar="[ROSTER]...", nargs=-1)
@click.option("-o", "--output", type=Path, default="reports/latest", metavar="DIR", help="[default: reports/latest]")
def report_command(rosters: tuple[str, ...], output: Path, **options: Any) -> None:
    """Simulate the main tables and who kills whom, as one web page.

    It writes DIR/index.html, and each chart as SVG, PNG and CSV in DIR/charts. With no ROSTER it uses the bundled ones.
    """
    chosen = [_read(file) for file in rosters] or [bundled_roster(game.unit) for game in GAMES.values()]
    sampling = read_sampling(**options)
    from warodds.publish.report.writer import write_report

    with one_note_for_missing_letters(), progress_bar("Writing the report") as progress:
        page = write_report(chosen, output, sampling, progress)
    emit(f"{page}\n")


def _read(file: str) -> Roster[Any]:
    roster = read_roster(file)
    if roster.ignored_columns:
        warn(f"{roster}: these columns were not used: {listed(map(quoted, roster.ignored_columns), 'and')}.")
    return roster
