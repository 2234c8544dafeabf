"""`workbench`. It imports the web server only once it runs."""

from importlib.util import find_spec
from typing import Any

import click

from warodds.cli.context import catalogue
from warodds.cli.flags import language_option
from warodds.cli.pricing import PricingCommand, pricing_options, tool_keywords
from warodds.cli.printing import complain, emit
from warodds.errors import InputError, listed
from warodds.rosters.reading import ReadOptions

NEEDS = ("nicegui", "filelock")
OPTIONS = [
    each for each in pricing_options(seed="1, as for check", to_file=False) if each.name not in ("scheduler", "format")
]


@click.command("workbench", cls=PricingCommand, params=[*OPTIONS, language_option()])
@click.argument("roster", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def workbench_command(roster: str | None, port: int, no_browser: bool, lang: str, **flags: Any) -> None:
    """Edit a roster in the browser, with its prices, fights and odds.

    ROSTER is a file, or the name of a bundled roster. With none, the page offers those, and a starter. Ctrl+C stops.
    """
    if not all(map(find_spec, NEEDS)):
        raise InputError("the workbench needs more libraries. Install them with: pip install 'warodds[workbench]'")
    how = ReadOptions.among(flags)
    if not roster and (given := [f"--{name}" for name, value in how._asdict().items() if value is not None]):
        raise InputError(f"{listed(given, 'and')}: give the roster too.")
    from warodds.balance.options import check_numbers
    from warodds.balance.tools import CHECK_SEED
    from warodds.workbench.server import listening, serve
    from warodds.workbench.studio import Studio
    from warodds.workspace.live_rules import LiveRules
    from warodds.workspace.sources import Sources

    keywords = tool_keywords(flags) | {"seed": CHECK_SEED if flags["seed"] is None else flags["seed"]}
    check_numbers(keywords)
    sources = Sources(LiveRules([each.path for each in catalogue().files]), flags["scenario"])
    studio = Studio(sources, {name: value for name, value in keywords.items() if value is not None}, lang)
    with listening(port) as listener:
        if roster:
            studio.open_for_good(roster, how)
        serve(studio, listener, _announce, browser=not no_browser)


def _announce(address: str) -> None:
    emit(f"{address}\n")
    complain("The workbench is at that address, for this machine alone. Press Ctrl+C to stop.")
