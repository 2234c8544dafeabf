"""`balance`, `rebalance`, `tune`, `diff` and `check`. They import the numerical libraries only once they run."""

from pathlib import Path
from typing import Any

import click

from warodds.cli.context import catalogue
from warodds.cli.delivery import Delivery
from warodds.cli.pricing import PricingCommand, pricing_options, roster_from, tool_options
from warodds.rosters.reading import ReadOptions
from warodds.workspace.rules_files import blaming, read_rules

FOUND_A_PROBLEM = 1
TABLES = (
    "units options matchups variants doctrines lopsided cycles dominated teams commanders factions standings "
    "stat-values free-extras"
)
FROM_MATCHUPS = ("matchups", "lopsided", "cycles", "factions")
every_matchup_option = click.option("--every-matchup", is_flag=True, help="Play the matchups even of a long roster.")


@click.command("balance", cls=PricingCommand, params=pricing_options())
@click.argument("roster")
@click.option(
    "--combination",
    "combinations",
    multiple=True,
    metavar="NAME",
    help="Also price a unit with several options, such as 'Warriors with Spears and Banner'; repeat it for more.",
)
@click.option("--stat-values", is_flag=True, help="Also find what +1 in each stat, and each special rule, is worth.")
@every_matchup_option
@click.option("--every-faction", is_flag=True, help="Search for lists in every faction even of a long roster.")
@click.option(
    "--show",
    type=click.Choice(TABLES.split()),
    metavar="TABLE",
    help=f"Print one table whole: {TABLES.replace(' ', ', ')}.",
)
def balance_command(roster: str, show: str | None, stat_values: bool, **flags: Any) -> None:
    """Find what is mispriced, by how much, and how sure that is.

    ROSTER is a file, or the name of a bundled roster.
    """
    units, delivery = roster_from(roster, flags), Delivery()
    from warodds.balance import balance
    from warodds.publish.balance.printouts import balance_printout

    flags["every_matchup"] |= show in FROM_MATCHUPS
    with tool_options(units, flags) as options:
        result = balance(units, stat_values=stat_values or show == "stat-values", **options)
    delivery.deliver(balance_printout(result, show and show.replace("-", "_")))


@click.command("rebalance", cls=PricingCommand, params=pricing_options(tolerance=None, to_file=False))
@click.argument("roster")
@click.option("-o", "--output", type=Path, required=True, metavar="NEW", help="Where to write the roster.")
@click.option("--step", default="1", metavar="POINTS", help="Round to multiples of this.  [default: 1]")
@click.option("--lists/--no-lists", default=True, help="Search for the best list at the new points.  [default: lists]")
@click.option("--force", is_flag=True, help="Replace NEW if it exists.")
def rebalance_command(roster: str, output: Path, force: bool, **flags: Any) -> None:
    """Write a roster with its fair points and all else as it was, and say what the best list then scores."""
    from warodds.rosters.writing import check_target

    units, delivery = roster_from(roster, flags), Delivery()
    check_target(output, units.origin, overwrite=force, remedy="--force")
    from warodds.balance import rebalance
    from warodds.publish.balance.printouts import rebalance_printout

    with tool_options(units, flags) as options:
        result = rebalance(units, output, overwrite=force, **options)
    delivery.deliver(rebalance_printout(result))


@click.command("tune", cls=PricingCommand, params=pricing_options(tolerance="5%"))
@click.argument("roster")
@click.option("--unit", required=True, metavar="NAME", help="The unit to change.")
@click.option("--points", metavar="N", help="What it should be worth.  [default: its own points]")
@click.option("--lock", multiple=True, metavar="STATS", help="Stats to keep as they are, with commas between.")
def tune_command(roster: str, **flags: Any) -> None:
    """List the smallest stat changes that make a unit worth its price."""
    units, delivery = roster_from(roster, flags), Delivery()
    from warodds.balance import tune
    from warodds.publish.balance.printouts import tuning_printout

    with tool_options(units, flags) as options:
        result = tune(units, **options)
    delivery.deliver(tuning_printout(result))


@click.command("diff", cls=PricingCommand, params=pricing_options(tolerance=None))
@click.argument("old")
@click.argument("new", required=False)
@click.option("--new-rules", type=Path, metavar="FILE", help="Price the new roster with this file's house rules too.")
@every_matchup_option
@click.option("--lists", is_flag=True, help="Also find which units enter or leave the strong lists. It takes longer.")
@click.option("--new-weapons", metavar="FILE", help="The new roster's table of weapons, in place of --weapons.")
@click.option("--new-special", metavar="FILE", help="Likewise, in place of --special.")
@click.option("--new-options", metavar="FILE", help="Likewise, in place of --options.")
def diff_command(old: str, new: str | None, new_rules: Path | None, **flags: Any) -> None:
    """Show what an edit, a house rule or a change of ruling did to prices and matchups.

    To change a ruling, give its flag the old value and the new, with a comma between. With that, or with a --new flag,
    NEW may be left out.
    """
    tables = {name: file for name in ReadOptions._fields if (file := flags.pop(f"new_{name}", None))}
    delivery, before = Delivery(), roster_from(old, flags)
    from warodds.balance import diff
    from warodds.publish.balance.printouts import difference_printout

    with blaming([new_rules] if new_rules else []):
        later = catalogue().revised_by(read_rules(new_rules)) if new_rules else catalogue()
        new_game = later.games[before.game]
        later.note_unused({new_game.name: [new_game.battle]}, later.files[-1:] if new_rules else [])
        is_read = new is None and not tables and new_game.unit is catalogue().games[before.game].unit
        after = before if is_read else later.roster(new or old, flags | tables)
        with tool_options(before, flags) as options:
            result = diff(before, after, new_game=new_game, **options)
    delivery.deliver(difference_printout(result))


@click.command("check", cls=PricingCommand, params=pricing_options(seed="1, so that a build repeats"))
@click.argument("roster")
def check_command(roster: str, **flags: Any) -> int:
    """Exit with status 1 if any unit or option is mispriced, or could not be checked."""
    units, delivery = roster_from(roster, flags), Delivery()
    from warodds.balance import check
    from warodds.publish.balance.printouts import check_printout

    with tool_options(units, flags) as options:
        result = check(units, **options)
    delivery.deliver(check_printout(result))
    return FOUND_A_PROBLEM if len(result.flagged) else 0
