"""`lists`. It imports the numerical libraries only once it runs."""

from typing import Any

import click

from warodds.cli.delivery import Delivery
from warodds.cli.pricing import PricingCommand, pricing_options, roster_from, tool_options, with_own_help

TABLES = ("lists", "factions", "units", "pairs")
OWN_HELP = {"budget": "The points of a list.  [default: the Army's, or those of --against, or about six typical units]"}


@click.command("lists", cls=PricingCommand, params=with_own_help(pricing_options(tolerance=None), OWN_HELP))
@click.argument("roster")
@click.option("--against", metavar="LIST", help="Find the best replies to this one list, as in '4 Trooper + Sergeant'.")
@click.option("--every-faction", is_flag=True, help="Search every faction even of a long roster.")
@click.option("--show", type=click.Choice(TABLES), metavar="TABLE", help=f"Print one table whole: {', '.join(TABLES)}.")
def lists_command(roster: str, show: str | None, **flags: Any) -> None:
    """Find the strongest legal lists, what beats them, and the units that they all take."""
    units, delivery = roster_from(roster, flags), Delivery()
    from warodds.balance import lists
    from warodds.publish.balance.lists import lists_printout

    with tool_options(units, flags) as options:
        result = lists(units, **options)
    delivery.deliver(lists_printout(result, show))
