"""`audit`. It imports the numerical libraries only once it runs."""

from typing import Any

import click

from warodds.cli.delivery import Delivery
from warodds.cli.pricing import PricingCommand, pricing_options, roster_from, tool_options, with_own_help

TABLES = ("scenarios", "units")
OWN_HELP = {
    "trials": "Fights with search, in all.  [default: 1,280, at normal effort]",
    "tactics": "The usual play, which search is set against.  [default: best]",
    "effort": "Quick has an eighth of the fights, and thorough four times as many.  [default: normal]",
}


@click.command("audit", cls=PricingCommand, params=with_own_help(pricing_options(tolerance=None), OWN_HELP))
@click.argument("roster")
@click.option("--show", type=click.Choice(TABLES), metavar="TABLE", help=f"Print one table whole: {', '.join(TABLES)}.")
def audit_command(roster: str, show: str | None, **flags: Any) -> None:
    """Ask whether a price is the unit's, or comes of how the computer plays it.

    A slow, strong player takes one side of the fights behind the prices. It takes a few minutes.
    """
    units, delivery = roster_from(roster, flags), Delivery()
    from warodds.balance import audit
    from warodds.publish.balance.audits import audit_printout

    with tool_options(units, flags) as options:
        result = audit(units, **options)
    delivery.deliver(audit_printout(result, show))
