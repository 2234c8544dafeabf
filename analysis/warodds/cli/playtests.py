"""`playtests`. It imports the numerical libraries only once it runs."""

from typing import Any

import click

from warodds.cli.delivery import Delivery
from warodds.cli.pricing import PricingCommand, pricing_options, roster_from, tool_options, with_own_help

TABLES = ("units", "log", "players", "next-games")
OWN_HELP = {
    "scenario": "For the prices, and for games that name none; repeat it for several.  "
    "[default: prices as in `balance`, and games as in `odds`]",
    "trials": "Fights for each unit's price, and for each matchup in the log.  [default: as in `balance`]",
}


@click.command("playtests", cls=PricingCommand, params=with_own_help(pricing_options(tolerance=None), OWN_HELP))
@click.argument("roster")
@click.argument("log")
@click.option("--detect", metavar="SHARE", help="Count the games needed to show an effect this large.  [default: 25%]")
@click.option("--log-sheet", metavar="NAME", help="The sheet of the log's workbook, where several hold a log.")
@click.option("--log-encoding", metavar="NAME", help="The encoding of the log's text, where that is in doubt.")
@click.option("--show", type=click.Choice(TABLES), metavar="TABLE", help=f"Print one table whole: {', '.join(TABLES)}.")
def playtests_command(roster: str, log: str, show: str | None, **flags: Any) -> None:
    """Compare games that you played with the model, and find the units that it has wrong.

    LOG is a spreadsheet with the columns a, b and winner, and perhaps scenario, player_a, player_b, date and notes.
    `warodds init GAME --log` writes one to fill in.
    """
    units, delivery = roster_from(roster, flags), Delivery()
    from warodds.balance import playtests
    from warodds.publish.balance.playtests import playtests_printout

    with tool_options(units, flags) as options:
        result = playtests(units, log, **options)
    delivery.deliver(playtests_printout(result, show and show.replace("-", "_")))
