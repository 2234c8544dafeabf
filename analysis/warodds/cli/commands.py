"""The commands that are not about one question."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from warodds.cli.delivery import Delivery
from warodds.cli.flags import format_options, language_option, roster_options, sampling_options
from warodds.cli.printing import emit
from warodds.cli.progress import progress_bar
from warodds.engine.sampling import read_sampling
from warodds.errors import InputError, quoted, unknown_name
from warodds.files import check_folder, write_whole
from warodds.games.catalogue import GAMES, read_roster
from warodds.games.rosters.reading import bundled_roster
from warodds.games.rosters.roster import Roster
from warodds.language import in_language
from warodds.publish.listings import catalogue_printout, roster_printout


@click.command("list", params=format_options())
def list_command(**formats: Any) -> None:
    """The games, their questions, and the bundled rosters and scenarios."""
    Delivery().deliver(catalogue_printout(click.get_current_context().obj))


@click.command("roster", params=[*roster_options(), *format_options()])
@click.argument("file")
def roster_command(file: str, sheet: str | None, encoding: str | None, **formats: Any) -> None:
    """Show a roster as it was understood.

    FILE is a CSV, TSV, xlsx or ods file, or the name of a bundled roster.
    """
    Delivery().deliver(roster_printout(read_roster(file, sheet=sheet, encoding=encoding)))


@click.command("init")
@click.argument("game")
@click.option(
    "-o",
    "--output",
    type=Path,
    default="roster.xlsx",
    metavar="FILE",
    help="An .xlsx, .csv or .tsv file.  [default: roster.xlsx]",
)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def init_command(game: str, output: Path, force: bool) -> None:
    """Write a starter roster, with its columns explained.

    GAME is urban-war (uw) or nations-at-war (naw).
    """
    from warodds.games.rosters.writing import write_starter

    games = {name: each for each in GAMES.values() for name in (each.name, each.short_name)}
    if game.lower() not in games:
        raise InputError(unknown_name("the game", game, GAMES))
    write_starter(games[game.lower()].unit, output, overwrite=force)
    emit(f"{output}\n")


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


@click.command("report", params=[*roster_options(), *sampling_options(), language_option()])
@click.argument("rosters", metavar="[ROSTER]...", nargs=-1)
@click.option("-o", "--output", type=Path, default="reports/latest", metavar="DIR", help="[default: reports/latest]")
def report_command(
    rosters: tuple[str, ...], output: Path, sheet: str | None, encoding: str | None, lang: str, **options: Any
) -> None:
    """Fair points, who kills whom and the main tables, as one web page.

    It writes DIR/index.html, DIR/explorer.html, and each chart as SVG, PNG and CSV in DIR/charts. With no ROSTER it
    uses the bundled ones.
    """
    chosen, sampling = _rosters(rosters, sheet, encoding), read_sampling(**options)
    from warodds.publish.report.writer import write_report

    with progress_bar("Writing the report") as progress, in_language(lang):
        page = write_report(chosen, output, sampling, progress)
    emit(f"{page}\n")


@click.command("cards", params=[*roster_options(), language_option()])
@click.argument("rosters", metavar="[ROSTER]...", nargs=-1)
@click.option("-o", "--output", type=Path, default="cards.pdf", metavar="FILE", help="[default: cards.pdf]")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="[default: a4]")
def cards_command(
    rosters: tuple[str, ...], output: Path, paper: str, sheet: str | None, encoding: str | None, lang: str
) -> None:
    """Print a one-page odds sheet for the game, and a card for each unit.

    With no ROSTER it uses the bundled ones.
    """
    if output.suffix.lower() != ".pdf":
        raise InputError(f"output: {quoted(str(output))} is not allowed. Give a name that ends in .pdf.")
    check_folder(output.parent)
    chosen = _rosters(rosters, sheet, encoding)
    from warodds.publish.cards.document import cards_pdf

    with progress_bar("Working out") as progress, in_language(lang):
        write_whole(output, cards_pdf(chosen, paper, progress))
    emit(f"{output}\n")


def _rosters(files: Sequence[str], sheet: str | None, encoding: str | None) -> list[Roster[Any]]:
    given = [read_roster(file, sheet=sheet, encoding=encoding) for file in files]
    return given or [bundled_roster(game.unit) for game in GAMES.values()]
