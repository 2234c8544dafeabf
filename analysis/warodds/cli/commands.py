"""The commands that are not about one question."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from warodds.battles.scenarios import Scenario
from warodds.battles.table.scenario import TableScenario
from warodds.cli.context import catalogue
from warodds.cli.delivery import Delivery
from warodds.cli.flags import format_options, hidden_option, language_option, roster_options, sampling_options
from warodds.cli.pricing import effort_option
from warodds.cli.printing import complain, emit
from warodds.cli.progress import progress_bar
from warodds.cli.status import status_line
from warodds.errors import InputError, listed, quoted, unknown_name
from warodds.files import check_output, write_whole
from warodds.game import bundled_games, known_game
from warodds.language import in_language
from warodds.publish.hidden import to_publish
from warodds.publish.listings import catalogue_printout, roster_printout
from warodds.publish.report.manifest import check_room
from warodds.publish.report.plan import ReportPlan
from warodds.questions.effort import EFFORTS, read_effort
from warodds.questions.sampling import DEFAULT_TRIALS, read_sampling
from warodds.rosters.reading import ReadOptions, bundled_roster
from warodds.rosters.roster import Roster


@click.command("list", params=format_options())
def list_command(**formats: Any) -> None:
    """The games, their questions and replaceable steps, and the bundled rosters and scenarios."""
    Delivery().deliver(catalogue_printout(catalogue().games, catalogue().questions))


@click.command("roster", params=[*roster_options(), *format_options()])
@click.argument("file")
def roster_command(file: str, **flags: Any) -> None:
    """Show a roster as it was understood.

    FILE is a CSV, TSV, xlsx or ods file, or the name of a bundled roster.
    """
    delivery, roster = Delivery(), catalogue().roster(file, flags)
    catalogue().note_unused({roster.game: []})
    delivery.deliver(roster_printout(roster))


@click.command("init")
@click.argument("game")
@click.option(
    "-o",
    "--output",
    type=Path,
    metavar="FILE",
    help="An .xlsx, .csv or .tsv file.  [default: roster.xlsx, or playtests.xlsx with --log]",
)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.option("--army-list", is_flag=True, help="Write an army list, with weapons, special rules, options and limits.")
@click.option("--log", is_flag=True, help="Write a log of games for `playtests`, in place of the roster.")
def init_command(game: str, output: Path | None, force: bool, army_list: bool, log: bool) -> None:
    """Write a starter roster or log of games, with its columns explained.

    GAME is one of those in `warodds list`.
    """
    from warodds.rosters.starters import write_starter, write_starter_list

    chosen = known_game(game, catalogue().games)
    catalogue().note_unused({chosen.name: []})
    output = output or Path("playtests.xlsx" if log else "roster.xlsx")
    if log:
        from warodds.balance.playtesting.starter import write_starter_log

        write_starter_log(chosen, output, army_list=army_list, overwrite=force)
    else:
        (write_starter_list if army_list else write_starter)(chosen.unit, output, overwrite=force, army=chosen.army)
    emit(f"{output}\n")


@click.command("scenario")
@click.argument("name")
def scenario_command(name: str) -> None:
    """Print a bundled scenario, to copy and change.

    For example: warodds scenario NAME > mine.toml
    """
    kinds: list[type[Scenario]] = [
        *(each.kind for game in bundled_games() for each in game.scenario_inputs),
        TableScenario,
    ]
    files = {key: path for kind in kinds for key, path in kind.bundled().items()}
    if name not in files:
        raise InputError(unknown_name("the scenario", name, files))
    catalogue().note_unused({})
    emit(files[name].read_text(encoding="utf-8"))


@click.command(
    "report", params=[*roster_options(), hidden_option(), effort_option(), *sampling_options(), language_option()]
)
@click.argument("rosters", metavar="[ROSTER]...", nargs=-1)
@click.option("-o", "--output", type=Path, default="reports/latest", metavar="DIR", help="[default: reports/latest]")
@click.option("--force", is_flag=True, help="Replace files in DIR that you have edited, or that no report wrote.")
def report_command(rosters: tuple[str, ...], output: Path, force: bool, lang: str, **flags: Any) -> None:
    """Fair points, who kills whom and the main tables, as one web page.

    It writes DIR/index.html, DIR/explorer.html, and each chart as SVG, PNG and CSV in DIR/charts. With no ROSTER it
    uses the bundled ones.
    """
    chosen, effort = _rosters(rosters, flags), read_effort(flags["effort"])
    usual_trials = round(DEFAULT_TRIALS * EFFORTS[effort])
    sampling = read_sampling(flags["trials"], None, flags["seed"], flags["workers"], default_trials=usual_trials)
    with in_language(lang):
        plan = ReportPlan(chosen, catalogue().games, sampling, effort)
        check_room(output, plan.file_names(), force=force)
        catalogue().note_unused({each.game: plan.questions_shown(each) for each in chosen})
        with status_line(plan.shares.standing):
            from warodds.publish.report.writer import write_report

            page = write_report(plan, output, force=force)
    if not sys.stdout.isatty():  # for a script
        emit(f"{page}\n")
    complain(f"The report is ready. Open {page} in a browser.")


@click.command("cards", params=[*roster_options(), hidden_option(), language_option()])
@click.argument("rosters", metavar="[ROSTER]...", nargs=-1)
@click.option("-o", "--output", type=Path, default="cards.pdf", metavar="FILE", help="[default: cards.pdf]")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="[default: a4]")
@click.option(
    "--combination",
    "combinations",
    multiple=True,
    metavar="NAME",
    help="Also print a card for a unit with options, such as 'Warriors with Spears and Banner'; repeat it for more.",
)
def cards_command(
    rosters: tuple[str, ...], combinations: tuple[str, ...], output: Path, paper: str, lang: str, **flags: Any
) -> None:
    """Print a one-page odds sheet for the game, and a card for each unit.

    With no ROSTER it uses the bundled ones.
    """
    if output.suffix.lower() != ".pdf":
        raise InputError(f"output: {quoted(str(output))} is not allowed. Give a name that ends in .pdf.")
    check_output(output)
    chosen = _with_cards_for(combinations, _rosters(rosters, flags))
    games = catalogue().games
    from warodds.publish.cards.document import cards_pdf, questions_shown

    catalogue().note_unused({each.game: questions_shown(games[each.game], each) for each in chosen})
    with progress_bar("Working out") as progress, in_language(lang):
        write_whole(output, cards_pdf(chosen, games, paper, progress))
    emit(f"{output}\n")


def _with_cards_for(names: Sequence[str], rosters: Sequence[Roster[Any]]) -> list[Roster[Any]]:
    """Each name becomes a unit of every roster that has it."""
    for name in (name for name in names if not any(name in roster for roster in rosters)):
        raise InputError(rosters[0].why_not_found("combination: the unit", name))
    units = ([*roster, *filter(None, map(roster.find, names))] for roster in rosters)
    return [replace(roster, units=tuple(dict.fromkeys(own))) for roster, own in zip(rosters, units, strict=True)]


def _rosters(files: Sequence[str], flags: Mapping[str, Any]) -> list[Roster[Any]]:
    if (tables := ReadOptions.among(flags).tables) and not files:
        raise InputError(f"{listed(tables, 'and')}: give the roster that they belong to.")
    given = [to_publish(catalogue().roster(file, flags), flags["hidden"]) for file in files]
    return given or [bundled_roster(game.unit, game.unit.bundled_list) for game in bundled_games()]
