"""The entry point, and how each kind of failure ends."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from warodds.cli.audit import audit_command
from warodds.cli.balancing import balance_command, check_command, diff_command, rebalance_command, tune_command
from warodds.cli.commands import (
    cards_command,
    init_command,
    list_command,
    report_command,
    roster_command,
    scenario_command,
)
from warodds.cli.even import even_group
from warodds.cli.formula import formula_command
from warodds.cli.groups import CommandGroup
from warodds.cli.lists import lists_command
from warodds.cli.playtests import playtests_command
from warodds.cli.printing import ClosedPipeError, complain, warnings_as_notes
from warodds.cli.questions import chart_group, explain_group, odds_group
from warodds.cli.watch import catalogue_for_a_watch, is_a_watch, watch_command
from warodds.cli.why import why_group
from warodds.cli.workbench import workbench_command
from warodds.errors import InputError, WaroddsError
from warodds.files import inputs_kept
from warodds.game import bundled_games
from warodds.version import __version__
from warodds.workspace.catalogue import Catalogue
from warodds.workspace.rules_files import blaming, read_rules

FLAG = "--rules"
BAD_INPUT = 2
CLOSED_PIPE = 141


EXAMPLES = [*(line for game in bundled_games() for line in game.views.examples), "report"]
HELP = "Exact and Monte Carlo odds for tabletop wargames.\n\n\b\n" + "\n".join(f"warodds {line}" for line in EXAMPLES)


@click.group(
    cls=CommandGroup, help=HELP, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="warodds")
@click.option(
    FLAG,
    metavar="FILE",
    expose_value=False,
    help="Run this Python file, and use the house rules, games and questions in it.",
)
def warodds() -> None:
    pass


for command in (
    list_command,
    odds_group,
    explain_group,
    chart_group,
    even_group,
    why_group,
    init_command,
    roster_command,
    scenario_command,
    balance_command,
    lists_command,
    rebalance_command,
    tune_command,
    diff_command,
    check_command,
    watch_command,
    workbench_command,
    formula_command,
    audit_command,
    playtests_command,
    report_command,
    cards_command,
):
    warodds.add_command(command)


def split_rules(arguments: Sequence[str]) -> tuple[list[Path], list[str]]:
    """The files, and the other arguments. The flag may come anywhere, yet it decides which commands there are."""
    files, others, words = [], [], iter(arguments)
    for word in words:
        if word == FLAG or word.startswith(f"{FLAG}="):
            if not (file := word.partition("=")[2] or (word == FLAG and next(words, ""))):
                raise InputError("rules: give a Python file.")
            files.append(Path(file))
        else:
            others.append(word)
    return list(dict.fromkeys(files)), others


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, and give its exit status."""
    try:
        files, others = split_rules(sys.argv[1:] if arguments is None else arguments)
        with warnings_as_notes(), inputs_kept(), blaming(files):
            watched = is_a_watch(others) and catalogue_for_a_watch(files, others)
            known = watched or Catalogue(list(map(read_rules, files)))
            return int(warodds.main(others, "warodds", standalone_mode=False, obj=known) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        complain(f"Error: {error.format_message()}")
    except WaroddsError as error:
        complain(f"Error: {error}")
    except MemoryError:
        complain("Error: there is not enough memory for this. Sweep fewer cells, or use a smaller roster.")
    except ClosedPipeError:
        return CLOSED_PIPE
    except click.Abort:
        raise KeyboardInterrupt from None
    return BAD_INPUT
